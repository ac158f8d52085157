package scene

import (
	"image/color"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is a shape. Indices may point past the vertices: a triangle or line is
// drawn once its vertices exist. A mesh in a scene changes only through
// Scene.EditMesh.
type Mesh struct {
	Positions []mgl32.Vec3
	// Origin is the point that Positions, and all boxes around them, are measured from. It
	// is zero unless the mesh lies so far out, as a survey does, that they would lose digits.
	Origin mgl32.Vec3
	// Normals, UVs and Colors belong to the vertices. Each may be shorter than
	// Positions. A missing or zero normal is computed, a missing UV is (0, 0)
	// and a missing colour is white.
	Normals []mgl32.Vec3
	UVs     []mgl32.Vec2
	Colors  []color.NRGBA
	// UVs2 is a second set of UVs, for the maps that ask for it.
	UVs2 []mgl32.Vec2
	// Tangents point along U, for normal maps. W is 1 or -1, and times the cross product
	// of normal and tangent gives the way up the picture. Missing or zero ones are computed.
	Tangents []mgl32.Vec4

	Triangles [][3]int32
	// CornerNormals, CornerUVs and CornerColors belong to the triangles' corners,
	// three to a triangle. As far as each reaches, it replaces the vertices'.
	// They let a file keep its vertex order where faces share only positions.
	CornerNormals []mgl32.Vec3
	CornerUVs     []mgl32.Vec2
	CornerColors  []color.NRGBA

	// Lines and Points are not lit.
	Lines  [][2]int32
	Points []int32
	// Cloud draws every vertex as a point.
	Cloud bool

	// Parts give materials to runs of triangles, in rising order. Triangles
	// before the first part have none: they are plain.
	Parts []Part

	// Model is set for a mesh from a file that has nodes, until the mesh is edited. The
	// vertices here are in the model's pose before any clip.
	Model *Model

	// Version counts the edits.
	Version uint64
	edits   []Edit
	extent  Box
	// measured is one more than the Version that extent is for.
	measured uint64
}

// Part is a material for the triangles from First up to the next part.
type Part struct {
	First    int
	Material Material
}

// Mesh returns the mesh with an ID, or nil.
func (s *Scene) Mesh(id int) *Mesh {
	if m := s.Meshes.Get(id); m != nil {
		return *m
	}
	return nil
}

// Clone returns an independent copy.
func (m *Mesh) Clone() *Mesh {
	return &Mesh{
		Positions: slices.Clone(m.Positions), Origin: m.Origin, Normals: slices.Clone(m.Normals),
		UVs: slices.Clone(m.UVs), Colors: slices.Clone(m.Colors),
		UVs2: slices.Clone(m.UVs2), Tangents: slices.Clone(m.Tangents),
		Triangles: slices.Clone(m.Triangles), CornerNormals: slices.Clone(m.CornerNormals),
		CornerUVs: slices.Clone(m.CornerUVs), CornerColors: slices.Clone(m.CornerColors),
		Lines: slices.Clone(m.Lines), Points: slices.Clone(m.Points), Cloud: m.Cloud,
		Parts: slices.Clone(m.Parts), Model: m.Model,
	}
}

// shift makes a matrix for the mesh's own coordinates into one for its Positions. The sum
// is in double precision, since an object may be placed so as to cancel the Origin.
func (m *Mesh) shift(matrix *mgl32.Mat4) {
	if m.Origin == (mgl32.Vec3{}) {
		return
	}
	for row := range 3 {
		sum := float64(matrix[12+row])
		for col, v := range m.Origin {
			sum += float64(matrix[4*col+row]) * float64(v)
		}
		matrix[12+row] = float32(sum)
	}
}

// NoPoint is the position of a vertex that is left out, with all that uses it.
var NoPoint = mgl32.Vec3{float32(math.NaN()), float32(math.NaN()), float32(math.NaN())}

func isPoint(p mgl32.Vec3) bool { return !math.IsNaN(float64(p[0])) }

// Has reports whether all of the vertices exist.
func (m *Mesh) Has(vertices ...int32) bool {
	for _, v := range vertices {
		if v < 0 || int(v) >= len(m.Positions) || !isPoint(m.Positions[v]) {
			return false
		}
	}
	return true
}

// Drawable yields the index and corners of each triangle whose vertices exist.
// One that names a single vertex three times is a gap, and is left out.
func (m *Mesh) Drawable() iter.Seq2[int, [3]mgl32.Vec3] {
	return func(yield func(int, [3]mgl32.Vec3) bool) {
		for i, t := range m.Triangles {
			if t[0] == t[1] && t[1] == t[2] || !m.Has(t[:]...) {
				continue
			}
			if !yield(i, [3]mgl32.Vec3{m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]}) {
				return
			}
		}
	}
}

