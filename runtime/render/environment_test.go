package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

func TestSkyAndMirrorShowThePanorama(t *testing.T) {
	s := newStage(t)
	// From left to right it has -X, -Z, +X, +Z and -X again.
	s.must(s.PutTexture(1, picture(64, 32, func(x, y int) color.NRGBA {
		return []scene.RGB{white, []scene.RGB{red, green, blue, 0xffff00}[(x+8)/16%4], 0x808080}[(y+8)/16].NRGBA(1)
	})))
	s.Environment = &scene.Environment{Strength: 1, Texture: scene.To(1), Sky: true}
	for _, c := range []struct {
		pitch, spin  float32
		ahead, aback scene.RGB
	}{{0, 0, green, 0xffff00}, {0, 180, 0xffff00, green}, {0, 90, red, blue}, {0, -90, blue, red}, {90, 0, white, 0x808080}, {-90, 0, 0x808080, white}} {
		s.Clear()
		pose := scene.Pose{3: c.pitch, 5: c.spin}
		s.view = camera.At(pose)
		s.want(fmt.Sprint("the sky ", c), s.draw().NRGBAAt(80, 60), c.ahead)
		pose[0], pose[1], pose[2] = pose.Matrix().Col(2).Vec3().Mul(-3).Elem()
		o := s.add(wall, white, 1, pose[:]...)
		o.HasMaterial, o.Metal = true, 1
		// Even the smoothest surface gets a trace of the colours around.
		if got := s.draw().NRGBAAt(80, 60); !near(got, c.aback, 5) {
			t.Errorf("a mirror %v shows %v", c, got)
		}
	}
}

func TestEnvironmentLights(t *testing.T) {
	s := newStage(t)
	const width, height = 128, 64
	// In an even light, a white thing cannot be told from the sky, whatever it is made of.
	s.must(s.PutTexture(1, scene.NewHighRangeTexture(width, height, slices.Repeat([]float32{5}, 3*width*height))))
	s.Environment = &scene.Environment{Strength: 0.1, Texture: scene.To(1)}
	o := s.add(sphere, white, 3)
	s.want("matte", s.draw().NRGBAAt(90, 50), shown(0.5))
	s.want("the background", s.img.NRGBAAt(1, 1), background)
	for _, rough := range []float32{0, 0.4, 1} {
		o.HasMaterial, o.Metal, o.Rough = true, 1, rough
		s.want(fmt.Sprint("metal of roughness ", rough), s.draw().NRGBAAt(90, 50), shown(0.5))
	}

	// A sun of four texels at +Z gives its radiance times its solid angle, over π.
	light := make([]float32, 3*width*height)
	for i := range 12 {
		light[3*((31+i/6)*width+95)+i%6] = 150
	}
	s.must(s.PutTexture(1, scene.NewHighRangeTexture(width, height, light)))
	s.Environment, o.HasMaterial = &scene.Environment{Strength: 1, Texture: scene.To(1)}, false
	if got, want := s.draw().NRGBAAt(80, 60), shown(150*4*math.Pi/(height*height)); !near(got, want, 8) {
		t.Errorf("under a small sun: got %v, want %06x", got, want)
	}

	s.RemoveTexture(1)
	s.draw()
	if top, bottom := s.at(0, 1.3, 0.7).R, s.at(0, -1.3, 0.7).R; top < 200 || bottom < 60 || bottom > top-40 {
		t.Errorf("the built-in environment gives %d from above and %d from below", top, bottom)
	}
}

func TestSpotLight(t *testing.T) {
	s := newStage(t)
	s.add(wall, white, 20)
	s.light(scene.AmbientLight, black, 1, 0, 0, 0)
	s.light(scene.PointLight, white, 1, 1, 0, 2).Spot = &scene.Spot{Direction: mgl32.Vec3{0, 0, -3}, Angle: 45, Inner: 20}
	s.draw()
	s.want("in the middle", s.at(1, 0, 0), white)
	s.want("outside", s.at(-1.1, 0, 0), black)
	_, ray := s.view.Ray(80.5, 60.5, 161, 121)
	cos := 2 / math.Hypot(2, 1+float64(5*ray.X()/ray.Z()))
	fade := (cos - math.Sqrt(0.5)) / (math.Cos(math.Pi/9) - math.Sqrt(0.5))
	s.want("on the edge", s.img.NRGBAAt(80, 60), shown(cos*fade*fade))
}
