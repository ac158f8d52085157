package glsl

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/zstar-go/zstar/runtime/scene"
)

func image(before, body string) string {
	return before + "\nvoid mainImage(out vec4 c, in vec2 at) {\n" + body + "\n}\n"
}

func translate(t *testing.T, source string) *scene.Program {
	t.Helper()
	p, err := Translate("a.glsl", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func doubling(first, next string) (text string) {
	for i := range 40 {
		text += fmt.Sprintf(next, i+1, i)
	}
	return first + text
}

func TestErrorsHaveALineAndACause(t *testing.T) {
	for source, want := range map[string]string{
		image("", "c = vec4(1) * 2;"):                                                    "3: there is no vec4 * int; GLSL ES converts nothing",
		image("", "c.x = smoothstp(0., 1., 2.);"):                                        "3: there is no function \"smoothstp\"; did you mean smoothstep?",
		image("", "c.x = iTme;"):                                                         "did you mean iTime?",
		image("", "c.x = pow(2., 2);"):                                                   "there is no pow(float, int)",
		image("", "c = vec4(1., 2.);"):                                                   "a vec4 cannot be made of (float, float)",
		image("", "c.xx = at;"):                                                          "distinct parts",
		image("", "c.x = at.z;"):                                                         `a vec2 has no "z"`,
		image("", "iTime = 1.;"):                                                         `"iTime" cannot be changed`,
		image("", "float a[2]; a[2] = 1.;"):                                              "the index 2 is outside a float[2]",
		image("", "int n = 2; float a[n];"):                                              "must be a constant integer",
		image("", "float a[100000];"):                                                    "the limit of 16384 numbers",
		image("", "break;"):                                                              "not in a loop",
		image("", "switch (1) { case 1: case 1: break; }"):                               "two of case 1",
		image("", "c = vec4(0)\nc.x = 1.;"):                                              `3: expected ";"`,
		image("/* a\nb */ #define A \\\n x", "c.x = A;"):                                 `5: "x" is not declared`,
		image("", "c.x = 1. − 2.;"):                                                      `no character "\u2212"`,
		image("#if 1", ""):                                                               "1: this #if has no #endif",
		image("#include <a>", ""):                                                        `no directive "#include"`,
		image("#error no good", ""):                                                      "no good",
		image("uniform sampler2D s;", ""):                                                "the only samplers are iChannel0",
		image("uniform vec4 u[1024], v;", ""):                                            "the limit of 16 KiB",
		image("out vec4 o;", ""):                                                         `declares no "out" variables`,
		image("void f();", "f();"):                                                       "never defined",
		image("void g(); void f() { g(); }\nvoid g() { f(); }", "f();"):                  "no recursion",
		image("", strings.Repeat("(", 1000)):                                             "nested deeper",
		image("", "c.x = 1."+strings.Repeat("+at.x", 1000)+";"):                          "deeper than the limit",
		image(doubling("#define A0 x\n", "#define A%d A%d A%[2]d\n"), "A40"):             "macros expand to more",
		image(doubling("void f0() {}\n", "void f%d() { f%d(); f%[2]d(); }\n"), "f40();"): "past the limit of",
		"void mainImage(vec4 c, vec2 at) {}":                                             "it must be void mainImage(out vec4 color, in vec2 at)",
		"void vertex(inout Vertex v) {\nv.uv = fwidth(v.uv); }":                          "2: vertex() cannot use fwidth",
		"token = \"secret\"":                                                             "no character",
		"float x;":                                                                       "has no function mainImage",
		strings.Repeat(" ", 1<<20):                                                       "larger than the limit",
	} {
		if _, err := Translate("a.glsl", []byte(source)); err == nil || !strings.HasPrefix(err.Error(), "a.glsl") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives %v, want %s", source, err, want)
		}
	}
}

func TestNoneOfTheAuthorsTextIsKept(t *testing.T) {
	text := translate(t, image("// secret\nuniform float secret1; struct secret2 { float secret3; };\nfloat secret4(secret2 secret5) { return secret5.secret3; }",
		"secret2 secret6; c.x = secret4(secret6) + secret1;")).Image.Text
	if strings.Contains(text, "secret") || strings.Contains(text, "mainImage") {
		t.Error(text)
	}
}

func TestWaysOfSaving(t *testing.T) {
	source := image("#define A(x) x + \\\n 1. // é\n", "c.x = A(at.x);")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(source)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := translate(t, source).Image.Text
	for _, saved := range []string{
		"\ufeff" + source, strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r"),
		strings.ReplaceAll(source, " ", "\u00a0"), strings.ReplaceAll(source, "é", "\xe9"), string(wide),
	} {
		if translate(t, saved).Image.Text != want {
			t.Errorf("%q gives another program", saved)
		}
	}
}

func TestOnlyLoopsOfUnknownLengthTakeFuel(t *testing.T) {
	for loop, fuelled := range map[string]bool{
		"for (int i = 0; i < 8; i++) c.x++;":                false,
		"for (float f = 1.; f >= 0.; f -= .1) c.x++;":       false,
		"for (int i = 0; i < 8; i++) i--;":                  true,
		"for (int i = 0; i < 8; i++) set(i);":               true,
		"for (int i = 0; i < 8; i--) c.x++;":                true,
		"for (uint i = 8u; i >= 0u; i--) c.x++;":            true,
		"for (float f = 1e9; f < 1.0001e9; f++) c.x++;":     true,
		"for (int i = 0; i <= 2147483647; i += 1 << 30) {}": true,
		"for (int i = 0; i < 90000; i++) c.x++;":            true,
		"int i = 0; for (int k = 0; i < 8; k++) c.x++;":     true,
		"do { c.x++; continue; } while (true);":             true,
	} {
		if got := translate(t, image("void set(out int n) {}", loop)).Image.Fuelled; got != fuelled {
			t.Errorf("%s: fuelled is %v", loop, got)
		}
	}
}

func TestUniformsLieAsInStd140(t *testing.T) {
	var offsets []int
	for _, u := range translate(t, image("uniform float a; uniform vec3 b; uniform bool c; uniform ivec2 d; uniform mat2 e; uniform float f[2], g; uniform float iTime;", "")).Uniforms {
		offsets = append(offsets, u.Offset)
	}
	if want := []int{0, 4, 7, 8, 12, 20, 28}; !slices.Equal(offsets, want) {
		t.Errorf("offsets %v, want %v", offsets, want)
	}
}

// Whatever is accepted must be valid for the reference compiler, if that is installed.
func FuzzTranslate(f *testing.F) {
	language, err := os.ReadFile("testdata/language.glsl")
	prelude, err2 := os.ReadFile("../../runtime/render/shaders/effect.glsl")
	if err != nil || err2 != nil {
		f.Fatal(err, err2)
	}
	f.Add(string(language))
	f.Add(image("#define F(a, b) a ## b\nuniform mat3 m;", "for (;;) { c.xyz = m[int(at.x)] * F(2, 3e1); }"))
	_, absent := exec.LookPath("glslangValidator")
	f.Fuzz(func(t *testing.T, source string) {
		p, err := Translate("a.glsl", []byte(source))
		if err != nil || p.Image == nil {
			return
		}
		if err := p.Check(); err != nil {
			t.Fatal(err)
		}
		if absent != nil {
			return
		}
		path := filepath.Join(t.TempDir(), "a.frag")
		if err := os.WriteFile(path, []byte("#version 410 core\nvec3 toLinear(vec3);\n"+string(prelude)+p.Image.Text), 0o666); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("glslangValidator", path).CombinedOutput(); err != nil {
			t.Errorf("%s\n%s", out, p.Image.Text)
		}
	})
}
