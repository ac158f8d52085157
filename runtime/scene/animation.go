package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// maxPlaying is how many clips can be fading into one another, and maxBlended how many
	// more can be mixed in.
	maxPlaying, maxBlended = 4, 8
	// maxOverrides is how many nodes, and how many morph targets, one object can set.
	maxOverrides = 1024
)

// Animation is what an object does with its mesh's model. It goes by names, since the mesh
// may arrive later or be replaced, and names that the model lacks have no effect. One that
// is in a scene never changes: Scene.Animate replaces it.
type Animation struct {
	// Playing has the current clip last. Those before it show until it has faded in.
	Playing []Playback
	// Blended clips are mixed over the result, in order.
	Blended []Playback
	Nodes   []NodeOverride
	Morphs  []Morph
}

// Playback is one clip as it plays.
type Playback struct {
	// Clip is "" for the model's pose before any clip.
	Clip string
	// Position was the time in the clip at the scene's time Since.
	Position, Since float64
	Speed           float32
	// Stay keeps the last pose, in place of starting again.
	Stay bool
	// Its share grows from nothing at the scene's time Start to Weight, Fade seconds later.
	Start        float64
	Fade, Weight float32
}

// NodeOverride is what is done to one node after the clips.
type NodeOverride struct {
	Name   string
	Hidden bool
	// Pose, relative to the node's parent, replaces its position if Moved and its rotation if Rotated.
	Pose           Pose
	Moved, Rotated bool
	// Turn is a further pitch, roll and spin about the node's own axes.
	Turn mgl32.Vec3
}

// Time returns the time in a clip of some length, at the scene's time now.
func (p *Playback) Time(length float32, now float64) float32 {
	at := p.Position + (now-p.Since)*float64(p.Speed)
	// A seek to the very end shows the end, and not the start of the next round.
	if end := float64(length); !p.Stay && end > 0 && float32(at) != length {
		at -= end * math.Floor(at/end)
	}
	return max(0, min(length, float32(at)))
}

// Rebase restates the playback as of now, so that its speed can change without a jump. The model may be nil.
func (p *Playback) Rebase(model *Model, now float64) {
	position := p.Position + (now-p.Since)*float64(p.Speed)
	if model != nil {
		if clip := model.FindClip(p.Clip); clip != nil {
			position = float64(p.Time(clip.Length, now))
		}
	}
	p.Position, p.Since = position, now
}

func (p *Playback) share(now float64) float32 {
	if now >= p.Start+float64(p.Fade) {
		return p.Weight
	}
	return p.Weight * max(0, float32(now-p.Start)/p.Fade)
}

// Play makes a clip the current one.
func (a *Animation) Play(p Playback) {
	shown := a.Playing[a.firstShown(p.Start):]
	if p.Fade == 0 {
		shown = nil
	}
	a.Playing = append(shown[max(0, len(shown)+1-maxPlaying):], p)
}

// firstShown returns the index of the last clip in Playing that has faded in, or 0.
func (a *Animation) firstShown(now float64) int {
	for i := len(a.Playing) - 1; i > 0; i-- {
		if a.Playing[i].share(now) == 1 {
			return i
		}
	}
	return 0
}

// Current returns the clip that plays, or nil.
func (a *Animation) Current() *Playback {
	if a == nil || len(a.Playing) == 0 || a.Playing[len(a.Playing)-1].Clip == "" {
		return nil
	}
	return &a.Playing[len(a.Playing)-1]
}

// Node returns the override of the node with a name, to be changed.
func (a *Animation) Node(name string) *NodeOverride {
	i := slices.IndexFunc(a.Nodes, func(o NodeOverride) bool { return o.Name == name })
	if i < 0 {
		i, a.Nodes = len(a.Nodes), append(a.Nodes, NodeOverride{Name: name})
	}
	return &a.Nodes[i]
}

// Animation returns what the object with an ID does with its model, or nil.
func (s *Scene) Animation(id int) *Animation {
	if m := s.Motions.Get(id); m != nil {
		return m.Animation
	}
	return nil
}

// Animate replaces the animation of o, the object with that ID, by a copy that change has edited.
func (s *Scene) Animate(id int, o *Object, change func(*Animation) error) error {
	old, a := s.Animation(id), &Animation{}
	if old != nil {
		a = &Animation{slices.Clone(old.Playing), slices.Clone(old.Blended), slices.Clone(old.Nodes), slices.Clone(old.Morphs)}
	}
	if err := change(a); err != nil {
		return err
	}
	a.Nodes = slices.DeleteFunc(a.Nodes, func(o NodeOverride) bool { return o == NodeOverride{Name: o.Name} })
	switch {
	case len(a.Blended) > maxBlended:
		return fmt.Errorf("more than the limit of %d blended clips on an object", maxBlended)
	case max(len(a.Nodes), len(a.Morphs)) > maxOverrides:
		return fmt.Errorf("more than the limit of %d nodes or morph targets set on an object", maxOverrides)
	case len(a.Playing)+len(a.Blended)+len(a.Nodes)+len(a.Morphs) == 0:
		a = nil
	}
	if err := s.charge(a.bytes() - old.bytes()); err != nil {
		return err
	}
	s.Motion(id, o).Animation = a
	return nil
}

// moves reports whether the pose that a gives a model may differ between two times.
func (a *Animation) moves(model *Model, before, now float64) bool {
	moves := func(p Playback) bool {
		clip := model.FindClip(p.Clip)
		return p.share(before) != p.share(now) || clip != nil && p.Time(clip.Length, before) != p.Time(clip.Length, now)
	}
	return slices.ContainsFunc(a.Playing[a.firstShown(before):], moves) || slices.ContainsFunc(a.Blended, moves)
}
