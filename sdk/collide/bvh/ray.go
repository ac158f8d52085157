package bvh

import "math"

// Ray is the points from + t × direction, for t from 0 to Reach, and all within a margin of those.
type Ray struct {
	// Reach is finite.
	Reach float64
	// Spread widens the margin by so much for each unit from the start, which makes a cone.
	Spread float64

	from, inverse, margin [3]float64
}

// NewRay returns a ray whose margin is given along each axis. With a reach of 0 it is a box.
func NewRay(from, direction, margin [3]float64, reach float64) Ray {
	r := Ray{Reach: min(reach, math.MaxFloat64), from: from}
	for i, d := range direction {
		if r.inverse[i] = 1 / d; math.Abs(d) < 1e-150 {
			r.inverse[i] = 1e150 // an infinity could meet a 0
		}
		// Rounding must not lose a box that the ray only just touches.
		r.margin[i] = margin[i] + float64(1e-7*math.Abs(from[i])) + 1e-30
	}
	return r
}

// Enters returns the t at which the ray is first in a box, whatever its Reach, or an infinity.
func (r *Ray) Enters(b *Box) float64 {
	var wider float64
	if r.Spread > 0 {
		wider = float64(r.Spread * r.furthest(b))
	}
	in, out := 0.0, math.MaxFloat64
	for i := range 3 {
		margin := r.margin[i] + wider
		near, far := float64((float64(b.Min[i])-r.from[i]-margin)*r.inverse[i]), float64((float64(b.Max[i])-r.from[i]+margin)*r.inverse[i])
		if r.inverse[i] < 0 {
			near, far = far, near
		}
		if near > in {
			in = near
		}
		if far < out {
			out = far
		}
	}
	if in = float64(in * (1 - 1e-7)); in <= out {
		return in
	}
	return math.Inf(1)
}

// furthest returns at least the distance from the start to any point of a box.
func (r *Ray) furthest(b *Box) (distance float64) {
	for i := range 3 {
		distance += max(r.from[i]-float64(b.Min[i]), float64(b.Max[i])-r.from[i])
	}
	return distance
}
