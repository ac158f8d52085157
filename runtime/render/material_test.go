package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

// picture makes a texture from a function of the column and the row from the top.
func picture(width, height int, at func(x, y int) color.NRGBA) *scene.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return scene.NewTexture(img)
}

func evenMap(c scene.RGB, channel scene.Channel) scene.Map {
	return scene.Map{Texture: picture(2, 2, func(int, int) color.NRGBA { return c.NRGBA(1) }), Channel: channel}
}

// shown returns the grey that the screen shows for an amount of light.
func shown(light float64) scene.RGB {
	return grey(min(1, 12.92*light, max(0.04045, 1.055*math.Pow(light, 1/2.4)-0.055)))
}

// cover gives a mesh one material, and places it with no colour of its own.
func (s *stage) cover(m *scene.Mesh, material scene.Material, size float32, pose ...float32) *scene.Object {
	id := custom + s.Objects.Len()
	m.Parts = []scene.Part{{Material: material}}
	s.must(s.PutMesh(id, m))
	o := s.add(id, white, size, pose...)
	o.Colored = false
	return o
}

// sunlit empties the stage, and leaves it only a sun from a direction.
func (s *stage) sunlit(x, y, z float32) {
	s.Clear()
	s.Sky, s.Environment = &scene.Sky{}, &scene.Environment{}
	s.light(scene.DirectionalLight, white, 1, x, y, z)
}

func TestSingleSidedFaces(t *testing.T) {
	s := newStage(t)
	for _, opacity := range []float32{1, 0.999} {
		for _, c := range []struct {
			scale mgl32.Vec3
			spin  float32
			want  scene.RGB
		}{
			{mgl32.Vec3{1, 1, 1}, 0, red}, {mgl32.Vec3{1, 1, 1}, 180, background},
			{mgl32.Vec3{-1, 1, 1}, 0, red}, {mgl32.Vec3{-1, -1, 1}, 0, red},
			{mgl32.Vec3{1, 1, -1}, 0, background}, {mgl32.Vec3{1, 1, -1}, 180, red},
		} {
			s.Clear()
			o := s.cover(square(), scene.Material{Color: red.NRGBA(1), SingleSided: true}, 1, 0, 0, 0, 0, 0, c.spin)
			o.Scale, o.Opacity = c.scale, opacity
			s.want(fmt.Sprint(c, opacity), s.draw().NRGBAAt(80, 60), c.want)
		}
	}
}

func TestSamplersAndUVs(t *testing.T) {
	s := newStage(t)
	texture := picture(2, 1, func(x, _ int) color.NRGBA { return []scene.RGB{red, blue}[x].NRGBA(1) })
	// check looks at the U that is given, on a square that shows from 0 to 4.
	check := func(used scene.Map, u float32, want scene.RGB) {
		t.Helper()
		s.Clear()
		m := square()
		m.UVs, m.UVs2 = []mgl32.Vec2{{0, 0}, {4, 0}, {4, 1}, {0, 1}}, slices.Repeat([]mgl32.Vec2{{0.75, 0}}, 4)
		used.Texture = texture
		s.cover(m, scene.Material{Color: black.NRGBA(1), Emissive: white, EmissiveMap: used}, 4)
		s.draw()
		s.want(fmt.Sprint(used.Sampler, used.SecondUVs, used.Transform.Row(0), u), s.at(u-2, 0, 0), want)
	}
	crisp := func(wrap scene.Wrap) scene.Map {
		return scene.Map{Sampler: scene.Sampler{WrapU: wrap, Magnify: scene.Nearest}}
	}
	check(scene.Map{}, 2, 0xbcbcbc&0xff00ff)
	check(crisp(scene.Repeat), 0.44, red)
	check(crisp(scene.Repeat), 0.56, blue)
	check(crisp(scene.Repeat), 1.2, red)
	check(crisp(scene.MirroredRepeat), 1.2, blue)
	check(crisp(scene.MirroredRepeat), 2.2, red)
	check(crisp(scene.Clamp), 2.2, blue)
	check(scene.Map{SecondUVs: true}, 0.25, blue)
	moved := crisp(scene.Repeat)
	moved.Transform = mgl32.Translate2D(0.5, 0)
	check(moved, 0.25, blue)

	texture = picture(512, 512, func(x, y int) color.NRGBA { return (white * scene.RGB((x+y)%2)).NRGBA(1) })
	check(scene.Map{Sampler: scene.Sampler{Minify: scene.Nearest, Mipmap: scene.Nearest}}, 1, 0xbcbcbc)
	s.Clear()
	s.cover(square(), scene.Material{Color: white.NRGBA(1), ColorMap: scene.Map{Texture: texture, Sampler: scene.Sampler{Minify: scene.Nearest, Mipmap: scene.NoMipmap}}}, 20)
	s.view = camera.At(scene.Pose{2: 50})
	if s.draw(); s.count(func(c color.NRGBA) bool { return c.R > 30 && c.R < 250 }) > 0 {
		t.Error("a texture with no mipmaps and no smoothing is blurred")
	}
}

