// Package source picks a plugin's packages out of a set of files, and parses and
// type-checks them. It reads nothing from disk.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// MaxSize is the most Go source, in bytes, that a plugin's files may hold.
	MaxSize = 4 << 20
	// MaxEmbedded is the most bytes that its variables may embed in all.
	MaxEmbedded = 8 << 20
)

var byteOrderMark = []byte("\ufeff")

// unit is the files of one folder that have the same package clause.
type unit struct {
	dir, name string
	// module is the folder of the nearest go.mod, which gives path and goVersion. They are empty without one.
	module, path, goVersion string
	// vendored is true of a package under its module's vendor folder.
	vendored bool
	files    []*ast.File
	syntax   scanner.ErrorList
	checking bool
	checked  *Package
}

// parse groups the files that go build would read into units.
func parse(fset *token.FileSet, files map[string][]byte) ([]*unit, error) {
	names, err := goFiles(files)
	if err != nil {
		return nil, err
	}
	var units []*unit
	byName := map[[2]string]*unit{}
	for _, name := range names {
		if text := bytes.TrimSpace(files[name]); bytes.ContainsRune(text, '\r') && !bytes.ContainsRune(text, '\n') {
			return nil, fmt.Errorf("%s:1: its lines end in CR alone; save it with LF or CRLF", name)
		}
		mode := parser.SkipObjectResolution
		if bytes.Contains(files[name], []byte("//go:embed")) {
			mode |= parser.ParseComments
		}
		file, err := parser.ParseFile(fset, name, bytes.TrimPrefix(files[name], byteOrderMark), mode)
		key := [2]string{path.Dir(name), file.Name.Name}
		u := byName[key]
		if u == nil {
			u = &unit{dir: key[0], name: key[1]}
			u.findModule(files)
			byName[key], units = u, append(units, u)
		}
		u.files = append(u.files, file)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			u.syntax = append(u.syntax, list...)
		}
	}
	return units, nil
}

// goFiles returns the names of the files to compile, sorted.
func goFiles(files map[string][]byte) ([]string, error) {
	var names []string
	size, java := 0, ""
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch ext := path.Ext(name); {
		case ext == ".class" || ext == ".jar" || ext == ".java" || bytes.HasPrefix(files[name], []byte("\xca\xfe\xba\xbe")):
			java = name
		case len(files) == 1 && ext == ".go", builds(name, files[name]):
			names = append(names, name)
			size += len(files[name])
		}
	}
	switch {
	case len(names) == 0 && java != "":
		return nil, fmt.Errorf("%s is Java, which zstar does not run: a plugin is Go source, as one .go file or a zip of them", java)
	case len(names) == 0:
		return nil, errors.New("no Go source found: a plugin is one .go file, or a zip or folder of them")
	case size > MaxSize:
		return nil, fmt.Errorf("the plugin has %d bytes of Go source, and the limit is %d", size, MaxSize)
	}
	return names, nil
}

// builds reports whether go build could compile the file on this platform.
func builds(name string, data []byte) bool {
	if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
		return false
	}
	for i, dir := range strings.Split(path.Dir(name), "/") {
		// The top folder is only the wrapping of a zip, whatever its name.
		hidden := i > 0 && strings.IndexAny(dir, "._") == 0
		if hidden || dir == "testdata" {
			return false
		}
	}
	context := build.Default
	context.CgoEnabled = false
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	ok, err := context.MatchFile(".", path.Base(name))
	return ok || err != nil // the parser explains a broken file better
}

// hasInit reports whether the unit declares Init. If strict, its one parameter
// must also be a pointer to something called Host.
func (u *unit) hasInit(strict bool) bool {
	for _, file := range u.files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Recv != nil || fn.Name.Name != "Init" {
				continue
			}
			host := false
			ast.Inspect(fn.Type.Params, func(n ast.Node) bool {
				id, ok := n.(*ast.Ident)
				host = host || ok && id.Name == "Host"
				return true
			})
			return !strict || host
		}
	}
	return false
}

// entry returns the unit whose Init runs: the one of that name, if a name is given.
func entry(units []*unit, name string) (*unit, error) {
	imported := map[string]bool{}
	for _, u := range filter(units, func(u *unit) bool { return u.name != "main" && u.hasInit(true) }) {
		for _, file := range u.files {
			for _, spec := range file.Imports {
				imported[strings.Trim(spec.Path.Value, "\"`")] = true
			}
		}
	}
	units = filter(units, func(u *unit) bool { return !u.vendored })
	if len(units) == 0 {
		return nil, errors.New("all of the Go source is under vendor, where no plugin starts")
	}
	found := units
	if name != "" {
		found = filter(units, func(u *unit) bool { return u.name == name || u.name == "" })
		if len(found) == 0 {
			return nil, fmt.Errorf("there is no package %q: the source has %s", name, describe(units))
		}
	}
	// Each test narrows the choice, unless it leaves nothing.
	for _, test := range []func(*unit) bool{
		func(u *unit) bool { return u.hasInit(true) },
		func(u *unit) bool { return u.name != "main" },
		func(u *unit) bool { return u.hasInit(false) },
		func(u *unit) bool { return !imported[u.path] }, // one plugin may be built on another
	} {
		if some := filter(found, test); len(some) > 0 {
			found = some
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if found[0].hasInit(false) {
		return nil, fmt.Errorf("several packages have an Init, so name the one to run: %s", describe(found))
	}
	if broken := filter(found, func(u *unit) bool { return len(u.syntax) > 0 }); len(broken) > 0 {
		return broken[0], nil
	}
	return nil, fmt.Errorf("no package has %s: the source has %s", initDecl, describe(found))
}

func filter(units []*unit, keep func(*unit) bool) []*unit {
	return slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !keep(u) })
}

func describe(units []*unit) string {
	var names []string
	for _, u := range units[:min(len(units), maxErrors)] {
		if u.dir == "." {
			names = append(names, u.name)
		} else {
			names = append(names, fmt.Sprintf("%s (in %s)", u.name, u.dir))
		}
	}
	if len(units) > maxErrors {
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}
