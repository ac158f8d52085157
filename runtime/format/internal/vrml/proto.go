package vrml

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// shadowed is what a name meant before a prototype took it.
type shadowed struct {
	name  string
	proto *proto
}

// declaration reads a PROTO, EXTERNPROTO or ROUTE, if one comes next.
func (p *parser) declaration() (found bool, err error) {
	switch {
	case p.doc.vrml1:
		return false, nil
	case p.is("ROUTE"):
		return true, p.route()
	case p.is("PROTO") || p.is("EXTERNPROTO"):
		return true, p.proto()
	}
	return false, nil
}

func (p *parser) proto() (err error) {
	d := &proto{defaults: &node{doc: p.doc, line: p.line}}
	d.imported = p.next().is("EXTERNPROTO")
	if d.name, err = p.word("a prototype's name"); err != nil {
		return err
	}
	named, mark := p.named, len(p.hidden)
	err = p.nested(true, func() error {
		if err := p.members(d.defaults, !d.imported); err != nil {
			return err
		}
		if d.imported {
			url := &value{name: "url", line: p.line}
			d.external = &node{doc: p.doc, line: p.line, fields: []*value{url}}
			return p.value(url)
		}
		if err := p.skip('{'); err != nil {
			return err
		}
		p.named = map[string]*node{}
		routes := len(p.w.routes)
		body, err := p.statements('}')
		if len(body) > 0 {
			d.root = body[0]
		}
		if len(p.w.routes) > routes {
			unfix(body)
		}
		return err
	})
	for _, s := range slices.Backward(p.hidden[mark:]) {
		p.protos[s.name] = s.proto
	}
	p.named, p.hidden = named, append(p.hidden[:mark], shadowed{d.name, p.protos[d.name]})
	if p.protos[d.name] = d; p.depth == 0 {
		p.doc.protos = append(p.doc.protos, d)
	}
	return cmp.Or(err, p.count())
}

func (p *parser) members(n *node, values bool) error {
	if err := p.skip('['); err != nil {
		return err
	}
	for p.startsMember() {
		if err := p.member(n, values); err != nil {
			return err
		}
	}
	n.sortFields()
	return p.skip(']')
}

func (p *parser) startsMember() bool {
	return p.is("field") || p.is("exposedField") || p.is("eventIn") || p.is("eventOut")
}

// member reads a line of a prototype's or a Script's interface.
func (p *parser) member(n *node, values bool) error {
	event := p.is("eventIn") || p.is("eventOut")
	p.next()
	if _, err := p.word("a field's type"); err != nil {
		return err
	}
	if values && !event {
		return p.field(n)
	}
	if _, err := p.word("a field's name"); err != nil || !p.is("IS") {
		return err
	}
	return p.value(&value{})
}

// resolve returns the built-in node that n stands for, which may be none.
func (w *world) resolve(n *node, in *instance) use {
	for depth := 0; n != nil && !w.fail(n, w.job.Node()); depth++ {
		if n.fixed {
			in = nil
		}
		if n.proto == nil {
			return use{n, in}
		}
		if in = w.instance(use{n, in}); max(depth, in.depth) >= w.job.Limits.Nesting {
			w.fail(n, w.tooDeep())
		}
		n = w.define(n.proto).root
	}
	return use{}
}

// instance returns the same pointer for the same use, so that uses can be keys.
func (w *world) instance(u use) *instance {
	in := w.instances[u]
	if in == nil {
		in = &instance{use: u}
		if u.in != nil {
			in.depth = u.in.depth + 1
		}
		w.instances[u] = in
	}
	return in
}

// define fills in an EXTERNPROTO from its file, when it is first needed.
func (w *world) define(d *proto) *proto {
	if d.external == nil {
		return d
	}
	declaration := use{node: d.external}
	d.external = nil
	if w.defining++; w.defining > w.job.Limits.Nesting {
		w.fail(declaration.node, w.tooDeep())
	}
	w.tryURLs(declaration, "url", "prototype", func(from *document, url string) error {
		ref, name, _ := strings.Cut(url, "#")
		doc, err := w.open(from, ref)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(doc.protos, func(p *proto) bool { return name == "" && !p.imported || p.name == name })
		if err := w.job.Work(len(doc.protos)); err != nil || i < 0 {
			return cmp.Or(err, errors.New("the file has no such PROTO"))
		}
		found := doc.protos[i]
		if found == d || found.defining {
			w.fail(declaration.node, errors.New("a cycle: the EXTERNPROTO is defined by itself"))
			return nil
		}
		d.defining = true
		w.define(found)
		d.root, d.defaults, d.defining = found.root, found.defaults, false
		return nil
	})
	w.defining--
	return d
}
