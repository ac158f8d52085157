package render

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// everything adds one of each kind of thing that can be drawn.
func everything(s *stage) {
	hills := terrain(20, func(x, z float32) float32 { return x * z })
	hills.Lines, hills.Points = [][2]int32{{0, 399}, {19, 380}, {5, 300}}, []int32{7, 150, 250}
	paint := scene.Material{Color: green.NRGBA(1), ColorMap: scene.Map{Texture: quarters(color.NRGBA{})}}
	hills.Parts = []scene.Part{{First: 100, Material: paint}, {First: 230, Material: noMaterial}, {First: 500, Material: paint}}
	s.must(s.PutMesh(custom, hills))
	s.add(custom, white, 4, 0, -1, 0, 30).PointSize = 9
	for i := range 20 {
		s.add(cube, red, 0.3, float32(i)/5-2, 1)
		s.add(sphere, blue, 0.5, float32(i)/5-2, 0, float32(i)/9).Opacity = 0.5
		s.Effects.Clouds = append(s.Effects.Clouds, particle(mgl32.Vec3{float32(i) / 9, 1, 3}, 1, white, 0.2, 0)...)
	}
	s.cover(arm(), scene.Material{Shading: scene.MetalRough, Color: white.NRGBA(1), Transmission: 0.8, Rough: 0.3}, 1, 0, 0, 2)
	s.animate(s.Objects.Len()-1, func(a *scene.Animation) { a.Node("elbow").Turn[1] = 30 })
	s.must(s.PutTexture(1, quarters(white.NRGBA(1))))
	s.Environment = &scene.Environment{Strength: 0.5, Texture: scene.To(1)}
	s.light(scene.DirectionalLight, white, 1, 1, 3, 1)
	s.Shadow, s.Sky, s.Effects.Flash = scene.To(0), &scene.Sky{Top: blue}, red.NRGBA(0.1)
}

func TestPictureIsTheSameInSmallSteps(t *testing.T) {
	for _, antialias := range []Antialias{AntialiasOff, AntialiasOn} {
		t.Run("", func(t *testing.T) {
			s := newStageWith(t, Options{Antialias: antialias}, true)
			blank := s.draw()
			everything(s)
			overlay := canvas.New(float32(s.width), float32(s.height), 1)
			overlay.Image(overlay.Bounds(), quarters(color.NRGBA{}), white.NRGBA(1))

			s.r.world.step = 100_000
			s.prepare()
			pauses := 0
			for ; !s.r.Draw(0); pauses++ {
				if pauses%50 != 0 {
					continue
				}
				s.r.Show(overlay)
				s.r.Image()
				if s.r.Show(nil); !bytes.Equal(s.r.Image().Pix, blank.Pix) {
					t.Fatal("the last whole picture was not kept")
				}
			}
			stepped := s.r.Image()

			// One that is given up halfway leaves no trace.
			s.prepare()
			for range pauses / 2 {
				s.r.Draw(0)
			}
			s.r.ShowUnfinished()
			s.r.world.step = 1e30
			if pauses < 500 || !bytes.Equal(stepped.Pix, s.draw().Pix) {
				t.Errorf("after %d pauses the picture is not the same", pauses)
			}
		})
	}
}

func TestOrdinaryScenesTakeFewSteps(t *testing.T) {
	s := newStage(t)
	s.width, s.height = 1280, 720
	s.r.world.step = softwareStep
	s.must(s.PutMesh(custom, terrain(256, func(x, z float32) float32 { return x * z })))
	s.add(custom, white, 100, 0, -2)
	s.add(sphere, white, 500)
	if s.draw(); s.r.world.steps > 10 {
		t.Errorf("standing on a terrain under a dome took %d steps", s.r.world.steps)
	}
	s.Clear()
	crowd(s, 10_000)
	if s.draw(); s.r.Heavy() {
		t.Errorf("10,000 cubes took %d steps", s.r.world.steps)
	}
}
