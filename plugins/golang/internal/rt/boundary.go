package rt

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Boundary is what a compiled function needs done to the Boxes among its
// arguments of type any.
type Boundary int

const (
	// Opaque functions only store or compare values, or know about Boxes.
	Opaque Boundary = iota
	// Unboxed functions inspect plain data with reflect.
	Unboxed
	scanning
	printing
	formatting
	encodingJSON
	decodingJSON
	encodingBinary
	decodingBinary
)

// BoundaryOf returns the Boundary of a package's function or method.
func BoundaryOf(pkg, name string) Boundary {
	logs := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	inSDK := strings.HasPrefix(pkg, SDK)
	switch {
	case pkg == "fmt" && strings.Contains(name, "scan"):
		return scanning
	case pkg == "fmt", pkg == "log", inSDK && slices.ContainsFunc([]string{"Log", "Print", "Warn", "Error"}, logs):
		if strings.HasSuffix(name, "f") {
			return formatting
		}
		return printing
	case pkg == "encoding/json" && (name == "Unmarshal" || name == "Decode"):
		return decodingJSON
	case pkg == "encoding/json":
		return encodingJSON
	case pkg == "encoding/binary" && (name == "Read" || name == "Decode"):
		return decodingBinary
	case pkg == "encoding/binary":
		return encodingBinary
	case inSDK, pkg == "sort":
		return Unboxed
	}
	return Opaque
}

// LooksInside reports whether a function needs adapting even for a plain argument, since that may hold Boxes.
func (b Boundary) LooksInside() bool { return b == encodingJSON || b == decodingJSON }

// TakesAny reports whether a function has a parameter of type any or []any,
// from the first'th on.
func TakesAny(fn reflect.Type, first int) bool {
	return slices.ContainsFunc(slices.Collect(fn.Ins())[first:], func(t reflect.Type) bool {
		return t == anyType || t == reflect.TypeFor[[]any]()
	})
}

// Adapt returns a function like fn that accepts Boxes.
func (b Boundary) Adapt(fn reflect.Value) reflect.Value {
	if b == Opaque || !TakesAny(fn.Type(), 0) {
		return fn
	}
	if sprintf, ok := fn.Interface().(func(string, ...any) string); ok && b == formatting { // the commonest, without reflect
		return reflect.ValueOf(func(format string, args ...any) string {
			format, args = rewriteVerbs(format, args)
			return sprintf(format, args...)
		})
	}
	return reflect.MakeFunc(fn.Type(), func(in []reflect.Value) []reflect.Value {
		var subject any
		for i, arg := range in {
			switch {
			case arg.Type() == anyType && b == decodingJSON:
				subject = arg.Interface()
				in[i] = valueOf(decodable(in[0], subject), anyType)
			case arg.Type() == anyType:
				subject = arg.Interface()
				in[i] = valueOf(b.convert(subject), anyType)
			case arg.Type() != reflect.TypeFor[[]any]():
			case b == formatting && i > 0 && in[i-1].Kind() == reflect.String:
				format, args := rewriteVerbs(in[i-1].String(), arg.Interface().([]any))
				in[i-1], in[i] = reflect.ValueOf(format), reflect.ValueOf(args)
			default:
				in[i] = reflect.ValueOf(b.convertAll(arg.Interface().([]any)))
			}
		}
		return b.finish(subject, call(fn, in))
	})
}

// finish corrects the error, if any, at the end of the results of a call that was given x.
func (b Boundary) finish(x any, results []reflect.Value) []reflect.Value {
	last := len(results) - 1
	if last < 0 || results[last].Type() != errorType {
		return results
	}
	err, _ := results[last].Interface().(error)
	switch b {
	case encodingJSON, decodingJSON:
		err = nameInJSONError(err, x)
	case encodingBinary, decodingBinary:
		err = b.finishBinary(err, x)
	}
	results[last] = reflect.ValueOf(&err).Elem()
	return results
}

func (b Boundary) convertAll(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = b.convert(arg)
	}
	return args
}

func (b Boundary) convert(x any) any {
	if list, ok := x.([]any); ok && b == Unboxed {
		return b.convertAll(list)
	}
	box, ok := unbox(x)
	switch {
	case !ok:
	case b == Unboxed, b == encodingBinary, b == decodingBinary:
		return box.V
	case b == scanning:
		if scan, ok := method[func(fmt.ScanState, rune) error](box.T, reflect.ValueOf(box.V), "Scan"); ok {
			return scanner(scan)
		}
		return box.V
	case b == printing && box.T.Repr.Kind() == reflect.String:
		return box.text() // Print puts no spaces around strings
	case b == encodingJSON:
		return encodable(box.T, reflect.ValueOf(box.V), 0)
	}
	return x
}

type scanner func(fmt.ScanState, rune) error

func (s scanner) Scan(state fmt.ScanState, verb rune) error { return s(state, verb) }
