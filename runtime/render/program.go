package render

import (
	"embed"
	"regexp"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

//go:embed shaders
var shaders embed.FS

// shader names the files of a program.
type shader struct{ vertex, fragment string }

var (
	meshShader     = shader{"mesh.vert", "mesh.frag"}
	facetShader    = shader{"facet.vert", "facet.frag"}
	particleShader = shader{"particle.vert", "particle.frag"}
	overlayShader  = shader{"overlay.vert", "overlay.frag"}
	skyShader      = shader{"whole.vert", "sky.frag"}
	blurShader     = shader{"whole.vert", "blur.frag"}
	screenShader   = shader{"whole.vert", "screen.frag"}
	imageShader    = shader{"whole.vert", "image.frag"}
	flipShader     = shader{"whole.vert", "flip.frag"}
	bloomShader    = shader{"whole.vert", "bloom.frag"}
	veilShader     = shader{"whole.vert", "veil.frag"}
)

// features choose a variant of a shader, so that nothing pays for what it does not use.
type features uint64

const (
	// The first are the maps, in the order of their slots.
	colorMap features = 1 << iota
	opacityMap
	emissiveMap
	normalMap
	occlusionMap
	specularMap // or a map of metal
	glossMap    // or of roughness
	transmissionMap
	bumpMap     // in the normal map's slot
	coverageMap // in the opacity map's slot
	secondUVs
	transformed
	tangents

	painted // by vertex colours
	cutout
	additive
	ribbon
	points
	lines
	unlit
	phong
	metalRough
	specularGloss
	ownMaterial // the object has its own metal and roughness
	transmitting
	frosted
	faceted   // by the normals of its faces
	evenFaces // each of which has one colour all over

	posed
	morphed
	skinned
	fourJoints

	lamps // more lights than the sun
	spots
	surrounded // the environment lights matte surfaces too
	panoramic  // the environment is a picture
	fogged
	shadowed
	linearStage
	bloom // the picture gets halos, or is the source of them

	// These run a world's shader.
	customImage
	customSky
	customVertex
	customSurface

	casting   // drawing a shadow map
	depthOnly // finding a layer of translucent surfaces
	peeled    // drawing only one such layer
	probing   // counting what a world's shader covers

	anyMap   = coverageMap<<1 - 1
	physical = metalRough | specularGloss
	lighting = lamps | spots | surrounded | panoramic | shadowed
	// outline is all that decides which pixels a surface covers.
	outline = colorMap | opacityMap | coverageMap | secondUVs | transformed | painted | cutout | points | lines
)

var featureNames = map[features]string{
	colorMap: "COLOR_MAP", opacityMap: "OPACITY_MAP", emissiveMap: "EMISSIVE_MAP", normalMap: "NORMAL_MAP",
	occlusionMap: "OCCLUSION_MAP", specularMap: "SPECULAR_MAP", glossMap: "GLOSS_MAP", transmissionMap: "TRANSMISSION_MAP",
	bumpMap: "BUMP_MAP", coverageMap: "COVERAGE_MAP", anyMap: "MAPPED",
	secondUVs: "SECOND_UVS", transformed: "TRANSFORMED", tangents: "TANGENTS",
	painted: "PAINTED", cutout: "CUTOUT", points: "POINTS", lines: "LINES",
	unlit: "UNLIT", phong: "PHONG", metalRough: "METAL_ROUGH", specularGloss: "SPECULAR_GLOSS",
	ownMaterial: "OWN_MATERIAL", transmitting: "TRANSMITTING", frosted: "FROSTED", faceted: "FACETED",
	posed: "POSED", morphed: "MORPHED", skinned: "SKINNED", fourJoints: "FOUR_JOINTS",
	lamps: "LAMPS", spots: "SPOTS", surrounded: "SURROUNDED", panoramic: "PANORAMA",
	fogged: "FOGGED", shadowed: "SHADOWED", linearStage: "LINEAR",
	additive: "ADDITIVE", ribbon: "RIBBON", bloom: "BLOOM", probing: "PROBING",
	customImage: "CUSTOM_IMAGE", customSky: "CUSTOM_SKY", customVertex: "CUSTOM_VERTEX", customSurface: "CUSTOM_SURFACE",
	casting: "CASTING", depthOnly: "DEPTH_ONLY", peeled: "PEELED",
}

// when returns the features if a condition holds, and else none.
func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

// The texture units after those of a material's slots.
const (
	shadowUnit = slots + iota
	environmentUnit
	nearerLayerUnit
	thisLayerUnit
	backdropUnit
	posturesUnit
	targetsUnit
	particlesUnit
	firstChannelUnit
)

var samplerNames = [gl.Units]string{
	"colorMap", "opacityMap", "emissiveMap", "normalMap", "occlusionMap", "specularMap", "glossMap", "transmissionMap",
	"shadows", "environmentMap", "nearerLayer", "thisLayer", "backdrop", "postures", "targets", "particles",
	"iChannel0", "iChannel1", "iChannel2", "iChannel3",
}

// programs are the variants of the shaders that have been used.
type programs struct {
	dev   *gl.Device
	known map[variant]*gl.Program
}

type variant struct {
	shader
	features features
	// custom is the world's program that the features run, or nil.
	custom *scene.Program
}

func newPrograms(d *gl.Device) *programs { return &programs{d, map[variant]*gl.Program{}} }

// get returns a variant, which is compiled at its first use.
func (ps *programs) get(s shader, f features) *gl.Program { return ps.variant(variant{s, f, nil}) }

func (ps *programs) variant(key variant) *gl.Program {
	p := ps.known[key]
	if p == nil {
		p = ps.dev.NewProgram(ps.source(key))
		ps.known[key] = p
	}
	return p
}

// trim bounds the memory of variants, of which a world can ask for millions. No picture may be under way.
func (ps *programs) trim() {
	const most = 500
	if len(ps.known) > most {
		ps.free()
	}
}

// forget frees the variants of a world's program.
func (ps *programs) forget(custom *scene.Program) {
	for key, p := range ps.known {
		if key.custom == custom {
			p.Free()
			delete(ps.known, key)
		}
	}
}

func (ps *programs) free() {
	for _, p := range ps.known {
		p.Free()
	}
	clear(ps.known)
}

func (ps *programs) source(v variant) *gl.Source {
	defines := []string{"SHADOW_TAPS 4"}
	if ps.dev.Software {
		defines[0] = "SHADOW_TAPS 2"
	}
	if ps.dev.ClipControl {
		defines = append(defines, "CLIP_CONTROL")
	}
	for f, name := range featureNames {
		if v.features&f != 0 {
			defines = append(defines, name)
		}
	}
	slices.Sort(defines) // drivers keep compiled shaders by their text
	start := "#version 410 core\n#define " + strings.Join(defines, "\n#define ") + "\n" + shaderFile("frame.glsl")
	source := &gl.Source{Name: v.fragment, Vertex: start + shaderFile(v.vertex), Fragment: start + shaderFile(v.fragment), Samplers: samplerNames}
	if source.Custom = v.custom != nil; source.Custom {
		// The files declare the function that each text defines.
		for f, code := range map[features]*scene.Code{customImage: v.custom.Image, customSky: v.custom.Sky, customSurface: v.custom.Surface} {
			if v.features&f != 0 {
				source.Fragment += code.Text
			}
		}
		if v.features&customVertex != 0 {
			source.Vertex += v.custom.Vertex.Text
		}
	}
	if v.features&lines != 0 {
		source.Geometry = start + shaderFile("line.geom")
	}
	return source
}

var include, comment = regexp.MustCompile(`(?m)^#include \S+`), regexp.MustCompile(`//.*`)

// shaderFile returns a file with those that it includes. A wrong name gives an empty
// text, which then fails to link. Comments go, since GLSL 4.10 has few characters even for those.
func shaderFile(name string) string {
	text, _ := shaders.ReadFile("shaders/" + name)
	return include.ReplaceAllStringFunc(comment.ReplaceAllString(string(text), ""), func(line string) string { return shaderFile(strings.Fields(line)[1]) })
}
