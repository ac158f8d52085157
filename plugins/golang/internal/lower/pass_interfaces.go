package lower

// This pass makes every conversion explicit. A value whose type was erased enters
// an interface in an rt.Box, and assertions ask the Box.

import (
	"go/types"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// convert returns x as the type t to which it is assignable.
func (f *function) convert(x operand, t types.Type) operand {
	switch {
	case x.isNil():
		return f.zero(t)
	case !types.IsInterface(t), f.repr(x.typ) == f.repr(t):
		return f.conversion(x, t)
	case types.IsInterface(x.typ):
		return f.take(x, t)
	case f.isPlain(x.typ):
		return f.conversion(x, t)
	}
	box := ir.Apply(ir.Literal, reflect.TypeFor[rt.Box](), f.value(f.describe(x.typ)), asAny(x.code))
	box.Indexes = []int{0, 1}
	boxed := operand{code: asAny(box), typ: anyType}
	if f.repr(t).NumMethod() > 0 {
		return f.take(boxed, t)
	}
	return boxed.as(t)
}

// conversion returns t(x), with no Box made or opened.
func (f *function) conversion(x operand, t types.Type) operand {
	if x.code.Type == f.repr(t) {
		return x.as(t)
	}
	return f.apply(ir.Convert, t, x)
}

// asAny returns a value as an empty interface, with no Box made or opened.
func asAny(e *ir.Expr) *ir.Expr {
	if t := reflect.TypeFor[any](); e.Type != t {
		return ir.Apply(ir.Convert, t, e)
	}
	return e
}

// take returns x.(t), for an interface that is known to hold a t.
func (f *function) take(x operand, t types.Type) operand {
	taken := f.callRuntime((*rt.Type).Take, f.value(f.describe(t)), asAny(x.code))
	return f.conversion(operand{code: taken[0]}, t)
}

// assert returns x.(t).
func (f *function) assert(x operand, t types.Type) operand {
	taken := f.callRuntime((*rt.Type).Assert, f.value(f.describe(t)), asAny(x.code), f.value(f.typeName(x.typ)))
	return f.conversion(operand{code: taken[0]}, t)
}

// test returns the two values of x.(t).
func (f *function) test(x operand, t types.Type) []operand {
	x = f.save(x)
	v, done := f.copyOf(f.zero(t)), f.newLabel()
	ok := operand{code: f.callRuntime((*rt.Type).Holds, f.value(f.describe(t)), asAny(x.code))[0], typ: boolType, fixed: true}
	f.jumpIf(ok, false, done)
	f.store(v, f.take(x, t))
	f.land(done)
	return []operand{v, ok}
}
