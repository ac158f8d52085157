package look

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

func describeAnimation(e entry, s *scene.Scene, id int, a *scene.Animation) {
	if p, clip := playing(s, id); p != nil {
		play := entry{"clip": p.Clip, "speed": p.Speed, "ending": "loop"}
		play.put(p.Stay, "ending", "stay")
		if clip != nil {
			play["clip"], play["time"] = clip.Name, p.Time(clip.Length, s.Time)
		}
		e["play"] = play
	}
	blend, nodes, morphs := entry{}, entry{}, entry{}
	for _, p := range a.Blended {
		blend[p.Clip] = p.Weight
	}
	for _, o := range a.Nodes {
		node := entry{}
		node.put(o.Hidden, "visible", false)
		node.put(o.Moved, "pose", o.Pose[:3])
		node.put(o.Rotated, "pose", o.Pose)
		node.put(o.Turn != mgl32.Vec3{}, "turn", o.Turn)
		nodes[o.Name] = node
	}
	for _, m := range a.Morphs {
		morphs[m.Name] = m.Weight
	}
	e.put(len(blend) > 0, "blend", blend)
	e.put(len(nodes) > 0, "nodes", nodes)
	e.put(len(morphs) > 0, "morphs", morphs)
}

// maxMeasured bounds the vertices and triangles that a dump looks at. Past it, bounds are
// those that the renderer goes by, which may be larger.
const maxMeasured = 100_000_000

// addBounds gives each object that is animated, or attached to a node, the box around the triangles that it shows.
func addBounds(s *scene.Scene, objects map[int]entry) {
	if s.Motions.Len() == 0 {
		return
	}
	measured := 0
	for p := range s.Placements() {
		if m := s.Motions.Get(p.ID); m == nil || m.Animation == nil && m.ParentNode == "" {
			continue
		}
		box := p.Extent().Transform(&p.Matrix)
		if measured += p.Steps(); measured < maxMeasured && box.Filled {
			box = scene.Box{}
			for _, corners := range p.Shown().Drawable() {
				for _, corner := range corners {
					box.Add(p.Matrix.Mul4x1(corner.Vec4(1)).Vec3())
				}
			}
		}
		if box = box.Transform(new(mgl32.Ident4())); box.Filled { // which leaves out one that is not finite
			if objects[p.ID] == nil {
				objects[p.ID] = entry{}
			}
			objects[p.ID]["bounds"] = append(box.Min[:], box.Max[:]...)
		}
	}
}
