package wire

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName is the length in bytes of the longest message name.
const maxName = 128

var errNotFinite = errors.New("NaN and infinities are not allowed")

// New builds a message from Go values: numbers, bools (as 0 and 1), strings,
// []byte, and slices or arrays of numbers. A struct of numbers, such as a
// vector, counts as an array, and a slice of such structs or arrays is
// flattened. A Message among the values stands for all of its arguments.
// The result shares the memory of any []byte, []int32 or []float32.
func New(name string, values ...any) (Message, error) {
	if err := CheckName(name); err != nil {
		return Message{}, err
	}
	m := Message{&name, make([]arg, 0, len(values))}
	for i, v := range values {
		if other, ok := v.(Message); ok {
			m.args = append(m.args, other.args...)
			continue
		}
		if floats, ok := v.([]float32); ok && name == withGaps {
			m.args = append(m.args, arg{kind: Floats, floats: floats})
			continue
		}
		a, err := toArg(v)
		if err != nil {
			return Message{}, fmt.Errorf("%s: argument %d: %w", name, i+1, err)
		}
		m.args = append(m.args, a)
	}
	return m, nil
}

// Must is New for values that are known to be valid. It panics on an error.
func Must(name string, values ...any) Message {
	m, err := New(name, values...)
	if err != nil {
		panic(err)
	}
	return m
}

// CheckName says why name cannot be a message's name, or returns nil.
func CheckName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("a message name is %d bytes at most, and this one has %d", maxName, len(name))
	}
	bad := name == "" || name[0] == '#'
	for _, r := range name {
		printable := r > ' ' && r <= '~' || r > '~' && r != utf8.RuneError && unicode.IsPrint(r)
		bad = bad || !printable || r == '"' || r == '[' || r == ']'
	}
	if bad {
		return fmt.Errorf("%q is not a message name, which is one word with no quote or bracket", name)
	}
	return nil
}

func toArg(value any) (arg, error) {
	switch v := value.(type) {
	case int:
		return intArg(int64(v)), nil
	case []byte:
		return arg{kind: Bytes, raw: v}, nil
	case []int32:
		return arg{kind: Ints, ints: v}, nil
	case []int:
		ints := make([]int32, len(v))
		for i, n := range v {
			if ints[i] = int32(n); int(ints[i]) != n {
				return arg{}, tooLargeForArray(n)
			}
		}
		return arg{kind: Ints, ints: ints}, nil
	case []float32:
		return floatsArg(v)
	case []float64:
		floats := make([]float32, len(v))
		for i, f := range v {
			floats[i] = float32(f)
		}
		return floatsArg(floats)
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return intArg(v.Int()), nil
	case v.CanUint():
		if v.Uint() > math.MaxInt64 {
			return arg{}, fmt.Errorf("%d does not fit a 64-bit integer", v.Uint())
		}
		return intArg(int64(v.Uint())), nil
	case v.CanFloat():
		if !finite(v.Float()) {
			return arg{}, errNotFinite
		}
		return floatArg(v.Float()), nil
	case v.Kind() == reflect.Bool:
		if v.Bool() {
			return intArg(1), nil
		}
		return intArg(0), nil
	case v.Kind() == reflect.String:
		return arg{kind: String, raw: []byte(strings.ToValidUTF8(v.String(), "\uFFFD"))}, nil
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.Struct:
		if floats := floatFields(v); floats != nil {
			return floatsArg(floats)
		}
		flat := flattener{integers: true}
		if err := flat.add(v, 0); err != nil {
			return arg{}, err
		}
		return flat.arg()
	}
	return arg{}, fmt.Errorf("a message cannot carry %T: use a number, a string, bytes or a slice of numbers", value)
}

func tooLargeForArray(n int) error {
	return fmt.Errorf("%d is too large for an array, which holds 32-bit numbers", n)
}

func allFinite(floats []float32) bool {
	var sum float32
	for _, f := range floats {
		sum += f - f // which is NaN for a NaN or an infinity
	}
	return sum == 0
}

func floatsArg(floats []float32) (arg, error) {
	if !allFinite(floats) {
		return arg{}, errNotFinite
	}
	return arg{kind: Floats, floats: floats}, nil
}

// floatFields is the short way for a struct of floats, such as a pose. It returns
// nil for anything else.
func floatFields(v reflect.Value) []float32 {
	if v.Kind() != reflect.Struct || v.NumField() == 0 {
		return nil
	}
	floats := make([]float32, v.NumField())
	for i := range floats {
		field := v.Field(i)
		if !field.CanFloat() {
			return nil
		}
		floats[i] = float32(field.Float())
	}
	return floats
}

// flattener collects the numbers in nested slices, arrays and structs.
type flattener struct {
	numbers  []float64
	integers bool // every number so far has an integer type and fits an int32
}

func (l *flattener) add(v reflect.Value, depth int) error {
	const maxDepth = 8 // a slice can contain itself
	switch {
	case depth > maxDepth:
		return errors.New("the array is nested too deeply")
	case v.CanInt():
		l.push(float64(v.Int()), true)
	case v.CanUint():
		l.push(float64(v.Uint()), true)
	case v.CanFloat():
		l.push(v.Float(), false)
	case v.Kind() == reflect.Interface && !v.IsNil():
		return l.add(v.Elem(), depth)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := range v.Len() {
			if err := l.add(v.Index(i), depth+1); err != nil {
				return err
			}
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if err := l.add(v.Field(i), depth+1); err != nil {
				return err
			}
		}
	default:
		return fmt.Errorf("an array holds only numbers, not %s", v.Type())
	}
	return nil
}

func (l *flattener) push(f float64, integer bool) {
	l.numbers = append(l.numbers, f)
	l.integers = l.integers && integer && isInt32(f)
}

func (l *flattener) arg() (arg, error) {
	if !l.integers {
		return toArg(l.numbers)
	}
	ints := make([]int32, len(l.numbers))
	for i, f := range l.numbers {
		ints[i] = int32(f)
	}
	return arg{kind: Ints, ints: ints}, nil
}
