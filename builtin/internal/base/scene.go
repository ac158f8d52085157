package base

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var sceneHandlers = []client.Handler{
	{Func: clearScene, Spec: client.Spec{
		Name: "clear", Format: "#", Flags: client.Staged,
		Help: "removes all objects and lights. Meshes, textures and sounds stay.",
	}},
	{Func: camera, Spec: client.Spec{
		Name: "camera", Format: "[nf", Args: "pose", Flags: client.Staged,
		Help: "sets the camera's pose.",
	}},
	{Func: object, Spec: client.Spec{
		Name: "object", Format: "ii[nf", Args: "object mesh pose", Flags: client.Staged,
		Help: "creates or moves an object and binds its mesh, which may arrive later. A short pose leaves the other values alone.",
	}},
	{Func: light, Spec: client.Spec{
		Name: "light", Format: "ii[nf", Args: "light kind position", Flags: client.Staged,
		Help: "creates or moves a light: kind 0 is a point, 1 shines from the position towards the origin, and 2 is ambient.",
	}},
	{Func: fog, Spec: client.Spec{
		Name: "fog", Format: "iiff", Args: "color kind in out", Flags: client.Staged,
		Help: "fades things to a colour between two distances: kind 0 linearly, 1 exponentially, 2 by the exponent's square. `out` <= `in` turns it off.",
	}},
	{Func: meshPoints, Spec: client.Spec{
		Name: "meshPTS", Format: "ii[nf", Args: "mesh first xyz", Flags: client.Staged,
		Help: "overwrites a mesh's vertices from the first one on, creating or growing it. A gap is zeros.",
	}},
	{Func: meshTriangles, Spec: client.Spec{
		Name: "meshTRI", Format: "ii[ni", Args: "mesh first indices", Flags: client.Staged,
		Help: "overwrites a mesh's triangles likewise. Each is drawn, from both sides, once its vertices exist.",
	}},
}

func clearScene(c *client.Call) error {
	return c.Stage(func(s *scene.Scene) error {
		s.Clear()
		return nil
	})
}

func camera(c *client.Call) error {
	pose := arg.ReadPose(c, 0, 6)
	return c.Stage(func(s *scene.Scene) error {
		s.MoveCamera(pose.Values(), true)
		return nil
	})
}

func object(c *client.Call) error {
	id := c.Int(0)
	if err := c.CheckID(id); err != nil {
		return err
	}
	return c.Batch.Place(c.Author, int32(c.Line), id, c.Int(1), arg.Floats(c, 2, 6))
}

func light(c *client.Call) error {
	id, kind, position := c.Int(0), c.Int(1), arg.ReadPose(c, 2, 3)
	if kind < scene.PointLight || kind > scene.AmbientLight {
		return fmt.Errorf("the type must be 0 (point), 1 (directional) or 2 (ambient), not %d", kind)
	}
	if err := c.CheckID(id); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		l := scene.Light{Color: 0xffffff, Strength: 1}
		if old := s.Lights.Get(id); old != nil {
			l = *old
		}
		l.Type = kind
		copy(l.Position[:], position.Values())
		return s.PutLight(id, l)
	})
}

func fog(c *client.Call) error {
	color, err := arg.Color(c, 0)
	if err != nil {
		return err
	}
	f := &scene.Fog{Color: color, Type: c.Int(1)}
	if f.Type < 0 || f.Type > 2 {
		return fmt.Errorf("the type must be 0, 1 or 2, not %d", f.Type)
	}
	if f.In, err = arg.Number(c, 2, "in", -math.MaxFloat32, math.MaxFloat32); err != nil {
		return err
	}
	if f.Out, err = arg.Number(c, 3, "out", -math.MaxFloat32, math.MaxFloat32); err != nil {
		return err
	}
	if f.Out <= f.In {
		f = nil
	}
	return c.Stage(func(s *scene.Scene) error {
		s.Fog = f
		return nil
	})
}

func meshPoints(c *client.Call) error {
	gaps := false
	err := arg.EditMesh(c, c.Floats(2), 3, func(v []float32) (mgl32.Vec3, error) {
		if v[0]-v[0] != 0 || v[1]-v[1] != 0 || v[2]-v[2] != 0 {
			gaps = true
			return scene.NoPoint, nil
		}
		return mgl32.Vec3(v), nil
	}, scene.MeshEditor.Positions)
	if gaps {
		c.Warn("meshPTS: points that are not numbers are left out")
	}
	return err
}

func meshTriangles(c *client.Call) error {
	return arg.EditMesh(c, c.Ints(2), 3, arg.Indices[[3]int32], scene.MeshEditor.Triangles)
}
