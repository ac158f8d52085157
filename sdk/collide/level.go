package collide

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide/bvh"
)

// Level is meshes at their poses, each under an ID of the caller's choosing, such as that of
// its object. It is for one goroutine at a time. Results do not depend on the order in which
// its parts were added or moved.
type Level struct {
	parts map[int]*part
	index bvh.Index
}

// part is a mesh in a level.
type part struct {
	mesh  *Mesh
	pose  sdk.Pose
	scale sdk.Vec3
	// axes take the mesh's space to the world, and inverse has the rows of the way back.
	axes, inverse [3]sdk.Vec3
}

// NewLevel returns an empty level.
func NewLevel() *Level { return &Level{parts: map[int]*part{}} }

// Add adds a part, or replaces the one with that ID. The scale is as for look.scale, but a
// factor of 0 counts as 1.
func (l *Level) Add(id int, mesh *Mesh, pose sdk.Pose, scale sdk.Vec3) {
	for _, factor := range []*float64{&scale.X, &scale.Y, &scale.Z} {
		if *factor == 0 {
			*factor = 1
		}
	}
	l.parts[id] = &part{mesh: mesh, scale: scale}
	l.Place(id, pose)
}

// Place moves a part, if it is there. Characters that stand on it go along at their next Move.
func (l *Level) Place(id int, pose sdk.Pose) {
	p := l.parts[id]
	if p == nil {
		return
	}
	p.pose = pose
	rotation, scale := pose.Rotation(), array(p.scale)
	for i, axis := range [3]sdk.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		axis = rotation.Rotate(axis)
		p.axes[i], p.inverse[i] = axis.Scale(scale[i]), axis.Scale(1/scale[i])
	}
	l.index.Set(id, p.box())
}

// Remove removes a part, if it is there.
func (l *Level) Remove(id int) {
	delete(l.parts, id)
	l.index.Remove(id)
}

func (p *part) toWorld(v sdk.Vec3) sdk.Vec3 {
	return p.axes[0].Scale(v.X).Add(p.axes[1].Scale(v.Y)).Add(p.axes[2].Scale(v.Z)).Add(p.pose.Position())
}

// toLocal is for a direction.
func (p *part) toLocal(v sdk.Vec3) sdk.Vec3 {
	return sdk.Vec3{X: p.inverse[0].Dot(v), Y: p.inverse[1].Dot(v), Z: p.inverse[2].Dot(v)}
}

func (p *part) triangle(index int32) triangle {
	t := p.mesh.triangle(index)
	return triangle{p.toWorld(t.a), p.toWorld(t.b), p.toWorld(t.c)}
}

// box returns one around the part in the world. It is empty if that is not finite.
func (p *part) box() bvh.Box {
	own, box := p.mesh.tree.Box(), bvh.Empty
	ends := [2][3]float32{own.Min, own.Max}
	for corner := range 8 {
		at := p.toWorld(sdk.Vec3{X: float64(ends[corner&1][0]), Y: float64(ends[corner>>1&1][1]), Z: float64(ends[corner>>2][2])})
		if !finite(at) {
			return bvh.Empty
		}
		var around bvh.Box
		for i, v := range array(at) {
			around.Min[i], around.Max[i] = math.Nextafter32(float32(v), -math.MaxFloat32), math.Nextafter32(float32(v), math.MaxFloat32)
		}
		box.Add(&around)
	}
	return box
}

// Ray returns the first triangle within reach from a point. The direction may have any length.
func (l *Level) Ray(from, direction sdk.Vec3, reach float64) (Hit, bool) {
	direction, ok := usable(from, direction)
	if !ok {
		return Hit{}, false
	}
	best, ray := miss(reach), bvh.NewRay(array(from), array(direction), [3]float64{}, reach)
	l.index.Along(&ray, func(id int) {
		if p := l.parts[id]; p.mesh.cast(p.toLocal(from.Sub(p.pose.Position())), p.toLocal(direction), id, &best) {
			ray.Reach = best.Distance
		}
	})
	if best, ok = best.found(); ok {
		best.Point, best.Normal = from.Add(direction.Scale(best.Distance)), l.parts[best.Part].triangle(int32(best.Triangle)).facing(direction)
	}
	return best, ok
}

// near calls visit for each triangle that a capsule may touch on its way in a direction, as far as
// *reach, which visit may shorten.
func (l *Level) near(c Capsule, direction sdk.Vec3, reach *float64, visit func(part int, index int32, t triangle)) {
	center, extent := c.center(), c.extent().Scale(1+1e-6)
	if !finite(center) || !finite(extent) {
		return
	}
	ray := bvh.NewRay(array(center), array(direction), array(extent), *reach)
	l.index.Along(&ray, func(id int) {
		p := l.parts[id]
		var margin [3]float64
		for i, row := range p.inverse {
			margin[i] = sdk.Vec3{X: math.Abs(row.X), Y: math.Abs(row.Y), Z: math.Abs(row.Z)}.Dot(extent)
		}
		local := bvh.NewRay(array(p.toLocal(center.Sub(p.pose.Position()))), array(p.toLocal(direction)), margin, ray.Reach)
		p.mesh.tree.Along(&local, func(index int32) {
			visit(id, index, p.triangle(index))
			local.Reach = min(local.Reach, *reach)
		})
		ray.Reach = local.Reach
	})
}

// Sphere is Ray for a sphere whose centre starts at from.
func (l *Level) Sphere(from, direction sdk.Vec3, radius, reach float64) (Hit, bool) {
	return l.Sweep(Capsule{from, from, radius}, direction, reach)
}

// Sweep returns what a capsule first touches as it goes in a direction. It does not hit
// what it already touches and moves away from, or along.
func (l *Level) Sweep(c Capsule, direction sdk.Vec3, reach float64) (Hit, bool) {
	return l.sweep(c, direction, reach, nil)
}

// sweep is Sweep without the part that skip points to, if any.
func (l *Level) sweep(c Capsule, direction sdk.Vec3, reach float64, skip *int) (Hit, bool) {
	direction, ok := usable(c.A, direction)
	if !ok {
		return Hit{}, false
	}
	best := miss(reach)
	l.near(c, direction, &best.Distance, func(part int, index int32, t triangle) {
		if skip != nil && part == *skip {
			return
		}
		h, ok := c.advance(direction, best.Distance, t.separation)
		if h.Part, h.Triangle = part, int(index); ok && h.before(&best) {
			best = h
		}
	})
	return best.found()
}

// Overlap returns the triangle that reaches deepest into a capsule, if any touches it. The
// hit's Distance is minus that depth, and its Normal is the way out.
// A capsule that is wholly inside a closed mesh touches nothing.
func (l *Level) Overlap(c Capsule) (Hit, bool) {
	best := miss(0)
	l.near(c, sdk.Vec3{}, new(float64), func(part int, index int32, t triangle) {
		h := Hit{Part: part, Triangle: int(index)}
		h.Point, h.Normal, h.Distance = t.separation(c.A, c.B)
		if h.Distance -= c.Radius; h.before(&best) {
			best = h
		}
	})
	return best.found()
}
