// Package art makes arena's models out of flat-shaded boxes, tubes and lumps.
package art

import (
	"math"
	"math/rand/v2"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/server"
)

// Mesh is triangles that share no vertices, so each has its own colour and normal.
type Mesh struct {
	points []float32
	colors []int
}

// Triangle adds one.
func (m *Mesh) Triangle(color int, a, b, c sdk.Vec3) {
	for _, p := range []sdk.Vec3{a, b, c} {
		m.points = append(m.points, float32(p.X), float32(p.Y), float32(p.Z))
		m.colors = append(m.colors, color)
	}
}

// Send defines the mesh with an ID.
func (m *Mesh) Send(to server.Dest, id int) {
	indices := make([]int, len(m.colors))
	for i := range indices {
		indices[i] = i
	}
	m.Patch(to, id, 0)
	to.MeshTRI(id, 0, indices)
}

// Solid returns the mesh for collisions.
func (m *Mesh) Solid() *collide.Mesh {
	indices := make([]int32, len(m.colors))
	for i := range indices {
		indices[i] = int32(i)
	}
	return collide.NewMesh(m.points, indices)
}

// Patch overwrites part of a mesh that has been sent, from one of its triangles on.
func (m *Mesh) Patch(to server.Dest, id, triangle int) {
	to.MeshPTS(id, 3*triangle, m.points)
	to.LookColors(id, 3*triangle, m.colors)
}

func v(x, y, z float64) sdk.Vec3 { return sdk.Vec3{X: x, Y: y, Z: z} }

func (m *Mesh) quad(color int, a, b, c, d sdk.Vec3) {
	m.Triangle(color, a, b, c)
	m.Triangle(color, a, c, d)
}

func (m *Mesh) box(color int, center, size sdk.Vec3) {
	half := []sdk.Vec3{{X: size.X / 2}, {Y: size.Y / 2}, {Z: size.Z / 2}}
	for axis := range 3 {
		for _, side := range []float64{-1, 1} {
			p, a, b := center.Add(half[axis].Scale(side)), half[(axis+1)%3].Scale(side), half[(axis+2)%3]
			m.quad(color, p.Sub(a).Sub(b), p.Add(a).Sub(b), p.Add(a).Add(b), p.Sub(a).Add(b))
		}
	}
}

// ring returns the corners of a polygon about an axis, with the first one twice.
func ring(sides int, center, axis sdk.Vec3, radius float64) (corners []sdk.Vec3) {
	spoke := axis.Cross(v(1, 0, 0.01)).Unit().Scale(radius)
	for i := range sides + 1 {
		corners = append(corners, center.Add(sdk.Turn(axis, 360*(float64(i)+0.5)/float64(sides)).Rotate(spoke)))
	}
	return corners
}

// sleeve adds a tapering tube with open ends, and returns their corners.
func (m *Mesh) sleeve(color, sides int, from sdk.Vec3, wide float64, to sdk.Vec3, narrow float64) (a, b []sdk.Vec3) {
	axis := to.Sub(from).Unit()
	a, b = ring(sides, from, axis, wide), ring(sides, to, axis, narrow)
	for i := range sides {
		if m.Triangle(color, a[i], a[i+1], b[i+1]); narrow > 0 {
			m.Triangle(color, a[i], b[i+1], b[i])
		}
	}
	return a, b
}

// tube is a sleeve with closed ends.
func (m *Mesh) tube(color, sides int, from sdk.Vec3, wide float64, to sdk.Vec3, narrow float64) {
	a, b := m.sleeve(color, sides, from, wide, to, narrow)
	for i := range sides {
		if m.Triangle(color, from, a[i+1], a[i]); narrow > 0 {
			m.Triangle(color, to, b[i], b[i+1])
		}
	}
}

// lump adds a rough ball.
func (m *Mesh) lump(r *rand.Rand, color int, center, radii sdk.Vec3) {
	const sides = 6
	rough := func(p sdk.Vec3) sdk.Vec3 {
		return center.Add(v(p.X*radii.X, p.Y*radii.Y, p.Z*radii.Z).Scale(0.85 + 0.3*r.Float64()))
	}
	var low, high [sides]sdk.Vec3
	for i := range sides {
		low[i], high[i] = rough(polar(0.9, float64(i)/sides, -0.4)), rough(polar(0.85, (float64(i)+0.5)/sides, 0.5))
	}
	top, bottom := rough(v(0, 1, 0)), rough(v(0, -0.9, 0))
	for i := range sides {
		j := (i + 1) % sides
		m.Triangle(color, bottom, low[j], low[i])
		m.Triangle(color, low[i], low[j], high[i])
		m.Triangle(color, high[i], low[j], high[j])
		m.Triangle(color, high[i], high[j], top)
	}
}

// polar returns the point at a radius, part of a whole turn, and a height.
func polar(radius, turn, y float64) sdk.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return v(radius*sin, y, radius*cos)
}

// Mix returns the colour at a fraction of the way from a to b.
func Mix(a, b int, fraction float64) (mixed int) {
	fraction = max(0, min(1, fraction))
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(a>>shift&0xff), float64(b>>shift&0xff)
		mixed |= int(from+(to-from)*fraction+0.5) << shift
	}
	return mixed
}
