// Package ray finds what a ray meets first in a scene: for code, the mouse, the camera and labels.
package ray

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide/bvh"
)

// Ray is a question for a Caster.
type Ray struct {
	// Direction may have any length.
	From, Direction mgl32.Vec3
	Reach           float64
	// Pixel is the width of a pixel at a distance of 1. If it is above 0, points and lines are hit too.
	Pixel float64
	// Eye, if not nil, is what billboards face.
	Eye *mgl32.Mat4
	// Skip, if not nil, chooses objects to pass through.
	Skip func(*scene.Placement) bool
}

// Hit is a point on an object. The normal faces the ray.
type Hit struct {
	Object        int
	Point, Normal mgl32.Vec3
	Distance      float64
}

const (
	// castTime bounds the search among objects that overlap, since everything else waits for it.
	castTime = 500 * time.Millisecond
	// slack is by how many pixels a ray may miss a point or a line, and widest the most that it adds up to.
	slack, widest = 2, slack + 32
)

// Caster keeps what makes rays quick from one to the next. Its zero value is ready to use.
type Caster struct {
	objects objects
	shapes  shapes
	// Unfinished is true if the last ray ran out of time, and gave the first hit of those that it tried.
	Unfinished bool
}

// Cast returns the first thing that a ray meets in a scene or a preview. Of two at the same
// distance, it is the one with the lower ID.
func (c *Caster) Cast(s *scene.Scene, r Ray) (best Hit, found bool) {
	from, direction := wide(r.From), wide(r.Direction).Unit()
	if c.Unfinished = false; !(direction.Len() > 0.5 && r.Reach >= 0) {
		return best, false
	}
	if c.objects.update(s) {
		c.shapes.prune()
	}
	broad, start := bvh.NewRay(array(from), array(direction), [3]float64{}, min(r.Reach, math.MaxFloat32)), time.Now()
	broad.Spread = widest * r.Pixel
	c.objects.index.Along(&broad, func(id int) {
		if c.Unfinished = c.Unfinished || time.Since(start) > castTime; c.Unfinished {
			return
		}
		p, shown := s.Placement(id)
		if !shown || p.Object.Passable || p.Object.Opacity == 0 || r.Skip != nil && r.Skip(&p) {
			return
		}
		if r.Eye != nil {
			p.Face(r.Eye)
		}
		local := into(&p.Matrix, from, direction)
		h, ok := c.shapes.of(&p).cast(&local, broad.Reach, r.Pixel*(slack+float64(p.Object.PointSize)/2))
		if ok && (!found || h.Distance < best.Distance || h.Distance == best.Distance && id < best.Object) {
			h.Object = id
			best, found, broad.Reach = h, true, h.Distance*(1+1e-12)
		}
	})
	return best, found
}

// localRay is a ray in the world, and in a placement's own space, where each distance is the same point.
type localRay struct {
	from, direction           sdk.Vec3
	localFrom, localDirection sdk.Vec3
	// axes and origin take the placement's space to the world, and inverse has the rows of the way back.
	axes, inverse [3]sdk.Vec3
	origin        sdk.Vec3
}

// into relies on the matrix being a rotation of scaled axes, which is undone an axis at a time.
func into(m *mgl32.Mat4, from, direction sdk.Vec3) localRay {
	r := localRay{from: from, direction: direction, origin: wide(m.Col(3).Vec3())}
	for i := range r.axes {
		r.axes[i] = wide(m.Col(i).Vec3())
	}
	for i, axis := range r.axes {
		if axis == (sdk.Vec3{}) { // a flattened object can still be seen
			a, b := r.axes[(i+1)%3], r.axes[(i+2)%3]
			axis = a.Cross(b).Scale(1e-7 / a.Len())
		}
		r.inverse[i] = axis.Scale(1 / axis.Dot(axis))
	}
	r.localFrom, r.localDirection = dots(&r.inverse, from.Sub(r.origin)), dots(&r.inverse, direction)
	return r
}

func (r *localRay) toWorld(v mgl32.Vec3) sdk.Vec3 { return combine(&r.axes, wide(v)).Add(r.origin) }

func dots(rows *[3]sdk.Vec3, v sdk.Vec3) sdk.Vec3 {
	return sdk.Vec3{X: rows[0].Dot(v), Y: rows[1].Dot(v), Z: rows[2].Dot(v)}
}

func combine(columns *[3]sdk.Vec3, v sdk.Vec3) sdk.Vec3 {
	return columns[0].Scale(v.X).Add(columns[1].Scale(v.Y)).Add(columns[2].Scale(v.Z))
}

func wide(v mgl32.Vec3) sdk.Vec3 {
	return sdk.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func array(v sdk.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func narrow(v sdk.Vec3) (n mgl32.Vec3) {
	for i, x := range array(v) {
		n[i] = float32(max(-math.MaxFloat32, min(math.MaxFloat32, x))) + 0 // adding 0 turns -0 into 0
	}
	return n
}
