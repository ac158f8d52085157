package camera

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

const width, height, tick = 800, 600, 1.0 / 60

// world returns a scene with a cube of some size, object 1, at a pose.
func world(t *testing.T, size float32, pose ...float32) *scene.Scene {
	s := scene.New(scene.DefaultLimits())
	h := size / 2
	if s.PutMesh(1, &scene.Mesh{Positions: []mgl32.Vec3{{-h, -h, -h}, {h, h, h}}, Cloud: true}) != nil || s.Place(1, 1, pose) != nil {
		t.Fatal("no scene")
	}
	return s
}

func move(s *scene.Scene, pose ...float32) {
	s.Move(1, s.Objects.Edit(1), pose)
	s.Touch()
}

// rest updates the camera until its view has stayed the same for 5 s.
func rest(t *testing.T, c *Controller, s *scene.Scene) View {
	t.Helper()
	last, still := View{}, 0.0
	for range 2000 {
		if v := c.Update(s, width, height, tick); v != last {
			last, still = v, 0
		} else if still += tick; still >= 5 {
			return v
		}
	}
	t.Fatal("the camera never comes to rest")
	return View{}
}

func drag(c *Controller, button string, dx, dy float32) {
	c.Handle(input.Event{Kind: input.Down, Name: button})
	c.Handle(input.Event{Kind: input.Move, DX: dx, DY: dy})
	c.Handle(input.Event{Kind: input.Up, Name: button})
}

func wantPose(t *testing.T, v View, want scene.Pose) {
	t.Helper()
	for i, got := range v.Pose() {
		if mgl32.Abs(got-want[i]) > 0.01 {
			t.Fatalf("got pose %v, want %v", v.Pose(), want)
		}
	}
}

func wantFramed(t *testing.T, v View, box scene.Box, w, h float32) {
	t.Helper()
	var widest float32
	for i := range 8 {
		corner := box.Min
		for axis := range 3 {
			if i>>axis&1 == 1 {
				corner[axis] = box.Max[axis]
			}
		}
		x, y, ok := v.Project(corner, w, h)
		if !ok {
			t.Fatalf("%v is behind the eye", corner)
		}
		widest = max(widest, mgl32.Abs(2*x/w-1), mgl32.Abs(2*y/h-1))
	}
	if widest > 1 || widest < 0.5 {
		t.Errorf("%v takes %v of the picture", box, widest)
	}
}

func TestRayAndProjectAgree(t *testing.T) {
	pose := scene.Pose{1, 2, 3, 20, -30, 140}
	v := At(pose)
	wantPose(t, v, pose)
	origin, direction := v.Ray(100, 450, width, height)
	if x, y, ok := v.Project(origin.Add(direction.Mul(7)), width, height); !ok || mgl32.Abs(x-100)+mgl32.Abs(y-450) > 0.01 {
		t.Errorf("got %v %v %v", x, y, ok)
	}
	if _, _, ok := v.Project(origin.Sub(direction), width, height); ok {
		t.Error("a point behind the eye was projected")
	}
	if _, top := At(scene.Pose{}).Ray(width/2, 0, width, height); mgl32.Abs(top.Y()-0.5) > 1e-6 {
		t.Errorf("the top of the picture is along %v, want 30 degrees up", top)
	}
}

func TestAutomaticFramesEveryScale(t *testing.T) {
	for _, size := range []float32{1e-3, 1, 1e4} {
		s := world(t, size, 5*size, 0, -size)
		wantFramed(t, new(Controller).Settle(s, width, height), s.Bounds(), width, height)
		wantFramed(t, new(Controller).Settle(s, 200, 900), s.Bounds(), 200, 900)
	}
}

func TestAutomaticHoldsStillThenFollowsChange(t *testing.T) {
	var c Controller
	s := world(t, 1)
	var still View
	for i := range 1800 {
		sin, cos := math.Sincos(float64(i) * tick * 2)
		move(s, float32(5*sin), 0, float32(5*cos))
		v := c.Update(s, width, height, tick)
		if i > 900 && v != still {
			t.Fatalf("the camera moved in frame %d", i)
		}
		still = v
	}
	move(s, 300, 0, 0)
	wantFramed(t, rest(t, &c, s), s.Bounds(), width, height)
}

func TestOrbitPanZoom(t *testing.T) {
	var c Controller
	s := world(t, 1)
	s.MoveCamera([]float32{0, 0, 10}, false)
	s.Camera.Rig = scene.Orbit
	wantPose(t, rest(t, &c, s), scene.Pose{0, 0, 10})
	drag(&c, input.MouseLeft, -90/orbitDegrees, 0)
	wantPose(t, rest(t, &c, s), scene.Pose{10, 0, 0, 0, 0, 90})
	c.Handle(input.Event{Kind: input.Wheel, DY: 1})
	wantPose(t, rest(t, &c, s), scene.Pose{10 / zoomStep, 0, 0, 0, 0, 90})
	drag(&c, input.MouseRight, 50, 20)
	if x, y, _ := rest(t, &c, s).Project(mgl32.Vec3{}, width, height); mgl32.Abs(x-450)+mgl32.Abs(y-320) > 0.1 {
		t.Errorf("the centre went to %v %v, not with the mouse", x, y)
	}
	s.Camera.Epoch++
	wantPose(t, rest(t, &c, s), scene.Pose{0, 0, 10})
}

