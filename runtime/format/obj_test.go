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
		{First: 2, Material: scene.Material{Color: white, ColorMap: scene.Map{
			Texture: texture, Sampler: scene.Clamping(true, true), Transform: mgl32.Mat3{3, 0, 0, 0, 3, 0, 1, 2, 1},
		}}},
	})
	equal(t, "texture", texture.Image.NRGBAAt(0, 0), blue)
	equal(t, "only the line is coloured", []color.NRGBA{m.Colors[0], m.Colors[m.Lines[0][0]]}, []color.NRGBA{white, {R: 255, A: 51}})
}

func TestOBJMissingMaterials(t *testing.T) {
	const text = objPoints + "mtllib a.mtl\nusemtl a\nf 1 2 3\n"
	equal(t, "no library", warned(t, file(text), `main:5: material library "a.mtl"`).Parts, nil)
	equal(t, "no material", warned(t, file(text, "a.mtl", ""), `main:6: material "a"`).Parts, nil)
	m := warned(t, file(text, "a.mtl", "newmtl a\nKd 1 0 0\nmap_Kd b", "b", "text"), `a.mtl:3: texture "b": not a PNG`)
	equal(t, "no texture", m.Parts, []scene.Part{{Material: scene.Material{Color: red}}})
}

func TestMTLMaps(t *testing.T) {
	flat, grey, faint := color.NRGBA{R: 128, G: 128, B: 255, A: 255}, color.NRGBA{R: 9, G: 9, B: 9, A: 255}, color.NRGBA{A: 9}
	data := func(c color.NRGBA, channel scene.Channel) scene.Map {
		return scene.Map{Texture: texture(t, picture(c)), Channel: channel}
	}
	for mtl, c := range map[string]struct {
		want     scene.Material
		warnings []string
	}{
		"Ks 1 0 0\nNs 96\nillum 2\nKa 1 1 1\nNi 1.45": {want: scene.Material{Shading: scene.Phong, Specular: 0xff0000, Gloss: 96}},
		"Ks 1 1 1\nillum 1":                           {},
		"Ks 1 1 1\nNs 0":                              {},
		"Ks 0 0 0\nmap_Ks flat\nmap_Ns -imfchan r grey": {want: scene.Material{
			Shading: scene.Phong, Specular: 0xffffff, Gloss: 30, SpecularMap: data(flat, scene.Green), GlossMap: data(grey, scene.Red),
		}},
		"map_Bump -bm 0.5 flat":                   {want: scene.Material{NormalMap: data(flat, scene.Green), NormalScale: 0.5}},
		"bump grey -bm 2":                         {want: scene.Material{BumpMap: data(grey, scene.Green), BumpScale: 2}},
		"norm grey":                               {want: scene.Material{NormalMap: data(grey, scene.Green), NormalScale: 1}},
		"map_d grey":                              {want: scene.Material{OpacityMap: data(grey, scene.Green)}},
		"map_d -blendu off -mm 0 1 faint":         {want: scene.Material{OpacityMap: data(faint, scene.Alpha)}},
		"map_Ka faint\nmap_Kd faint\nmap_d faint": {want: scene.Material{ColorMap: data(faint, 0)}},
		"map_Ke flat":                             {want: scene.Material{Emissive: 0xffffff, EmissiveMap: data(flat, scene.Green)}},
		"Ke 0 4 0":                                {want: scene.Material{Emissive: 0xff00, EmissiveBoost: 3}},
		"Pr 0.25\nmap_Pm grey\nNi 2\nPc 0":        {want: scene.Material{Shading: scene.MetalRough, Rough: 0.25, Metal: 1, MetalMap: data(grey, scene.Green), IOR: 2}},
		"Ke 1 1 1\nmap_Ke gone":                   {warnings: []string{`lib:4: texture "gone"`}},
		"disp a\ndisp b\nPs 1\nmap_Kd -t 1 grey\nmap_Ka flat": {scene.Material{ColorMap: data(grey, 0)},
			[]string{`lib:3: "disp" maps are ignored`, "lib:5: sheen", "lib:6: the option -t", `lib:7: "map_ka" maps`}},
	} {
		m := warned(t, file(objPoints+"mtllib lib\nusemtl a\nf 1 2 3", "lib", "newmtl a\nKd 1 1 1\n"+mtl,
			"flat", picture(flat), "grey", picture(grey), "faint", picture(faint)), c.warnings...)
		c.want.Color = white
		equal(t, mtl, m.Parts[0].Material, c.want)
	}
}
