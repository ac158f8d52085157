package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// tangle is the part of a picture that no order of whole objects may get right: where
// translucent ones cross, lie inside each other, or may cover themselves.
type tangle struct {
	// sorted is the run of the frame's sorted that takes part.
	sorted scene.Span
	// area is in pixels from the bottom left.
	area image.Rectangle
}

// solid is the box around a translucent object, relative to the eye.
type solid struct {
	// index is in the frame's sorted.
	index  int
	center mgl32.Vec3
	// halves lead from the centre to three of its faces, and normals are square to those.
	halves, normals [3]mgl32.Vec3
	radius          float32
	area            image.Rectangle
}

// findTangle looks among the objects that are drawn with care.
func (f *frame) findTangle() {
	f.tangle, f.solids = tangle{}, f.solids[:0]
	for i := f.careful; i < len(f.sorted); i++ {
		b := f.sorted[i].batch
		// Light that is only added comes out the same in any order.
		if b == nil || b.key.additive {
			continue
		}
		s := f.solidOf(i)
		if f.entangleClouds(&s) || !b.convex && len(b.key.mesh.Triangles) > 1 {
			f.entangle(&s, s.area)
		}
		for k := range f.solids {
			if far := &f.solids[k]; far.area.Overlaps(s.area) && !far.behind(&s) {
				f.entangle(far, far.area.Intersect(s.area))
				f.entangle(&s, image.Rectangle{})
			}
		}
		f.solids = append(f.solids, s)
	}
}

func (f *frame) entangle(s *solid, area image.Rectangle) {
	t := &f.tangle
	t.sorted, t.area = t.sorted.Union(scene.Span{First: s.index, End: s.index + 1}), t.area.Union(area)
}

func (f *frame) solidOf(index int) solid {
	in := &f.instances[f.firstSorted+index]
	box, s := f.boxOf(f.sorted[index].batch, in), solid{index: index}
	s.center, s.radius = in.ball(box)
	for i := range s.halves {
		s.halves[i] = in.axes[i].Vec3().Mul((box.Max[i] - box.Min[i]) / 2)
		s.normals[i] = direction(in.axes[i].Vec3())
	}
	var corners scene.Box
	for corner := range 8 {
		p := s.center
		for i, half := range s.halves {
			p = p.Add(half.Mul(float32(corner>>i&1*2 - 1)))
		}
		p = f.uniforms.view.Mul4x1(p.Vec4(0)).Vec3()
		if !(p.Z() < 0) {
			corners = scene.Box{Min: mgl32.Vec3{-1, -1}, Max: mgl32.Vec3{1, 1}}
			break
		}
		corners.Add(mgl32.Vec3{p.X() * f.uniforms.lens[0] / -p.Z(), p.Y() * f.uniforms.lens[1] / -p.Z()})
	}
	pixel := func(v mgl32.Vec3) image.Point {
		return image.Pt(int((atMost(max(v.X(), -1), 1)+1)/2*float32(f.size.X)), int((atMost(max(v.Y(), -1), 1)+1)/2*float32(f.size.Y)))
	}
	s.area = image.Rectangle{Min: pixel(corners.Min), Max: pixel(corners.Max).Add(image.Pt(1, 1))}.Intersect(image.Rectangle{Max: f.size})
	return s
}

// reach returns how far the box goes from its centre along a direction.
func (s *solid) reach(d mgl32.Vec3) float32 {
	return abs(s.halves[0].Dot(d)) + abs(s.halves[1].Dot(d)) + abs(s.halves[2].Dot(d))
}

// behind reports whether s surely covers none of another: a plane has s on one side, and
// both the eye and the other on the other side.
func (s *solid) behind(other *solid) bool {
	between := other.center.Sub(s.center)
	rounding := 1e-6 * (length(s.center) + s.radius)
	for _, d := range [...]mgl32.Vec3{direction(between), s.normals[0], s.normals[1], s.normals[2], other.normals[0], other.normals[1], other.normals[2]} {
		if d.Dot(s.center) > 0 {
			d = d.Mul(-1)
		}
		if reach := s.reach(d); s.center.Dot(d)+reach <= 0 && between.Dot(d)+rounding >= reach+other.reach(d) {
			return true
		}
	}
	return false
}

// entangleClouds adds the nearest clouds that an object reaches into, and reports whether there are any.
func (f *frame) entangleClouds(s *solid) (found bool) {
	for i := max(0, len(f.sorted)-2*carefulLayers); i < len(f.sorted); i++ {
		if f.sorted[i].batch != nil {
			continue
		}
		c, meets := &f.particles.clouds[f.sorted[i].index], true
		for _, d := range [...]mgl32.Vec3{{0: 1}, {1: 1}, {2: 1}, s.normals[0], s.normals[1], s.normals[2]} {
			meets = meets && abs(c.center.Sub(s.center).Dot(d)) < s.reach(d)+abs(c.half[0]*d[0])+abs(c.half[1]*d[1])+abs(c.half[2]*d[2])
		}
		if meets {
			f.tangle.sorted, found = f.tangle.sorted.Union(scene.Span{First: i, End: i + 1}), true
		}
	}
	return found
}
