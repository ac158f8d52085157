// Package camera decides where the world is seen from, out of what the world
// asks for and what the user does.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
)

// View is where one picture is taken from. Equal views give equal pictures.
type View struct {
	// Eye takes the camera's frame, which looks along -Z, to the world. It has no scale.
	Eye mgl32.Mat4
	// FieldOfView is vertical, in degrees.
	FieldOfView float32
	// Hide is an object that is not drawn, because the eye is inside it.
	Hide scene.Ref
}

// At returns the view from a pose, with the default field of view.
func At(pose scene.Pose) View {
	return View{Eye: pose.Matrix(), FieldOfView: new(scene.Camera).FieldOfView()}
}

// Position returns where the eye is.
func (v View) Position() mgl32.Vec3 { return v.Eye.Col(3).Vec3() }

// Pose returns the eye's position and angles.
func (v View) Pose() scene.Pose {
	var m mgl64.Mat4
	for i, x := range v.Eye {
		m[i] = float64(x)
	}
	return scene.Pose{v.Eye[12], v.Eye[13], v.Eye[14]}.WithRotation(mgl64.Mat4ToQuat(m).Normalize())
}

// Slope returns half the picture's height at a distance of 1.
func (v View) Slope() float32 { return float32(slope(v.FieldOfView)) }

func slope(fieldOfView float32) float64 {
	return math.Tan(mgl64.DegToRad(mgl64.Clamp(float64(fieldOfView), 0.001, 179)) / 2)
}

// Ray returns the line of sight through x, y, counted from the top left corner
// of a picture w wide and h high. The direction has length 1.
func (v View) Ray(x, y, w, h float32) (origin, direction mgl32.Vec3) {
	step := 2 * v.Slope() / h
	return v.Position(), v.Eye.Mat3().Mul3x1(mgl32.Vec3{(x - w/2) * step, (h/2 - y) * step, -1}).Normalize()
}

// PickRay returns the ray that finds what is shown at x, y, which are as for Ray.
func (v View) PickRay(x, y, w, h float32) ray.Ray {
	origin, direction := v.Ray(x, y, w, h)
	return ray.Ray{
		From: origin, Direction: direction, Reach: math.Inf(1), Pixel: float64(2 * v.Slope() / h), Eye: &v.Eye,
		Skip: func(p *scene.Placement) bool { return v.Hide == scene.To(p.ID) },
	}
}

// Project returns where a point of the world falls in a picture w wide and h
// high. That may be outside it. ok is false if the point is not ahead of the eye.
func (v View) Project(point mgl32.Vec3, w, h float32) (x, y float32, ok bool) {
	p := v.Eye.Mat3().Transpose().Mul3x1(point.Sub(v.Position()))
	step := 2 * v.Slope() / h * -p.Z()
	x, y = w/2+p.X()/step, h/2-p.Y()/step
	if !(p.Z() < 0) || !finite(x, y) {
		return 0, 0, false
	}
	return x, y, true
}

func finite(values ...float32) bool {
	for _, v := range values {
		if !(v >= -math.MaxFloat32 && v <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
