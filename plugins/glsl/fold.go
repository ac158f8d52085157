package glsl

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Constant scalars and vectors are worked out, as far as the length of an array, a case
// label or the bounds of a loop are likely to need. A bool is 0 or 1.

func literal(t token) *expr {
	text := strings.ToLower(t.text)
	kind, value, err := intType, 0.0, error(nil)
	if !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e") {
		kind = floatType
		if value, err = strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32); math.IsInf(value, 0) {
			err = nil
		}
	} else {
		digits, unsigned := strings.CutSuffix(text, "u")
		if unsigned {
			kind = uintType
		}
		var whole uint64
		whole, err = strconv.ParseUint(digits, 0, 32)
		value = float64(whole)
	}
	if err != nil || strings.Contains(text, "_") || strings.HasPrefix(text, "0b") || strings.HasPrefix(text, "0o") {
		fail(t.line, "%v is not a number of 32 bits", t)
	}
	return constant(kind, value)
}

// constant returns a scalar or a vector, written as plainly as can be.
func constant(t *typ, values ...float64) *expr {
	e := &expr{typ: t, constant: true}
	var texts []string
	for _, v := range values {
		v = convert(t.scalar, v)
		e.value, texts = append(e.value, v), append(texts, spell(t.scalar, v))
	}
	if e.text = strings.Join(texts, ", "); len(values) > 1 || values[0] < 0 || e.text[0] == '-' {
		e.text = t.text + "(" + e.text + ")"
	}
	return e
}

func spell(scalar *typ, v float64) string {
	switch {
	case scalar == boolType:
		return strconv.FormatBool(v != 0)
	case scalar == uintType:
		return fmt.Sprintf("%du", uint32(v))
	case scalar == intType && v == math.MinInt32:
		return "int(2147483648u)"
	case scalar == intType:
		return strconv.Itoa(int(v))
	case math.IsInf(v, 0) || math.IsNaN(v):
		return fmt.Sprintf("uintBitsToFloat(%du)", math.Float32bits(float32(v)))
	}
	return strconv.FormatFloat(v, 'e', -1, 32)
}

func convert(scalar *typ, v float64) float64 {
	switch scalar {
	case intType:
		return float64(int32(int64(v)))
	case uintType:
		return float64(uint32(int64(v)))
	case boolType:
		return truth(v != 0)
	}
	return float64(float32(v))
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func foldUnary(op string, scalar *typ, v float64) float64 {
	switch op {
	case "-":
		v = -v
	case "!":
		v = truth(v == 0)
	case "~":
		v = float64(^int64(v))
	}
	return convert(scalar, v)
}

// foldBinary applies an operator to two numbers of a type.
func foldBinary(op string, scalar *typ, a, b float64) float64 {
	switch op {
	case "<", ">", "<=", ">=", "==", "!=":
		return truth(a < b && op[0] == '<' || a > b && op[0] == '>' || a == b && len(op) == 2 && op != "!=" || a != b && op == "!=")
	case "&&":
		return truth(a != 0 && b != 0)
	case "||":
		return truth(a != 0 || b != 0)
	case "^^":
		return truth(a != 0 != (b != 0))
	}
	if scalar == floatType {
		return convert(scalar, map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b}[op])
	}
	x, y := int64(a), int64(b)
	results := map[string]int64{"+": x + y, "-": x - y, "*": x * y, "&": x & y, "|": x | y, "^": x ^ y, "<<": x << (y & 31), ">>": x >> (y & 31)}
	if y != 0 {
		results["/"], results["%"] = x/y, x%y
	}
	return convert(scalar, float64(uint32(results[op])))
}

var foldable = map[string]func(v []float64) float64{
	"abs":   func(v []float64) float64 { return math.Abs(v[0]) },
	"floor": func(v []float64) float64 { return math.Floor(v[0]) },
	"ceil":  func(v []float64) float64 { return math.Ceil(v[0]) },
	"round": func(v []float64) float64 { return math.RoundToEven(v[0]) },
	"sqrt":  func(v []float64) float64 { return math.Sqrt(v[0]) },
	"exp2":  func(v []float64) float64 { return math.Exp2(v[0]) },
	"log2":  func(v []float64) float64 { return math.Log2(v[0]) },
	"pow":   func(v []float64) float64 { return math.Pow(v[0], v[1]) },
	"min":   func(v []float64) float64 { return min(v[0], v[1]) },
	"max":   func(v []float64) float64 { return max(v[0], v[1]) },
	"clamp": func(v []float64) float64 { return min(max(v[0], v[1]), v[2]) },
}

// foldEach works e out a component at a time, if it is a scalar or vector and its operands are all known.
func (e *expr) foldEach(f func([]float64) float64, operands ...*expr) {
	if e.typ.columns != 1 {
		return
	}
	value, in := make([]float64, e.typ.rows), make([]float64, len(operands))
	for i := range value {
		for k, o := range operands {
			if len(o.value) != 1 && len(o.value) != len(value) {
				return
			}
			in[k] = o.value[i%len(o.value)]
		}
		value[i] = convert(e.typ.scalar, f(in))
	}
	e.value = value
}

// integer returns the value of an expression that must be a constant integer.
func (p *parser) integer(e *expr, what string) int {
	if !e.typ.isScalar() || !e.typ.isInteger() || e.value == nil {
		p.fail("%s must be a constant integer", what)
	}
	return int(e.value[0])
}
