package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/d5/tengo/v2"
)

// These keep a search, which cannot be cut short, well within a call's time.
const (
	maxPoints    = 100_000
	maxNeighbors = 2_000_000
)

const neighborsSignature = "neighbors(points array, radius number, ?most int) returns, for each point, " +
	"the indices of the others within a radius, nearest first, and no more than most of them."

func findNeighbors(a arguments) (tengo.Object, error) {
	points, radius, most := a.list(0), a.number(1), maxPoints
	if len(a) > 2 {
		most = min(a.int(2), maxPoints)
	}
	if !(radius >= 0) || most < 1 {
		return nil, errors.New("the radius must not be negative, and most must be 1 or more")
	}
	tree, err := newKDTree(points)
	if err != nil {
		return nil, err
	}
	// Integers never change, so all the lists share one of each.
	indices, lists, result := make([]tengo.Int, len(tree)), make([]tengo.Array, len(tree)), make([]tengo.Object, len(tree))
	for i := range indices {
		indices[i].Value, result[i] = int64(i), &lists[i]
	}
	search, count := nearestSearch{most: most}, 0
	for _, from := range tree {
		found := search.run(tree, from, radius)
		if count += len(found); count > maxNeighbors {
			return nil, fmt.Errorf("more than the limit of %d neighbours in all; use a smaller radius, or give most", maxNeighbors)
		}
		list := make([]tengo.Object, len(found))
		for i, n := range found {
			list[i] = &indices[n.index]
		}
		lists[from.index].Value = list
	}
	return &tengo.Array{Value: result}, nil
}

// kdTree is a k-d tree in a slice. Unless it is a leaf, its middle node parts the rest along an axis.
type kdTree []kdNode

type kdNode struct {
	at          [3]float64
	index, axis int32
}

const leafSize = 12

// newKDTree goes by each point's first three numbers, so a pose will do.
func newKDTree(points arguments) (kdTree, error) {
	if len(points) > maxPoints {
		return nil, fmt.Errorf("more than the limit of %d points", maxPoints)
	}
	tree := make(kdTree, len(points))
	for i := range tree {
		point := points.list(i)
		valid := len(point) > 0
		for k := range min(3, len(point)) {
			n, ok := asNumber(point[k])
			tree[i].at[k], valid = n, valid && ok && finite(n)
		}
		if tree[i].index = int32(i); !valid {
			return nil, fmt.Errorf("point %d is not an array of finite numbers", i)
		}
	}
	tree.build()
	return tree, nil
}

func (t kdTree) build() {
	if len(t) <= leafSize {
		return
	}
	low, high := t[0].at, t[0].at
	for i := range t {
		for k, v := range &t[i].at {
			if v < low[k] {
				low[k] = v
			} else if v > high[k] {
				high[k] = v
			}
		}
	}
	axis, middle := 0, len(t)/2
	for k := range low {
		if high[k]-low[k] > high[axis]-low[axis] {
			axis = k
		}
	}
	t.partition(middle, axis)
	t[middle].axis = int32(axis)
	t[:middle].build()
	t[middle+1:].build()
}

// partition puts the nth node along an axis in its place, by quickselect.
func (t kdTree) partition(n, axis int) {
	for low, high := 0, len(t)-1; low < high; {
		pivot, i, j := t[n].at[axis], low, high
		for i <= j {
			for t[i].at[axis] < pivot {
				i++
			}
			for t[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				t[i], t[j] = t[j], t[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
}

// nearestSearch finds the nodes near one, again and again. Its distances are squared.
type nearestSearch struct {
	from kdNode
	most int
	// Only what is nearer than bound can still be among the result.
	bound float64
	found []neighbor
}

type neighbor struct {
	distance float64
	index    int32
}

// sortedAsFound is the longest result for which it is quicker to insert each neighbour in its place.
const sortedAsFound = 64

// run returns a list that lasts until the next run.
func (s *nearestSearch) run(t kdTree, from kdNode, radius float64) []neighbor {
	s.from, s.bound, s.found = from, math.Nextafter(radius*radius, math.Inf(1)), s.found[:0]
	if s.visit(t); len(s.found) > sortedAsFound {
		s.trim()
	}
	return s.found
}

func (s *nearestSearch) visit(t kdTree) {
	for len(t) > leafSize {
		middle := len(t) / 2
		near, far, axis := t[:middle], t[middle+1:], t[middle].axis
		gap := s.from.at[axis] - t[middle].at[axis]
		if gap > 0 {
			near, far = far, near
		}
		if s.visit(near); gap*gap >= s.bound {
			return
		}
		s.visit(t[middle : middle+1])
		t = far
	}
	x, y, z := s.from.at[0], s.from.at[1], s.from.at[2]
	for i := range t {
		dx, dy, dz := t[i].at[0]-x, t[i].at[1]-y, t[i].at[2]-z
		if d := dx*dx + dy*dy + dz*dz; d < s.bound && t[i].index != s.from.index {
			s.add(neighbor{d, t[i].index})
		}
	}
}

func (s *nearestSearch) add(n neighbor) {
	i := len(s.found)
	if s.found = append(s.found, n); i >= sortedAsFound {
		if i >= 2*s.most || s.most <= sortedAsFound {
			s.trim()
		}
		return
	}
	for ; i > 0 && s.found[i-1].distance > n.distance; i-- {
		s.found[i] = s.found[i-1]
	}
	s.found[i] = n
	s.keepMost()
}

func (s *nearestSearch) trim() {
	slices.SortFunc(s.found, func(a, b neighbor) int { return cmp.Compare(a.distance, b.distance) })
	s.keepMost()
}

// keepMost needs the list to be sorted.
func (s *nearestSearch) keepMost() {
	if len(s.found) >= s.most {
		s.found, s.bound = s.found[:s.most], s.found[s.most-1].distance
	}
}
