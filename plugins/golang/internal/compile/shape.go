package compile

import (
	"reflect"
	"strconv"
	"strings"
)

// shapeLetters has a letter for each kind of type without parts. Types that have the
// same letter are passed to a function in the same way. Package native's generator
// has the same letters.
var shapeLetters = map[reflect.Kind]byte{
	reflect.Bool: '1', reflect.Int8: '1', reflect.Uint8: '1', reflect.Int16: '2', reflect.Uint16: '2',
	reflect.Int32: '4', reflect.Uint32: '4', reflect.Int64: '8', reflect.Uint64: '8',
	reflect.Int: 'i', reflect.Uint: 'i', reflect.Uintptr: 'i',
	reflect.Float32: 'f', reflect.Float64: 'F', reflect.Complex64: 'c', reflect.Complex128: 'C',
	reflect.Pointer: 'p', reflect.UnsafePointer: 'p', reflect.Map: 'p', reflect.Chan: 'p', reflect.Func: 'p',
	reflect.String: 's', reflect.Slice: 'S', reflect.Interface: 'I',
}

// maxShape is longer than any shape that has a typed caller.
const maxShape = 256

// shapeOf describes how a function takes its arguments and gives its results. Functions
// of one shape can be called through one Go type; callers_gen.go has the common ones.
func shapeOf(fn reflect.Type) string {
	var shape strings.Builder
	var write func(t reflect.Type)
	write = func(t reflect.Type) {
		switch t.Kind() {
		case reflect.Struct:
			shape.WriteByte('{')
			for i := 0; i < t.NumField() && shape.Len() < maxShape; i++ {
				write(t.Field(i).Type)
			}
			shape.WriteByte('}')
		case reflect.Array:
			shape.WriteString("[" + strconv.Itoa(t.Len()) + "]")
			write(t.Elem())
		default:
			shape.WriteByte(shapeLetters[t.Kind()])
		}
	}
	for t := range fn.Ins() {
		write(t)
	}
	shape.WriteByte('>')
	for t := range fn.Outs() {
		write(t)
	}
	return shape.String()
}
