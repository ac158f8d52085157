package render

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/plugins/glsl"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

func (s *stage) shader(id int, source string) {
	s.t.Helper()
	program, err := glsl.Translate("a.glsl", []byte(source))
	s.must(err)
	s.must(s.SetProgram(id, program))
}

func imageOf(body string) string { return "void mainImage(out vec4 c, in vec2 at) { " + body + " }" }

func (s *stage) shaded(mesh, shader int, size float32, pose ...float32) *scene.Object {
	o := s.add(mesh, white, size, pose...)
	o.Shader, o.Shaded = int32(shader), true
	return o
}

func (s *stage) wantFaults(parts ...string) {
	s.t.Helper()
	faults := s.r.TakeFaults()
	for i := range max(len(faults), len(parts)) {
		if len(faults) != len(parts) || !strings.Contains(faults[i].Error(), parts[i]) {
			s.t.Fatalf("faults %v, want %q", faults, parts)
		}
	}
}

var uniformLine = regexp.MustCompile(`(?m)^uniform\s+(\w+)\s+(\w+)[^;]*;`)

// byTheDriver draws a shader as it is written.
func (s *stage) byTheDriver(source string) *image.NRGBA {
	const start = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
	d, size := s.r.dev, image.Pt(s.width, s.height)
	// Each uniform is read from one of ours.
	given := []mgl32.Vec4{{float32(size.X), float32(size.Y), 1}}
	source = uniformLine.ReplaceAllStringFunc(source, func(line string) string {
		words := uniformLine.FindStringSubmatch(line)
		given = append(given, mgl32.Vec4{})
		copy(given[len(given)-1][:], s.Shaders.Get(1).Values[words[2]])
		return fmt.Sprintf("%s %s; void set_%[2]s() { %[2]s = %[1]s(given[%[3]d]); }", words[1], words[2], len(given)-1)
	})
	setup := strings.Join(regexp.MustCompile(`set_\w+\(\)`).FindAllString(source, -1), ";")
	program := d.NewProgram(&gl.Source{
		Vertex:   start + "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.5, 1.0); }",
		Fragment: start + "uniform vec4 given[64];\nvec3 iResolution;\nout vec4 result;\n" + source + "\nvoid main() { iResolution = given[0].xyz; " + setup + "; mainImage(result, gl_FragCoord.xy); }",
	})
	defer program.Free()
	s.must(d.Err())
	program.Set("given", given...)
	var target gl.Target
	d.Reshape(&target, gl.Shape{Size: size, Format: gl.RGBA})
	defer d.FreeTarget(&target)
	d.Draw(&gl.Call{State: gl.State{Target: &target}, Program: program, Mode: gl.Triangles}, 0, 3, 1)
	return d.Image(&target)
}

func TestShadersDrawWhatTheDriverDraws(t *testing.T) {
	const corpus = "../../../shared/corpus/shaders/"
	uniforms := map[string]map[string][]float32{}
	if data, err := os.ReadFile(corpus + "uniforms.json"); err == nil {
		if err := json.Unmarshal(data, &uniforms); err != nil {
			t.Fatal(err)
		}
	}
	paths, _ := filepath.Glob(corpus + "*.glsl")
	s := newStage(t)
	s.width, s.height = 96, 64
	for _, path := range append(paths, "../../plugins/glsl/testdata/language.glsl") {
		source, err := os.ReadFile(path)
		s.must(err)
		s.Reset()
		s.shader(1, string(source))
		for name, values := range uniforms[filepath.Base(path)] {
			s.must(s.SetUniform(1, name, values))
		}
		s.Screen = &[]int32{1}
		if wrong := differences(s.draw(), s.byTheDriver(string(source))); wrong > 0 {
			t.Errorf("%s: %d pixels differ", path, wrong)
		}
		s.wantFaults()
	}
}

