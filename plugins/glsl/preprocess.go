package glsl

import (
	"slices"
	"strconv"
	"strings"
)

type macro struct {
	// parameters is nil unless it is called as a function is.
	parameters []string
	body       []token
}

// expansion is a macro that is being expanded, within others.
type expansion struct {
	macro *macro
	outer *expansion
	depth int
}

func (e *expansion) has(m *macro) bool {
	for e != nil && e.macro != m {
		e = e.outer
	}
	return e != nil
}

// conditional is an #if that is open.
type conditional struct {
	line int
	// active is true within its chosen branch, and decided from then on.
	active, decided bool
}

type preprocessor struct {
	macros map[string]*macro
	open   []conditional
	// made counts tokens, against maxTokens.
	made int
}

func preprocess(tokens []token) (out []token) {
	p := &preprocessor{macros: map[string]*macro{}}
	// Shadertoy defines the last.
	for name, value := range map[string]string{"GL_ES": "1", "__VERSION__": "300", "__FILE__": "0", "GL_FRAGMENT_PRECISION_HIGH": "1", "HW_PERFORMANCE": "1"} {
		p.macros[name] = &macro{body: lex(value)}
	}
	for len(tokens) > 0 {
		directive, n := tokens[0].text == "#" && tokens[0].first, 1
		for n < len(tokens) && (!tokens[n].first || !directive && tokens[n].text != "#") {
			n++
		}
		if directive {
			p.directive(&cursor{tokens: tokens[1:n], line: tokens[0].line})
		} else if p.active() {
			out = append(out, p.expand(tokens[:n], 0)...)
		}
		tokens = tokens[n:]
	}
	if len(p.open) > 0 {
		fail(p.open[0].line, "this #if has no #endif")
	}
	if i := slices.IndexFunc(out, func(t token) bool { return t.kind == stray }); i >= 0 {
		fail(out[i].line, "GLSL has no character %+q", out[i].text)
	}
	return out
}

func (p *preprocessor) active() bool { return len(p.open) == 0 || p.open[len(p.open)-1].active }

func (p *preprocessor) directive(c *cursor) {
	switch name := c.next().text; name {
	case "if", "ifdef", "ifndef":
		active := p.active() && p.holds(name, c)
		p.open = append(p.open, conditional{c.line, active, active || !p.active()})
	case "elif", "else", "endif":
		if len(p.open) == 0 {
			c.fail("this #%s has no #if", name)
		}
		if last := &p.open[len(p.open)-1]; name == "endif" {
			p.open = p.open[:len(p.open)-1]
		} else {
			last.active = !last.decided && (name == "else" || p.holds(name, c))
			last.decided = last.decided || last.active
		}
	default:
		if p.active() {
			p.command(name, c)
		}
	}
}

func (p *preprocessor) command(name string, c *cursor) {
	switch name {
	case "define":
		name, m := macroName(c), &macro{}
		if !c.peek().spaced && c.accept("(") {
			for m.parameters = []string{}; !c.accept(")"); {
				if len(m.parameters) > 0 {
					c.expect(",")
				}
				if m.parameters = append(m.parameters, macroName(c)); len(m.parameters) > maxParameters {
					c.fail("more than the limit of %d parameters", maxParameters)
				}
			}
		}
		m.body, p.macros[name] = c.tokens, m
	case "undef":
		delete(p.macros, macroName(c))
	case "error":
		var words []string
		for _, t := range c.tokens {
			words = append(words, t.text)
		}
		c.fail("#error %s", quote(strings.Join(words, " ")))
	case "", "version", "pragma", "extension", "line":
	default:
		c.fail("there is no directive %s", quote("#"+name))
	}
}

func macroName(c *cursor) string {
	if c.peek().kind != word {
		c.fail("expected a name before %v", c.peek())
	}
	return c.next().text
}

// holds evaluates the condition of a directive.
func (p *preprocessor) holds(directive string, c *cursor) bool {
	if directive == "ifdef" || directive == "ifndef" {
		return p.macros[macroName(c)] != nil == (directive == "ifdef")
	}
	var tokens []token
	for c.peek().kind != end {
		t := c.next()
		if t.text == "defined" {
			bracketed := c.accept("(")
			if t.kind, t.text = number, "0"; p.macros[macroName(c)] != nil {
				t.text = "1"
			}
			if bracketed {
				c.expect(")")
			}
		}
		tokens = append(tokens, t)
	}
	c.tokens = p.expand(tokens, 0)
	value := evaluate(c, 1)
	if c.peek().kind != end {
		c.fail("expected the end of the line before %v", c.peek())
	}
	return value != 0
}

