package scene

import (
	"iter"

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
			if p.Mesh == nil || o.Hidden {
				continue
			}
			f := s.frame(id, o, parents)
			if f.hidden {
				continue
			}
			p.ID, p.Object, p.Matrix = id, o, f.matrix
			for i := range 12 {
				p.Matrix[i] *= o.Scale[i/4]
			}
			p.Mesh.shift(&p.Matrix)
			if !yield(&p) {
				return
			}
		}
	}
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
	return frame{above.matrix.Mul4(f.matrix), f.hidden || above.hidden}
}

// Bounds returns the box around everything that is visible.
func (s *Scene) Bounds() Box {
	var box Box
	for p := range s.Placements() {
		box = box.Union(p.Mesh.Extent().Transform(&p.Matrix))
	}
	return box
}
