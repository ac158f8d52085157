package format

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	v97 = "#VRML V2.0 utf8\n"
	box = " Shape { geometry Box {} } "
	// roof is two triangles that meet at a right angle.
	roof = " coord Coordinate { point [ 0 0 0, 1 0 0, 0 1 0, 0 0 1 ] } coordIndex [ 0 1 2 -1 0 2 3 ] "
	rgb  = " color Color { color [ 1 0 0, 0 1 0, 0 0 1, 1 1 1 ] } "
)

var unitX, unitY, unitZ = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

func geometry(t *testing.T, node string) *scene.Mesh {
	t.Helper()
	return mesh(t, v97+"Shape { geometry "+node+" }")
}

func TestVRML97Scenes(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		area float64
		box  []float32
	}{
		"centre":     {"Transform { center 1 0 0 scale 2 1 1 rotation 0 0 5 1.5707963 children" + box + "}", 40, []float32{0, -4, -1, 2, 0, 1}},
		"scale axes": {"Transform { scaleOrientation 0 0 1 1.5707963 scale 2 1 1 children" + box + "}", 40, []float32{-1, -2, -1, 1, 2, 1}},
		"groups": {"Anchor { url \"x\" children Billboard { children Collision { proxy" + box + "children" + box + "} } }",
			24, []float32{-1, -1, -1, 1, 1, 1}},
		"choices": {"Switch { choice" + box + "} Switch { whichChoice 7 choice" + box + "} LOD { level [" + box + box + "] }",
			24, []float32{-1, -1, -1, 1, 1, 1}},
		"latest DEF": {"DEF A Group {} DEF A" + box + "Transform { translation 2 0 0 children USE A }", 48, []float32{-1, -1, -1, 3, 1, 1}},
		"script in its group": {"DEF G Group { children [ Script { field SFNode g USE G eventOut SFBool b }" + box + "] } ROUTE G . a TO G.b",
			24, []float32{-1, -1, -1, 1, 1, 1}},
		"prototypes": {`PROTO B [ field SFVec3f s 1 1 1 ] { Box { size IS s } Sphere {} }
			PROTO S [ field SFVec3f t 2 2 2 field MFNode more [] ] { Group { children [ Shape { geometry B { s IS t } } Group { children IS more } ] } }
			S { more S { t 4 1 1 } } Shape { geometry B {} }`, 24 + 18 + 6, []float32{-2, -1, -1, 2, 1, 1}},
		"prototype scope": {"PROTO A [] {" + box + "} DEF N A {} PROTO B [] { PROTO A [] { Group {} } DEF N A {} } B {} A {} USE N",
			72, []float32{-1, -1, -1, 1, 1, 1}},
		"cap":  {"Shape { geometry Cylinder { side FALSE bottom FALSE height 4 } }", math.Pi, []float32{-1, 2, -1, 1, 2, 1}},
		"grid": {"Shape { geometry ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 zSpacing 3 height [ 0 0 0 4 4 4 ] } }", 20, []float32{0, 0, 0, 4, 4, 3}},
		"extrusion along X": {"Shape { geometry Extrusion { spine [ 0 0 0, 0 0 0, 3 0 0 ] scale 2 1 } }",
			52, []float32{0, -2, -1, 3, 2, 1}},
		"extrusion down, turned": {"Shape { geometry Extrusion { spine [ 0 0 0, 0 -1 0 ] scale 2 1 orientation 0 1 0 1.5707963 endCap FALSE } }",
			20, []float32{-1, -1, -2, 1, 0, 2}},
		"closed extrusion": {"Shape { geometry Extrusion { spine [ 2 0 0, 0 0 2, -2 0 0, 0 0 -2, 2 0 0 ] beginCap FALSE endCap FALSE } }",
			32 + 32*math.Sqrt2, []float32{-3, -1, -3, 3, 1, 3}},
	} {
		t.Run(name, func(t *testing.T) { measures(t, mesh(t, v97+c.text), c.area, c.box...) })
	}
}

