package scene

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Span is the indices from First up to, but without, End.
type Span struct{ First, End int }

// Len returns the number of indices.
func (s Span) Len() int { return s.End - s.First }

// Union returns the shortest span that holds both.
func (s Span) Union(other Span) Span {
	switch {
	case s.Len() == 0:
		return other
	case other.Len() == 0:
		return s
	}
	return Span{min(s.First, other.First), max(s.End, other.End)}
}

// Edit says what changed in a mesh.
type Edit struct {
	// Vertices had their positions, normals, UVs or colours overwritten.
	Vertices Span
	// Triangles had their indices overwritten.
	Triangles Span
	// Layout is true for any other change, such as a slice that grew.
	Layout bool
}

// keptEdits is how many edits a large mesh remembers at least. A small one keeps fewer,
// so that they never outweigh it, and is quick to upload whole.
const keptEdits = 2048

// EditsSince sums up the edits made since a version. ok is false if that was
// too long ago to tell.
func (m *Mesh) EditsSince(version uint64) (sum Edit, ok bool) {
	count := m.Version - version
	if count > uint64(len(m.edits)) {
		return Edit{}, false
	}
	for _, e := range m.edits[len(m.edits)-int(count):] {
		sum = Edit{sum.Vertices.Union(e.Vertices), sum.Triangles.Union(e.Triangles), sum.Layout || e.Layout}
	}
	return sum, true
}

func (m *Mesh) note(e Edit) {
	if keep := min(keptEdits, 8+(len(m.Positions)+len(m.Triangles))/32); len(m.edits) >= 2*keep {
		m.edits = append(m.edits[:0], m.edits[len(m.edits)-keep:]...)
	}
	m.edits = append(m.edits, e)
	m.Version++
}

// RemoveMesh removes a mesh, if it is there.
func (s *Scene) RemoveMesh(id int) {
	s.dataBytes -= s.Mesh(id).Bytes()
	s.Meshes.Delete(id)
}

// PutMesh sets a mesh, which the scene then owns.
func (s *Scene) PutMesh(id int, m *Mesh) error {
	if max(len(m.Positions), len(m.Triangles)) > s.Limits.MeshElements {
		return s.meshTooLarge()
	}
	if err := s.charge(m.Bytes() - s.Mesh(id).Bytes()); err != nil {
		return err
	}
	s.Meshes.Put(id, m)
	return nil
}

// CopyMesh makes mesh to an independent copy of m.
func (s *Scene) CopyMesh(m *Mesh, to int) error {
	// The limit is checked with the original, before the copy takes memory.
	if err := s.PutMesh(to, m); err != nil {
		return err
	}
	s.Meshes.Put(to, m.Clone())
	return nil
}

func (s *Scene) meshTooLarge() error {
	return fmt.Errorf("more than the limit of %d vertices or triangles in a mesh", s.Limits.MeshElements)
}

// MeshEditor overwrites parts of one mesh, creating or growing it as needed.
// No method takes a negative first index.
type MeshEditor struct {
	scene *Scene
	id    int
}

// EditMesh returns an editor of the mesh with an ID.
func (s *Scene) EditMesh(id int) MeshEditor { return MeshEditor{s, id} }

// overwrite puts values into one of a mesh's slices, and
// fills any gap before them.
func overwrite[T any](e MeshEditor, field func(*Mesh) *[]T, first int, values []T, gap T, size sizeFunc) (*Mesh, Edit, error) {
	s := e.scene
	if first > s.Limits.MeshElements-len(values) {
		return nil, Edit{}, s.meshTooLarge()
	}
	m := s.Mesh(e.id)
	var more int64
	if m == nil {
		m, more = &Mesh{}, meshBytes
	}
	list := field(m)
	grow := 0
	if len(values) > 0 {
		grow = max(0, first+len(values)-len(*list))
	}
	if err := s.charge(more + size(m, len(*list)+grow) - size(m, len(*list))); err != nil {
		return nil, Edit{}, err
	}
	s.Meshes.Put(e.id, m)
	if len(values) == 0 {
		return m, Edit{}, nil
	}
	s.dataBytes -= m.Model.Bytes()
	m.Model = nil // it would not fit the new vertices
	*list = append(*list, make([]T, grow)...)
	for i := len(*list) - grow; i < first; i++ {
		(*list)[i] = gap
	}
	copy((*list)[first:], values)
	return m, Edit{Vertices: Span{first, first + len(values)}, Layout: grow > 0}, nil
}

