package compile

import (
	"go/token"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// operation compiles an operator, min or max.
func (c *compiler) operation(to slot, e *ir.Expr) {
	switch {
	case e.IsComparison():
		c.truth(to, e)
	case e.Token == token.NOT:
		x := c.value(e.Args[0])
		c.emit(func(f *Frame) { *at[bool](f, to) = !*at[bool](f, x) })
	case e.Op == ir.Unary:
		c.emit(arithmeticOf(e.Type).unary(e.Token, to, c.value(e.Args[0])))
	case e.Op != ir.Binary:
		args := c.values(e.Args)
		c.emit(orderOf(e.Type).extreme(e.Op == ir.Max, to, args[0], args[1]))
	case e.Type.Kind() == reflect.String:
		c.concatenate(to, e)
	case !c.withProduct(to, e):
		args := c.values(e.Args)
		c.binary(e, to, args[0], args[1])
	}
}

// binary compiles the operator of e, for numbers that are in slots.
func (c *compiler) binary(e *ir.Expr, to, x, y slot) {
	o := &operands{to: to, x: x, y: y, place: place{site: c.site}}
	c.emitNamed(e.Token.String()+" "+sizedKind(e.Type).String(), o, arithmeticOf(e.Type).binary(e.Token, o))
}

func isProduct(e *ir.Expr) bool { return e.Op == ir.Binary && e.Token == token.MUL }

// withProduct compiles a sum or difference that has a product as one step, and reports false for other operations.
func (c *compiler) withProduct(to slot, e *ir.Expr) bool {
	var other slot
	var factors []slot
	switch x, y := e.Args[0], e.Args[1]; {
	case e.Token != token.ADD && e.Token != token.SUB:
		return false
	case isProduct(y):
		other, factors = c.value(x), c.values(y.Args)
	case isProduct(x) && e.Token == token.ADD:
		factors, other = c.values(x.Args), c.value(y)
	default:
		return false
	}
	o := &operands{to: to, x: other, y: factors[0], z: factors[1]}
	c.emitNamed(e.Token.String()+"* "+sizedKind(e.Type).String(), o, arithmeticOf(e.Type).withProduct(e.Token, to, o.x, o.y, o.z))
	return true
}

// cannotPanic reports whether a Binary is safe for all operands.
func cannotPanic(e *ir.Expr) bool {
	return !e.IsComparison() && (e.Token != token.QUO && e.Token != token.REM || !ir.IsInteger(e.Type))
}

// update compiles p op= y, where e is the whole operation.
func (c *compiler) update(p *place, e *ir.Expr, y slot) {
	if e.Type.Kind() != reflect.String && e.Token == token.ADD && p.route != inFrame {
		c.emitNamed("add to "+routeNames[p.route]+sizedKind(e.Type).String(), &operands{x: y, place: *p}, arithmeticOf(e.Type).addTo(p, y))
		return
	}
	x := c.temp(e.Type)
	c.load(e.Type, x, p)
	if e.Type.Kind() == reflect.String {
		c.emit(concatenation(x, []slot{x, y}))
	} else {
		c.binary(e, x, x, y)
	}
	c.store(e.Type, p, x)
}

// concatenate joins a chain of strings at once.
func (c *compiler) concatenate(to slot, e *ir.Expr) {
	var parts []slot
	var collect func(e *ir.Expr)
	collect = func(e *ir.Expr) {
		if e.Op == ir.Binary {
			collect(e.Args[0])
			collect(e.Args[1])
		} else {
			parts = append(parts, c.value(e))
		}
	}
	collect(e)
	c.emit(concatenation(to, parts))
}

//go:noinline
func concatenation(to slot, parts []slot) op {
	if x, y := parts[0], parts[1]; len(parts) == 2 {
		return func(f *Frame) { *at[string](f, to) = *at[string](f, x) + *at[string](f, y) }
	}
	return func(f *Frame) {
		size := 0
		for _, s := range parts {
			size += len(*at[string](f, s))
		}
		joined := make([]byte, 0, size)
		for _, s := range parts {
			joined = append(joined, *at[string](f, s)...)
		}
		*at[string](f, to) = cast[string](joined)
	}
}
