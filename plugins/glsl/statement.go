package glsl

import (
	"fmt"
	"strings"
)

// statements reads up to and including a closing brace.
func (p *parser) statements() string {
	var text strings.Builder
	for !p.accept("}") {
		text.WriteString(p.statement())
	}
	return p.wrote(text.String())
}

// block reads a statement in a scope of its own, and returns it without braces.
func (p *parser) block() string {
	defer p.scope()()
	defer func(outer *string) { p.hoisted = outer }(p.hoisted)
	if p.hoisted = nil; p.accept("{") {
		return p.statements()
	}
	return p.wrote(p.statement())
}

func (p *parser) condition() string {
	p.expect("(")
	e := p.expression()
	p.need(boolType, e.typ, "a condition")
	p.expect(")")
	return "(" + e.text + ")"
}

func (p *parser) statement() (text string) {
	defer p.nest()()
	p.spend(1)
	switch first := p.peek().text; {
	case first == "{":
		return "{\n" + p.block() + "}\n"
	case p.accept("if"):
		if text = "if " + p.condition() + " {\n" + p.block() + "}\n"; p.accept("else") {
			text += "else {\n" + p.block() + "}\n"
		}
		return text
	case p.accept("switch"):
		return p.switchStatement()
	case p.accept("for"), p.accept("while"), p.accept("do"):
		return p.loop(first)
	case p.accept("break"), p.accept("continue"):
		if !p.inLoop && (first != "break" || !p.inSwitch) {
			p.fail("this %s is not in a loop", first)
		}
		text = first + ";\n"
	case p.accept("discard"):
		p.needsPixels("discard")
		p.written["alpha"], text = true, "discarded = true;\nfuel = -1;\n"+p.leave()
	case p.accept("return"):
		result := &expr{typ: voidType}
		if p.peek().text != ";" {
			result = p.expression()
		}
		if p.need(p.function.result, result.typ, "the result"); result.typ == voidType {
			text = result.text + ";\nreturn;\n"
		} else {
			text = "return " + result.text + ";\n"
		}
	default:
		return p.simpleStatement()
	}
	p.expect(";")
	return text
}

// simpleStatement reads a declaration, an expression or nothing, and the semicolon.
func (p *parser) simpleStatement() (text string) {
	if p.startsDeclaration() {
		return p.declaration(false)
	}
	if p.peek().text != ";" {
		text = p.expression().text + ";\n"
	}
	p.expect(";")
	return text
}

func (p *parser) switchStatement() string {
	p.expect("(")
	value := p.expression()
	if !value.typ.isScalar() || !value.typ.isInteger() {
		p.fail("a switch needs an integer, not %v", value.typ)
	}
	p.expect(")")
	p.expect("{")
	defer p.scope()()
	defer func(hoisted *string, inSwitch bool) { p.hoisted, p.inSwitch = hoisted, inSwitch }(p.hoisted, p.inSwitch)
	p.hoisted, p.inSwitch = new(string), true
	var body strings.Builder
	labels := map[string]bool{}
	for !p.accept("}") {
		label := "default"
		switch {
		case p.accept("case"):
			e := p.conditional()
			p.need(value.typ, e.typ, "the case")
			label = "case " + constant(e.typ, float64(p.integer(e, "a case"))).text
		case p.accept("default"):
		case len(labels) == 0:
			p.fail("expected a case before %v", p.peek())
		default:
			body.WriteString(p.statement())
			continue
		}
		if p.expect(":"); labels[label] {
			p.fail("there are two of %s", label)
		}
		labels[label] = true
		p.spend(2)
		body.WriteString(label + ":\n")
	}
	if len(labels) == 0 {
		return value.text + ";\n"
	}
	return fmt.Sprintf("{\n%sswitch (%s) {\n%sbreak;\n}\n}\n", *p.hoisted, value.text, &body)
}
