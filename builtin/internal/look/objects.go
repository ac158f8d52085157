package look

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var objectHandlers = []client.Handler{
	{Func: color, Spec: client.Spec{
		Name: "look.color", Format: "ii", Args: "object color",
		Help: "colours an object. The colour replaces those of its mesh's materials, and tints textures and vertex colours.",
	}},
	{Func: texture, Spec: client.Spec{
		Name: "look.texture", Format: "ii", Args: "object texture",
		Help: "covers an object with a texture, which may arrive later.",
	}},
	{Func: material, Spec: client.Spec{
		Name: "look.material", Format: "iff", Args: "object metal rough",
		Help: "sets how metallic and how rough an object is, each from 0 to 1, in place of what its mesh's materials say.",
	}},
	{Func: plain, Spec: client.Spec{
		Name: "look.plain", Format: "i", Args: "object",
		Help: "takes an object's own colour, texture and material away.",
	}},
	{Func: scale, Spec: client.Spec{
		Name: "look.scale", Format: "i[nf", Args: "object factors",
		Help: "scales an object along its own axes. One factor serves for all three.",
	}},
	{Func: number("the opacity", 0, 1, func(o *scene.Object) *float32 { return &o.Opacity }), Spec: client.Spec{
		Name: "look.opacity", Format: "if", Args: "object opacity",
		Help: "sets an object's opacity, from 0 to 1.",
	}},
	{Func: number("the glow", 0, 100, func(o *scene.Object) *float32 { return &o.Glow }), Spec: client.Spec{
		Name: "look.glow", Format: "if", Args: "object amount",
		Help: "makes an object give off its own colour: 0 is none, and 1 is all of it.",
	}},
	{Func: number("the size", 0.1, 64, func(o *scene.Object) *float32 { return &o.PointSize }), Spec: client.Spec{
		Name: "look.pointSize", Format: "if", Args: "object pixels",
		Help: "sets the width of an object's points and lines, which is 2 at first.",
	}},
	{Func: additive, Spec: client.Spec{
		Name: "look.additive", Format: "ii", Args: "object on",
		Help: "has an object add its light to what is behind it (1), as a flame or a hologram does, or cover that again (0).",
	}},
	{Func: billboard, Spec: client.Spec{
		Name: "look.billboard", Format: "ii", Args: "object mode",
		Help: "turns an object's Z axis to the eye, fully (1), or only about the vertical (2), or no more (0). `std:quad` faces that way.",
	}},
	{Func: shader, Spec: client.Spec{
		Name: "look.shader", Format: "i?i", Args: "object shader",
		Help: "gives an object a [surface shader](shaders.md#surfaces), which may arrive later, or takes it away.",
	}},
	{Func: visible, Spec: client.Spec{
		Name: "look.visible", Format: "ii", Args: "object visible",
		Help: "hides an object and its children (0), or shows them again (1).",
	}},
	{Func: solid, Spec: client.Spec{
		Name: "look.solid", Format: "ii", Args: "object solid",
		Help: "lets rays, clicks and the following camera pass through an object (0), or stops them again (1).",
	}},
	{Func: quaternion, Spec: client.Spec{
		Name: "look.quaternion", Format: "i[nf", Args: "object xyzw",
		Help: "sets an object's three angles from a quaternion.",
	}},
	{Func: parent, Spec: client.Spec{
		Name: "look.parent", Format: "i?i", Args: "object parent",
		Help: "makes an object's pose relative to another's, or to the world again if the parent is left out. Scale is not passed on.",
	}},
}

// set stages a change to an object that cannot fail.
func set(c *client.Call, change func(*scene.Object)) error {
	return arg.EditObject(c, func(_ *scene.Scene, o *scene.Object) error {
		change(o)
		return nil
	})
}

func number(what string, low, high float64, field func(*scene.Object) *float32) func(*client.Call) error {
	return func(c *client.Call) error {
		value, err := arg.Number(c, 1, what, low, high)
		if err != nil {
			return err
		}
		return set(c, func(o *scene.Object) { *field(o) = value })
	}
}

func color(c *client.Call) error {
	rgb, err := arg.Color(c, 1)
	if err != nil {
		return err
	}
	return set(c, func(o *scene.Object) { o.Color, o.Colored = rgb, true })
}

func texture(c *client.Call) error {
	ref := scene.To(c.Int(1))
	return set(c, func(o *scene.Object) { o.Texture = ref })
}

func material(c *client.Call) error {
	metal, metalErr := arg.Number(c, 1, "metal", 0, 1)
	rough, roughErr := arg.Number(c, 2, "rough", 0, 1)
	if err := errors.Join(metalErr, roughErr); err != nil {
		return err
	}
	return set(c, func(o *scene.Object) { o.Metal, o.Rough, o.HasMaterial = metal, rough, true })
}

func plain(c *client.Call) error {
	return set(c, func(o *scene.Object) { o.Color, o.Colored, o.Texture, o.HasMaterial = 0, false, scene.Ref{}, false })
}

func scale(c *client.Call) error {
	factors := arg.ReadPose(c, 1, 3)
	return set(c, func(o *scene.Object) {
		if f := factors.Values(); len(f) == 1 {
			o.Scale = mgl32.Vec3{f[0], f[0], f[0]}
		} else {
			copy(o.Scale[:], f)
		}
	})
}

func additive(c *client.Call) error {
	on := c.Int(1) != 0
	return set(c, func(o *scene.Object) { o.Additive = on })
}

func billboard(c *client.Call) error {
	mode, err := arg.Number(c, 1, "the mode", 0, float64(scene.Upright))
	if err != nil {
		return err
	}
	return set(c, func(o *scene.Object) { o.Billboard = scene.Billboard(mode) })
}

func shader(c *client.Call) error {
	ref := arg.Ref(c, 1)
	return set(c, func(o *scene.Object) { o.Shader, o.Shaded = int32(ref.ID), ref.Set })
}

func visible(c *client.Call) error {
	hidden := c.Int(1) == 0
	return set(c, func(o *scene.Object) { o.Hidden = hidden })
}

func solid(c *client.Call) error {
	passable := c.Int(1) == 0
	return set(c, func(o *scene.Object) { o.Passable = passable })
}

func quaternion(c *client.Call) error {
	id, v := c.Int(0), c.Floats(1)
	if len(v) != 4 || [4]float32(v) == [4]float32{} {
		return errors.New("a quaternion is four values, x y z w, which are not all zero")
	}
	q := mgl64.Quat{W: float64(v[3]), V: mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}}
	q = q.Scale(1 / q.Len())
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error {
		pose := o.Pose.WithRotation(q)
		s.Move(id, o, pose[:])
		return nil
	})
}

func parent(c *client.Call) error {
	id, ref := c.Int(0), arg.Ref(c, 1)
	return arg.EditObject(c, func(s *scene.Scene, o *scene.Object) error { return s.SetParent(id, o, ref) })
}
