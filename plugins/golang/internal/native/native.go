// Package native holds the compiled packages that plugins may import: their
// export data for the type checker, and their functions, variables and types
// for the interpreter.
package native

//go:generate go run ./gen

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// SDK is the import path of the plugin SDK.
const SDK = rt.SDK

//go:embed export
var exportData embed.FS

// symbols maps names to functions, addresses of variables and nil pointers to types.
type symbols = map[string]any

type proxy = func(rt.Box) any

// tables builds each package's table when a plugin first needs it.
var tables = func() map[string]func() symbols {
	all := maps.Clone(stdTables)
	maps.Copy(all, sdkTables)
	for path, table := range all {
		all[path] = sync.OnceValue(table)
	}
	return all
}()

// Paths returns the importable packages, sorted.
func Paths() []string { return slices.Sorted(maps.Keys(tables)) }

// Has reports whether plugins may import the package.
func Has(path string) bool { return tables[path] != nil }

// Symbol returns a package's function, or the address of its variable. The
// result is not valid if the name is withheld from plugins.
func Symbol(path, name string) reflect.Value {
	if !Has(path) {
		return reflect.Value{}
	}
	return reflect.ValueOf(tables[path]()[name])
}

// Proxy returns the function that makes a plugin's value implement a compiled
// interface, or nil if there is none.
func Proxy(iface reflect.Type) func(rt.Box) any {
	if iface == reflect.TypeFor[error]() {
		return rt.ErrorProxy
	}
	name := iface.PkgPath() + "." + iface.Name()
	if p := stdProxies[name]; p != nil {
		return p
	}
	return sdkProxies[name]
}

// Type returns a named type of a compiled package, or nil if plugins may not use it.
func Type(path, name string) reflect.Type {
	if v := Symbol(path, name); v.IsValid() {
		return v.Type().Elem()
	}
	if Has(path) || strings.HasPrefix(path, SDK+"/") {
		return reachable()[path+"."+name]
	}
	return nil
}

// reachable indexes the types that no table names, such as that of
// binary.LittleEndian, by following the types that one does.
var reachable = sync.OnceValue(func() map[string]reflect.Type {
	index, seen := map[string]reflect.Type{}, map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		index[t.PkgPath()+"."+t.Name()] = t
		switch t.Kind() {
		case reflect.Map:
			visit(t.Key())
			visit(t.Elem())
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
			visit(t.Elem())
		case reflect.Struct:
			for f := range t.Fields() {
				if f.IsExported() || f.Anonymous {
					visit(f.Type)
				}
			}
		case reflect.Func:
			for _, p := range slices.AppendSeq(slices.Collect(t.Ins()), t.Outs()) {
				visit(p)
			}
		}
		if strings.HasPrefix(t.PkgPath(), SDK) {
			for m := range reflect.PointerTo(t).Methods() {
				visit(m.Type)
			}
		}
	}
	for _, table := range tables {
		for _, v := range table() {
			visit(reflect.TypeOf(v))
		}
	}
	return index
})

// Importer reads the embedded export data. It is not safe for concurrent use.
type Importer struct {
	fset     *token.FileSet
	packages map[string]*types.Package
}

// NewImporter returns an Importer that records positions in fset.
func NewImporter(fset *token.FileSet) *Importer {
	return &Importer{fset, map[string]*types.Package{}}
}

// Import returns the types of an importable package.
func (im *Importer) Import(path string) (*types.Package, error) {
	if p := im.packages[path]; p != nil && p.Complete() {
		return p, nil
	}
	data, err := exportData.ReadFile("export/" + strings.ReplaceAll(path, "/", "+") + ".bin")
	if err != nil {
		return nil, fmt.Errorf("no export data for %s: %w", path, err)
	}
	return gcexportdata.Read(bytes.NewReader(data), im.fset, im.packages, path)
}
