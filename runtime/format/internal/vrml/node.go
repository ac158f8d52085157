package vrml

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// document is a parsed file.
type document struct {
	// file is kept for its name and its references.
	file  load.File
	vrml1 bool
	roots []*node
	// protos are those of the top level, in order.
	protos []*proto
	// drawing is true while the document's nodes are being visited.
	drawing bool
}

// node is a node as it is written. A USE is the same pointer as its DEF.
type node struct {
	kind string
	// name is that of its DEF, if it has one.
	name string
	doc  *document
	line int
	// fields are sorted by name. The children of VRML 1.0 are the field "".
	fields []*value
	// proto is set if kind names a prototype.
	proto *proto
	// routes are those that lead to the node, by its field.
	routes map[string]*route
	// fixed is true if no IS or ROUTE is in the node, so all instances of it are alike.
	fixed bool
}

func (n *node) place() load.Place { return load.Place{Name: n.doc.file.Name, Line: n.line} }

func (n *node) field(name string) *value {
	i, ok := slices.BinarySearchFunc(n.fields, name, func(v *value, name string) int { return strings.Compare(v.name, name) })
	if !ok {
		return nil
	}
	return n.fields[i]
}

// sortFields keeps the last of the fields with the same name.
func (n *node) sortFields() {
	slices.Reverse(n.fields)
	slices.SortStableFunc(n.fields, func(a, b *value) int { return strings.Compare(a.name, b.name) })
	n.fields = slices.CompactFunc(n.fields, func(a, b *value) bool { return a.name == b.name })
}

// value is a field. Its type is known only to the code that asks for it.
type value struct {
	name    string
	line    int
	numbers []float64
	// words are strings, enumerations, TRUE and FALSE.
	words []string
	nodes []*node
	// is names the prototype's field that gives the value.
	is string
	// converted is numbers in the form last asked for, which its users share.
	converted any
}

// The forms of converted.
type (
	points  []mgl32.Vec3
	uvs     []mgl32.Vec2
	colors  []color.NRGBA
	indices []int32
	// coordinates are measured from their origin, as those of a scene.Mesh.
	coordinates struct {
		points points
		origin mgl32.Vec3
	}
)

// proto is a PROTO or an EXTERNPROTO.
type proto struct {
	name string
	// defaults has the interface's fields.
	defaults *node
	// root is the first node of the body, the only one that is drawn.
	root *node
	// external has the field "url" until the definition has been looked for.
	external *node
	// imported is true of an EXTERNPROTO, and defining while it is looked for.
	imported, defining bool
}

// use is a node in one instance of the prototype that it is written in.
type use struct {
	*node
	// in is that instance, or nil.
	in *instance
}

// instance is a use of a prototype.
type instance struct {
	use
	// depth is the number of instances that it is within.
	depth int
}

// get returns a field and the instance that its nodes belong to. The field is
// nil if it has its default.
func (u use) get(name string) (*value, use) {
	if u.node == nil {
		return nil, u
	}
	v := u.field(name)
	for v != nil && v.is != "" {
		if u.in == nil {
			return nil, u
		}
		name, u = v.is, u.in.use
		if v = u.field(name); v == nil {
			u = use{node: u.proto.defaults}
			v = u.field(name)
		}
	}
	return v, u
}
