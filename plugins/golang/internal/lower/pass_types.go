package lower

// Reflect cannot make named types. This pass erases them: a value is stored as a
// reflect type made from its underlying type, and its real type is recorded only
// when it enters an interface.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/plugins/golang/internal/native"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// maxValueSize is the size in bytes of the largest array.
const maxValueSize = 256 << 20

var basicReprs = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Uintptr: uintptr(0),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
}

var chanDirs = map[types.ChanDir]reflect.ChanDir{
	types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir,
}

// defersType is the type of the hidden variables that hold an *rt.Defers.
var defersType = types.NewNamed(types.NewTypeName(0, nil, "defers", nil), types.NewStruct(nil, nil), nil)

func (l *lowerer) makeRepr(t types.Type) reflect.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return reflect.TypeOf(basicReprs[t.Kind()])
	case *types.Named:
		return l.namedRepr(t)
	case *types.Interface:
		return reflect.TypeFor[any]()
	case *types.Pointer:
		return reflect.PointerTo(l.repr(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(l.repr(t.Elem()))
	case *types.Array:
		return l.arrayOf(t.Len(), l.repr(t.Elem()))
	case *types.Map:
		return reflect.MapOf(l.repr(t.Key()), l.repr(t.Elem()))
	case *types.Chan:
		return reflect.ChanOf(chanDirs[t.Dir()], l.repr(t.Elem()))
	case *types.Signature:
		return reflect.FuncOf(l.tupleRepr(t.Params()), l.tupleRepr(t.Results()), t.Variadic())
	case *types.Struct:
		return l.structRepr(t)
	}
	panic(fmt.Sprint("no representation for ", t))
}

func (l *lowerer) arrayOf(n int64, elem reflect.Type) reflect.Type {
	if n > maxValueSize/int64(max(elem.Size(), 1)) {
		l.refuse("an array may take %d MiB at most; make a slice of the size that is needed", maxValueSize>>20)
	}
	return reflect.ArrayOf(int(n), elem)
}

func (l *lowerer) tupleRepr(tuple *types.Tuple) (reprs []reflect.Type) {
	for _, t := range typesOf(tuple) {
		reprs = append(reprs, l.repr(t))
	}
	return reprs
}

func (l *lowerer) namedRepr(t *types.Named) reflect.Type {
	obj := t.Obj()
	switch {
	case t == defersType:
		return reflect.TypeFor[*rt.Defers]()
	case obj.Pkg() == nil:
		return reflect.TypeFor[error]()
	case !l.isCompiledType(t):
		return l.repr(l.underlying(t))
	}
	r := native.Type(obj.Pkg().Path(), obj.Name())
	if r == nil {
		l.refuse("a plugin cannot use values of type %s, since it cannot import %q; leave that field or result alone", t, obj.Pkg().Path())
	}
	return r
}

// isCompiledType reports whether t is a named type that exists in the client's binary.
func (l *lowerer) isCompiledType(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && l.isCompiled(named.Obj().Pkg()) && named.TypeArgs() == nil
}

// compiledOwner returns the compiled type whose private fields s has, as after
// "type T time.Time", or nil.
func (l *lowerer) compiledOwner(s *types.Struct) types.Type {
	for field := range s.Fields() {
		if field.Exported() || !l.isCompiled(field.Pkg()) {
			continue
		}
		for _, name := range field.Pkg().Scope().Names() {
			obj, ok := field.Pkg().Scope().Lookup(name).(*types.TypeName)
			if ok && l.isCompiledType(obj.Type()) && types.Identical(obj.Type().Underlying(), s) {
				return obj.Type()
			}
		}
		l.refuse("a plugin cannot define a type from this type of package %s; embed it in a struct instead", field.Pkg().Name())
	}
	return nil
}

func (l *lowerer) structRepr(s *types.Struct) reflect.Type {
	if owner := l.compiledOwner(s); owner != nil {
		return l.repr(owner)
	}
	fields := make([]reflect.StructField, s.NumFields())
	for i := range fields {
		fields[i] = reflect.StructField{Name: fieldName(s, i), Tag: reflect.StructTag(s.Tag(i))}
		if fields[i].Name == "_" {
			fields[i].PkgPath = "main"
		} else if !s.Field(i).Exported() {
			fields[i].Tag = `json:"-"`
		}
	}
	return l.tieStruct(s, fields)
}

