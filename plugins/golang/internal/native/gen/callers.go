package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// callersFile gets the typed callers, which are part of package compile.
const callersFile = "../compile/callers_gen.go"

// letterTypes has the Go type that stands for each letter of a shape; see package compile's shapeOf.
var letterTypes = map[string]string{
	"1": "uint8", "2": "uint16", "4": "uint32", "8": "uint64", "i": "int", "f": "float32", "F": "float64",
	"c": "complex64", "C": "complex128", "p": "pointer", "s": "string", "S": "slice", "I": "iface",
}

var basicLetters = map[types.BasicKind]string{
	types.Bool: "1", types.Int8: "1", types.Uint8: "1", types.Int16: "2", types.Uint16: "2",
	types.Int32: "4", types.Uint32: "4", types.Int64: "8", types.Uint64: "8", types.Int: "i", types.Uint: "i", types.Uintptr: "i",
	types.Float32: "f", types.Float64: "F", types.Complex64: "c", types.Complex128: "C", types.String: "s",
}

// ownFuncs are shapes that plugins often give their own function literals, such as the
// body of a range over a function. Making a value of one needs no reflect.
var ownFuncs = strings.Fields(`>i >F >1 >p >s >I i> F> p> s> I> i>i F>F p>p i>F p>i p>F p>1 i>1 F>1 s>1 I>1
	ii> ii>i FF>F FF>1 pp>i pp>1 ss>i ss>1 ip>1 is>1 iF>1 si>1 sp>1`)

// shape is the parameters and results of a function, as Go types.
type shape struct{ params, results []string }

// callers collects the shapes of the functions that plugins call, and of those that they pass.
type callers struct {
	called, passed map[string]shape
	seen           map[types.Type]bool
	structs        map[string]string // the fields of struct types, by name
}

func newCallers() *callers {
	c := &callers{map[string]shape{}, map[string]shape{}, map[types.Type]bool{}, map[string]string{}}
	for _, key := range ownFuncs {
		params, results, _ := strings.Cut(key, ">")
		spell := func(letters string) (list []string) {
			for _, letter := range letters {
				list = append(list, letterTypes[string(letter)])
			}
			return list
		}
		c.passed[key] = shape{spell(params), spell(results)}
	}
	return c
}

// generateCallers writes a typed caller for each function that a plugin can import, or that lowered code calls.
func generateCallers() error {
	paths := append([]string{module + "/sdk", module + "/plugins/golang/internal/rt"}, std...)
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		return err
	}
	if packages.PrintErrors(pkgs) > 0 {
		return errors.New("the packages to call do not compile")
	}
	c := newCallers()
	for _, p := range pkgs {
		c.addPackage(p.Types)
	}
	return c.write()
}

// addPackage includes a package's functions, and the methods of every type that they lead to.
func (c *callers) addPackage(p *types.Package) {
	for _, name := range p.Scope().Names() {
		obj := p.Scope().Lookup(name)
		if _, isConst := obj.(*types.Const); obj.Exported() && !isConst {
			c.addType(obj.Type())
		}
	}
}

func (c *callers) addType(t types.Type) {
	t = types.Unalias(t)
	if g, ok := t.(interface{ TypeParams() *types.TypeParamList }); c.seen[t] || ok && g.TypeParams().Len() > 0 {
		return
	}
	c.seen[t] = true
	switch t := t.(type) {
	case *types.Signature:
		c.addFunc(nil, t)
	case *types.Named:
		if p := t.Obj().Pkg(); p != nil && p.Path() == "reflect" {
			return
		}
		pointer := types.NewPointer(t)
		for _, receiver := range []types.Type{t, pointer} {
			for m := range types.NewMethodSet(receiver).Methods() {
				if !m.Obj().Exported() {
					continue
				}
				if types.IsInterface(t) {
					key, s := c.shapeOf(t, m.Type().(*types.Signature)) // as a proxy calls it
					c.passed[key] = s
					receiver = pointer // a call through an interface passes the pointer in it
				}
				c.addFunc(receiver, m.Type().(*types.Signature))
			}
		}
	case interface{ Elem() types.Type }:
		c.addType(t.Elem())
	}
}

func (c *callers) addFunc(receiver types.Type, sig *types.Signature) {
	key, s := c.shapeOf(receiver, sig)
	c.called[key] = s
	for v := range sig.Params().Variables() {
		if callback, ok := v.Type().Underlying().(*types.Signature); ok {
			key, s := c.shapeOf(nil, callback)
			c.passed[key] = s
		}
	}
	for v := range sig.Results().Variables() {
		c.addType(v.Type())
	}
}

