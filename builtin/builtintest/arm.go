package builtintest

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Arm returns a data: URL of a small model. It is 3 units high along y, with the nodes shoulder, elbow,
// hand and sword, and the morph target wide. Its clip bend turns the elbow by 90 degrees in 2 s, and lift
// raises the whole by 4 in 1 s.
func Arm(t testing.TB) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(here), "../../runtime/format/testdata/arm.gltf"))
	if err != nil {
		t.Fatal(err)
	}
	return "data:model/gltf+json;base64," + base64.StdEncoding.EncodeToString(data)
}
