package render

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

func grey(level float64) scene.RGB { return scene.RGB(math.Round(level*255)) * 0x010101 }

func TestHeadlightShowsOwnColour(t *testing.T) {
	s := newStage(t)
	for i := range 256 {
		s.add(wall, scene.RGB(i<<16|(255-i)<<8|i/2), 0.3, float32(i%16)*0.3-2.2, float32(i/16)*0.3-2.2, 0, 0, 0, float32(i%2*180))
	}
	s.add(wall, red, 0.5, 3.2, 0, 0).Colored = false
	s.draw()
	for _, o := range s.Objects.All() {
		want := o.Color
		if !o.Colored {
			want = plain
		}
		if got := s.at(o.Pose[0], o.Pose[1], 0); !near(got, want, 0) {
			t.Errorf("got %v, want %06x", got, want)
		}
	}
}

func TestLights(t *testing.T) {
	s := newStage(t)
	s.add(wall, white, 20)
	check := func(what string, x float32, want scene.RGB) {
		t.Helper()
		s.draw()
		s.want(what, s.at(x, 0, 0), want)
	}
	dark := func() { s.Lights.Clear(); s.light(scene.AmbientLight, black, 1, 0, 0, 0) }

	s.light(scene.AmbientLight, white, 1, 0, 0, 0)
	check("ambient", 0, 0x898989)
	dark()
	s.light(scene.DirectionalLight, white, 1, 0, float32(math.Sqrt(3)), 1)
	check("half the light is 188 in sRGB", 0, 0xbcbcbc)
	dark()
	s.light(scene.DirectionalLight, white, 1, 0, 0, -1)
	check("lit from the far side", 0, black)
	dark()
	s.light(scene.DirectionalLight, red, 1, 0, 0, 1)
	s.light(scene.DirectionalLight, green, 0.5, 0, 0, 7)
	s.light(scene.PointLight, blue, 1, 0, 0, 1000)
	check("colours add, and no range never fades", 0, 0xffbcff)
	dark()
	s.light(scene.PointLight, red, 2, -2, 0, 0.5).Range = 2
	check("under a lamp", -2, red)
	check("out of its range", 0.1, black)
	s.Objects.Edit(0).Glow = 0.5
	check("glow", 2, 0xbcbcbc)
	s.Objects.Edit(0).Glow = 0

	dark()
	for range maxLights {
		s.light(scene.PointLight, white, 0.5/maxLights, 0, 0, 3)
	}
	check("32 lights", 0, 0xbcbcbc)
	dark()
	for i := range 200 {
		s.light(scene.PointLight, green, 1, 0, 0, -50-float32(i)).Range = 2
	}
	s.light(scene.PointLight, red, 2, 0, 0, 0.5).Range = 2
	check("the nearest of many", 0, red)
}

func TestFogs(t *testing.T) {
	s := newStage(t)
	s.add(wall, white, 100).Glow = 1
	for kind, visible := range []func(t float64) float64{
		func(t float64) float64 { return max(0, 1-t) },
		func(t float64) float64 { return math.Exp(-5.545 * t) },
		func(t float64) float64 { return math.Exp(-5.545 * t * t) },
	} {
		for _, fog := range []scene.Fog{{In: 4, Out: 9}, {In: 5.5, Out: 6}, {In: -10, Out: 60}} {
			fog.Type, s.Fog = kind, &fog
			s.draw()
			for _, x := range []int{80, 110, 130, 160} {
				_, ray := s.view.Ray(float32(x)+0.5, 60.5, 161, 121)
				share := max(0, -5/ray.Z()-fog.In) / (fog.Out - fog.In)
				s.want(fmt.Sprint(fog, " at ", x), s.img.NRGBAAt(x, 60), grey(visible(float64(share))))
			}
		}
	}
	s.Fog = &scene.Fog{In: 2, Out: 2}
	s.want("out <= in is no fog", s.draw().NRGBAAt(80, 60), white)
	s.Clear()
	s.Fog = &scene.Fog{Color: 0x336699, Out: 2}
	s.want("the background", s.draw().NRGBAAt(80, 60), 0x336699)
}

func TestSkyAndFlash(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{Top: red, Horizon: green, Bottom: blue}
	for pitch, want := range map[float32]scene.RGB{90: red, 0: green, -90: blue} {
		s.view = camera.At(scene.Pose{3: pitch})
		s.want(fmt.Sprint("pitch ", pitch), s.draw().NRGBAAt(80, 60), want)
	}
	s.view = camera.At(scene.Pose{})
	s.add(wall, black, 1e9, 0, 0, -1e9)
	s.want("a far object hides the sky", s.draw().NRGBAAt(80, 60), black)
	s.Effects.Flash = white.NRGBA(0.5)
	s.want("flash", s.draw().NRGBAAt(80, 60), 0x808080)
}

func TestShadow(t *testing.T) {
	for _, clipControl := range []bool{true, false} {
		for _, k := range []float32{1e-3, 1e3} {
			t.Run(fmt.Sprint(clipControl, k), func(t *testing.T) {
				s := newStageWith(t, Options{Antialias: AntialiasOff}, clipControl)
				s.view = camera.At(scene.Pose{0, 6 * k, 0, -90})
				s.add(plane, white, 5000*k)
				s.add(cube, red, k, -2*k, 2*k, 0)
				s.add(cube, red, k, -30*k, 30*k, 2*k)
				s.add(plane, red, k, -2*k, 2*k, -2*k).Opacity = 0.5
				s.add(cube, red, k, 900*k, k, 900*k)
				s.light(scene.DirectionalLight, white, math.Sqrt2, -1, 1, 0)
				s.light(scene.AmbientLight, black, 1, 0, 0, 0)
				s.draw()
				s.want("without shadows", s.at(0, 0, 0), white)
				s.Shadow = scene.To(0)
				s.draw()
				s.want("in the shadow", s.at(0, 0, 0), black)
				s.want("under a caster that is out of view", s.at(0, 0, 2*k), black)
				s.want("under glass", s.at(0, 0, -2*k), 0xbcbcbc)
				s.want("beside the shadow", s.at(2*k, 0, 0), white)
				s.want("the caster's top", s.at(-2*k, 2.5*k, 0), red)
			})
		}
	}
}

func TestComputedNormals(t *testing.T) {
	s := newStage(t)
	shades := func() int {
		seen := map[uint8]bool{}
		s.draw()
		s.count(func(c color.NRGBA) bool { seen[c.R] = true; return true })
		return len(seen) - 1
	}
	box := &scene.Mesh{Triangles: [][3]int32{
		{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5},
	}}
	for i := range 8 {
		box.Positions = append(box.Positions, mgl32.Vec3{float32(i&1) - .5, float32(i>>1&1) - .5, float32(i>>2) - .5})
	}
	s.must(s.PutMesh(custom, box))
	s.add(custom, white, 2, 0, 0, 0, 25, 0, 35)
	if n := shades(); n != 3 {
		t.Errorf("a cube of 8 vertices has %d shades, want 3", n)
	}
	s.must(s.PutMesh(custom, terrain(5, func(x, _ float32) float32 { return x * x })))
	s.Objects.Edit(0).Pose = scene.Pose{3: 90}
	if n := shades(); n < 15 {
		t.Errorf("a trough of 4 strips has %d shades, want it smooth", n)
	}
}
