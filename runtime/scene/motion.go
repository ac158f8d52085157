package scene

import "math"

// Motion is how an object goes on changing between messages.
type Motion struct {
	// Velocity is added to the pose every second.
	Velocity Pose
	// Smoothing, if Smoothed, replaces the scene's time for showing a move.
	Smoothing float32
	Smoothed  bool
	// Cycle lists meshes that are shown in turn, CycleRate of them a second
	// since CycleStart. It is replaced, never edited.
	Cycle      []int32
	CycleRate  float32
	CycleStart float64
	// Animation is nil for most. Set it with Scene.Animate.
	Animation *Animation
	// ParentNode, unless it is "", is the node of its parent's model that the object is attached to.
	ParentNode string

	glide glide
}

// Motion returns the motion of o, the object with that ID, to be changed.
func (s *Scene) Motion(id int, o *Object) *Motion {
	if !o.moves {
		o.moves = true
		return s.Motions.Put(id, Motion{})
	}
	return s.Motions.Edit(id)
}

// Teleport is Move without smoothing.
func (s *Scene) Teleport(id int, o *Object, pose []float32) {
	copy(o.Pose[:], pose)
	if o.MovedBy = s.By; o.moves {
		s.Motions.Edit(id).glide = glide{}
	}
}

func (s *Scene) glide(id int, o *Object, to Pose) {
	if to == o.Pose {
		return
	}
	m := s.Motion(id, o)
	seconds := s.Smoothing
	if m.Smoothed {
		seconds = m.Smoothing
	}
	m.glide.add(o.Pose, s, seconds)
}

// ShownPose returns the pose of o, the object with that ID, with smoothing.
func (s *Scene) ShownPose(id int, o *Object) Pose {
	if !o.moves {
		return o.Pose
	}
	return s.Motions.Get(id).glide.shown(o.Pose, s.Time)
}

func (s *Scene) shownMesh(id int, o *Object) int {
	if o.moves {
		if m := s.Motions.Get(id); len(m.Cycle) > 0 {
			return m.meshAt(s.Time)
		}
	}
	return o.Mesh
}

func (m *Motion) meshAt(now float64) int {
	steps := max(0, now-m.CycleStart)*float64(m.CycleRate) + 1e-6 // frame times are not exact
	return int(m.Cycle[int(math.Mod(steps, float64(len(m.Cycle))))])
}

// Advance moves the clock on to now, and objects by their velocities.
func (s *Scene) Advance(now float64) {
	before := s.Time
	s.Time, s.Delta, s.Frame = now, now-before, s.Frame+1
	changed := s.Camera.glide.end > before || s.shadersMove()
	for id, m := range s.Motions.All() {
		changed = changed || m.glide.end > before || len(m.Cycle) > 0 && m.meshAt(before) != m.meshAt(now)
		if m.Animation != nil && !changed {
			model := s.Model(id, s.Objects.Get(id))
			changed = model != nil && m.Animation.moves(model, before, now)
		}
		if m.Velocity == (Pose{}) {
			continue
		}
		changed = true
		o := s.Objects.Edit(id)
		for i, v := range m.Velocity {
			step := float64(v) * (now - before)
			o.Pose[i], m.glide.from[i] = addFinite(o.Pose[i], step), addFinite(m.glide.from[i], step)
			for k := range m.glide.stops {
				m.glide.via[k].pose[i] = addFinite(m.glide.via[k].pose[i], step)
			}
		}
	}
	if changed {
		s.Touch()
	}
}

func addFinite(v float32, step float64) float32 {
	return float32(max(-math.MaxFloat32, min(math.MaxFloat32, float64(v)+step)))
}
