package bvh

// Index is a tree over boxes that come, move and go. Those that have changed since the tree
// was built are tested one by one, until that has cost as much as building it anew.
// Its zero value is empty. It is for one goroutine at a time.
type Index struct {
	slots   map[int]int32
	entries []entry
	tree    Tree
	// moved lists the slots whose boxes differ from the tree's, and tested counts the tests of them.
	moved  []int32
	tested int
}

type entry struct {
	id    int
	box   Box
	moved bool
}

// Set gives an ID a box.
func (x *Index) Set(id int, box Box) {
	slot, known := x.slots[id]
	if !known {
		if box == Empty {
			return
		}
		if x.slots == nil {
			x.slots = map[int]int32{}
		}
		slot, x.slots[id] = int32(len(x.entries)), int32(len(x.entries))
		x.entries = append(x.entries, entry{id: id, box: Empty})
	}
	e := &x.entries[slot]
	if e.box != box && !e.moved {
		e.moved, x.moved = true, append(x.moved, slot)
	}
	// Removed IDs must not pile up where no ray is cast.
	if e.box = box; box == Empty {
		if x.tested += buildCost * 2; x.tested > buildCost*len(x.entries) {
			x.build()
		}
	}
}

// Len returns about how many IDs have a box.
func (x *Index) Len() int { return len(x.entries) }

// Remove takes an ID's box away.
func (x *Index) Remove(id int) { x.Set(id, Empty) }

// buildCost is about how many tests of a box it takes to put one in a tree.
const buildCost = 8

// Along is Tree.Along for the IDs. visit must not change the index.
func (x *Index) Along(r *Ray, visit func(id int)) {
	if x.tested += len(x.moved); x.tested > buildCost*len(x.entries) {
		x.build()
	}
	x.tree.Along(r, func(slot int32) {
		if e := &x.entries[slot]; !e.moved {
			visit(e.id)
		}
	})
	for _, slot := range x.moved {
		if e := &x.entries[slot]; e.box != Empty && r.Enters(&e.box) <= r.Reach {
			visit(e.id)
		}
	}
}

func (x *Index) build() {
	items, kept := x.tree.items[:0], x.entries[:0]
	for old, e := range x.entries {
		if e.box == Empty {
			delete(x.slots, e.id)
			continue
		}
		slot := int32(len(kept))
		if slot != int32(old) {
			x.slots[e.id] = slot
		}
		items, kept = append(items, Item{e.box, slot}), append(kept, entry{id: e.id, box: e.box})
	}
	x.entries, x.tree, x.moved, x.tested = kept, *NewTree(items), x.moved[:0], 0
}
