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
	var end exit
	switch {
	case e.Op == ir.Unary:
		c.branch(e.Args[0], no, yes)
		return
	case !e.IsComparison():
		end = exit{test: isTrue, left: c.value(e), equal: yes, other: no}
	case e.Token == token.EQL || e.Token == token.NEQ:
		if e.Token == token.NEQ {
			yes, no = no, yes
		}
		end = c.equal(e.Args[0], e.Args[1])
		end.less, end.equal, end.other = no, yes, no
	default:
		end = c.order(e, yes, no)
	}
	c.block.exit, c.block = end, nil
}

func when(holds func(*Frame) bool) exit { return exit{test: byClosure, holds: holds} }

// order returns the exit for <, <=, > or >=.
func (c *compiler) order(e *ir.Expr, yes, no *block) exit {
	t, x, y := e.Args[0].Type, c.value(e.Args[0]), c.value(e.Args[1])
	if e.Token == token.GTR || e.Token == token.GEQ {
		x, y = y, x
	}
	orEqual := e.Token == token.LEQ || e.Token == token.GEQ
	end := exit{test: compareInt, left: x, right: y, less: yes, equal: yes, other: no}
	switch isInt := sizedKind(t) == sizedKind(intType); {
	case isInt && !orEqual:
		end.equal = no
	case isInt:
	case t.Kind() == reflect.Float64 && !orEqual:
		end.test = lessFloat
	default:
		end.test, end.holds = byClosure, orderOf(t).less(orEqual, x, y)
	}
	return end
}

// equal returns the test for ==, without its blocks.
func (c *compiler) equal(x, y *ir.Expr) exit {
	t, site := x.Type, c.site
	if x.Op == ir.Zero {
		x, y = y, x
	}
	switch kind := t.Kind(); {
	case ir.IsInteger(t) && t.Size() == word:
		return exit{test: compareInt, left: c.value(x), right: c.value(y)}
	case kind == reflect.Bool:
		return equal[bool](c.value(x), c.value(y))
	case kind == reflect.String:
		return equal[string](c.value(x), c.value(y))
	case kind <= reflect.Complex128:
		return arithmeticOf(t).equal(c.value(x), c.value(y))
	case kind != reflect.Struct && kind != reflect.Array && (kind != reflect.Interface || y.Op == ir.Zero):
		// The first word tells whether a slice or an interface is nil.
		return exit{test: compareInt, left: c.valueAt(pointerType, c.place(x)), right: c.value(y)}
	case kind == reflect.Interface:
		a, b := c.value(ir.Apply(ir.Convert, anyType, x)), c.value(ir.Apply(ir.Convert, anyType, y))
		return when(func(f *Frame) bool {
			f.site = site
			return *at[any](f, a) == *at[any](f, b)
		})
	}
	a, b, typ := c.value(x), c.value(y), descriptor(t)
	if isDirect(t) {
		return exit{test: compareInt, left: a, right: b}
	}
	return when(func(f *Frame) bool {
		f.site = site
		return cast[any](iface{typ, f.address(a)}) == cast[any](iface{typ, f.address(b)})
	})
}

//go:noinline
func equal[T comparable](x, y slot) exit {
	return when(func(f *Frame) bool { return *at[T](f, x) == *at[T](f, y) })
}
