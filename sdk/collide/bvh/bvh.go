// Package bvh finds the boxes that a ray passes through, with a bounding volume hierarchy.
// It is the broad phase of package collide and of the client's own rays.
package bvh

import "math"

// Box is a box along the axes.
type Box struct{ Min, Max [3]float32 }

// Empty is the box that holds nothing.
var Empty = Box{[3]float32{inf, inf, inf}, [3]float32{-inf, -inf, -inf}}

var inf = float32(math.Inf(1))

// Add grows the box to hold another.
func (b *Box) Add(other *Box) {
	for i := range 3 {
		if other.Min[i] < b.Min[i] {
			b.Min[i] = other.Min[i]
		}
		if other.Max[i] > b.Max[i] {
			b.Max[i] = other.Max[i]
		}
	}
}

// Item is a box, and the caller's number for what is in it.
type Item struct {
	Box   Box
	Index int32
}

const (
	leafSize = 6
	// Past evenDepth, nodes are halved by number, so that no tree is deeper than maxDepth.
	evenDepth, maxDepth = 32, 64
)

// Tree is a hierarchy over some items. A node is split when a ray first enters it, so a few
// rays cost only a few passes over the items. After Complete, any goroutine may use it.
type Tree struct {
	items []Item
	nodes []node
}

// node has count items from first on. If count is 0, its halves are the nodes from first on.
type node struct {
	box          Box
	first, count int32
}

// NewTree returns a tree that owns the items.
func NewTree(items []Item) *Tree {
	t := &Tree{items: items}
	if len(items) > 0 {
		t.nodes = []node{t.leaf(0, len(items))}
	}
	return t
}

// Box returns the box around all items.
func (t *Tree) Box() Box {
	if len(t.nodes) == 0 {
		return Empty
	}
	return t.nodes[0].box
}

func (t *Tree) leaf(first, end int) node {
	n := node{box: Empty, first: int32(first), count: int32(end - first)}
	for i := first; i < end; i++ {
		n.box.Add(&t.items[i].Box)
	}
	return n
}

// Complete splits every node.
func (t *Tree) Complete() {
	if len(t.nodes) > 0 {
		t.complete(0, 0)
	}
}

func (t *Tree) complete(index int32, depth int) {
	if t.nodes[index].count > leafSize {
		t.split(index, depth)
	}
	if n := t.nodes[index]; n.count == 0 {
		t.complete(n.first, depth+1)
		t.complete(n.first+1, depth+1)
	}
}

// split parts a node's items across the middle of the axis along which their centres are most spread out.
func (t *Tree) split(index int32, depth int) {
	first := int(t.nodes[index].first)
	items := t.items[first:][:t.nodes[index].count]
	centres := Empty
	for i := 0; i < len(items); i += 1 + len(items)/64 {
		b := &items[i].Box
		c := [3]float32{b.Min[0] + b.Max[0], b.Min[1] + b.Max[1], b.Min[2] + b.Max[2]}
		centres.Add(&Box{c, c})
	}
	axis := 0
	for i := range 3 {
		if centres.Max[i]-centres.Min[i] > centres.Max[axis]-centres.Min[axis] {
			axis = i
		}
	}
	middle, below := (centres.Min[axis]+centres.Max[axis])/2, 0
	for i := range items {
		if b := &items[i].Box; b.Min[axis]+b.Max[axis] < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	if below == 0 || below == len(items) || depth >= evenDepth {
		below = len(items) / 2
	}
	t.nodes[index].first, t.nodes[index].count = int32(len(t.nodes)), 0
	t.nodes = append(t.nodes, t.leaf(first, first+below), t.leaf(first+below, first+len(items)))
}

// Along calls visit for each item that the ray enters within its Reach, roughly the nearest
// first. visit may shorten the Reach.
func (t *Tree) Along(r *Ray, visit func(index int32)) {
	if len(t.nodes) == 0 {
		return
	}
	type pending struct {
		entry       float64
		node, depth int32
	}
	var stack [maxDepth + 1]pending
	stack[0].entry = r.Enters(&t.nodes[0].box)
	for n := 1; n > 0; {
		n--
		p := stack[n]
		if p.entry > r.Reach {
			continue
		}
		if t.nodes[p.node].count > leafSize {
			t.split(p.node, int(p.depth))
		}
		at := &t.nodes[p.node]
		if at.count > 0 {
			for i := at.first; i < at.first+at.count; i++ {
				if r.Enters(&t.items[i].Box) <= r.Reach {
					visit(t.items[i].Index)
				}
			}
			continue
		}
		near := pending{r.Enters(&t.nodes[at.first].box), at.first, p.depth + 1}
		far := pending{r.Enters(&t.nodes[at.first+1].box), at.first + 1, p.depth + 1}
		if far.entry < near.entry {
			near, far = far, near
		}
		stack[n], stack[n+1] = far, near
		n += 2
	}
}
