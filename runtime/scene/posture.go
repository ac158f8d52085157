package scene

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Posture is a model at one moment of an animation. Its matrices lead to the mesh's space.
type Posture struct {
	// Locals, Nodes and Hidden have an entry for each node. Locals are relative to the
	// parents, and a node is Hidden if an ancestor is.
	Locals []Transform
	Nodes  []mgl32.Mat4
	Hidden []bool
	// Joints take the vertices of the bind shape to where each joint has them.
	Joints []mgl32.Mat4
	// Weights has an entry for each of the model's Morphs.
	Weights []float32
	// Box is around all that is shown, but may be a little larger.
	Box Box
}

// maxPostureSteps bounds the time and the memory that posing takes in one frame. A step is
// a node, a joint, a track or the like, of one object.
const maxPostureSteps = 1 << 20

// postures holds those of one version and time of a scene. They are worked out on demand,
// so an object costs nothing between frames, and its copies share one.
type postures struct {
	version uint64
	time    float64
	known   map[postureKey]*Posture
	steps   int
	// The pools keep their memory from frame to frame.
	locals   pool[Transform]
	matrices pool[mgl32.Mat4]
	flags    pool[bool]
	weights  pool[float32]
}

type postureKey struct {
	model     *Model
	animation *Animation
}

// pool hands out slices that last until it is emptied.
type pool[T any] []T

func (p *pool[T]) take(n int) []T {
	if len(*p)+n > cap(*p) {
		*p = make([]T, 0, max(n, 2*cap(*p)))
	}
	first := len(*p)
	*p = (*p)[:first+n]
	return (*p)[first : first+n : first+n]
}

// Model returns the model of the mesh that o, the object with that ID, shows, or nil.
func (s *Scene) Model(id int, o *Object) *Model {
	if mesh := s.Mesh(s.shownMesh(id, o)); mesh != nil {
		return mesh.Model
	}
	return nil
}

// Posture returns a model as an animation, which may be nil, has it now. It is valid until
// the scene changes. It is nil if too many have been asked for in this frame.
func (s *Scene) Posture(model *Model, a *Animation) *Posture {
	if s.postures == nil {
		s.postures = &postures{known: map[postureKey]*Posture{}}
	}
	all := s.postures
	if all.version != s.Version || all.time != s.Time {
		clear(all.known)
		all.version, all.time, all.steps = s.Version, s.Time, 0
		all.locals, all.matrices, all.flags, all.weights = all.locals[:0], all.matrices[:0], all.flags[:0], all.weights[:0]
	}
	key := postureKey{model, a}
	if p := all.known[key]; p != nil {
		return p
	}
	if a == nil {
		a = &Animation{}
	}
	if all.steps += a.steps(model); all.steps > maxPostureSteps {
		return nil
	}
	p := all.rest(model)
	all.play(p, model, a)
	p.override(model, a)
	p.Nodes, p.Joints = all.matrices.take(len(model.Nodes)), all.matrices.take(len(model.Joints))
	p.place(model)
	all.known[key] = p
	return p
}

// TooManyPostures reports whether some objects have been left in their models' first pose in this frame.
func (s *Scene) TooManyPostures() bool {
	return s.postures != nil && s.postures.steps > maxPostureSteps
}

func (a *Animation) steps(model *Model) int {
	steps := model.steps + len(a.Nodes) + len(a.Morphs)
	for _, list := range [...][]Playback{a.Playing, a.Blended} {
		for i := range list {
			if clip := model.FindClip(list[i].Clip); clip != nil {
				steps += len(clip.Tracks) + len(model.Morphs)
			}
		}
	}
	return steps + max(0, len(a.Playing)-1)*len(model.Nodes)
}

func (all *postures) rest(model *Model) *Posture {
	p := &Posture{Locals: all.locals.take(len(model.Nodes)), Hidden: all.flags.take(len(model.Nodes)), Weights: all.weights.take(len(model.Morphs))}
	clear(p.Hidden)
	for i := range model.Nodes {
		p.Locals[i] = model.Nodes[i].Rest
	}
	for i := range model.Morphs {
		p.Weights[i] = model.Morphs[i].Weight
	}
	return p
}

