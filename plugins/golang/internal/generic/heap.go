package generic

import "container/heap"

// The functions of container/heap are not generic. These run in their place where the
// heap's type is known, so that its methods are inlined. They make the same calls in the same order.

// HeapInit is heap.Init.
func HeapInit[H heap.Interface](h H) {
	size := h.Len()
	for i := size/2 - 1; i >= 0; i-- {
		sink(h, i, size)
	}
}

// HeapPush is heap.Push.
func HeapPush[H heap.Interface](h H, x any) {
	h.Push(x)
	rise(h, h.Len()-1)
}

// HeapPop is heap.Pop.
func HeapPop[H heap.Interface](h H) any {
	last := h.Len() - 1
	h.Swap(0, last)
	sink(h, 0, last)
	return h.Pop()
}

// HeapRemove is heap.Remove.
func HeapRemove[H heap.Interface](h H, i int) any {
	if last := h.Len() - 1; i != last {
		h.Swap(i, last)
		settle(h, i, last)
	}
	return h.Pop()
}

// HeapFix is heap.Fix.
func HeapFix[H heap.Interface](h H, i int) { settle(h, i, h.Len()) }

func settle[H heap.Interface](h H, i, size int) {
	if sink(h, i, size) == i {
		rise(h, i)
	}
}

func rise[H heap.Interface](h H, i int) {
	for parent := (i - 1) / 2; parent != i && h.Less(i, parent); i, parent = parent, (parent-1)/2 {
		h.Swap(parent, i)
	}
}

// sink moves an element down among the first size, and returns where it stops.
func sink[H heap.Interface](h H, i, size int) int {
	for child := 2*i + 1; 0 <= child && child < size; i, child = child, 2*child+1 {
		if child+1 < size && h.Less(child+1, child) {
			child++
		}
		if !h.Less(child, i) {
			break
		}
		h.Swap(i, child)
	}
	return i
}