// fieldName returns the name under which a field is stored. Reflect sets only exported fields.
func fieldName(s *types.Struct, i int) string {
	field := s.Field(i)
	if field.Exported() || field.Name() == "_" {
		return field.Name()
	}
	name := "X" + strconv.Itoa(i) + "_" + field.Name()
	for taken(s, name) {
		name += "_"
	}
	return name
}

// fieldIndex returns where field i of s is in r, its representation. A compiled
// type's private fields may differ from those in its export data.
func fieldIndex(r reflect.Type, s *types.Struct, i int) int {
	if r.Name() == "" {
		return i
	}
	field, _ := r.FieldByName(s.Field(i).Name())
	return field.Index[0]
}

func taken(s *types.Struct, name string) bool {
	for field := range s.Fields() {
		if field.Name() == name {
			return true
		}
	}
	return false
}

// isPlain reports whether t is its own representation.
func (l *lowerer) isPlain(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return true
	case *types.Map:
		return l.isPlain(t.Key()) && l.isPlain(t.Elem())
	case *types.Pointer:
		// As the target of errors.As, a pointer to an interface needs the proxy that its Box leads to.
		iface, ok := t.Elem().Underlying().(*types.Interface)
		return l.isPlain(t.Elem()) && (!ok || iface.Empty())
	case interface{ Elem() types.Type }:
		return l.isPlain(t.Elem())
	case *types.Signature:
		parts := append(typesOf(t.Params()), typesOf(t.Results())...)
		return !slices.ContainsFunc(parts, func(t types.Type) bool { return !l.isPlain(t) })
	case *types.Interface:
		return t.NumMethods() == 0
	case *types.Struct:
		return t.NumFields() == 0
	}
	return l.isCompiledType(t)
}

// describe returns what the run time knows about a type, and lowers its methods.
func (l *lowerer) describe(t types.Type) *rt.Type {
	if d, ok := l.descriptors.At(t).(*rt.Type); ok {
		return d
	}
	d := &rt.Type{Name: l.typeName(t), Repr: l.repr(t), Plain: l.isPlain(t), Machine: l.machine, Methods: map[string]rt.Method{}}
	l.descriptors.Set(t, d)
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for m := range iface.Methods() {
			d.Methods[m.Id()] = rt.Method{Signature: l.describe(m.Type())}
		}
		d.IsInterface, d.Proxy = true, native.Proxy(d.Repr)
		return d
	}
	if d.Plain {
		return d
	}
	for sel := range types.NewMethodSet(t).Methods() {
		if m := sel.Obj().(*types.Func); m.Exported() || !l.isCompiled(m.Pkg()) {
			d.Methods[m.Id()] = rt.Method{Signature: l.describe(sel.Type()), Func: funcValue(l.methodFunc(t, m))}
			if m.Exported() {
				d.Exported = append(d.Exported, rt.Exported{Name: m.Name(), Func: funcValue(l.proxiedFunc(t, m)).Addr().Interface()})
			}
		}
	}
	if pointer := types.NewPointer(t); types.NewMethodSet(pointer).Len() > 0 {
		d.Pointer = l.describe(pointer)
	}
	switch u := l.underlying(t).(type) {
	case *types.Map:
		d.Key, d.Elem = l.describe(u.Key()), l.describe(u.Elem())
	case interface{ Elem() types.Type }:
		d.Elem = l.describe(u.Elem())
	case *types.Struct:
		for i := 0; i < u.NumFields() && d.Repr.Name() == ""; i++ {
			f := u.Field(i)
			d.Fields = append(d.Fields, rt.Field{
				Name: f.Name(), Type: l.describe(f.Type()), Tag: reflect.StructTag(u.Tag(i)), Exported: f.Exported(), Embedded: f.Embedded(),
			})
		}
	}
	return d
}
