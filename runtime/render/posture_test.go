package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

// arm is a model of two pieces: a skinned strip along X with two morph targets, and a
// square that the node "hand" holds.
func arm() *scene.Mesh {
	m := &scene.Mesh{}
	strip := scene.Piece{Vertices: scene.Span{End: 10}, Flat: true, Targets: make([]scene.Target, 2)}
	for i := range int32(10) {
		share := float32(i/2) / 4
		m.Positions = append(m.Positions, mgl32.Vec3{2*share - 1, float32(i%2) * 0.4, 0})
		in := scene.Influence{Joints: [4]uint16{0, 1, 2}, Weights: [4]float32{1 - share, share * 0.75, share * 0.25}}
		if share == 1 {
			in = scene.Influence{Joints: [4]uint16{1}, Weights: [4]float32{1}}
		}
		strip.Influences = append(strip.Influences, in)
		strip.Targets[0].Positions = append(strip.Targets[0].Positions, mgl32.Vec3{0, 0, share * share})
		strip.Targets[1].Positions = append(strip.Targets[1].Positions, mgl32.Vec3{0, float32(i%2) * (1 - share), 0})
		if i > 1 && i%2 == 0 {
			m.Triangles = append(m.Triangles, [3]int32{i - 2, i, i + 1}, [3]int32{i - 2, i + 1, i - 1})
		}
	}
	for _, p := range square().Positions {
		m.Positions = append(m.Positions, p.Add(mgl32.Vec3{1.6, 0, 0}))
	}
	m.Triangles = append(m.Triangles, [3]int32{10, 11, 12}, [3]int32{10, 12, 13})
	rest := scene.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	m.Model = &scene.Model{
		Nodes:  []scene.Node{{Name: "shoulder", Parent: -1, Rest: rest}, {Name: "elbow", Rest: rest}, {Name: "hand", Parent: 1, Rest: rest}},
		Morphs: []scene.Morph{{Name: "curl"}, {Name: "swell"}},
		Pieces: []scene.Piece{strip, {Node: 2, Joint: 2, Vertices: scene.Span{First: 10, End: 14}}},
	}
	for node := range int32(3) {
		m.Model.Joints = append(m.Model.Joints, scene.Joint{Node: node, InverseBind: mgl32.Ident4()})
	}
	m.Model.Index(m)
	return m
}

func (s *stage) animate(id int, change func(*scene.Animation)) {
	s.must(s.Animate(id, s.Objects.Edit(id), func(a *scene.Animation) error { change(a); return nil }))
	s.Touch()
}

// unfolded gives each triangle vertices of its own, so that it is lit by its own normal.
func unfolded(m *scene.Mesh) *scene.Mesh {
	out := &scene.Mesh{}
	for _, corners := range m.Drawable() {
		v := int32(len(out.Positions))
		out.Positions, out.Triangles = append(out.Positions, corners[:]...), append(out.Triangles, [3]int32{v, v + 1, v + 2})
	}
	return out
}

// differences counts the pixels that differ by more than rounding.
func differences(a, b *image.NRGBA) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if !near(a.NRGBAAt(i%a.Stride/4, i/a.Stride), scene.RGB(b.Pix[i])<<16|scene.RGB(b.Pix[i+1])<<8|scene.RGB(b.Pix[i+2]), 12) {
			n++
		}
	}
	return n
}

func TestPosturesLookAsTheyAreMeasured(t *testing.T) {
	for _, opacity := range []float32{1, 0.6} {
		s := newStage(t)
		s.view = camera.At(scene.Pose{0, 0, 6})
		s.must(s.PutMesh(custom, arm()))
		for i := range 4 {
			s.add(custom, red, 1, float32(i%2)*3.6-2.2, float32(i/2)*2.6-2, 0, 0, 0, 10).Opacity = opacity
		}
		s.add(wall, white, 20, 0, 0, -2)
		s.light(scene.DirectionalLight, white, 1, 1, 1, 4)
		s.Shadow = scene.To(0)
		atRest := s.draw()
		s.animate(0, func(a *scene.Animation) { a.Node("elbow").Turn = mgl32.Vec3{20, 40, 0} })
		s.animate(1, func(a *scene.Animation) {
			a.Node("hand").Hidden, a.Morphs = true, []scene.Morph{{Name: "swell", Weight: 0.8}}
		})
		s.animate(2, func(a *scene.Animation) {
			a.Morphs = []scene.Morph{{Name: "curl", Weight: -0.7}, {Name: "swell", Weight: 0.3}}
		})
		s.animate(3, func(a *scene.Animation) { a.Node("hand").Turn[2] = 40 })
		posed := s.draw()
		for id := range 4 {
			placed := scene.Placement{Mesh: s.Mesh(custom), Posture: s.Posture(s.Mesh(custom).Model, s.Animation(id))}
			s.must(s.PutMesh(custom+1+id, unfolded(placed.Shown())))
			s.Objects.Edit(id).Mesh = custom + 1 + id
		}
		if wrong, moved := differences(posed, s.draw()), differences(posed, atRest); wrong > moved/20 || moved < 1000 {
			t.Errorf("opacity %v: %d pixels differ from the measured shapes, and %d from those at rest", opacity, wrong, moved)
		}
	}
}

func TestPosedCopiesAreDrawnTogether(t *testing.T) {
	s := newStage(t)
	s.draw()
	s.draw()
	empty := s.r.Stats().GLObjects
	s.must(s.PutMesh(custom, arm()))
	for i := range 1500 { // their postures take more than one row of texels
		s.add(custom, red, 1, 0, 0, -float32(1500-i)/100)
		s.animate(i, func(a *scene.Animation) { a.Node("elbow").Turn[1] = float32(i+1) * 90 / 1500 })
	}
	if s.draw(); s.r.Stats().DrawCalls != 2 {
		t.Errorf("they took %d calls, want one for each piece", s.r.Stats().DrawCalls)
	}
	s.want("the last one's hand", s.at(0, 1.9, 0), red)
	s.Reset()
	if s.draw(); s.r.Stats().GLObjects != empty {
		t.Errorf("GL objects went from %d to %d", empty, s.r.Stats().GLObjects)
	}
}

func TestMirroredNodeKeepsItsFront(t *testing.T) {
	s := newStage(t)
	m := arm()
	m.Model.Clips = []scene.Clip{{Name: "flip", Length: 1, Tracks: []scene.Track{{Index: 2, Property: scene.Scaling, Width: 3, Times: []float32{0}, Values: []float32{-1, 1, 1}}}}}
	m.Model.Index(m)
	s.cover(m, scene.Material{Color: red.NRGBA(1), SingleSided: true}, 1)
	s.animate(0, func(a *scene.Animation) { a.Play(scene.Playback{Clip: "flip", Weight: 1}) })
	s.draw()
	s.want("the hand", s.at(-1.8, -0.3, 0), red)
}