// evaluate reads an integer expression whose operators have a precedence of lowest or more.
func evaluate(c *cursor, lowest int) (value float64) {
	defer c.nest()()
	switch t := c.next(); {
	case t.kind == word: // as in C, a name that is not defined is 0
	case t.kind == number:
		value = literal(t).value[0]
	case t.text == "(":
		value = evaluate(c, 1)
		c.expect(")")
	case slices.Contains([]string{"+", "-", "!", "~"}, t.text):
		value = foldUnary(t.text, intType, evaluate(c, tightest))
	default:
		c.fail("expected a number before %v", t)
	}
	for precedence[c.peek().text] >= lowest {
		op := c.next().text
		value = foldBinary(op, intType, value, evaluate(c, precedence[op]+1))
	}
	return value
}

// expand replaces the macros among some tokens.
func (p *preprocessor) expand(tokens []token, depth int) (out []token) {
	// The next token is the last of todo.
	todo := slices.Clone(tokens)
	slices.Reverse(todo)
	for len(todo) > 0 {
		t := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		p.count(t.line, 1)
		if t.text == "__LINE__" {
			t.kind, t.text = number, strconv.Itoa(t.line)
		}
		m := p.macros[t.text]
		if m == nil || t.from.has(m) || m.parameters != nil && (len(todo) == 0 || todo[len(todo)-1].text != "(") {
			out = append(out, t)
			continue
		}
		within := &expansion{macro: m, outer: t.from}
		if t.from != nil {
			within.depth = t.from.depth + 1
		}
		if max(depth, within.depth) > maxNesting {
			fail(t.line, "macros are nested deeper than the limit of %d", maxNesting)
		}
		var arguments [][]token
		if m.parameters != nil {
			arguments, todo = p.arguments(t, m, todo[:len(todo)-1])
		}
		for _, made := range slices.Backward(p.substitute(m, arguments, t.line, depth)) {
			if made.from == nil || !made.from.has(p.macros[made.text]) {
				made.from = within
			}
			todo = append(todo, made)
		}
	}
	return out
}

func (p *preprocessor) count(line, tokens int) {
	if p.made += tokens; p.made > maxTokens {
		fail(line, "macros expand to more than the limit of %d tokens", maxTokens)
	}
}

// arguments takes those of a macro's call from the end of todo.
func (p *preprocessor) arguments(name token, m *macro, todo []token) (arguments [][]token, rest []token) {
	arguments = [][]token{nil}
	for open := 1; ; todo = todo[:len(todo)-1] {
		if len(todo) == 0 {
			fail(name.line, "the call of the macro %v has no closing bracket", name)
		}
		t := todo[len(todo)-1]
		if p.count(name.line, 1); t.text == "(" {
			open++
		} else if t.text == ")" {
			open--
		}
		switch last := len(arguments) - 1; {
		case open == 0:
			if len(m.parameters) != len(arguments) && (len(m.parameters) > 0 || last > 0 || arguments[0] != nil) {
				fail(name.line, "the macro %v takes %d arguments, not %d", name, len(m.parameters), len(arguments))
			}
			return arguments, todo[:len(todo)-1]
		case open == 1 && t.text == ",":
			arguments = append(arguments, nil)
		default:
			arguments[last] = append(arguments[last], t)
		}
	}
}

// substitute returns a macro's body with its arguments, as if it stood on a line.
func (p *preprocessor) substitute(m *macro, arguments [][]token, line, depth int) (out []token) {
	pastes := func(i int) bool { return i >= 0 && i < len(m.body) && m.body[i].text == "##" }
	empty := true // whether the last part had no tokens
	for i, t := range m.body {
		if p.count(line, 1); pastes(i) {
			continue
		}
		t.line = line
		part := []token{t}
		if n := slices.Index(m.parameters, t.text); n >= 0 {
			if part = arguments[n]; !pastes(i-1) && !pastes(i+1) {
				part = p.expand(part, depth+1)
			}
		}
		wasEmpty := empty
		if empty = len(part) == 0 && (empty || !pastes(i-1)); pastes(i-1) && !wasEmpty && len(part) > 0 {
			last := &out[len(out)-1]
			last.text, part = last.text+part[0].text, part[1:]
			kind, n := scan(last.text)
			if last.kind = kind; n != len(last.text) {
				fail(line, "## makes %v, which is not one token", *last)
			}
			p.count(line, n)
		}
		p.count(line, len(part))
		out = append(out, part...)
	}
	return out
}
