package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// roots returns the nodes of the default scene. A file without scenes shows the
// nodes that have no parent.
func (r *reader) roots() ([]whole, error) {
	if len(r.doc.Scenes) > 0 {
		s, err := item(r.doc.Scenes, "scenes", or(r.doc.Scene, 0))
		if err != nil {
			return nil, fmt.Errorf("scene: %w", err)
		}
		return s.Nodes, nil
	}
	isChild := map[whole]bool{}
	for _, n := range r.doc.Nodes {
		for _, child := range n.Children {
			isChild[min(child, whole(len(r.doc.Nodes)))] = true
		}
	}
	var roots []whole
	for i := range whole(len(r.doc.Nodes)) {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	if len(roots) == 0 && len(r.doc.Nodes) > 0 {
		return nil, errors.New("nodes: they form a cycle")
	}
	return roots, nil
}

func (r *reader) walk(index whole, parent int32, above mgl64.Mat4) error {
	n, err := item(r.doc.Nodes, "nodes", index)
	if err != nil {
		return err
	}
	if slices.Contains(r.path, index) {
		err = errors.New("a cycle: the node is its own descendant")
	} else if len(r.path) >= r.job.Limits.Nesting {
		err = r.job.TooDeep()
	}
	if err = cmp.Or(err, r.job.Node()); err != nil {
		return fmt.Errorf("nodes[%d]: %w", index, err)
	}
	local, rest := n.transform()
	matrix, placed := above.Mul4(local), r.model.AddNode(cmp.Or(n.Name, strconv.Itoa(int(index))), parent, rest)
	if _, again := r.placed[index]; !again {
		r.placed[index] = placed
	}
	if n.Mesh != nil {
		r.shown = append(r.shown, shownNode{index, placed, matrix})
	}
	r.path = append(r.path, index)
	for _, child := range n.Children {
		if err := r.walk(child, placed, matrix); err != nil {
			return err
		}
	}
	r.path = r.path[:len(r.path)-1]
	return nil
}

// transform returns the node's place in its parent: exactly, and in the form that clips change.
func (n *node) transform() (mgl64.Mat4, scene.Transform) {
	if n.Matrix != nil && *n.Matrix != mgl64.Ident4() {
		return *n.Matrix, build.Decompose(*n.Matrix)
	}
	move, turn, scale := or(n.Translation, [3]float64{}), or(n.Rotation, [4]float64{3: 1}), or(n.Scale, [3]float64{1, 1, 1})
	q := mgl64.Quat{W: turn[3], V: mgl64.Vec3(turn[:3])}.Normalize()
	return compose(move, turn, scale), scene.Transform{
		Translation: build.Narrow(move), Rotation: mgl32.Quat{W: float32(q.W), V: build.Narrow(q.V)}, Scale: build.Narrow(scale),
	}
}

func compose(move [3]float64, turn [4]float64, scale [3]float64) mgl64.Mat4 {
	rotation := mgl64.Quat{W: turn[3], V: mgl64.Vec3(turn[:3])}.Normalize().Mat4()
	return mgl64.Translate3D(move[0], move[1], move[2]).Mul4(rotation).Mul4(mgl64.Scale3D(scale[0], scale[1], scale[2]))
}

// show adds a node's mesh to the model.
func (r *reader) show(s shownNode) error {
	n := &r.doc.Nodes[s.index]
	m, err := item(r.doc.Meshes, "meshes", *n.Mesh)
	if err != nil {
		return err
	}
	morphs, err := r.addMorphs(n, m)
	if err != nil {
		return fmt.Errorf("meshes[%d]: %w", *n.Mesh, err)
	}
	if r.placed[s.index] == s.placed {
		r.morphs[s.index] = morphs
	}
	skin, err := r.skin(n.Skin)
	if err != nil {
		return err
	}
	instances, err := r.instances(n)
	if err != nil {
		return fmt.Errorf("EXT_mesh_gpu_instancing: %w", err)
	}
	for i := range m.Primitives {
		if err := r.place(&m.Primitives[i], s, skin, morphs, instances); err != nil {
			return fmt.Errorf("meshes[%d].primitives[%d]: %w", *n.Mesh, i, err)
		}
	}
	return nil
}

func (r *reader) place(p *primitive, s shownNode, skin placedSkin, morphs scene.Span, instances []mgl64.Mat4) error {
	piece, err := r.piece(p)
	if err != nil || piece == nil {
		return err
	}
	_, hasNormals := p.Attributes["NORMAL"]
	d := build.Deformation{Skin: skin.first, Morphs: int32(morphs.First), Flat: !hasNormals}
	if d.Influences, err = r.readInfluences(p, len(piece.Positions), skin); err != nil {
		return err
	}
	if d.Targets, err = r.readTargets(p, len(piece.Positions), len(instances)); err != nil {
		return err
	}
	look := r.surface(p.Material).look
	for _, instance := range instances {
		matrix, local := s.matrix.Mul4(instance), instance
		if skin.joints > 0 { // a skinned mesh ignores the place of its node
			matrix, local = instance, s.matrix.Inv().Mul4(instance)
		}
		if err := cmp.Or(r.job.Node(), r.model.Add(s.placed, piece, matrix, local, look, d)); err != nil {
			return err
		}
	}
	return nil
}

// instances returns where the copies of a node's mesh stand, relative to it.
func (r *reader) instances(n *node) ([]mgl64.Mat4, error) {
	if n.Extensions.Instancing == nil {
		return []mgl64.Mat4{mgl64.Ident4()}, nil
	}
	attributes := n.Extensions.Instancing.Attributes
	moves, err1 := attribute(r, r.vectors, attributes, "TRANSLATION", -1)
	turns, err2 := attribute(r, r.quads, attributes, "ROTATION", -1)
	scales, err3 := attribute(r, r.vectors, attributes, "SCALE", -1)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return nil, err
	}
	var matrices []mgl64.Mat4
	for i := range max(len(moves), len(turns), len(scales)) {
		if err := r.job.Node(); err != nil {
			return nil, err
		}
		move, turn, scale := mgl64.Vec3{}, mgl64.Vec4{3: 1}, mgl64.Vec3{1, 1, 1}
		if i < len(moves) {
			move = build.Wide(moves[i])
		}
		if i < len(turns) {
			turn = build.Wide(turns[i].Vec3()).Vec4(float64(turns[i][3]))
		}
		if i < len(scales) {
			scale = build.Wide(scales[i])
		}
		matrices = append(matrices, compose(move, turn, scale))
	}
	return matrices, nil
}
