package glsl

import (
	"fmt"
	"slices"
	"strings"
)

// expr is an expression that has been checked.
type expr struct {
	typ *typ
	// text binds as tightly as a name does.
	text string
	// constant is true if the driver takes text as a constant expression. value has its components, if we know them.
	constant bool
	value    []float64
	// variable is the one that it is, or is a part of. whole is true if it is all of it.
	variable *variable
	whole    bool
	// field is the first that was selected on the way from the variable, if that is a Surface.
	field string
	// op is the operator that made it from its operands.
	op       string
	operands []*expr
	depth    int
}

var precedence = map[string]int{
	"||": 1, "^^": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7, "<": 8, ">": 8, "<=": 8, ">=": 8,
	"<<": 9, ">>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11,
}

// tightest is above the precedence of every binary operator.
const tightest = 12

// operation makes an expression of others, and counts its work.
func (p *parser) operation(t *typ, op, text string, operands ...*expr) *expr {
	e := &expr{typ: t, text: text, constant: true, op: op, operands: operands}
	for _, o := range operands {
		e.constant, e.depth = e.constant && o.constant, max(e.depth, o.depth+1)
	}
	if e.depth > maxDepth {
		p.fail("the expression is deeper than the limit of %d operators", maxDepth)
	}
	if p.wrote(text); op != "." && !e.constant { // choosing a part is free
		p.spend((t.numbers + 3) / 4)
		if op != "=" && op != "()" {
			p.work.size += t.numbers * 3 / 4
		}
	}
	return e
}

func (p *parser) expression() *expr {
	e := p.assignment()
	for p.accept(",") {
		next := p.assignment()
		if next.typ == samplerType {
			p.fail("a sampler can only be passed to a function")
		}
		e = p.operation(next.typ, ",", "("+e.text+", "+next.text+")", e, next)
		e.constant = false
	}
	return e
}

func (p *parser) assignment() *expr {
	defer p.nest()()
	left := p.conditional()
	op, isAssignment := strings.CutSuffix(p.peek().text, "=")
	if !isAssignment || precedence[op+"="] > 0 {
		return left
	}
	p.next()
	p.write(left)
	right := p.assignment()
	given := right.typ
	if op != "" {
		given = p.resultOf(op, left.typ, right.typ)
	}
	p.need(left.typ, given, "the value")
	text := fmt.Sprintf("(%s %s= %s)", left.text, op, right.text)
	if mayOverflow(op, right) {
		text = p.helper(fmt.Sprintf("%s NAME(inout %[1]s a, %s b) { return a = max(a, -2147483647) %s b; }", left.typ.text, right.typ.text, op)) +
			"(" + left.text + ", " + right.text + ")"
	}
	return p.operation(left.typ, op+"=", text, left, right)
}

// mayOverflow reports whether a division could be that of the least integer by -1, which traps on x86.
func mayOverflow(op string, divisor *expr) bool {
	return (op == "/" || op == "%") && divisor.typ.scalar == intType && (!divisor.isLiteral() || divisor.value[0] == -1)
}

func (e *expr) isLiteral() bool { return e.value != nil && e.op == "" && e.variable == nil }

// need fails unless a value has a type.
func (p *parser) need(want, got *typ, what string) {
	if want != got {
		p.fail("%s must be %v, not %v%s", what, want, got, conversionHint(want, got))
	}
}

func conversionHint(a, b *typ) string {
	if a.scalar == floatType && b.isInteger() || b.scalar == floatType && a.isInteger() {
		return "; GLSL ES converts nothing by itself, so write 1.0 for 1, or float(n)"
	}
	return ""
}

// write notes that something is assigned to.
func (p *parser) write(e *expr) {
	switch v := e.variable; {
	case v == nil:
		p.fail("only a variable, or distinct parts of one, can be assigned to")
	case v.readOnly:
		p.fail("%s cannot be changed", quote(v.name))
	default:
		v.writes++
	}
	if e.typ == p.surface {
		p.written["*"] = true
	}
	p.written[e.field] = true
}

