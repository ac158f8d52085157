package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
)

// orbit is an eye that looks at a centre from a distance. Its angles are a
// pose's, in degrees. With no distance it is a free eye.
type orbit struct {
	center      mgl64.Vec3
	spin, pitch float64
	distance    float64
}

// lookAt returns the orbit that sees center from center plus offset.
func lookAt(center, offset mgl64.Vec3) orbit {
	return orbit{
		center:   center,
		spin:     mgl64.RadToDeg(math.Atan2(offset.X(), offset.Z())),
		pitch:    -mgl64.RadToDeg(math.Atan2(offset.Y(), math.Hypot(offset.X(), offset.Z()))),
		distance: offset.Len(),
	}
}

// axes returns the eye's right, up and back as columns.
func (o orbit) axes() mgl64.Mat3 {
	return mgl64.Rotate3DY(mgl64.DegToRad(o.spin)).Mul3(mgl64.Rotate3DX(mgl64.DegToRad(o.pitch)))
}

func (o orbit) pose() scene.Pose {
	eye := o.center.Add(o.axes().Col(2).Mul(o.distance))
	return scene.Pose{float32(eye[0]), float32(eye[1]), float32(eye[2]), float32(o.pitch), 0, float32(o.spin)}
}

// towards returns the orbit a fraction t of the way to goal, or goal itself once
// the rest of the way is too small to see.
func (o orbit) towards(goal orbit, t float64) orbit {
	shift, spin := goal.center.Sub(o.center), math.Remainder(goal.spin-o.spin, 360)
	pitch, further := goal.pitch-o.pitch, goal.distance-o.distance
	if t >= 1 || !(math.Abs(spin)+math.Abs(pitch) > 0.02 || shift.Len()+math.Abs(further) > goal.distance*3e-4) {
		return goal
	}
	return orbit{o.center.Add(shift.Mul(t)), o.spin + spin*t, o.pitch + pitch*t, o.distance + further*t}
}

// frame returns an orbit that shows all of a box, from above and to the right.
// slope is half the picture's height at a distance of 1.
func frame(box scene.Box, slope, aspect float64) orbit {
	o := orbit{center: wide(box.Center()), spin: 26, pitch: -31}
	half := wide(box.Max).Sub(wide(box.Min)).Mul(0.5)
	if half.Len() == 0 {
		o.distance = max(3, o.center.Len()*1e-3)
		return o
	}
	const filled = 0.85 // of the picture
	toEye := o.axes().Transpose()
	o.distance = half.Len() * 1.2
	for corner := range 8 {
		p := half
		for axis := range 3 {
			p[axis] *= float64(corner>>axis&1*2 - 1)
		}
		p = toEye.Mul3x1(p)
		o.distance = max(o.distance, p.Z()+max(math.Abs(p.X())/aspect, math.Abs(p.Y()))/(slope*filled))
	}
	return o
}

// framing is the box that the automatic camera shows. It holds still while
// things move about inside it.
type framing struct {
	box     scene.Box
	version uint64
	// stale is true if the scene has changed since it was measured, age seconds ago.
	stale bool
	age   float64
	// used is all the space that the scene has taken in the last roomy seconds,
	// while that is much smaller than the box.
	used  scene.Box
	roomy float64
}

const (
	// measureEvery spares a large, busy scene from being measured in every frame.
	measureEvery = 0.2
	shrinkAfter  = 3.0
)

func (f *framing) update(s *scene.Scene, dt float64) {
	f.stale, f.version = f.stale || s.Version != f.version, s.Version
	f.age += dt
	if math.IsInf(dt, 1) || !f.box.Filled {
		*f = framing{box: s.Bounds(), version: s.Version}
		return
	}
	if !f.waiting() || f.age < measureEvery {
		return
	}
	now, since := s.Bounds(), min(f.age, 2*measureEvery)
	f.stale, f.age = false, 0
	both, used := f.box.Union(now), f.used.Union(now)
	switch {
	case both.Radius() > 1.15*f.box.Radius():
		f.box = both
	case !now.Filled || used.Radius() >= f.box.Radius()/2:
	case f.roomy > shrinkAfter:
		f.box = used
	default:
		f.used, f.roomy = used, f.roomy+since
		return
	}
	f.used, f.roomy = scene.Box{}, 0
	// A scene that has just shrunk or moved away needs another look, even if it then rests.
	f.stale = now.Filled && now.Radius() < f.box.Radius()/2
}

// waiting reports whether the box may yet change though the scene does not.
func (f *framing) waiting() bool { return f.stale || f.roomy > 0 }
