package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/scene"
)

// doubling returns the first level, and then forty that each use the one before
// twice. In step, %[1]d is the level's number and %[2]d that of the one before.
func doubling(first, step string) string {
	for i := 1; i <= 40; i++ {
		first += fmt.Sprintf(step, i, i-1)
	}
	return first
}

func TestBadFiles(t *testing.T) {
	const faces = v97 + "Shape {\ngeometry IndexedFaceSet { coord Coordinate { point [ "
	for want, content := range map[string]string{
		"main: the file is empty":                                           " \n",
		"main:1: not a VRML, OBJ, glTF, STL or PLY":                         "<html>\nv is a letter",
		"main: damaged gzip":                                                gzipped(v97 + box)[:30],
		"main:1: the header is not":                                         "#VRML V3.0\n",
		"main:3: the file ends inside the node that starts":                 v97 + "Group {\nchildren []",
		"main:2: a string starts here":                                      v97 + "WorldInfo { title \"a\nb",
		"main:3: the file ends where a number":                              faces + "0 0",
		"main:3: a number is too large":                                     faces + "0 0 1e39 ] } } }",
		`main:3: the field "point" needs numbers in groups`:                 faces + "0 0 ] } } }",
		"main:3: coordIndex names vertex 2, but the last is 0":              faces + "0 0 0 ] } coordIndex [ 0 1 2 ] } }",
		`main:2: the field "size" needs 3`:                                  v97 + "Shape { geometry Box { size 1,5 1,5 1,5 } }",
		`main:2: USE "A" has no DEF`:                                        v97 + "USE A",
		"main:2: the ElevationGrid has fewer heights":                       v97 + "Shape { geometry ElevationGrid { xDimension 9 zDimension 9 } }",
		"main: a coordinate is too large":                                   v1 + "Scale { scaleFactor 1e30 1 1 } Cube { width 1e30 }",
		"main:5: there is no vertex 9":                                      objPoints + "f 1 2 9\n",
		"main:5: there is no vertex 0":                                      objPoints + "f 0 1 2\n",
		"main:5: there is no vertex -5":                                     objPoints + "f -5 1 2\n",
		"main:5: expected an index":                                         objPoints + "f 1 2 99999999999\n",
		"main:5: the file ends inside a face":                               objPoints + "f 1 2",
		"main:5: too few numbers":                                           objPoints + "v 1 2",
		"main:1: expected a number, which has no comma":                     "v 1,5 0 0\n",
		"main:1: a number is too large or not finite":                       "v 1 1e39 0\n",
		"main:2: the file ends inside a facet":                              "solid\nfacet normal 0",
		"main:1: the file ends before endsolid":                             "solid a\n",
		"main: byte 140: a binary STL file that is cut short":               binarySTL("solid", 0, 0)[:140],
		"main: byte 40: the GLB file is cut short":                          squareGLB("", "")[:40],
		"main:2: the JSON is cut short":                                     "{\n\"asset\": ",
		"main:2: invalid JSON":                                              "{\n? }",
		"main: asset.version: only version 2":                               `{"asset": {"version": "1.0"}, "nodes": {}}`,
		"main: nodes[1].mesh: expected a whole number":                      squareGLB("", `, "nodes": [{}, {"mesh": -1}]`),
		"main: materials[0].emissiveFactor[2]: expected a number":           squareGLB("", `, "materials": [{"emissiveFactor": [0, 0, "1"]}]`),
		`main: meshes[0].primitives[0].attributes["a b"]: expected a whole`: `{"meshes": [{"primitives": [{"attributes": {"a b": 0.5}}]}], "asset": {"version": "2.0"}}`,
		"main: nodes[0]: there is no meshes[1]":                             squareGLB("", `, "nodes": [{"mesh": 1}]`),
		"has no Draco decoder":                                              squareGLB(`, "extensions": {"KHR_draco_mesh_compression": {}}`, ""),
		"bufferViews[0]: the compressed data is damaged":                    squareGLB("", meshoptView(4)),
		"bufferViews[0]: more than the limit of 256 MiB":                    squareGLB("", meshoptView(2e9)),
		"POSITION: accessors[0]: runs past the end":                         squareGLB("", `, "accessors": [{"count": 5}]`),
		"primitives[0]: indices: there is no vertex 3":                      squareGLB(`, "indices": 3`, `, "accessors": [{"count": 3}, {}, {}, {}]`),
		`buffers[0] "gone"`:                                                 gltfJSON("", `, "buffers": [{"uri": "gone"}]`),
	} {
		t.Run(want, func(t *testing.T) { refused(t, file(content), Options{}, want) })
	}
}

// TestTruncation cuts files whose ends are marked at every byte.
func TestTruncation(t *testing.T) {
	for _, whole := range []string{binarySTL("solid", 0, 0), squareGLB("", ""), gzipped(v97 + box), fixture(t, "triangle.gltf")} {
		for n := range len(whole) - 1 {
			refused(t, file(whole[:n]), Options{}, "main")
		}
	}
}

