package vrml

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

func (p *parser) field(n *node) (err error) {
	if p.numeric() {
		return p.expected("a field's name")
	}
	v := &value{line: p.line}
	if v.name, err = p.word("a field's name or }"); err != nil {
		return err
	}
	n.fields = append(n.fields, v)
	return p.value(v)
}

func (p *parser) value(v *value) (err error) {
	if err := p.count(); err != nil {
		return err
	}
	p.scratch = p.scratch[:0]
	switch {
	case p.kind == '[':
		return p.list(v)
	case !p.doc.vrml1 && p.is("IS"):
		p.next()
		v.is, err = p.word("a field's name")
		return err
	case p.doc.vrml1 && p.kind == wordToken && p.text[0] == '(':
		return p.mask(v)
	case p.doc.vrml1 && p.kind == wordToken && slices.Contains(stringFields, v.name):
		v.words = []string{string(p.next().text)}
		return nil
	case p.numeric():
		return p.numbers(v)
	}
	return p.single(v, "a value")
}

// stringFields may go without quotes in VRML 1.0, even if they start with a digit.
var stringFields = []string{"name", "filename", "string", "description"}

func (p *parser) list(v *value) (err error) {
	for p.next(); p.kind != ']' && err == nil; {
		var found bool
		if found, err = p.declaration(); found {
			continue
		}
		if v.numbers == nil && (p.numeric() || p.missing(v)) {
			err = p.numbers(v)
		} else if v.numbers != nil {
			err = p.expected("a number or ]")
		} else if err = p.count(); err == nil {
			err = p.single(v, "a value or ]")
		}
	}
	if err == nil {
		p.next()
	}
	return err
}

// missing is true of what tools write for the normal of a face without area, and scanners for a point that they lack.
func (p *parser) missing(v *value) bool {
	return (v.name == "vector" || v.name == "point") && p.kind == wordToken && load.NotFinite(p.text)
}

func (p *parser) numbers(v *value) error {
	most := 9 * p.w.job.Limits.MeshElements
	for ; p.numeric() || p.missing(v); p.next() {
		number, err := parseNumber(p.text)
		if err != nil && !p.missing(v) {
			return err
		} else if err != nil && v.name == "point" {
			number = math.NaN()
		}
		if p.scratch = append(p.scratch, number); len(p.scratch) > most {
			return load.Limit("%d numbers in a field", most)
		}
		if err := p.w.job.Work(1); err != nil {
			return err
		}
	}
	v.numbers = slices.Clone(p.scratch)
	return nil
}

// single reads a string, a node or a word.
func (p *parser) single(v *value, what string) error {
	switch {
	case p.kind == stringToken:
		v.words = append(v.words, unescape(p.next().text))
	case p.is("NULL") || p.startsNode():
		n, err := p.node()
		if n != nil {
			v.nodes = append(v.nodes, n)
		}
		return err
	case p.kind == wordToken && (p.doc.vrml1 || bytes.EqualFold(p.text, []byte("TRUE")) || bytes.EqualFold(p.text, []byte("FALSE"))):
		v.words = append(v.words, string(p.next().text))
	default:
		return p.expected(what)
	}
	return nil
}

// mask reads flags such as ( SIDES | TOP ).
func (p *parser) mask(v *value) error {
	for closed := false; !closed; {
		word, err := p.word(")")
		if err != nil {
			return err
		}
		closed = strings.HasSuffix(word, ")")
		for flag := range strings.FieldsFuncSeq(word, func(c rune) bool { return strings.ContainsRune("(|)", c) }) {
			if v.words = append(v.words, flag); len(v.words) > 32 {
				return errors.New("too many flags")
			}
		}
	}
	return nil
}
