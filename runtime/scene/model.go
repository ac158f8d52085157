package scene

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxName is the most bytes in the name of a node, a clip or a morph target.
const MaxName = 256

// Model is what lets a mesh from a file move: its nodes, skins, morph targets and clips.
// It never changes once Index has been called, so meshes and their copies share it.
type Model struct {
	// Nodes has parents before their children.
	Nodes  []Node
	Joints []Joint
	Morphs []Morph
	// Pieces divide the mesh's vertices among the nodes, in rising order.
	Pieces []Piece
	Clips  []Clip
	// Shape has the vertices that joints and targets move, with the same numbers, triangles
	// and parts as the mesh. It is nil if the mesh's own serve; see Mesh.BindShape.
	Shape *Mesh

	nodesByName, clipsByName map[string]int32
	morphsByName             map[string][]int32
	// steps is about the work of posing it with no clip.
	steps int
	bytes int64
}

// Node is a part of a model that can be moved and hidden, such as a bone.
type Node struct {
	Name string
	// Parent is an index in Nodes, or -1.
	Parent int32
	// Rest is relative to the parent, before any clip.
	Rest Transform
}

// Transform is a scaling, then a rotation, and then a translation.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

// Matrix returns the transform, whose rotation must have length 1, as a matrix.
func (t *Transform) Matrix() mgl32.Mat4 {
	m := t.Rotation.Mat4()
	for i := range 12 {
		m[i] *= t.Scale[i/4]
	}
	copy(m[12:], t.Translation[:])
	return m
}

// Joint moves vertices with a node.
type Joint struct {
	Node int32
	// InverseBind takes the vertices to the node's space.
	InverseBind mgl32.Mat4
}

// Morph is one morph target of one node, with its weight before any clip.
type Morph struct {
	Name   string
	Weight float32
}

// Piece is a run of vertices that belong to one node. No triangle or line spans two.
type Piece struct {
	Node     int32
	Vertices Span
	// Influences has an entry for each vertex if the piece is skinned, whose joints count
	// from Joint. Otherwise it is nil, and Joint alone moves the piece.
	Joint      int32
	Influences []Influence
	// Targets have the weights of the Morphs from Morph on.
	Morph   int32
	Targets []Target
	// Flat is true if the file gave it no normals, so each triangle's own is right in any pose.
	Flat bool

	// reach has a box around the vertices that each joint moves.
	reach []jointBox
}

// Influence is the joints that move a vertex. The weights add up to 1, with the largest first.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// Target is what a morph at full weight adds to each of a piece's vertices. Either list may be nil.
type Target struct {
	Positions, Normals []mgl32.Vec3

	// reach is around the Positions.
	reach Box
}

// Reach returns a box around the target's Positions.
func (t *Target) Reach() Box { return t.reach }

type jointBox struct {
	joint int32
	box   Box
}

// BindShape returns the vertices that a Posture applies to, of a mesh that has a Model.
func (m *Mesh) BindShape() *Mesh {
	if m.Model.Shape != nil {
		return m.Model.Shape
	}
	return m
}

// Index completes a model once its exported fields are set. shape is its bind shape.
func (m *Model) Index(shape *Mesh) {
	m.nodesByName, m.clipsByName, m.morphsByName = map[string]int32{}, map[string]int32{}, map[string][]int32{}
	// Going backwards lets the first of those with the same name have it.
	for i := len(m.Nodes) - 1; i >= 0; i-- {
		m.nodesByName[m.Nodes[i].Name] = int32(i)
	}
	for i := len(m.Clips) - 1; i >= 0; i-- {
		m.clipsByName[m.Clips[i].Name] = int32(i)
	}
	for i, morph := range m.Morphs {
		m.morphsByName[morph.Name] = append(m.morphsByName[morph.Name], int32(i))
	}
	m.steps = len(m.Nodes) + len(m.Joints) + len(m.Morphs)
	for i := range m.Pieces {
		p := &m.Pieces[i]
		p.measure(shape.Positions[p.Vertices.First:p.Vertices.End])
		m.steps += len(p.reach) + len(p.Targets)
	}
	m.bytes = m.size(shape)
}

func (p *Piece) measure(positions []mgl32.Vec3) {
	for i := range p.Targets {
		for _, shift := range p.Targets[i].Positions {
			p.Targets[i].reach.Add(shift)
		}
	}
	if p.Influences == nil {
		p.reach = []jointBox{{joint: p.Joint}}
		for _, position := range positions {
			p.reach[0].box.Add(position)
		}
		return
	}
	places := map[uint16]int{}
	for v, influence := range p.Influences {
		for k, joint := range influence.Joints {
			if influence.Weights[k] == 0 {
				break
			}
			place, known := places[joint]
			if !known {
				place, places[joint] = len(p.reach), len(p.reach)
				p.reach = append(p.reach, jointBox{joint: p.Joint + int32(joint)})
			}
			p.reach[place].box.Add(positions[v])
		}
	}
}

// FindNode returns the index of the first node with a name.
func (m *Model) FindNode(name string) (index int32, found bool) {
	index, found = m.nodesByName[name]
	return index, found
}

// FindClip returns the clip with a name, or else with that index, or nil.
func (m *Model) FindClip(name string) *Clip {
	if i, found := m.clipsByName[name]; found {
		return &m.Clips[i]
	}
	if i, err := strconv.ParseUint(name, 10, 31); err == nil && int(i) < len(m.Clips) {
		return &m.Clips[i]
	}
	return nil
}

// FindMorphs returns the indices of the morph targets with a name. Several nodes may have one.
func (m *Model) FindMorphs(name string) []int32 { return m.morphsByName[name] }
