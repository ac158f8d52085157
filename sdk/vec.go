package sdk

import "math"

// Vec3 is a point or a direction. Space is right-handed, with Y up.
//
// Its arithmetic, and that of Turn, Mul and Rotate, gives the same bits on every
// processor, so that a server and a plugin can run the same simulation.
type Vec3 struct{ X, Y, Z float64 }

// VecOf returns the first three of some values, such as a message's array. Those
// that are missing are 0.
func VecOf(values []float32) Vec3 { return PoseOf(values).Position() }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec3) Scale(k float64) Vec3 { return Vec3{mul(v.X, k), mul(v.Y, k), mul(v.Z, k)} }

// mul rounds a product, which keeps a compiler from fusing it with a sum where the processor can.
func mul(a, b float64) float64 { return float64(a * b) }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return mul(v.X, w.X) + mul(v.Y, w.Y) + mul(v.Z, w.Z) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Len returns the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v with a length of 1, or the zero vector as it is.
func (v Vec3) Unit() Vec3 {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return v
}

// Lerp returns the point that is a fraction t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.Scale(1 - t).Add(w.Scale(t)) }

// Pose is a position and three angles in degrees: Pitch about X, Roll about Z and
// Spin about Y. Roll is applied first, then Pitch, then Spin. Unturned, a pose
// faces along -Z.
type Pose struct{ X, Y, Z, Pitch, Roll, Spin float64 }

// PoseOf returns the first six of some values, such as a message's array. Those
// that are missing are 0.
func PoseOf(values []float32) Pose {
	var v [6]float32
	copy(v[:], values)
	return Pose{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]), float64(v[4]), float64(v[5])}
}

// At returns an unturned pose at a position.
func At(position Vec3) Pose { return Pose{X: position.X, Y: position.Y, Z: position.Z} }

// LookAt returns the upright pose at eye that faces target.
func LookAt(eye, target Vec3) Pose {
	d, p := target.Sub(eye), At(eye)
	p.Pitch = degrees(math.Atan2(d.Y, math.Hypot(d.X, d.Z)))
	if d.X != 0 || d.Z != 0 {
		p.Spin = degrees(math.Atan2(-d.X, -d.Z))
	}
	return p
}

// Position returns X, Y and Z.
func (p Pose) Position() Vec3 { return Vec3{p.X, p.Y, p.Z} }

// Rotation returns the three angles as a quaternion.
func (p Pose) Rotation() Quat {
	return Turn(Vec3{Y: 1}, p.Spin).Mul(Turn(Vec3{X: 1}, p.Pitch)).Mul(Turn(Vec3{Z: 1}, p.Roll))
}

// Forward returns the direction that the pose faces.
func (p Pose) Forward() Vec3 { return p.Rotation().Rotate(Vec3{Z: -1}) }

// Apply takes a point from the pose's own frame to the world.
func (p Pose) Apply(local Vec3) Vec3 { return p.Position().Add(p.Rotation().Rotate(local)) }

// RGB returns a colour from its red, green and blue parts, each from 0 to 1.
func RGB(r, g, b float64) int {
	part := func(v float64) int { return int(max(0, min(1, v))*255+0.5) & 0xff }
	return part(r)<<16 | part(g)<<8 | part(b)
}

// HSV returns a colour from a hue in degrees, and a saturation and a value from 0 to 1.
func HSV(hue, saturation, value float64) int {
	part := func(n float64) float64 {
		k := math.Mod(n+math.Mod(hue/60, 6)+6, 6)
		return value * (1 - saturation*max(0, min(k, 4-k, 1)))
	}
	return RGB(part(5), part(3), part(1))
}

// degrees adds 0 to turn -0 into 0.
func degrees(radians float64) float64 { return radians*(180/math.Pi) + 0 }
