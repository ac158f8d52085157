package look

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var modelQueries = []client.Query{
	{
		Name: "clips", Args: "mesh int", Func: queryClips,
		Help: "returns the clips of a mesh, in the order of their indices. There are none until it has loaded.",
		Result: `[]struct {
			Name string
			// Length is in seconds.
			Length float32
		}`,
	},
	{
		Name: "mesh", Args: "mesh int", Func: queryMesh, Optional: true,
		Help: "returns the triangles of a mesh before any clip, if it has loaded.",
		Result: `struct {
			// Vertices has three numbers for each, and Indices three for each triangle, as collide.NewMesh takes them.
			Vertices []float32
			Indices  []int32
		}`,
	},
	{Name: "nodes", Args: "mesh int", Result: "[]string", Func: nodeNames.query, Help: "returns the names of a mesh's nodes and bones."},
	{Name: "morphs", Args: "mesh int", Result: "[]string", Func: morphNames.query, Help: "returns the names of a mesh's morph targets."},
	{
		Name: "playing", Args: "object int", Func: queryPlaying, Optional: true,
		Help: "returns the clip that an object plays, if it plays one and its mesh has loaded.",
		Result: `struct {
			Clip string
			// Time and Length are in seconds.
			Time, Length, Speed float32
		}`,
	},
	{
		Name: "node", Args: "object int, name string", Func: queryNode, Optional: true,
		Help: "returns a node of an object's mesh as it is posed now, if there is one with the name.",
		Result: `struct {
			// Pose and Scale are relative to its parent node.
			Pose  Pose
			Scale Vec3
			// World is its pose in the world.
			World   Pose
			Visible bool
		}`,
	},
}

func meshModel(c *client.Call) *scene.Model {
	if mesh := c.Preview().Mesh(c.Int(0)); mesh != nil && mesh.Model != nil {
		return mesh.Model
	}
	return &scene.Model{}
}

func queryMesh(c *client.Call) []any {
	mesh := c.Preview().Mesh(c.Int(0))
	if mesh == nil {
		return nil
	}
	vertices, indices := mesh.Flat()
	return []any{vertices, indices}
}

func queryClips(c *client.Call) (values []any) {
	for _, clip := range meshModel(c).Clips {
		values = append(values, clip.Name, clip.Length)
	}
	return values
}

func (k *nameKind) query(c *client.Call) (values []any) {
	for _, name := range k.names(meshModel(c)) {
		values = append(values, name)
	}
	return values
}

// objectModel returns the model of the object with an ID, or nil.
func objectModel(s *scene.Scene, id int) *scene.Model {
	if o := s.Objects.Get(id); o != nil {
		return s.Model(id, o)
	}
	return nil
}

// playing returns the clip that the object with an ID plays, or nil.
func playing(s *scene.Scene, id int) (*scene.Playback, *scene.Clip) {
	p, model := s.Animation(id).Current(), objectModel(s, id)
	if p == nil || model == nil {
		return p, nil
	}
	return p, model.FindClip(p.Clip)
}

func queryPlaying(c *client.Call) []any {
	s := c.Preview()
	p, clip := playing(s, c.Int(0))
	if clip == nil {
		return nil
	}
	return []any{clip.Name, p.Time(clip.Length, s.Time), clip.Length, p.Speed}
}

func queryNode(c *client.Call) []any {
	s, id, name := c.Preview(), c.Int(0), c.Text(1)
	model := objectModel(s, id)
	if model == nil {
		return nil
	}
	node, found := model.FindNode(name)
	posture := s.Posture(model, s.Animation(id))
	if !found || posture == nil {
		return nil
	}
	local, matrix := posture.Locals[node], s.NodeTransform(id, name)
	pose, world := scene.PoseOf(local.Translation, local.Rotation), scene.PoseOf(matrix.Col(3).Vec3(), mgl32.Mat4ToQuat(matrix))
	return []any{pose[:], local.Scale[:], world[:], !posture.Hidden[node]}
}
