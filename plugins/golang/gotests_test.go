package golang

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var goTests = flag.String("gotests", "", "run those of Go's own run tests whose path matches this `pattern`")

// unlikeGo has the tests that need what docs/go.md lists as a difference.
var unlikeGo = map[string]string{
	"deferprint.go": "println formats as fmt does",
	"print.go":      "println formats as fmt does",
	"recover2.go":   "an error spells out an unhashable type",
}

// tooSlowForYaegi has the tests that take minutes with the step off.
var tooSlowForYaegi = strings.Fields(`copy.go divmod.go ken/divconst.go ken/modconst.go
	fixedbugs/issue13169.go fixedbugs/issue16249.go fixedbugs/issue59680.go`)

var (
	runHeader   = regexp.MustCompile(`\A// run\r?\n`)
	importsHost = regexp.MustCompile(`"(os|runtime|log)"`)
)

// goTest makes a plugin of a test. It gets the little of three refused packages that most tests use.
func goTest(source []byte) Source {
	src := starting("main", importsHost.ReplaceAllString(string(source), `"test/$1"`), "main()")
	maps.Copy(src.Files, files("go.mod", "module test\ngo 1.26",
		"os/os.go", "package os\nfunc Exit(code int) { panic(\"exit \" + string(rune('0'+code))) }",
		"runtime/runtime.go", "package runtime\ntype Error interface{ error; RuntimeError() }\nfunc GC() {}\nfunc KeepAlive(any) {}",
		"log/log.go", "package log\nimport \"fmt\"\nfunc Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }\n"+
			"func Fatal(args ...any) { panic(fmt.Sprint(args...)) }"))
	return src
}

// TestGoRunTests runs the programs in $GOROOT/test that import nothing refused. Each
// prints what its .out file has, or nothing. Each runs in a process of its own, as
// some leave goroutines behind.
func TestGoRunTests(t *testing.T) {
	const variable = "ZSTAR_TEST_PROGRAM"
	if name, path, ok := strings.Cut(os.Getenv(variable), " "); ok {
		runGoTest(t, name, path)
	}
	if *goTests == "" {
		t.Skip("takes minutes; run it with -gotests .")
	}
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	dir, chosen := filepath.Join(strings.TrimSpace(string(root)), "test"), regexp.MustCompile(*goTests)
	for _, pattern := range []string{"*.go", "*/*.go", "*/*/*.go"} {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, path := range paths {
			name := filepath.ToSlash(strings.TrimPrefix(path, dir))[1:]
			source, _ := os.ReadFile(path)
			if !chosen.MatchString(name) || !runHeader.Match(source) || bytes.Contains(source, []byte("//go:build")) {
				continue
			}
			t.Run(name, func(t *testing.T) {
				if why := unlikeGo[name]; why != "" {
					t.Skip(why)
				}
				if err := refusal(goTest(source)); err != nil {
					t.Skip(err)
				}
				want, _ := os.ReadFile(strings.TrimSuffix(path, ".go") + ".out")
				for _, e := range engines {
					if e.name == "yaegi" && slices.Contains(tooSlowForYaegi, name) {
						continue
					}
					ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
					cmd := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestGoRunTests$")
					cmd.Env = append(os.Environ(), variable+"="+e.name+" "+path)
					if got, err := cmd.CombinedOutput(); !bytes.Equal(got, want) {
						t.Errorf("%s: %s", e.name, firstDifference(string(got), string(want)))
					} else if err != nil {
						t.Errorf("%s: %v", e.name, err)
					}
					cancel()
				}
			})
		}
	}
}

// runGoTest runs a program in the engine of that name, and ends the process.
func runGoTest(t *testing.T, name, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range engines {
		if e.name == name {
			if err := e.mustLoad(t, goTest(source), Env{Output: os.Stdout}).Init(nil); err != nil && !strings.Contains(err.Error(), "exit 0") {
				fmt.Println(err)
			}
		}
	}
	os.Exit(0)
}
