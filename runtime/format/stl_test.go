package format

import (
	"encoding/binary"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

func pack(values ...any) string {
	var data []byte
	for _, v := range values {
		data, _ = binary.Append(data, binary.LittleEndian, v)
	}
	return string(data)
}

// binarySTL returns a file with one triangle for each value of the spare bytes.
func binarySTL(header string, spares ...uint16) string {
	data := header + strings.Repeat(" ", 80-len(header)) + pack(uint32(len(spares)))
	for _, spare := range spares {
		data += pack([]float32{0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 3, 0}, spare)
	}
	return data
}

func TestBinarySTL(t *testing.T) {
	want := &scene.Mesh{Positions: []mgl32.Vec3{{}, {4, 0, 0}, {0, 3, 0}}, Triangles: [][3]int32{{0, 1, 2}}}
	for _, data := range []string{binarySTL("solid x", 0), binarySTL("#VRML", 0x7fff), binarySTL("solid", 0) + "\r\n"} {
		equal(t, "mesh", mesh(t, data), want)
	}
	m := mesh(t, binarySTL("COLOR=\x00\x00\xff\xff", 31, 0x8000))
	equal(t, "colours", m.CornerColors[2:4], []color.NRGBA{red, blue})
	m = mesh(t, binarySTL("VisCAM", 0x8000|31<<10, 31, 0x8000|31))
	equal(t, "the other convention", []color.NRGBA{m.CornerColors[0], m.CornerColors[3], m.CornerColors[6]}, []color.NRGBA{red, white, blue})

	limits := scene.DefaultLimits()
	limits.MeshElements = 4
	m, _, err := Mesh(t.Context(), file(binarySTL("", 0, 0, 0, 0)), Options{Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "shared vertices", m, &scene.Mesh{Positions: want.Positions, Triangles: slices.Repeat(want.Triangles, 4)})
}

func TestTextSTL(t *testing.T) {
	const facet = " facet normal -1.#IND nan 0 outer loop vertex 0 0 0 vertex 4 0 0 vertex 0 3 0 endloop endfacet "
	m := mesh(t, "solid one facet\n"+facet+"\nendsolid one facet\nSOLID"+strings.ToUpper(facet)+"END SOLID")
	measures(t, m, 12, 0, 0, 0, 4, 3, 0)
}

func TestTextSTLSpellings(t *testing.T) {
	const corners = "\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 3 0\n"
	for _, around := range [][2]string{
		{"facet normal 0 0 1\nouter loop", "end loop\nendfacet"},
		{"facet normal 0 0 1\nouterloop", "END  LOOP\nEND FACET"},
		{"facet\nouter_loop", "end_loop\nend_facet"},
		{"facet normal 0 0 1", "endfacet"},
		{"facet normal 0 0 1\nouter loop", "endloop"},
	} {
		measures(t, mesh(t, "solid\n"+strings.Repeat(around[0]+corners+around[1]+"\n", 2)+"end solid"), 12, 0, 0, 0, 4, 3, 0)
	}
	refused(t, file("solid\nfacet"+corners+"end\nendsolid"), Options{}, "main:6: expected endloop")
}
