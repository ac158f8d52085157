package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zstar-go/zstar/plugins/golang/internal/generic"
	"github.com/zstar-go/zstar/plugins/golang/internal/native"
)

const (
	maxErrors = 5
	initDecl  = "func Init(h *sdk.Host) error"
	noInit    = "package %s has no " + initDecl + ", which is where a plugin starts"
)

// Package is a type-checked package.
type Package struct {
	// Types is the package's scope and name.
	Types *types.Package
	// Path is its import path, or its name if it is in no module.
	Path string
	// Vendored is true if it is another module's, of which a plugin may use little.
	Vendored bool
	// Files is its syntax.
	Files []*ast.File
	// Info is what the type checker learned about the syntax.
	Info *types.Info
}

// Program is a plugin that is valid Go.
type Program struct {
	// Fset holds the author's positions.
	Fset *token.FileSet
	// Packages are in the order in which they are initialised.
	Packages []*Package
	// Init is the function that starts the plugin.
	Init *types.Func
	// Dir is the folder of Init's package.
	Dir string
	// Embedded holds the value of each variable that has a //go:embed line: a string, which
	// converts to the variable's type, or an embed.FS.
	Embedded map[*types.Var]any
	// Generic returns package generic, which is checked when first needed.
	Generic func() (*Package, error)

	files        map[string][]byte
	embeddedSize int
	names        []string // of the files, sorted
	units        []*unit
	importer     *native.Importer
}

// Check type-checks the package of that name, or the only one with an Init, and
// the packages that it imports.
func Check(files map[string][]byte, name string) (*Program, error) {
	p := &Program{Fset: token.NewFileSet(), Embedded: map[*types.Var]any{}, files: files, names: slices.Sorted(maps.Keys(files))}
	p.importer, p.Generic = native.NewImporter(p.Fset), sync.OnceValues(p.checkGeneric)
	var err error
	if p.units, err = parse(p.Fset, files); err != nil {
		return nil, err
	}
	u, err := entry(p.units, name)
	if err != nil {
		return nil, err
	}
	if err := p.check(u); err != nil {
		return nil, err
	}
	if err := p.findInit(u); err != nil {
		return nil, err
	}
	return p, nil
}

// checkGeneric type-checks package generic against the same compiled packages as the program.
func (p *Program) checkGeneric() (*Package, error) {
	units, err := parse(p.Fset, generic.Files())
	if err != nil {
		return nil, err
	}
	lib := Program{Fset: p.Fset, importer: p.importer}
	err = lib.check(units[0])
	return units[0].checked, err
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (p *Program) check(u *unit) error {
	if len(u.syntax) > 0 {
		return firstFew(u.syntax)
	}
	u.checking = true
	imports := map[string]*types.Package{}
	for _, file := range u.files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			pkg, err := p.resolve(u, path, spec.Path.Pos())
			if err != nil {
				return err
			}
			imports[path] = pkg
		}
	}
	u.checking = false

	var problems scanner.ErrorList
	config := types.Config{
		GoVersion: u.goVersion,
		Importer:  importerFunc(func(path string) (*types.Package, error) { return imports[path], nil }),
		Error: func(err error) {
			if e, ok := errors.AsType[types.Error](err); ok && !strings.HasPrefix(e.Msg, "\t") {
				problems.Add(p.Fset.Position(e.Pos), e.Msg)
			}
		},
	}
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	// The prefix keeps a plugin's package from passing for a compiled one.
	pkg, err := config.Check(path.Join("plugin", u.dir, u.name), p.Fset, u.files, info)
	for _, file := range u.files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body == nil { // go/types leaves this to the compiler
				problems.Add(p.Fset.Position(fn.Name.Pos()), "missing function body")
			}
		}
	}
	if len(problems) > 0 {
		return firstFew(problems)
	}
	if err != nil {
		return err
	}
	u.checked = &Package{Types: pkg, Path: u.path, Vendored: u.vendored, Files: u.files, Info: info}
	if u.path == "" || u.name == "main" {
		u.checked.Path = u.name
	}
	p.Packages = append(p.Packages, u.checked)
	return p.embed(u)
}

// resolve returns the package that an import names, checking it first if it is the plugin's own.
func (p *Program) resolve(from *unit, path string, pos token.Pos) (*types.Package, error) {
	if native.Has(path) {
		return p.importer.Import(path)
	}
	for _, u := range p.units {
		switch {
		case u.path != path || u.name == "main" || u.vendored && u.module != from.module:
			continue
		case u.checking:
			return nil, p.Errorf(pos, "import cycle through %q", path)
		case u.checked == nil:
			if err := p.check(u); err != nil {
				return nil, err
			}
		}
		return u.checked.Types, nil
	}
	return nil, p.Errorf(pos, "cannot import %q: %s", path, importAdvice(path))
}

func importAdvice(path string) string {
	first, _, _ := strings.Cut(path, "/")
	switch first {
	case "os", "syscall", "net", "plugin":
		return "a plugin has no files, network or processes; it talks to its server and the client through the sdk"
	case "unsafe", "reflect", "runtime", "C":
		return "a plugin cannot reach below the Go language; use type switches, generics or encoding/binary"
	case "log":
		return "use package log or fmt.Println, which print to the console"
	case ".", "..":
		return "import a package of the plugin by the module path in its go.mod"
	}
	if strings.HasPrefix(path, native.SDK+"/") {
		return fmt.Sprintf("of the SDK, a plugin can import %q, and collide and predict in it", native.SDK)
	}
	return "a plugin may import the sdk and the standard packages listed in docs/go.md; as a folder or a zip, " +
		"also its own packages by the module path in a go.mod, and those that \"go mod vendor\" has copied; \"zstar build\" compiles one that needs others"
}

func (p *Program) findInit(u *unit) error {
	obj := u.checked.Types.Scope().Lookup("Init")
	if obj == nil {
		return p.Errorf(u.files[0].Name.Pos(), noInit, u.name)
	}
	sdk, err := p.importer.Import(native.SDK)
	if err != nil {
		return err
	}
	one := func(t types.Type) *types.Tuple { return types.NewTuple(types.NewParam(token.NoPos, nil, "", t)) }
	host := types.NewPointer(sdk.Scope().Lookup("Host").Type())
	want := types.NewSignatureType(nil, nil, nil, one(host), one(types.Universe.Lookup("error").Type()), false)
	fn, ok := obj.(*types.Func)
	if !ok || !types.Identical(fn.Type(), want) {
		qualify := func(pkg *types.Package) string {
			if pkg == obj.Pkg() {
				return ""
			}
			return pkg.Name()
		}
		return p.Errorf(obj.Pos(), "Init must be %s, not %s", initDecl, types.ObjectString(obj, qualify))
	}
	p.Init, p.Dir = fn, u.dir
	return nil
}

// Errorf returns an error that starts with the author's file, line and column.
func (p *Program) Errorf(pos token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %s", p.Fset.Position(pos), fmt.Sprintf(format, args...))
}

func firstFew(list scanner.ErrorList) error {
	list.RemoveMultiples()
	var errs []error
	for _, e := range list[:min(len(list), maxErrors)] {
		errs = append(errs, e)
	}
	if more := len(list) - maxErrors; more > 0 {
		errs = append(errs, fmt.Errorf("and %d more", more))
	}
	return errors.Join(errs...)
}