func TestMaskKeepsItsCoverageFarAway(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{}
	isGreen := func(c color.NRGBA) bool { return c.G > 200 }
	for _, c := range []struct {
		// One column in four has the first alpha, and the others the second.
		first, second, share float32
	}{{1, 0, 0.25}, {0, 1, 0.75}, {0.45, 0.4, 0}, {0.55, 0.6, 1}, {0.55, 0.45, 0.25}} {
		leaves := picture(512, 512, func(x, _ int) color.NRGBA { return green.NRGBA([]float32{c.first, c.second}[min(x%4, 1)]) })
		s.Clear()
		s.cover(square(), scene.Material{Color: green.NRGBA(1)}, 2)
		s.draw()
		whole := s.count(isGreen)
		s.Clear()
		s.cover(square(), scene.Material{Color: white.NRGBA(1), Cutoff: 0.5, ColorMap: scene.Map{Texture: leaves}}, 2)
		if s.draw(); abs(float32(s.count(isGreen))/float32(whole)-c.share) > 0.03 {
			t.Errorf("%+v covers %d of %d pixels", c, s.count(isGreen), whole)
		}
	}
}

// A normal that leans 45 degrees to the picture's right or top is fully lit by a sun
// there, however the picture and the object are turned or mirrored.
func TestNormalMaps(t *testing.T) {
	s := newStage(t)
	for _, lean := range []struct {
		color  scene.RGB
		toward mgl32.Vec3
	}{{0xda80da, mgl32.Vec3{1, 0, 0}}, {0x80dada, mgl32.Vec3{0, 1, 0}}} {
		for _, uvs := range []mgl32.Mat3{mgl32.Ident3(), mgl32.HomogRotate2D(2), mgl32.Scale2D(-1, 1), mgl32.Scale2D(3, -1)} {
			for n := range 8 {
				given, mirrored, behind := n&1 != 0, n&2 != 0, n&4 != 0
				m, onMesh := square(), uvs.Inv()
				m.Normals = slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4)
				for i, uv := range m.UVs {
					m.UVs[i] = uvs.Mul3x1(uv.Vec3(0)).Vec2()
				}
				if given {
					m.Tangents = slices.Repeat([]mgl32.Vec4{onMesh.Col(0).Normalize().Vec4(uvs.Det() / abs(uvs.Det()))}, 4)
					clear(m.UVs)
				}
				sun, scale := onMesh.Mul3x1(lean.toward).Normalize().Add(mgl32.Vec3{0, 0, 1}), mgl32.Vec3{2, 2, 2}
				if mirrored {
					sun[0], scale[0] = -sun[0], -2
				}
				if s.view = camera.At(scene.Pose{2: 5}); behind {
					sun, s.view = sun.Mul(-1), camera.At(scene.Pose{2: -5, 5: 180})
				}
				s.sunlit(sun.Elem())
				s.cover(m, scene.Material{Color: white.NRGBA(1), NormalMap: evenMap(lean.color, 0), NormalScale: 1}, 1).Scale = scale
				s.want(fmt.Sprint(lean, uvs.Row(0), uvs.Row(1), given, mirrored, behind), s.draw().NRGBAAt(80, 60), white)
			}
		}
	}
}