func TestWhatGLSLLeavesOpenIsHarmless(t *testing.T) {
	s := newStage(t)
	s.Screen = &[]int32{1}
	for body, want := range map[string]scene.RGB{
		"float a[3]; vec2 v; c = vec4(a[1] + 1., v, 1);":                                            red,
		"float a[2] = float[](1., 0.); c = vec4(a[int(at.x) - 9999], a[int(at.x) + 9999], 0, 1);":   red,
		"vec3 v = vec3(0); v[int(at.x) + 7] = 1.; c.rgb = v;":                                       blue,
		"c = texelFetch(iChannel0, ivec2(at) + 99999, int(at.x)) + vec4(0, 1, 0, 0);":               green,
		"int n = int(at.x) * 0 - 1, m = 1 << 31; m /= n; c.g = float((1 << 31) / -1 + m % n != 7);": green,
		"c.r = 1.; if (at.x > 0.) discard; while (true) {}":                                         black,
	} {
		s.shader(1, imageOf(body))
		s.want(body, s.draw().NRGBAAt(80, 60), want)
	}
	s.wantFaults()
}

func TestScreenShadersRunInOrder(t *testing.T) {
	s := newStage(t)
	s.Sky = &scene.Sky{}
	s.add(wall, red, 1, 0, 1.5)
	s.shader(1, imageOf("c = texture(iChannel0, at / iResolution.xy).grba;"))
	s.shader(2, "uniform mat2 m; uniform int n[2]; uniform bool b;"+imageOf("c = texture(iChannel0, at / iResolution.xy); if (b && n[1] == 7) c.b = m[1].x;"))
	for name, values := range map[string][]float32{"m": {0, 0, 0.5, 0}, "n": {3, 7}, "b": {2}} {
		s.must(s.SetUniform(2, name, values))
	}
	s.Screen = &[]int32{1, 9, 2}
	s.draw()
	s.want("the wall", s.at(0, 1.5, 0), 0x00ff80)
	s.want("below it", s.at(0, -1.5, 0), 0x000080)
}

func TestLoopsGetFuelUpToABudget(t *testing.T) {
	s := newStage(t)
	s.add(wall, red, 9)
	s.Screen = &[]int32{1}
	s.shader(1, imageOf("int n = 0; while (n < 20000 * int(at.x < 2. && at.y < 2.)) n++; c.g = float(n) / 20000.;"))
	s.want("the pixel with a long loop", s.draw().NRGBAAt(0, s.height-1), green)
	s.wantFaults()
	s.shader(1, imageOf("c.b = 1.; for (;;) c.g += at.x;"))
	s.want("the world without the shader", s.draw().NRGBAAt(80, 60), red)
	s.wantFaults("shader 1 (a.glsl) is turned off: its loops ran out")
	s.Screen = nil
	for _, source := range []string{"void surface(inout Surface s) { while (s.uv.x < 2.) s.color *= .5; }", "void vertex(inout Vertex v) { for (;;) v.position *= 2.; }"} {
		s.shader(2, source)
		s.shaded(wall, 2, 1, 0, 0, 1)
		s.want("the object without it", s.draw().NRGBAAt(80, 60), white)
		s.wantFaults("its loops ran out")
	}
}

func TestAPaintedTextureIsUprightAndBuildsOnItself(t *testing.T) {
	s := newStage(t)
	s.shader(1, imageOf("c = iFrame == 0 ? vec4(at.y > 4., 0, 0, 1) : texelFetch(iChannel0, ivec2(at), 0) + vec4(0, 0, .25, 0);"))
	s.must(s.SetChannel(1, 0, scene.To(5)))
	s.must(s.PutTexture(5, scene.NewPaintedTexture(1, image.Pt(8, 8))))
	s.add(wall, white, 4).Texture = scene.To(5)
	for frame := range 3 {
		s.Advance(float64(frame))
		s.draw()
		s.draw()
	}
	s.want("the top", s.at(0, 1, 0), 0xff0080)
	s.want("the bottom", s.at(0, -1, 0), 0x000080)
}

