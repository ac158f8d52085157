package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// goTool runs go in a folder, with no cgo, no network and no leave to change go.mod.
func goTool(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOFLAGS=-mod=readonly -buildvcs=false -trimpath")
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no test files") {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
}

func TestStartersPassTheirTests(t *testing.T) {
	for kind, runs := range map[string]string{"plugin": ".", "script": "mything.tengo", "server": ""} {
		t.Run(kind, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "My-Thing")
			if r := zstartest.Run(t, t.TempDir(), "new", kind, dir); r.Code != 0 {
				t.Fatal(r.Stderr)
			}
			if made, _ := os.ReadDir(dir); len(made) != 6 {
				t.Errorf("it made %v", made)
			}
			goTool(t, dir, "test", "./...")
			if r := zstartest.Run(t, dir, "check", runs); runs != "" && (r.Code != 0 || r.Stderr != "") {
				t.Errorf("zstar check: %s", r.Stderr)
			}
			if r := zstartest.Run(t, dir, "new", kind, dir); r.Code != 1 {
				t.Error("a starter was overwritten")
			}
		})
	}
}

func TestAClonedStarterGetsTheSDKAgain(t *testing.T) {
	dir, data := t.TempDir(), t.TempDir()
	run := func(args ...string) {
		t.Helper()
		p := zstartest.Command(t, dir, args...)
		p.Env = append(p.Env, "XDG_DATA_HOME="+data)
		if r := p.Start().Wait(); r.Code != 0 {
			t.Fatal(r.Stderr)
		}
	}
	run("new", "plugin", "a")
	run("new", "server", "b")
	installed, _ := filepath.Glob(filepath.Join(data, "zstar", "sdk", "*", "sdk", "host.go"))
	mod, sum := fileText(t, dir, "a/go.mod"), fileText(t, dir, "a/go.sum")
	if len(installed) != 1 || strings.Contains(mod, data) {
		t.Fatalf("the SDK is at %v, and go.mod is:\n%s", installed, mod)
	}
	zstartest.Write(t, installed[0], "damaged")
	if err := os.Remove(filepath.Join(dir, "a", sdkLink)); err != nil {
		t.Fatal(err)
	}
	run("new", "sdk", "a")
	goTool(t, filepath.Join(dir, "a"), "build")
	if fileText(t, dir, "a/go.mod") != mod || fileText(t, dir, "a/go.sum") != sum {
		t.Error("go.mod or go.sum has changed")
	}
}

func TestNewSDKKeepsWhatAModuleHas(t *testing.T) {
	const required = "github.com/google/go-cmp v0.99.0"
	dir := zstartest.Folder(t, files{"go.mod": "\ufeffmodule m\r\ngo 1.21\r\nrequire " + required + "\r\n", "go.sum": "m.example v1.0.0 h1:x\r\n", sdkLink + "/mine.go": ""})
	if r := zstartest.Run(t, dir, "new", "sdk", "."); r.Code != 1 || !strings.Contains(r.Stderr, "delete it") {
		t.Errorf("over an older copy, the exit code is %d: %s", r.Code, r.Stderr)
	}
	if err := os.RemoveAll(filepath.Join(dir, sdkLink)); err != nil {
		t.Fatal(err)
	}
	zstartest.Run(t, dir, "new", "sdk", ".")
	both := fileText(t, dir, "go.mod") + fileText(t, dir, "go.sum")
	for _, want := range []string{required + "\n", "\ngo 1.26", "=> ./.zstar\n", "\nm.example v1.0.0 h1:x\n", "\ngithub.com/traefik/yaegi "} {
		if !strings.Contains(both, want) {
			t.Errorf("go.mod and go.sum lack %q:\n%s", want, both)
		}
	}
}

// TestTutorial pastes the page's two pieces of Go where it says to.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if err != nil || len(blocks) != 2 {
		t.Fatalf("%d blocks of Go, %v", len(blocks), err)
	}
	dir := t.TempDir()
	zstartest.Run(t, dir, "new", "plugin", "ball")
	dir = filepath.Join(dir, "ball")
	source, _ := os.ReadFile(filepath.Join(dir, "plugin.go"))
	test, _ := os.ReadFile(filepath.Join(dir, "plugin_test.go"))
	zstartest.Write(t, filepath.Join(dir, "plugin.go"), strings.Replace(string(source), "\treturn nil\n", blocks[0][1]+"\treturn nil\n", 1))
	zstartest.Write(t, filepath.Join(dir, "plugin_test.go"), string(test)+blocks[1][1])
	goTool(t, dir, "test")
	if r := zstartest.Run(t, dir, "check", "."); r.Stdout != ".: ok; it handles bounce, tower\n" {
		t.Errorf("zstar check: %s%s", r.Stdout, r.Stderr)
	}
}

func TestCheck(t *testing.T) {
	dir := zstartest.Folder(t, files{"in/bad.go": plugin("p", "x := 1"), "bad.tengo": "\nz.object(1)", "bad.obj": "v 1 2 3\nf 1 2 x", "good.zstar": cubeWorld,
		"cr.go": strings.ReplaceAll(plugin("p", ""), "\n", "\r"), "cr.tengo": "// a comment\rz.log(1)\r"})
	for path, want := range map[string]string{"in/bad.go": "in/bad.go:6:1: declared and not used", "bad.tengo": "bad.tengo:2", "bad.obj": "bad.obj:2",
		"cr.go": "cr.go:1: its lines end in CR alone", "cr.tengo": "cr.tengo:1: its lines end in CR alone"} {
		if r := zstartest.Run(t, dir, "check", path, "good.zstar"); r.Code != 1 || !strings.HasPrefix(r.Stderr, "error: "+want) || r.Stdout != "good.zstar: ok\n" {
			t.Errorf("%s: exit code %d\n%s%s", path, r.Code, r.Stdout, r.Stderr)
		}
	}
}
