package render

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

func TestAxesAndFieldOfView(t *testing.T) {
	s := newStage(t)
	s.width, s.height = 200, 100
	s.view = camera.At(scene.Pose{})
	// At this distance a unit is 10 pixels.
	z := -float32(5 / math.Tan(math.Pi/6))
	s.add(wall, red, 1, 8, 0, z)
	s.add(wall, green, 1, 0, 4, z)
	s.add(wall, blue, 1, 0, 0, -z)
	img := s.draw()
	s.want("+X is to the right", img.NRGBAAt(180, 50), red)
	s.want("+Y is up", img.NRGBAAt(100, 10), green)
	s.want("+Z is behind", img.NRGBAAt(100, 50), background)
	if n := s.count(func(c color.NRGBA) bool { return near(c, red, 2) }); n != 100 {
		t.Errorf("a unit square has %d pixels, want 100", n)
	}
	s.view = camera.At(scene.Pose{5: 90})
	s.add(cube, white, 1, -5, 0, 0)
	s.want("a spin of 90 looks along -X", s.draw().NRGBAAt(100, 50), white)
}

func TestRotationOrder(t *testing.T) {
	s := newStage(t)
	s.light(scene.AmbientLight, white, 100, 0, 0, 0)
	// A marker at +X: roll takes it to +Y, pitch on to +Z, and spin on to +X or -X.
	marker := s.Mesh(cube).Clone()
	for i, p := range marker.Positions {
		marker.Positions[i] = p.Mul(0.3).Add(mgl32.Vec3{2, 0, 0})
	}
	s.must(s.PutMesh(custom, marker))
	o := s.add(custom, red, 1)
	for _, c := range []struct{ angles, want [3]float32 }{
		{[3]float32{0, 90, 0}, [3]float32{0, 2, 0}},
		{[3]float32{90, 90, 90}, [3]float32{2, 0, 0}},
		{[3]float32{90, 90, -90}, [3]float32{-2, 0, 0}},
		{[3]float32{180, 90, 90}, [3]float32{0, -2, 0}},
	} {
		copy(o.Pose[3:], c.angles[:])
		s.draw()
		s.want(fmt.Sprint(c.angles), s.at(c.want[0], c.want[1], c.want[2]), red)
	}
}

func TestDepthAtEveryScale(t *testing.T) {
	for _, clipControl := range []bool{true, false} {
		t.Run(fmt.Sprint("clip control ", clipControl), func(t *testing.T) {
			s := newStageWith(t, Options{Antialias: AntialiasOff}, clipControl)
			for _, size := range []float32{1e-6, 1e-3, 1, 1e4, 1e9} {
				// The nearer wall is drawn first and then last, with a speck right at the eye.
				for _, gap := range []float32{1e-4, -1e-4} {
					s.Clear()
					s.view = camera.At(scene.Pose{2: size})
					s.add(wall, red, size*4, 0, 0, gap*size, 0, 0, 20)
					s.add(wall, green, size*4, 0, 0, 0, 0, 0, 20)
					s.add(cube, blue, size*2e-6, 0, 0, size*(1-2e-5))
					s.draw()
					wrong := s.count(func(c color.NRGBA) bool { return gap > 0 && c.G > 9 || gap < 0 && c.R > 9 })
					if wrong > 0 {
						t.Errorf("size %g, gap %g: the further wall shows in %d pixels", size, gap, wrong)
					}
					s.want(fmt.Sprint("the speck at size ", size), s.img.NRGBAAt(80, 60), blue)
				}
			}

			// Standing on 10 km of ground, with more ground a hand below it.
			s.Clear()
			s.view = camera.At(scene.Pose{0, 1.7, 0, -10, 0, 30})
			s.add(plane, green, 1e4)
			s.add(plane, red, 1e4, 0, -0.1, 0)
			s.add(cube, blue, 0.002, -0.005, 1.7, -0.01)
			s.draw()
			if n := s.count(func(c color.NRGBA) bool { return c.R > 40 }); n > 0 {
				t.Errorf("the lower ground shows in %d pixels", n)
			}
			if feet, speck := s.img.NRGBAAt(80, 120), s.at(-0.005, 1.7, -0.01); feet.G < 100 || speck.B < 100 {
				t.Errorf("the ground at the feet is %v and the speck is %v", feet, speck)
			}
		})
	}
}

func TestInstancingAndCulling(t *testing.T) {
	s := newStage(t)
	for i := range 300 {
		s.add(i%2, scene.RGB(i*5000), 0.1, float32(i%20)*0.2-2, float32(i/20)*0.2-1.5, 0)
	}
	s.add(cube, red, 1, 0, 0, 20)
	s.add(cube, red, 1, 50, 0, 0)
	s.add(cube, red, 1).Hidden = true
	s.view.Hide = scene.To(s.Objects.Len())
	s.add(cube, red, 1)
	s.draw()
	want := 150 * (12 + len(s.Mesh(sphere).Triangles))
	if got := s.r.Stats(); got.Objects != 300 || got.DrawCalls != 2 || got.Triangles != want {
		t.Errorf("got %+v, want 300 objects and %d triangles in 2 calls", got, want)
	}
}

