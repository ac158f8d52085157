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
		c.emit(arithmeticOf(e.Type).binary(e.Token, to, args[0], args[1], c.site))
	}
}

func isProduct(e *ir.Expr) bool { return e.Op == ir.Binary && e.Token == token.MUL }

// withProduct compiles a sum or difference that has a product as one step, and reports false for other operations.
func (c *compiler) withProduct(to slot, e *ir.Expr) bool {
	x, y, numbers := e.Args[0], e.Args[1], arithmeticOf(e.Type)
	switch {
	case e.Token != token.ADD && e.Token != token.SUB:
		return false
	case isProduct(y):
		other, factors := c.value(x), c.values(y.Args)
		c.emit(numbers.withProduct(e.Token, to, other, factors[0], factors[1]))
	case isProduct(x) && e.Token == token.ADD:
		factors, other := c.values(x.Args), c.value(y)
		c.emit(numbers.withProduct(e.Token, to, other, factors[0], factors[1]))
	default:
		return false
	}
	return true
}

// cannotPanic reports whether a Binary is safe for all operands.
func cannotPanic(e *ir.Expr) bool {
	return !e.IsComparison() && (e.Token != token.QUO && e.Token != token.REM || !ir.IsInteger(e.Type))
}

// update compiles p op= y, where e is the whole operation.
func (c *compiler) update(p *place, e *ir.Expr, y slot) {
	if e.Type.Kind() != reflect.String && e.Token == token.ADD && p.route != inFrame {
		c.emit(arithmeticOf(e.Type).addTo(p, y))
		return
	}
	x := c.temp(e.Type)
	c.load(e.Type, x, p)
	if e.Type.Kind() == reflect.String {
		c.emit(concatenation(x, []slot{x, y}))
	} else {
		c.emit(arithmeticOf(e.Type).binary(e.Token, x, x, y, c.site))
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
	var exit func(*Frame) *block
	switch {
	case e.Op == ir.Unary:
		c.branch(e.Args[0], no, yes)
		return
	case !e.IsComparison():
		x := c.value(e)
		exit = func(f *Frame) *block { return choose(*at[bool](f, x), yes, no) }
	case e.Token == token.EQL:
		exit = c.equal(e.Args[0], e.Args[1], yes, no)
	case e.Token == token.NEQ:
		exit = c.equal(e.Args[0], e.Args[1], no, yes)
	default:
		x, y := c.value(e.Args[0]), c.value(e.Args[1])
		if e.Token == token.GTR || e.Token == token.GEQ {
			x, y = y, x
		}
		exit = orderOf(e.Args[0].Type).less(e.Token == token.LEQ || e.Token == token.GEQ, x, y, yes, no)
	}
	c.block.exit, c.block = exit, nil
}

func isZero(e *ir.Expr) bool { return e.Op == ir.Zero || e.Op == ir.Const && e.Value.IsZero() }

func (c *compiler) equal(x, y *ir.Expr, yes, no *block) func(*Frame) *block {
	t, site := x.Type, c.site
	if x.Op == ir.Zero {
		x, y = y, x
	}
	switch kind := t.Kind(); {
	case ir.IsInteger(t) && isZero(y) && x.Op == ir.Binary && x.Token == token.AND:
		args := c.values(x.Args)
		return bitsOf(t).disjoint(args[0], args[1], yes, no)
	case kind == reflect.Bool:
		return equal[bool](c.value(x), c.value(y), yes, no)
	case kind == reflect.String:
		return equal[string](c.value(x), c.value(y), yes, no)
	case kind <= reflect.Complex128:
		return arithmeticOf(t).equal(c.value(x), c.value(y), yes, no)
	case kind != reflect.Struct && kind != reflect.Array && (kind != reflect.Interface || y.Op == ir.Zero):
		// The first word tells whether a slice or an interface is nil.
		return equal[pointer](c.valueAt(pointerType, c.place(x)), c.value(y), yes, no)
	case kind == reflect.Interface:
		a, b := c.value(ir.Apply(ir.Convert, anyType, x)), c.value(ir.Apply(ir.Convert, anyType, y))
		return func(f *Frame) *block {
			f.site = site
			return choose(*at[any](f, a) == *at[any](f, b), yes, no)
		}
	}
	a, b, typ := c.value(x), c.value(y), descriptor(t)
	if isDirect(t) {
		return equal[pointer](a, b, yes, no)
	}
	return func(f *Frame) *block {
		f.site = site
		return choose(cast[any](iface{typ, f.address(a)}) == cast[any](iface{typ, f.address(b)}), yes, no)
	}
}

//go:noinline
func equal[T comparable](x, y slot, yes, no *block) func(*Frame) *block {
	return func(f *Frame) *block {
		if *at[T](f, x) == *at[T](f, y) {
			return yes
		}
		return no
	}
}

func choose(condition bool, yes, no *block) *block {
	if condition {
		return yes
	}
	return no
}
