package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Clip is an animation of a model's nodes and morph weights.
type Clip struct {
	Name string
	// Length is in seconds.
	Length float32
	Tracks []Track
}

// Track is the keyframes of one property of one node.
type Track struct {
	Property Property
	// Index is in Model.Nodes. For Weights it is in Model.Morphs, and is the first of Width.
	Index         int32
	Interpolation Interpolation
	// Times never fall, and there is one at least.
	Times []float32
	// Values has Width numbers for each time. For CubicSpline it has three times as many:
	// the tangent into the key, its value, and the tangent out of it.
	Values []float32
	Width  int32
}

// Property is what a track changes.
type Property uint8

// The properties. A Rotation is a quaternion, as x, y, z and w.
const (
	Translation Property = iota
	Rotation
	Scaling
	Weights
)

// Interpolation is how a track gets from one key to the next, as glTF defines it.
type Interpolation uint8

// The interpolations. Straight is spherical for rotations.
const (
	Straight Interpolation = iota
	Step
	CubicSpline
)

// sample puts the track's value at a time in out, which has Width numbers.
func (t *Track) sample(time float32, out []float32) {
	width := len(out)
	stride, offset := width, 0
	if t.Interpolation == CubicSpline {
		stride, offset = 3*width, width
	}
	// next is the first key after the time.
	next, _ := slices.BinarySearchFunc(t.Times, time, func(key, time float32) int {
		if key <= time {
			return -1
		}
		return 1
	})
	from := t.Values[max(0, next-1)*stride+offset:]
	if next == 0 || next == len(t.Times) || t.Interpolation == Step {
		copy(out, from)
		return
	}
	to, span := t.Values[next*stride+offset:], t.Times[next]-t.Times[next-1]
	u := (time - t.Times[next-1]) / span
	switch {
	case t.Interpolation == CubicSpline:
		leaving, arriving := from[width:], t.Values[next*stride:]
		u2, u3 := u*u, u*u*u
		for i := range out {
			out[i] = (2*u3-3*u2+1)*from[i] + span*(u3-2*u2+u)*leaving[i] + (3*u2-2*u3)*to[i] + span*(u3-u2)*arriving[i]
		}
	case t.Property == Rotation:
		q := slerp(quatOf(from), quatOf(to), u)
		out[0], out[1], out[2], out[3] = q.V[0], q.V[1], q.V[2], q.W
	default:
		for i := range out {
			out[i] = mix(from[i], to[i], u)
		}
	}
}

// apply moves each property that the clip has a track for a fraction of the way to its value at a time.
func (c *Clip) apply(time, fraction float32, nodes []Transform, weights []float32) {
	var room [16]float32
	values := room[:]
	for i := range c.Tracks {
		t := &c.Tracks[i]
		values = slices.Grow(values[:0], int(t.Width))[:t.Width]
		switch t.sample(time, values); t.Property {
		case Translation:
			mixInto(nodes[t.Index].Translation[:], values, fraction)
		case Rotation:
			nodes[t.Index].Rotation = slerp(nodes[t.Index].Rotation, quatOf(values), fraction)
		case Scaling:
			mixInto(nodes[t.Index].Scale[:], values, fraction)
		case Weights:
			mixInto(weights[t.Index:][:t.Width], values, fraction)
		}
	}
}

func mix(a, b, t float32) float32 { return a*(1-t) + b*t }

func mixInto(values, towards []float32, t float32) {
	for i := range values {
		values[i] = mix(values[i], towards[i], t)
	}
}

// quatOf returns x, y, z and w as a rotation. Files often round them too coarsely for that.
func quatOf(v []float32) mgl32.Quat {
	length := float32(math.Sqrt(float64(v[0]*v[0] + v[1]*v[1] + v[2]*v[2] + v[3]*v[3])))
	if !(length > 0 && length <= math.MaxFloat32) {
		return mgl32.QuatIdent()
	}
	return mgl32.Quat{W: v[3] / length, V: mgl32.Vec3{v[0] / length, v[1] / length, v[2] / length}}
}

// slerp turns from a towards b the short way round.
func slerp(a, b mgl32.Quat, t float32) mgl32.Quat {
	if t == 1 {
		return b
	}
	if a.Dot(b) < 0 {
		b = b.Scale(-1)
	}
	return mgl32.QuatSlerp(a, b, t)
}
