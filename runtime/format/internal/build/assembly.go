package build

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// Look is how a piece is painted. Its zero value is plain.
type Look struct {
	// Material counts only if Set. Lines and points take just its Color.
	Material scene.Material
	Set      bool
	// UV transforms texture coordinates, unless it is zero.
	UV mgl64.Mat3
}

// Assembly joins placed pieces into one mesh. It only counts until Mesh is
// called, so a file that asks for too much is refused before memory is spent.
type Assembly struct {
	job    *load.Job
	placed []placed
	// looks start with the plain one, whose triangles must come first.
	looks     []Look
	lookIndex map[Look]int32

	vertices, triangles, lines, points int

	trimmed map[*scene.Mesh]trimmedPiece
	// slots is all zero between calls of trim.
	slots []int32
}

// trimmedPiece is a piece without its unused vertices.
type trimmedPiece struct {
	mesh *scene.Mesh
	// kept has the numbers that its vertices had, or is nil if they are the same.
	kept []int32
}

type placed struct {
	piece  *scene.Mesh
	matrix mgl64.Mat4
	look   int32
	// first is the number of the piece's first vertex in the whole.
	first int32
}

// NewAssembly returns an empty assembly.
func NewAssembly(job *load.Job) *Assembly {
	return &Assembly{job: job, looks: []Look{{}}, lookIndex: map[Look]int32{{}: 0}, trimmed: map[*scene.Mesh]trimmedPiece{}}
}

// Add places a piece, which may be nil. Its indices must be in range and name no Missing vertex,
// and each of its lists of values must be empty or complete. It must not change afterwards.
func (a *Assembly) Add(piece *scene.Mesh, matrix mgl64.Mat4, look Look) error {
	_, err := a.add(piece, matrix, look)
	return err
}

func isEmpty(piece *scene.Mesh) bool {
	return piece == nil || len(piece.Triangles)+len(piece.Lines)+len(piece.Points) == 0
}

// add is Add, and returns which vertices it kept, as in a trimmedPiece.
func (a *Assembly) add(piece *scene.Mesh, matrix mgl64.Mat4, look Look) (kept []int32, err error) {
	if isEmpty(piece) {
		return nil, nil
	}
	if piece.Origin != (mgl32.Vec3{}) {
		matrix = matrix.Mul4(mgl64.Translate3D(Wide(piece.Origin).Elem()))
	}
	// The first piece keeps the file's vertex numbers, by which servers edit it.
	if len(a.placed) > 0 {
		trimmed := a.trim(piece)
		piece, kept = trimmed.mesh, trimmed.kept
	}
	index, ok := a.lookIndex[look]
	if !ok {
		index = int32(len(a.looks))
		a.looks, a.lookIndex[look] = append(a.looks, look), index
	}
	a.placed = append(a.placed, placed{piece, matrix, index, int32(a.vertices)})
	a.vertices += len(piece.Positions)
	a.triangles += len(piece.Triangles)
	a.lines += len(piece.Lines)
	a.points += len(piece.Points)
	return kept, cmp.Or(a.job.Fit(a.triangles, "triangles"), a.job.Fit(a.vertices, "vertices"),
		a.job.Fit(a.lines, "lines"), a.job.Fit(a.points, "points"))
}

// trim drops the vertices that a piece does not use. Many pieces may share one
// long list.
func (a *Assembly) trim(piece *scene.Mesh) trimmedPiece {
	if out, ok := a.trimmed[piece]; ok {
		return out
	}
	a.slots = append(a.slots, make([]int32, max(0, len(piece.Positions)-len(a.slots)))...)
	var used []int32
	eachIndex(piece, func(v *int32) {
		if a.slots[*v] == 0 {
			used = append(used, *v)
			a.slots[*v] = int32(len(used))
		}
	})
	out := trimmedPiece{mesh: piece}
	if len(used) < len(piece.Positions) {
		out.kept, out.mesh = used, &scene.Mesh{
			Positions: pick(piece.Positions, used), Normals: pick(piece.Normals, used),
			UVs: pick(piece.UVs, used), Colors: pick(piece.Colors, used),
			UVs2: pick(piece.UVs2, used), Tangents: pick(piece.Tangents, used),
			CornerNormals: piece.CornerNormals, CornerUVs: piece.CornerUVs, CornerColors: piece.CornerColors,
			Triangles: slices.Clone(piece.Triangles), Lines: slices.Clone(piece.Lines), Points: slices.Clone(piece.Points),
		}
		eachIndex(out.mesh, func(v *int32) { *v = a.slots[*v] - 1 })
	}
	for _, v := range used {
		a.slots[v] = 0
	}
	a.trimmed[piece] = out
	return out
}

func eachIndex(m *scene.Mesh, visit func(*int32)) {
	for i := range m.Triangles {
		for k := range 3 {
			visit(&m.Triangles[i][k])
		}
	}
	for i := range m.Lines {
		visit(&m.Lines[i][0])
		visit(&m.Lines[i][1])
	}
	for i := range m.Points {
		visit(&m.Points[i])
	}
}

func pick[T any](values []T, indices []int32) []T {
	if len(values) == 0 {
		return nil
	}
	out := make([]T, len(indices))
	for i, v := range indices {
		out[i] = values[v]
	}
	return out
}