func TestVRML97Bindings(t *testing.T) {
	const normals = " normal Normal { vector [ 1 0 0, 0 1 0, 0 0 1, 0 0 0 ] } "
	for _, c := range []struct {
		colors, normals string
		want            []int
	}{
		{"", "", []int{0, 1, 2, 0, 2, 3}},
		{"colorIndex [ 2 2 1 -1 0 1 0 ]", "normalIndex [ 2 2 1 -1 0 1 0 ]", []int{2, 2, 1, 0, 1, 0}},
		{"colorPerVertex FALSE", "normalPerVertex FALSE", []int{0, 0, 0, 1, 1, 1}},
		{"colorPerVertex FALSE colorIndex [ 2 0 ]", "normalPerVertex FALSE normalIndex [ 2 0 ]", []int{2, 2, 2, 0, 0, 0}},
	} {
		m := geometry(t, "IndexedFaceSet {"+roof+rgb+normals+c.colors+" "+c.normals+"}")
		for i, want := range c.want {
			equal(t, c.colors, m.CornerColors[i], []color.NRGBA{red, green, blue, white}[want])
			equal(t, c.normals, m.CornerNormals[i], []mgl32.Vec3{unitX, unitY, unitZ, unitX}[want])
		}
	}
	warned(t, file(v97+"Shape { geometry IndexedFaceSet {"+roof+rgb+"colorIndex [ 9 ] } }"), "main:2: a shape has too few colours")

	m := geometry(t, "IndexedLineSet {"+roof+rgb+"colorPerVertex FALSE colorIndex [ 2 1 ] }")
	equal(t, "lines", m.Lines, [][2]int32{{0, 1}, {1, 2}, {3, 4}, {4, 5}})
	equal(t, "line colours", m.Colors, []color.NRGBA{blue, blue, blue, green, green, green})
	m = geometry(t, "PointSet {"+roof+rgb+"}")
	equal(t, "points", m.Points, []int32{0, 1, 2, 3})
	equal(t, "point colours", m.Colors, []color.NRGBA{red, green, blue, white})
}

func TestVRML97Shading(t *testing.T) {
	between := mgl32.Vec3{1, 0, 1}.Normalize()
	equal(t, "sharp", geometry(t, "IndexedFaceSet {"+roof+"creaseAngle 1.5 }").CornerNormals, []mgl32.Vec3{unitZ, unitZ, unitZ, unitX, unitX, unitX})
	equal(t, "smooth", geometry(t, "IndexedFaceSet {"+roof+"creaseAngle 1.6 }").CornerNormals, []mgl32.Vec3{between, unitZ, between, between, between, unitX})
	equal(t, "clockwise", geometry(t, "IndexedFaceSet {"+roof+"ccw FALSE }").CornerNormals[0], unitZ.Mul(-1))
	equal(t, "grid", geometry(t, "ElevationGrid { xDimension 2 zDimension 2 height [ 0 0 0 0 ] }").CornerNormals, slices.Repeat([]mgl32.Vec3{unitY}, 6))

	// Mirrored or not, an extrusion faces outwards.
	for _, scale := range []string{"1 1 1", "-2 1 1"} {
		m := mesh(t, v97+"Transform { scale "+scale+" children Shape { geometry Extrusion { spine [ 0 -1 0, 0 1 0 ] } } }")
		for i, p := range m.Drawable() {
			facing := p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Normalize()
			if equal(t, "normal", m.CornerNormals[3*i], facing); facing.Dot(p[0]) <= 0 {
				t.Errorf("scale %s: triangle %d faces inwards", scale, i)
			}
		}
	}
}

func TestVRML97VertexOrder(t *testing.T) {
	const coord = "Coordinate { point [ 9 9 9, 0 0 0, 1 0 0, 0 1 0 ] } coordIndex [ 3 1 2 ] } } "
	const faces = "Shape { geometry IndexedFaceSet { coord "
	m := mesh(t, v97+faces+coord)
	equal(t, "positions", m.Positions, []mgl32.Vec3{{9, 9, 9}, {}, unitX, unitY})
	equal(t, "triangles", m.Triangles, [][3]int32{{3, 1, 2}})
	m = mesh(t, v97+faces+"DEF C "+coord+faces+"USE C coordIndex [ 3 1 2 ] } }")
	equal(t, "a second user's positions", m.Positions[4:], []mgl32.Vec3{unitY, {}, unitX})
}

