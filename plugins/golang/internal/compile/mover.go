package compile

import "reflect"

// mover makes the steps that copy values of one layout.
type mover interface {
	// name is part of the names of its steps.
	name() string
	move(to, from slot) op
	load(to slot, p *place) op
	store(p *place, from slot) op
	// push is to = append(list, x).
	push(to, list, x slot, elem pointer) op
}

type (
	// Structs of up to four fields are copied in registers.
	pair[A, B any] struct {
		A A
		B B
	}
	triple[A, B, C any] struct {
		A A
		B B
		C C
	}
	vector      struct{ X, Y, Z uint64 }
	quad[T any] struct{ A, B, C, D T }
)

// layoutKey is the size of a value in bytes, and which of its words are pointers.
type layoutKey struct {
	size uintptr
	mask uint
}

var movers = map[layoutKey]mover{
	{1, 0}:  movesOf[uint8]{},
	{2, 0}:  movesOf[uint16]{},
	{4, 0}:  movesOf[uint32]{},
	{8, 0}:  movesOf[uint64]{},
	{12, 0}: movesOf[triple[uint32, uint32, uint32]]{},
	{16, 0}: movesOf[pair[uint64, uint64]]{},
	{24, 0}: movesOf[vector]{},
	{32, 0}: movesOf[quad[uint64]]{},
	{48, 0}: movesOf[[6]uint64]{},

	{word, 0b1}:       movesOf[pointer]{},
	{2 * word, 0b01}:  movesOf[text]{},
	{2 * word, 0b10}:  movesOf[pair[uintptr, pointer]]{},
	{2 * word, 0b11}:  movesOf[iface]{},
	{3 * word, 0b001}: movesOf[slice]{},
}

// moverOf returns nil for a type that the runtime has to copy.
func moverOf(t reflect.Type) mover {
	if words(t) > maxWords {
		return nil
	}
	return movers[layoutKey{t.Size(), pointerMask(t)}]
}

type movesOf[T any] struct{}

func (movesOf[T]) name() string { return reflect.TypeFor[T]().Name() }

//go:noinline
func (movesOf[T]) move(to, from slot) op {
	return func(f *Frame) { *at[T](f, to) = *at[T](f, from) }
}

//go:noinline
func (movesOf[T]) load(to slot, p *place) op {
	if p.route == byIndex {
		return func(f *Frame) { *at[T](f, to) = *(*T)(p.element(f, p.elements(f))) }
	}
	return func(f *Frame) { *at[T](f, to) = *(*T)(p.pointee(f)) }
}

//go:noinline
func (movesOf[T]) store(p *place, from slot) op {
	if p.route == byIndex {
		return func(f *Frame) { *(*T)(p.element(f, p.elements(f))) = *at[T](f, from) }
	}
	return func(f *Frame) { *(*T)(p.pointee(f)) = *at[T](f, from) }
}

//go:noinline
func (movesOf[T]) push(to, list, x slot, elem pointer) op {
	return func(f *Frame) {
		s := grown(*at[slice](f, list), 1, elem)
		cast[[]T](s)[s.len-1] = *at[T](f, x)
		*at[slice](f, to) = s
	}
}
