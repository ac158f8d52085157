package format

import (
	"encoding/binary"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	plyStart    = "ply\nformat ascii 1.0\n"
	plyXYZ      = "property float x\nproperty float y\nproperty float z\n"
	plyVertices = plyStart + "element vertex 4\n" + plyXYZ
	plyPoints   = "end_header\n0 0 0\n4 0 0\n0 3 0\n4 3 0\n"
	plyFaces    = "property list uchar int vertex_indices\n"
)

func TestPLY(t *testing.T) {
	m := mesh(t, fixture(t, "tile.ply"))
	measures(t, m, 12, 0, 0, 0, 4, 3, 0)
	equal(t, "normals", m.Normals, []mgl32.Vec3{unitZ, unitZ, unitZ, unitZ})
	equal(t, "UVs", m.UVs, []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}})
	equal(t, "colours", m.Colors, []color.NRGBA{red, green, blue, {R: 255, A: 51}, green, green})
	equal(t, "edge", []mgl32.Vec3{m.Positions[m.Lines[0][0]], m.Positions[m.Lines[0][1]]}, []mgl32.Vec3{{}, {4, 3, 0}})

	m = warned(t, file(plyVertices+"element tristrips 1\nproperty list int int vertex_index\nelement material 1\nproperty float shine\nelement face 0\n"+
		plyPoints+"8 0 1 2 3 -1 3 1 0\n1\n"), `main:9: the element "material" is ignored`)
	equal(t, "strips", m.Triangles, [][3]int32{{0, 1, 2}, {2, 1, 3}, {3, 1, 0}})
}

// binaryPLY has its face first, and data that starts with an LF and holds a no-break space.
func binaryPLY(order binary.ByteOrder, lineEnd string) string {
	name := map[bool]string{true: "little", false: "big"}[order == binary.LittleEndian]
	data := []byte(strings.ReplaceAll("ply\nformat binary_"+name+"_endian 1.0\nelement face 1\nproperty list uint8 uint8 flags\n"+
		"property list int16 uint32 vertex_indices\nproperty float red\nproperty float green\nproperty float blue\n"+
		"element vertex 3\nproperty double x\nproperty float32 y\nproperty short z\nend_header\n", "\n", lineEnd) + "\n\u00a0 flags  ")
	for _, v := range []any{
		int16(3), []uint32{0, 1, 2}, []float32{0, 0, 1},
		0.0, float32(0), int16(-2), 4.0, float32(0), int16(-2), 0.0, float32(3), int16(-2),
	} {
		data, _ = binary.Append(data, order, v)
	}
	return string(data)
}

func TestBinaryPLY(t *testing.T) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			whole := binaryPLY(order, lineEnd)
			equal(t, "mesh", mesh(t, whole), &scene.Mesh{
				Positions: []mgl32.Vec3{{0, 0, -2}, {4, 0, -2}, {0, 3, -2}}, Triangles: [][3]int32{{0, 1, 2}}, CornerColors: []color.NRGBA{blue, blue, blue},
			})
			for n := range whole {
				refused(t, file(whole[:n]), Options{}, "main")
			}
		}
	}
}

func TestPLYCloudColours(t *testing.T) {
	for properties, values := range map[string]string{
		"uchar diffuse_red,uchar diffuse_green,uchar diffuse_blue": "255 51 0",
		"uchar blue,uchar green,uchar red,uchar alpha":             "0 51 255 0",
		"float r,float g,float b,uchar a":                          "1 0.2 0 255",
		"float red,float green,float blue":                         "255 51 0",
		"ushort red,ushort green,ushort blue":                      "65535 13107 0",
	} {
		m := mesh(t, plyStart+"element vertex 1\n"+plyXYZ+"property "+strings.ReplaceAll(properties, ",", "\nproperty ")+"\nend_header\n1 2 3 "+values)
		equal(t, properties, m, &scene.Mesh{Positions: []mgl32.Vec3{{1, 2, 3}}, Colors: []color.NRGBA{{R: 255, G: 51, A: 255}}, Cloud: true})
	}
	m := warned(t, file(plyStart+"element vertex 1\n"+plyXYZ+"property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\nend_header\n0 0 0 9 -1.0635 -9"),
		"main:3: Gaussian splats")
	equal(t, "splats", m.Colors, []color.NRGBA{{R: 255, G: 51, A: 255}})
}

const texturedPLY = plyVertices + "comment TextureFile gone.png\ncomment TextureFile C:\\scans\\picture\nelement face 2\n" + plyFaces +
	"property list uchar float texcoord\nproperty int texnumber\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n" +
	plyPoints + "3 0 1 2 6 0 0 1 0 0 1 1 255 0 0\n3 2 1 3 0 0 0 255 0\n"

func TestPLYTextures(t *testing.T) {
	m := warned(t, file(texturedPLY, "picture", picture(blue)), `main:7: texture "gone.png"`)
	equal(t, "plain comes first", m.Triangles, [][3]int32{{2, 1, 3}, {0, 1, 2}})
	equal(t, "parts", m.Parts, []scene.Part{{First: 1, Material: scene.Material{Color: white, ColorMap: scene.Map{Texture: texture(t, picture(blue))}}}})
	equal(t, "UVs", m.CornerUVs[3:], []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}})
	equal(t, "a texture replaces colours", m.CornerColors[2:4], []color.NRGBA{green, white})
}

func TestBadPLY(t *testing.T) {
	const faces = plyVertices + "element face 1\n" + plyFaces + plyPoints
	for want, content := range map[string]string{
		"main:6: the file ends before end_header":           plyVertices,
		"main:3: the header must give the format":           "ply\nformat morse 1.0\nend_header\n",
		"main:3: expected an element's name":                plyStart + "element vertex -1\n",
		"main:3: a property comes before":                   plyStart + plyXYZ,
		"main:7: expected a type and a name":                plyVertices + "property quad w\n",
		"main:3: vertices need the properties":              plyStart + "element vertex 1\nproperty float x\nend_header\n1",
		"main:7: the element \"vertex\" is there twice":     plyVertices + "element vertex 0\n" + plyPoints,
		"main:7: faces need the list":                       plyVertices + "element face 1\n" + plyPoints,
		"main:3: more than the limit of 8000000 vertices":   plyStart + "element vertex 2000000000\n" + plyXYZ + "end_header\n",
		"main:8: the file ends after 1 of the 4 rows":       plyVertices + "end_header\n0 0 0\n",
		"main:8: too few numbers":                           plyVertices + "end_header\n0 0\n",
		"main:8: expected a number, which has no comma":     plyVertices + "end_header\n0,5 0 0\n",
		"main:14: there is no vertex 4: the file has 4":     faces + "3 0 1 4",
		"main:14: the length of a list":                     faces + "-3 0 1 2",
		"main:14: more than the limit of 24000000 numbers":  faces + "1e9 0 1 2",
		"main: byte 329: the file ends after 2 of the 3":    strings.TrimSuffix(binaryPLY(binary.BigEndian, "\n"), "\xfe"),
		"main:10001: more than the limit of 10000 lines in": plyStart + strings.Repeat("comment\n", 20_000),
	} {
		refused(t, file(content), Options{}, want)
	}
}
