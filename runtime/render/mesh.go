package render

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/scene"
)

// mesh is a scene's mesh on the graphics card.
type mesh struct {
	version uint64
	layout  *geometry.Layout
	// extras is nil unless the mesh has second UVs or tangents.
	vertices, extras     *gl.Buffer
	hasUVs2, hasTangents bool
	// facets has the vertices of geometry's Facets, if the mesh has been found faceted.
	facets *gl.Buffer
	// rig is nil until the mesh is drawn in a posture.
	rig *rig
	// textures are those of its materials.
	textures []*scene.Texture
	parts    []part
	looks    []look
	// patches describe the triangles, and whole all of them, for estimates of cost.
	patches []geometry.Patch
	whole   geometry.Patch
	// dirty is what is yet to be uploaded or measured. ready is true once all has been.
	dirty dirty
	ready bool
	// painted is true if it has vertex colours, and seeThrough if one may have alpha.
	painted, seeThrough bool
	// tiles is true if a UV may lie outside the picture.
	tiles bool
	// solid and faceted are geometry's Solid and Faceted, once examined.
	solid, faceted, examined bool
	edited                   bool
	kept                     uint64
}

// dirty holds the vertices of a mesh's own and of its triangles, its triangles, and its patches.
type dirty struct {
	vertices           [2]scene.Span
	triangles, patches scene.Span
}

// part is what one draw call draws: all triangles with one material, or the
// lines, or the points.
type part struct {
	mode gl.Mode
	// indices is nil for all of the mesh's own vertices in order. facets, if there
	// is one, has the same triangles among the mesh's facets.
	indices, facets *gl.Buffer
	count           int
	material        scene.Material
	// bare is true where the mesh gives no material.
	bare  bool
	spans []scene.Span
	// maps has the features that its material's maps need, and textures their copies, once loaded.
	maps     features
	textures [slots]gl.Binding
}

// corners returns the number of vertices in a primitive.
func (p *part) corners() int {
	switch p.mode {
	case gl.Triangles:
		return 3
	case gl.Lines:
		return 2
	}
	return 1
}

func (p *part) primitives() int { return p.count / p.corners() }

var noMaterial = scene.Material{Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}}

func (m *mesh) free() {
	m.vertices.Free()
	m.extras.Free()
	m.facets.Free()
	m.rig.free()
	for i := range m.parts {
		m.parts[i].indices.Free()
		m.parts[i].facets.Free()
	}
}

// build lays the mesh out, and leaves its vertices and triangles for upload.
func (m *mesh) build(st *store, source *scene.Mesh) {
	d := st.dev
	m.free()
	*m = mesh{
		version: source.Version, layout: geometry.New(source), parts: triangleParts(source),
		painted: len(source.Colors)+len(source.CornerColors) > 0, seeThrough: hasAlpha(source.Colors) || hasAlpha(source.CornerColors),
		tiles: tiles(source.UVs) || tiles(source.CornerUVs), edited: m.edited,
		hasUVs2: len(source.UVs2) > 0, hasTangents: len(source.Tangents) > 0,
	}
	if len(source.Positions) == 0 {
		m.parts = nil
		return
	}
	for i := range m.parts {
		for _, used := range m.parts[i].material.Maps() {
			if used.Texture != nil {
				m.textures = append(m.textures, used.Texture)
			}
		}
	}
	all := scene.Span{End: len(source.Triangles)}
	m.dirty = dirty{[2]scene.Span{{End: m.layout.Len()}}, all, m.patchesOf(all)}
	m.patches = make([]geometry.Patch, m.dirty.patches.End)

	m.addPart(d, gl.Lines, lineEnds(source))
	if source.Cloud {
		m.parts = append(m.parts, part{mode: gl.Points, count: len(source.Positions), material: noMaterial, bare: true})
	} else {
		m.addPart(d, gl.Points, drawnPoints(source))
	}
}

