package scene

import "github.com/go-gl/mathgl/mgl32"

// Rig is who moves the camera.
type Rig int

// The rigs.
const (
	// Automatic lets the user orbit a camera that frames the scene.
	Automatic Rig = iota
	// Fixed is wherever the world last put the camera.
	Fixed
	// Orbit lets the user orbit Camera.Point, starting from Camera.Pose.
	Orbit
	// Fly lets the user fly freely at Camera.Speed, starting from Camera.Pose.
	Fly
	// Follow trails Camera.Target at Camera.Point in its frame, and looks at it.
	Follow
	// FirstPerson sits at Camera.Point in Camera.Target's frame, and lets the
	// user look around. The target is not drawn.
	FirstPerson
)

// String returns the rig's name in messages and in the dump.
func (r Rig) String() string {
	return [...]string{"automatic", "fixed", "orbit", "fly", "follow", "firstPerson"}[r]
}

// Camera is what the world has said about the view. Where the user has taken it
// from there is not part of the scene.
type Camera struct {
	Pose Pose
	// Posed is true once the world has set Pose.
	Posed bool
	Rig   Rig
	// Target, Point and Speed mean what Rig says.
	Target int
	Point  mgl32.Vec3
	Speed  float32
	// Aim is what a following camera looks at, in its target's frame. With MouseLook the
	// captured mouse turns it, and the target's angles do not count.
	Aim       mgl32.Vec3
	MouseLook bool
	// Zoom is the vertical field of view in degrees, or 0 for the default.
	Zoom float32
	// Epoch changes when the world sets the pose or the rig, which drops the
	// user's own moves.
	Epoch uint64

	glide glide
}

// FieldOfView returns the vertical field of view in degrees.
func (c *Camera) FieldOfView() float32 {
	if c.Zoom == 0 {
		return 60
	}
	return c.Zoom
}

// SameView reports whether another camera has the same pose and rig.
func (c *Camera) SameView(other Camera) bool {
	other.Epoch, other.Zoom, other.glide = c.Epoch, c.Zoom, c.glide
	return *c == other
}

// MoveCamera sets the first values of the camera's pose, gradually if smooth is
// true and the scene is smoothed.
func (s *Scene) MoveCamera(pose []float32, smooth bool) {
	c := &s.Camera
	if smooth && c.Posed {
		c.glide.add(c.Pose, s, s.Smoothing)
	} else {
		c.glide = glide{}
	}
	copy(c.Pose[:], pose)
	c.Posed = true
	c.Epoch++
	if c.Rig == Automatic {
		c.Rig = Fixed
	}
}

// ShownCamera returns the camera's pose with smoothing.
func (s *Scene) ShownCamera() Pose { return s.Camera.glide.shown(s.Camera.Pose, s.Time) }
