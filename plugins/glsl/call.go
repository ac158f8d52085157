package glsl

import (
	"slices"
	"strings"
)

func (p *parser) arguments() (arguments []*expr, text string) {
	p.expect("(")
	if p.peek().text == "void" && p.ahead(1).text == ")" {
		p.next()
	}
	for !p.accept(")") {
		if len(arguments) > 0 && !p.accept(",") {
			p.fail(`expected "," or ")" before %v`, p.peek())
		}
		arguments = append(arguments, p.assignment())
	}
	return arguments, list(arguments)
}

func list(arguments []*expr) string {
	texts := make([]string, len(arguments))
	for i, a := range arguments {
		texts[i] = a.text
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// construct reads the arguments of a constructor.
func (p *parser) construct(t *typ) *expr {
	arguments, text := p.arguments()
	if t.element != nil && t.length == 0 {
		t = p.arrayOf(t.element, len(arguments))
	}
	var fits bool
	var value []float64
	switch {
	case len(arguments) == 0:
	case t.element != nil:
		fits = len(arguments) == t.length && !slices.ContainsFunc(arguments, func(a *expr) bool { return a.typ != t.element })
	case t.fields != nil:
		fits = slices.EqualFunc(arguments, t.fields, func(a *expr, f field) bool { return a.typ == f.typ })
	default:
		fits = t.scalar != nil && fills(t, arguments)
	}
	if !fits {
		p.fail("a %v cannot be made of (%s)", t, typeNames(arguments))
	}
	e := p.operation(t, "()", t.text+text, arguments...)
	for _, a := range arguments {
		if a.value == nil || t.fields != nil || t.isMatrix() {
			return e
		}
		value = append(value, a.value...)
	}
	scalar := t.scalar
	if t.element != nil {
		scalar = t.element.scalar
	}
	for i := range t.numbers {
		e.value = append(e.value, convert(scalar, value[i%len(value)]))
	}
	return e
}

// fills reports whether some values make a scalar, a vector or a matrix, with none left over.
func fills(t *typ, arguments []*expr) bool {
	numbers := 0
	for _, a := range arguments {
		if a.typ.scalar == nil || numbers >= t.numbers || a.typ.isMatrix() && t.isMatrix() && len(arguments) > 1 {
			return false
		}
		numbers += a.typ.numbers
	}
	return numbers >= t.numbers || numbers == 1 || t.isMatrix() && arguments[0].typ.isMatrix()
}

func matches(f *function, arguments []*expr) bool {
	return slices.EqualFunc(f.parameters, arguments, func(want parameter, a *expr) bool { return want.typ == a.typ })
}

func (p *parser) call(name string) *expr {
	arguments, text := p.arguments()
	overloads := slices.Concat(p.functions[name], builtins()[name])
	i := slices.IndexFunc(overloads, func(f *function) bool { return matches(f, arguments) })
	switch {
	case overloads == nil:
		p.fail("there is no function %s%s", quote(name), p.spellingHint(name))
	case i < 0:
		hint := ""
		if slices.ContainsFunc(arguments, func(a *expr) bool { return a.typ.isInteger() }) {
			hint = conversionHint(floatType, intType)
		}
		p.fail("there is no %s(%s)%s", name[:min(len(name), 60)], typeNames(arguments), hint)
	}
	f := overloads[i]
	for i, parameter := range f.parameters {
		// What a function does to a Surface is seen in its own body.
		if a := arguments[i]; parameter.out && (a.typ != p.surface || !parameter.in || a.variable == nil || a.variable.readOnly) {
			p.write(a)
		}
		p.spend(parameter.typ.numbers / 16)
	}
	if f.text == "" {
		return p.builtin(name, f, arguments)
	}
	p.work.calls = append(p.work.calls, call{f, p.line})
	e := p.operation(f.result, "()", f.text+text, arguments...)
	e.constant = false
	return e
}

func (p *parser) builtin(name string, f *function, arguments []*expr) *expr {
	last, samples := len(arguments)-1, arguments[0].typ == samplerType
	offset := slices.IndexFunc(f.parameters, func(want parameter) bool { return want.offset })
	if offset >= 0 {
		a := arguments[offset]
		if a.value == nil || slices.Min(a.value) < -8 || slices.Max(a.value) > 7 {
			p.fail("the offset must be constant, and from -8 to 7")
		}
		arguments[offset] = constant(a.typ, a.value...)
	}
	derives := strings.HasPrefix(name, "dFd") || name == "fwidth"
	if derives || f.parameters[last].bias {
		p.needsPixels(name)
	}
	text := name + list(arguments)
	if definition, ok := replacements[name]; ok {
		text = p.helper(definition) + list(arguments)
	}
	e := p.operation(f.result, "()", text, arguments...)
	e.constant = e.constant && !derives && replacements[name] == ""
	if fold := foldable[name]; fold != nil {
		e.foldEach(fold, arguments...)
	}
	switch {
	case samples:
		p.work.cost, p.work.size = p.work.cost+sampleCost, p.work.size+sampleSize
	case strings.Contains(longFunctions, " "+name+" "):
		p.work.cost, p.work.size = p.work.cost+2*f.result.numbers, p.work.size+longSize*f.result.numbers
	default:
		p.work.cost, p.work.size = p.work.cost+2, p.work.size+2*arguments[0].typ.numbers
	}
	return e
}
