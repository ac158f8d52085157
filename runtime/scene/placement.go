package scene

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Placement is an object as it is shown now.
type Placement struct {
	ID     int
	Object *Object
	// Mesh differs from the object's own while it cycles through meshes.
	Mesh *Mesh
	// Matrix takes the mesh's Positions to the world, with the object's scale.
	Matrix mgl32.Mat4
	// Posture is nil unless the object moves or hides nodes of the mesh's Model. It then
	// applies to the mesh's BindShape.
	Posture *Posture

	settings *Settings
}

// Extent returns a box around what the placement draws, in the mesh's space.
func (p *Placement) Extent() Box {
	if p.Posture != nil {
		return p.Posture.Box
	}
	return p.Mesh.Extent()
}

// IsWall reports whether the placement hides what is behind it from every side.
func (p *Placement) IsWall() bool {
	return p.Object.Opacity == 1 && !p.Object.Additive && p.Object.Billboard == NoBillboard
}

// Face turns a billboard for an eye, whose matrix takes the view to the world. Its own angles come on top.
func (p *Placement) Face(eye *mgl32.Mat4) {
	if p.Object.Billboard == NoBillboard {
		return
	}
	turn := eye.Mat3().Mat4()
	if p.Object.Billboard == Upright {
		way := p.settings.Upright().Transpose().Mul3x1(eye.Col(3).Sub(p.Matrix.Col(3)).Vec3())
		turn = p.settings.Upright().Mul3(mgl32.Rotate3DY(float32(math.Atan2(float64(way[0]), float64(way[2]))))).Mat4()
	}
	turn = turn.Mul4(p.Object.Pose.Matrix()).Mul4(mgl32.Scale3D(p.Object.Scale.Elem()))
	copy(p.Matrix[:12], turn[:12])
}

// frame is what an object passes on to its children.
type frame struct {
	matrix mgl32.Mat4
	hidden bool
}

// Placements yields every object that is visible and has a mesh. Each Placement
// is valid until the next.
func (s *Scene) Placements() iter.Seq[*Placement] {
	return func(yield func(*Placement) bool) {
		parents := map[int]frame{}
		var p Placement
		var meshID int
		for id, o := range s.Objects.All() {
			if shown := s.shownMesh(id, o); p.Mesh == nil || shown != meshID {
				meshID, p.Mesh = shown, s.Mesh(shown)
			}
			if s.place(&p, id, o, parents) && !yield(&p) {
				return
			}
		}
	}
}

// Placement returns that of one object, if it is visible and has a mesh.
func (s *Scene) Placement(id int) (p Placement, ok bool) {
	o := s.Objects.Get(id)
	if o == nil {
		return p, false
	}
	p.Mesh = s.Mesh(s.shownMesh(id, o))
	ok = s.place(&p, id, o, nil)
	return p, ok
}

// place fills in the rest of a placement that has its Mesh, and reports whether it is shown.
func (s *Scene) place(p *Placement, id int, o *Object, parents map[int]frame) bool {
	if p.Mesh == nil || o.Hidden {
		return false
	}
	f := s.frame(id, o, parents)
	if f.hidden {
		return false
	}
	p.ID, p.Object, p.Matrix, p.Posture, p.settings = id, o, f.matrix, nil, &s.Settings
	if o.moves && p.Mesh.Model != nil {
		if a := s.Animation(id); a != nil {
			p.Posture = s.Posture(p.Mesh.Model, a)
		}
	}
	for i := range 12 {
		p.Matrix[i] *= o.Scale[i/4]
	}
	p.Mesh.shift(&p.Matrix)
	return true
}

// Transform returns where an object is shown in the world, without its scale,
// and whether it or an ancestor is hidden. ok is false if it does not exist.
func (s *Scene) Transform(id int) (matrix mgl32.Mat4, hidden, ok bool) {
	o := s.Objects.Get(id)
	if o == nil {
		return mgl32.Ident4(), false, false
	}
	f := s.frame(id, o, nil)
	return f.matrix, f.hidden, true
}

func (s *Scene) frame(id int, o *Object, known map[int]frame) frame {
	f := frame{s.ShownPose(id, o).Matrix(), o.Hidden}
	if !o.Parent.Set {
		return f
	}
	above, ok := known[o.Parent.ID]
	if !ok {
		parent := s.Objects.Get(o.Parent.ID)
		if parent == nil {
			return f
		}
		above = s.frame(o.Parent.ID, parent, known)
		if known != nil {
			known[o.Parent.ID] = above
		}
	}
	if o.moves {
		if node := s.Motions.Get(id).ParentNode; node != "" {
			above = s.nodeFrame(o.Parent.ID, above, node)
		}
	}
	return frame{above.matrix.Mul4(f.matrix), f.hidden || above.hidden}
}

// nodeFrame returns the frame of a node of the object with an ID, or else own, which is the object's.
func (s *Scene) nodeFrame(id int, own frame, name string) frame {
	o := s.Objects.Get(id)
	model := s.Model(id, o)
	if model == nil {
		return own
	}
	node, found := model.FindNode(name)
	posture := s.Posture(model, s.Animation(id))
	if !found || posture == nil {
		return own
	}
	origin := s.Mesh(s.shownMesh(id, o)).Origin
	scaled := mgl32.Scale3D(o.Scale.Elem()).Mul4(mgl32.Translate3D(origin.Elem())).Mul4(posture.Nodes[node])
	return frame{own.matrix.Mul4(Unscaled(scaled)), own.hidden || posture.Hidden[node]}
}

// NodeTransform is Transform for the node with a name in an object's model. It gives the
// object's own for one that is not there.
func (s *Scene) NodeTransform(id int, name string) mgl32.Mat4 {
	matrix, hidden, ok := s.Transform(id)
	if ok {
		matrix = s.nodeFrame(id, frame{matrix, hidden}, name).matrix
	}
	return matrix
}

// Bounds returns the box around everything that is visible.
func (s *Scene) Bounds() Box {
	var box Box
	for p := range s.Placements() {
		box = box.Union(p.Extent().Transform(&p.Matrix))
	}
	return box
}
