package compile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

var (
	anyType     = reflect.TypeFor[any]()
	intType     = reflect.TypeFor[int]()
	pointerType = reflect.TypeFor[pointer]()
)

// value compiles an expression, and returns the slot that then has its value. That may be a variable's own.
func (c *compiler) value(e *ir.Expr) slot {
	switch {
	case e.Op == ir.Var:
		if _, ok := c.vars[e]; !ok {
			c.vars[e] = c.variable(e.Type)
		}
		return c.vars[e]
	case e.Op == ir.Const:
		return c.constant(e, e.Type, func() reflect.Value { return e.Value })
	case e.Op == ir.Zero && words(e.Type) <= maxWords:
		return c.constant(e.Type, e.Type, nil)
	case e.Op == ir.Closure && len(e.Args) == 0:
		return c.constant(e.Func, e.Type, func() reflect.Value { return c.fn.program.Closure(e.Func, nil) })
	case e.Op == ir.Convert && sameBits(e.Args[0].Type, e.Type):
		return c.value(e.Args[0])
	case e.Op == ir.Convert && e.Args[0].Op == ir.Const && e.Type.Kind() == reflect.Interface:
		return c.constant(e, e.Type, func() reflect.Value { return e.Args[0].Value })
	case e.Op == ir.Len && e.Args[0].Type.Kind() != reflect.Map && e.Args[0].Type.Kind() != reflect.Chan:
		return c.valueAt(intType, c.place(e.Args[0]).plus(word))
	case isPlace(e):
		return c.valueAt(e.Type, c.place(e))
	}
	s := c.temp(e.Type)
	c.into(s, e)
	return s
}

func (c *compiler) valueAt(t reflect.Type, p *place) slot {
	if p.route == inFrame {
		return p.offset
	}
	s := c.temp(t)
	c.load(t, s, p)
	return s
}

func (c *compiler) values(es []*ir.Expr) []slot {
	slots := make([]slot, len(es))
	for i, e := range es {
		slots[i] = c.value(e)
	}
	return slots
}

// integer is value for an index of any type, which it makes an int.
func (c *compiler) integer(e *ir.Expr) slot { return c.value(ir.Apply(ir.Convert, intType, e)) }

// reads reports whether e uses any of the bytes of the frame from start up to end.
func (c *compiler) reads(e *ir.Expr, start, end slot) bool {
	if e != nil && inSlot(e) {
		s := c.value(e)
		return s < end && start < s+e.Type.Size()
	}
	return e != nil && slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return c.reads(arg, start, end) })
}

// fitsInPlace reports whether a struct or array can be built in a slot a part at a time: whether no part reads one that is set before it.
func (c *compiler) fitsInPlace(to slot, e *ir.Expr) bool {
	inOrder := len(e.Args) == numParts(e.Type) && slices.IsSorted(e.Indexes)
	for i, arg := range e.Args {
		set := e.Type.Size()
		if inOrder {
			_, set = ir.PartType(e.Type, i)
		}
		if set > 0 && c.reads(arg, to, to+set) {
			return false
		}
	}
	return true
}

// into compiles an expression whose value goes in a slot. The expression may read that slot.
func (c *compiler) into(to slot, e *ir.Expr) {
	switch e.Op {
	case ir.Var, ir.Const:
		c.move(e.Type, to, c.value(e))
	case ir.Zero:
		c.clear(e.Type, &place{offset: to})
	case ir.Deref, ir.Field, ir.Index, ir.Entry:
		c.load(e.Type, to, c.place(e))
	case ir.Addr:
		c.addressOf(to, c.place(e.Args[0]))
	case ir.Unary, ir.Binary, ir.Min, ir.Max:
		c.operation(to, e)
	case ir.Real, ir.Imag, ir.Complex:
		c.complex(to, e)
	case ir.Convert:
		c.convert(to, e)
	case ir.Literal:
		c.literal(to, e)
	case ir.New:
		c.new(to, e.Args[0])
	case ir.Make:
		c.make(to, e)
	case ir.Len, ir.Cap:
		c.length(to, e)
	case ir.Slice:
		c.slice(to, e)
	case ir.Append:
		c.append(to, e)
	case ir.AppendAll:
		c.appendAll(to, e)
	case ir.Copy:
		c.copy(to, e)
	case ir.Closure:
		c.closure(to, e)
	default:
		panic(fmt.Sprint("unknown operation ", e.Op))
	}
}

func (c *compiler) complex(to slot, e *ir.Expr) {
	args := c.values(e.Args)
	switch e.Op {
	case ir.Real:
		c.move(e.Type, to, args[0])
	case ir.Imag:
		c.move(e.Type, to, args[0]+e.Type.Size())
	default:
		part, whole := e.Args[0].Type, c.temp(e.Type)
		c.move(part, whole, args[0])
		c.move(part, whole+part.Size(), args[1])
		c.move(e.Type, to, whole)
	}
}

func (c *compiler) literal(to slot, e *ir.Expr) {
	switch {
	case e.Type.Kind() == reflect.Slice:
		n, elem, data := e.LiteralLen(), descriptor(e.Type.Elem()), c.temp(pointerType)
		c.emit(func(f *Frame) { *at[pointer](f, data) = makeslice(elem, n, n) })
		c.fill(c.pointedBy(data), e)
		c.emit(func(f *Frame) { *at[slice](f, to) = slice{*at[pointer](f, data), n, n} })
	case !c.fitsInPlace(to, e):
		c.move(e.Type, to, c.value(e))
	default:
		if len(e.Args) < numParts(e.Type) {
			c.clear(e.Type, &place{offset: to})
		}
		for i, arg := range e.Args {
			_, offset := ir.PartType(e.Type, e.Indexes[i])
			c.released(func() { c.into(to+offset, arg) })
		}
	}
}

// fill stores the parts of a Literal in new memory.
func (c *compiler) fill(p *place, e *ir.Expr) {
	for i, arg := range e.Args {
		_, offset := ir.PartType(e.Type, e.Indexes[i])
		c.released(func() { c.initialise(p.plus(offset), arg) })
	}
}

// initialise stores a value in memory that is zero, and that nothing else can see.
func (c *compiler) initialise(p *place, e *ir.Expr) {
	switch {
	case e.Op == ir.Zero:
	case e.Op == ir.Literal && e.Type.Kind() != reflect.Slice:
		c.fill(p, e)
	case isPlace(e) && moverOf(e.Type) == nil:
		c.copyLarge(e.Type, p, c.pinned(c.place(e)))
	default:
		c.store(e.Type, p, c.value(e))
	}
}

func (c *compiler) new(to slot, e *ir.Expr) {
	typ, object := descriptor(e.Type), to
	if c.reads(e, to, to+word) {
		object = c.temp(pointerType)
	}
	c.emit(func(f *Frame) { *at[pointer](f, object) = newObject(typ) })
	c.initialise(c.pointedBy(object), e)
	c.move(pointerType, to, object)
}
