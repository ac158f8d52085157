package collide

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

// Capsule is all points within Radius of the segment from A to B. If those are the same, it is a sphere.
type Capsule struct {
	A, B   sdk.Vec3
	Radius float64
}

func (c Capsule) moved(by sdk.Vec3) Capsule { return Capsule{c.A.Add(by), c.B.Add(by), c.Radius} }

func (c Capsule) center() sdk.Vec3 { return c.A.Lerp(c.B, 0.5) }

// extent returns half the size of the box around it.
func (c Capsule) extent() sdk.Vec3 {
	half := c.B.Sub(c.A).Scale(0.5)
	return sdk.Vec3{X: math.Abs(half.X) + c.Radius, Y: math.Abs(half.Y) + c.Radius, Z: math.Abs(half.Z) + c.Radius}
}

// Overlaps reports whether two capsules have a point in common.
func (c Capsule) Overlaps(other Capsule) bool {
	return math.Sqrt(betweenSegments(c.A, c.B, other.A, other.B).squared()) <= c.Radius+other.Radius
}

// Ray returns where a ray enters the capsule, as for a shot at a character. One that
// starts inside hits at once.
func (c Capsule) Ray(from, direction sdk.Vec3, reach float64) (Hit, bool) {
	direction, ok := usable(from, direction)
	probe := Capsule{from, from, c.Radius}
	if !ok {
		return Hit{}, false
	}
	if c.Overlaps(Capsule{A: from, B: from}) {
		return Hit{Point: from, Normal: direction.Scale(-1)}, true
	}
	h, ok := probe.advance(direction, reach, func(a, b sdk.Vec3) (sdk.Vec3, sdk.Vec3, float64) {
		p := betweenSegments(a, b, c.A, c.B)
		return p.other, p.own.Sub(p.other).Unit(), math.Sqrt(p.squared())
	})
	if ok {
		h.Point = from.Add(direction.Scale(h.Distance))
	}
	return h, ok
}

// separation gives the point of a convex shape that is nearest to the segment from a to b,
// the direction from there to the segment, and the distance.
type separation func(a, b sdk.Vec3) (point, normal sdk.Vec3, distance float64)

// separation is that of the triangle. A segment that cuts it is sent to the side that has its middle.
func (t triangle) separation(a, b sdk.Vec3) (point, normal sdk.Vec3, distance float64) {
	p := t.nearest(a, b)
	if distance = math.Sqrt(p.squared()); distance > 0 {
		return p.other, p.own.Sub(p.other).Scale(1 / distance), distance
	}
	return p.other, t.facing(t.a.Sub(a.Lerp(b, 0.5))), 0
}

// advance moves the capsule in a direction until it touches a convex shape. Each step goes as
// far as the plane between the two, so it never goes too far. A capsule that touches already
// hits only if it is getting nearer.
func (c Capsule) advance(direction sdk.Vec3, reach float64, apart separation) (h Hit, ok bool) {
	const steps, parallel = 32, 1e-9
	for range steps {
		at := c.moved(direction.Scale(h.Distance))
		var distance float64
		h.Point, h.Normal, distance = apart(at.A, at.B)
		speed, gap := -direction.Dot(h.Normal), distance-c.Radius
		if !(speed > parallel) {
			return Hit{}, false
		}
		if gap <= mul(1e-9, c.Radius) {
			break
		}
		if h.Distance += gap / speed; h.Distance > reach {
			return Hit{}, false
		}
	}
	return h, true
}
