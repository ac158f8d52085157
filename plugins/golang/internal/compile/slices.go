package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

func (c *compiler) make(to slot, e *ir.Expr) {
	t, site := e.Type, c.site
	sizes := append(c.values(e.Args), c.constant(intType, intType, nil))
	size := sizes[0]
	switch t.Kind() {
	case reflect.Slice:
		elem, capacity := descriptor(t.Elem()), sizes[len(e.Args)-1]
		c.emit(func(f *Frame) {
			f.site = site
			n, room := *at[int](f, size), *at[int](f, capacity)
			*at[slice](f, to) = slice{makeslice(elem, n, room), n, room}
		})
	case reflect.Map:
		typ := descriptor(t)
		c.emit(func(f *Frame) { *at[pointer](f, to) = makemap(typ, *at[int](f, size)) })
	default:
		both := reflect.ChanOf(reflect.BothDir, t.Elem())
		c.emit(func(f *Frame) {
			f.site = site
			*at[pointer](f, to) = reflect.MakeChan(both, *at[int](f, size)).UnsafePointer()
		})
	}
}

func (c *compiler) length(to slot, e *ir.Expr) {
	kind := e.Args[0].Type.Kind()
	if kind == reflect.Slice || kind == reflect.String {
		p := c.place(e.Args[0]).plus(word)
		if e.Op == ir.Cap {
			p = p.plus(word)
		}
		c.load(intType, to, p)
		return
	}
	// All maps keep their length in one place, and so do all channels.
	switch x := c.value(e.Args[0]); {
	case kind == reflect.Map:
		c.emit(func(f *Frame) { *at[int](f, to) = len(*at[map[int]int](f, x)) })
	case e.Op == ir.Len:
		c.emit(func(f *Frame) { *at[int](f, to) = len(*at[chan int](f, x)) })
	default:
		c.emit(func(f *Frame) { *at[int](f, to) = cap(*at[chan int](f, x)) })
	}
}

// slicing is a slice expression. All are slots but size.
type slicing struct {
	data, low, high, end, limit slot
	size                        uintptr // of an element
	bounds                      rt.Bounds
	site                        int32
}

func (s *slicing) raise(f *Frame) {
	f.site = s.site
	s.bounds.CheckSlice(*at[int](f, s.low), *at[int](f, s.high), *at[int](f, s.end), *at[int](f, s.limit))
}

func (s *slicing) cut(f *Frame) slice {
	low, high, end := *at[uint](f, s.low), *at[uint](f, s.high), *at[uint](f, s.end)
	if low > high || high > end || end > *at[uint](f, s.limit) {
		panic(s)
	}
	data := *at[pointer](f, s.data)
	if low < end { // or else the pointer might be past the array, and keep its neighbour alive
		data = add(data, uintptr(low)*s.size)
	}
	return slice{data, int(high - low), int(end - low)}
}

func (c *compiler) slice(to slot, e *ir.Expr) {
	list := e.Args[0]
	x := c.value(list)
	s := &slicing{data: x, low: c.constant(intType, intType, nil), high: x + word, limit: x + word, size: 1, site: c.site}
	switch list.Type.Kind() {
	case reflect.Slice:
		s.limit, s.size, s.bounds.OfSlice = x+2*word, e.Type.Elem().Size(), true
	case reflect.Pointer:
		n, array := list.Type.Elem().Len(), c.pointedBy(x)
		c.emit(func(f *Frame) { array.pointee(f) })
		s.limit = c.constant(n, intType, func() reflect.Value { return reflect.ValueOf(n) })
		s.high, s.size = s.limit, e.Type.Elem().Size()
	}
	s.end, s.bounds.Full = s.limit, e.Args[3] != nil
	for i, bound := range []*slot{&s.low, &s.high, &s.end} {
		if arg := e.Args[1+i]; arg != nil {
			*bound, s.bounds.Unsigned[i] = c.integer(arg), ir.IsUnsigned(arg.Type)
		}
	}
	if e.Type.Kind() == reflect.String {
		c.emit(func(f *Frame) {
			part := s.cut(f)
			*at[text](f, to) = text{part.data, part.len}
		})
	} else {
		c.emit(func(f *Frame) { *at[slice](f, to) = s.cut(f) })
	}
}

// grown returns s with n more elements, which the caller must set.
func grown(s slice, n int, elem pointer) slice {
	if s.len += n; uint(s.len) > uint(s.cap) {
		return growslice(s.data, s.len, s.cap, n, elem)
	}
	return s
}

func (c *compiler) append(to slot, e *ir.Expr) {
	t, args := e.Type.Elem(), c.values(e.Args)
	elem, list, added := descriptor(t), args[0], args[1:]
	if m := moverOf(t); m != nil && len(added) == 1 {
		c.emit(m.push(to, list, added[0], elem))
		return
	}
	size, site := t.Size(), c.site
	c.emit(func(f *Frame) {
		f.site = site
		s := grown(*at[slice](f, list), len(added), elem)
		for i, x := range added {
			typedmemmove(elem, add(s.data, uintptr(s.len-len(added)+i)*size), f.address(x))
		}
		*at[slice](f, to) = s
	})
}

// elementsAt returns the slice or string in a slot.
func elementsAt(f *Frame, s slot) slice {
	list := at[text](f, s)
	return slice{list.data, list.len, list.len}
}

func (c *compiler) appendAll(to slot, e *ir.Expr) {
	list, more, site := c.value(e.Args[0]), c.value(e.Args[1]), c.site
	elem, size := descriptor(e.Type.Elem()), e.Type.Elem().Size()
	c.emit(func(f *Frame) {
		f.site = site
		s, added := *at[slice](f, list), elementsAt(f, more)
		if n := s.len; added.len > 0 {
			s = grown(s, added.len, elem)
			typedslicecopy(elem, slice{add(s.data, uintptr(n)*size), added.len, added.len}, added)
		}
		*at[slice](f, to) = s
	})
}

func (c *compiler) copy(to slot, e *ir.Expr) {
	dst, src, elem := c.value(e.Args[0]), c.value(e.Args[1]), descriptor(e.Args[0].Type.Elem())
	c.emit(func(f *Frame) { *at[int](f, to) = typedslicecopy(elem, elementsAt(f, dst), elementsAt(f, src)) })
}
