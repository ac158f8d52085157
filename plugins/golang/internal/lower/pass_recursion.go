package lower

// Reflect cannot make a type that refers to itself. This pass makes such a type
// with stand-ins of the same memory layout, and then overwrites the stand-ins in
// the type's descriptor. Each patched type is unique, so nothing else in the
// process shares it.

import (
	"fmt"
	"go/types"
	"reflect"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/types/typeutil"
)

// reprs holds the representations made so far, and the work of finishing them.
type reprs struct {
	done    typeutil.Map
	entered typeutil.Map // how many times each type is being made
	depth   int
	patches []func()
}

// repr returns the type in which values of type t are stored.
func (l *lowerer) repr(t types.Type) reflect.Type {
	rs := &l.reprs
	if r, ok := rs.done.At(t).(reflect.Type); ok {
		return r
	}
	l.checkSize(rs.done.Len())
	entered, _ := rs.entered.At(t).(int)
	if entered > 2 {
		l.refuse("type %s contains only pointers or channels to itself; put it in a struct", l.typeName(t))
	}
	rs.entered.Set(t, entered+1)
	rs.depth++
	var r reflect.Type
	if entered > 0 {
		r = l.tie(t)
	}
	if r == nil {
		r = l.makeRepr(t)
	}
	if tied, ok := rs.done.At(t).(reflect.Type); ok {
		r = tied
	}
	rs.done.Set(t, r)
	rs.entered.Set(t, entered)
	for rs.depth == 1 && len(rs.patches) > 0 {
		patch := rs.patches[0]
		rs.patches = rs.patches[1:]
		patch()
	}
	rs.depth--
	return r
}

// The descriptors of package reflect, as far as they are patched.
type (
	typeHeader struct {
		_ [2]uintptr
		_ [2]uint32
		_ [2]unsafe.Pointer
		_ [2]int32
	}
	structDescriptor struct {
		_      typeHeader
		_      unsafe.Pointer
		fields []struct {
			_, typ unsafe.Pointer
			_      uintptr
		}
	}
)

func descriptor(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }

// partOf returns the address of the i'th pointer after a descriptor's header.
func partOf(t reflect.Type, i int) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(descriptor(t), unsafe.Sizeof(typeHeader{})+uintptr(i)*unsafe.Sizeof(uintptr(0))))
}

// patch replaces a stand-in with the representation of t, once that can be made.
func (l *lowerer) patch(slot *unsafe.Pointer, standIn reflect.Type, t types.Type) {
	if *slot != descriptor(standIn) {
		panic("reflect's type descriptors have changed")
	}
	l.reprs.patches = append(l.reprs.patches, func() { *slot = descriptor(l.repr(t)) })
}

var uniqueTypes atomic.Int64

func uniqueTag() reflect.StructTag {
	return reflect.StructTag(fmt.Sprintf(` zstar:"%d"`, uniqueTypes.Add(1)))
}

// standIn returns a type laid out and compared like t that refers to no type of the plugin's.
func (l *lowerer) standIn(t types.Type, pointee reflect.Type) reflect.Type {
	switch u := l.underlying(t).(type) {
	case *types.Pointer, *types.Chan:
		return reflect.PointerTo(pointee)
	case *types.Map, *types.Signature:
		return reflect.FuncOf([]reflect.Type{pointee}, nil, false)
	case *types.Slice:
		return reflect.SliceOf(pointee)
	case *types.Array:
		return l.arrayOf(u.Len(), l.standIn(u.Elem(), pointee))
	}
	return nil
}

// tieStruct makes a struct of the given fields, and fills in their types.
func (l *lowerer) tieStruct(s *types.Struct, fields []reflect.StructField) reflect.Type {
	var late []int
	for i := range fields {
		t := s.Field(i).Type()
		if !l.isPlain(t) && l.isIndirect(t) {
			fields[i].Type, late = l.standIn(t, reflect.TypeFor[byte]()), append(late, i)
		} else {
			fields[i].Type = l.repr(t)
		}
	}
	if len(late) > 0 {
		fields[0].Tag += uniqueTag()
	}
	r := reflect.StructOf(fields)
	for _, i := range late {
		l.patch(&(*structDescriptor)(descriptor(r)).fields[i].typ, fields[i].Type, s.Field(i).Type())
	}
	return r
}

// isIndirect reports whether t's layout does not depend on the types that it refers to.
func (l *lowerer) isIndirect(t types.Type) bool {
	switch u := l.underlying(t).(type) {
	case *types.Array:
		return l.isIndirect(u.Elem())
	case *types.Basic, *types.Struct, *types.Interface:
		return false
	}
	return true
}

// tie makes a slice, map or function type that refers to itself with no struct
// between, as "type state func() state" does. It returns nil for other types.
func (l *lowerer) tie(t types.Type) reflect.Type {
	unique := reflect.StructOf([]reflect.StructField{{Name: "X", Type: reflect.TypeFor[byte](), Tag: uniqueTag()}})
	switch t := t.(type) {
	case *types.Slice:
		r := reflect.SliceOf(unique)
		l.patch(partOf(r, 0), unique, t.Elem())
		return r
	case *types.Map:
		if !l.isIndirect(t.Elem()) {
			return nil
		}
		r := reflect.MapOf(l.repr(t.Key()), l.standIn(t.Elem(), unique))
		l.patch(partOf(r, 1), r.Elem(), t.Elem())
		return r
	case *types.Signature:
		parts := append(typesOf(t.Params()), typesOf(t.Results())...)
		standIns := make([]reflect.Type, len(parts))
		for i := range standIns {
			standIns[i] = reflect.SliceOf(unique)
		}
		r := reflect.FuncOf(standIns[:t.Params().Len()], standIns[t.Params().Len():], t.Variadic())
		for i, part := range parts {
			l.patch(partOf(r, 1+i), standIns[i], part) // after the word that holds the counts
		}
		return r
	}
	return nil
}
