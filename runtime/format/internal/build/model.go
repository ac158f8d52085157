package build

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxClips = 10_000
	// maxKeyValues bounds the numbers in all of a model's tracks.
	maxKeyValues = 32_000_000
	// MaxJoints is for one skin.
	MaxJoints = math.MaxUint16
	// MaxTargets is for one node, and maxTargetVertices for the sum of all targets' vertices.
	MaxTargets, maxTargetVertices = 1024, 16_000_000
)

// Model is an Assembly whose pieces belong to nodes, which clips can move.
//
// A piece that just follows its node is placed as in a still mesh, and its joint undoes the
// node's first pose. So most files need no second copy of their vertices.
type Model struct {
	job      *load.Job
	assembly *Assembly
	model    scene.Model
	// world has each node's matrix before any clip.
	world []mgl64.Mat4
	// bound lists the pieces that are placed in their own space, and must be posed to be at rest.
	bound                     []int
	keyValues, targetVertices int
}

// Deformation is how a piece bends. Its lists have an entry for each of the piece's vertices.
type Deformation struct {
	// Skin is from AddSkin, and counts only if there are Influences.
	Skin       int32
	Influences []scene.Influence
	// Morphs is from AddMorphs, which must have had as many as there are Targets.
	Morphs  int32
	Targets []scene.Target
	// Flat is true if the file gave the piece no normals.
	Flat bool
}

// NewModel returns a model with no nodes.
func NewModel(job *load.Job) *Model { return &Model{job: job, assembly: NewAssembly(job)} }

// AddNode adds a node under a parent, which is -1 for none, and returns its index.
func (b *Model) AddNode(name string, parent int32, rest scene.Transform) int32 {
	world := widen(rest.Matrix())
	if parent >= 0 {
		world = b.world[parent].Mul4(world)
	}
	b.model.Nodes, b.world = append(b.model.Nodes, scene.Node{Name: shorten(name), Parent: parent, Rest: rest}), append(b.world, world)
	return int32(len(b.world) - 1)
}

func shorten(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), scene.MaxName)], "")
}

// AddSkin adds the joints of a skin, and returns the index of the first.
func (b *Model) AddSkin(joints []scene.Joint) int32 {
	b.model.Joints = append(b.model.Joints, joints...)
	return int32(len(b.model.Joints) - len(joints))
}

// AddMorphs adds the morph targets of one node, and returns the index of the first.
func (b *Model) AddMorphs(morphs []scene.Morph) (int32, error) {
	if len(morphs) > MaxTargets {
		return 0, load.Limit("%d morph targets on a node", MaxTargets)
	}
	for i := range morphs {
		morphs[i].Name = shorten(morphs[i].Name)
	}
	b.model.Morphs = append(b.model.Morphs, morphs...)
	return int32(len(b.model.Morphs) - len(morphs)), b.job.Work(8 * len(morphs))
}

// CountTargets refuses morph targets that would take too much memory, before they are read.
func (b *Model) CountTargets(targets, vertices int) error {
	if b.targetVertices += targets * vertices; b.targetVertices > maxTargetVertices {
		return load.Limit("%d vertices in all morph targets", maxTargetVertices)
	}
	return nil
}

// CountKeys refuses a track's numbers, before they are read, if the model has too many.
func (b *Model) CountKeys(values int) error {
	if b.keyValues += values; b.keyValues > maxKeyValues {
		return load.Limit("%d numbers in all keyframes", maxKeyValues)
	}
	return nil
}

// AddClip adds a clip. Its tracks must have been counted, and be as scene.Track describes.
func (b *Model) AddClip(clip scene.Clip) error {
	if len(b.model.Clips) == maxClips {
		return load.Limit("%d clips", maxClips)
	}
	clip.Name = shorten(clip.Name)
	b.model.Clips = append(b.model.Clips, clip)
	return nil
}

// Add places a piece of a node, as Assembly.Add does. matrix is for before any clip, and
// takes the piece to the whole's space, and local takes it to the node's.
func (b *Model) Add(node int32, piece *scene.Mesh, matrix, local mgl64.Mat4, look Look, d Deformation) error {
	if isEmpty(piece) {
		return nil
	}
	inverseBind, mirrored := b.world[node].Inv(), false
	if d.Influences != nil || d.Targets != nil || !invertible(b.world[node]) {
		b.bound = append(b.bound, len(b.model.Pieces))
		// A mirror at rest is put in the vertices, so that their triangles face outwards.
		mirrored, matrix = d.Influences == nil && matrix.Det() < 0, mgl64.Ident4()
		if mirrored {
			matrix[0] = -1
		}
		inverseBind = local.Mul4(matrix)
	}
	first := b.assembly.vertices
	kept, err := b.assembly.add(piece, matrix, look)
	if err != nil {
		return err
	}
	p := scene.Piece{
		Node: node, Vertices: scene.Span{First: first, End: b.assembly.vertices},
		Joint: d.Skin, Influences: keep(d.Influences, kept), Morph: d.Morphs, Flat: d.Flat,
	}
	for _, t := range d.Targets {
		t.Positions, t.Normals = keep(t.Positions, kept), keep(t.Normals, kept)
		if mirrored {
			t.Positions, t.Normals = mirror(t.Positions), mirror(t.Normals)
		}
		p.Targets = append(p.Targets, t)
	}
	if p.Influences == nil {
		p.Joint = b.rigidJoint(scene.Joint{Node: node, InverseBind: narrow(inverseBind)})
	}
	b.model.Pieces = append(b.model.Pieces, p)
	return nil
}