func TestFixedIgnoresTheUserAndShakes(t *testing.T) {
	var c Controller
	s := world(t, 1)
	s.MoveCamera([]float32{1, 2, 3, 0, 0, 90}, false)
	s.Camera.Zoom, s.Effects.Shake = 30, scene.Pose{0, 0, -1}
	drag(&c, input.MouseLeft, 50, 50)
	v := rest(t, &c, s)
	if wantPose(t, v, scene.Pose{0, 2, 3, 0, 0, 90}); v.FieldOfView != 30 {
		t.Errorf("field of view %v", v.FieldOfView)
	}
}

func TestFly(t *testing.T) {
	var c Controller
	s := world(t, 1)
	s.Camera.Rig, s.Camera.Speed, s.Camera.Pose = scene.Fly, 3, scene.Pose{0, 1, 0, 0, 0, 90}
	rest(t, &c, s)
	c.Handle(input.Event{Kind: input.Down, Name: "w"})
	for range 60 {
		c.Update(s, width, height, tick)
	}
	c.Handle(input.Event{Kind: input.FocusLost})
	wantPose(t, rest(t, &c, s), scene.Pose{-3, 1, 0, 0, 0, 90})
}

func TestFollowAndFirstPerson(t *testing.T) {
	var c Controller
	s := world(t, 1)
	s.Camera.Rig, s.Camera.Target, s.Camera.Point = scene.Follow, 1, mgl32.Vec3{0, 4, 4}
	wantPose(t, rest(t, &c, s), scene.Pose{0, 4, 4, -45, 0, 0})
	move(s, 10, 0, 0, 0, 0, 90)
	wantPose(t, rest(t, &c, s), scene.Pose{14, 4, 0, -45, 0, 90})

	s.Camera.Rig, s.Camera.Point = scene.FirstPerson, mgl32.Vec3{0, 2, 0}
	rest(t, &c, s)
	c.Handle(input.Event{Kind: input.Move, Captured: true, DX: 30 / lookDegrees, DY: -10 / lookDegrees})
	v := rest(t, &c, s)
	if wantPose(t, v, scene.Pose{10, 2, 0, 10, 0, 60}); v.Hide != scene.To(1) || !c.WantsCapture() {
		t.Errorf("hides %v, wants capture %v", v.Hide, c.WantsCapture())
	}
	s.RemoveObject(1)
	wantPose(t, rest(t, &c, s), scene.Pose{})
}

func TestAbsurdScenesComeToRest(t *testing.T) {
	for rig := scene.Automatic; rig <= scene.FirstPerson; rig++ {
		for _, size := range []float32{0, 1e-40, 1e25, math.MaxFloat32} {
			var c Controller
			s := world(t, size, size/2)
			s.Camera.Rig, s.Camera.Target, s.Camera.Point = rig, 1, mgl32.Vec3{size, size, size}
			rest(t, &c, s)
			move(s, -size/2)
			rest(t, &c, s)
			c.Handle(input.Event{Kind: input.Wheel, DY: -1e9})
			if v := rest(t, &c, s); !finite(v.Eye[:]...) {
				t.Errorf("%v at size %g: %v", rig, size, v.Eye)
			}
		}
	}
}

func TestAFollowingCameraStaysOutOfWalls(t *testing.T) {
	s, c := scene.New(scene.DefaultLimits()), Controller{Rays: &ray.Caster{}}
	cube, _ := shape.Std("cube")
	if err := errors.Join(s.PutMesh(1, cube), s.Place(1, 1, []float32{0, 0, 0, 0, 0, 90}), s.Place(2, 1, []float32{0, 2, 5.5})); err != nil {
		t.Fatal(err)
	}
	s.Camera = scene.Camera{Rig: scene.Follow, Target: 1, Point: mgl32.Vec3{0, 2, 10}, Aim: mgl32.Vec3{0, 2, 0}, MouseLook: true}
	wantPose(t, c.Settle(s, 800, 600), scene.Pose{0, 2, 4.6})
	c.Handle(input.Event{Kind: input.Move, DX: -90 / lookDegrees, Captured: true})
	wantPose(t, c.Settle(s, 800, 600), scene.Pose{10, 2, 0, 0, 0, 90})
	if !c.WantsCapture() {
		t.Error("it does not want the mouse")
	}
}