func (c *callers) shapeOf(receiver types.Type, sig *types.Signature) (key string, s shape) {
	add := func(list *[]string, t types.Type) {
		letters, spelled := c.spell(t)
		key, *list = key+letters, append(*list, spelled)
	}
	if receiver != nil {
		add(&s.params, receiver)
	}
	for v := range sig.Params().Variables() {
		add(&s.params, v.Type())
	}
	key += ">"
	for v := range sig.Results().Variables() {
		add(&s.results, v.Type())
	}
	return key, s
}

// spell returns a type's part of a shape, and a Go type that is passed in the same way.
func (c *callers) spell(t types.Type) (letters, spelled string) {
	letters = "p"
	switch u := t.Underlying().(type) {
	case *types.Struct:
		letters = ""
		for i := range u.NumFields() {
			l, s := c.spell(u.Field(i).Type())
			letters, spelled = letters+l, spelled+fmt.Sprintf("F%d %s;", i, s)
		}
		letters = "{" + letters + "}"
		name := "struct" + strings.NewReplacer("{", "B", "}", "E", "[", "A", "]", "x").Replace(letters)
		c.structs[name] = spelled
		return letters, name
	case *types.Array:
		letters, spelled = c.spell(u.Elem())
		return fmt.Sprintf("[%d]%s", u.Len(), letters), fmt.Sprintf("[%d]%s", u.Len(), spelled)
	case *types.Basic:
		if u.Kind() != types.UnsafePointer {
			letters = basicLetters[u.Kind()]
		}
	case *types.Slice:
		letters = "S"
	case *types.Interface:
		letters = "I"
	}
	return letters, letterTypes[letters]
}

// each joins a format's text for each of some types. In the format, # is the index and @ the type.
func each(list []string, format, separator string) string {
	texts := make([]string, len(list))
	for i, t := range list {
		texts[i] = strings.NewReplacer("#", fmt.Sprint(i), "@", t).Replace(format)
	}
	return strings.Join(texts, separator)
}

func (c *callers) write() error {
	var b bytes.Buffer
	b.WriteString("// Code generated by go generate; DO NOT EDIT.\n\npackage compile\n\ntype (\n")
	for _, name := range slices.Sorted(maps.Keys(c.structs)) {
		fmt.Fprintf(&b, "%s struct{%s}\n", name, c.structs[name])
	}
	b.WriteString(`)

// typedCaller returns the step that calls the native function in the slot fn, or nil if its shape is not here.
func typedCaller(shape string, site int32, fn slot, args, results []slot) op {
switch shape {
`)
	for _, key := range slices.Sorted(maps.Keys(c.called)) {
		s := c.called[key]
		call := fmt.Sprintf("(*at[func(%s) (%s)](f, fn))(%s)", each(s.params, "@", ","), each(s.results, "@", ","), each(s.params, "*at[@](f, a#)", ","))
		if len(s.results) > 0 {
			call = each(s.results, "*at[@](f, r#)", ",") + " = " + call
		}
		fmt.Fprintf(&b, "case %q:\n", key)
		if len(s.params)+len(s.results) > 0 {
			both := func(param, result string) string {
				return strings.Trim(each(s.params, param, ",")+","+each(s.results, result, ","), ",")
			}
			fmt.Fprintf(&b, "%s := %s\n", both("a#", "r#"), both("args[#]", "results[#]"))
		}
		fmt.Fprintf(&b, "return func(f *Frame) {\nf.site = site\n%s\n}\n", call)
	}
	b.WriteString(`}
return nil
}

// typedAdapter returns what makes a closure a Go function of a shape, or nil if the shape is not here.
func typedAdapter(shape string) func(*closure) pointer {
switch shape {
`)
	for _, key := range slices.Sorted(maps.Keys(c.passed)) {
		s := c.passed[key]
		fmt.Fprintf(&b, "case %q:\nreturn func(c *closure) pointer {\nreturn cast[pointer](func(%s) (%s) {\nf := c.enter()\n%sf.runEntered()\n%sf.leave()\n%s})\n}\n",
			key, each(s.params, "a# @", ","), each(s.results, "r# @", ","),
			each(s.params, "*at[@](f, f.fn.params[#]) = a#\n", ""), each(s.results, "r# = *at[@](f, f.fn.results[#])\n", ""),
			each(s.results[:min(1, len(s.results))], "return\n", ""))
	}
	b.WriteString("}\nreturn nil\n}\n")
	text, err := format.Source(b.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(callersFile, text, 0o644)
}
