package format

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// square has four vertices of a position, a colour and texture coordinates, and
// then four indices.
var square = pack(
	[]float32{0, 0, 0}, []uint8{255, 0, 0, 255}, []uint16{0, 0},
	[]float32{1, 0, 0}, []uint8{0, 255, 0, 255}, []uint16{65535, 0},
	[]float32{0, 1, 0}, []uint8{0, 0, 255, 255}, []uint16{0, 65535},
	[]float32{1, 1, 0}, []uint8{55, 55, 55, 55}, []uint16{65535, 65535},
	[]uint16{3, 2, 1, 0},
)

// gltfJSON describes square. More can be added to the primitive and to the
// document. A repeated key is decoded over the first, element by element.
func gltfJSON(primitive, rest string) string {
	return `{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 88}],
	"bufferViews": [{"byteLength": 80, "byteStride": 20}, {"byteOffset": 80, "byteLength": 8}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 4.0, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
		{"bufferView": 0, "byteOffset": 16, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC2"},
		{"bufferView": 1, "componentType": 5123, "count": 4, "type": "SCALAR"},
		{"componentType": 5121, "count": 4, "type": "VEC4"}],
	"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5` + primitive + `}]}]` + rest + `}`
}

func glb(text, bin string) string {
	text += strings.Repeat(" ", -len(text)&3)
	return "glTF" + pack(uint32(2), uint32(28+len(text)+len(bin)), uint32(len(text))) + "JSON" + text + pack(uint32(len(bin))) + "BIN\x00" + bin
}

func squareGLB(primitive, rest string) string { return glb(gltfJSON(primitive, rest), square) }

func TestGLTFModes(t *testing.T) {
	for mode, want := range []scene.Mesh{
		{Points: []int32{3, 2, 1, 0}},
		{Lines: [][2]int32{{3, 2}, {1, 0}}},
		{Lines: [][2]int32{{3, 2}, {2, 1}, {1, 0}, {0, 3}}},
		{Lines: [][2]int32{{3, 2}, {2, 1}, {1, 0}}},
		{Triangles: [][3]int32{{3, 2, 1}}},
		{Triangles: [][3]int32{{3, 2, 1}, {2, 0, 1}}},
		{Triangles: [][3]int32{{2, 1, 3}, {1, 0, 3}}},
	} {
		m := mesh(t, squareGLB(fmt.Sprint(`, "indices": 3, "mode": `, mode), ""))
		equal(t, fmt.Sprint("mode ", mode), scene.Mesh{Points: m.Points, Lines: m.Lines, Triangles: m.Triangles, Parts: m.Parts}, want)
	}
}

func TestGLTFPlacement(t *testing.T) {
	for name, c := range map[string]struct {
		primitive, rest string
		area            float64
		box             []float32
	}{
		"tree": {"", `, "scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [
			{"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, 0.7071068, 0.7071068], "scale": [2, 1, 1]},
			{"children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}]`, 2, []float32{0, 0, 5, 1, 2, 5}},
		"morph": {`, "targets": [{"POSITION": 0}]`, `, "nodes": [{"mesh": 0, "weights": [0.5]}]`, 2.25, []float32{0, 0, 0, 1.5, 1.5, 0}},
		"skin": {`, "attributes": {"JOINTS_0": 4, "WEIGHTS_0": 1}`, `, "skins": [{"joints": [1]}],
			"nodes": [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 0, 3]}]`, 1, []float32{0, 0, 3, 1, 1, 3}},
		"instances": {"", `, "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]`,
			4, []float32{0, 0, 0, 2, 2, 0}},
	} {
		t.Run(name, func(t *testing.T) { measures(t, mesh(t, squareGLB(c.primitive, c.rest)), c.area, c.box...) })
	}
	measures(t, mesh(t, gltfJSON("", `, "buffers": [{"uri": "a%20b.bin"}]`), "a b.bin", square), 1, 0, 0, 0, 1, 1, 0)
	equal(t, "sparse, then morphed", mesh(t, fixture(t, "triangle.gltf")).Positions, []mgl32.Vec3{{}, {1.5, 0, 0}, {0, 3, 0}})
}

func TestGLTFMaterials(t *testing.T) {
	const primitive = `, "attributes": {"COLOR_0": 1, "TEXCOORD_1": 2}, "material": 0`
	material := func(fields, texture string) string {
		return squareGLB(primitive, `, "images": [{"uri": "a.png"}], "samplers": [{"wrapT": 33071}], "textures": [{"source": 0, "sampler": 0}],
			"materials": [{`+fields+`"pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 0, 0.2], "baseColorTexture": {"index": 0, "texCoord": 1`+texture+`}}}]`)
	}
	m := mesh(t, material("", ""), "a.png", picture(red))
	equal(t, "sRGB", m.Colors, []color.NRGBA{red, green, blue, {R: 128, G: 128, B: 128, A: 55}})
	equal(t, "V runs up", m.UVs, []mgl32.Vec2{{0, 1}, {1, 1}, {0, 0}, {1, 0}})
	got := m.Parts[0].Material
	equal(t, "texture", got.ColorMap.Texture.Image.NRGBAAt(0, 0), red)
	equal(t, "material", got, scene.Material{Color: color.NRGBA{R: 128, G: 255, A: 255}, ColorMap: scene.Map{Texture: got.ColorMap.Texture, Sampler: scene.Clamping(false, true)}, Opaque: true})

	m = mesh(t, material("", `, "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5]}}`), "a.png", picture(red))
	equal(t, "the lower left quarter", m.UVs, []mgl32.Vec2{{0, 0}, {0, 0.5}, {0.5, 0}, {0.5, 0.5}})

	m = warned(t, file(material(`"alphaMode": "MASK", "emissiveFactor": [0, 0, 1], "extensions": {"KHR_materials_unlit": {}}, `, "")),
		`main: materials[0]: images[0]: texture "a.png"`)
	equal(t, "mask", m.Parts[0].Material, scene.Material{Color: color.NRGBA{R: 128, G: 255, A: 51}, Emissive: 0xff, Cutoff: 0.5, Shading: scene.Unlit})
	equal(t, "missing", warned(t, file(squareGLB(primitive, "")), "main: materials[0]: there is no such material").Parts, nil)

	png := picture(blue)
	m = mesh(t, glb(gltfJSON(`, "material": 0`, fmt.Sprintf(`, "bufferViews": [{}, {}, {"byteOffset": 88, "byteLength": %d}], "images": [{"bufferView": 2}],
		"textures": [{"source": 0}], "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]`, len(png))), square+png))
	equal(t, "embedded", []any{m.Parts[0].Material.ColorMap.Texture.Image.NRGBAAt(0, 0), m.Parts[0].Material.Opaque}, []any{blue, false})
}