// invertible reports whether undoing m in single precision loses nothing that shows.
func invertible(m mgl64.Mat4) bool {
	x, y, z := m.Mat3().Cols()
	longest := max(x.Len(), y.Len(), z.Len())
	return longest > 1e-6 && longest < 1e12 && math.Abs(m.Det()) > 1e-6*longest*longest*longest
}

// rigidJoint lets the pieces of one node share a joint.
func (b *Model) rigidJoint(joint scene.Joint) int32 {
	if n := len(b.model.Joints); n > 0 && b.model.Joints[n-1] == joint {
		return int32(n - 1)
	}
	return b.AddSkin([]scene.Joint{joint})
}

func keep[T any](values []T, kept []int32) []T {
	if kept == nil {
		return values
	}
	return pick(values, kept)
}

func mirror(vectors []mgl32.Vec3) []mgl32.Vec3 {
	vectors = slices.Clone(vectors)
	for i := range vectors {
		vectors[i][0] *= -1
	}
	return vectors
}

// Mesh returns the whole in its pose before any clip, with the model.
func (b *Model) Mesh() (*scene.Mesh, error) {
	m, err := b.assembly.join(b.recenter())
	if err != nil {
		return nil, err
	}
	model := new(b.model)
	if len(b.bound) > 0 {
		model.Shape, m = m, m.Clone()
	}
	m.Model = model
	model.Index(m.BindShape())
	if model.Shape != nil {
		err = b.pose(m)
	}
	return m, cmp.Or(err, b.job.Err())
}

// recenter gives a still model that is far out an origin, and measures its nodes from there.
// Clips and skins have the file's own places in them, so a model with those gets none.
func (b *Model) recenter() (origin mgl32.Vec3) {
	if len(b.bound)+len(b.model.Clips) == 0 {
		origin = Origin(b.assembly.positions)
	}
	if origin == (mgl32.Vec3{}) {
		return origin
	}
	for i := range b.model.Nodes {
		if n := &b.model.Nodes[i]; n.Parent < 0 {
			n.Rest.Translation = n.Rest.Translation.Sub(origin)
		}
	}
	for i := range b.model.Joints {
		joint := &b.model.Joints[i]
		joint.InverseBind = narrow(b.world[joint.Node].Inv().Mul4(mgl64.Translate3D(Wide(origin).Elem())))
	}
	return origin
}

// pose moves the bound pieces of m, which is a copy of its bind shape, to where they rest.
func (b *Model) pose(m *scene.Mesh) error {
	rest := m.Model.RestPosture()
	// owners has the bound piece of each vertex, or nil.
	owners := make([]*scene.Piece, len(m.Positions))
	normalOf := func(piece *scene.Piece, v int, normal mgl32.Vec3) mgl32.Vec3 {
		_, normal = rest.Morphed(piece, v, mgl32.Vec3{}, normal)
		return Unit(NormalMatrix(widen(rest.Skinning(piece, v))).Mul3x1(Wide(normal)))
	}
	for _, i := range b.bound {
		piece := &m.Model.Pieces[i]
		for v := range piece.Vertices.Len() {
			at, matrix := piece.Vertices.First+v, rest.Skinning(piece, v)
			position, _ := rest.Morphed(piece, v, m.Positions[at], mgl32.Vec3{})
			if owners[at], m.Positions[at] = piece, matrix.Mul4x1(position.Vec4(1)).Vec3(); !load.Finite(m.Positions[at][:]...) {
				return errors.New("a coordinate is too large once it is transformed")
			}
			if m.Normals != nil {
				m.Normals[at] = normalOf(piece, v, m.Normals[at])
			}
			if m.Tangents != nil {
				m.Tangents[at] = Unit(Wide(matrix.Mat3().Mul3x1(m.Tangents[at].Vec3()))).Vec4(m.Tangents[at].W())
			}
		}
		if err := b.job.Work(6 * piece.Vertices.Len()); err != nil {
			return err
		}
	}
	for corner := range m.CornerNormals {
		t := m.Triangles[corner/3]
		switch piece := owners[t[0]]; {
		case piece == nil:
		case piece.Flat:
			m.CornerNormals[corner] = faceNormal(m, t)
		default:
			m.CornerNormals[corner] = normalOf(piece, int(t[corner%3])-piece.Vertices.First, m.CornerNormals[corner])
		}
	}
	return nil
}

// Decompose splits a matrix into the transform that is nearest to it.
func Decompose(m mgl64.Mat4) scene.Transform {
	x, y, z := m.Mat3().Cols()
	scale := mgl64.Vec3{math.Copysign(x.Len(), m.Det()), y.Len(), z.Len()}
	rotation := mgl32.Mat4ToQuat(scene.Unscaled(narrow(m))).Normalize()
	return scene.Transform{Translation: Narrow(m.Col(3).Vec3()), Rotation: rotation, Scale: Narrow(scale)}
}

func widen(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, v := range m {
		wide[i] = float64(v)
	}
	return wide
}

func narrow(m mgl64.Mat4) (single mgl32.Mat4) {
	for i, v := range m {
		single[i] = float32(v)
	}
	return single
}