func overwriteVertices[T any](e MeshEditor, field func(*Mesh) *[]T, first int, values []T, gap T, size sizeFunc) (*Mesh, error) {
	m, edit, err := overwrite(e, field, first, values, gap, size)
	if err == nil {
		edit.Vertices = Span{min(edit.Vertices.First, len(m.Positions)), min(edit.Vertices.End, len(m.Positions))}
		m.note(edit)
	}
	return m, err
}

// dropCorners lets values that are set for vertices show on a mesh from a file.
func dropCorners[T any](e MeshEditor, m *Mesh, corners *[]T) {
	if len(*corners) > 0 {
		before := m.arrayBytes()
		*corners = nil
		e.scene.dataBytes -= before - m.arrayBytes()
		m.note(Edit{Layout: true})
	}
}

// Positions overwrites vertices.
func (e MeshEditor) Positions(first int, values []mgl32.Vec3) error {
	m, err := overwriteVertices(e, func(m *Mesh) *[]mgl32.Vec3 { return &m.Positions }, first, values, mgl32.Vec3{}, each(vertexBytes))
	if err == nil {
		for i := 0; m.Origin != (mgl32.Vec3{}) && i < len(values); i++ {
			m.Positions[first+i] = values[i].Sub(m.Origin)
		}
		dropCorners(e, m, &m.CornerNormals) // a file's normals are for its own shape
	}
	return err
}

// Normals overwrites vertices' normals.
func (e MeshEditor) Normals(first int, values []mgl32.Vec3) error {
	m, err := overwriteVertices(e, func(m *Mesh) *[]mgl32.Vec3 { return &m.Normals }, first, values, mgl32.Vec3{}, each(normalBytes))
	if err == nil {
		dropCorners(e, m, &m.CornerNormals)
	}
	return err
}

// UVs overwrites vertices' texture coordinates.
func (e MeshEditor) UVs(first int, values []mgl32.Vec2) error {
	m, err := overwriteVertices(e, func(m *Mesh) *[]mgl32.Vec2 { return &m.UVs }, first, values, mgl32.Vec2{}, each(uvBytes))
	if err == nil {
		dropCorners(e, m, &m.CornerUVs)
	}
	return err
}

// Colors overwrites vertices' colours, and keeps their opacities.
func (e MeshEditor) Colors(first int, values []color.NRGBA) error {
	return e.recolor(first, len(values), func(i int, c color.NRGBA) color.NRGBA {
		return color.NRGBA{values[i].R, values[i].G, values[i].B, c.A}
	})
}

// Alphas overwrites the opacities of vertices' colours.
func (e MeshEditor) Alphas(first int, values []uint8) error {
	return e.recolor(first, len(values), func(i int, c color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, values[i]} })
}

func (e MeshEditor) recolor(first, count int, change func(i int, old color.NRGBA) color.NRGBA) error {
	white, values := RGB(0xffffff).NRGBA(1), make([]color.NRGBA, count)
	for i, m := 0, e.scene.Mesh(e.id); i < count; i++ {
		if values[i] = white; m != nil && first+i < len(m.Colors) {
			values[i] = m.Colors[first+i]
		}
		values[i] = change(i, values[i])
	}
	m, err := overwriteVertices(e, func(m *Mesh) *[]color.NRGBA { return &m.Colors }, first, values, white, each(colorBytes))
	if err == nil {
		dropCorners(e, m, &m.CornerColors)
	}
	return err
}

// Triangles overwrites triangles.
func (e MeshEditor) Triangles(first int, values [][3]int32) error {
	m, edit, err := overwrite(e, func(m *Mesh) *[][3]int32 { return &m.Triangles }, first, values, [3]int32{}, (*Mesh).sizeOfTriangles)
	if err == nil {
		m.note(Edit{Triangles: edit.Vertices, Layout: edit.Layout})
	}
	return err
}

// Lines overwrites lines.
func (e MeshEditor) Lines(first int, values [][2]int32) error {
	m, _, err := overwrite(e, func(m *Mesh) *[][2]int32 { return &m.Lines }, first, values, [2]int32{-1, -1}, each(lineBytes))
	if err == nil {
		m.note(Edit{Layout: true})
	}
	return err
}

// Cloud sets whether every vertex is drawn as a point.
func (e MeshEditor) Cloud(on bool) error {
	m, _, err := overwrite(e, func(m *Mesh) *[]int32 { return &m.Points }, 0, nil, 0, each(pointBytes))
	if err == nil && m.Cloud != on {
		m.Cloud = on
		m.note(Edit{Layout: true})
	}
	return err
}
