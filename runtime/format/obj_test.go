package format

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const objPoints = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"

func TestOBJ(t *testing.T) {
	m := mesh(t, "f 3/2 1/1/1 2//1 # comes first\n"+objPoints+"vt 0.5\nvt 0 1 0\nvn 0 2 0\nl 1/1 2 -1\np 2 3\ncstype bezier\n")
	equal(t, "mesh", m, &scene.Mesh{
		Positions: []mgl32.Vec3{{}, unitX, unitY, unitZ}, Triangles: [][3]int32{{2, 0, 1}},
		CornerNormals: []mgl32.Vec3{{}, unitY, unitY}, CornerUVs: []mgl32.Vec2{{0, 1}, {0.5, 0}, {}},
		Lines: [][2]int32{{0, 1}, {1, 3}}, Points: []int32{1, 2},
	})
	equal(t, "cloud", mesh(t, "v 0 0 0 1\nv 1 0 0 255 0 0\n"), &scene.Mesh{
		Positions: []mgl32.Vec3{{}, unitX}, Colors: []color.NRGBA{white, red}, Cloud: true,
	})
	warned(t, file(objPoints+"vn nan nan nan\nf 1 2\nf 1//1 2//1 3//7\nsurf 0 1\n"),
		"main:5: a normal is ignored", "main:6: a face or line with too few", "main:8: free-form", "main:7: a face names a normal")
}

func TestOBJSmoothingGroups(t *testing.T) {
	between := mgl32.Vec3{1, 0, 1}.Normalize()
	for faces, want := range map[string]mgl32.Vec3{
		"s off\nf 1 2 3\nf 1 3 4":    unitZ,
		"s 1\nf 1 2 3\ns 2\nf 1 3 4": unitZ,
		"s 1\nf 1 2 3\nf 1 3 4":      between,
	} {
		equal(t, faces, mesh(t, objPoints+faces).CornerNormals[0], want)
	}
}

func TestOBJMaterials(t *testing.T) {
	m := mesh(t, objPoints+`vt 1 1
mtllib my paints.mtl lib\more.MTL
usemtl Material #2
f 1 2 3
l 1 2
usemtl wood
f 1/1 3/1 4/1
usemtl (null)
f 1 2 4
`, "my paints.mtl", "newmtl Material #2\nKd 1 0 0\nKe 0 1 0\nd 0.2\nTr 0.5\n",
		"lib/more.MTL", "newmtl wood\nTr 1\nmap_Kd -o 1 2 -s 3 3 1 -clamp on C:\\maps\\50% #1.png\n", "lib/50% #1.png", picture(blue))
	equal(t, "plain comes first", m.Triangles, [][3]int32{{0, 1, 3}, {0, 1, 2}, {0, 2, 3}})
	texture := m.Parts[1].Material.ColorMap.Texture
	equal(t, "parts", m.Parts, []scene.Part{
		{First: 1, Material: scene.Material{Color: color.NRGBA{R: 255, A: 51}, Emissive: 0x00ff00}},
		{First: 2, Material: scene.Material{Color: white, ColorMap: scene.Map{Texture: texture, Sampler: scene.Clamping(true, true)}}},
	})
	equal(t, "texture", texture.Image.NRGBAAt(0, 0), blue)
	equal(t, "coordinate", m.CornerUVs[6], mgl32.Vec2{4, 5})
	equal(t, "only the line is coloured", []color.NRGBA{m.Colors[0], m.Colors[m.Lines[0][0]]}, []color.NRGBA{white, {R: 255, A: 51}})
}

func TestOBJMissingMaterials(t *testing.T) {
	const text = objPoints + "mtllib a.mtl\nusemtl a\nf 1 2 3\n"
	equal(t, "no library", warned(t, file(text), `main:5: material library "a.mtl"`).Parts, nil)
	equal(t, "no material", warned(t, file(text, "a.mtl", ""), `main:6: material "a"`).Parts, nil)
	m := warned(t, file(text, "a.mtl", "newmtl a\nKd 1 0 0\nmap_Kd b", "b", "text"), `a.mtl:3: texture "b": not a PNG`)
	equal(t, "no texture", m.Parts, []scene.Part{{Material: scene.Material{Color: red}}})
}
