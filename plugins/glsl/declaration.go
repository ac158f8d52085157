package glsl

import (
	"fmt"
	"slices"
	"strings"
)

func isPrecision(text string) bool { return text == "lowp" || text == "mediump" || text == "highp" }

// skipPrecision passes over a qualifier. All numbers have 32 bits.
func (p *parser) skipPrecision() {
	if isPrecision(p.peek().text) {
		p.next()
	}
}

// startsDeclaration tells one from an expression, which may start with a constructor.
func (p *parser) startsDeclaration() bool {
	first := p.peek().text
	if p.typeNamed(first) == nil {
		return isPrecision(first) || first == "const" || first == "struct" || first == "precision"
	}
	n := 1
	for open := 0; p.ahead(n).text == "[" || open > 0 && p.ahead(n).kind != end; n++ {
		open += map[string]int{"[": 1, "]": -1}[p.ahead(n).text]
	}
	return p.ahead(n).text != "("
}

func (p *parser) typeSpecifier() *typ {
	p.skipPrecision()
	if p.accept("struct") {
		return p.arraySuffix(p.structure())
	}
	name := p.next()
	t := p.typeNamed(name.text)
	switch {
	case t != nil:
	case slices.Contains([]string{"in", "out", "varying", "attribute", "layout"}, name.text):
		p.fail("a shader declares no %v variables: it has the arguments of mainImage, vertex and surface", name)
	default:
		p.fail("expected a type, not %v", name)
	}
	return p.arraySuffix(t)
}

func (p *parser) arraySuffix(t *typ) *typ {
	if !p.accept("[") {
		return t
	}
	if p.accept("]") {
		return p.arrayOf(t, 0)
	}
	length := p.integer(p.assignment(), "an array's length")
	if p.expect("]"); length < 1 {
		p.fail("an array's length must be 1 or more, not %d", length)
	}
	return p.arrayOf(t, length)
}

// storable fails for a type that no variable can have.
func (p *parser) storable(t *typ) *typ {
	switch {
	case t.element != nil && t.length == 0:
		p.fail("the array needs a length")
	case t == samplerType:
		p.fail("the only samplers are iChannel0 to iChannel3, and parameters")
	case t == voidType:
		p.fail("a variable cannot be void")
	}
	return t
}

// structure reads a struct's definition, and writes it among the globals.
func (p *parser) structure() *typ {
	defer p.nest()()
	t, body := &typ{name: "struct", text: p.newName()}, ""
	named := p.peek().text != "{"
	if named {
		t.name = p.name()
	}
	for p.expect("{"); t.fields == nil || !p.accept("}"); p.expect(";") {
		for base, more := p.typeSpecifier(), true; more; more = p.accept(",") {
			f := field{p.name(), p.newName(), p.storable(p.arraySuffix(base))}
			if slices.ContainsFunc(t.fields, func(other field) bool { return other.name == f.name }) {
				p.fail("%s is already declared", quote(f.name))
			}
			t.fields, t.numbers, t.depth = append(t.fields, f), t.numbers+f.typ.numbers, max(t.depth, f.typ.depth+1)
			if body += f.typ.text + " " + f.text + "; "; len(t.fields) > maxParameters || t.numbers > maxNumbers || t.depth > 8 {
				p.fail("the struct is past the limits of %d fields, %d numbers and 8 levels", maxParameters, maxNumbers)
			}
		}
	}
	if named {
		p.define(t.name, meaning{typ: t})
	}
	fmt.Fprintf(&p.globals, "struct %s { %s};\n", t.text, body)
	return t
}

// topLevel reads one declaration or function of the file.
func (p *parser) topLevel() {
	switch {
	case p.accept(";"):
	case p.accept("uniform"):
		p.uniformDeclaration()
	default:
		p.initialisers.WriteString(p.declaration(true))
	}
}

// declaration returns the statements that stand in its place.
func (p *parser) declaration(global bool) string {
	if p.accept("precision") {
		p.skipPrecision()
		p.next()
		p.expect(";")
		return ""
	}
	readOnly, base := p.accept("const"), p.typeSpecifier()
	if global && p.ahead(1).text == "(" {
		p.functionDeclaration(base)
		return ""
	}
	var text strings.Builder
	for more := p.peek().text != ";"; more; more = p.accept(",") {
		text.WriteString(p.declarator(base, readOnly, global))
	}
	p.expect(";")
	return text.String()
}

