// Package shape makes the built-in meshes and the solids that VRML names.
package shape

import (
	"image/color"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

var std = map[string]func() *scene.Mesh{
	"cube":     func() *scene.Mesh { return Box(mgl32.Vec3{1, 1, 1}) },
	"sphere":   func() *scene.Mesh { return Sphere(0.5) },
	"cylinder": func() *scene.Mesh { return Cylinder(0.5, 1, Whole) },
	"cone":     func() *scene.Mesh { return Cone(0.5, 1, Whole) },
	"plane":    func() *scene.Mesh { return square(unitY, unitZ.Mul(-1)) },
	"quad":     func() *scene.Mesh { return square(unitZ, unitY) },
	"grid":     grid,
	"axes":     axes,
}

// Std returns a new copy of the built-in mesh with a name, such as "cube".
func Std(name string) (*scene.Mesh, bool) {
	create, ok := std[name]
	if !ok {
		return nil, false
	}
	return create(), true
}

// Names returns the names that Std knows, sorted.
func Names() []string { return slices.Sorted(maps.Keys(std)) }

var unitX, unitY, unitZ = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

// Box returns a centred box with the whole picture on each side. The top's is
// upright with -Z up, and the bottom's with +Z up. The sides, of two triangles
// each, are in the order front, back, left, right, top, bottom.
func Box(size mgl32.Vec3) *scene.Mesh {
	m := &scene.Mesh{}
	for _, side := range [][2]mgl32.Vec3{
		{unitZ, unitY}, {unitZ.Mul(-1), unitY}, {unitX.Mul(-1), unitY},
		{unitX, unitY}, {unitY, unitZ.Mul(-1)}, {unitY.Mul(-1), unitZ},
	} {
		addSquare(m, side[0].Mul(0.5), side[0], side[1])
	}
	for i, p := range m.Positions {
		m.Positions[i] = mgl32.Vec3{p[0] * size[0], p[1] * size[1], p[2] * size[2]}
	}
	return m
}

func square(normal, up mgl32.Vec3) *scene.Mesh {
	m := &scene.Mesh{}
	addSquare(m, mgl32.Vec3{}, normal, up)
	return m
}

func addSquare(m *scene.Mesh, center, normal, up mgl32.Vec3) {
	first, right := int32(len(m.Positions)), up.Cross(normal)
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		addVertex(m, center.Add(right.Mul(uv[0]-0.5)).Add(up.Mul(uv[1]-0.5)), normal, uv)
	}
	m.Triangles = append(m.Triangles, [3]int32{first, first + 1, first + 2}, [3]int32{first, first + 2, first + 3})
}

func addVertex(m *scene.Mesh, position, normal mgl32.Vec3, uv mgl32.Vec2) {
	m.Positions = append(m.Positions, position)
	m.Normals = append(m.Normals, normal)
	m.UVs = append(m.UVs, uv)
}

func grid() *scene.Mesh {
	const cells = 10
	m := &scene.Mesh{}
	for i := range cells + 1 {
		at := float32(i)/cells - 0.5
		addLine(m, mgl32.Vec3{at, 0, -0.5}, mgl32.Vec3{at, 0, 0.5})
		addLine(m, mgl32.Vec3{-0.5, 0, at}, mgl32.Vec3{0.5, 0, at})
	}
	return m
}

func axes() *scene.Mesh {
	m := &scene.Mesh{}
	for _, axis := range []mgl32.Vec3{unitX, unitY, unitZ} {
		addLine(m, mgl32.Vec3{}, axis)
		c := color.NRGBA{R: uint8(255 * axis[0]), G: uint8(255 * axis[1]), B: uint8(255 * axis[2]), A: 255}
		m.Colors = append(m.Colors, c, c)
	}
	return m
}

func addLine(m *scene.Mesh, from, to mgl32.Vec3) {
	first := int32(len(m.Positions))
	m.Positions = append(m.Positions, from, to)
	m.Lines = append(m.Lines, [2]int32{first, first + 1})
}
