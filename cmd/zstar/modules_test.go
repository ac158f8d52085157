package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// gameModule has a plugin in a subfolder, which says "first 42 level" and loads its own mesh.
func gameModule() files {
	return files{
		"go.mod": "module example.com/game\n\ngo 1.26\n", "world.zstar": "loadPlugin client/hop hop\nnext\n",
		"main.go":        "package main\nimport (_ \"embed\"; _ \"example.org/sql\")\n//go:embed key.txt\nvar key string // SERVER\n",
		"key.txt":        "SERVER",
		"rules/rules.go": "package rules\nconst Word = \"first\"\n",
		"client/hop/hop.go": plugin("hop", `log.SetFlags(0); log.Println(rules.Word, lib.N, level); h.ObjectDef("a.obj", 9)`,
			"log", "embed", "example.com/game/rules", "example.org/lib") + "//go:embed data/level.txt\nvar level string\nvar _ embed.FS\n",
		"client/hop/data/level.txt": "level", "client/hop/a.obj": triangleOBJ,
		"vendor/modules.txt":            "# example.org/lib v1.0.0\n## explicit; go 1.22\nexample.org/lib\n",
		"vendor/example.org/lib/lib.go": "package lib\nconst N = 42\n",
		"vendor/example.org/sql/sql.go": "package sql // SERVER" + strings.Repeat(" ", 5<<20),
	}
}

func wantGame(t *testing.T, how string, r *zstartest.Result) {
	t.Helper()
	t.Log(how)
	r.WantErrors()
	r.WantSaid("first 42 level")
	r.Want("meshes/9/area", "2")
}

func TestAPluginFindsItsModule(t *testing.T) {
	dir := zstartest.Folder(t, gameModule())
	hop := filepath.Join(dir, "client", "hop")
	for _, args := range [][]string{{dir}, {"."}, {"hop.go"}, {"--plugin", ".", "-"}, {"--plugin", "hop.go", "-"}} {
		wantGame(t, strings.Join(args, " "), zstartest.Headless(t, hop, args...).Wait())
	}
}

func TestAWorldFindsNoModuleAboveItsFolder(t *testing.T) {
	module := gameModule()
	module["client/world.zstar"] = "loadPlugin hop hop\nloadPlugin hop/hop.go hop\n"
	zstartest.Headless(t, zstartest.Folder(t, module), "client").Wait().WantErrors(`cannot import "example.com/game/rules"`, "cannot import")
}

func TestAPluginEmbedsOnlyWhatItsWorldMayRead(t *testing.T) {
	for _, name := range []string{"link", ".env", "../key.txt", "linked/secret"} {
		dir := zstartest.Folder(t, files{"secret": "x", "w/key.txt": "x", "w/p/.env": "x", "w/world.zstar": "loadPlugin p p",
			"w/p/p.go": "package p\nimport _ \"embed\"\n//go:embed " + name + "\nvar s string\n", "w/p/init.go": plugin("p", "")})
		for link, target := range map[string]string{"link": "../../secret", "linked": "../.."} {
			if err := os.Symlink(target, filepath.Join(dir, "w", "p", link)); err != nil {
				t.Fatal(err)
			}
		}
		zstartest.Headless(t, dir, "w").Wait().WantErrors("p.go:3:12: pattern " + name)
	}
}

func TestAServedPluginBringsItsModule(t *testing.T) {
	for _, ref := range []string{"client/hop", "client/hop/hop.go"} {
		module := gameModule()
		maps.Copy(module, files{"world.zstar": "loadPlugin " + ref + " hop\nnext\n", "a.obj": triangleOBJ})
		if !strings.HasSuffix(ref, ".go") {
			delete(module, "a.obj") // the plugin's own must be found
		}
		server := zstartest.Command(t, zstartest.Folder(t, module), "serve", "--listen", "127.0.0.1:0", ".").Start()
		server.Await("zstar://")
		url, _, _ := strings.Cut(server.Output(), "\n")
		kept := filepath.Join(t.TempDir(), "kept")
		wantGame(t, ref, zstartest.Headless(t, t.TempDir(), url, "--record", kept).Wait())
		wantGame(t, "its replay", zstartest.Headless(t, t.TempDir(), kept).Wait())
		stored, _ := filepath.Glob(filepath.Join(kept, "files", "*"))
		for _, file := range stored {
			if strings.Contains(fileText(t, file), "SERVER") {
				t.Errorf("the client got %.50q", fileText(t, file))
			}
		}
	}
}

func TestSavingAnImportOrAnEmbeddedFileReloads(t *testing.T) {
	dir := zstartest.Folder(t, gameModule())
	p, conn := connect(t, "--plugin", filepath.Join(dir, "client", "hop"))
	conn.Sync("next") // it is watching by now
	zstartest.Write(t, filepath.Join(dir, "rules", "rules.go"), "package rules\nconst Word = \"second\"\n")
	p.Await("second 42 level")
	p.Await("reloaded") // and so it is watching again
	zstartest.Write(t, filepath.Join(dir, "client", "hop", "data", "level.txt"), "other")
	p.Await("second 42 other")
}

func TestLogFatalStopsOnlyItsPlugin(t *testing.T) {
	r := zstartest.World(t, files{"p.go": plugin("p", `log.Print("a"); h.Handle("x", "", func(sdk.Message) { log.Fatalf("no %s", "way") })`, "log"),
		"world.zstar": "loadPlugin p.go p\nx\nchatMSG on\n"})
	r.WantErrors("log.Fatal: no way")
	if said := r.Lines("chat", "system"); said[0] != "2001/01/01 00:00:00 a" || said[len(said)-1] != "on" {
		t.Errorf("the console has %q", said)
	}
}
