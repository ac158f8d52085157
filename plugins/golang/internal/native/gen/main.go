// Gen writes the export data, symbol tables and interface proxies of package
// native into the current folder, and the typed callers of package compile.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/types"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/zstar-go/zstar"

// std lists the standard packages that plugins may import.
var std = strings.Fields(`
	bufio bytes cmp compress/bzip2 compress/flate compress/gzip compress/lzw compress/zlib
	container/heap container/list container/ring context crypto/md5 crypto/sha1 crypto/sha256
	encoding encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json
	errors fmt hash hash/adler32 hash/crc32 hash/crc64 hash/fnv html image/color io iter maps
	math math/big math/bits math/cmplx math/rand math/rand/v2 path regexp slices sort strconv strings
	sync sync/atomic text/tabwriter time unicode unicode/utf16 unicode/utf8`)

// withheld lists the functions of those packages that reach outside the plugin.
var withheld = strings.Fields(`fmt.Scan fmt.Scanf fmt.Scanln time.LoadLocation
	sync/atomic.LoadPointer sync/atomic.StorePointer sync/atomic.SwapPointer sync/atomic.CompareAndSwapPointer`)

func main() {
	if err := errors.Join(generate("std", std), generate("sdk", []string{module + "/sdk"}), generateCallers()); err != nil {
		log.Fatal(err)
	}
}

// generate writes the export data of some packages, and their tables as one Go file.
func generate(set string, paths []string) error {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		return err
	}
	if packages.PrintErrors(pkgs) > 0 {
		return fmt.Errorf("%s does not compile", set)
	}
	slices.SortFunc(pkgs, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	f := file{imports: map[string]string{}}
	for _, p := range pkgs {
		var data bytes.Buffer
		// Without a file set the data holds no paths of the generating machine.
		if err := gcexportdata.Write(&data, nil, p.Types); err != nil {
			return err
		}
		name := filepath.Join("export", strings.ReplaceAll(p.PkgPath, "/", "+")+".bin")
		if err := os.WriteFile(name, data.Bytes(), 0o644); err != nil {
			return err
		}
		f.table(p.Types)
	}
	text, err := f.source(set)
	if err != nil {
		return err
	}
	return os.WriteFile(set+"_gen.go", text, 0o644)
}

// file is a Go file being generated.
type file struct {
	imports                map[string]string
	tables, proxies, decls bytes.Buffer
}

// qualify imports p and returns its name in the file.
func (f *file) qualify(p *types.Package) string {
	f.imports[p.Path()] = strings.ReplaceAll(strings.TrimPrefix(p.Path(), module+"/"), "/", "")
	return f.imports[p.Path()]
}

func (f *file) table(p *types.Package) {
	fmt.Fprintf(&f.tables, "%q: func() symbols { return symbols{\n", p.Path())
	for _, name := range p.Scope().Names() {
		obj := p.Scope().Lookup(name)
		if !obj.Exported() || slices.Contains(withheld, p.Path()+"."+name) {
			continue
		}
		if g, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && g.TypeParams().Len() > 0 {
			continue
		}
		switch obj.(type) {
		case *types.Func:
			fmt.Fprintf(&f.tables, "%q: %s.%[1]s,\n", name, f.qualify(p))
		case *types.Var:
			fmt.Fprintf(&f.tables, "%q: &%s.%[1]s,\n", name, f.qualify(p))
		case *types.TypeName:
			iface, ok := obj.Type().Underlying().(*types.Interface)
			if ok && !iface.IsMethodSet() {
				continue
			}
			fmt.Fprintf(&f.tables, "%q: (*%s.%[1]s)(nil),\n", name, f.qualify(p))
			if ok && iface.NumMethods() > 0 {
				f.proxy(obj, iface)
			}
		}
	}
	f.tables.WriteString("}},\n")
}

// proxy declares a type that implements an interface by calling a plugin's methods.
func (f *file) proxy(obj types.Object, iface *types.Interface) {
	for m := range iface.Methods() {
		if !m.Exported() {
			return
		}
	}
	f.imports[module+"/plugins/golang/internal/rt"] = "rt"
	name := f.qualify(obj.Pkg()) + obj.Name()
	fmt.Fprintf(&f.proxies, "%q: func(b rt.Box) any { return %s{b} },\n", obj.Pkg().Path()+"."+obj.Name(), name)
	fmt.Fprintf(&f.decls, "\ntype %s struct{ rt.Box }\n", name)
	for m := range iface.Methods() {
		sig := m.Signature()
		params, args := f.parameters(sig)
		results := ""
		for r := range sig.Results().Variables() {
			results += types.TypeString(r.Type(), f.qualify) + ","
		}
		call := fmt.Sprintf("rt.MethodOf[func(v any, %s) (%s)](p.Box, %q)(p.V, %s)", params, results, m.Name(), args)
		if results != "" {
			call = "return " + call
		}
		fmt.Fprintf(&f.decls, "\nfunc (p %s) %s(%s) (%s) {\n%s\n}\n", name, m.Name(), params, results, call)
	}
}

// parameters returns the declarations of a function's parameters, and the arguments that pass them on.
func (f *file) parameters(sig *types.Signature) (decls, args string) {
	for i := range sig.Params().Len() {
		typ, dots := types.TypeString(sig.Params().At(i).Type(), f.qualify), ""
		if sig.Variadic() && i == sig.Params().Len()-1 {
			typ, dots = strings.TrimPrefix(typ, "[]"), "..."
		}
		decls += fmt.Sprintf("a%d %s%s,", i, dots, typ)
		args += fmt.Sprintf("a%d%s,", i, dots)
	}
	return decls, args
}

func (f *file) source(set string) ([]byte, error) {
	var b bytes.Buffer
	b.WriteString("// Code generated by go generate; DO NOT EDIT.\n\npackage native\n\nimport (\n")
	for _, path := range slices.Sorted(maps.Keys(f.imports)) {
		fmt.Fprintf(&b, "%s %q\n", f.imports[path], path)
	}
	fmt.Fprintf(&b, ")\n\nvar %sTables = map[string]func() symbols{\n%s}\n\nvar %[1]sProxies = map[string]proxy{\n%[3]s}\n%[4]s",
		set, &f.tables, &f.proxies, &f.decls)
	return format.Source(b.Bytes())
}
