package render

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/plugins/glsl"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// subsets returns a variant of a shader for each combination of some features.
func subsets(s shader, always, free features) (all []variant) {
	for f := free; ; f = (f - 1) & free {
		if all = append(all, variant{shader: s, features: always | f}); f == 0 {
			return all
		}
	}
}

// meshVariants has each feature alone, and then random ones together: there are too many for all.
func meshVariants() (all []variant) {
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(choices ...features) features { return choices[random.IntN(len(choices))] }
	const elsewhere = ribbon | bloom | customImage | customSky
	for f := features(1); f <= probing; f <<= 1 {
		all = append(all, variant{shader: meshShader, features: f &^ elsewhere})
	}
	for range 300 {
		const exclusive = unlit | phong | physical | points | lines | casting | depthOnly | probing
		f := features(random.Uint64())&(probing<<1-1)&^(elsewhere|exclusive) |
			oneOf(0, unlit, phong, metalRough, specularGloss) | oneOf(0, 0, points, lines) | oneOf(0, 0, 0, casting, depthOnly, probing)
		all = append(all, variant{shader: meshShader, features: f})
	}
	return all
}

// Mesa forgives much that other drivers refuse, so Khronos's reference compiler is asked.
func TestEveryShaderIsGLSL410(t *testing.T) {
	zstartest.Need(t, "glslangValidator")
	variants := slices.Concat(meshVariants(),
		subsets(facetShader, 0, linearStage|fogged), subsets(particleShader, 0, linearStage|peeled|colorMap|ribbon),
		subsets(overlayShader, 0, colorMap|coverageMap|linearStage), subsets(skyShader, 0, linearStage|painted|panoramic|customSky|probing),
		subsets(imageShader, customImage, linearStage|probing), subsets(screenShader, 0, bloom), subsets(bloomShader, 0, bloom),
		subsets(blurShader, 0, 0), subsets(flipShader, 0, 0), subsets(veilShader, 0, 0))
	custom := worldsProgram(t)
	dir, names, seen := t.TempDir(), []string{"--quiet"}, map[string]bool{"": true}
	for i, v := range variants {
		v.custom = custom
		for _, dev := range []gl.Device{{ClipControl: true, Software: i%2 == 0}, {Software: i%2 == 1}} {
			source := newPrograms(&dev).source(v)
			for kind, text := range map[string]string{"vert": source.Vertex, "geom": source.Geometry, "frag": source.Fragment} {
				if seen[text] {
					continue
				}
				if at := strings.IndexFunc(text, func(r rune) bool { return r > '~' || strings.ContainsRune("\"'@$`\\", r) }); at >= 0 {
					t.Fatalf("%v has a character that GLSL has not: %.40q", v.shader, text[at:])
				}
				seen[text], names = true, append(names, fmt.Sprintf("%d-%s-%x.%s", len(names), strings.TrimSuffix(v.fragment, ".frag"), v.features, kind))
				if err := os.WriteFile(filepath.Join(dir, names[len(names)-1]), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	validator := exec.Command("glslangValidator", names...)
	validator.Dir = dir
	if out, err := validator.CombinedOutput(); err != nil {
		t.Errorf("%v: %.4000s", err, out)
	}
	files, _ := shaders.ReadDir("shaders")
	for _, file := range files {
		if name := file.Name(); filepath.Ext(name) == ".frag" && !slices.ContainsFunc(variants, func(v variant) bool { return v.fragment == name }) {
			t.Errorf("no variant has %s", name)
		}
	}
}

func worldsProgram(t *testing.T) *scene.Program {
	program, err := glsl.Translate("a.glsl", []byte(imageOf("c = texture(iChannel0, at) * iTime;")+`
		void mainCubemap(out vec4 c, in vec2 at, in vec3 origin, in vec3 direction) { c = vec4(direction, 1.0); }
		void vertex(inout Vertex v) { v.position.y += sin(iTime); }
		void surface(inout Surface s) { s.color *= 0.5; }`))
	if err != nil {
		t.Fatal(err)
	}
	return program
}