func TestShadingAgainstItsFormulas(t *testing.T) {
	s := newStage(t)
	check := func(what string, m scene.Material, light float64) {
		t.Helper()
		s.Objects.Clear()
		s.cover(square(), m, 4)
		s.want(what, s.draw().NRGBAAt(80, 60), shown(light))
	}
	whiteness, dark, half := white.NRGBA(1), black.NRGBA(1), 128.0/255

	// Face on, GGX reflects F / (4 α²) of a light, where α is the square of the roughness.
	s.sunlit(0, 0, 1)
	check("rough metal", scene.Material{Shading: scene.MetalRough, Color: whiteness, Metal: 1, Rough: 1}, 0.25)
	check("black plastic", scene.Material{Shading: scene.MetalRough, Color: dark, Rough: 0.5}, 0.04*4)
	check("another index", scene.Material{Shading: scene.MetalRough, Color: dark, Rough: 0.5, IOR: 2}, 4.0/9)
	packed := evenMap(0x0080ff, scene.Green)
	check("a map of roughness is not sRGB", scene.Material{Shading: scene.MetalRough, Color: dark, Rough: 1, RoughMap: packed}, 0.01/math.Pow(half, 4))
	check("a map of metal", scene.Material{Shading: scene.MetalRough, Color: whiteness, Metal: 1, Rough: 1, MetalMap: evenMap(0x0000ff, scene.Red)}, 1)
	check("specular and gloss", scene.Material{Shading: scene.SpecularGloss, Color: whiteness, Specular: white, SpecularMap: evenMap(0xbcbcbc, 0)}, 0.5+0.125)
	check("Phong", scene.Material{Shading: scene.Phong, Color: dark, Specular: white, Gloss: 2}, 0.5)
	check("an opacity map", scene.Material{Color: whiteness, Cutoff: 0.6, OpacityMap: packed}, 0)
	s.Objects.Clear()
	o := s.cover(square(), scene.Material{Shading: scene.MetalRough, Color: whiteness, Rough: 1, RoughMap: packed}, 4)
	o.HasMaterial, o.Metal, o.Rough = true, 1, 1
	s.want("the object's own material", s.draw().NRGBAAt(80, 60), shown(0.25))

	// A rise of a quarter of white in each texel is a slope of 1.
	s.sunlit(-1, 0, 1)
	ramp := picture(5, 1, func(x, _ int) color.NRGBA { return grey(float64(x) / 4).NRGBA(1) })
	check("a bump map", scene.Material{Color: whiteness, BumpMap: scene.Map{Texture: ramp}, BumpScale: 1}, 1)

	s.Lights.Clear()
	s.light(scene.AmbientLight, white, 4, 0, 0, 0)
	check("occlusion", scene.Material{Color: whiteness, OcclusionMap: evenMap(black, scene.Red), OcclusionStrength: 0.75}, 0.25)
}

func TestGlass(t *testing.T) {
	s := newStage(t)
	glass := func(c scene.RGB, rough float32) scene.Material {
		return scene.Material{Shading: scene.MetalRough, Color: c.NRGBA(1), Opaque: true, Transmission: 1, Rough: rough, IOR: 1}
	}
	lamp := scene.Material{Color: black.NRGBA(1), Emissive: white}
	s.sunlit(0, 1, 0)
	s.cover(square(), lamp, 4, -2)
	s.cover(square(), glass(0xffff00, 0), 3, 0, 0, 1)
	s.cover(square(), glass(0x00ffff, 0), 1, -1, 0, 2)
	s.draw()
	s.want("through tinted glass", s.at(-0.1, 0, 0), 0xffff00)
	s.want("beside the lamp", s.at(0.1, 0, 0), black)
	s.want("through two panes", s.at(-1.5, 0, 0), green)

	s.sunlit(0, 1, 0)
	s.cover(square(), lamp, 8, -4)
	s.cover(square(), glass(white, 0.6), 3, 0, 0, 1)
	s.draw()
	if bright, dim := s.at(-0.2, 0, 0).R, s.at(0.2, 0, 0).R; bright > 245 || dim < 60 || dim >= bright {
		t.Errorf("rough glass shows %d and %d on the sides of an edge, want it blurred", bright, dim)
	}

	s.sunlit(0, 1, 0)
	lamp.EmissiveBoost = 3
	s.cover(square(), lamp, 4)
	s.add(wall, black, 2, 0, 0, 1).Opacity = 0.875
	s.want("a bright lamp behind dark glass", s.draw().NRGBAAt(80, 60), shown(0.5))
}

