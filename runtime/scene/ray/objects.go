package ray

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/collide/bvh"
)

// objects is the broad phase. It has a box for each object that is shown, and maybe for some
// that no longer are.
type objects struct {
	index bvh.Index
	// The boxes are those of one version of base, but for the IDs in previewed, which have
	// those of preview after a number of its changes.
	base, preview *scene.Scene
	version       uint64
	previewed     map[int]bool
	changes       int
	// children are those in base, and those that a preview has added.
	children map[int][]int
}

// update follows a scene, and reports whether its base has changed.
func (o *objects) update(s *scene.Scene) (anew bool) {
	base, changed := s.Base()
	if anew = base != o.base || base.Version != o.version; anew {
		o.measure(base)
	}
	if s != o.preview {
		for id := range o.previewed {
			o.move(base, id)
		}
		o.preview, o.previewed, o.changes = s, map[int]bool{}, 0
	}
	if o.changes < len(changed) {
		o.follow(s, changed[o.changes:])
		o.changes = len(changed)
	}
	return anew
}

func (o *objects) measure(s *scene.Scene) {
	if o.index.Len() > 2*s.Objects.Len()+64 {
		o.index = bvh.Index{}
	}
	*o = objects{index: o.index, base: s, version: s.Version, children: map[int][]int{}}
	for p := range s.Placements() {
		o.index.Set(p.ID, box(p))
	}
	for id, object := range s.Objects.All() {
		if object.Parent.Set {
			o.children[object.Parent.ID] = append(o.children[object.Parent.ID], id)
		}
	}
}

// follow moves the boxes of some objects of a preview, and of their descendants.
func (o *objects) follow(s *scene.Scene, changed []int) {
	done := map[int]bool{}
	var visit func(id int)
	visit = func(id int) {
		if done[id] {
			return
		}
		done[id], o.previewed[id] = true, true
		o.move(s, id)
		if now, was := s.Objects.Get(id), o.base.Objects.Get(id); now != nil && now.Parent.Set && (was == nil || was.Parent != now.Parent) {
			o.children[now.Parent.ID] = append(o.children[now.Parent.ID], id)
		}
		for _, child := range o.children[id] {
			visit(child)
		}
	}
	for _, id := range changed {
		visit(id)
	}
}

func (o *objects) move(s *scene.Scene, id int) {
	if p, shown := s.Placement(id); shown {
		o.index.Set(id, box(&p))
	}
}

// box returns one around a placement, whichever way it faces.
func box(p *scene.Placement) bvh.Box {
	b := p.Extent().Transform(&p.Matrix)
	if !b.Filled {
		return bvh.Empty
	}
	var margin float32
	if p.Object.Billboard != scene.NoBillboard {
		at := p.Matrix.Col(3).Vec3()
		b, margin = scene.Box{Min: at, Max: at}, b.Center().Sub(at).Len()+b.Radius()
	}
	for i := range 3 { // the matrix has rounded it
		wider := margin + 1e-6*max(mgl32.Abs(b.Min[i]), mgl32.Abs(b.Max[i]), mgl32.Abs(p.Matrix[12+i]))
		if b.Min[i], b.Max[i] = b.Min[i]-wider, b.Max[i]+wider; !(b.Min[i] >= -math.MaxFloat32 && b.Max[i] <= math.MaxFloat32) {
			return bvh.Empty
		}
	}
	return bvh.Box{Min: b.Min, Max: b.Max}
}
