package glsl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

type variable struct {
	// name is the author's, and text is ours.
	name, text string
	typ        *typ
	// constant and value are as in an expr.
	constant, readOnly bool
	value              []float64
	// first is its initial value, and writes counts the places that assign to it.
	first  *expr
	writes int
	// use, if it is set, runs whenever the variable is named.
	use func()
}

type parameter struct {
	typ     *typ
	in, out bool
	// bias and offset mark those of texture functions.
	bias, offset bool
}

type function struct {
	// text is its name in the output, or "" for a built-in function.
	name, text string
	result     *typ
	parameters []parameter
	// definition is "" while there is only a prototype.
	definition string
	line       int
	work       work
	// pixelsOnly is set if it uses something that a vertex shader lacks.
	pixelsOnly *fault
	total      *total
	measuring  bool
}

// meaning is what a name stands for.
type meaning struct {
	variable *variable
	typ      *typ
}

type parser struct {
	cursor
	scopes    []map[string]meaning
	functions map[string][]*function
	arrays    map[arrayKey]*typ
	helpers   map[string]string
	// names counts those that have been made up, and output the bytes of text.
	names, output int

	// globals declares the structs, helpers and global variables, in order.
	globals strings.Builder
	// initialisers set the global variables that are not constant, and setup has the work of that.
	initialisers strings.Builder
	setup        function
	// function is being read, and work is that of its innermost loop.
	function *function
	work     *work
	loops    []*loop
	// inLoop and inSwitch say what break and continue can leave.
	inLoop, inSwitch bool
	// hoisted takes the declarations that a case label could jump past.
	hoisted *string

	vertex, surface *typ
	// written has the fields of Surface that are assigned to, and "*" for all.
	written  map[string]bool
	animated bool
	uniforms []scene.Uniform
	// members declares the uniforms, which take so many words.
	members string
	words   int
}

var reserved = func() map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(`break case const continue default discard do else false for highp if in inout
		lowp mediump out precision return struct switch true uniform while`) {
		set[w] = true
	}
	return set
}()

func newParser(tokens []token) *parser {
	p := &parser{
		cursor: cursor{tokens: tokens, line: 1}, scopes: []map[string]meaning{{}},
		functions: map[string][]*function{}, arrays: map[arrayKey]*typ{}, helpers: map[string]string{}, written: map[string]bool{},
	}
	p.function, p.work = &p.setup, &p.setup.work
	p.declareInterface()
	p.scopes = append(p.scopes, map[string]meaning{})
	return p
}

// scope opens one, until its result is called.
func (p *parser) scope() func() {
	p.scopes = append(p.scopes, map[string]meaning{})
	return func() { p.scopes = p.scopes[:len(p.scopes)-1] }
}

func (p *parser) lookup(name string) meaning {
	for _, scope := range slices.Backward(p.scopes) {
		if m, ok := scope[name]; ok {
			return m
		}
	}
	return meaning{typ: basicTypes()[name]}
}

func (p *parser) typeNamed(name string) *typ { return p.lookup(name).typ }

func (p *parser) define(name string, m meaning) {
	scope := p.scopes[len(p.scopes)-1]
	if _, taken := scope[name]; taken {
		p.fail("%s is already declared", quote(name))
	}
	scope[name] = m
}

// name reads one that the author has chosen.
func (p *parser) name() string {
	t := p.next()
	if t.kind != word || reserved[t.text] || basicTypes()[t.text] != nil {
		p.fail("expected a name, not %v", t)
	}
	return t.text
}

func (p *parser) newName() string {
	p.names++
	return fmt.Sprint("x", p.names)
}

// helper defines a function of our own, in whose text NAME stands for its name, and returns that.
func (p *parser) helper(definition string) string {
	if p.helpers[definition] == "" {
		p.helpers[definition] = p.newName()
		p.globals.WriteString(strings.Replace(definition, "NAME", p.helpers[definition], 1) + "\n")
	}
	return p.helpers[definition]
}

// wrote bounds the text that is made, which is copied into each expression or statement around it.
func (p *parser) wrote(text string) string {
	if p.output += len(text); p.output > 64*maxOutput {
		p.fail("the shader is too large")
	}
	return text
}

// needsPixels notes that the function uses what only a fragment shader has.
func (p *parser) needsPixels(what string) {
	if p.function.pixelsOnly == nil {
		p.function.pixelsOnly = &fault{p.line, fmt.Sprintf("vertex() cannot use %s like this, since it draws no pixel", what)}
	}
}

func (p *parser) spellingHint(name string) string {
	if name == "texture2D" {
		return "; GLSL ES 3.00 calls it texture"
	}
	known := slices.Concat(slices.Sorted(maps.Keys(builtins())), slices.Sorted(maps.Keys(p.functions)))
	for _, scope := range p.scopes {
		known = append(known, slices.Sorted(maps.Keys(scope))...)
	}
	if len(name) < 60 {
		if nearest := client.Nearest(name, known); nearest != "" {
			return "; did you mean " + nearest + "?"
		}
	}
	return ""
}
