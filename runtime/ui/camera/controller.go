package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// Controller moves the camera. Its zero value is ready to use.
type Controller struct {
	// Sensitivity scales how far the mouse turns the view. 0 means 1.
	Sensitivity float32

	// Rays, if not nil, keeps a following camera out of walls.
	Rays *ray.Caster

	rig    scene.Rig
	epoch  uint64
	target int
	// shown eases towards goal, once placed.
	shown, goal orbit
	placed      bool
	// steered is true once the user has taken over.
	steered bool
	// offset is what the user has added to a camera that is tied to an object.
	offset struct{ spin, pitch, notches float64 }
	// pulled is the share of its distance by which a wall has brought a following camera nearer.
	pulled    float64
	mouseLook bool
	framing   framing
	user      user
}

// Handle takes one of the user's events, for the next Update. It reports whether
// the event steers the camera. Pass every Up and FocusLost, even those that
// something else has used.
func (c *Controller) Handle(e input.Event) bool { return c.user.handle(e, c.rig) }

// WantsCapture reports whether the mouse should be captured, for looking around.
func (c *Controller) WantsCapture() bool { return c.rig == scene.FirstPerson || c.mouseLook }

// Resume goes on from where an earlier controller was, under a camera that has been set again.
func (c *Controller) Resume(earlier Controller, cam scene.Camera) {
	earlier.epoch, earlier.user, earlier.Sensitivity = cam.Epoch, c.user, c.Sensitivity
	*c = earlier
}

// Settle is Update with the camera already where it is heading.
func (c *Controller) Settle(s *scene.Scene, width, height float32) View {
	return c.Update(s, width, height, math.Inf(1))
}

// Update returns the view after dt more seconds, for a picture whose size is in
// canvas units.
func (c *Controller) Update(s *scene.Scene, width, height float32, dt float64) View {
	cam, moves := &s.Camera, c.user.take(c.Sensitivity)
	if cam.Rig != c.rig || cam.Epoch != c.epoch || cam.Target != c.target || moves.home {
		*c = Controller{Sensitivity: c.Sensitivity, Rays: c.Rays, rig: cam.Rig, epoch: cam.Epoch, target: cam.Target, user: c.user}
	}
	c.mouseLook = cam.MouseLook
	if !math.IsInf(dt, 1) {
		dt = min(dt, 0.1) // after a rest, a move starts from its beginning
	}
	view := View{Eye: s.ShownCamera().Matrix(), FieldOfView: cam.FieldOfView()}
	// The rigs work with Y up.
	upright := s.Upright().Mat4()
	switch cam.Rig {
	case scene.Automatic, scene.Orbit:
		view.Eye = upright.Mul4(c.orbit(s, moves, float64(max(width, 1)), float64(max(height, 1)), dt))
	case scene.Fly:
		view.Eye = upright.Mul4(c.fly(s, moves, min(dt, 0.1)))
	case scene.Follow:
		if target, _, ok := s.Transform(cam.Target); ok {
			view.Eye = upright.Mul4(c.follow(s, target, moves, dt))
		}
	case scene.FirstPerson:
		if target, _, ok := s.Transform(cam.Target); ok {
			view.Eye, view.Hide = c.ride(target.Mul4(upright), level(s, cam.Point), moves), scene.To(cam.Target)
		}
	}
	view.Eye = view.Eye.Mul4(s.Effects.Shake.Matrix())
	if !finite(view.Eye[:]...) {
		view.Eye, c.placed = mgl32.Ident4(), false
	}
	return view
}

// These set the feel of the mouse.
const (
	orbitDegrees = 0.35 // for a canvas unit
	lookDegrees  = 0.15
	zoomStep     = 1.15 // for a notch of the wheel
)

