package level

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zstar-go/zstar/sdk"
)

func TestLoad(t *testing.T) {
	arm, err := os.ReadFile("../../runtime/format/testdata/arm.gltf")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"a/floor.obj": {Data: []byte("v -1 2 -1\r\nv 1 2 -1\r\nv 0 2 1\r\nf 1 2 3\r\n")}, "arm.gltf": {Data: arm}, "bad.obj": {Data: []byte("?")}}
	for name, want := range map[string]float64{"a/floor.obj": 8, "std:cube": 9.5} {
		mesh, err := Load(files, name)
		if err != nil {
			t.Fatal(err)
		}
		if h, _ := mesh.Ray(sdk.Vec3{Y: 10}, sdk.Vec3{Y: -1}, 20); h.Distance != want {
			t.Errorf("%s is hit at %v", name, h)
		}
	}
	if _, err := Load(files, "arm.gltf"); err != nil {
		t.Errorf("with a data: URL: %v", err)
	}
	for _, name := range []string{"bad.obj", "absent.obj", "std:teapot"} {
		if _, err := Load(files, name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
