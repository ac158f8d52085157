package collide

import "github.com/zstar-go/zstar/sdk"

// mul rounds a product, which keeps a compiler from fusing it with a sum on some processors only.
func mul(a, b float64) float64 { return float64(a * b) }

func clamp01(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0 // also for NaN
}

type triangle struct{ a, b, c sdk.Vec3 }

// cross returns a normal that is twice as long as the triangle's area.
func (t triangle) cross() sdk.Vec3 { return t.b.Sub(t.a).Cross(t.c.Sub(t.a)) }

// facing returns the normal of the side that is met by something that goes in a direction.
func (t triangle) facing(direction sdk.Vec3) sdk.Vec3 {
	normal := t.cross().Unit()
	if normal.Dot(direction) > 0 {
		normal = normal.Scale(-1)
	}
	return normal.Add(sdk.Vec3{}) // which turns -0 into 0
}

// crossing returns how many directions from a point a ray meets either side of the triangle,
// by the method of Möller and Trumbore.
func (t triangle) crossing(from, direction sdk.Vec3) (distance float64, ok bool) {
	const margin = 1e-9 // so that rounding opens no cracks between triangles
	ab, ac, offset := t.b.Sub(t.a), t.c.Sub(t.a), from.Sub(t.a)
	p := direction.Cross(ac)
	scale := 1 / ab.Dot(p)
	u := mul(offset.Dot(p), scale)
	if !(u >= -margin && u <= 1+margin) {
		return 0, false
	}
	q := offset.Cross(ab)
	v := mul(direction.Dot(q), scale)
	distance = mul(ac.Dot(q), scale) + 0
	return distance, v >= -margin && u+v <= 1+margin && distance >= 0
}

// pair is a point of a capsule's axis, and the nearest point of something else.
type pair struct{ own, other sdk.Vec3 }

func (p pair) squared() float64 { return p.own.Sub(p.other).Dot(p.own.Sub(p.other)) }

func (p pair) orNearer(q pair) pair {
	if q.squared() < p.squared() {
		return q
	}
	return p
}

// nearest returns the points at which the segment from a to b comes nearest to the triangle.
func (t triangle) nearest(a, b sdk.Vec3) pair {
	if at, ok := t.crossing(a, b.Sub(a)); ok && at <= 1 {
		point := a.Lerp(b, at)
		return pair{point, point}
	}
	best := betweenSegments(a, b, t.a, t.b).orNearer(betweenSegments(a, b, t.b, t.c)).orNearer(betweenSegments(a, b, t.c, t.a))
	normal := t.cross().Unit()
	for _, end := range [2]sdk.Vec3{a, b} {
		inside := func(from, to sdk.Vec3) bool { return to.Sub(from).Cross(end.Sub(from)).Dot(normal) >= 0 }
		if inside(t.a, t.b) && inside(t.b, t.c) && inside(t.c, t.a) {
			best = pair{end, end.Sub(normal.Scale(end.Sub(t.a).Dot(normal)))}.orNearer(best)
		}
	}
	return best
}

// betweenSegments returns the nearest points of the segments from a to b and from c to d.
// Either may have no length.
func betweenSegments(a, b, c, d sdk.Vec3) pair {
	u, v, offset := b.Sub(a), d.Sub(c), a.Sub(c)
	uu, uv, vv, uo, vo := u.Dot(u), u.Dot(v), v.Dot(v), u.Dot(offset), v.Dot(offset)
	s := 0.0
	if skew := mul(uu, vv) - mul(uv, uv); skew > mul(1e-14, mul(uu, vv)) {
		s = clamp01((mul(uv, vo) - mul(vv, uo)) / skew)
	}
	t := clamp01((mul(uv, s) + vo) / vv)
	s = clamp01((mul(uv, t) - uo) / uu)
	return pair{a.Add(u.Scale(s)), c.Add(v.Scale(t))}
}
