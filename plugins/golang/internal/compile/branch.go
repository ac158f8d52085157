package compile

import (
	"go/token"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// truth stores the result of a comparison.
func (c *compiler) truth(to slot, e *ir.Expr) {
	yes, no, rest := c.newBlock(), c.newBlock(), c.newBlock()
	c.branch(e, yes, no)
	c.start(yes)
	c.emit(func(f *Frame) { *at[bool](f, to) = true })
	c.jump(rest)
	c.start(no)
	c.emit(func(f *Frame) { *at[bool](f, to) = false })
	c.jump(rest)
	c.start(rest)
}

// branch ends the current block with a test of a condition.
func (c *compiler) branch(e *ir.Expr, yes, no *block) {
	var cond condition
	opposite := false
	switch {
	case e.Op == ir.Unary:
		c.branch(e.Args[0], no, yes)
		return
	case !e.IsComparison():
		cond = condition{test: isTrue, left: c.value(e)}
	case e.Token == token.EQL || e.Token == token.NEQ:
		cond, opposite = c.equal(e.Args[0], e.Args[1]), e.Token == token.NEQ
	default:
		cond, opposite = c.order(e)
	}
	if opposite {
		yes, no = no, yes
	}
	c.block.exit, c.block = exit{cond, yes, no}, nil
}

func when(holds func(*Frame) bool) condition { return condition{test: byClosure, holds: holds} }

// order returns the condition of <, <=, > or >=, or else its opposite.
func (c *compiler) order(e *ir.Expr) (cond condition, opposite bool) {
	x, y := c.value(e.Args[0]), c.value(e.Args[1])
	if e.Token == token.GTR || e.Token == token.GEQ {
		x, y = y, x
	}
	switch t, orEqual := e.Args[0].Type, e.Token == token.LEQ || e.Token == token.GEQ; {
	case sizedKind(t) == reflect.Int64 && orEqual:
		return condition{test: lessInt, left: y, right: x}, true
	case sizedKind(t) == reflect.Int64:
		return condition{test: lessInt, left: x, right: y}, false
	case t.Kind() == reflect.Float64 && !orEqual:
		return condition{test: lessFloat, left: x, right: y}, false
	default:
		return orderOf(t).less(orEqual, x, y), false
	}
}

func (c *compiler) equal(x, y *ir.Expr) condition {
	t, site := x.Type, c.site
	if x.Op == ir.Zero {
		x, y = y, x
	}
	switch kind := t.Kind(); {
	case ir.IsInteger(t) && t.Size() == word:
		return condition{test: equalWord, left: c.value(x), right: c.value(y)}
	case kind == reflect.Bool:
		return equal[bool](c.value(x), c.value(y))
	case kind == reflect.String:
		return equal[string](c.value(x), c.value(y))
	case kind <= reflect.Complex128:
		return arithmeticOf(t).equal(c.value(x), c.value(y))
	case kind != reflect.Struct && kind != reflect.Array && (kind != reflect.Interface || y.Op == ir.Zero):
		// The first word tells whether a slice or an interface is nil.
		return condition{test: equalWord, left: c.valueAt(pointerType, c.place(x)), right: c.value(y)}
	case kind == reflect.Interface:
		a, b := c.value(ir.Apply(ir.Convert, anyType, x)), c.value(ir.Apply(ir.Convert, anyType, y))
		return when(func(f *Frame) bool {
			f.site = site
			return *at[any](f, a) == *at[any](f, b)
		})
	}
	a, b, typ := c.value(x), c.value(y), descriptor(t)
	if isDirect(t) {
		return condition{test: equalWord, left: a, right: b}
	}
	return when(func(f *Frame) bool {
		f.site = site
		return cast[any](iface{typ, f.address(a)}) == cast[any](iface{typ, f.address(b)})
	})
}

//go:noinline
func equal[T comparable](x, y slot) condition {
	return when(func(f *Frame) bool { return *at[T](f, x) == *at[T](f, y) })
}
