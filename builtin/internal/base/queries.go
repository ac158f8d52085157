package base

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/guest"
)

var sceneQueries = []client.Query{
	{
		Name: "object", Args: "object int", Func: queryObject, Optional: true,
		Help: "returns an object, if it exists.",
		Result: `struct {
			Mesh int
			// Pose is relative to the object's parent, if it has one.
			Pose  Pose
			Scale Vec3
			// Color is RGB, or -1 if the object has none of its own.
			Color   int
			Opacity float32
			Visible bool
			// World is its position in the world, after its parents' poses.
			World Vec3
		}`,
	},
	{
		Name: "pose", Args: "object int", Result: "Pose", Func: queryPose, Optional: true,
		Help: "returns an object's pose, if it exists.",
	},
	{
		Name: "objects", Result: "[]ID", Help: "returns the ID of every object, in rising order.",
		Func: func(c *client.Call) []any { return []any{guest.PackIDs(c.Preview().Objects.IDs())} },
	},
	{
		Name: "poses", Args: "objects []ID", Result: "[]Pose", Func: queryPoses,
		Help: "returns the pose of each of some objects. That of an absent one is zero.",
	},
	{
		Name: "camera", Result: "Pose", Help: "returns the pose that the world last gave the camera.",
		Func: func(c *client.Call) []any { return []any{c.Preview().Camera.Pose[:]} },
	},
}

func queryObject(c *client.Call) []any {
	s := c.Preview()
	o := s.Objects.Get(c.Int(0))
	if o == nil {
		return nil
	}
	color := -1
	if o.Colored {
		color = int(o.Color)
	}
	world, _, _ := s.Transform(c.Int(0))
	return []any{o.Mesh, o.Pose[:], o.Scale[:], color, o.Opacity, !o.Hidden, world[12:15]}
}

func queryPose(c *client.Call) []any {
	if o := c.Preview().Objects.Get(c.Int(0)); o != nil {
		return []any{o.Pose[:]}
	}
	return nil
}

func queryPoses(c *client.Call) []any {
	s, ids := c.Preview(), guest.UnpackIDs(c.Bytes(0))
	ids = ids[:min(len(ids), s.Limits.Objects)] // or a small question could have a huge answer
	poses := make([]float32, 0, 6*len(ids))
	for _, id := range ids {
		var pose scene.Pose
		if o := s.Objects.Get(id); o != nil {
			pose = o.Pose
		}
		poses = append(poses, pose[:]...)
	}
	return []any{poses}
}
