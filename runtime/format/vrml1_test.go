package format

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	v1      = "#VRML V1.0 ascii\n"
	points1 = v1 + `Coordinate3 { point [ 0 0 0, 1 0 0, 0 1 0, 0 0 1 ] } Material { diffuseColor [ 1 0 0, 0 1 0, 0 0 1, 1 1 1 ] } `
	roof1   = " coordIndex [ 0, 1, 2, -1, 0, 2, 3 ] "
)

func TestVRML1State(t *testing.T) {
	const move = " Translation { translation 2 0 0 } "
	for text, x := range map[string]float32{
		"Separator {" + move + "}":                                   0,
		"WWWAnchor { name http://a/b map POINT" + move + "}":         0,
		"TransformSeparator {" + move + "}":                          0,
		"Switch {" + move + "}":                                      0,
		"Group { DEF 1(a)" + move + "} USE 1(a)":                     4,
		"Switch { whichChild 1 Info {}" + move + "}":                 2,
		"Switch { whichChild -3" + move + move + "}":                 4,
		"LOD { range [ 1 ]" + move + move + "}":                      2,
		"MatrixTransform { matrix 1 0 0 0 0 1 0 0 0 0 1 0 3 0 0 1 }": 3,
		"Rotation { rotation 0 1 0 3.1415927 }" + move:               -2,
		`Hop { fields [ MFString isA, SFVec3f translation ] isA [ "New", "Translation" ] translation 5 0 0 }`: 5,
	} {
		t.Run(text, func(t *testing.T) { measures(t, mesh(t, v1+text+" Cube {}"), 24, x-1, -1, -1, x+1, 1, 1) })
	}
	m := mesh(t, v1+"TransformSeparator { Material { diffuseColor 1 0 0 } } Scale { scaleFactor 1 2 1 } WWWInline { name 2.wrl }",
		"2.wrl", v1+"Cylinder { parts ( TOP|BOTTOM ) }")
	measures(t, m, 2*math.Pi, -1, -2, -1, 1, 2, 1)
	equal(t, "inherited material", m.Parts[0].Material.Color, red)
	warned(t, file(v1+`AsciiText { string hello } Sphere {} PointLight { on 1 }`), `main:2: "AsciiText" nodes`)
}

func TestVRML1Bindings(t *testing.T) {
	for binding, want := range map[string][]color.NRGBA{
		"OVERALL } IndexedFaceSet {":                                              nil,
		"PER_FACE } IndexedFaceSet { materialIndex [ 2, 3 ]":                      {red, red, red, green, green, green},
		"PER_PART_INDEXED } IndexedFaceSet { materialIndex [ 2, 0 ]":              {blue, blue, blue, red, red, red},
		"PER_VERTEX } IndexedFaceSet {":                                           {red, green, blue, white, red, green},
		"PER_VERTEX_INDEXED } IndexedFaceSet { materialIndex -1":                  {red, green, blue, red, blue, white},
		"PER_VERTEX_INDEXED } IndexedFaceSet { materialIndex [ 1 1 0 -1 2 2 0 ] ": {green, green, red, blue, blue, red},
	} {
		equal(t, binding, mesh(t, points1+"MaterialBinding { value "+binding+roof1+"}").CornerColors, want)
	}
	m := mesh(t, points1+"MaterialBinding { value PER_PART } IndexedLineSet { coordIndex [ 0 1 2 ] } PointSet { startIndex 1 numPoints 2 }")
	equal(t, "segments, then points", m.Colors, []color.NRGBA{red, red, green, green, red, green})
	equal(t, "points", m.Positions[4:], []mgl32.Vec3{unitX, unitY})

	m = mesh(t, points1+"MaterialBinding { value PER_PART } Cone {}")
	equal(t, "parts", []color.NRGBA{m.Parts[0].Material.Color, m.Parts[1].Material.Color}, []color.NRGBA{red, green})
	m = mesh(t, points1+"MaterialBinding { value PER_FACE } Cube {}")
	equal(t, "the third colour is on the left", m.Normals[m.Triangles[m.Parts[2].First][0]], unitX.Mul(-1))

	m = mesh(t, points1+"Normal { vector [ 0 1 0, 0 -1 0 ] } NormalBinding { value PER_FACE } IndexedFaceSet {"+roof1+"}")
	equal(t, "normals", m.CornerNormals[2:4], []mgl32.Vec3{unitY, unitY.Mul(-1)})
	m = mesh(t, points1+"ShapeHints { vertexOrdering CLOCKWISE } IndexedFaceSet {"+roof1+"}")
	equal(t, "clockwise", m.CornerNormals[0], unitZ.Mul(-1))
}

func TestVRML1Texture(t *testing.T) {
	m := mesh(t, points1+`Texture2 { filename "a.png" wrapS CLAMP } Texture2Transform { translation 1 0 scaleFactor 2 2 }
		TextureCoordinate2 { point [ 0 0, 1 0, 1 1, 0 1 ] } IndexedFaceSet {`+roof1+`} Texture2 {} Cube {}`, "a.png", picture(blue))
	equal(t, "coordinates", m.CornerUVs[:3], []mgl32.Vec2{{1, 0}, {3, 0}, {3, 2}})
	if first := m.Parts[0].Material; first.ColorMap.Texture.Image.NRGBAAt(0, 0) != blue || first.ColorMap.Sampler.WrapU != scene.Clamp || m.Parts[1].Material.ColorMap.Texture != nil {
		t.Errorf("parts %v", m.Parts)
	}
}
