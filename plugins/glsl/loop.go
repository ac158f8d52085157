package glsl

import (
	"fmt"
	"math"
	"strings"
)

// loop is one whose turns are either counted beforehand, or paid for with fuel as it runs.
type loop struct {
	// turns is the most that it can make, or 0 if that is not known.
	turns int
	// work is that of one turn.
	work work
	// toll is the fuel that a turn takes, or 0. It is known once all functions are.
	toll int
}

// tollMark stands around the number of a loop, where its toll will be paid.
const tollMark = "\x00"

func (p *parser) loop(keyword string) string {
	defer p.scope()()
	defer func(outer *work, hoisted *string, inLoop bool) { p.work, p.hoisted, p.inLoop = outer, hoisted, inLoop }(p.work, p.hoisted, p.inLoop)
	var start string
	if p.hoisted = nil; keyword == "for" {
		p.expect("(")
		start = p.simpleStatement()
	}
	l, toll := &loop{}, fmt.Sprint(tollMark, len(p.loops), tollMark)
	p.loops, p.work.loops = append(p.loops, l), append(p.work.loops, l)
	p.work, p.inLoop = &l.work, true
	switch keyword {
	case "while":
		return "while " + p.condition() + " {\n" + toll + p.block() + "}\n"
	case "do":
		body := p.block()
		p.expect("while")
		text := "do {\n" + toll + body + "} while " + p.condition() + ";\n"
		p.expect(";")
		return text
	}
	test, step := constant(boolType, 1), &expr{}
	if p.peek().text != ";" {
		test = p.expression()
		p.need(boolType, test.typ, "a condition")
	}
	if p.expect(";"); p.peek().text != ")" {
		step = p.expression()
	}
	p.expect(")")
	body, header := p.block(), "; "+test.text+"; "+step.text
	if turns, plain := p.count(test, step); turns > 0 {
		l.turns, header = turns, plain
	}
	return fmt.Sprintf("{\n%sfor (%s) {\n%s%s}\n}\n", start, header, toll, body)
}

// count returns the most turns of a loop that moves a variable of its own from one constant to
// another, or 0. The header that it returns has the numbers that we went by, whatever the driver would make of the author's.
func (p *parser) count(test, step *expr) (turns int, header string) {
	if precedence[test.op] != precedence["<"] || len(step.operands) == 0 || !test.operands[0].whole || !step.operands[0].whole {
		return 0, ""
	}
	v, limit, by := test.operands[0].variable, test.operands[1].value, []float64{1}
	if len(step.operands) == 2 {
		by = step.operands[1].value
	}
	if p.scopes[len(p.scopes)-1][v.name].variable != v || step.operands[0].variable != v || v.writes != 1 || v.first.value == nil || limit == nil || by == nil {
		return 0, ""
	}
	from, to := v.first.value[0], limit[0]
	stride := by[0] * map[string]float64{"++": 1, "+=": 1, "--": -1, "-=": -1}[step.op]
	// With these, each step moves the variable on, and none overflows.
	reach := max(math.Abs(from), math.Abs(to), math.Abs(stride))
	if !(math.Abs(stride) > 1e-6 && reach < 1e5*math.Abs(stride) && reach < 1<<29) || stride > 0 != strings.HasPrefix(test.op, "<") || stride < 0 && v.typ == uintType {
		return 0, ""
	}
	number := func(value float64) string { return constant(v.typ, value).text }
	return int(max(0, 1.01*(to-from)/stride)) + 1, fmt.Sprintf("%s = %s; %[1]s %[3]s %s; %[1]s += %[5]s", v.text, number(from), test.op, number(to), number(stride))
}
