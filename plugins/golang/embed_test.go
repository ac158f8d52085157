package golang

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

//go:embed testdata/passes/c*.txtar testdata/programs
var compiled embed.FS

func TestAnEmbeddedFSIsTheCompilers(t *testing.T) {
	const list = `func list(files fs.FS) (text string) {
		fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			info, _ := entry.Info()
			data, err := fs.ReadFile(files, name)
			text += fmt.Sprintln(name, info, len(data), err)
			return nil
		})
		return text
	}`
	var want strings.Builder
	_ = fs.WalkDir(compiled, ".", func(name string, entry fs.DirEntry, _ error) error {
		info, _ := entry.Info()
		data, err := fs.ReadFile(compiled, name)
		fmt.Fprintln(&want, name, info, len(data), err)
		return nil
	})
	src := starting("p", complete(list+"\n//go:embed testdata/passes/c*.txtar\n//go:embed `testdata/programs`\nvar files embed.FS"), "print(list(files))")
	addFolder(t, src.Files, "testdata", "testdata")
	expectOutput(t, src, want.String())
}

// addFolder adds the files in and below a folder, under another name.
func addFolder(t *testing.T, files map[string][]byte, dir, as string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[as+"/"+name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEmbedding(t *testing.T) {
	plugin := func(decls, expr string) Source {
		return Source{Files: files("p/p.go", says("p", "import (\"embed\"; \"fmt\"; \"io/fs\")\nvar _ embed.FS\n"+decls+
			"\nfunc names(f fs.FS) string { a, _ := fs.Glob(f, \"*/*\"); return fmt.Sprint(a) }", expr),
			"p/a b.txt", "one\r\n", "p/d/x", "two", "p/d/_y", "", "p/d/m/go.mod", "module other", "p/d/m/z", "", "out", "")}
	}
	for _, c := range [][3]string{
		{"//go:embed \"a b.txt\"\r\n\r\n// why\r\nvar s string", "s", "one\r\n"},
		{"type B []byte\nvar (\n//go:embed d/x\nb B\nfirst = string(b)\n)\nfunc init() { b[0] = 'T' }", "first, string(b)", "twoTwo"},
		{"//go:embed d\nvar f embed.FS", "names(f)", "[d/x]"},
		{"//go:embed all:d\nvar f embed.FS", "names(f)", "[d/_y d/x]"},
		{"//go:embed d/_*\nvar f embed.FS", "names(f)", "[d/_y]"},
		{"// go:embed d\nvar f embed.FS\nconst c = `\n//go:embed none\n`", "names(f)", "[]"},
	} {
		expectOutput(t, plugin(c[0], c[1]), c[2])
	}
	for decls, want := range map[string]string{
		"//go:embed none\nvar s string":                           "p/p.go:5:12: pattern none: no matching files",
		"//go:embed ../out\nvar s string":                         "invalid pattern syntax",
		"//go:embed d/m/z\nvar s string":                          "no matching files",
		"//go:embed d/x d/_y\nvar s string":                       "names 2 files",
		"//go:embed d/x\nvar n int":                               "is for a string",
		"//go:embed d/x\nvar s = \"\"":                            "no initial value",
		"//go:embed\nvar s string":                                "names no file",
		"//go:embed d/x\nconst c = 1":                             "just before a variable",
		"var f = func() {\n//go:embed d/x\nvar s string; _ = s }": "outside any function",
	} {
		if err := refusal(plugin(decls, "1")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", decls, err, want)
		}
	}
	large := plugin("//go:embed d/x\nvar s string", "1")
	large.Files["p/d/x"] = bytes.Repeat([]byte{0}, 8<<20)
	if err := refusal(large); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Errorf("a large file gave %v", err)
	}
}

func TestAVendoredModule(t *testing.T) {
	const expr = `m.QuatRotate(1, m.Vec3{0, 1, 0}).Mat4().Mul4(m.Perspective(1, 2, 3, 4)).Inv().String(), m.NewVecNFromData([]float64{3, 4}).Len()`
	src := Source{Files: files("go.mod", "module game", "p/p.go", says("p", `import m "github.com/go-gl/mathgl/mgl64"`, expr))}
	for _, pkg := range []string{"github.com/go-gl/mathgl/mgl64", "golang.org/x/image/math/f64"} {
		dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		addFolder(t, src.Files, strings.TrimSpace(string(dir)), "vendor/"+pkg)
	}
	expectOutput(t, src, fmt.Sprint(mgl64.QuatRotate(1, mgl64.Vec3{0, 1, 0}).Mat4().Mul4(mgl64.Perspective(1, 2, 3, 4)).Inv())+"5")
}
