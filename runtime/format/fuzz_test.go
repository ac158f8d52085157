package format

import (
	"encoding/binary"
	"testing"

	"github.com/zstar-go/zstar/runtime/scene"
)

var fuzzOptions = Options{Limits: scene.Limits{Objects: 2000, MeshElements: 20_000, TextureSide: 64, Nesting: 200, Bytes: 1 << 20}, MaxBytes: 1 << 20}

// fuzz checks that whatever loads is a sound mesh.
func fuzz(f *testing.F, wrap func(string) File, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if m, _, err := Mesh(t.Context(), wrap(content), fuzzOptions); err == nil {
			checkSound(t, m)
		}
	})
}

// alone returns a file that can also refer to a copy of itself and to a picture.
func alone(content string) File { return file(content, "other", content, "picture", fuzzPicture) }

var fuzzPicture = picture(red)

func FuzzVRML97(f *testing.F) { fuzz(f, alone, fixture(f, "scene97.wrl")) }

func FuzzVRML1(f *testing.F) { fuzz(f, alone, fixture(f, "scene1.wrl")) }

func FuzzOBJ(f *testing.F) { fuzz(f, alone, fixture(f, "dart.obj")) }

func FuzzMTL(f *testing.F) {
	obj := "mtllib lib\nusemtl paint\n" + fixture(f, "dart.obj")
	fuzz(f, func(mtl string) File { return file(obj, "lib", mtl, "picture", fuzzPicture) }, fixture(f, "dart.mtl"))
}

func FuzzSTL(f *testing.F) { fuzz(f, alone, fixture(f, "wedge.stl"), binarySTL("COLOR=", 0, 1)) }

func FuzzGLTF(f *testing.F) {
	fuzz(f, alone, fixture(f, "triangle.gltf"), squareGLB(`, "indices": 3`, ""), squareGLB("", meshoptView(4)),
		painted(`"normalTexture": {"index": 0}`, `, "images": [{"uri": "picture"}]`))
}

func FuzzPLY(f *testing.F) {
	fuzz(f, alone, fixture(f, "tile.ply"), binaryPLY(binary.LittleEndian, "\n"), binaryPLY(binary.BigEndian, "\r\n"), texturedPLY)
}
