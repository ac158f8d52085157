// Package geometry lays a mesh out as vertices and indices for a graphics card,
// computes the normals that it lacks, and says what an edit changes.
package geometry

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Vertex is what the graphics card gets. A zero normal means that of each face.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	Color            color.NRGBA
}

// Extra is the rest of a vertex, which few meshes have.
type Extra struct {
	UV2     mgl32.Vec2
	Tangent mgl32.Vec4
}

// Layout numbers a mesh's vertices. The mesh's own come first. If the triangles
// cannot share those, three more follow for each triangle.
type Layout struct {
	mesh *scene.Mesh
	// shared is the number of the mesh's own vertices that are used.
	shared int
	split  bool
	// triangles is the mesh's, with zeros for those that are not drawn.
	triangles [][3]int32
	// faces has the triangles' normals, or is nil if the mesh has all that it needs.
	faces []mgl32.Vec3
	// The triangles at vertex v are around[first[v]:first[v+1]], once linked.
	first, around []int32
}

// New lays out a mesh. The layout reads the mesh in every method, and lasts
// until an edit of the mesh's layout.
func New(m *scene.Mesh) *Layout {
	l := &Layout{mesh: m, shared: len(m.Positions), triangles: make([][3]int32, len(m.Triangles))}
	all := scene.Span{End: len(m.Triangles)}
	l.copyTriangles(all)
	l.split = len(m.CornerNormals)+len(m.CornerUVs)+len(m.CornerColors) > 0
	if l.lacksNormals() {
		l.computeFaces()
		l.split = l.split || l.creased()
	}
	if l.split && !m.Cloud && len(m.Lines)+len(m.Points) == 0 {
		l.shared = 0
	}
	return l
}

func (l *Layout) copyTriangles(span scene.Span) {
	for i := span.First; i < span.End; i++ {
		t := l.mesh.Triangles[i]
		if t[0] == t[1] && t[1] == t[2] || !l.mesh.Has(t[:]...) {
			t = [3]int32{}
		}
		l.triangles[i] = t
	}
}

func (l *Layout) drawn(triangle int) bool { return l.triangles[triangle] != [3]int32{} }

// link lists the triangles at each vertex.
func (l *Layout) link() {
	if l.first != nil {
		return
	}
	// Counting two places on leaves the starts one place on, and filling moves them home.
	l.first = make([]int32, len(l.mesh.Positions)+2)
	for i := range l.triangles {
		for _, v := range l.corners(i) {
			l.first[v+2]++
		}
	}
	for v := 2; v < len(l.first); v++ {
		l.first[v] += l.first[v-1]
	}
	l.around = make([]int32, l.first[len(l.first)-1])
	for i := range l.triangles {
		for _, v := range l.corners(i) {
			l.around[l.first[v+1]] = int32(i)
			l.first[v+1]++
		}
	}
}

func (l *Layout) corners(triangle int) []int32 {
	if !l.drawn(triangle) {
		return nil
	}
	return l.triangles[triangle][:]
}

func (l *Layout) at(vertex int32) []int32 { return l.around[l.first[vertex]:l.first[vertex+1]] }

// Len returns the number of vertices.
func (l *Layout) Len() int {
	if l.split {
		return l.shared + 3*len(l.triangles)
	}
	return l.shared
}

// AppendVertices appends a span of the vertices to out.
func (l *Layout) AppendVertices(out []Vertex, span scene.Span) []Vertex {
	m := l.mesh
	out = slices.Grow(out, span.Len())
	for i := span.First; i < min(span.End, l.shared); i++ {
		v := l.vertex(i)
		if v.Normal == (mgl32.Vec3{}) && l.faces != nil && !l.split {
			v.Normal = l.vertexNormal(int32(i))
		}
		out = append(out, v)
	}
	for c := max(span.First, l.shared) - l.shared; c < span.End-l.shared; c++ {
		var v Vertex
		if l.drawn(c / 3) {
			own := l.triangles[c/3][c%3]
			v = l.vertex(int(own))
			v.Normal, v.UV, v.Color = or(m.CornerNormals, c, v.Normal), or(m.CornerUVs, c, v.UV), or(m.CornerColors, c, v.Color)
			if v.Normal == (mgl32.Vec3{}) && l.faces != nil {
				v.Normal = l.cornerNormal(c/3, own)
			}
		}
		out = append(out, v)
	}
	return out
}