// Flat returns copies of the vertices, in the mesh's own coordinates, and of the drawable triangles.
func (m *Mesh) Flat() (vertices []float32, indices []int32) {
	vertices, indices = make([]float32, 0, 3*len(m.Positions)), make([]int32, 0, 3*len(m.Triangles))
	for _, p := range m.Positions {
		if p = p.Add(m.Origin); !isPoint(p) {
			p = mgl32.Vec3{}
		}
		vertices = append(vertices, p[:]...)
	}
	for i := range m.Drawable() {
		indices = append(indices, m.Triangles[i][:]...)
	}
	return vertices, indices
}

// Measure returns the number, bounds and area of the drawable triangles.
func (m *Mesh) Measure() (triangles int, bounds Box, area float64) {
	for _, corners := range m.Drawable() {
		var p [3]mgl64.Vec3
		for i, c := range corners {
			bounds.Add(c)
			p[i] = mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])}
		}
		triangles++
		area += p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Len() / 2
	}
	return triangles, bounds, area
}

// MeasureRest returns the number of points and lines that are drawn, and the box around those.
func (m *Mesh) MeasureRest() (points, lines int, bounds Box) {
	add := func(count *int, vertices ...int32) {
		if m.Has(vertices...) {
			*count++
			for _, v := range vertices {
				bounds.Add(m.Positions[v])
			}
		}
	}
	for i := 0; m.Cloud && i < len(m.Positions); i++ {
		add(&points, int32(i))
	}
	for i := 0; !m.Cloud && i < len(m.Points); i++ {
		add(&points, m.Points[i])
	}
	for _, l := range m.Lines {
		add(&lines, l[:]...)
	}
	return points, lines, bounds
}

// Extent returns a box around all that the mesh draws. After small edits it may
// be larger than it need be.
func (m *Mesh) Extent() Box {
	if m.measured != m.Version+1 {
		m.measureExtent()
		m.measured = m.Version + 1
	}
	return m.extent
}

func (m *Mesh) measureExtent() {
	if edit, ok := m.EditsSince(m.measured - 1); ok && m.measured > 0 && !edit.Layout && edit.Vertices.Len() < len(m.Positions)/4 {
		for _, p := range m.Positions[edit.Vertices.First:edit.Vertices.End] {
			if isPoint(p) {
				m.extent.Add(p)
			}
		}
		if edit.Triangles.Len() == 0 {
			return
		}
	}
	m.extent = Box{}
	add := func(vertices ...int32) {
		if m.Has(vertices...) {
			for _, v := range vertices {
				m.extent.Add(m.Positions[v])
			}
		}
	}
	if m.Cloud {
		for _, p := range m.Positions {
			if isPoint(p) {
				m.extent.Add(p)
			}
		}
		return
	}
	for _, t := range m.Triangles {
		if t[0] != t[1] || t[1] != t[2] {
			add(t[:]...)
		}
	}
	for _, l := range m.Lines {
		add(l[:]...)
	}
	for _, p := range m.Points {
		add(p)
	}
}
