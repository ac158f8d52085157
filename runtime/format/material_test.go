package format

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// painted returns the square with a material, whose textures 0 and 1 are the files a and b.
func painted(material, rest string) string {
	return squareGLB(`, "attributes": {"COLOR_0": 1, "TEXCOORD_1": 2}, "material": 0`,
		`, "images": [{"uri": "a"}, {"uri": "b"}], "textures": [{"source": 0, "sampler": 0}, {"source": 1}], "materials": [{`+material+`}]`+rest)
}

func TestGLTFMaterials(t *testing.T) {
	a, b := texture(t, picture(red)), texture(t, picture(blue))
	for name, c := range map[string]struct {
		json string
		want scene.Material
	}{
		"defaults": {``, scene.Material{Shading: scene.MetalRough, SingleSided: true, Color: white, Opaque: true, Metal: 1, Rough: 1}},
		"metal and roughness": {`"doubleSided": true, "alphaMode": "BLEND", "emissiveFactor": [0, 0, 1],
			"pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 0, 0.2], "metallicFactor": 0, "roughnessFactor": 0.5,
				"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
			"normalTexture": {"index": 1, "scale": -2}, "occlusionTexture": {"index": 1, "texCoord": 1}, "emissiveTexture": {"index": 0},
			"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}, "KHR_materials_ior": {"ior": 1.33},
				"KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": {"index": 0}}}`,
			scene.Material{
				Shading: scene.MetalRough, Color: color.NRGBA{R: 128, G: 255, A: 51}, ColorMap: scene.Map{Texture: a},
				Rough: 0.5, MetalMap: scene.Map{Texture: b, Channel: scene.Blue}, RoughMap: scene.Map{Texture: b, Channel: scene.Green},
				NormalMap: scene.Map{Texture: b}, NormalScale: -2, OcclusionMap: scene.Map{Texture: b, SecondUVs: true}, OcclusionStrength: 1,
				Emissive: 0xff, EmissiveBoost: 4, EmissiveMap: scene.Map{Texture: a}, IOR: 1.33, Transmission: 0.75, TransmissionMap: scene.Map{Texture: a},
			}},
		"specular and glossiness": {`"doubleSided": true, "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}},
			"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 0.5], "specularFactor": [0, 1, 0],
				"glossinessFactor": 0.25, "diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}`,
			scene.Material{
				Shading: scene.SpecularGloss, Color: red, Opaque: true, ColorMap: scene.Map{Texture: a},
				Specular: 0xff00, SpecularMap: scene.Map{Texture: b}, Gloss: 0.25, GlossMap: scene.Map{Texture: b, Channel: scene.Alpha},
			}},
		"unlit": {`"alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "normalTexture": {"index": 0}, "extensions": {"KHR_materials_unlit": {}}`,
			scene.Material{Shading: scene.Unlit, SingleSided: true, Color: white, Cutoff: 0.5}},
	} {
		equal(t, name, mesh(t, painted(c.json, ""), "a", picture(red), "b", picture(blue)).Parts[0].Material, c.want)
	}
}

func TestGLTFSamplers(t *testing.T) {
	for json, want := range map[string]scene.Sampler{
		`"wrapS": 33648, "wrapT": 33071`:       {WrapU: scene.MirroredRepeat, WrapV: scene.Clamp},
		`"wrapS": 10497, "minFilter": 9987`:    {},
		`"magFilter": 9728, "minFilter": 9728`: {Magnify: scene.Nearest, Minify: scene.Nearest, Mipmap: scene.NoMipmap},
		`"magFilter": 9729, "minFilter": 9729`: {Mipmap: scene.NoMipmap},
		`"minFilter": 9984`:                    {Minify: scene.Nearest, Mipmap: scene.Nearest},
		`"minFilter": 9985`:                    {Mipmap: scene.Nearest},
		`"minFilter": 9986`:                    {Minify: scene.Nearest},
	} {
		m := mesh(t, painted(`"emissiveTexture": {"index": 0}`, `, "samplers": [{`+json+`}]`), "a", picture(red))
		equal(t, json, m.Parts[0].Material.EmissiveMap.Sampler, want)
	}
}

func TestGLTFVertexValues(t *testing.T) {
	uvs := []mgl32.Vec2{{0, 1}, {1, 1}, {0, 0}, {1, 0}}
	m := mesh(t, painted(`"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
		{"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5], "texCoord": 1}}}`, ""), "a", picture(red))
	equal(t, "sRGB", m.Colors, []color.NRGBA{red, green, blue, {R: 128, G: 128, B: 128, A: 55}})
	equal(t, "V runs up", m.UVs, uvs)
	for i, want := range []mgl32.Vec2{{0, 0}, {0, 0.5}, {0.5, 0}, {0.5, 0.5}} {
		equal(t, "the lower left quarter", m.Parts[0].Material.EmissiveMap.Transform.Mul3x1(uvs[i].Vec3(1)).Vec2(), want)
	}

	m = warned(t, file(painted(`"normalTexture": {"index": 0}, "emissiveTexture": {"index": 0, "texCoord": 1}, "occlusionTexture": {"index": 0, "texCoord": 2}`,
		`, "nodes": [{"scale": [-2, 1, 1]}], "meshes": [{"primitives": [{"attributes": {"NORMAL": 0, "TANGENT": 1}}]}]`), "a", picture(red)),
		"main: materials[0].occlusionTexture: a map is left out")
	equal(t, "the second set", m.UVs2, uvs)
	equal(t, "mirrored tangents", m.Tangents[:2], []mgl32.Vec4{{-1, 0, 0, -1}, {0, 1, 0, -1}})
}

func TestGLTFColoursUnderNoAlpha(t *testing.T) {
	hidden := color.NRGBA{B: 255}
	for mode, want := range map[string]color.NRGBA{"OPAQUE": hidden, "BLEND": {R: 255}} {
		got := mesh(t, painted(`"alphaMode": "`+mode+`", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 0}`, ""),
			"a", picture(hidden, red)).Parts[0].Material
		equal(t, mode, []color.NRGBA{pixels(got.ColorMap.Texture)[0][0], pixels(got.NormalMap.Texture)[0][0]}, []color.NRGBA{want, hidden})
	}
}

func TestGLTFMissingParts(t *testing.T) {
	m := warned(t, file(painted(`"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 0}`, "")),
		`main: materials[0].emissiveTexture: images[0]: texture "a"`)
	equal(t, "glow without its map", m.Parts[0].Material.Emissive, 0)
	equal(t, "no material", warned(t, file(squareGLB(`, "material": 0`, "")), "main: materials[0]: there is no such material").Parts, nil)
	warned(t, file(squareGLB("", `, "extensionsRequired": ["KHR_texture_basisu"],
		"extensionsUsed": ["KHR_materials_ior", "KHR_texture_basisu", "KHR_materials_clearcoat"]`)),
		`main: extensionsRequired[0]: the extension "KHR_texture_basisu" is ignored`, `main: extensionsUsed[2]: the extension "KHR_materials_clearcoat" is ignored`)
}

func TestGLTFEmbeddedPicture(t *testing.T) {
	png := picture(blue)
	m := mesh(t, glb(gltfJSON(`, "material": 0`, fmt.Sprintf(`, "bufferViews": [{}, {}, {"byteOffset": 88, "byteLength": %d}], "images": [{"bufferView": 2}],
		"textures": [{"source": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]`, len(png))), square+png))
	equal(t, "pixel", pixels(m.Parts[0].Material.ColorMap.Texture)[0][0], blue)
}