// Back faces are left out of many solids, but never where they could be seen.
func TestBackFacesOfManySolids(t *testing.T) {
	s := newStage(t)
	for range 20 {
		s.add(cube, red, 50)
	}
	s.want("from inside", s.draw().NRGBAAt(80, 60), red)

	s.Clear()
	for range 20 {
		s.add(cube, red, 1).Scale[0] = -1
		s.add(wall, blue, 1, 2, 0, 0, 0, 0, 180)
	}
	s.add(wall, green, 0.5)
	s.draw()
	s.want("mirrored", s.at(0, 0, 0), red)
	s.want("open, from behind", s.at(2, 0, 0), blue)
}

func TestAbsurdValues(t *testing.T) {
	s := newStage(t)
	random := rand.New(rand.NewPCG(1, 2))
	odd := func() float32 {
		return []float32{0, 1, -1, 2, 1e-38, 1e-20, 1e17, -1e30, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN())}[random.IntN(11)]
	}
	vec := func() mgl32.Vec3 { return mgl32.Vec3{odd(), odd(), odd()} }
	for range 150 {
		s.Clear()
		s.must(s.PutMesh(custom, &scene.Mesh{
			Positions: []mgl32.Vec3{vec(), vec(), vec(), {}}, Triangles: [][3]int32{{0, 1, 2}, {1, 2, 9}, {-1, 0, 0}, {3, 3, 1}},
			Lines: [][2]int32{{0, 1}, {3, 3}, {2, 99}}, Points: []int32{0, 77}, Parts: []scene.Part{{First: 1, Material: noMaterial}, {First: 50}},
		}))
		for range 20 {
			o := s.add(random.IntN(custom+2), red, 1, odd(), odd(), odd(), odd())
			o.Scale, o.Glow, o.PointSize = vec(), odd(), odd()
		}
		s.add(custom, red, 1).Opacity = odd()
		s.light(scene.DirectionalLight, white, odd(), odd(), odd(), odd())
		s.light(random.IntN(3), white, odd(), odd(), odd(), odd()).Range = odd()
		s.Shadow, s.Fog = scene.To(0), &scene.Fog{Type: random.IntN(3), In: odd(), Out: odd()}
		s.Effects.Clouds = particle(vec(), odd(), red, 1, odd())
		s.view.FieldOfView, s.width, s.height = odd()*60, random.IntN(40)-2, random.IntN(40)-2
		s.draw()
	}
	s.Reset()
	s.must(s.PutMesh(wall, square()))
	s.view, s.width, s.height = camera.At(scene.Pose{2: 5}), 40, 40
	s.add(wall, green, 1)
	s.add(wall, red, 1e30, 1e38, 0, 0)
	s.want("a sane object afterwards", s.draw().NRGBAAt(20, 20), green)
}

// Many solids are drawn with fewer vertices and less work for each pixel.
func TestManySolidsLookLikeFew(t *testing.T) {
	s := newStage(t)
	s.light(scene.DirectionalLight, 0xffe0c0, 0.7, 1, 2, 3)
	s.light(scene.AmbientLight, blue, 1, 0, 0, 0)
	for _, fog := range []*scene.Fog{nil, {Color: green, Out: 9}} {
		s.Objects.Clear()
		for _, scale := range []mgl32.Vec3{{1, 2, 0.5}, {-1, 2, 0.5}} {
			o := s.add(cube, 0xc08040, 1, 1.5*scale[0], 0, 0, 20, 30, 40)
			o.Scale, o.Glow = scale, 0.1
		}
		s.Fog = fog
		few := s.draw()
		for i := range 40 {
			s.must(s.CopyObject(i%2, 2+i))
		}
		if n := differences(few, s.draw()); n > 0 || !s.r.frame.batches[0].faceted {
			t.Errorf("with fog %v, %d pixels differ", fog, n)
		}
	}
}

func TestNothingShowsThroughAWallWithoutClipControl(t *testing.T) {
	s, random := newStageWith(t, Options{Antialias: AntialiasOn}, false), rand.New(rand.NewPCG(1, 2))
	s.width, s.height = 640, 360
	s.add(wall, white, 40, 0, 0, -5)
	for i := range 200 {
		s.add(cube+i%2, red, 1, random.Float32()*16-8, random.Float32()*10-5, -6.1, random.Float32()*360, random.Float32()*360)
	}
	s.draw()
	if n := s.count(func(c color.NRGBA) bool { return c.R > c.G }); n > 0 {
		t.Errorf("%d pixels are red", n)
	}
}
