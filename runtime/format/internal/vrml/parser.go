package vrml

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// parser reads both versions without a table of node types: in either, the
// tokens alone show where a value ends.
type parser struct {
	lexer
	w   *world
	doc *document
	// named has the DEFs of the current prototype body or file.
	named map[string]*node
	// protos has the prototypes in sight, and hidden what each one replaced.
	protos map[string]*proto
	hidden []shadowed
	depth  int

	// refs are the files that will be needed, which those within a Switch, LOD
	// or prototype may not be.
	refs     []string
	optional int

	scratch  []float64
	interned map[string]string
}

// Is reports whether text has a VRML header.
func Is(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("#VRML")) }

func (w *world) parse(f load.File) (*document, error) {
	header, _ := load.CutLine(bytes.TrimSpace(f.Data))
	has := func(s string) bool { return bytes.Contains(header[:min(len(header), 24)], []byte(s)) }
	if !Is(header) || !has("1.0") && !has("2.0") && !has("97") {
		return nil, load.Place{Name: f.Name, Line: 1}.Errorf(`the header is not "#VRML V1.0 ascii" or "#VRML V2.0 utf8"`)
	}
	p := parser{
		lexer: lexer{token: token{line: 1}, rest: f.Data, restLine: 1}, w: w,
		doc:   &document{file: load.File{Name: f.Name, Open: f.Open}, vrml1: has("1.0") && !has("2.0")},
		named: map[string]*node{}, protos: map[string]*proto{}, interned: map[string]string{},
	}
	p.next()
	var err error
	if p.doc.roots, err = p.statements(endToken); err != nil {
		return nil, load.Place{Name: f.Name, Line: p.line}.Wrap(err)
	}
	w.job.Prefetch(f, p.refs)
	return p.doc, nil
}

func (p *parser) expected(what string) error {
	switch p.kind {
	case endToken:
		return fmt.Errorf("the file ends where %s should be", what)
	case openToken:
		return errors.New("a string starts here and never ends")
	}
	return fmt.Errorf("expected %s", what)
}

func (p *parser) skip(kind byte) error {
	if p.kind != kind {
		return p.expected(string(kind))
	}
	p.next()
	return nil
}

func (p *parser) word(what string) (string, error) {
	if p.kind != wordToken {
		return "", p.expected(what)
	}
	text := p.next().text
	word, ok := p.interned[string(text)]
	if !ok {
		if word = string(text); len(p.interned) < 1000 {
			p.interned[word] = word
		}
	}
	return word, nil
}

// count bounds the memory of all documents together.
func (p *parser) count() error {
	most := 8 * p.w.job.Limits.Objects
	if p.w.parsed++; p.w.parsed > most {
		return load.Limit("%d nodes, fields and strings", most)
	}
	return p.w.job.Work(1)
}

// statements reads up to and including the end token.
func (p *parser) statements(end byte) (nodes []*node, err error) {
	for p.kind != end {
		if found, err := p.declaration(); err != nil {
			return nil, err
		} else if found {
			continue
		}
		n, err := p.node()
		if err != nil {
			return nil, err
		}
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	p.next()
	return nodes, nil
}

// node reads a node, a DEF, a USE or NULL.
func (p *parser) node() (*node, error) {
	if err := p.count(); err != nil {
		return nil, err
	}
	n := &node{doc: p.doc, line: p.line}
	switch {
	case p.is("NULL"):
		p.next()
		return nil, nil
	case p.is("USE"):
		if p.next(); p.kind != wordToken {
			return nil, p.expected("a name")
		}
		if n = p.named[string(p.text)]; n == nil {
			return nil, fmt.Errorf("USE %s has no DEF before it", load.Quote(string(p.text)))
		}
		p.next()
		return n, nil
	case p.is("DEF"):
		if p.next(); p.kind != wordToken && p.kind != stringToken {
			return nil, p.expected("a name")
		}
		// The name counts at once: a Script may refer to the group that it is in.
		n.name = string(p.next().text)
		p.named[n.name] = n
	}
	if p.numeric() {
		return nil, p.expected("a node")
	}
	var err error
	if n.kind, err = p.word("a node"); err != nil {
		return nil, err
	}
	n.proto = p.protos[n.kind]
	if p.kind != '{' {
		return nil, p.expected("{ after the node type " + load.Quote(n.kind))
	}
	p.next()
	return n, p.nested(n.proto != nil || n.kind == "Switch" || n.kind == "LOD", func() error { return p.body(n) })
}

func (p *parser) nested(optional bool, read func() error) error {
	if p.depth >= p.w.job.Limits.Nesting {
		return p.w.job.TooDeep()
	}
	depth, wasOptional := p.depth, p.optional
	if p.depth++; optional {
		p.optional++
	}
	err := read()
	p.depth, p.optional = depth, wasOptional
	return err
}

func (p *parser) body(n *node) error {
	var children []*node
	for p.kind != '}' {
		found, err := p.declaration()
		switch {
		case found:
		case p.kind == endToken:
			err = fmt.Errorf("the file ends inside the node that starts on line %d", n.line)
		case p.doc.vrml1 && p.startsNode():
			var child *node
			if child, err = p.node(); child != nil {
				children = append(children, child)
			}
		case !p.doc.vrml1 && p.startsMember():
			err = p.member(n, true)
		default:
			err = p.field(n)
		}
		if err != nil {
			return err
		}
	}
	p.next()
	if children != nil {
		n.fields = append(n.fields, &value{nodes: children})
	}
	n.sortFields()
	n.fixed = !slices.ContainsFunc(n.fields, func(v *value) bool {
		return v.is != "" || slices.ContainsFunc(v.nodes, func(n *node) bool { return !n.fixed })
	})
	if name, ok := referringFields[n.kind]; ok && p.optional == 0 {
		if v := n.field(name); v != nil && len(v.words) > 0 && v.words[0] != "" {
			p.refs = append(p.refs, reference(v.words[0]))
		}
	}
	return nil
}

var referringFields = map[string]string{"Inline": "url", "ImageTexture": "url", "WWWInline": "name", "Texture2": "filename"}