// AppendExtras appends the extras of a span of the vertices to out.
func (l *Layout) AppendExtras(out []Extra, span scene.Span) []Extra {
	for i := span.First; i < span.End; i++ {
		own := l.Own(i)
		out = append(out, Extra{or(l.mesh.UVs2, own, mgl32.Vec2{}), or(l.mesh.Tangents, own, mgl32.Vec4{})})
	}
	return out
}

// Own returns the number that a vertex has in the mesh.
func (l *Layout) Own(vertex int) int {
	if c := vertex - l.shared; c >= 0 {
		return int(l.triangles[c/3][c%3])
	}
	return vertex
}

func (l *Layout) vertex(i int) Vertex {
	m := l.mesh
	return Vertex{m.Positions[i], or(m.Normals, i, mgl32.Vec3{}), or(m.UVs, i, mgl32.Vec2{}), or(m.Colors, i, color.NRGBA{255, 255, 255, 255})}
}

func or[T any](list []T, i int, otherwise T) T {
	if i < len(list) {
		return list[i]
	}
	return otherwise
}

// AppendIndices appends the vertex numbers of a span of the triangles to out.
// A triangle that is not drawn has no area.
func (l *Layout) AppendIndices(out []int32, span scene.Span) []int32 {
	for i := span.First; i < span.End; i++ {
		if c := int32(l.shared + 3*i); l.split {
			out = append(out, c, c+1, c+2)
		} else {
			out = append(out, l.triangles[i][:]...)
		}
	}
	return out
}

// Apply follows an edit that kept the mesh's layout. It returns the vertices
// that have changed, among the mesh's own and among the triangles'.
func (l *Layout) Apply(e scene.Edit) [2]scene.Span {
	// A face that turns changes the normals at all of its vertices, both old and new.
	vertices, turned := e.Vertices, e.Triangles
	if l.faces != nil {
		vertices = l.verticesOf(e.Triangles, vertices)
	}
	if e.Triangles.Len() > 0 {
		l.copyTriangles(e.Triangles)
		l.first = nil
	}
	if l.faces != nil {
		turned = l.trianglesAt(e.Vertices, turned)
		for i := turned.First; i < turned.End; i++ {
			l.faces[i] = l.faceNormal(i)
		}
		vertices = l.verticesOf(turned, vertices)
	}
	changed := [2]scene.Span{{First: min(vertices.First, l.shared), End: min(vertices.End, l.shared)}}
	if l.split {
		t := l.trianglesAt(vertices, e.Triangles)
		changed[1] = scene.Span{First: l.shared + 3*t.First, End: l.shared + 3*t.End}
	}
	return changed
}

// verticesOf grows a span to hold the vertices of some triangles.
func (l *Layout) verticesOf(triangles, span scene.Span) scene.Span {
	for i := triangles.First; i < triangles.End; i++ {
		span = grow(span, l.corners(i))
	}
	return span
}

// trianglesAt grows a span to hold the triangles at some vertices.
func (l *Layout) trianglesAt(vertices, span scene.Span) scene.Span {
	l.link()
	return grow(span, l.around[l.first[vertices.First]:l.first[vertices.End]])
}

func grow(s scene.Span, indices []int32) scene.Span {
	if s.Len() == 0 && len(indices) > 0 {
		s = scene.Span{First: int(indices[0]), End: int(indices[0])}
	}
	for _, i := range indices {
		s = scene.Span{First: min(s.First, int(i)), End: max(s.End, int(i)+1)}
	}
	return s
}