func TestCycles(t *testing.T) {
	for name, f := range map[string]File{
		"USE":         file(v97 + "DEF A Group { children USE A }"),
		"USE in 1.0":  file(v1 + "DEF A Separator { USE A USE A }"),
		"Inline":      file(v97+`Inline { url "b" }`, "b", v1+`WWWInline { name "main" }`),
		"EXTERNPROTO": file(v97+`EXTERNPROTO P [] "b#P" P {}`, "b", v97+`EXTERNPROTO P [] "main#P"`),
		"PROTO":       file(v97 + `EXTERNPROTO E [] "#P" PROTO P [] { E {} } P {}`),
		"glTF":        file(squareGLB("", `, "scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}]`)),
	} {
		t.Run(name, func(t *testing.T) { refused(t, f, Options{}, "cycle") })
	}
}

func explosions() map[string]File {
	const uses = "DEF N%[1]d Group { children [ USE N%[2]d USE N%[2]d ] }\n"
	const protos = "PROTO P%[1]d [ field SFFloat f 0 ] { Group { children [ P%[2]d { f IS f } P%[2]d { f IS f } ] } }\n"
	var inlines []string
	for i := range 40 {
		inlines = append(inlines, fmt.Sprint(i), v97+strings.Repeat(fmt.Sprintf(`Inline { url "%d" }`, i+1), 2))
	}
	nodes := ""
	for i := range 40 {
		nodes += fmt.Sprintf(`{"children": [%d, %[1]d]}, `, i+1)
	}
	return map[string]File{
		"empty groups": file(doubling(v97+"DEF N0 Group {}", uses)),
		"spheres":      file(doubling(v97+"DEF N0 Shape { geometry Sphere {} }", uses)),
		"separators":   file(doubling(v1+"DEF N0 Separator {}", "DEF N%[1]d Separator { USE N%[2]d USE N%[2]d }\n")),
		"prototypes":   file(doubling(v97+"PROTO P0 [] { Group {} }", protos) + "P40 {}"),
		"empty faces": file(doubling(v97+"PROTO P0 [ field SFFloat f 0 ] { Shape { geometry IndexedFaceSet { creaseAngle IS f"+
			" coord Coordinate { point 0 0 0 } coordIndex [ "+strings.Repeat("0 -1 ", 5000)+"] } } }", protos) + "P40 {}"),
		"inlines":    file(v97+`Inline { url "0" }`, inlines...),
		"nesting":    file(v97 + strings.Repeat("Group { children ", 10_000)),
		"PROTOs":     file(v97 + strings.Repeat("PROTO P [] { ", 10_000)),
		"grid":       file(v97 + "Shape { geometry ElevationGrid { xDimension 2000000000 zDimension 2000000000 } }"),
		"extrusion":  file(v97 + "Shape { geometry Extrusion { spine [" + strings.Repeat("0 0 0 ", 9000) + "] crossSection [" + strings.Repeat("0 0 ", 9000) + "] } }"),
		"glTF nodes": file(squareGLB("", `, "nodes": [`+nodes+`{}]`)),
		"glTF count": file(squareGLB("", `, "accessors": [{"bufferView": null, "count": 2000000000}]`)),
		"JSON depth": file(`{"a": ` + strings.Repeat("[", 10_000)),
	}
}

func TestExplosions(t *testing.T) {
	limits := scene.DefaultLimits()
	limits.Objects, limits.MeshElements = 50_000, 400_000
	for name, f := range explosions() {
		t.Run(name, func(t *testing.T) { refused(t, f, Options{Limits: limits}, "more than the limit of") })
	}
}

func TestLimits(t *testing.T) {
	small := Options{Limits: scene.Limits{Objects: 100, MeshElements: 3, TextureSide: 1, Nesting: 200, Bytes: 1000}, MaxBytes: 500}
	refused(t, file(objPoints), small, "main:4: more than the limit of 3 vertices")
	refused(t, file("v 0 0 0\nf 1 1 1 1 1 1\n"), small, "main:2: more than the limit of 3 triangles")
	refused(t, file(binarySTL("", 0, 0, 0, 0)), small, "limit of 3 triangles")
	refused(t, file(gzipped(v97+strings.Repeat(" ", 500))), small, "main: more than the limit of 500 bytes")
	refused(t, file(`{"nodes": [`+strings.Repeat("0,", 400)), small, "limit of 300 JSON objects")
	half := v97 + strings.Repeat(" ", 250)
	refused(t, file(v97+`Inline { url "a" } Inline { url "b" }`, "a", half, "b", half), small, "limit of 500 bytes")

	m, warnings, err := Mesh(t.Context(), file(v1+`Texture2 { filename a } Coordinate3 { point [ 0 0 0 1 0 0 0 1 0 ] }
		IndexedFaceSet { coordIndex [ 0 1 2 ] }`, "a", picture(red, red)), small)
	if err != nil || len(m.Triangles) != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], "limit of 1 pixels") {
		t.Errorf("an oversized texture gives %q and %v", warnings, err)
	}
}

func BenchmarkExplosion(b *testing.B) {
	for name, f := range explosions() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Mesh(b.Context(), f, Options{}); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}
