package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Object is a mesh at a pose, and how it looks. Its mesh, texture and parent
// need not exist.
type Object struct {
	Mesh int
	// Pose is relative to the parent.
	Pose Pose
	// MovedBy is who last set the pose.
	MovedBy Source
	// moves is true if it has an entry in Scene.Motions. Every move reads it, so it
	// shares the pose's cache line.
	moves   bool
	Colored bool
	Hidden  bool
	// HasMaterial makes Metal and Rough count.
	HasMaterial bool
	// Additive objects add their light to what is behind them.
	Additive  bool
	Billboard Billboard
	// Passable objects let rays through.
	Passable bool
	// Shaded makes Shader count.
	Shaded bool
	Shader int32
	Scale  mgl32.Vec3
	// Color, if Colored, replaces the colours of the mesh's materials. It
	// multiplies textures and vertex colours.
	Color RGB
	// Opacity is from 0 to 1.
	Opacity float32
	// Glow is how much of its own colour the object gives off, without light.
	Glow float32
	// Metal and Rough, from 0 to 1, replace those of the mesh's materials, and their maps.
	Metal, Rough float32
	// PointSize is the width of its points and lines, in pixels at a scale of 1.
	PointSize float32
	// Texture replaces the textures of the mesh's materials.
	Texture Ref
	// Parent passes on its pose and whether it is hidden, but not its scale, so
	// that a stretched limb does not stretch the next. Set it with SetParent.
	Parent Ref
	// ChangedBy is who last set anything else.
	ChangedBy Source
}

// Billboard says how an object turns its Z axis to the eye.
type Billboard uint8

// The ways to turn. An Upright object turns only about the world's Y axis.
const (
	NoBillboard Billboard = iota
	Facing
	Upright
)

// Place creates or moves an object and binds its mesh. A short pose leaves the
// remaining values as they were.
func (s *Scene) Place(id, mesh int, pose []float32) error {
	o := s.Objects.claim(id)
	if o == nil {
		created := Object{Mesh: mesh, Scale: mgl32.Vec3{1, 1, 1}, Opacity: 1, PointSize: 2, MovedBy: s.By, ChangedBy: s.By}
		copy(created.Pose[:], pose)
		return s.putObject(id, created, nil)
	}
	if o.Mesh = mesh; len(pose) == len(o.Pose) && !s.glides(o) {
		o.Pose, o.MovedBy = Pose(pose), s.By // the commonest change of all, with no further call
	} else {
		s.Move(id, o, pose)
	}
	return nil
}

// Move sets the first values of the pose of o, the object with that ID. The
// move is shown gradually if the object is smoothed.
func (s *Scene) Move(id int, o *Object, pose []float32) {
	if s.glides(o) {
		to := o.Pose
		copy(to[:], pose)
		s.glide(id, o, to)
	}
	o.MovedBy = s.By
	copy(o.Pose[:], pose)
}

// glides reports whether a Move of o may do more than set its Pose.
func (s *Scene) glides(o *Object) bool { return o.moves || s.Smoothing > 0 }

// FindPoses fills in where the poses of some objects are, for the caller to set.
// It returns false if any is absent or needs a Move, and in a preview.
func (s *Scene) FindPoses(ids []int, poses []*Pose) bool {
	t := &s.Objects
	if t.base != nil || s.Smoothing > 0 {
		return false
	}
	for i, id := range ids {
		e := t.guess(id)
		if e == nil {
			e = t.own(id)
		}
		if e == nil || e.value.moves {
			return false
		}
		poses[i], e.value.MovedBy = &e.value.Pose, s.By
	}
	return true
}

func (s *Scene) putObject(id int, o Object, motion *Motion) error {
	var own, animation int64
	if s.Objects.Get(id) != nil {
		animation = -s.Animation(id).bytes()
	} else if own = objectBytes; s.Objects.Len() >= s.Limits.Objects {
		return fmt.Errorf("more than the limit of %d objects", s.Limits.Objects)
	}
	if motion != nil {
		animation += motion.Animation.bytes()
	}
	if err := s.charge(own + animation); err != nil {
		return err
	}
	s.dataBytes -= own // Bytes counts objects by their number
	if o.moves = motion != nil; o.moves {
		s.Motions.Put(id, *motion)
	} else {
		s.Motions.Delete(id)
	}
	s.relink(id, s.parentOf(id), o.Parent)
	s.Objects.Put(id, o)
	return nil
}

// RemoveObject removes an object, if it is there. Its children stay, and are
// placed as if they had no parent.
func (s *Scene) RemoveObject(id int) {
	s.relink(id, s.parentOf(id), Ref{})
	s.dataBytes -= s.Animation(id).bytes()
	s.Objects.Delete(id)
	s.Motions.Delete(id)
}

// CopyObject makes object to a copy of object from, which must exist.
func (s *Scene) CopyObject(from, to int) error {
	o := *s.Objects.Get(from)
	if err := s.checkParent(to, o.Parent); err != nil {
		return err
	}
	return s.putObject(to, o, s.Motions.Get(from))
}

// RenumberObject moves object from, which must exist, to the ID to.
func (s *Scene) RenumberObject(from, to int) error {
	o := *s.Objects.Get(from)
	if err := s.checkParent(to, o.Parent); err != nil {
		return err
	}
	var motion *Motion
	if o.moves {
		motion = new(*s.Motions.Get(from))
	}
	s.RemoveObject(from)
	return s.putObject(to, o, motion)
}
