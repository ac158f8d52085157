// Package collide casts rays and spheres against triangles, tests overlaps, and moves a
// character through a level. It is pure Go, runs natively in plugins, and gives the same
// bits for the same inputs on every processor, so a server and its clients agree.
//
//	level := collide.NewLevel()
//	level.Add(1, collide.NewMesh(vertices, indices), sdk.Pose{}, sdk.Vec3{})
//	player := collide.Character{Radius: 0.4, Height: 1.8, Step: 0.4, Slope: 50}
//
//	player.Velocity.Y -= 20 * seconds
//	level.Move(&player, seconds)
//
// Both sides of a triangle are solid.
package collide

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide/bvh"
)

// Hit is where a ray or a moving shape first touches something.
type Hit struct {
	// Part is the ID under which the mesh was added to a Level, and Triangle is an index in that mesh.
	Part, Triangle int
	// Point is on the surface. Normal has length 1, and points from there to what hit it.
	Point, Normal sdk.Vec3
	// Distance is how far the ray or the shape went.
	Distance float64
}

// before puts hits in an order that does not depend on which was found first.
func (h *Hit) before(other *Hit) bool {
	switch {
	case h.Distance != other.Distance:
		return h.Distance < other.Distance
	case h.Part != other.Part:
		return h.Part < other.Part
	}
	return h.Triangle < other.Triangle
}

// miss returns what every hit within some distance comes before.
func miss(reach float64) Hit { return Hit{Part: math.MaxInt, Triangle: math.MaxInt, Distance: reach} }

func (h Hit) found() (Hit, bool) {
	if h.Triangle == math.MaxInt {
		return Hit{}, false
	}
	return h, true
}

// Mesh is triangles, indexed for quick tests. It never changes, and any goroutine may use it.
type Mesh struct {
	vertices []float32
	indices  []int32
	tree     *bvh.Tree
}

// NewMesh returns the mesh with three numbers for each vertex, and three indices of vertices for
// each triangle, as meshPTS and meshTRI take them. It keeps both slices, which must not change.
// A triangle is left out if it has no area, or a vertex that is absent or not finite.
func NewMesh(vertices []float32, indices []int32) *Mesh {
	m := NewLazyMesh(vertices, indices)
	m.tree.Complete()
	return m
}

// NewLazyMesh is NewMesh, but indexes only those parts of the mesh that tests come near. It suits
// a large mesh that may get few tests, and is for one goroutine at a time.
func NewLazyMesh(vertices []float32, indices []int32) *Mesh {
	m := &Mesh{vertices: vertices, indices: indices}
	items := make([]bvh.Item, 0, len(indices)/3)
	count := uint32(min(len(vertices)/3, math.MaxInt32))
	for i := range int32(len(indices) / 3) {
		corners := indices[3*int(i):][:3]
		if uint32(corners[0]) >= count || uint32(corners[1]) >= count || uint32(corners[2]) >= count {
			continue
		}
		if area := m.triangle(i).cross().Len(); !(area > 0 && area <= math.MaxFloat64) {
			continue
		}
		item := bvh.Item{Box: bvh.Empty, Index: i}
		for _, corner := range corners {
			point := [3]float32(vertices[3*int(corner):])
			item.Box.Add(&bvh.Box{Min: point, Max: point})
		}
		items = append(items, item)
	}
	m.tree = bvh.NewTree(items)
	return m
}

// NewBox returns the mesh of a box around the origin. That of std:cube has the size 1, 1, 1.
func NewBox(size sdk.Vec3) *Mesh {
	var vertices []float32
	for corner := range 8 {
		for axis, side := range array(size) {
			vertices = append(vertices, float32(side*(float64(corner>>axis&1)-0.5)))
		}
	}
	return NewMesh(vertices, []int32{
		0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
	})
}

// Triangles returns the slices that the mesh was made of, as for sending it to a client.
func (m *Mesh) Triangles() (vertices []float32, indices []int32) { return m.vertices, m.indices }

func (m *Mesh) triangle(index int32) triangle {
	corners := m.indices[3*int(index):][:3]
	return triangle{m.vertex(corners[0]), m.vertex(corners[1]), m.vertex(corners[2])}
}

func (m *Mesh) vertex(index int32) sdk.Vec3 {
	v := m.vertices[3*int(index):][:3]
	return sdk.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// Ray returns the first triangle within reach from a point. The direction may have any length.
func (m *Mesh) Ray(from, direction sdk.Vec3, reach float64) (Hit, bool) {
	direction, ok := usable(from, direction)
	if !ok {
		return Hit{}, false
	}
	best := miss(reach)
	if m.cast(from, direction, 0, &best) {
		best.Point, best.Normal = from.Add(direction.Scale(best.Distance)), m.triangle(int32(best.Triangle)).facing(direction)
	}
	return best.found()
}

// cast gives best the Part, Triangle and Distance of any earlier hit, in lengths of the
// direction. It reports whether there was one.
func (m *Mesh) cast(from, direction sdk.Vec3, part int, best *Hit) (improved bool) {
	ray := bvh.NewRay(array(from), array(direction), [3]float64{}, best.Distance)
	m.tree.Along(&ray, func(index int32) {
		if distance, ok := m.triangle(index).crossing(from, direction); ok {
			if h := (Hit{Part: part, Triangle: int(index), Distance: distance}); h.before(best) {
				*best, ray.Reach, improved = h, distance, true
			}
		}
	})
	return improved
}

func array(v sdk.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func finite(v sdk.Vec3) bool { return v.Sub(v) == sdk.Vec3{} }

// usable returns a ray's direction with length 1. ok is false if it has none, or a number is not finite.
func usable(from, direction sdk.Vec3) (unit sdk.Vec3, ok bool) {
	unit = direction.Unit()
	return unit, finite(from) && unit.Dot(unit) > 0.5 && finite(unit)
}
