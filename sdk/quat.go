package sdk

import "math"

// Quat is a rotation as a unit quaternion. No rotation is Quat{W: 1}.
type Quat struct{ X, Y, Z, W float64 }

// Turn returns the rotation by some degrees about an axis, counter-clockwise as
// seen from its positive end.
func Turn(axis Vec3, degrees float64) Quat {
	sin, cos := sincos(mul(degrees, 0.5))
	v := axis.Unit().Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// sincos is math.Sincos for degrees, but with the same last bits on every processor.
func sincos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := mul(degrees-mul(quarters, 90), math.Pi/180)
	// Within 45 degrees, nine terms of each series leave less than the last bit.
	sin, cos = 1, 1
	for n := 18.0; n > 0; n -= 2 {
		sin, cos = 1-mul(mul(x, x)/(n*(n+1)), sin), 1-mul(mul(x, x)/(n*(n-1)), cos)
	}
	sin = mul(sin, x)
	for range (int(quarters) + 4) % 4 {
		sin, cos = cos, 0-sin
	}
	return sin, cos
}

func (q Quat) vec() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation that is r followed by q.
func (q Quat) Mul(r Quat) Quat {
	v := r.vec().Scale(q.W).Add(q.vec().Scale(r.W)).Add(q.vec().Cross(r.vec()))
	return Quat{v.X, v.Y, v.Z, mul(q.W, r.W) - q.vec().Dot(r.vec())}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	t := q.vec().Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(q.vec().Cross(t))
}

// Slerp returns the rotation that is a fraction t of the short way from q to r.
func (q Quat) Slerp(r Quat, t float64) Quat {
	step := r.Mul(q.Inverse())
	if step.W < 0 {
		step = Quat{-step.X, -step.Y, -step.Z, -step.W}
	}
	angle := 2 * math.Atan2(step.vec().Len(), step.W)
	return Turn(step.vec(), degrees(angle)*t).Mul(q)
}

// At returns the pose with this rotation at a position.
func (q Quat) At(position Vec3) Pose {
	x, y, z := q.Rotate(Vec3{X: 1}), q.Rotate(Vec3{Y: 1}), q.Rotate(Vec3{Z: 1})
	level := math.Hypot(x.Y, y.Y)
	p := At(position)
	p.Pitch = degrees(math.Atan2(-z.Y, level))
	if level < 1e-7 { // straight up or down, where roll and spin are one
		p.Spin = degrees(math.Atan2(-x.Z, x.X))
	} else {
		p.Roll, p.Spin = degrees(math.Atan2(x.Y, y.Y)), degrees(math.Atan2(z.X, z.Z))
	}
	return p
}
