package format

import (
	"fmt"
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

// meshoptView claims that the first view is compressed.
func meshoptView(count int) string {
	return fmt.Sprintf(`, "bufferViews": [{"extensions": {"KHR_meshopt_compression": {"byteLength": 80, "byteStride": 20, "count": %d, "mode": "ATTRIBUTES"}}}]`, count)
}

func TestGLTFMeshopt(t *testing.T) {
	// In version 1, bytes can be stored plainly, as zigzag differences. The tail is zeros.
	stream := "\xa1" + "\xff\xff\xff" + "\x00\x08\x07" + "\x00\x00\x00" + "\x00\x00\x06" + strings.Repeat("\x00", 27+24)
	m := mesh(t, gltfJSON("", fmt.Sprintf(`, "buffers": [{"uri": "absent", "extensions": {"EXT_meshopt_compression": {"fallback": true}}}, {"uri": "packed"}],
		"extensionsRequired": ["KHR_mesh_quantization", "KHR_meshopt_compression"], "accessors": [{"componentType": 5122, "count": 3}],
		"bufferViews": [{"byteStride": 12, "extensions": {"KHR_meshopt_compression":
			{"buffer": 1, "byteLength": %d, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}]`, len(stream))), "packed", stream)
	measures(t, m, 6, 0, 0, 0, 4, 3, 0)
}
