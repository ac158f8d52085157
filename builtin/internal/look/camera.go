package look

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var cameraHandlers = []client.Handler{
	{Func: fieldOfView, Spec: client.Spec{
		Name: "look.fov", Format: "f", Args: "degrees",
		Help: "sets the vertical field of view, which is 60 at first.",
	}},
	{Func: cut, Spec: client.Spec{
		Name: "look.cut", Format: "[nf", Args: "pose",
		Help: "sets the camera's pose with no smoothing.",
	}},
	{Func: orbit, Spec: client.Spec{
		Name: "look.orbit", Format: "[nf", Args: "point",
		Help: "lets the user orbit a point, starting from the camera's position. With `[]` the camera frames the whole scene, as it does at first.",
	}},
	{Func: fly, Spec: client.Spec{
		Name: "look.fly", Format: "f", Args: "speed",
		Help: "lets the user fly freely, starting from the camera's pose.",
	}},
	{Func: attach(scene.Follow), Spec: client.Spec{
		Name: "look.follow", Format: "i[nf", Args: "object offset",
		Help: "has the camera trail an object, at an offset in the object's frame, and look at it. It comes nearer where a wall is in the way.",
	}},
	{Func: aim, Spec: client.Spec{
		Name: "look.aim", Format: "[nf?i", Args: "offset mouse",
		Help: "has the following camera look at an offset from its object. With `mouse` 1, the captured mouse turns it, and the object's own turns do not.",
	}},
	{Func: attach(scene.FirstPerson), Spec: client.Spec{
		Name: "look.firstPerson", Format: "i[nf", Args: "object offset",
		Help: "puts the eye at an offset in an object, which is not drawn, and lets the user look around.",
	}},
	{Func: up, Spec: client.Spec{
		Name: "look.up", Format: "s", Args: "axis",
		Help: "says which axis is up, `y` or `z`, for the user's camera, the sky, ambient light, labels and particles. Poses mean what they did.",
	}},
	{Func: fixed, Spec: client.Spec{
		Name: "look.fixed", Format: "#",
		Help: "gives the camera back to the `camera` message alone.",
	}},
}

func fieldOfView(c *client.Call) error {
	degrees, err := arg.Number(c, 0, "the field of view", 1, 170)
	if err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		s.Camera.Zoom = degrees
		return nil
	})
}

func cut(c *client.Call) error {
	pose := arg.ReadPose(c, 0, 6)
	return c.Stage(func(s *scene.Scene) error {
		s.MoveCamera(pose.Values(), false)
		return nil
	})
}

func setRig(c *client.Call, rig scene.Rig, target int, point mgl32.Vec3, speed float32) error {
	return c.Stage(func(s *scene.Scene) error {
		camera := &s.Camera
		camera.Rig, camera.Target, camera.Point, camera.Speed = rig, target, point, speed
		camera.Aim, camera.MouseLook = mgl32.Vec3{}, false
		camera.Epoch++
		return nil
	})
}

func orbit(c *client.Call) error {
	if len(c.Floats(0)) == 0 {
		return setRig(c, scene.Automatic, 0, mgl32.Vec3{}, 0)
	}
	return setRig(c, scene.Orbit, 0, arg.Vector(c, 0), 0)
}

func fly(c *client.Call) error {
	speed, err := arg.Number(c, 0, "the speed", 1e-9, 1e9)
	if err != nil {
		return err
	}
	return setRig(c, scene.Fly, 0, mgl32.Vec3{}, speed)
}

func attach(rig scene.Rig) func(*client.Call) error {
	return func(c *client.Call) error { return setRig(c, rig, c.Int(0), arg.Vector(c, 1), 0) }
}

func aim(c *client.Call) error {
	offset, mouse := arg.Vector(c, 0), c.Int(1) != 0
	return c.Stage(func(s *scene.Scene) error {
		if s.Camera.Rig != scene.Follow {
			return errors.New("the camera follows no object; send look.follow first")
		}
		s.Camera.Aim, s.Camera.MouseLook = offset, mouse
		return nil
	})
}

func up(c *client.Call) error {
	axis := strings.ToLower(c.Text(0))
	if axis != "y" && axis != "z" {
		return fmt.Errorf("the axis must be y or z, not %q", client.Abbreviate(c.Text(0)))
	}
	return c.Stage(func(s *scene.Scene) error {
		if s.ZUp != (axis == "z") {
			s.ZUp = axis == "z"
			s.Camera.Epoch++
		}
		return nil
	})
}

func fixed(c *client.Call) error { return setRig(c, scene.Fixed, 0, mgl32.Vec3{}, 0) }