func lineEnds(source *scene.Mesh) []int32 {
	ends := make([]int32, 0, 2*len(source.Lines))
	for _, line := range source.Lines {
		if source.Has(line[:]...) {
			ends = append(ends, line[:]...)
		}
	}
	return ends
}

func drawnPoints(source *scene.Mesh) []int32 {
	return slices.DeleteFunc(slices.Clone(source.Points), func(v int32) bool { return !source.Has(v) })
}

func hasAlpha(colors []color.NRGBA) bool {
	return slices.ContainsFunc(colors, func(c color.NRGBA) bool { return c.A < 255 })
}

func tiles(uvs []mgl32.Vec2) bool {
	return slices.ContainsFunc(uvs, func(uv mgl32.Vec2) bool { return min(uv[0], uv[1]) < 0 || max(uv[0], uv[1]) > 1 })
}

// triangleParts gathers the triangles by material.
func triangleParts(source *scene.Mesh) []part {
	var parts []part
	known := map[scene.Material]int{}
	end := len(source.Triangles)
	for _, p := range slices.Backward(source.Parts) {
		span := scene.Span{First: max(p.First, 0), End: end}
		if span.Len() <= 0 {
			continue
		}
		i, ok := known[p.Material]
		if !ok {
			i, known[p.Material] = len(parts), len(parts)
			parts = append(parts, part{mode: gl.Triangles, material: p.Material})
		}
		parts[i].spans, parts[i].count, end = append(parts[i].spans, span), parts[i].count+3*span.Len(), span.First
	}
	if end > 0 {
		parts = append(parts, part{mode: gl.Triangles, count: 3 * end, material: noMaterial, bare: true, spans: []scene.Span{{End: end}}})
	}
	slices.Reverse(parts)
	return parts
}

func (m *mesh) addPart(d *gl.Device, mode gl.Mode, indices []int32) {
	if len(indices) > 0 {
		m.parts = append(m.parts, part{mode: mode, indices: gl.BufferOf(d, indices), count: len(indices), material: noMaterial, bare: true})
	}
}

// update notes what has been edited.
func (m *mesh) update(st *store, source *scene.Mesh) {
	m.rig.free()
	m.edited, m.rig, m.solid, m.faceted = true, nil, false, false
	edit, ok := source.EditsSince(m.version)
	if !ok || edit.Layout || m.vertices == nil {
		m.build(st, source)
		return
	}
	m.version, m.looks = source.Version, m.looks[:0]
	for i, span := range m.layout.Apply(edit) {
		m.dirty.vertices[i] = m.dirty.vertices[i].Union(span)
	}
	m.dirty.triangles = m.dirty.triangles.Union(edit.Triangles)
	m.dirty.patches = m.dirty.patches.Union(m.patchesOf(m.layout.Moved(edit)))
	if n := len(source.UVs); edit.Vertices.First < n {
		m.tiles = m.tiles || tiles(source.UVs[edit.Vertices.First:min(n, edit.Vertices.End)])
	}
	if n := len(source.Colors); edit.Vertices.First < n {
		// Only a look at all of the colours can tell that the last alpha has gone.
		m.seeThrough = hasAlpha(source.Colors[edit.Vertices.First:min(n, edit.Vertices.End)]) ||
			m.seeThrough && (hasAlpha(source.Colors) || hasAlpha(source.CornerColors))
	}
}

// examine finds the ways to draw a small mesh with less work. It does not spend time on
// one that may change again.
func (m *mesh) examine(st *store) {
	if m.edited || m.examined || !st.inTime() {
		return
	}
	if m.solid, m.faceted, m.examined = m.layout.Solid(), m.layout.Faceted(), true; m.faceted {
		vertices, triangles := m.layout.Facets()
		m.facets = gl.BufferOf(st.dev, vertices)
		for i := range m.parts {
			var own [][3]int32
			for _, span := range slices.Backward(m.parts[i].spans) {
				own = append(own, triangles[span.First:span.End]...)
			}
			if own != nil {
				m.parts[i].facets = gl.BufferOf(st.dev, own)
			}
		}
	}
}