func (p *parser) conditional() *expr {
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	p.need(boolType, condition.typ, "a condition")
	yes := p.expression()
	p.expect(":")
	no := p.assignment()
	if p.need(yes.typ, no.typ, "what follows the colon"); yes.typ.numbers == 0 {
		p.fail("?: cannot choose a %v", yes.typ)
	}
	e := p.operation(yes.typ, "?", "("+condition.text+" ? "+yes.text+" : "+no.text+")", condition, yes, no)
	e.foldEach(func(v []float64) float64 { return v[2-int(v[0])] }, condition, yes, no)
	return e
}

func (p *parser) binary(lowest int) *expr {
	left := p.unary()
	for precedence[p.peek().text] >= lowest {
		op := p.next().text
		right := p.binary(precedence[op] + 1)
		t, first, scalar := p.resultOf(op, left.typ, right.typ), left.text, left.typ.scalar
		if mayOverflow(op, right) {
			first = "max(" + first + ", -2147483647)"
		}
		left = p.operation(t, op, "("+first+" "+op+" "+right.text+")", left, right)
		left.foldEach(func(v []float64) float64 { return foldBinary(op, scalar, v[0], v[1]) }, left.operands...)
	}
	return left
}

// resultOf returns the type of a binary operation.
func (p *parser) resultOf(op string, a, b *typ) *typ {
	switch op {
	case "||", "^^", "&&":
		if a == boolType && b == boolType {
			return boolType
		}
	case "==", "!=":
		if p.spend(a.numbers / 4); a == b && a.numbers > 0 {
			return boolType
		}
	case "<", ">", "<=", ">=":
		if a == b && a.isScalar() && a.isNumeric() {
			return boolType
		}
	case "<<", ">>":
		if a.isInteger() && b.isInteger() && (b.isScalar() || a.rows == b.rows) {
			return a
		}
	default:
		if a.scalar == b.scalar && a.isNumeric() && (a.isInteger() || strings.Contains("+-*/", op)) {
			if t := p.arithmetic(op, a, b); t != nil {
				return t
			}
		}
	}
	p.fail("there is no %v %s %v%s", a, op, b, conversionHint(a, b))
	return nil
}

func (p *parser) arithmetic(op string, a, b *typ) *typ {
	switch {
	case a.isScalar():
		return b
	case b.isScalar():
		return a
	case op != "*" || !a.isMatrix() && !b.isMatrix():
		if a == b {
			return a
		}
		return nil
	}
	p.spend(max(a.numbers, b.numbers) / 2)
	p.work.size += 2 * a.numbers * b.columns
	switch {
	case a.isVector() && a.rows == b.rows:
		return vectorOf(floatType, b.columns)
	case a.columns != b.rows:
		return nil
	case b.isVector():
		return vectorOf(floatType, a.rows)
	}
	return matrixOf(b.columns, a.rows)
}

func (p *parser) unary() *expr {
	op := p.peek().text
	if !slices.Contains([]string{"+", "-", "!", "~", "++", "--"}, op) {
		return p.postfix()
	}
	defer p.nest()()
	p.next()
	operand := p.unary()
	if len(op) == 2 {
		return p.increment(operand, op, "("+op+operand.text+")")
	}
	t := operand.typ
	if op == "!" && t != boolType || op != "!" && !t.isNumeric() || op == "~" && !t.isInteger() {
		p.fail("there is no %s%v", op, t)
	}
	e := p.operation(t, op, "("+op+operand.text+")", operand)
	e.foldEach(func(v []float64) float64 { return foldUnary(op, t.scalar, v[0]) }, operand)
	return e
}

func (p *parser) increment(operand *expr, op, text string) *expr {
	if p.write(operand); !operand.typ.isNumeric() {
		p.fail("there is no %v%s", operand.typ, op)
	}
	return p.operation(operand.typ, op, text, operand)
}

