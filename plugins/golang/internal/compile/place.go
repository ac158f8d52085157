package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// route says how a place is reached.
type route int

const (
	inFrame   route = iota // the slot at offset
	byPointer              // offset bytes past the pointer in base
	byIndex                // offset bytes into an element of the slice or array that is list bytes past that pointer
)

// routeNames are parts of the names of steps.
var routeNames = [...]string{byPointer: "pointee ", byIndex: "element "}

// place is where a value is. A step that loads or stores there makes the checks itself.
type place struct {
	base, index        slot
	list, size, offset uintptr
	length             int // of an array, or -1 for a slice or string
	route              route
	site               int32
	bounds             rt.Bounds
}

func (p *place) pointee(f *Frame) pointer {
	object := *at[pointer](f, p.base)
	if object == nil {
		panic(p)
	}
	return add(object, p.offset)
}

// elements returns the start and length of the list of a place that is reached by an index.
func (p *place) elements(f *Frame) text {
	object := *at[pointer](f, p.base)
	if object == nil {
		panic(p)
	}
	if p.length < 0 {
		return *in[text](object, p.list)
	}
	return text{add(object, p.list), p.length}
}

// element is apart from elements so that Go inlines both.
func (p *place) element(f *Frame, list text) pointer {
	i := *at[uintptr](f, p.index)
	if i >= uintptr(list.len) {
		panic(p)
	}
	return add(list.data, i*p.size+p.offset)
}

func (p *place) raise(f *Frame) {
	if f.site = p.site; *at[pointer](f, p.base) == nil {
		panic(rt.ErrNilPointer)
	}
	p.bounds.CheckIndex(*at[int](f, p.index), p.elements(f).len)
}

func (c *compiler) pointedBy(s slot) *place { return &place{route: byPointer, base: s, site: c.site} }

// place compiles all but the last step of reaching e. What is not in memory is put in a temporary.
func (c *compiler) place(e *ir.Expr) *place {
	switch e.Op {
	case ir.Deref:
		return c.pointedBy(c.value(e.Args[0]))
	case ir.Field:
		_, offset := ir.PartType(e.Args[0].Type, e.Indexes[0])
		return c.place(e.Args[0]).plus(offset)
	case ir.Index:
		return c.element(e)
	case ir.Entry:
		return c.entry(e)
	}
	return &place{offset: c.value(e)}
}

func (p place) plus(offset uintptr) *place {
	p.offset += offset
	return &p
}

func (c *compiler) element(e *ir.Expr) *place {
	list, index := e.Args[0], e.Args[1]
	p := c.place(list)
	if list.Type.Kind() == reflect.Array && index.Op == ir.Const {
		if i := index.Value.Convert(intType).Int(); 0 <= i && i < int64(list.Type.Len()) {
			return p.plus(uintptr(i) * e.Type.Size())
		}
	}
	p = c.throughPointer(p)
	element := &place{route: byIndex, length: -1, base: p.base, list: p.offset, index: c.integer(index), size: e.Type.Size(), site: c.site}
	element.bounds.Unsigned[0] = ir.IsUnsigned(index.Type)
	if list.Type.Kind() == reflect.Array {
		element.length = list.Type.Len()
	}
	return element
}

// throughPointer returns the same place with the route byPointer.
func (c *compiler) throughPointer(p *place) *place {
	switch p.route {
	case inFrame:
		return c.pointedBy(selfSlot).plus(p.offset)
	case byPointer:
		return p
	}
	return c.pointedBy(c.pinned(p))
}

func (c *compiler) addressOf(to slot, p *place) {
	switch p.route {
	case inFrame:
		c.addressOf(to, c.throughPointer(p))
	case byPointer:
		c.emit(func(f *Frame) { *at[pointer](f, to) = p.pointee(f) })
	case byIndex:
		c.emitNamed("address element Pointer", &operands{to: to, place: *p}, func(f *Frame) { *at[pointer](f, to) = p.element(f, p.elements(f)) })
	}
}

func (c *compiler) load(t reflect.Type, to slot, p *place) {
	if p.route == inFrame {
		c.move(t, to, p.offset)
	} else if m := moverOf(t); m != nil {
		c.emitNamed("load "+routeNames[p.route]+m.name(), &operands{to: to, place: *p}, m.load(to, p))
	} else {
		typ, p := descriptor(t), c.throughPointer(p)
		c.emit(func(f *Frame) { typedmemmove(typ, f.address(to), p.pointee(f)) })
	}
}

func (c *compiler) store(t reflect.Type, p *place, from slot) {
	if p.route == inFrame {
		c.move(t, p.offset, from)
	} else if m := moverOf(t); m != nil {
		c.emitNamed("store "+routeNames[p.route]+m.name(), &operands{x: from, place: *p}, m.store(p, from))
	} else {
		typ, p := descriptor(t), c.throughPointer(p)
		c.emit(func(f *Frame) { typedmemmove(typ, p.pointee(f), f.address(from)) })
	}
}

func (c *compiler) move(t reflect.Type, to, from slot) {
	if to == from || t.Size() == 0 {
		return
	}
	if m := moverOf(t); m != nil {
		c.emitNamed("move "+m.name(), &operands{to: to, x: from}, m.move(to, from))
		return
	}
	typ := descriptor(t)
	c.emit(func(f *Frame) { typedmemmove(typ, f.address(to), f.address(from)) })
}

// clear stores the zero value.
func (c *compiler) clear(t reflect.Type, p *place) {
	if moverOf(t) != nil {
		c.store(t, p, c.constant(t, t, nil))
		return
	}
	typ := descriptor(t)
	p = c.throughPointer(p)
	c.emit(func(f *Frame) { typedmemclr(typ, p.pointee(f)) })
}

func isPlace(e *ir.Expr) bool {
	return e.Op == ir.Deref || e.Op == ir.Field || e.Op == ir.Index || e.Op == ir.Entry
}

// inSlot reports whether a place is a fixed part of a variable, so that reaching it takes no step.
func inSlot(e *ir.Expr) bool { return e.Whole().Op == ir.Var }

func (c *compiler) assign(s *ir.Stmt) {
	switch to, x := s.To[0], s.X; {
	case inSlot(to):
		c.into(c.value(to), x)
	case s.IsUpdate() && cannotPanic(x):
		y := c.value(x.Args[1])
		c.update(c.destination(to), x, y)
	case x.Op == ir.Zero:
		c.clear(x.Type, c.destination(to))
	case isPlace(x) && moverOf(x.Type) == nil && to.Op != ir.Entry:
		from := c.pinned(c.place(x))
		c.copyLarge(x.Type, c.place(to), from)
	default:
		value := c.value(x)
		c.store(x.Type, c.destination(to), value)
	}
}

// pinned makes the checks of a place now, and returns the slot that then has its address.
func (c *compiler) pinned(p *place) slot {
	s := c.temp(pointerType)
	c.addressOf(s, p)
	return s
}

// copyLarge stores the value that a slot points to, with no copy in between.
func (c *compiler) copyLarge(t reflect.Type, p *place, from slot) {
	typ := descriptor(t)
	p = c.throughPointer(p)
	c.emit(func(f *Frame) { typedmemmove(typ, p.pointee(f), *at[pointer](f, from)) })
}

// destination is place for storing, which adds an entry to its map.
func (c *compiler) destination(e *ir.Expr) *place {
	if e.Op == ir.Entry {
		return c.newEntry(e)
	}
	return c.place(e)
}
