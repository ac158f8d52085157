// Package interpret runs functions of the typed form in yaegi.
//
// It writes each as source in the small part of Go that yaegi gets right: variables,
// single assignments, operators, if and goto. Every type, constant and other function
// is a symbol, so that yaegi infers, folds and converts nothing, and calls the
// plugin's compiled functions and loops as it calls native ones.
package interpret

import (
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"

	"github.com/traefik/yaegi/interp"

	"github.com/zstar-go/zstar/plugins/golang/internal/compile"
	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// symbolPath is the import path under which the source expects its symbols.
const symbolPath = "zstar/lowered"

// printer holds what the functions of one program share.
type printer struct {
	program *compile.Program
	symbols map[string]reflect.Value
	names   map[any]string
	header  strings.Builder
}

// noFiles is the file system that yaegi sees.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

// Load gives some of a program's functions to yaegi, and has the program run them there.
func Load(program *compile.Program, funcs []*ir.Func) (err error) {
	where := funcs[0].Position
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
		if err != nil {
			err = fmt.Errorf("%s: the interpreter cannot compile this function (%w); write it another way", where, err)
		}
	}()
	p := &printer{program: program, symbols: map[string]reflect.Value{}, names: map[any]string{}}
	fmt.Fprintf(&p.header, "package main\nimport . %q\n", symbolPath)
	sources := make([]string, len(funcs))
	for i, fn := range funcs {
		where, sources[i] = fn.Position, p.function("D"+strconv.Itoa(i), fn)
	}
	in := interp.New(interp.Options{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, SourcecodeFilesystem: noFiles{}})
	if err := in.Use(interp.Exports{symbolPath + "/lowered": p.symbols}); err != nil {
		return err
	}
	if _, err := in.Eval(p.header.String()); err != nil {
		return err
	}
	// One at a time, since yaegi searches all that it compiled together for each call that a panic leaves.
	for i, source := range sources {
		where = funcs[i].Position
		if _, err := in.Eval(source); err != nil {
			return err
		}
	}
	declared := in.Symbols("main")["main"]
	for i, fn := range funcs {
		program.Interpret(fn, declared["D"+strconv.Itoa(i)])
	}
	return nil
}

// symbol names a value that is made once for each key. Yaegi takes it for a constant, and a nil pointer for a type.
func (p *printer) symbol(key any, value func() reflect.Value) string {
	if p.names[key] == "" {
		p.names[key] = "K" + strconv.Itoa(len(p.names))
		p.symbols[p.names[key]] = value()
	}
	return p.names[key]
}

// constant names a comparable value.
func (p *printer) constant(x any) string {
	return p.symbol([1]any{x}, func() reflect.Value { return reflect.ValueOf(x) })
}

// native names a function that is the same for each key.
func (p *printer) native(key, fn any) string {
	return p.symbol(key, func() reflect.Value { return reflect.ValueOf(fn) })
}

// helper names a function that is made for these types.
func (p *printer) helper(purpose any, in, out []reflect.Type, body func([]reflect.Value) []reflect.Value) string {
	t := reflect.FuncOf(in, out, false)
	return p.symbol([2]any{purpose, t}, func() reflect.Value { return reflect.MakeFunc(t, body) })
}

// spell returns how the source writes a type.
func (p *printer) spell(t reflect.Type) string {
	if t.PkgPath() == "" && t.Name() != "" && t.Kind() != reflect.Interface {
		return t.Name()
	}
	return p.symbol(t, func() reflect.Value { return reflect.Zero(reflect.PointerTo(t)) })
}

// zero returns a variable that nothing assigns.
func (p *printer) zero(t reflect.Type) string {
	key, typ := [2]any{"zero", t}, p.spell(t)
	if p.names[key] == "" {
		p.names[key] = "Z" + strconv.Itoa(len(p.names))
		fmt.Fprintf(&p.header, "var %s %s\n", p.names[key], typ)
	}
	return p.names[key]
}
