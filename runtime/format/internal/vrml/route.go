package vrml

import (
	"cmp"
	"strings"
)

// route is a ROUTE statement. Its events are named as their fields are.
type route struct {
	from, to *node
	field    string
	line     int
	// played is true once a clip has it.
	played bool
}

// route reads ROUTE a.b TO c.d. Browsers pass over one that names no node.
func (p *parser) route() (err error) {
	r := &route{line: p.next().line}
	if r.from, _, err = p.routeEnd(); err != nil {
		return err
	}
	if !p.next().is("TO") {
		return p.expected("TO in a ROUTE")
	}
	if r.to, r.field, err = p.routeEnd(); err != nil {
		return err
	}
	if r.from != nil && r.to != nil {
		if r.to.routes == nil {
			r.to.routes = map[string]*route{}
		}
		r.to.routes[r.field], p.w.routes = r, append(p.w.routes, r)
	}
	return p.count()
}

// routeEnd reads a.b, whose dot may have blanks around it.
func (p *parser) routeEnd() (n *node, field string, err error) {
	var end string
	for !strings.Contains(strings.TrimSuffix(end, "."), ".") {
		word, err := p.word("the rest of a ROUTE")
		if end += word; err != nil || len(end) > 1000 {
			return nil, "", cmp.Or(err, p.expected("a dot in a ROUTE"))
		}
	}
	dot := strings.LastIndex(end, ".")
	return p.named[end[:dot]], fieldOfEvent(end[dot+1:]), nil
}

func fieldOfEvent(name string) string { return strings.TrimPrefix(name, "set_") }

// unfix keeps the instances of a prototype's body apart, since its routes may move each in its own way.
func unfix(body []*node) {
	seen := map[*node]bool{}
	for todo := append([]*node(nil), body...); len(todo) > 0; {
		n := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[n] {
			continue
		}
		seen[n], n.fixed = true, false
		for _, v := range n.fields {
			todo = append(todo, v.nodes...)
		}
	}
}

// source returns the route that sets a field, also through the interfaces of prototypes,
// and the node that it comes from.
func (w *world) source(u use, field string) (*route, use) {
	for u.node != nil {
		if r := u.routes[field]; r != nil {
			return r, w.resolve(r.from, u.in)
		}
		v := cmp.Or(u.field("set_"+field), u.field(field))
		if v == nil || v.is == "" || u.in == nil {
			break
		}
		field, u = fieldOfEvent(v.is), u.in.use
	}
	return nil, use{}
}
