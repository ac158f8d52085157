package render

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

func TestPartialUpload(t *testing.T) {
	s := newStage(t)
	s.view = camera.At(scene.Pose{0, 0.4, 0.4, -45})
	s.must(s.PutMesh(custom, terrain(100, func(_, _ float32) float32 { return 0 })))
	s.add(custom, white, 1)
	flat, whole := s.draw(), s.r.Stats().Uploaded
	if s.draw(); s.r.Stats().Uploaded != whole {
		t.Error("an unchanged mesh was uploaded again")
	}
	s.must(s.EditMesh(custom).Positions(5050, []mgl32.Vec3{s.Mesh(custom).Positions[5050].Add(mgl32.Vec3{0, 0.004, 0})}))
	s.must(s.EditMesh(custom).Triangles(9820, make([][3]int32, 40)))
	edited := s.draw()
	if more := s.r.Stats().Uploaded - whole; more == 0 || more > whole/40 {
		t.Errorf("a small edit uploaded %d of %d bytes", more, whole)
	}
	s.must(s.PutMesh(custom, s.Mesh(custom).Clone()))
	if bytes.Equal(edited.Pix, flat.Pix) || !bytes.Equal(edited.Pix, s.draw().Pix) {
		t.Error("the edited mesh does not look like a new one with the same data")
	}
}

func TestTriangleWaitsForItsVertices(t *testing.T) {
	s := newStage(t)
	s.add(custom, red, 4)
	s.must(s.EditMesh(custom).Triangles(0, square().Triangles))
	s.must(s.EditMesh(custom).Positions(0, square().Positions[:3]))
	s.draw()
	s.want("whole", s.at(1, -1, 0), red)
	s.want("lacking a vertex", s.at(-1, 1, 0), background)
	s.must(s.EditMesh(custom).Positions(3, square().Positions[3:]))
	s.draw()
	s.want("completed", s.at(-1, 1, 0), red)
}

func TestFreeing(t *testing.T) {
	s := newStage(t)
	s.draw()
	s.draw() // pictures take turns in two framebuffers
	empty := s.r.Stats().GLObjects
	m := square()
	m.Parts = []scene.Part{{Material: scene.Material{Color: red.NRGBA(1), ColorMap: scene.Map{Texture: quarters(color.NRGBA{})}}}}
	s.must(s.PutMesh(custom, m))
	s.must(s.PutTexture(1, quarters(color.NRGBA{})))
	s.add(custom, red, 1)
	s.add(cube, red, 1).Texture = scene.To(1)
	s.light(scene.DirectionalLight, white, 1, 1, 1, 1)
	s.Shadow = scene.To(0)
	s.draw()
	full := s.r.Stats()

	s.Objects.Edit(0).Hidden, s.Objects.Edit(1).Hidden = true, true
	s.draw()
	s.Objects.Edit(0).Hidden, s.Objects.Edit(1).Hidden = false, false
	if s.draw(); s.r.Stats() != full {
		t.Errorf("hiding and showing went from %+v to %+v", full, s.r.Stats())
	}
	s.Reset()
	if s.draw(); full.GLObjects <= empty || s.r.Stats().GLObjects != empty {
		t.Errorf("GL objects went %d, %d, %d", empty, full.GLObjects, s.r.Stats().GLObjects)
	}
}

func TestOverlayOverKeptWorld(t *testing.T) {
	s := newStage(t)
	s.width, s.height = 200, 100
	s.add(wall, blue, 100)
	s.r.Prepare(s.Scene, s.view, s.width, s.height)
	s.Objects.Edit(0).Color = green
	clear(s.Mesh(wall).Positions)

	c := canvas.New(100, 50, 2)
	c.Fill(canvas.Rect{W: 20, H: 20}, 8, red.NRGBA(0.5))
	c.Image(canvas.Rect{X: 30, W: 20, H: 20}, quarters(color.NRGBA{}), white.NRGBA(1))
	restore := c.Clip(canvas.Rect{Y: 25, W: 30, H: 25})
	c.Text(0, 25, "██████████", canvas.Style{Font: canvas.Mono, Color: white.NRGBA(1)})
	restore()
	s.show(c)
	img := s.r.Image()
	s.want("a translucent fill", img.NRGBAAt(20, 20), 0x80007f)
	s.want("its round corner", img.NRGBAAt(1, 1), blue)
	s.want("its edge", img.NRGBAAt(39, 20), 0x80007f)
	s.want("past its edge", img.NRGBAAt(40, 20), blue)
	s.want("an image's top left", img.NRGBAAt(70, 10), red)
	s.want("an image's top right", img.NRGBAAt(90, 10), green)
	s.want("text", img.NRGBAAt(58, 70), white)
	s.want("clipped text", img.NRGBAAt(61, 70), blue)

	with := s.r.Stats().GLObjects
	s.show(nil)
	s.want("the world alone again", s.r.Image().NRGBAAt(20, 20), blue)
	if s.r.Stats().GLObjects != with-1 {
		t.Error("the overlay's image was not freed")
	}
	s.show(canvas.New(400, 100, 1))
	img = s.r.Image()
	s.want("the middle of a wider window", img.NRGBAAt(200, 50), blue)
	s.want("its side", img.NRGBAAt(50, 50), background)
	s.must(s.r.Err())
}

func crowd(s *stage, n int) {
	s.view = camera.At(scene.Pose{0, 60, 110, -30})
	for i := range n {
		s.add(cube, scene.RGB(i*9973), 0.7, float32(i%100)-50, 0, float32(i/100)-50, 0, 0, float32(i))
	}
}

func TestPrepareAllocatesNothingPerObject(t *testing.T) {
	s := newStage(t)
	crowd(s, 5000)
	s.draw()
	if n := testing.AllocsPerRun(3, func() { s.r.Prepare(s.Scene, s.view, s.width, s.height) }); n > 20 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkMovingCubes(b *testing.B) {
	s := newStage(b)
	crowd(s, 10_000)
	s.draw()
	for b.Loop() {
		for _, o := range s.Objects.All() {
			o.Pose[5]++
		}
		s.r.Prepare(s.Scene, s.view, 1280, 720)
		s.show(nil)
		s.r.dev.Finish()
	}
}

func BenchmarkPrepareCubes(b *testing.B) {
	s := newStage(b)
	crowd(s, 10_000)
	for b.Loop() {
		s.r.Prepare(s.Scene, s.view, 1280, 720)
	}
}

func BenchmarkPrepareDeformedTerrain(b *testing.B) {
	s := newStage(b)
	m := terrain(256, func(x, _ float32) float32 { return float32(math.Sin(float64(x))) })
	s.must(s.PutMesh(custom, m))
	s.add(custom, white, 1)
	for b.Loop() {
		s.must(s.EditMesh(custom).Positions(0, m.Positions))
		s.r.Prepare(s.Scene, s.view, 1280, 720)
	}
}

// This is the client's own share of a frame: the graphics card does the rest.
func BenchmarkPrepareParticles(b *testing.B) {
	s := newStage(b)
	s.Effects.Clouds = particle(mgl32.Vec3{}, 0.01, white, 1, 0)
	swarm := &s.Effects.Clouds[0].Swarms[0]
	swarm.Particles = slices.Repeat(swarm.Particles, 100_000)
	for b.Loop() {
		s.prepare()
	}
}