func (p *parser) postfix() *expr {
	for e := p.primary(); ; {
		switch op := p.peek().text; {
		case p.accept("["):
			e = p.index(e, p.expression())
			p.expect("]")
		case p.accept("."):
			e = p.selection(e, p.name())
		case p.accept("++"), p.accept("--"):
			e = p.increment(e, op, "("+e.text+op+")")
		default:
			return e
		}
	}
}

func (p *parser) primary() *expr {
	switch t := p.peek(); {
	case t.kind == number:
		return literal(p.next())
	case p.accept("true"), p.accept("false"):
		return constant(boolType, truth(t.text == "true"))
	case p.accept("("):
		e := p.expression()
		p.expect(")")
		return e
	case p.typeNamed(t.text) != nil:
		return p.construct(p.typeSpecifier())
	case t.kind != word || reserved[t.text]:
		fail(t.line, "expected a value before %v", t)
	}
	name := p.next().text
	if p.peek().text == "(" {
		return p.call(name)
	}
	v := p.lookup(name).variable
	if v == nil {
		p.fail("%s is not declared%s", quote(name), p.spellingHint(name))
	}
	if v.use != nil {
		v.use()
	}
	return &expr{typ: v.typ, text: v.text, constant: v.constant, value: v.value, variable: v, whole: true}
}

// part returns a component, an element or a field of e.
func (p *parser) part(e *expr, t *typ, text string, operands ...*expr) *expr {
	part := p.operation(t, ".", text, append(operands, e)...)
	part.variable, part.field = e.variable, e.field
	return part
}

func (p *parser) index(e, i *expr) *expr {
	element, length := e.typ.element, e.typ.length
	switch {
	case e.typ.isMatrix():
		element, length = vectorOf(floatType, e.typ.rows), e.typ.columns
	case e.typ.isVector():
		element, length = e.typ.scalar, e.typ.rows
	case element == nil:
		p.fail("a %v cannot be indexed", e.typ)
	}
	if !i.typ.isScalar() || !i.typ.isInteger() {
		p.fail("an index must be an integer, not %v", i.typ)
	}
	if i.value == nil {
		p.spend(1)
		if v := e.variable; v == nil || !v.readOnly {
			p.work.size += 2 * e.typ.numbers // a driver may test for each index in turn
		}
		return p.part(e, element, fmt.Sprintf("%s[clamp(int(%s), 0, %d)]", e.text, i.text, length-1), i)
	}
	n := int(i.value[0])
	if n < 0 || n >= length {
		p.fail("the index %d is outside a %v", n, e.typ)
	}
	part := p.part(e, element, fmt.Sprintf("%s[%d]", e.text, n))
	if e.value != nil && element.columns == 1 {
		part.value = e.value[n*element.rows:][:element.rows]
	}
	return part
}

func (p *parser) selection(e *expr, name string) *expr {
	if name == "length" && e.typ.element != nil && p.accept("(") {
		p.expect(")")
		return constant(intType, float64(e.typ.length))
	}
	for _, f := range e.typ.fields {
		if f.name == name {
			part := p.part(e, f.typ, e.text+"."+f.text)
			if e.typ == p.surface {
				part.field = name
			}
			return part
		}
	}
	for _, letters := range []string{"xyzw", "rgba", "stpq"} {
		if e.typ.isVector() && len(name) <= 4 && strings.Trim(name, letters[:e.typ.rows]) == "" {
			return p.swizzle(e, name, letters)
		}
	}
	p.fail("a %v has no %s", e.typ, quote(name))
	return nil
}

func (p *parser) swizzle(e *expr, name, letters string) *expr {
	var ours string
	var value []float64
	repeats := false
	for i := range len(name) {
		k := strings.IndexByte(letters, name[i])
		if ours, repeats = ours+"xyzw"[k:k+1], repeats || strings.IndexByte(name, name[i]) < i; e.value != nil {
			value = append(value, e.value[k])
		}
	}
	part := p.part(e, vectorOf(e.typ.scalar, len(name)), e.text+"."+ours)
	if part.value = value; repeats {
		part.variable = nil
	}
	return part
}
