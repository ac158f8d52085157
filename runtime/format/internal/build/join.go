package build

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// Mesh returns the whole, with the triangles of each look together.
func (a *Assembly) Mesh() (*scene.Mesh, error) { return a.join(Origin(a.positions)) }

// positions yields each vertex of the whole.
func (a *Assembly) positions(yield func(mgl64.Vec3) bool) {
	for i := range a.placed {
		for _, v := range a.placed[i].piece.Positions {
			if !yield(a.placed[i].place(v)) {
				return
			}
		}
	}
}

func (p *placed) place(v mgl32.Vec3) mgl64.Vec3 { return p.matrix.Mul4x1(Wide(v).Vec4(1)).Vec3() }

func (a *Assembly) join(origin mgl32.Vec3) (*scene.Mesh, error) {
	m := a.allocate()
	m.Origin = origin
	slices.SortStableFunc(a.placed, func(x, y placed) int { return cmp.Compare(a.rank(x), a.rank(y)) })
	for i := range a.placed {
		p := &a.placed[i]
		look := &a.looks[p.look]
		if look.Set && len(p.piece.Triangles) > 0 && (len(m.Parts) == 0 || m.Parts[len(m.Parts)-1].Material != look.Material) {
			m.Parts = append(m.Parts, scene.Part{First: len(m.Triangles), Material: look.Material})
		}
		if err := cmp.Or(p.copyTo(m, look), a.job.Err()); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (a *Assembly) rank(p placed) int32 {
	if a.looks[p.look].Set {
		return p.look
	}
	return 0
}

// allocate returns a mesh with each list of values that any piece has.
func (a *Assembly) allocate() *scene.Mesh {
	m := &scene.Mesh{
		Positions: make([]mgl32.Vec3, a.vertices), Triangles: make([][3]int32, 0, a.triangles),
		Lines: make([][2]int32, 0, a.lines), Points: make([]int32, 0, a.points),
	}
	for i := range a.placed {
		piece := a.placed[i].piece
		need(&m.Normals, piece.Normals, a.vertices)
		need(&m.UVs, piece.UVs, a.vertices)
		need(&m.UVs2, piece.UVs2, a.vertices)
		need(&m.Tangents, piece.Tangents, a.vertices)
		need(&m.CornerNormals, piece.CornerNormals, 3*a.triangles)
		need(&m.CornerUVs, piece.CornerUVs, 3*a.triangles)
		need(&m.CornerColors, piece.CornerColors, 3*a.triangles)
		if m.Colors == nil && (len(piece.Colors) > 0 || len(piece.Triangles) == 0 && a.looks[a.placed[i].look].Set) {
			m.Colors = make([]color.NRGBA, a.vertices)
		}
	}
	return m
}

func need[T any](whole *[]T, piece []T, n int) {
	if *whole == nil && len(piece) > 0 {
		*whole = make([]T, n)
	}
}

func (p *placed) copyTo(m *scene.Mesh, look *Look) error {
	piece := p.piece
	for i, v := range piece.Positions {
		if Missing(v) {
			continue
		}
		at := Narrow(p.place(v).Sub(Wide(m.Origin)))
		if !load.Finite(at[:]...) {
			return errors.New("a coordinate is too large once it is transformed")
		}
		m.Positions[int(p.first)+i] = at
	}
	// A mirror turns triangles inside out, unless two corners swap.
	order := [3]int{0, 1, 2}
	if p.matrix.Mat3().Det() < 0 {
		order = [3]int{0, 2, 1}
	}
	firstCorner := 3 * len(m.Triangles)
	for _, t := range piece.Triangles {
		m.Triangles = append(m.Triangles, [3]int32{p.first + t[order[0]], p.first + t[order[1]], p.first + t[order[2]]})
	}
	for _, l := range piece.Lines {
		m.Lines = append(m.Lines, [2]int32{p.first + l[0], p.first + l[1]})
	}
	for _, v := range piece.Points {
		m.Points = append(m.Points, p.first+v)
	}

	to := target{p, firstCorner, order}
	turn := NormalMatrix(p.matrix)
	copyValues(to, m.Normals, m.CornerNormals, piece.Normals, piece.CornerNormals, mgl32.Vec3{},
		func(n mgl32.Vec3) mgl32.Vec3 { return Unit(turn.Mul3x1(Wide(n))) })
	copyValues(to, m.UVs, m.CornerUVs, piece.UVs, piece.CornerUVs, mgl32.Vec2{}, look.MapUV)
	copyValues(to, m.UVs2, nil, piece.UVs2, nil, mgl32.Vec2{}, look.MapUV)
	handedness := float32(math.Copysign(1, p.matrix.Mat3().Det()))
	copyValues(to, m.Tangents, nil, piece.Tangents, nil, mgl32.Vec4{}, func(t mgl32.Vec4) mgl32.Vec4 {
		along := Unit(p.matrix.Mul4x1(Wide(t.Vec3()).Vec4(0)).Vec3())
		if t.W() < 0 {
			return along.Vec4(-handedness)
		}
		return along.Vec4(handedness)
	})
	tint := White
	if look.Set && len(piece.Triangles) == 0 {
		tint = look.Material.Color
	}
	copyValues(to, m.Colors, m.CornerColors, piece.Colors, piece.CornerColors, tint,
		func(c color.NRGBA) color.NRGBA { return Tint(c, tint) })
	return nil
}

// target is where a piece's values go.
type target struct {
	*placed
	firstCorner int
	order       [3]int
}

// copyValues fills a piece's share of one kind of value in the whole. Values of
// corners hide those of vertices, so if the whole has them, it needs them all.
func copyValues[T any](to target, vertices, corners, fromVertices, fromCorners []T, missing T, convert func(T) T) {
	if vertices != nil {
		vertices = vertices[to.first:][:len(to.piece.Positions)]
		for i := range vertices {
			vertices[i] = missing
			if i < len(fromVertices) {
				vertices[i] = convert(fromVertices[i])
			}
		}
	}
	if corners == nil {
		return
	}
	for i, t := range to.piece.Triangles {
		for k, from := range to.order {
			value := missing
			if len(fromCorners) > 0 {
				value = convert(fromCorners[3*i+from])
			} else if vertices != nil {
				value = vertices[t[from]]
			}
			corners[to.firstCorner+3*i+k] = value
		}
	}
}

// MapUV returns a texture coordinate as the look transforms it.
func (l *Look) MapUV(uv mgl32.Vec2) mgl32.Vec2 {
	if l.UV[8] != 0 {
		v := l.UV.Mul3x1(mgl64.Vec3{float64(uv[0]), float64(uv[1]), 1})
		uv = mgl32.Vec2{float32(v[0]), float32(v[1])}
	}
	if !load.Finite(uv[:]...) {
		return mgl32.Vec2{}
	}
	return uv
}

// NormalMatrix returns what m does to normals, apart from their length. Unlike
// an inverse, it exists when m flattens.
func NormalMatrix(m mgl64.Mat4) mgl64.Mat3 {
	x, y, z := m.Mat3().Cols()
	turn := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
	if m.Mat3().Det() < 0 {
		return turn.Mul(-1)
	}
	return turn
}