func TestLinearStageKeepsColoursAndFog(t *testing.T) {
	for _, antialias := range []Antialias{AntialiasOff, AntialiasOn} {
		t.Run("", func(t *testing.T) {
			s := newStageWith(t, Options{Antialias: antialias}, true)
			s.Sky, s.Fog = &scene.Sky{Top: red, Horizon: 0x336699}, &scene.Fog{Color: 0x8040c0, In: 5.2, Out: 7}
			for i := range 64 {
				s.add(wall, scene.RGB(i*0x040301), 0.5, float32(i%8)*0.5-2, float32(i/8)*0.5-2)
			}
			s.add(wall, red, 1, 0, 0, -1).Opacity = 0.5
			plain := s.draw()
			s.add(cube, red, 1, 0, 0, -1).HasMaterial = true
			if s.draw(); s.r.frame.features&linearStage == 0 {
				t.Fatal("the stage is not linear")
			}
			for i := range 64 {
				x, y, _ := s.view.Project(s.Objects.Get(i).Pose.Position(), 161, 121)
				for _, at := range []image.Point{{int(x), int(y)}, {2, i}} {
					want := plain.NRGBAAt(at.X, at.Y)
					if got := s.img.NRGBAAt(at.X, at.Y); !near(got, scene.RGB(want.R)<<16|scene.RGB(want.G)<<8|scene.RGB(want.B), 1) {
						t.Errorf("at %v: got %v, want %v", at, got, want)
					}
				}
			}
		})
	}
}

// Each variant of a shader is compiled at its first use, so a mistake in one would wait for a user.
func TestRandomMaterialsCompile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	maybe := func() bool { return random.IntN(2) == 0 }
	s := newStageWith(t, Options{Antialias: AntialiasOff}, false)
	s.width, s.height = 8, 8
	s.must(s.PutTexture(1, quarters(color.NRGBA{})))
	for range 12 {
		s.sunlit(1, 1, 1)
		s.light(scene.PointLight, white, 1, 0, 0, 3).Spot = &scene.Spot{Angle: 20}
		s.Shadow, s.Environment.Texture, s.Fog = scene.Ref{Set: maybe()}, scene.Ref{ID: 1, Set: maybe()}, &scene.Fog{Out: float32(random.IntN(2))}
		m := scene.Material{Shading: scene.Shading(random.IntN(5)), Color: white.NRGBA(1), Cutoff: float32(random.IntN(2)), Transmission: float32(random.IntN(2)), Rough: 1}
		for _, used := range m.Maps() {
			if maybe() {
				*used = scene.Map{Texture: s.Texture(1), SecondUVs: maybe(), Transform: mgl32.Mat3{float32(random.IntN(2))}}
			}
		}
		mesh := arm()
		mesh.UVs2, mesh.Tangents, mesh.Colors = make([]mgl32.Vec2, 1), make([]mgl32.Vec4, random.IntN(2)), make([]color.NRGBA, random.IntN(2))
		if s.cover(mesh, m, 1).HasMaterial = maybe(); maybe() {
			s.animate(0, func(a *scene.Animation) { a.Node("elbow").Turn[1] = 10 })
		}
		if s.draw(); s.r.Stats().DrawCalls == 0 {
			t.Errorf("nothing was drawn of %+v", m)
		}
	}
}
