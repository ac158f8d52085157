package golang

import (
	"bytes"
	"strings"
	"testing"
)

const (
	importSDK = `import "github.com/zstar-go/zstar/sdk"` + "\n"
	emptyInit = "func Init(*sdk.Host) error { return nil }\n"
)

// says returns a file of a package whose Init prints an expression.
func says(pkg, imports, expr string) string {
	return "package " + pkg + "\n" + importSDK + imports + "\nfunc Init(*sdk.Host) error { print(" + expr + "); return nil }\n"
}

func TestSources(t *testing.T) {
	project := files(
		"game-1.0/go.mod", "\ufeffmodule example.com/game\r\n\r\ngo 1.26\r\n",
		"game-1.0/main.go", "package main\nimport \"net\"\nfunc Init() {}\nfunc main() { broken(",
		"game-1.0/plugin/hop.go", says("hop", `import ("example.com/game/util"; . "example.com/game/util/names"; _ "example.com/game/side")`, "util.Trace, Name"),
		"game-1.0/plugin/hop_test.go", "package hop\nimport \"testing\"",
		"game-1.0/plugin/hop_plan9.go", "package hop\nfunc Init() {}",
		"game-1.0/plugin/gen.go", "//go:build ignore\n\npackage hop\nfunc Init() {}",
		"game-1.0/plugin/testdata/x.go", says("x", "", "1"),
		"game-1.0/plugin/ship.obj", "v 0 0 0",
		"game-1.0/.git/x.go", says("x", "", "1"),
		"__MACOSX/game-1.0/plugin/._hop.go", "\x00\x05",
		"game-1.0/util/util.go", "package util\nvar Trace = \"var \"\nfunc init() { Trace += \"util \" }\nfunc Init() {}",
		"game-1.0/util/names/names.go", "package names\nconst Name = \"hop\"",
		"game-1.0/side/side.go", "package side\nimport \"example.com/game/util\"\nfunc init() { util.Trace += \"side \" }",
	)
	two := files("a/a.go", says("a", "", `"a"`), "b/b.go", says("b", "", `"b"`))
	loopVars := says("old", "var fs []func() int\nfunc init() { for i := 0; i < 2; i++ { fs = append(fs, func() int { return i }) }\n"+
		"for _, v := range []int{5, 6} { fs = append(fs, func() int { return v }) } }", "fs[0](), fs[2]()")
	for name, c := range map[string]struct {
		src       Source
		pkg, want string
	}{
		"project":         {Source{Files: project}, "hop", "var util side hop"},
		"project by name": {Source{Files: project, Package: "hop"}, "hop", "var util side hop"},
		"one of two":      {Source{Files: two, Package: "b"}, "b", "b"},
		"package main":    {Source{Files: files("x.go", says("main", "func main() { panic(0) }", "1"))}, "main", "1"},
		"any file name":   {Source{Files: files("_my_test.go", says("p", "", "1"))}, "p", "1"},
		"CRLF and BOM":    {Source{Files: files("p.go", "\ufeff"+strings.ReplaceAll(says("p", "", "`a\nb`"), "\n", "\r\n"))}, "p", "a\nb"},
		"server beside":   {Source{Files: files("p.go", says("p", "", "1"), "server.go", "package main\nimport \"os\"")}, "p", "1"},
		"Go 1.21 loops":   {Source{Files: files("go.mod", "module m\ngo 1.21", "p.go", loopVars)}, "old", "26"},
		"Go 1.22 loops":   {Source{Files: files("go.mod", "module m\ngo 1.22", "p.go", loopVars)}, "old", "05"},
		"a vendored module's version": {Source{Files: files("go.mod", "module m\ngo 1.22", "p.go", says("p", `import "x.org/old"`, "old.Init(nil)"),
			"vendor/modules.txt", "# x.org/old v1.0.0\r\n## explicit; go 1.21\r\nx.org/old\r\n", "vendor/x.org/old/o.go", loopVars)}, "p", "26<nil>"},
		"one plugin on another": {Source{Files: files("go.mod", "module m", "a/a.go", says("a", "", "1"),
			"b/b.go", says("b", "import (\"fmt\"; \"m/a\")\ntype T int\ntype L[E any] []E\nvar _ = a.Init", `fmt.Sprintf("%T", L[T]{})`))}, "b", "b.L[m/b.T]"},
		"a library's name": {Source{Files: files("p.go", says("slices", `import std "slices"`, "std.Max([]int{1, 2})"))}, "slices", "2"},
		"private methods": {Source{Files: files("go.mod", "module m",
			"q/q.go", "package q\ntype T struct{ n int }\nfunc (T) id() int { return 1 }\nfunc ID(x any) int { return x.(interface{ id() int }).id() }",
			"p.go", says("p", "import \"m/q\"\ntype T struct{ q.T; n int }\nfunc (T) id() int { return 2 }", "q.ID(T{}), T{}.id()"))}, "p", "12"},
	} {
		t.Run(name, func(t *testing.T) {
			program, err := Check(c.src)
			if err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			plugin, err := program.Load(Env{Output: &out})
			if err != nil {
				t.Fatal(err)
			}
			if err := plugin.Init(nil); err != nil || program.Package() != c.pkg || out.String() != c.want {
				t.Errorf("package %s printed %q, %v; want package %s and %q", program.Package(), &out, err, c.pkg, c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	file := func(text string) Source { return Source{Files: files("dir/p.go", "package p\n"+importSDK+text)} }
	code := func(decls string) Source { return single("\n" + decls + "\n" + emptyInit) }
	for _, c := range []struct {
		src  Source
		want string
	}{
		{Source{}, "no Go source found"},
		{Source{Files: files("Hop.class", "\xca\xfe\xba\xbe")}, "Hop.class is Java"},
		{Source{Files: files("META-INF/MANIFEST.MF", "", "a/Hop.class", "")}, "a/Hop.class is Java"},
		{Source{Files: files("hop.jar", "PK")}, "hop.jar is Java"},
		{Source{Files: files("p.go", "<html>404</html>")}, "p.go:1:1: expected 'package'"},
		{Source{Files: files("p.go", "package p //"+strings.Repeat("x", 5<<20))}, "the limit is 4194304"},
		{Source{Files: files("a/a.go", says("a", "", "1"), "b/b.go", says("b", "", "1"))}, "name the one to run: a (in a), b (in b)"},
		{Source{Files: files("a.go", says("a", "", "1")), Package: "hop"}, `there is no package "hop": the source has a`},
		{Source{Files: files("a/a.go", "package a", "b/b.go", "package b")}, "no package has func Init(h *sdk.Host) error"},
		{Source{Files: files("p.go", "\ufeffpackage p\r\n")}, "p.go:1:9: package p has no func Init(h *sdk.Host) error"},
		{Source{Files: files("go.mod", "module m", "p.go", says("p", `import _ "m/q"`, "1"), "q/q.go", "package q\nimport _ \"m\"")}, `q/q.go:2:10: import cycle through "m"`},
		{Source{Files: files("go.mod", "module m\ngo x y", "p.go", says("p", "", "1"))}, "go.mod:2: "},
		{Source{Files: files("p.go", says("p", `import _ "m/q"`, "1"), "q/q.go", "package q")}, "by the module path in a go.mod"},
		{file("func Init(h *sdk.Host) {}"), "dir/p.go:3:6: Init must be func Init(h *sdk.Host) error, not func Init(h *sdk.Host)"},
		{file("var Init = func(*sdk.Host) error { return nil }"), "dir/p.go:3:5: Init must be"},
		{file("func Init(h *sdk.Host) error {\n"), "dir/p.go:3:32: expected '}'"},
		{file("func Init(h *sdk.Host) error {\n\tx := 1\n}"), "dir/p.go:4:2: declared and not used: x\ndir/p.go:5:1: missing return"},
		{file(emptyInit + strings.Repeat("var _ = nothing\n", 8)), "dir/p.go:8:9: undefined: nothing\nand 3 more"},
		{file(emptyInit + "func external()"), "dir/p.go:4:6: missing function body"},
		{file(`import "os"`), `dir/p.go:3:8: cannot import "os": a plugin has no files`},
		{file(`import "net/http"`), `cannot import "net/http": a plugin has no files, network`},
		{file(`import "unsafe"`), `cannot import "unsafe"`},
		{file(`import "reflect"`), `cannot import "reflect"`},
		{file(`import "C"`), `cannot import "C"`},
		{file(`import "log/slog"`), "use package log"},
		{file(`import "../internal"`), "by the module path"},
		{file(`import "zstar/lowered"`), "cannot import"},
		{file(`import "github.com/zstar-go/zstar/sdk/wire"`), `can import "github.com/zstar-go/zstar/sdk", and collide and predict`},
		{code(`func f() { time.LoadLocation("x") }`), "p.go:2:12: a plugin cannot use time.LoadLocation, which reads files; use time.FixedZone"},
		{code("var scan = fmt.Scanln"), "p.go:2:12: a plugin cannot use fmt.Scanln"},
		{code("func f() { io.EOF = nil }"), "p.go:2:12: a plugin cannot change io.EOF"},
		{code("func f(e *json.UnmarshalTypeError) { print(e.Type) }"), "p.go:2:38: a plugin cannot use values of type reflect.Type"},
		{code("func f(e *json.UnsupportedValueError) any { return e.Value.Type }"), "cannot use values of type reflect.Value"},
		{code("func f() { var a [1 << 40]byte; a[0]++ }"), "an array may take 256 MiB at most"},
		{code("type p *p\nfunc f(p) {}"), "p.go:3:6: type p.p contains only pointers"},
		{code("type c chan c\nfunc f(c) {}"), "p.go:3:6: type p.c contains only pointers or channels"},
		{code("var load = atomic.LoadPointer"), "use atomic.Pointer"},
		{code("type p atomic.Pointer[int]\nfunc f(p) {}"), "embed it in a struct instead"},
	} {
		if err := refusal(c.src); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}
