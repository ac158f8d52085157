package vrml

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
)

// solid is a primitive of size 1. Those of other sizes share its mesh.
type solid struct {
	kind  string
	parts shape.Parts
}

func (w *world) solid(kind string, parts shape.Parts) *scene.Mesh {
	m := w.solids[solid{kind, parts}]
	if m != nil {
		return m
	}
	switch kind {
	case "Sphere":
		m = shape.Sphere(1)
	case "Cylinder":
		m = shape.Cylinder(1, 1, parts)
	case "Cone":
		m = shape.Cone(1, 1, parts)
	default:
		m = shape.Box(mgl32.Vec3{1, 1, 1})
	}
	w.solids[solid{kind, parts}] = m
	return m
}

// solidSize returns how a node of either version scales its solid, if it has one.
func (w *world) solidSize(u use, kind string) (size mgl64.Vec3, ok bool) {
	switch kind {
	case "Box":
		return w.vector(u, "size", 2), true
	case "Cube":
		return mgl64.Vec3{w.number(u, "width", 2), w.number(u, "height", 2), w.number(u, "depth", 2)}, true
	case "Sphere":
		r := w.number(u, "radius", 1)
		return mgl64.Vec3{r, r, r}, true
	case "Cylinder":
		r := w.number(u, "radius", 1)
		return mgl64.Vec3{r, w.number(u, "height", 2), r}, true
	case "Cone":
		r := w.number(u, "bottomRadius", 1)
		return mgl64.Vec3{r, w.number(u, "height", 2), r}, true
	}
	return size, false
}

// part is a surface of a round solid, with its names in VRML97 and VRML 1.0.
type part struct {
	bit         shape.Parts
	field, flag string
}

// solidParts are in the order in which VRML 1.0 binds materials to them.
var solidParts = map[string][]part{
	"Cylinder": {{shape.Side, "side", "SIDES"}, {shape.Top, "top", "TOP"}, {shape.Bottom, "bottom", "BOTTOM"}},
	"Cone":     {{shape.Side, "side", "SIDES"}, {shape.Bottom, "bottom", "BOTTOM"}},
}

func (w *world) parts(u use) (parts shape.Parts) {
	for _, p := range solidParts[u.kind] {
		if w.flag(u, p.field) {
			parts |= p.bit
		}
	}
	return parts
}

// solid1 draws a VRML 1.0 primitive, whose parts may each have a material.
func (w *world) solid1(u use, kind string, s *state) {
	size, _ := w.solidSize(u, kind)
	binding := use{node: s.materialBinding}.word("value")
	byPart := strings.HasPrefix(binding, "PER_PART") || kind == "Cube" && strings.HasPrefix(binding, "PER_FACE")
	add := func(piece *scene.Mesh, material int) {
		if !byPart {
			material = 0
		}
		w.add(u.node, piece, s.matrix.Mul4(scaling(size)), w.look1(s, material), build.Deformation{})
	}
	switch {
	case kind == "Cube" && byPart:
		box := w.solid(kind, 0)
		for side := range 6 {
			add(&scene.Mesh{Positions: box.Positions, Normals: box.Normals, UVs: box.UVs, Triangles: box.Triangles[2*side:][:2]}, side)
		}
	case solidParts[kind] == nil:
		add(w.solid(kind, 0), 0)
	default:
		shown := []string{"ALL"}
		if v := u.field("parts"); v != nil && !w.fail(u.node, w.job.Work(len(v.words))) {
			shown = v.words
		}
		for i, p := range solidParts[kind] {
			if slices.Contains(shown, p.flag) || slices.Contains(shown, "ALL") {
				add(w.solid(kind, p.bit), i)
			}
		}
	}
}