func TestPixelsReachObjectsAndChannels(t *testing.T) {
	s := newStage(t)
	s.must(s.SetPixels(5, image.Pt(8, 8), make([]byte, 64)))
	s.add(wall, white, 2, -1.5).Texture = scene.To(5)
	s.shader(1, "void surface(inout Surface s) { s.color = texture(iChannel2, s.uv).rgb; }")
	s.must(s.SetChannel(1, 2, scene.To(5)))
	s.shaded(wall, 1, 2, 1.5)
	s.draw()
	s.must(s.WritePixels(5, image.Rect(4, 0, 8, 4), []byte(strings.Repeat("\x80\x40\x00", 16))))
	s.draw()
	for _, x := range []float32{-1.5, 1.5} {
		s.want("the top right", s.at(x+0.5, 0.5, 0), 0x804000)
		s.want("the bottom right", s.at(x+0.5, -0.5, 0), black)
	}
}

func TestSurfaceShaders(t *testing.T) {
	s := newStage(t)
	s.add(wall, blue, 20, 0, 0, -1)
	s.shader(1, `void vertex(inout Vertex v) { v.position.x -= v.origin.x / 2.; v.data.x = 1.; }
		void surface(inout Surface s) { s.color = vec3(s.data.x, 0, 0); s.alpha = s.uv.y > .5 ? 1. : s.uv.x > .5 ? .5 : 0.; }`)
	s.shaded(wall, 1, 2, -100)
	s.draw()
	s.want("where it is opaque", s.at(0, 0.5, 0), red)
	s.want("where it is translucent", s.at(0.5, -0.5, 0), 0x800080)
	s.want("where it is absent", s.at(-0.5, -0.5, 0), blue)

	s.Objects.Edit(1).Pose[0] = -2
	s.light(scene.DirectionalLight, white, 1, 2, 0, 1)
	s.light(scene.AmbientLight, white, 0, 0, 0, 0)
	s.Shadow = scene.To(0)
	s.draw()
	s.want("its shadow", s.at(-2.3, 0.5, -1), black)
	if s.at(-2.5, -0.5, -1).B < 100 {
		t.Error("its hole casts a shadow")
	}
	s.wantFaults()
}

func TestSkyShader(t *testing.T) {
	s := newStage(t)
	s.add(wall, red, 1)
	s.shader(1, "void mainCubemap(out vec4 c, vec2 at, vec3 from, vec3 d) { c.gb = vec2(d.y > 0., d.z < 0.); }")
	s.SkyShader = scene.To(1)
	s.draw()
	s.want("above", s.at(0, 2, 0), 0x00ffff)
	s.want("below", s.at(0, -2, 0), blue)
	s.want("the object", s.at(0, 0, 0), red)
	s.Screen = &[]int32{1}
	s.draw()
	s.wantFaults("it has no function mainImage")
}

func TestOnlyWhatIsBrighterThanWhiteBlooms(t *testing.T) {
	s := newStage(t)
	s.Sky, s.Bloom = &scene.Sky{}, 1
	s.add(wall, white, 1)
	s.draw()
	s.want("beside white", s.at(0.7, 0, 0), black)
	s.Objects.Edit(0).Glow = 2
	s.draw()
	if close, far := s.at(0.7, 0, 0).R, s.at(2, 0, 0).R; close < 60 || far >= close/2 {
		t.Errorf("the halo has %d nearby, and %d further out", close, far)
	}
}

func TestAdditiveBillboardsUnderAVignetteAndAFade(t *testing.T) {
	s := newStage(t)
	s.add(wall, red, 20, 0, 0, -1)
	s.add(wall, green, 1).Additive = true
	s.want("added light", s.draw().NRGBAAt(80, 60), 0xffff00)
	s.Vignette, s.Effects.Fade = 1, blue.NRGBA(0.5)
	s.want("the middle", s.draw().NRGBAAt(80, 60), 0x7f7f80)
	s.want("a corner", s.img.NRGBAAt(0, 0), 0x000080)

	s.Vignette, s.Effects = 0, scene.Effects{}
	s.view = camera.At(scene.Pose{5, 0, 0, 0, 0, 90})
	for _, mode := range []scene.Billboard{scene.Facing, scene.Upright} {
		s.Clear()
		s.add(wall, green, 1).Billboard = mode
		s.draw()
		s.want("a billboard from the side", s.at(0, 0.4, 0.4), green)
	}
}
