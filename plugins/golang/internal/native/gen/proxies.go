package main

import (
	"fmt"
	"go/token"
	"go/types"
	"log"
	"slices"
	"strings"
)

// optional lists, for an interface, the others that an importable package looks for in a value
// that has it. They were found by searching those packages for type assertions.
var optional = map[string][]string{
	"context.Context":  {"fmt.Stringer", "interface{ AfterFunc(func()) func() bool }"},
	"io.Reader":        {"io.WriterTo", "io.ByteReader", "io.RuneScanner"},
	"io.Writer":        {"io.ReaderFrom", "io.StringWriter", "interface{ WriteByte(byte) error; Flush() error }"},
	"io/fs.FS":         {"io/fs.GlobFS", "io/fs.ReadDirFS", "io/fs.ReadFileFS", "io/fs.ReadLinkFS", "io/fs.StatFS", "io/fs.SubFS"},
	"io/fs.File":       {"io/fs.ReadDirFile"},
	"math/rand.Source": {"math/rand.Source64"},
}

// proxy declares a type that implements an interface by calling a plugin's methods, and
// one more for each set of its optional interfaces.
func (f *file) proxy(obj types.Object, iface *types.Interface) {
	required := slices.Collect(iface.Methods())
	if slices.ContainsFunc(required, func(m *types.Func) bool { return !m.Exported() }) {
		return
	}
	f.imports[module+"/plugins/golang/internal/rt"] = "rt"
	name, fullName := f.qualify(obj.Pkg())+obj.Name(), obj.Pkg().Path()+"."+obj.Name()
	f.proxyType(name, "rt.Box", required)
	if optional[fullName] == nil {
		fmt.Fprintf(&f.proxies, "%q: func(b rt.Box) any { return %s{b} },\n", fullName, name)
		return
	}
	// A set is a number with a bit for each. Its type embeds that of the set without its highest bit.
	names := []string{name}
	fmt.Fprintf(&f.proxies, "%q: func(b rt.Box) any {\nset := 0\n", fullName)
	for bit, other := range optional[fullName] {
		methods := slices.DeleteFunc(slices.Collect(f.lookupInterface(other).Methods()), func(m *types.Func) bool {
			return slices.ContainsFunc(required, func(r *types.Func) bool { return r.Name() == m.Name() })
		})
		var tests []string
		for _, m := range methods {
			params, _ := f.parameters(m.Signature())
			tests = append(tests, fmt.Sprintf("rt.HasMethod[func(%s) (%s)](b, %q)", params, f.results(m.Signature()), m.Name()))
		}
		fmt.Fprintf(&f.proxies, "if %s {\nset |= %d\n}\n", strings.Join(tests, " && "), 1<<bit)
		for _, without := range names {
			names = append(names, fmt.Sprint(name, len(names)))
			f.proxyType(names[len(names)-1], without, methods)
		}
	}
	f.proxies.WriteString("return [...]proxy{")
	for _, name := range names {
		fmt.Fprintf(&f.proxies, "rt.NewProxy[%s],", name)
	}
	f.proxies.WriteString("}[set](b)\n},\n")
}

// lookupInterface returns the interface that an entry of optional names or spells out.
func (f *file) lookupInterface(name string) *types.Interface {
	path, typeName, _ := strings.Cut(name, ".")
	for _, p := range f.packages {
		if p.PkgPath == path {
			return p.Types.Scope().Lookup(typeName).Type().Underlying().(*types.Interface)
		}
	}
	literal, err := types.Eval(token.NewFileSet(), nil, token.NoPos, name)
	if err != nil {
		log.Fatal(err)
	}
	return literal.Type.(*types.Interface)
}

func (f *file) proxyType(name, embedded string, methods []*types.Func) {
	fmt.Fprintf(&f.decls, "\ntype %s struct{ %s }\n", name, embedded)
	for _, m := range methods {
		params, args := f.parameters(m.Signature())
		results := f.results(m.Signature())
		call := fmt.Sprintf("rt.MethodOf[func(v any, %s) (%s)](p.Box, %q)(p.V, %s)", params, results, m.Name(), args)
		if results != "" {
			call = "return " + call
		}
		fmt.Fprintf(&f.decls, "\nfunc (p %s) %s(%s) (%s) {\n%s\n}\n", name, m.Name(), params, results, call)
	}
}

func (f *file) results(sig *types.Signature) (list string) {
	for r := range sig.Results().Variables() {
		list += types.TypeString(r.Type(), f.qualify) + ","
	}
	return list
}
