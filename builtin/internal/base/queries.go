package base

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/guest"
)

// sceneQueries are what code can ask about the scene. IDs are answered one to a
// value, or as packed bytes, since an array holds only 32 bits.
var sceneQueries = map[string]func(*client.Call) []any{
	"object": queryObject,
	"objects": func(c *client.Call) []any {
		return []any{guest.PackIDs(c.Preview().Objects.IDs())}
	},
	"poses": queryPoses,
	"camera": func(c *client.Call) []any {
		return []any{c.Preview().Camera.Pose[:]}
	},
}

// queryObject answers nothing if the object is absent.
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

// queryPoses answers six values for each ID, which are zeros if it is absent.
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