func (c *Controller) orbit(s *scene.Scene, m moves, width, height, dt float64) mgl32.Mat4 {
	cam, slope := &s.Camera, slope(s.Camera.FieldOfView())
	if !c.steered || !c.placed {
		point := level(s, cam.Point)
		offset := wide(level(s, s.ShownCamera().Position())).Sub(wide(point))
		if cam.Rig == scene.Orbit && cam.Posed && offset.Len() > 0 {
			c.goal, c.placed = lookAt(wide(point), offset), false
		} else {
			c.placed = c.placed && c.framing.box.Filled
			c.framing.update(s, dt)
			box := c.framing.box.Transform(new(s.Upright().Transpose().Mat4()))
			if cam.Rig == scene.Orbit {
				box = around(box, point)
			}
			c.goal = frame(box, slope, width/height)
		}
	}
	g := &c.goal
	g.spin -= m.turn.X() * orbitDegrees
	g.pitch = mgl64.Clamp(g.pitch-m.turn.Y()*orbitDegrees, -90, 90)
	g.center = g.center.Add(g.axes().Mul3x1(mgl64.Vec3{-m.pan.X(), m.pan.Y()}).Mul(2 * slope * g.distance / height))
	if m.notches != 0 {
		// Any closer, and float32 could not tell the eye from the centre.
		g.distance = mgl64.Clamp(g.distance*math.Pow(zoomStep, -m.notches), max(1e-12, g.center.Len()*1e-5), 1e15)
	}
	c.steered = c.steered || m.any()
	if c.steered {
		return c.ease(dt, 25)
	}
	return c.ease(dt, 4)
}

// level returns a vector of the world's with Y up.
func level(s *scene.Scene, v mgl32.Vec3) mgl32.Vec3 { return s.Upright().Transpose().Mul3x1(v) }

// around returns the least box that holds box and has center as its middle.
func around(box scene.Box, center mgl32.Vec3) scene.Box {
	box.Add(center)
	mirror := center.Mul(2)
	return box.Union(scene.Box{Min: mirror.Sub(box.Max), Max: mirror.Sub(box.Min), Filled: true})
}

// ease moves what is shown towards the goal, by all but 1/e in 1/rate seconds.
func (c *Controller) ease(dt, rate float64) mgl32.Mat4 {
	if !c.placed {
		c.shown, c.placed = c.goal, true
	}
	c.shown = c.shown.towards(c.goal, 1-math.Exp(-rate*dt))
	return c.shown.pose().Matrix()
}

func (c *Controller) fly(s *scene.Scene, m moves, dt float64) mgl32.Mat4 {
	heading := c.user.heading()
	c.offset.notches = mgl64.Clamp(c.offset.notches+m.notches, -60, 60)
	if !c.steered {
		start := s.ShownCamera()
		if s.ZUp {
			start = View{Eye: s.Upright().Transpose().Mat4().Mul4(start.Matrix())}.Pose()
		}
		if !m.any() && heading.Len() == 0 {
			return start.Matrix()
		}
		c.goal = orbit{center: wide(start.Position()), spin: float64(start[5]), pitch: math.Remainder(float64(start[3]), 360)}
		c.steered = true
	}
	g, look := &c.goal, m.turn.Add(m.pan)
	g.spin -= look.X() * lookDegrees
	g.pitch = mgl64.Clamp(g.pitch-look.Y()*lookDegrees, -90, 90)
	speed := float64(s.Camera.Speed)
	if speed <= 0 {
		speed = 5
	}
	step := g.axes().Mul3x1(mgl64.Vec3{heading.X(), 0, heading.Z()}).Add(mgl64.Vec3{0, heading.Y(), 0})
	g.center = g.center.Add(step.Mul(speed * math.Pow(zoomStep, c.offset.notches) * dt))
	return g.pose().Matrix()
}

func (c *Controller) ride(target mgl32.Mat4, point mgl32.Vec3, m moves) mgl32.Mat4 {
	o := &c.offset
	o.spin = math.Remainder(o.spin-m.turn.X()*lookDegrees, 360)
	o.pitch = mgl64.Clamp(o.pitch-m.turn.Y()*lookDegrees, -90, 90)
	return target.Mul4(orbit{center: wide(point), spin: o.spin, pitch: o.pitch}.pose().Matrix())
}
