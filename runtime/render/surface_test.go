package render

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

func TestTexture(t *testing.T) {
	s := newStage(t)
	s.must(s.PutTexture(1, quarters(color.NRGBA{})))
	s.add(wall, white, 4).Texture = scene.To(1)
	s.add(wall, 0xffff00, 9, 0, 0, -1)
	s.draw()
	s.want("top left", s.at(-1, 1, 0), red)
	s.want("top right", s.at(1, 1, 0), green)
	s.want("bottom left", s.at(-1, -1, 0), blue)
	s.want("the clear corner", s.at(1, -1, 0), 0xffff00)
	s.want("the very edge", s.at(-1.95, 1, 0), red)

	s.must(s.EditMesh(wall).UVs(0, []mgl32.Vec2{{0, 0}, {2, 0}, {2, 1}, {0, 1}}))
	s.draw()
	s.want("repeated", s.at(0.5, 1, 0), red)

	checks := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	for i := range 512 * 512 {
		checks.SetNRGBA(i%512, i/512, (white * scene.RGB((i+i/512)%2)).NRGBA(1))
	}
	s.must(s.PutTexture(1, scene.NewTexture(checks)))
	s.draw()
	s.want("mipmaps average light", s.at(0.3, 0.7, 0), 0xbcbcbc)
}

func TestTransparencyIsSorted(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{}
	for _, z := range []float32{1, -1} {
		s.Clear()
		s.add(wall, red, 2, 0, 0, z).Opacity = 0.5
		s.add(wall, blue, 2, 0, 0, -z).Opacity = 0.5
		s.add(wall, green, 0.2, 0.3, 0, 2)
		s.Effects.Clouds = particle(mgl32.Vec3{-0.5, 0, 0}, 0.6, green, 1, 0)
		s.draw()
		both, front := scene.RGB(0x800040), scene.RGB(0x800000)
		if z < 0 {
			both, front = 0x400080, 0x000080
		}
		s.want("two panes", s.at(0, 0.5, 0), both)
		s.want("a particle between", s.at(-0.5, 0, 0), front|0x008000)
		s.want("something opaque before them", s.at(0.3, 0, 2), green)
	}
	s.Clear()
	s.add(wall, red, 2)
	s.Effects.Clouds = particle(mgl32.Vec3{0, 0, 1}, 1, green, 1, 1)
	s.want("a glowing particle adds", s.draw().NRGBAAt(80, 60), 0xffff00)
}

func TestMaterials(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{}
	o := s.add(custom, blue, 4)
	o.Colored = false
	// The lower right triangle has no material, and the upper left has this one.
	check := func(what string, m scene.Material, want scene.RGB) {
		t.Helper()
		mesh := square()
		mesh.Parts = []scene.Part{{First: 1, Material: m}}
		s.must(s.PutMesh(custom, mesh))
		s.draw()
		s.want(what, s.at(-1, 1, 0), want)
	}
	check("colour", scene.Material{Color: red.NRGBA(1)}, red)
	s.want("no material", s.at(1, -1, 0), plain)
	check("alpha", scene.Material{Color: red.NRGBA(0.5)}, 0x800000)
	check("opaque", scene.Material{Color: red.NRGBA(0.1), Opaque: true}, red)
	check("above the cutoff", scene.Material{Color: red.NRGBA(0.6), Cutoff: 0.5}, red)
	check("below the cutoff", scene.Material{Color: red.NRGBA(0.4), Cutoff: 0.5}, black)
	check("emissive", scene.Material{Color: red.NRGBA(1), Emissive: green}, 0xffff00)
	check("texture", scene.Material{Color: color.NRGBA{R: 128, G: 255, A: 255}, ColorMap: scene.Map{Texture: quarters(white.NRGBA(1))}}, 0x800000)
	o.Colored = true
	check("the object's colour wins", scene.Material{Color: red.NRGBA(1)}, blue)
	s.light(scene.AmbientLight, black, 1, 0, 0, 0)
	check("unlit", scene.Material{Color: red.NRGBA(1), Shading: scene.Unlit}, blue)
}

func TestVertexAndCornerColours(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{}
	m := square()
	m.Colors, m.CornerColors = slices.Repeat([]color.NRGBA{scene.RGB(0x4080c0).NRGBA(1)}, 4), slices.Repeat([]color.NRGBA{red.NRGBA(0.5)}, 3)
	s.must(s.PutMesh(custom, m))
	s.add(custom, white, 4).Colored = false
	s.draw()
	s.want("vertices", s.at(-1, 1, 0), 0x4080c0)
	s.want("corners", s.at(1, -1, 0), 0x800000)
}

func TestPointsAndLines(t *testing.T) {
	s := newStage(t)
	s.light(scene.AmbientLight, black, 1, 0, 0, 0)
	isRed := func(c color.NRGBA) bool { return near(c, red, 2) }
	s.must(s.PutMesh(custom, &scene.Mesh{Positions: []mgl32.Vec3{{}, {1, 1, 0}}, Cloud: true}))
	s.add(custom, red, 1).PointSize = 3
	s.add(wall, white, 20)
	if s.draw(); s.count(isRed) != 2*9 {
		t.Errorf("two points on a wall have %d pixels, want 18", s.count(isRed))
	}
	s.must(s.PutMesh(custom, &scene.Mesh{Positions: []mgl32.Vec3{{-1e4, 1, 0}, {1e4, 1, 0}}, Lines: [][2]int32{{0, 1}}}))
	s.r.Scale = 2
	if s.draw(); s.count(isRed) != 6*s.width {
		t.Errorf("a line at scale 2 has %d pixels, want 6 rows", s.count(isRed))
	}
	s.must(s.EditMesh(custom).Positions(0, []mgl32.Vec3{{0, -1, 0}, {0, -1, 50}}))
	s.draw()
	s.want("a line that passes the eye", s.img.NRGBAAt(80, 119), red)
	s.want("beyond its end", s.img.NRGBAAt(80, 20), black)
}

func TestAntialiasing(t *testing.T) {
	for mode, blends := range map[Antialias]bool{AntialiasOn: true, AntialiasOff: false} {
		t.Run("", func(t *testing.T) {
			s := newStageWith(t, Options{Antialias: mode}, true)
			s.add(wall, white, 3, 0, 0, 0, 0, 20)
			s.draw()
			if n := s.count(func(c color.NRGBA) bool { return c.R > 40 && c.R < 250 }); n > 0 != blends {
				t.Errorf("mode %d blends %d pixels", mode, n)
			}
		})
	}
}
