package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Pose is x, y, z, then pitch, roll and spin in degrees, which compose as
// Ry(spin)·Rx(pitch)·Rz(roll).
type Pose [6]float32

// Position returns x, y and z.
func (p Pose) Position() mgl32.Vec3 { return mgl32.Vec3{p[0], p[1], p[2]} }

func sincos(degrees float32) (sin, cos float32) {
	if degrees == 0 {
		return 0, 1
	}
	s, c := math.Sincos(float64(degrees) * (math.Pi / 180))
	return float32(s), float32(c)
}

// Matrix returns the rotation followed by the translation.
func (p Pose) Matrix() mgl32.Mat4 {
	sx, cx := sincos(p[3])
	sz, cz := sincos(p[4])
	sy, cy := sincos(p[5])
	return mgl32.Mat4{
		cy*cz + sy*sx*sz, cx * sz, cy*sx*sz - sy*cz, 0,
		sy*sx*cz - cy*sz, cx * cz, sy*sz + cy*sx*cz, 0,
		sy * cx, -sx, cy * cx, 0,
		p[0], p[1], p[2], 1,
	}
}

// Rotation returns the three angles as one unit quaternion.
func (p Pose) Rotation() mgl64.Quat {
	turn := func(degrees float32, axis mgl64.Vec3) mgl64.Quat {
		return mgl64.QuatRotate(mgl64.DegToRad(float64(degrees)), axis)
	}
	return turn(p[5], mgl64.Vec3{0, 1, 0}).Mul(turn(p[3], mgl64.Vec3{1, 0, 0})).Mul(turn(p[4], mgl64.Vec3{0, 0, 1}))
}

// WithRotation returns p with the angles of a unit quaternion.
func (p Pose) WithRotation(q mgl64.Quat) Pose {
	m := q.Mat4()
	level := math.Hypot(m.At(1, 0), m.At(1, 1))
	pitch := math.Atan2(-m.At(1, 2), level)
	roll, spin := math.Atan2(m.At(1, 0), m.At(1, 1)), math.Atan2(m.At(0, 2), m.At(2, 2))
	if level < 1e-7 { // straight up or down, where roll and spin are one
		roll, spin = 0, math.Atan2(-m.At(2, 0), m.At(0, 0))
	}
	for i, radians := range [3]float64{pitch, roll, spin} {
		p[3+i] = float32(math.Round(mgl64.RadToDeg(radians)*1e5)/1e5) + 0 // adding 0 turns -0 into 0
	}
	return p
}

// Towards returns the pose that is a fraction t of the way to another, turning
// the short way round.
func (p Pose) Towards(to Pose, t float32) Pose {
	if [3]float32(p[3:]) != [3]float32(to[3:]) {
		a, b := p.Rotation(), to.Rotation()
		if a.Dot(b) < 0 {
			b = b.Scale(-1)
		}
		p = p.WithRotation(mgl64.QuatSlerp(a, b, float64(t)))
	}
	for i := range 3 {
		p[i] = p[i]*(1-t) + to[i]*t
	}
	return p
}

func narrowQuat(q mgl64.Quat) mgl32.Quat {
	return mgl32.Quat{W: float32(q.W), V: mgl32.Vec3{float32(q.V[0]), float32(q.V[1]), float32(q.V[2])}}
}

// PoseOf returns the pose with a position and a rotation of length 1.
func PoseOf(position mgl32.Vec3, q mgl32.Quat) Pose {
	wide := mgl64.Quat{W: float64(q.W), V: mgl64.Vec3{float64(q.V[0]), float64(q.V[1]), float64(q.V[2])}}
	p := Pose{position[0], position[1], position[2]}.WithRotation(wide.Normalize())
	for i := 3; i < len(p); i++ { // single precision has no more digits to give
		p[i] = float32(math.Round(float64(p[i])*1e4)/1e4) + 0
	}
	return p
}

// Unscaled returns a matrix's translation and rotation alone. A mirror counts as a scaling of x.
func Unscaled(m mgl32.Mat4) mgl32.Mat4 {
	y, z := m.Col(1).Vec3().Normalize(), m.Col(2).Vec3().Normalize()
	x := y.Cross(z).Normalize()
	if !(x.Len() > 0.5 && x.Len() < 2) { // it is flattened, and has no rotation to speak of
		return mgl32.Translate3D(m[12], m[13], m[14])
	}
	return mgl32.Mat4FromCols(x.Vec4(0), y.Vec4(0), x.Cross(y).Vec4(0), m.Col(3))
}
