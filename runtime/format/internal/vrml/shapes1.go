package vrml

import (
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// surface1 is one of the materials that a VRML 1.0 Material lists.
type surface1 struct {
	diffuse, emissive color.NRGBA
	// unlit is true for a Material with only emissive colours, which are then
	// in diffuse.
	unlit bool
}

// material1 returns a Material's material i, and how many it has.
func (w *world) material1(n *node, i int) (m surface1, count int) {
	u := use{node: n}
	diffuse, emissive, clear := w.numbers(u, "diffuseColor", 3, 0.8, 0.8, 0.8), w.numbers(u, "emissiveColor", 3), w.numbers(u, "transparency", 1)
	if m.unlit = len(diffuse) == 0 && len(emissive) > 0; m.unlit {
		diffuse, emissive = emissive, nil
	}
	count = max(len(diffuse)/3, len(emissive)/3, len(clear), 1)
	i %= count
	opacity := 1 - nth(clear, i, 0)[0]
	m.diffuse, m.emissive = rgba(nth(diffuse, i, 0.8, 0.8, 0.8), opacity), rgba(nth(emissive, i, 0, 0, 0), opacity)
	return m, count
}

// palette returns the colour of each of a Material's materials.
func (w *world) palette(n *node) colors {
	list, ok := w.palettes[n]
	if !ok && n != nil {
		for i, count := 0, 1; i < count && !w.fail(n, w.job.Work(4)); i++ {
			var m surface1
			m, count = w.material1(n, i)
			list = append(list, m.diffuse)
		}
		w.palettes[n] = list
	}
	return list
}

// look1 returns the look of faces with material i. A texture multiplies it.
func (w *world) look1(s *state, i int) (look build.Look) {
	look.Material.Color = build.White
	if s.material != nil {
		m, _ := w.material1(s.material, i)
		look = build.Look{Set: true, Material: scene.Material{Color: m.diffuse, Emissive: build.RGB(m.emissive)}}
		if m.unlit {
			look.Material.Shading = scene.Unlit
		}
	}
	t := use{node: s.texture}
	p := w.imageTexture(t, "filename")
	if p.Texture == nil {
		p = w.pixelTexture(t)
	}
	if p.Texture != nil {
		look.Set, look.UV, look.Material.ColorMap.Texture = true, s.uvMatrix, p.Texture
		look.Material.ColorMap.Sampler = scene.Clamping(t.word("wrapS") == "CLAMP", t.word("wrapT") == "CLAMP")
	}
	return look
}

// geometry1 is all that the mesh of a VRML 1.0 set depends on.
type geometry1 struct {
	node *node
	properties
	textured bool
}

func (w *world) indexed1(n *node, kind string, s *state) {
	look := w.look1(s, 0)
	key := geometry1{n, s.properties, look.Material.ColorMap.Texture != nil}
	piece, ok := w.pieces1[key]
	if !ok {
		piece = w.newPiece1(key, kind)
		w.pieces1[key] = piece
	}
	if piece == nil {
		return
	}
	if m := look.Material; len(piece.Colors)+len(piece.CornerColors) > 0 {
		look.Material.Color = build.White
	} else if len(piece.Triangles) == 0 && s.material != nil {
		look = lineLook(m.Color, m.Emissive.NRGBA(float32(m.Color.A)/255))
	}
	w.add(n, piece, s.matrix, look, build.Deformation{})
}

func (w *world) newPiece1(key geometry1, kind string) *scene.Mesh {
	u, hints := use{node: key.node}, use{node: key.hints}
	g := &indexed{
		coordinates: w.coordinates(use{node: key.coordinates}), index: w.indices(u, "coordIndex"),
		colors:    bind1[color.NRGBA](w, u, use{node: key.materialBinding}.word("value"), "materialIndex"),
		clockwise: hints.word("vertexOrdering") == "CLOCKWISE", crease: w.number(hints, "creaseAngle", 0.5), textured: key.textured,
	}
	if g.colors.per != perShape {
		if palette := w.palette(key.material); len(palette) > 1 {
			g.colors.values, g.colors.cycle = palette, true
		}
	}
	switch kind {
	case "IndexedLineSet":
		return w.lines(key.node, g)
	case "PointSet":
		g.points = g.points[min(max(w.integer(u, "startIndex", 0), 0), len(g.points)):]
		if count := w.integer(u, "numPoints", -1); count >= 0 && count < len(g.points) {
			g.points = g.points[:count]
		}
		g.colors.per = perCorner
		return w.dots(key.node, g)
	}
	binding := use{node: key.normalBinding}.word("value")
	if binding == "" || binding == "DEFAULT" {
		binding = "PER_VERTEX_INDEXED"
	}
	g.normals, g.uvs = bind1[mgl32.Vec3](w, u, binding, "normalIndex"), bind1[mgl32.Vec2](w, u, "PER_VERTEX_INDEXED", "textureCoordIndex")
	g.normals.values, g.uvs.values = w.points(use{node: key.normals}, "vector"), w.uvs(use{node: key.uvs})
	return w.faces(key.node, g)
}

var bindings = map[string]per{
	"PER_PART": perSegment, "PER_PART_INDEXED": perSegment, "PER_FACE": perFace, "PER_FACE_INDEXED": perFace,
	"PER_VERTEX": perCorner, "PER_VERTEX_INDEXED": perVertex,
}

// bind1 returns an attribute without values. An index of just -1 is none.
func bind1[T any](w *world, u use, binding, indexField string) attribute[T] {
	a := attribute[T]{per: bindings[binding]}
	if index := w.indices(u, indexField); strings.HasSuffix(binding, "_INDEXED") && len(index) > 0 && index[0] >= 0 {
		a.index = index
	}
	return a
}
