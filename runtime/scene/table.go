package scene

import (
	"cmp"
	"iter"
	"slices"
)

// Table is one ID space. Its zero value is empty. Values lie side by side, in
// an order that depends only on the operations made, so pointers to them last
// until the next Put or Delete.
type Table[T any] struct {
	// pages fill one after another. Growth copies one page at most, where one
	// long slice would leave several times its size behind as garbage.
	pages [][]entry[T]
	count int
	index map[int]int32
	// next guesses that IDs are visited in the order of the last time, which
	// saves the map lookup for a server that moves everything on every tick.
	next int
	// writer becomes the owner of what is put or claimed, unless it is 0.
	writer Owner

	// An overlay reads through to base, except for the IDs in removed.
	base    *Table[T]
	removed map[int]bool
	// changed lists the IDs of an overlay's changes, in their order.
	changed []int
}

type entry[T any] struct {
	id    int
	owner Owner
	value T
}

const pageSize = 1024

func (t *Table[T]) at(i int) *entry[T] { return &t.pages[uint(i)/pageSize][uint(i)%pageSize] }

// overlay returns a table that starts as t and takes changes without passing
// them on. It is valid until t changes.
func (t *Table[T]) overlay() Table[T] { return Table[T]{base: t, removed: map[int]bool{}} }

func (t *Table[T]) guess(id int) *entry[T] {
	if t.next < t.count {
		if e := t.at(t.next); e.id == id {
			t.next++
			return e
		}
	}
	return nil
}

func (t *Table[T]) own(id int) *entry[T] {
	if v := t.guess(id); v != nil {
		return v
	}
	i, ok := t.index[id]
	if !ok {
		return nil
	}
	t.next = int(i) + 1
	return t.at(int(i))
}

// Get returns the value with an ID, for reading only, or nil.
func (t *Table[T]) Get(id int) *T {
	if e := t.own(id); e != nil {
		return &e.value
	}
	if t.base != nil && !t.removed[id] {
		return t.base.Get(id)
	}
	return nil
}

func (t *Table[T]) note(id int) {
	if t.base != nil {
		t.changed = append(t.changed, id)
	}
}

func (t *Table[T]) has(id int) bool { return t.Get(id) != nil }

func (t *Table[T]) setWriter(owner Owner) { t.writer = owner }

// Edit returns the value with an ID, to be changed, or nil.
func (t *Table[T]) Edit(id int) *T {
	t.note(id)
	if e := t.own(id); e != nil {
		return &e.value
	}
	if shared := t.Get(id); shared != nil {
		return t.Put(id, *shared)
	}
	return nil
}

// claim is Edit for a change that makes the value the writer's.
func (t *Table[T]) claim(id int) *T {
	t.note(id)
	e := t.guess(id)
	if e == nil {
		if e = t.own(id); e == nil {
			return t.Edit(id)
		}
	}
	if t.writer != 0 {
		e.owner = t.writer
	}
	return &e.value
}

// Put sets the value with an ID, and returns its place.
func (t *Table[T]) Put(id int, value T) *T {
	t.note(id)
	if e := t.own(id); e != nil {
		e.owner, e.value = cmp.Or(t.writer, e.owner), value
		return &e.value
	}
	if t.index == nil {
		t.index = map[int]int32{}
	}
	if t.pages == nil {
		t.pages = [][]entry[T]{nil} // most tables stay small
	} else if t.count == len(t.pages)*pageSize {
		t.pages = append(t.pages, make([]entry[T], 0, pageSize))
	}
	page := &t.pages[t.count/pageSize]
	*page = append(*page, entry[T]{id, t.writer, value})
	t.index[id] = int32(t.count)
	t.count++
	if t.base != nil && t.base.Get(id) != nil {
		t.removed[id] = true
	}
	return &t.at(t.count - 1).value
}

// Delete removes an ID, if it is there.
func (t *Table[T]) Delete(id int) {
	t.note(id)
	if t.base != nil && t.base.Get(id) != nil {
		t.removed[id] = true
	}
	i, ok := t.index[id]
	if !ok {
		return
	}
	t.count--
	last := t.at(t.count)
	*t.at(int(i)), t.index[last.id] = *last, i
	delete(t.index, id)
	*last = entry[T]{}
	page := &t.pages[t.count/pageSize]
	*page = (*page)[:len(*page)-1]
}

// Clear removes every ID.
func (t *Table[T]) Clear() { *t = Table[T]{writer: t.writer} }

// Len returns the number of IDs.
func (t *Table[T]) Len() int {
	if t.base != nil {
		return t.count + t.base.Len() - len(t.removed)
	}
	return t.count
}

// All yields every ID and its value. The loop must not Put or Delete.
func (t *Table[T]) All() iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		if t.base != nil {
			for i := range t.base.count {
				if e := t.base.at(i); !t.removed[e.id] && !yield(e.id, &e.value) {
					return
				}
			}
		}
		for i := range t.count {
			if e := t.at(i); !yield(e.id, &e.value) {
				return
			}
		}
	}
}

// Filter returns the chosen IDs in rising order.
func (t *Table[T]) Filter(chosen func(id int) bool) []int {
	var ids []int
	for id := range t.All() {
		if chosen(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// filterOwned is Filter by owner too.
func (t *Table[T]) filterOwned(chosen func(id int, owner Owner) bool) []int {
	return t.Filter(func(id int) bool {
		var owner Owner
		if e := t.own(id); e != nil {
			owner = e.owner
		}
		return chosen(id, owner)
	})
}

// IDs returns the IDs in rising order.
func (t *Table[T]) IDs() []int { return t.Filter(func(int) bool { return true }) }
