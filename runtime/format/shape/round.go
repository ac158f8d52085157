package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// segments is a multiple of four, so that a round solid touches its bounds.
const segments = 32

// Parts is a set of the surfaces of a cylinder or cone.
type Parts int

// The surfaces. A cone has no top.
const (
	Side Parts = 1 << iota
	Top
	Bottom
	Whole = Side | Top | Bottom
)

// Sphere returns a centred sphere. As on the other round solids, the picture
// goes once around the Y axis, with its middle towards +Z.
func Sphere(radius float32) *scene.Mesh {
	const bands = segments / 2
	rings := make([]ring, bands+1)
	for i := range rings {
		sin, cos := turn(float64(i) / segments)
		rings[i] = ring{radius * sin, -radius * cos, mgl32.Vec2{sin, -cos}}
	}
	m := &scene.Mesh{}
	revolve(m, rings...)
	return m
}

// Cylinder returns a centred cylinder along the Y axis.
func Cylinder(radius, height float32, parts Parts) *scene.Mesh {
	m := &scene.Mesh{}
	if parts&Side != 0 {
		revolve(m, ring{radius, -height / 2, mgl32.Vec2{1, 0}}, ring{radius, height / 2, mgl32.Vec2{1, 0}})
	}
	if parts&Top != 0 {
		addDisc(m, radius, height/2, 1)
	}
	if parts&Bottom != 0 {
		addDisc(m, radius, -height/2, -1)
	}
	return m
}

// Cone returns a centred cone whose tip is towards +Y.
func Cone(radius, height float32, parts Parts) *scene.Mesh {
	m := &scene.Mesh{}
	if parts&Side != 0 {
		sin, cos := math.Sincos(math.Atan2(float64(radius), float64(height)))
		normal := mgl32.Vec2{float32(cos), float32(sin)}
		revolve(m, ring{radius, -height / 2, normal}, ring{0, height / 2, normal})
	}
	if parts&Bottom != 0 {
		addDisc(m, radius, -height/2, -1)
	}
	return m
}

// ring is a circle around the Y axis. Its normal is (outwards, upwards).
type ring struct {
	radius, y float32
	normal    mgl32.Vec2
}

// revolve joins rings, from the bottom up.
func revolve(m *scene.Mesh, rings ...ring) {
	for i, r := range rings {
		for j := range segments + 1 {
			u := float64(j) / segments
			sin, cos := turn(u)
			addVertex(m, mgl32.Vec3{-sin * r.radius, r.y, -cos * r.radius},
				mgl32.Vec3{-sin * r.normal[0], r.normal[1], -cos * r.normal[0]},
				mgl32.Vec2{float32(u), float32(i) / float32(len(rings)-1)})
			if i == 0 || j == 0 {
				continue
			}
			above := int32(len(m.Positions) - 1)
			below := above - segments - 1
			if rings[i-1].radius != 0 {
				m.Triangles = append(m.Triangles, [3]int32{below - 1, below, above})
			}
			if r.radius != 0 {
				m.Triangles = append(m.Triangles, [3]int32{below - 1, above, above - 1})
			}
		}
	}
}

// addDisc adds a cap that faces up (1) or down (-1).
func addDisc(m *scene.Mesh, radius, y, facing float32) {
	center, normal := int32(len(m.Positions)), mgl32.Vec3{0, facing, 0}
	addVertex(m, mgl32.Vec3{0, y, 0}, normal, mgl32.Vec2{0.5, 0.5})
	for j := range int32(segments) {
		sin, cos := turn(float64(j) / segments)
		addVertex(m, mgl32.Vec3{cos * radius, y, -facing * sin * radius}, normal, mgl32.Vec2{(1 + cos) / 2, (1 + sin) / 2})
		m.Triangles = append(m.Triangles, [3]int32{center, center + 1 + j, center + 1 + (j+1)%segments})
	}
}

// turn returns the sine and cosine of a fraction of a full turn. They are exact
// at the quarters, so that seams and poles close.
func turn(fraction float64) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * fraction)
	return float32(math.Round(s*1e12) / 1e12), float32(math.Round(c*1e12) / 1e12)
}
