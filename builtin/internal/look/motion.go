package look

import (
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var motionHandlers = []client.Handler{
	{Func: smooth, Spec: client.Spec{
		Name: "look.smooth", Format: "f?i", Args: "seconds object",
		Help: "shows each later move gradually, over the time between the server's ticks: for one object, or if that is left out for the camera and every object without a time of its own. Steady moves wait in a [jitter buffer](games.md#other-players). 0 turns it off.",
	}},
	{Func: teleport, Spec: client.Spec{
		Name: "look.teleport", Format: "i[nf", Args: "object pose",
		Help: "moves an object with no smoothing.",
	}},
	{Func: poses, Spec: client.Spec{
		Name: "look.poses", Format: "[ni[nf", Args: "objects values",
		Help: "moves many objects. Each gets the same number of values: 3 for a position, 6 for a whole pose.",
	}},
	{Func: objects, Spec: client.Spec{
		Name: "look.objects", Format: "[nii[nf", Args: "objects mesh values",
		Help: "creates or moves many objects with one mesh, likewise.",
	}},
	{Func: packed, Spec: client.Spec{
		Name: "look.packed", Format: "sb?i", Args: "layout records first",
		Help: "updates many objects from packed records, by a layout such as `id:u16 x:i16*0.01 spin:u8*1.40625`. With no `id` field they count up from `first`.",
	}},
	{Func: velocity, Spec: client.Spec{
		Name: "look.velocity", Format: "i[nf", Args: "object rates",
		Help: "adds to an object's pose every second: up to three speeds, then three rates of turn. `[]` stops it.",
	}},
	{Func: cycle, Spec: client.Spec{
		Name: "look.cycle", Format: "if[ni", Args: "object rate meshes",
		Help: "shows an object as each of some meshes in turn, `rate` of them a second. `[]` stops it.",
	}},
}

func smooth(c *client.Call) error {
	seconds, err := arg.Number(c, 0, "the time", 0, 60)
	if err != nil {
		return err
	}
	ref := arg.Ref(c, 1)
	return c.Stage(func(s *scene.Scene) error {
		if !ref.Set {
			s.Smoothing = seconds
			return nil
		}
		o := s.Objects.Edit(ref.ID)
		if o == nil {
			return arg.NoObject(ref.ID)
		}
		m := s.Motion(ref.ID, o)
		m.Smoothing, m.Smoothed = seconds, true
		return nil
	})
}

func teleport(c *client.Call) error {
	id, pose := c.Int(0), arg.ReadPose(c, 1, 6)
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		s.Teleport(id, o, pose.Values())
		return nil
	})
}

// readMany copies a list of objects and the values that they share equally.
func readMany(c *client.Call, valuesArg int) (ids []int32, values []float32, each int, err error) {
	ids, values = c.Ints(0), c.Floats(valuesArg)
	if len(ids) > 0 {
		each = len(values) / len(ids)
	}
	if each > 6 || each*len(ids) != len(values) {
		return nil, nil, 0, fmt.Errorf("%d values do not make one pose, of 6 values at most, for each of %d objects", len(values), len(ids))
	}
	return slices.Clone(ids), slices.Clone(values), each, nil
}

func poses(c *client.Call) error {
	ids, values, each, err := readMany(c, 1)
	if err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) (err error) {
		for i, id := range ids {
			if o := s.Objects.Edit(int(id)); o != nil {
				s.Move(int(id), o, values[i*each:][:each])
			} else if err == nil {
				err = arg.NoObject(int(id))
			}
		}
		return err
	})
}

func objects(c *client.Call) error {
	ids, values, each, err := readMany(c, 2)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := c.CheckID(int(id)); err != nil {
			return err
		}
	}
	mesh := c.Int(1)
	return c.Stage(func(s *scene.Scene) error {
		for i, id := range ids {
			if err := s.Place(int(id), mesh, values[i*each:][:each]); err != nil {
				return err
			}
		}
		return nil
	})
}

func velocity(c *client.Call) error {
	id, given := c.Int(0), arg.ReadPose(c, 1, 6)
	var rates scene.Pose
	copy(rates[:], given.Values())
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		s.Motion(id, o).Velocity = rates
		return nil
	})
}

func cycle(c *client.Call) error {
	const most = 256
	id, meshes := c.Int(0), c.Ints(2)
	rate, err := arg.Number(c, 1, "the rate", 0, 1000)
	if err != nil {
		return err
	}
	if len(meshes) > most {
		return fmt.Errorf("more than the limit of %d meshes in a cycle", most)
	}
	meshes = slices.Clone(meshes)
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		m := s.Motion(id, o)
		m.Cycle, m.CycleRate, m.CycleStart = meshes, rate, s.Time
		return nil
	})
}
