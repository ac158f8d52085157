package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// maxInlineElem is the size of the largest element that a map holds itself. The
// runtime's functions for particular keys need that.
const maxInlineElem = 128

// keyKind returns String or Uint64 if the runtime has functions for the keys of a map, and otherwise Invalid.
func keyKind(m reflect.Type) reflect.Kind {
	switch key := m.Key(); {
	case m.Elem().Size() > maxInlineElem:
	case key.Kind() == reflect.String:
		return reflect.String
	case ir.IsInteger(key) && key.Size() == 8:
		return reflect.Uint64
	}
	return reflect.Invalid
}

// find compiles the search for an entry, which sets the bool in found. It returns the value, or a zero.
func (c *compiler) find(e *ir.Expr, found slot) *place {
	t, site := e.Args[0].Type, c.site
	typ, m, key := descriptor(t), c.value(e.Args[0]), c.value(e.Args[1])
	zero, to := newObject(descriptor(e.Type)), c.temp(pointerType)
	result := func(f *Frame, value pointer, ok bool) {
		if !ok {
			value = zero
		}
		*at[pointer](f, to), *at[bool](f, found) = value, ok
	}
	switch keyKind(t) {
	case reflect.String:
		c.emit(func(f *Frame) {
			value, ok := mapaccessString(typ, *at[pointer](f, m), *at[string](f, key))
			result(f, value, ok)
		})
	case reflect.Uint64:
		c.emit(func(f *Frame) {
			value, ok := mapaccess64(typ, *at[pointer](f, m), *at[uint64](f, key))
			result(f, value, ok)
		})
	default:
		c.emit(func(f *Frame) {
			f.site = site
			value, ok := mapaccess(typ, *at[pointer](f, m), f.address(key))
			result(f, value, ok)
		})
	}
	return c.pointedBy(to)
}

func (c *compiler) entry(e *ir.Expr) *place { return c.find(e, c.temp(reflect.TypeFor[bool]())) }

func (c *compiler) lookup(s *ir.Stmt) {
	c.load(s.X.Type, c.value(s.To[0]), c.find(s.X, c.value(s.To[1])))
}

// newEntry returns an entry's value, after adding the entry if it is missing.
func (c *compiler) newEntry(e *ir.Expr) *place {
	t, site := e.Args[0].Type, c.site
	typ, m, key, to := descriptor(t), c.value(e.Args[0]), c.value(e.Args[1]), c.temp(pointerType)
	switch keyKind(t) {
	case reflect.String:
		c.emit(func(f *Frame) {
			f.site = site
			*at[pointer](f, to) = mapassignString(typ, *at[pointer](f, m), *at[string](f, key))
		})
	case reflect.Uint64:
		c.emit(func(f *Frame) {
			f.site = site
			*at[pointer](f, to) = mapassign64(typ, *at[pointer](f, m), *at[uint64](f, key))
		})
	default:
		c.emit(func(f *Frame) {
			f.site = site
			*at[pointer](f, to) = mapassign(typ, *at[pointer](f, m), f.address(key))
		})
	}
	return c.pointedBy(to)
}

func (c *compiler) delete(e *ir.Expr) {
	typ, m, key, site := descriptor(e.Args[0].Type), c.value(e.Args[0]), c.value(e.Args[1]), c.site
	c.emit(func(f *Frame) {
		f.site = site
		mapdelete(typ, *at[pointer](f, m), f.address(key))
	})
}

// nextEntry compiles a call of rt.NextEntry, and copies the key and the value without reflect.
func (c *compiler) nextEntry(s *ir.Stmt) {
	entries, more, entry := c.value(s.Args[0]), c.value(s.To[0]), c.temp(reflect.TypeFor[pair[pointer, pointer]]())
	c.emit(func(f *Frame) {
		it := *at[*reflect.MapIter](f, entries)
		*at[bool](f, more) = it.Next()
		*at[pair[pointer, pointer]](f, entry) = currentEntry(it)
	})
	found, rest := c.newBlock(), c.newBlock()
	c.branch(s.To[0], found, rest)
	c.start(found)
	for i, arg := range s.Args[1:] {
		if arg.Op != ir.Zero {
			to := arg.Args[0].Args[0] // within an address, within an interface
			c.load(to.Type, c.value(to), c.pointedBy(entry+uintptr(i)*word))
		}
	}
	c.jump(rest)
	c.start(rest)
}
