package compile

import (
	"reflect"
	"strconv"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// layout is an object being laid out: a frame or a closure. Each variable starts at a
// word and fills whole words, so that it can be copied by words.
type layout struct {
	size   uintptr
	fields []reflect.StructField // up to the last variable that has pointers
	filled uintptr               // the size of those
}

func newLayout(header reflect.Type) *layout {
	l := &layout{}
	l.add(header)
	return l
}

func words(t reflect.Type) uintptr { return (t.Size() + word - 1) / word }

func (l *layout) add(t reflect.Type) slot {
	s := l.size
	l.size += max(words(t), 1) * word
	if hasPointers(t) {
		l.pad(s)
		l.field(t)
	}
	return s
}

func (l *layout) field(t reflect.Type) {
	l.fields = append(l.fields, reflect.StructField{Name: "F" + strconv.Itoa(len(l.fields)), Type: t})
	l.filled += t.Size()
}

func (l *layout) pad(size uintptr) {
	if size > l.filled {
		l.field(reflect.ArrayOf(int((size-l.filled)/word), reflect.TypeFor[uintptr]()))
	}
}

// finish returns the object's type.
func (l *layout) finish() pointer {
	l.pad(l.size)
	return descriptor(reflect.StructOf(l.fields))
}

// frameLayout starts the frame of any function of type t. The first parameter comes
// last, so that methods of different receivers agree on all the other slots.
func frameLayout(t reflect.Type) (l *layout, params, results []slot) {
	l = newLayout(reflect.TypeFor[Frame]())
	for r := range t.Outs() {
		results = append(results, l.add(r))
	}
	params = make([]slot, t.NumIn())
	for i := len(params) - 1; i >= 0; i-- {
		params[i] = l.add(t.In(i))
	}
	return l, params, results
}

func closureLayout(fn *ir.Func) (l *layout, captures []slot) {
	l = newLayout(reflect.TypeFor[closure]())
	return l, addCaptures(l, fn)
}

func addCaptures(l *layout, fn *ir.Func) (captures []slot) {
	for _, v := range fn.Captures {
		captures = append(captures, l.add(v.Type))
	}
	return captures
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

// maxWords is the size of the largest value that is handled a word at a time.
const maxWords = 16

// pointerMask has a bit for each word of a value that is a pointer. The value has at most maxWords.
func pointerMask(t reflect.Type) (mask uint) {
	switch {
	case !hasPointers(t):
		return 0
	case t.Kind() == reflect.Interface:
		return 0b11
	case t.Kind() != reflect.Array && t.Kind() != reflect.Struct:
		return 1
	}
	for i := range numParts(t) {
		part, offset := ir.PartType(t, i)
		mask |= pointerMask(part) << (offset / word)
	}
	return mask
}

func numParts(t reflect.Type) int {
	if t.Kind() == reflect.Array {
		return t.Len()
	}
	return t.NumField()
}

// moves copies values from one object to another.
type moves struct {
	scalars, pointers []move
	large             []largeMove
}

type move struct{ to, from slot }

type largeMove struct {
	move
	typ pointer
}

// add includes a value whose destination fills whole words.
func (m *moves) add(t reflect.Type, to, from slot) {
	if words(t) > maxWords {
		m.large = append(m.large, largeMove{move{to, from}, descriptor(t)})
		return
	}
	mask := pointerMask(t)
	for i := range words(t) {
		if one := (move{to + i*word, from + i*word}); mask>>i&1 != 0 {
			m.pointers = append(m.pointers, one)
		} else {
			m.scalars = append(m.scalars, one)
		}
	}
}

func (m *moves) copy(to, from pointer) {
	for _, one := range m.scalars {
		*in[uintptr](to, one.to) = *in[uintptr](from, one.from)
	}
	for _, one := range m.pointers {
		*in[pointer](to, one.to) = *in[pointer](from, one.from)
	}
	for _, one := range m.large {
		typedmemmove(one.typ, add(to, one.to), add(from, one.from))
	}
}

// pointerSlots lists the pointers in a frame.
type pointerSlots struct {
	words []slot
	large []largeMove
}

func (p *pointerSlots) add(t reflect.Type, s slot) {
	if hasPointers(t) {
		var m moves
		m.add(t, s, s)
		for _, one := range m.pointers {
			p.words = append(p.words, one.to)
		}
		p.large = append(p.large, m.large...)
	}
}
