package compile

import (
	"reflect"
	"sync/atomic"
	"unicode/utf8"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// sameBits reports whether a conversion changes nothing in memory.
func sameBits(from, to reflect.Type) bool {
	switch {
	case ir.IsInteger(from) && ir.IsInteger(to):
		return from.Size() == to.Size()
	case from.Kind() == reflect.Interface && to.Kind() == reflect.Interface:
		return from == to || from.NumMethod() == 0 && to.NumMethod() == 0
	}
	return from.Kind() == to.Kind()
}

func (c *compiler) convert(to slot, e *ir.Expr) {
	arg := e.Args[0]
	from, t := arg.Type, e.Type
	switch {
	case sameBits(from, t):
		c.into(to, arg)
	case from.Kind() == reflect.Interface:
		c.fromInterface(to, t, arg)
	case t.Kind() == reflect.Interface && arg.Op == ir.Const:
		c.move(t, to, c.value(e))
	case t.Kind() == reflect.Interface:
		c.toInterface(to, t, arg)
	case t.Kind() == reflect.String && ir.IsInteger(from):
		x := c.value(ir.Apply(ir.Convert, reflect.TypeFor[uint64](), arg))
		c.emit(func(f *Frame) { *at[string](f, to) = string(rune(min(*at[uint64](f, x), utf8.MaxRune+1))) })
	case t.Kind() == reflect.String || from.Kind() == reflect.String:
		c.emit(convertText(t, from, to, c.value(arg)))
	case from.Kind() == reflect.Slice:
		c.toArray(to, t, c.value(arg))
	case t.Kind() == reflect.Complex64:
		x := c.value(arg)
		c.emit(func(f *Frame) { *at[complex64](f, to) = complex64(*at[complex128](f, x)) })
	case t.Kind() == reflect.Complex128:
		x := c.value(arg)
		c.emit(func(f *Frame) { *at[complex128](f, to) = complex128(*at[complex64](f, x)) })
	default:
		o := &operands{to: to, x: c.value(arg)}
		c.emitNamed(sizedKind(from).String()+" to "+sizedKind(t).String(), o, kinds[sizedKind(from)].(converter).convert(sizedKind(t), to, o.x))
	}
}

// converter makes the steps that convert from one type of real number.
type converter interface {
	convert(kind reflect.Kind, to, x slot) op
}

//go:noinline
func (reals[T]) convert(kind reflect.Kind, to, x slot) op {
	switch kind {
	case reflect.Int8:
		return func(f *Frame) { *at[int8](f, to) = int8(*at[T](f, x)) }
	case reflect.Int16:
		return func(f *Frame) { *at[int16](f, to) = int16(*at[T](f, x)) }
	case reflect.Int32:
		return func(f *Frame) { *at[int32](f, to) = int32(*at[T](f, x)) }
	case reflect.Int64:
		return func(f *Frame) { *at[int64](f, to) = int64(*at[T](f, x)) }
	case reflect.Uint8:
		return func(f *Frame) { *at[uint8](f, to) = uint8(*at[T](f, x)) }
	case reflect.Uint16:
		return func(f *Frame) { *at[uint16](f, to) = uint16(*at[T](f, x)) }
	case reflect.Uint32:
		return func(f *Frame) { *at[uint32](f, to) = uint32(*at[T](f, x)) }
	case reflect.Uint64:
		return func(f *Frame) { *at[uint64](f, to) = uint64(*at[T](f, x)) }
	case reflect.Float32:
		return func(f *Frame) { *at[float32](f, to) = float32(*at[T](f, x)) }
	}
	return func(f *Frame) { *at[float64](f, to) = float64(*at[T](f, x)) }
}

// convertText converts between a string and a slice of bytes or runes.
//
//go:noinline
func convertText(t, from reflect.Type, to, x slot) op {
	switch {
	case from.Kind() == reflect.String && t.Elem().Size() == 1:
		return func(f *Frame) { *at[[]byte](f, to) = []byte(*at[string](f, x)) }
	case from.Kind() == reflect.String:
		return func(f *Frame) { *at[[]rune](f, to) = []rune(*at[string](f, x)) }
	case from.Elem().Size() == 1:
		return func(f *Frame) { *at[string](f, to) = string(*at[[]byte](f, x)) }
	}
	return func(f *Frame) { *at[string](f, to) = string(*at[[]rune](f, x)) }
}

// toArray converts a slice to an array, or to a pointer to one.
func (c *compiler) toArray(to slot, t reflect.Type, x slot) {
	array, site := t, c.site
	if t.Kind() == reflect.Pointer {
		array = t.Elem()
	}
	n := array.Len()
	c.emit(func(f *Frame) {
		f.site = site
		rt.CheckArray(at[slice](f, x).len, n)
	})
	if t.Kind() == reflect.Pointer {
		c.move(t, to, x)
	} else if n > 0 {
		c.load(t, to, c.pointedBy(x))
	}
}

// toInterface puts a value of a concrete type in an interface.
func (c *compiler) toInterface(to slot, t reflect.Type, e *ir.Expr) {
	data, first := c.temp(pointerType), descriptor(e.Type)
	if t.NumMethod() > 0 {
		first = methodTable(t, reflect.Zero(e.Type))
	}
	if isDirect(e.Type) {
		data = c.value(e)
	} else {
		c.new(data, e)
	}
	c.emit(func(f *Frame) { *at[iface](f, to) = iface{first, *at[pointer](f, data)} })
}

// methodTable returns the first word of an interface of type t that holds v.
func methodTable(t reflect.Type, v reflect.Value) pointer {
	holder := reflect.New(t)
	holder.Elem().Set(v)
	return (*iface)(holder.UnsafePointer()).typ
}

// toAny converts from an interface that has methods. All of those have one layout.
//
//go:noinline
func toAny(to, x slot) op { return func(f *Frame) { *at[any](f, to) = *at[error](f, x) } }

func (c *compiler) fromInterface(to slot, t reflect.Type, e *ir.Expr) {
	x := c.value(e)
	if e.Type.NumMethod() > 0 {
		if t.Kind() == reflect.Interface && t.NumMethod() == 0 {
			c.emit(toAny(to, x))
			return
		}
		x = c.value(ir.Apply(ir.Convert, anyType, e))
	}
	if t.Kind() == reflect.Interface {
		c.emit(toMethods(to, t, x))
		return
	}
	typ := descriptor(t)
	c.emit(func(f *Frame) {
		if at[iface](f, x).typ != typ {
			panic("zstar took an interface for one that holds a " + t.String())
		}
	})
	if isDirect(t) {
		c.move(t, to, x+word)
	} else {
		c.load(t, to, c.pointedBy(x+word))
	}
}

// toMethods converts from an empty interface to one with methods. It remembers the last dynamic type.
//
//go:noinline
func toMethods(to slot, t reflect.Type, x slot) op {
	type known struct{ typ, table pointer }
	var last atomic.Pointer[known]
	last.Store(&known{})
	return func(f *Frame) {
		value, k := *at[iface](f, x), last.Load()
		if value.typ == nil {
			k = &known{}
		} else if k.typ != value.typ {
			k = &known{value.typ, methodTable(t, reflect.ValueOf(cast[any](value)))}
			last.Store(k)
		}
		*at[iface](f, to) = iface{k.table, value.data}
	}
}
