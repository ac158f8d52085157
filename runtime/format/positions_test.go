package format

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// TestSurveyCoordinates has a triangle of 10 by 20 cm where single precision has steps of half a metre.
func TestSurveyCoordinates(t *testing.T) {
	const a, b, c = "512343.21 5412343.33 7", "512343.31 5412343.33 7", "512343.21 5412343.53 7"
	const points, near = a + "," + b + "," + c, "0 0 0, 0.1 0 0, 0 0.2 0"
	shape := func(points string) string {
		return "Shape { geometry IndexedFaceSet { coord Coordinate { point [" + points + "] } coordIndex [0 1 2] } }"
	}
	for name, content := range map[string]string{
		"OBJ":              "v nan 0 0\nv " + a + "\nv " + b + "\nv " + c + "\nf 2 3 4",
		"STL":              "solid\nfacet\nvertex " + a + " vertex " + b + " vertex " + c + " endfacet endsolid",
		"PLY":              plyStart + "element vertex 3\n" + plyXYZ + "element face 1\n" + plyFaces + "end_header\n" + a + "\n" + b + "\n" + c + "\n3 0 1 2",
		"VRML97":           v97 + shape(points),
		"VRML97 transform": v97 + "Transform { translation " + a + " children " + shape(near) + " }",
		"VRML 1.0":         v1 + "Coordinate3 { point [" + points + "] } IndexedFaceSet { coordIndex [0 1 2] }",
		"glTF":             squareGLB(`, "mode": 4`, `, "nodes": [{"scale": [0.1, 0.2, 1], "translation": [`+strings.ReplaceAll(a, " ", ",")+`]}]`),
	} {
		m, _, err := Mesh(t.Context(), file(content), Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		_, box, area := m.Measure()
		least := build.Wide(m.Origin).Add(build.Wide(box.Min))
		if math.Abs(area-0.01) > 1e-6 || least.Sub(mgl64.Vec3{512343.21, 5412343.33, 7}).Len() > 1e-6 {
			t.Errorf("%s: area %v from %v", name, area, least)
		}
		if m.Model != nil {
			equal(t, name+" posed", m.Model.RestPosture().Box, m.Extent())
		}
	}
}

func TestAFarMeshInAScene(t *testing.T) {
	s := scene.New(scene.DefaultLimits())
	if err := s.PutMesh(1, mesh(t, "v 0 5000000.125 0\nv 1 5000000.375 0\nv 0 5000001 1\nf 1 2 3")); err != nil {
		t.Fatal(err)
	}
	if err := s.Place(1, 1, []float32{0, -5e6, 0}); err != nil {
		t.Fatal(err)
	}
	equal(t, "brought home", s.Bounds(), scene.Box{Min: mgl32.Vec3{0, 0.125, 0}, Max: mgl32.Vec3{1, 1, 1}, Filled: true})
	if err := s.EditMesh(1).Positions(2, []mgl32.Vec3{{0, 5000002, 1}}); err != nil {
		t.Fatal(err)
	}
	equal(t, "edited in its own coordinates", s.Bounds().Max, mgl32.Vec3{1, 2, 1})
}

func TestMissingPoints(t *testing.T) {
	const warning = ": points whose coordinates are NaN"
	for _, word := range strings.Fields("nan NaN -nan nan(ind) inf -Infinity -1.#IND00 1.#QNAN 1.#INF") {
		want := &scene.Mesh{Positions: []mgl32.Vec3{unitX, unitY}, Colors: []color.NRGBA{red, blue}, Cloud: true}
		rows := fmt.Sprintf("1 0 0 255 0 0\n%[1]s %[1]s %[1]s 0 0 0\n0 %[1]s 0 0 0 0\n0 1 0 0 0 255", word)
		equal(t, "OBJ with "+word, warned(t, file("v "+strings.ReplaceAll(rows, "\n", "\nv ")), "main:2"+warning), want)
		equal(t, "PLY with "+word, warned(t, file(plyVertices+"property uchar r\nproperty uchar g\nproperty uchar b\nend_header\n"+rows), "main:12"+warning), want)
	}

	nan := float32(math.NaN())
	const facet = "facet vertex 0 0 0 vertex 4 0 0 vertex 0 %s 0 endloop endfacet\n"
	const coord = "coord DEF C Coordinate { point [0 0 0, 4 0 0, 0 3 0, nan nan nan] }"
	stl := binarySTL("", 0, 0)
	for place, content := range map[string]string{
		"main:4":        "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 1 1 nan\nf 1 2 4 3\nf 1 2 3\nl 1 4\np 4",
		"main:13":       plyVertices + "element face 2\n" + plyFaces + "end_header\n0 0 0\n4 0 0\n0 3 0\nnan 0 0\n3 1 2 3\n3 0 1 2",
		"main:3":        "solid\n" + fmt.Sprintf(facet, "3") + fmt.Sprintf(facet, "nan") + "endsolid",
		"main: byte 84": stl[:96] + pack(nan) + stl[100:],
		"main:2":        v97 + "Shape { geometry IndexedFaceSet { " + coord + " coordIndex [0 1 3 -1 0 1 2] } } Shape { geometry IndexedLineSet { coord USE C coordIndex [0 3] } }",
		"main":          glb(gltfJSON("", `, "nodes": [{"scale": [4, 3, 1]}]`), square[:60]+pack(nan)+square[64:]),
	} {
		m := warned(t, file(content), place+warning)
		measures(t, m, 6, 0, 0, 0, 4, 3, 0)
		equal(t, place, len(m.Triangles)+len(m.Lines)+len(m.Points), 1)
	}
}
