package vrml

import (
	"cmp"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// anchor is the model's node that shapes are added to. Only a group that has a name or
// moves becomes one, since a file can have millions.
type anchor struct {
	node  int32
	world mgl64.Mat4
	// passed are the Transforms between that node and the shapes.
	passed []use
}

var unmoved = scene.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}

// add places a piece at a matrix that is relative to the anchor.
func (w *world) add(n *node, piece *scene.Mesh, matrix mgl64.Mat4, look build.Look, d build.Deformation) {
	w.fail(n, w.model.Add(w.at.node, piece, w.at.world.Mul4(matrix), matrix, look, d))
}

// descend moves the anchor into a group, and returns the matrix of its children.
func (w *world) descend(u use, matrix mgl64.Mat4) mgl64.Mat4 {
	name := w.claimName(u)
	if u.kind == "Transform" {
		matrix = matrix.Mul4(w.transform(u, "scale"))
	}
	if name == "" && !w.moves(u) {
		if u.kind == "Transform" {
			w.at.passed = append(w.at.passed, u)
		}
		return matrix
	}
	node := w.at.node
	for _, above := range w.at.passed {
		node = w.addNodes(above, "", node)
	}
	w.at = anchor{node: w.addNodes(u, name, node), world: w.at.world.Mul4(matrix)}
	return mgl64.Ident4()
}

// claimName returns the DEF name of a group, or of the prototype's instance that it stands for, once.
func (w *world) claimName(u use) string {
	name := u.name
	if u.in != nil && u.in.proto.root == u.node {
		name = cmp.Or(u.in.name, name)
	}
	if name == "" || w.named[name] {
		return ""
	}
	w.named[name] = true
	return name
}

// addNodes adds a group to the model, and returns the node of its children. A Transform
// with a centre, or one that scales along axes of its own, takes more than one.
func (w *world) addNodes(u use, name string, node int32) int32 {
	add := func(name string, matrix mgl64.Mat4, scale mgl64.Vec3) int32 {
		rest := build.Decompose(matrix)
		rest.Scale = build.Narrow(scale)
		w.fail(u.node, w.job.Node())
		w.nodes++
		node = w.model.AddNode(cmp.Or(name, strconv.Itoa(w.nodes)), node, rest)
		return node
	}
	one := mgl64.Vec3{1, 1, 1}
	if u.kind != "Transform" {
		return add(name, mgl64.Ident4(), one)
	}
	center, axes, scale := w.vector(u, "center", 0), w.rotation(u, "scaleOrientation"), w.vector(u, "scale", 1)
	placed := translation(w.vector(u, "translation", 0).Add(center)).Mul4(w.rotation(u, "rotation"))
	var moved, scaled int32
	if axes == mgl64.Ident4() {
		moved = add(name, placed, scale)
		scaled = moved
	} else {
		moved, scaled = add(name, placed, one), add("", axes, scale)
	}
	w.addTrack(u, "translation", moved, scene.Translation, center)
	w.addTrack(u, "rotation", moved, scene.Rotation, mgl64.Vec3{})
	w.addTrack(u, "scale", scaled, scene.Scaling, mgl64.Vec3{})
	if back := axes.Transpose().Mul4(translation(center.Mul(-1))); back != mgl64.Ident4() {
		add("", back, one)
	}
	return node
}
