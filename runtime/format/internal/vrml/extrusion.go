package vrml

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

func (w *world) extrusion(g geometry) *scene.Mesh {
	u := g.use
	outline, path := w.numbers(u, "crossSection", 2, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1), w.numbers(u, "spine", 3, 0, 0, 0, 0, 1, 0)
	scales, turns := w.numbers(u, "scale", 2), w.numbers(u, "orientation", 4)
	columns, rows := len(outline)/2, len(path)/3
	if !w.admitGrid(g.node, columns, rows) {
		return nil
	}
	section, spine := make([]mgl64.Vec3, columns), make([]mgl64.Vec3, rows)
	for i := range section {
		section[i] = mgl64.Vec3{outline[2*i], 0, outline[2*i+1]}
	}
	for i := range spine {
		spine[i] = mgl64.Vec3(path[3*i:])
	}

	faces := w.surface(g)
	faces.uvs = attribute[mgl32.Vec2]{per: perVertex}
	faces.origin = build.Origin(slices.Values(spine))
	s, t := fractions(section), fractions(spine)
	for row, frame := range spineFrames(spine) {
		scale := nth(scales, row, 1, 1)
		place := frame.Mul3(rotation(nth(turns, row, 0, 0, 1, 0)).Mat3())
		for column, p := range section {
			faces.points = append(faces.points, build.Narrow(spine[row].Sub(build.Wide(faces.origin)).Add(place.Mul3x1(mgl64.Vec3{p[0] * scale[0], 0, p[2] * scale[1]}))))
			faces.uvs.values = append(faces.uvs.values, mgl32.Vec2{s[column], t[row]})
		}
	}
	capUVs := len(faces.uvs.values)
	faces.uvs.values = append(faces.uvs.values, sectionUVs(section)...)

	// Seams share their vertices, so that shading is smooth across them.
	add := func(row, column, uv int) {
		if column == columns-1 && section[0] == section[column] {
			column = 0
		}
		if row == rows-1 && faces.points[column] == faces.points[row*columns+column] {
			row = 0
		}
		faces.index, faces.uvs.index = append(faces.index, int32(row*columns+column)), append(faces.uvs.index, int32(uv))
	}
	endFace := func() { faces.index, faces.uvs.index = append(faces.index, -1), append(faces.uvs.index, -1) }
	for row := range rows - 1 {
		for column := range columns - 1 {
			for _, at := range [4][2]int{{row, column}, {row, column + 1}, {row + 1, column + 1}, {row + 1, column}} {
				add(at[0], at[1], at[0]*columns+at[1])
			}
			endFace()
		}
	}
	if w.flag(u, "beginCap") {
		for column := range slices.Backward(section) {
			add(0, column, capUVs+column)
		}
		endFace()
	}
	if w.flag(u, "endCap") {
		for column := range section {
			add(rows-1, column, capUVs+column)
		}
	}
	return w.faces(g.node, faces)
}

// nth returns a list's tuple i, or its last, or else the default.
func nth(list []float64, i int, otherwise ...float64) []float64 {
	width := len(otherwise)
	if len(list) < width {
		return otherwise
	}
	return list[min(i*width, len(list)-width):][:width]
}

// fractions returns how far along a path each of its points is, from 0 to 1.
func fractions(path []mgl64.Vec3) []float32 {
	along := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		along[i] = along[i-1] + path[i].Sub(path[i-1]).Len()
	}
	out := make([]float32, len(path))
	for i, distance := range along {
		out[i] = float32(distance / cmp.Or(along[len(along)-1], 1))
	}
	return out
}

// sectionUVs maps a cap so that its longer side runs from 0 to 1.
func sectionUVs(section []mgl64.Vec3) []mgl32.Vec2 {
	var box scene.Box
	for _, p := range section {
		box.Add(build.Narrow(p))
	}
	size, list := box.Max.Sub(box.Min), make([]mgl32.Vec2, len(section))
	for i, p := range section {
		at := build.Narrow(p).Sub(box.Min)
		list[i] = mgl32.Vec2{at[0], at[2]}.Mul(1 / cmp.Or(max(size[0], size[2]), 1))
	}
	return list
}

// spineFrames returns the axes of the cross-section at each point of the spine.
// Points that coincide share theirs.
func spineFrames(spine []mgl64.Vec3) []mgl64.Mat3 {
	distinct := distinctFrames(slices.Compact(slices.Clone(spine)))
	frames := make([]mgl64.Mat3, len(spine))
	for i := range spine {
		if i > 0 && spine[i] != spine[i-1] {
			distinct = distinct[1:]
		}
		frames[i] = distinct[0]
	}
	return frames
}

// distinctFrames has Y run along the spine, and Z stand on the plane of its bend.
func distinctFrames(spine []mgl64.Vec3) []mgl64.Mat3 {
	n := len(spine)
	if n == 1 {
		return []mgl64.Mat3{mgl64.Ident3()}
	}
	ys, zs := make([]mgl64.Vec3, n), make([]mgl64.Vec3, n)
	var z mgl64.Vec3
	for i, p := range spine {
		before, after := spine[max(i-1, 0)], spine[min(i+1, n-1)]
		if spine[0] == spine[n-1] && n > 3 && (i == 0 || i == n-1) {
			before, after = spine[n-2], spine[1]
		}
		ahead, behind := after.Sub(p), before.Sub(p)
		ys[i] = cmp.Or(direction(after.Sub(before)), direction(p.Sub(before)))
		if bend := ahead.Cross(behind); bend.Len() > 1e-6*ahead.Len()*behind.Len() {
			zs[i] = direction(bend)
			z = cmp.Or(z, zs[i])
		}
	}
	if z == (mgl64.Vec3{}) {
		return slices.Repeat([]mgl64.Mat3{fromUp(ys[0])}, n)
	}
	frames := make([]mgl64.Mat3, n)
	for i, y := range ys {
		// A straight stretch keeps the last Z, and an opposite bend does not flip it.
		if zs[i].Dot(z) < 0 {
			zs[i] = zs[i].Mul(-1)
		}
		z = cmp.Or(zs[i], z)
		frames[i] = mgl64.Mat3FromCols(direction(y.Cross(z)), y, z)
	}
	return frames
}

// fromUp returns the shortest turn from +Y to a direction.
func fromUp(y mgl64.Vec3) mgl64.Mat3 {
	axis := mgl64.Vec3{0, 1, 0}.Cross(y)
	angle := math.Atan2(axis.Len(), y[1])
	return mgl64.HomogRotate3D(angle, cmp.Or(direction(axis), mgl64.Vec3{1, 0, 0})).Mat3()
}

// direction returns v with length 1, or zero if it has none.
func direction(v mgl64.Vec3) mgl64.Vec3 { return v.Mul(1 / cmp.Or(v.Len(), 1)) }
