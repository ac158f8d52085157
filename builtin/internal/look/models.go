package look

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxSpeed = 1000
	// maxFade is in seconds.
	maxFade = 3600
)

func (n *nameChecker) modelHandlers() []client.Handler {
	return []client.Handler{
		{Func: n.play, Spec: client.Spec{
			Name: "look.play", Format: "is?ffs", Args: "object clip speed fade ending",
			Help: "plays a clip of an object's mesh, by its name or else its index, from its start. It blends from what was playing over `fade` seconds. " +
				"Speed is 1 unless given, and 0 holds the pose. The ending is `loop` (the default) or `stay`.",
		}},
		{Func: seek, Spec: client.Spec{
			Name: "look.seek", Format: "if", Args: "object seconds",
			Help: "moves to a time in the clip that an object plays.",
		}},
		{Func: playSpeed, Spec: client.Spec{
			Name: "look.playSpeed", Format: "if", Args: "object speed",
			Help: "changes the speed of that clip, from where it is. 0 pauses it.",
		}},
		{Func: n.blend, Spec: client.Spec{
			Name: "look.blend", Format: "isf", Args: "object clip weight",
			Help: "mixes a further looping clip over the one that plays, by a weight from 0 to 1. 0 takes it away.",
		}},
		{Func: stop, Spec: client.Spec{
			Name: "look.stop", Format: "i?f", Args: "object fade",
			Help: "ends an object's clips, and goes back to the file's own pose over `fade` seconds.",
		}},
		{Func: n.attach, Spec: client.Spec{
			Name: "look.attach", Format: "iis", Args: "object parent node",
			Help: "is like `look.parent`, but to a named node or bone of the parent's mesh, wherever its clip takes that.",
		}},
		{Func: n.nodeVisible, Spec: client.Spec{
			Name: "look.node", Format: "isi", Args: "object node visible",
			Help: "hides a named node and its children (0), or shows them again (1).",
		}},
		{Func: n.nodePose, Spec: client.Spec{
			Name: "look.nodePose", Format: "is?[nf", Args: "object node pose",
			Help: "holds a node at a pose relative to its parent node, whatever the clips do. Three values hold only its position, and none lets it go.",
		}},
		{Func: n.nodeTurn, Spec: client.Spec{
			Name: "look.nodeTurn", Format: "isfff", Args: "object node pitch roll spin",
			Help: "turns a node about its own axes, on top of what the clips do, as to aim a head.",
		}},
		{Func: n.morph, Spec: client.Spec{
			Name: "look.morph", Format: "is?f", Args: "object target weight",
			Help: "holds the weight of a morph target, by its name, or its index if it has none. Without a weight, it goes back to the clips.",
		}},
	}
}

// animate stages a change to the animation of the object that argument 0 names. Argument 1
// must be a name of some kind in its model.
func (n *nameChecker) animate(c *client.Call, kind *nameKind, change func(a *scene.Animation, now float64) error) error {
	check, err := newCheck(c, c.Int(0), kind, c.Text(1))
	if err != nil {
		return err
	}
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		if err := n.check(s, check); err != nil {
			return err
		}
		return s.Animate(check.object, o, func(a *scene.Animation) error { return change(a, s.Time) })
	})
}

func (n *nameChecker) play(c *client.Call) error {
	speed, speedErr := arg.Number(c, 2, "the speed", -maxSpeed, maxSpeed)
	fade, fadeErr := arg.Number(c, 3, "the fade", 0, maxFade)
	if err := cmp.Or(speedErr, fadeErr); err != nil {
		return err
	}
	if c.Len() < 3 {
		speed = 1
	}
	clip, ending := c.Text(1), cmp.Or(c.Text(4), "loop")
	if ending != "loop" && ending != "stay" {
		return fmt.Errorf("the ending must be loop or stay, not %q", client.Abbreviate(ending))
	}
	return n.animate(c, clipNames, func(a *scene.Animation, now float64) error {
		a.Play(scene.Playback{Clip: clip, Since: now, Speed: speed, Stay: ending == "stay", Start: now, Fade: fade, Weight: 1})
		return nil
	})
}

