package golang

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/lower"
	"github.com/zstar-go/zstar/plugins/golang/internal/native"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// sample is a program whose func Run prints something.
type sample struct{ name, source string }

// samples reads the archives in testdata. Their files have no package clause or
// imports; both are added here.
func samples(t *testing.T) []sample {
	archives, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		group := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".txtar")
		for _, file := range archive.Files {
			all = append(all, sample{group + "/" + file.Name, complete(string(file.Data))})
		}
	}
	return all
}

var qualified = regexp.MustCompile(`(?:^|[^.\w])([a-z]\w+)\.[A-Z]`)

// complete puts a package clause and imports on the first line of some declarations.
func complete(decls string) string {
	paths := map[string]string{}
	for _, path := range native.Paths() {
		paths[filepath.Base(strings.TrimSuffix(path, "/v2"))] = path
	}
	header := "package p;"
	for _, match := range qualified.FindAllStringSubmatch(decls, -1) {
		if path := paths[match[1]]; path != "" {
			header += fmt.Sprintf("import %q;", path)
			delete(paths, match[1])
		}
	}
	return header + decls
}

// runNatively builds all the samples into one program, and returns what each prints.
func runNatively(t *testing.T, all []sample) []string {
	// An overlay puts the files at the same place in the module each time, so that the build is cached.
	temp, overlay := t.TempDir(), map[string]string{}
	write := func(text string) string {
		path := filepath.Join(temp, strconv.Itoa(len(overlay)))
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	var imports, calls strings.Builder
	for i, s := range all {
		overlay["samples/"+s.name+"/p.go"] = write(s.source)
		fmt.Fprintf(&imports, "import p%d %q\n", i, "github.com/zstar-go/zstar/plugins/golang/samples/"+s.name)
		fmt.Fprintf(&calls, "p%d.Run(); fmt.Print(separator)\n", i)
	}
	const separator = "\x00next\x00"
	overlay["samples/main.go"] = write(fmt.Sprintf("package main\nimport \"fmt\"\n%sconst separator = %q\nfunc main() {\n%s}\n", &imports, separator, &calls))
	config, err := json.Marshal(map[string]any{"Replace": overlay})
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", "run", "-overlay", write(string(config)), "./samples")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("compiled samples: %v\n%s", err, &stderr)
	}
	return strings.Split(string(out), separator)
}

// engine is a way to load a program.
type engine struct {
	name string
	load func(*Program, Env) (*Plugin, error)
}

// engines are the default, and yaegi with the step that compiles turned off.
var engines = []engine{
	{"default", (*Program).Load},
	{"yaegi", func(p *Program, env Env) (*Plugin, error) {
		return p.load(env, func(lowered *ir.Program) ([]*ir.Func, []SlowLoop) {
			// A wrapper is not the author's, and recover can look only through a compiled one.
			return slices.DeleteFunc(slices.Clone(lowered.Funcs), func(fn *ir.Func) bool { return fn.Wrapper }), nil
		})
	}},
}

// starting returns a plugin that has a file of some package, and an Init that runs a statement.
func starting(pkg, source, statement string) Source {
	start := fmt.Sprintf("package %s\nimport %q\nfunc Init(*sdk.Host) error { %s; return nil }", pkg, native.SDK, statement)
	return Source{Files: files("p.go", source, "start.go", start)}
}

// expectOutput runs a plugin's Init in each engine.
func expectOutput(t *testing.T, src Source, want string) {
	t.Helper()
	for _, e := range engines {
		var out bytes.Buffer
		if err := e.mustLoad(t, src, Env{Output: &out}).Init(nil); err != nil {
			t.Errorf("%s: Init: %v", e.name, err)
		}
		if out.String() != want {
			t.Errorf("%s: %s", e.name, firstDifference(out.String(), want))
		}
	}
}

func TestSameAsCompiled(t *testing.T) { expectSameAsCompiled(t, samples(t)) }

func expectSameAsCompiled(t *testing.T, all []sample) {
	want := runNatively(t, all)
	for i, s := range all {
		t.Run(s.name, func(t *testing.T) {
			if want[i] == "" {
				t.Fatal("the sample prints nothing")
			}
			expectOutput(t, starting("p", s.source, "Run()"), want[i])
		})
	}
}

func firstDifference(got, want string) string {
	g, w := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	i := 0
	for g[i] == w[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output\nzstar: %s\n   go: %s", i+1, g[i], w[i])
}

func TestSharedProbes(t *testing.T) {
	probes, _ := filepath.Glob("../../../shared/go-probes/*.go.txt")
	if len(probes) == 0 {
		t.Skip("no ../shared/go-probes beside the repository")
	}
	for _, path := range probes {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want, err := os.ReadFile(strings.TrimSuffix(path, ".go.txt") + ".want")
			if err != nil {
				t.Fatal(err)
			}
			expectOutput(t, starting("probe", string(source), "println(Run())"), string(want))
		})
	}
}

// files makes a file set from names and contents in turn.
func files(pairs ...string) map[string][]byte {
	set := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		set[pairs[i]] = []byte(pairs[i+1])
	}
	return set
}

// refusal returns why a plugin would not load, without running any of it.
func refusal(src Source) error {
	program, err := Check(src)
	if err == nil {
		_, err = lower.Lower(program.checked, &rt.Machine{})
	}
	return err
}

func load(t testing.TB, src Source, env Env) *Plugin {
	t.Helper()
	return engines[0].mustLoad(t, src, env)
}

func (e engine) mustLoad(t testing.TB, src Source, env Env) *Plugin {
	t.Helper()
	program, err := Check(src)
	if err != nil {
		t.Fatalf("Check: %v", err)
	}
	plugin, err := e.load(program, env)
	if err != nil {
		t.Fatalf("%s: Load: %v", e.name, err)
	}
	return plugin
}

// single makes a plugin of one file, p.go, from declarations.
func single(decls string) Source { return Source{Files: files("p.go", complete(decls))} }