func TestVRML97Appearance(t *testing.T) {
	shape := func(appearance, more string) string {
		return v97 + "Shape { appearance Appearance { " + appearance + " } geometry IndexedFaceSet {" + roof + more + "} }"
	}
	const paint = "material Material { diffuseColor 1 0 0 emissiveColor 0 0 1 transparency 0.2 } "
	m := mesh(t, shape(paint, "")+box)
	equal(t, "plain comes first", m.Parts, []scene.Part{{First: 12, Material: scene.Material{Color: color.NRGBA{R: 255, A: 204}, Emissive: 0xff}}})
	equal(t, "colours replace diffuse", mesh(t, shape(paint, rgb)).Parts[0].Material.Color, color.NRGBA{R: 255, G: 255, B: 255, A: 204})

	m = mesh(t, shape(paint+"texture PixelTexture { image 1 2 4 0xFF0000FF 0x00FF0001 repeatT FALSE }", rgb))
	got := m.Parts[0].Material
	equal(t, "pixels from the top", got.ColorMap.Texture.Image.Pix, []byte{0, 255, 0, 1, 255, 0, 0, 255})
	equal(t, "texture replaces colours", []any{got.Color, len(m.CornerColors), got.ColorMap.Sampler}, []any{white, 0, scene.Sampler{WrapV: scene.Clamp}})
	equal(t, "default mapping", m.CornerUVs[:3], []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}})

	m = mesh(t, shape(paint+`texture ImageTexture { url [ "gone" "dir\a.png" ] }
		textureTransform TextureTransform { translation 1 0 rotation 1.5707963 scale 2 3 }`,
		"texCoord TextureCoordinate { point [ 0 0, 1 1 ] } texCoordIndex [ 0 1 0 -1 1 1 1 ]"), "dir/a.png", picture(white))
	equal(t, "grey shades the colour", m.Parts[0].Material.Color, color.NRGBA{R: 255, A: 204})
	equal(t, "transformed", m.CornerUVs[:2], []mgl32.Vec2{{0, 3}, {-2, 6}})

	m = warned(t, file(shape(paint+`texture ImageTexture { url "gone" }`, "")), `main:2: texture "gone": `)
	equal(t, "without its texture", m.Parts[0].Material, scene.Material{Color: color.NRGBA{R: 255, A: 204}, Emissive: 0xff})
	m = mesh(t, v97+"Shape { appearance Appearance {"+paint+"} geometry IndexedLineSet {"+roof+"} }")
	equal(t, "lines are emissive", m.Colors[0], color.NRGBA{B: 255, A: 204})
}

func TestVRML97OtherFiles(t *testing.T) {
	m := mesh(t, v97+`EXTERNPROTO P [ field SFVec3f size field MFString url ] [ "urn:x" "lib/protos#Second" ]
		P {} P { size 1 4 1 url "green" } Transform { translation 5 0 0 children Inline { url "lib/old" } }`,
		"lib/protos", v97+`PROTO First [] { Group {} } PROTO Second [ field SFVec3f size 1 1 1 field MFString url "red" ] {
			Shape { geometry Box { size IS size } appearance Appearance { texture ImageTexture { url IS url } } } }`,
		"lib/old", gzipped(v1+"Cube {}"), "lib/red", picture(red), "green", picture(green))
	measures(t, m, 6+18+24, -0.5, -2, -1, 6, 2, 1)
	equal(t, "a default's URL", m.Parts[0].Material.ColorMap.Texture.Image.NRGBAAt(0, 0), red)
	equal(t, "an instance's URL", m.Parts[1].Material.ColorMap.Texture.Image.NRGBAAt(0, 0), green)

	m = warned(t, file(v97+box+`Viewpoint {} Shape { geometry Text {} }
		Shape { geometry Text {} } Teapot { spout TRUE } Inline { url "gone" } Inline { url "cut" }
		EXTERNPROTO P [] "gone" P {}`, "cut", v97+"Group {"),
		`main:2: "Text" nodes`, `main:3: "Teapot" nodes`, `main:3: inlined file "gone"`,
		`main:3: inlined file "cut": cut:2: the file ends`, `main:4: prototype "gone"`)
	measures(t, m, 24, -1, -1, -1, 1, 1, 1)
}
