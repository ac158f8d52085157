package zstar

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are the top folders. Each may import only those after it.
var layers = []string{"cmd", "builtin", "plugins", "runtime", "examples", "sdk"}

// wholeClients need the client, or its readers of files, and so import upwards.
var wholeClients = []string{"sdk/plugintest", "sdk/level", "sdk/internal/gen"}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/zstar-go/zstar/"
	list, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		from, below := strings.CutPrefix(paths[0], module)
		if !below || slices.Contains(wholeClients, from) {
			continue
		}
		top, _, _ := strings.Cut(from, "/")
		if !slices.Contains(layers, top) {
			t.Errorf("%s is in no known top folder", from)
		}
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module)
			other, _, _ := strings.Cut(to, "/")
			upwards := slices.Index(layers, other) < slices.Index(layers, top)
			// Only a program has the examples in it, as demos.
			if ours && (upwards || other == "examples" && top != "cmd" && top != other || slices.Contains(wholeClients, to) && top != "examples") {
				t.Errorf("%s imports %s", from, to)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("go list found no imports")
	}
}
