// Package rt is the compiled code that lowered plugins call for dynamic types,
// method calls through interfaces, defer, recover, panics, channels,
// and showing a plugin's types to fmt, encoding/json and errors.
package rt

import (
	"reflect"
	"sync"
)

// SDK is the import path of the plugin SDK.
const SDK = "github.com/zstar-go/zstar/sdk"

// Type describes one Go type of a plugin. Identical types share one Type.
type Type struct {
	// Name is the type as %T prints it.
	Name string
	// Repr is how values are stored: the plugin's type names are erased, and its
	// interfaces are all any.
	Repr reflect.Type
	// Plain is set if Repr is the type itself, so that its values need no Box.
	Plain bool
	// IsInterface is set if the type is an interface.
	IsInterface bool
	// Elem and Key are the parts of a pointer, array, slice or map.
	Elem, Key *Type
	// Pointer is the pointer to a named type, if that has methods.
	Pointer *Type
	// Fields are those of a struct.
	Fields []Field
	// Methods is the method set of a type that is not plain, or of an interface.
	Methods map[string]Method
	// Exported has the exported Methods again, for proxies.
	Exported []Exported
	// Proxy makes a Box implement this compiled interface.
	Proxy func(Box) any
	// Machine is the running plugin that the type belongs to.
	Machine *Machine

	implementers sync.Map // from a dynamic type to whether it implements this interface
	json         jsonType
}

// Field is a field of a struct.
type Field struct {
	// Name is the field's name in the source.
	Name string
	// Type is the field's type.
	Type *Type
	// Tag is the field's tag in the source.
	Tag reflect.StructTag
	// Exported and Embedded are as in the source.
	Exported, Embedded bool
}

// Method is a member of a method set.
type Method struct {
	// Signature is the method's type, without the receiver.
	Signature *Type
	// Func takes the receiver first. It is not valid in an interface.
	Func reflect.Value
}

// Exported is a method that native code may call.
type Exported struct {
	// Name is the method's name.
	Name string
	// Func points to a function that takes the V of a Box first.
	Func any
}

// Box is what an interface holds in place of a value whose type is not plain.
// Boxes are equal exactly when Go's interface values would be.
type Box struct {
	// T is the dynamic type.
	T *Type
	// V is the value, of type T.Repr.
	V any
}

// boxed is a Box or a proxy, which embeds one.
type boxed interface{ box() Box }

func (b Box) box() Box { return b }

func (b *Box) setBox(to Box) { *b = to }

// NewProxy returns a proxy of type P, which embeds a Box at some depth.
func NewProxy[P any, Pointer interface {
	*P
	setBox(Box)
}](b Box) any {
	var p P
	Pointer(&p).setBox(b)
	return p
}

// unbox returns the Box of an interface value, if it has one.
func unbox(x any) (Box, bool) {
	if b, ok := x.(Box); ok {
		return b, true
	}
	if b, ok := x.(boxed); ok {
		return b.box(), true
	}
	return Box{}, false
}

// dynamicOf returns the type and the value in an interface that is not nil.
func dynamicOf(x any) (*Type, reflect.Value) {
	if b, ok := unbox(x); ok {
		return b.T, reflect.ValueOf(b.V)
	}
	return plainType(reflect.TypeOf(x)), reflect.ValueOf(x)
}

// HasBox reports whether an interface value is a Box or a proxy. Either starts with the Box.
func HasBox(x any) bool {
	_, ok := x.(boxed)
	return ok
}

// call calls a method whose variadic arguments, if any, are in a slice.
func (b Box) call(name string, args ...reflect.Value) []reflect.Value {
	in := make([]reflect.Value, 1, 1+len(args))
	in[0] = reflect.ValueOf(b.V)
	return call(b.T.Methods[name].Func, append(in, args...))
}

// MethodOf returns a method for a proxy. F is its type, with a receiver of type any first.
func MethodOf[F any](b Box, name string) F {
	for i := range b.T.Exported {
		if m := &b.T.Exported[i]; m.Name == name {
			return *m.Func.(*F)
		}
	}
	panic(b.T.Name + " has no method " + name)
}

// HasMethod reports whether a Box has a method whose type, without the receiver, is F.
func HasMethod[F any](b Box, name string) bool {
	m, ok := b.T.Methods[name]
	return ok && m.Signature.Plain && m.Signature.Repr == reflect.TypeFor[F]()
}

// method returns t's method of that name bound to v, if its type is F.
func method[F any](t *Type, v reflect.Value, name string) (f F, ok bool) {
	if t == nil || t.Repr.Kind() == reflect.Interface {
		return f, false
	}
	m, ok := t.Methods[name]
	if !ok || m.Signature.Repr != reflect.TypeFor[F]() {
		return f, false
	}
	return reflect.MakeFunc(m.Signature.Repr, func(in []reflect.Value) []reflect.Value {
		return call(m.Func, append([]reflect.Value{v}, in...))
	}).Interface().(F), true
}

// call calls fn with its variadic arguments, if any, in a slice.
func call(fn reflect.Value, in []reflect.Value) []reflect.Value {
	if fn.Type().IsVariadic() {
		return fn.CallSlice(in)
	}
	return fn.Call(in)
}

// valueOf returns x as a value of type t, which matters when x is a nil interface.
func valueOf(x any, t reflect.Type) reflect.Value {
	if x == nil {
		return reflect.Zero(t)
	}
	return reflect.ValueOf(x)
}

// typeName returns the dynamic type of x as %T prints it.
func typeName(x any) string {
	if b, ok := unbox(x); ok {
		return b.T.Name
	}
	if x == nil {
		return "<nil>"
	}
	return reflect.TypeOf(x).String()
}

// reflected returns t for an error of a compiled package, which only prints it.
func (t *Type) reflected() reflect.Type {
	if t.Plain {
		return t.Repr
	}
	return namedType{t.Repr, t.Name}
}

type namedType struct {
	reflect.Type
	name string
}

func (t namedType) String() string { return t.name }

// plainType describes a compiled type, whose parts reflect can supply.
func plainType(t reflect.Type) *Type { return &Type{Name: t.String(), Repr: t, Plain: true} }

func (t *Type) elem() *Type {
	if t.Plain {
		return plainType(t.Repr.Elem())
	}
	return t.Elem
}

func (t *Type) key() *Type {
	if t.Plain {
		return plainType(t.Repr.Key())
	}
	return t.Key
}

func (t *Type) fields() []Field {
	if t.Fields != nil {
		return t.Fields
	}
	var fields []Field
	for f := range t.Repr.Fields() {
		fields = append(fields, Field{f.Name, plainType(f.Type), f.Tag, f.IsExported(), f.Anonymous})
	}
	return fields
}
