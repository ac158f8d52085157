// Package fire holds a plugin in C.
package fire

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestFire(t *testing.T) {
	zstartest.Need(t, "clang", "wasm-ld")
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	world := read("world.zstar")
	dir := zstartest.Folder(t, map[string]string{"plugin/fire.c": read("plugin/fire.c"), "lit.zstar": world, "out.zstar": world + "fire.fuel 0.00\nnext\n"})
	command := strings.Fields(regexp.MustCompile(`(?m)^clang .*`).FindString(read("README.md")))
	clang := exec.Command(command[0], command[1:]...)
	clang.Dir = dir
	if out, err := clang.CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("%v: %s", err, out)
	}
	flames := func(world, frames string) int {
		r := zstartest.Headless(t, dir, filepath.Join(dir, world), "--frames", frames, "--size", "320x200", "--screenshot", "$png").Wait()
		r.WantErrors()
		return zstartest.Colors(r.Picture, func(r, _, b int) bool { return r > 150 && b < 100 })
	}
	if young, old, out := flames("lit.zstar", "5"), flames("lit.zstar", "90"), flames("out.zstar", "90"); young == 0 || old < 2*young || out > 0 {
		t.Errorf("%d pixels burn after 5 frames, %d after 90, and %d with no fuel", young, old, out)
	}
}
