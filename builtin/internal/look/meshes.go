package look

import (
	imagecolor "image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var meshHandlers = []client.Handler{
	{Func: uvs, Spec: client.Spec{
		Name: "look.uvs", Format: "ii[nf", Args: "mesh first uv",
		Help: "overwrites vertices' texture coordinates. (0, 0) is a picture's bottom left corner.",
	}},
	{Func: normals, Spec: client.Spec{
		Name: "look.normals", Format: "ii[nf", Args: "mesh first xyz",
		Help: "overwrites vertices' normals. Those that are missing or zero are computed.",
	}},
	{Func: colors, Spec: client.Spec{
		Name: "look.colors", Format: "ii[ni", Args: "mesh first colors",
		Help: "overwrites vertices' colours, one RGB number to a vertex.",
	}},
	{Func: alphas, Spec: client.Spec{
		Name: "look.alphas", Format: "ii[nf", Args: "mesh first opacities",
		Help: "overwrites the opacities of vertices' colours, each from 0 to 1.",
	}},
	{Func: lines, Spec: client.Spec{
		Name: "look.lines", Format: "ii[ni", Args: "mesh first indices",
		Help: "overwrites a mesh's lines, each a pair of vertex indices.",
	}},
	{Func: text, Spec: client.Spec{
		Name: "look.text", Format: "is?f", Args: "mesh text depth",
		Help: "makes a mesh of centred text that faces +Z, with letters of size 1. It is flat unless it has a depth.",
	}},
	{Func: points, Spec: client.Spec{
		Name: "look.points", Format: "ii", Args: "mesh on",
		Help: "draws every vertex of a mesh as a point (1), which makes a point cloud, or stops (0).",
	}},
}

func uvs(c *client.Call) error {
	uv := func(v []float32) (mgl32.Vec2, error) { return mgl32.Vec2(v), nil }
	return arg.EditMesh(c, c.Floats(2), 2, uv, scene.MeshEditor.UVs)
}

func normals(c *client.Call) error {
	return arg.EditMesh(c, c.Floats(2), 3, arg.Vec3, scene.MeshEditor.Normals)
}

func colors(c *client.Call) error {
	opaque := func(v []int32) (imagecolor.NRGBA, error) {
		rgb, err := arg.CheckColor(int(v[0]))
		return rgb.NRGBA(1), err
	}
	return arg.EditMesh(c, c.Ints(2), 1, opaque, scene.MeshEditor.Colors)
}

func alphas(c *client.Call) error {
	alpha := func(v []float32) (uint8, error) { return scene.RGB(0).NRGBA(v[0]).A, nil }
	return arg.EditMesh(c, c.Floats(2), 1, alpha, scene.MeshEditor.Alphas)
}

func lines(c *client.Call) error {
	return arg.EditMesh(c, c.Ints(2), 2, arg.Indices[[2]int32], scene.MeshEditor.Lines)
}

func points(c *client.Call) error {
	id, on := c.Int(0), c.Int(1) != 0
	if err := c.CheckID(id); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error { return s.EditMesh(id).Cloud(on) }, arg.MeshKey(id))
}