func (p *parser) declarator(base *typ, readOnly, global bool) string {
	v := &variable{name: p.name(), text: p.newName(), typ: p.arraySuffix(base), readOnly: readOnly}
	var first *expr
	switch {
	case p.accept("="):
		if first = p.assignment(); v.typ.element != nil && v.typ.length == 0 && first.typ.element == v.typ.element {
			v.typ = first.typ
		}
		p.need(p.storable(v.typ), first.typ, "the value")
	case readOnly:
		p.fail("the constant %s needs a value", quote(v.name))
	default:
		first = p.zero(p.storable(v.typ))
	}
	p.define(v.name, meaning{variable: v})
	declared := v.typ.text + " " + v.text
	if v.first = first; readOnly {
		v.value = first.value
	}
	switch v.constant = readOnly && first.constant; {
	case v.constant: // it needs only other constants, so it can stand with the globals
		fmt.Fprintf(&p.globals, "const %s = %s;\n", declared, first.text)
		return ""
	case global:
		p.globals.WriteString(declared + ";\n")
	case p.hoisted != nil:
		*p.hoisted += declared + " = " + p.zero(v.typ).text + ";\n"
	default:
		return declared + " = " + first.text + ";\n"
	}
	return v.text + " = " + first.text + ";\n"
}

func (p *parser) zero(t *typ) *expr {
	p.spend(t.numbers / 4)
	return p.operation(t, "()", t.zero())
}

func (p *parser) functionDeclaration(result *typ) {
	f := &function{name: p.name(), text: p.newName(), result: result, line: p.line}
	if result != voidType {
		p.storable(result)
	}
	defer p.scope()()
	p.function, p.work = f, &f.work
	defer func() { p.function, p.work = &p.setup, &p.setup.work }()
	header, start := p.parameters(f)

	same := func(a, b parameter) bool { return a.typ == b.typ }
	i := slices.IndexFunc(p.functions[f.name], func(other *function) bool { return slices.EqualFunc(f.parameters, other.parameters, same) })
	if i < 0 {
		if p.functions[f.name] = append(p.functions[f.name], f); len(p.functions[f.name]) > maxParameters {
			p.fail("more than the limit of %d overloads", maxParameters)
		}
	} else if earlier := p.functions[f.name][i]; earlier.result != result || !slices.Equal(earlier.parameters, f.parameters) {
		p.fail("%s does not match its declaration on line %d", quote(f.name), earlier.line)
	} else {
		f, p.function, p.work = earlier, earlier, &earlier.work
	}
	if p.accept(";") {
		return
	}
	if f.definition != "" {
		p.fail("%s is already defined", quote(f.name))
	}
	p.expect("{")
	f.definition = result.text + " " + f.text + header + " {\n" + start + p.statements() + p.leave() + "}\n"
}

// leave returns from the function with no particular result.
func (p *parser) leave() string {
	if p.function.result == voidType {
		return "return;\n"
	}
	return "return " + p.zero(p.function.result).text + ";\n"
}

// parameters reads a function's. It returns their text, and statements that initialise those that are only for results.
func (p *parser) parameters(f *function) (header, start string) {
	p.expect("(")
	if p.peek().text == "void" && p.ahead(1).text == ")" {
		p.next()
	}
	var texts []string
	for !p.accept(")") {
		if texts != nil {
			p.expect(",")
		}
		v, direction := &variable{text: p.newName(), readOnly: p.accept("const")}, "in"
		if p.skipPrecision(); slices.Contains([]string{"in", "out", "inout"}, p.peek().text) {
			direction = p.next().text
		}
		if v.typ = p.typeSpecifier(); p.peek().kind == word {
			v.name = p.name()
			v.typ = p.arraySuffix(v.typ)
			p.define(v.name, meaning{variable: v})
		}
		if v.typ == samplerType && direction == "in" {
			v.readOnly = true
		} else {
			p.storable(v.typ)
		}
		if direction == "out" {
			start += v.text + " = " + p.zero(v.typ).text + ";\n"
		}
		f.parameters = append(f.parameters, parameter{typ: v.typ, in: direction != "out", out: direction != "in"})
		if texts = append(texts, direction+" "+v.typ.text+" "+v.text); len(texts) > maxParameters {
			p.fail("more than the limit of %d parameters", maxParameters)
		}
	}
	return "(" + strings.Join(texts, ", ") + ")", start
}