func stop(c *client.Call) error {
	id := c.Int(0)
	fade, err := arg.Number(c, 1, "the fade", 0, maxFade)
	if err != nil {
		return err
	}
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		return s.Animate(id, o, func(a *scene.Animation) error {
			if a.Blended = nil; fade == 0 || len(a.Playing) == 0 {
				a.Playing = nil
			} else {
				a.Play(scene.Playback{Start: s.Time, Fade: fade, Weight: 1})
			}
			return nil
		})
	})
}

// editPlayback stages a change to the clip that the object in argument 0 plays, as of now.
func editPlayback(c *client.Call, change func(*scene.Playback)) error {
	id := c.Int(0)
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		return s.Animate(id, o, func(a *scene.Animation) error {
			p := a.Current()
			if p == nil {
				return fmt.Errorf("object %d plays no clip", id)
			}
			p.Rebase(s.Model(id, o), s.Time)
			change(p)
			return nil
		})
	})
}

func seek(c *client.Call) error {
	seconds := c.Float(1)
	if seconds < 0 || seconds > math.MaxFloat32 {
		return fmt.Errorf("the time must be 0 or more seconds, not %g", seconds)
	}
	return editPlayback(c, func(p *scene.Playback) { p.Position = seconds })
}

func playSpeed(c *client.Call) error {
	speed, err := arg.Number(c, 1, "the speed", -maxSpeed, maxSpeed)
	if err != nil {
		return err
	}
	return editPlayback(c, func(p *scene.Playback) { p.Speed = speed })
}

func (n *nameChecker) blend(c *client.Call) error {
	clip := c.Text(1)
	weight, err := arg.Number(c, 2, "the weight", 0, 1)
	if err != nil {
		return err
	}
	return n.animate(c, clipNames, func(a *scene.Animation, now float64) error {
		i := slices.IndexFunc(a.Blended, func(p scene.Playback) bool { return p.Clip == clip })
		if i < 0 {
			i, a.Blended = len(a.Blended), append(a.Blended, scene.Playback{Clip: clip, Since: now, Speed: 1})
		}
		if a.Blended[i].Weight = weight; weight == 0 {
			a.Blended = slices.Delete(a.Blended, i, i+1)
		}
		return nil
	})
}

func (n *nameChecker) attach(c *client.Call) error {
	id := c.Int(0)
	check, err := newCheck(c, c.Int(1), nodeNames, c.Text(2))
	if err != nil {
		return err
	}
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		if err := n.check(s, check); err != nil {
			return err
		}
		return s.Attach(id, o, scene.To(check.object), check.name)
	})
}

// overrideNode stages a change to the node that argument 1 names.
func (n *nameChecker) overrideNode(c *client.Call, change func(*scene.NodeOverride)) error {
	node := c.Text(1)
	return n.animate(c, nodeNames, func(a *scene.Animation, _ float64) error {
		change(a.Node(node))
		return nil
	})
}

func (n *nameChecker) nodeVisible(c *client.Call) error {
	hidden := c.Int(2) == 0
	return n.overrideNode(c, func(o *scene.NodeOverride) { o.Hidden = hidden })
}

func (n *nameChecker) nodePose(c *client.Call) error {
	var pose scene.Pose
	given := copy(pose[:], arg.Floats(c, 2, len(pose)))
	return n.overrideNode(c, func(o *scene.NodeOverride) { o.Pose, o.Moved, o.Rotated = pose, given > 0, given > 3 })
}

func (n *nameChecker) nodeTurn(c *client.Call) error {
	var turn [3]float32
	for i := range turn {
		turn[i] = float32(math.Mod(c.Float(2+i), 360))
	}
	return n.overrideNode(c, func(o *scene.NodeOverride) { o.Turn = turn })
}

func (n *nameChecker) morph(c *client.Call) error {
	target, held := c.Text(1), c.Len() > 2
	weight, err := arg.Number(c, 2, "the weight", -100, 100)
	if err != nil {
		return err
	}
	return n.animate(c, morphNames, func(a *scene.Animation, _ float64) error {
		if a.Morphs = slices.DeleteFunc(a.Morphs, func(m scene.Morph) bool { return m.Name == target }); held {
			a.Morphs = append(a.Morphs, scene.Morph{Name: target, Weight: weight})
		}
		return nil
	})
}
