package interpret

// Yaegi's own checks do not give Go's words, so each is made first by package rt.
//
// On every call yaegi allocates a variable for each part of each expression, so that
// w.cells[i] costs a whole array of cells. Large values are reached through pointers instead.

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

var intType = reflect.TypeFor[int]()

// largeSize is the size in bytes from which allocating a value costs more than calling a native function.
const largeSize = 1024

// isLarge reports whether e is a large value that has an address.
func isLarge(e *ir.Expr) bool {
	root := e.Root().Op
	return e.Type.Size() >= largeSize && (root == ir.Var || root == ir.Deref || root == ir.Index)
}

func address(x operand) operand {
	if x.pointer != "" {
		return operand{text: x.pointer, typ: reflect.PointerTo(x.typ), shape: computed}
	}
	return operand{text: "&" + x.text, typ: reflect.PointerTo(x.typ), shape: operator}
}

// notNil evaluates and checks a pointer.
func (f *function) notNil(e *ir.Expr) operand {
	p := f.save(f.expr(e))
	if !p.constant {
		f.emit("if %s == nil { %s() }", p.text, f.native("nil", func() { panic(rt.ErrNilPointer) }))
	}
	return p
}

// whole evaluates a struct or array that a part is taken from.
func (f *function) whole(e *ir.Expr) operand {
	x := f.expr(e)
	if x.shape > postfix {
		return f.save(x)
	}
	return x
}

func (f *function) field(e *ir.Expr) operand {
	base := e.Args[0]
	name := base.Type.Field(e.Indexes[0]).Name
	// Reflect promotes the fields of a struct that a native type embeds privately.
	for base.Op == ir.Field && !base.Args[0].Type.Field(base.Indexes[0]).IsExported() {
		base = base.Args[0]
	}
	x := f.whole(base)
	if isLarge(base) {
		return indirect(f.compute([2]string{"field", name}, reflect.PointerTo(e.Type), func(in []reflect.Value) reflect.Value {
			return in[0].Elem().FieldByName(name).Addr()
		}, address(x)))
	}
	if x.pointer != "" {
		x.text = x.pointer
	}
	return operand{text: x.text + "." + name, typ: e.Type, shape: postfix}
}

func (f *function) integer(e *ir.Expr) operand { return f.variable(f.convert(f.expr(e), intType)) }

func (f *function) index(e *ir.Expr) operand {
	var x operand
	var length string
	if base := e.Args[0]; base.Type.Kind() != reflect.Array {
		x = f.variable(f.expr(base))
		length = "len(" + x.text + ")"
	} else if x, length = f.whole(base), f.constant(base.Type.Len()); isLarge(base) {
		x = f.sliceOf(address(x))
	}
	i, bounds := f.integer(e.Args[1]), rt.Bounds{Unsigned: [3]bool{ir.IsUnsigned(e.Args[1].Type)}}
	f.emit("%s(%s, %s)", f.native([2]any{"index", bounds}, bounds.CheckIndex), i.text, length)
	if isLarge(e) {
		return indirect(f.compute("element", reflect.PointerTo(e.Type), func(in []reflect.Value) reflect.Value {
			return in[0].Index(int(in[1].Int())).Addr()
		}, x, i))
	}
	return operand{text: x.text + "[" + i.text + "]", typ: e.Type, shape: postfix}
}

// sliceOf returns all of the array that a pointer points to.
func (f *function) sliceOf(p operand) operand {
	return f.compute("slice", reflect.SliceOf(p.typ.Elem().Elem()), func(in []reflect.Value) reflect.Value {
		array := in[0].Elem()
		return array.Slice(0, array.Len())
	}, p)
}

func (f *function) slice(e *ir.Expr) operand {
	var x operand
	kind := e.Args[0].Type.Kind()
	if kind == reflect.Pointer {
		x = f.sliceOf(f.notNil(e.Args[0]))
	} else {
		x = f.variable(f.expr(e.Args[0]))
	}
	bounds, limit := rt.Bounds{Full: e.Args[3] != nil, OfSlice: kind == reflect.Slice}, "len("+x.text+")"
	if bounds.OfSlice {
		limit = "cap(" + x.text + ")"
	}
	checked, written := [3]string{f.constant(0), "len(" + x.text + ")", limit}, [3]string{}
	for i, arg := range e.Args[1:] {
		if arg != nil {
			written[i] = f.integer(arg).text
			checked[i], bounds.Unsigned[i] = written[i], ir.IsUnsigned(arg.Type)
		}
	}
	f.emit("%s(%s, %s, %s, %s)", f.native([2]any{"slice", bounds}, bounds.CheckSlice), checked[0], checked[1], checked[2], limit)
	text := x.text + "[" + written[0] + ":" + written[1]
	if bounds.Full {
		text += ":" + written[2]
	}
	return f.convert(operand{text: text + "]", typ: x.typ, shape: computed}, e.Type)
}