// play applies an animation's clips to p, which is at rest.
func (all *postures) play(p *Posture, model *Model, a *Animation) {
	apply := func(to *Posture, playback *Playback, share float32) {
		if clip := model.FindClip(playback.Clip); clip != nil && playback.Clip != "" {
			clip.apply(playback.Time(clip.Length, all.time), share, to.Locals, to.Weights)
		}
	}
	for i, first := a.firstShown(all.time), true; i < len(a.Playing); i, first = i+1, false {
		playback := &a.Playing[i]
		if first {
			apply(p, playback, playback.share(all.time))
			continue
		}
		// What only the earlier clips move must go back to rest as they fade out.
		next, share := all.rest(model), playback.share(all.time)
		apply(next, playback, 1)
		mixInto(p.Weights, next.Weights, share)
		for n := range p.Locals {
			from, to := &p.Locals[n], &next.Locals[n]
			mixInto(from.Translation[:], to.Translation[:], share)
			mixInto(from.Scale[:], to.Scale[:], share)
			from.Rotation = slerp(from.Rotation, to.Rotation, share)
		}
	}
	for i := range a.Blended {
		apply(p, &a.Blended[i], a.Blended[i].share(all.time))
	}
}

func (p *Posture) override(model *Model, a *Animation) {
	for _, o := range a.Nodes {
		n, found := model.FindNode(o.Name)
		if !found {
			continue
		}
		local := &p.Locals[n]
		if p.Hidden[n] = o.Hidden; o.Moved {
			local.Translation = o.Pose.Position()
		}
		if o.Rotated {
			local.Rotation = narrowQuat(o.Pose.Rotation())
		}
		if o.Turn != (mgl32.Vec3{}) {
			local.Rotation = local.Rotation.Mul(narrowQuat(Pose{3: o.Turn[0], 4: o.Turn[1], 5: o.Turn[2]}.Rotation()))
		}
	}
	for _, morph := range a.Morphs {
		for _, i := range model.FindMorphs(morph.Name) {
			p.Weights[i] = morph.Weight
		}
	}
}

// place works out the matrices and the box from the Locals.
func (p *Posture) place(model *Model) {
	for i := range model.Nodes {
		p.Nodes[i] = p.Locals[i].Matrix()
		if parent := model.Nodes[i].Parent; parent >= 0 {
			p.Nodes[i], p.Hidden[i] = mulAffine(&p.Nodes[parent], &p.Nodes[i]), p.Hidden[i] || p.Hidden[parent]
		}
	}
	for i := range model.Joints {
		p.Joints[i] = mulAffine(&p.Nodes[model.Joints[i].Node], &model.Joints[i].InverseBind)
	}
	for i := range model.Pieces {
		piece := &model.Pieces[i]
		if p.Hidden[piece.Node] {
			continue
		}
		var low, high mgl32.Vec3
		for k, weight := range p.Weights[piece.Morph:][:len(piece.Targets)] {
			least, most := piece.Targets[k].reach.Min.Mul(weight), piece.Targets[k].reach.Max.Mul(weight)
			if weight < 0 {
				least, most = most, least
			}
			low, high = low.Add(least), high.Add(most)
		}
		// A skinned vertex lies between the places that its joints would each give it.
		for _, r := range piece.reach {
			p.Box = p.Box.Union(Box{r.box.Min.Add(low), r.box.Max.Add(high), true}.Transform(&p.Joints[r.joint]))
		}
	}
}

// mulAffine is a.Mul4(b) for matrices whose last row is 0 0 0 1.
func mulAffine(a, b *mgl32.Mat4) (m mgl32.Mat4) {
	for col := 0; col < 16; col += 4 {
		x, y, z := b[col], b[col+1], b[col+2]
		m[col], m[col+1], m[col+2] = a[0]*x+a[4]*y+a[8]*z, a[1]*x+a[5]*y+a[9]*z, a[2]*x+a[6]*y+a[10]*z
	}
	m[12], m[13], m[14], m[15] = m[12]+a[12], m[13]+a[13], m[14]+a[14], 1
	return m
}

// RestPosture returns the model before any clip, whatever its size.
func (m *Model) RestPosture() *Posture {
	p := new(postures).rest(m)
	p.Nodes, p.Joints = make([]mgl32.Mat4, len(m.Nodes)), make([]mgl32.Mat4, len(m.Joints))
	p.place(m)
	return p
}
