package scene

import (
	"cmp"
	"fmt"
	"slices"
)

// heightCount is how many children of one parent have the same height. An ID's
// height is the length of the longest chain of parent links that leads up to it.
type heightCount struct{ height, count int32 }

// SetParent sets the parent of o, the object with that ID.
func (s *Scene) SetParent(id int, o *Object, parent Ref) error { return s.Attach(id, o, parent, "") }

// Attach is SetParent for the node with a name in the parent's model.
func (s *Scene) Attach(id int, o *Object, parent Ref, node string) error {
	if err := s.checkParent(id, parent); err != nil {
		return err
	}
	s.relink(id, o.Parent, parent)
	if o.Parent = parent; o.moves || node != "" {
		s.Motion(id, o).ParentNode = node
	}
	return nil
}

// checkParent refuses a link that would make a cycle, or put the object or any of
// its descendants too deep. A link to an absent object counts, so that none can
// pass the limit by arriving later.
func (s *Scene) checkParent(id int, parent Ref) error {
	depth := s.height(id)
	for ; parent.Set; parent = s.parentOf(parent.ID) {
		if parent.ID == id {
			return fmt.Errorf("object %d would be its own ancestor: a parent cycle", id)
		}
		depth++
	}
	if int(depth) > s.Limits.Nesting {
		return fmt.Errorf("objects would be nested more than the limit of %d deep", s.Limits.Nesting)
	}
	return nil
}

func (s *Scene) parentOf(id int) Ref {
	if o := s.Objects.Get(id); o != nil {
		return o.Parent
	}
	return Ref{}
}

func (s *Scene) height(id int) int32 {
	if counts := s.children.Get(id); counts != nil {
		return (*counts)[len(*counts)-1].height + 1
	}
	return 0
}

// relink keeps the heights right when an object goes from one parent to another.
func (s *Scene) relink(id int, from, to Ref) {
	if from != to {
		height := s.height(id)
		s.recount(from, height, noChild)
		s.recount(to, noChild, height)
	}
}

// noChild stands for the height of a child before it is linked, or after it has left.
const noChild = -1

// recount notes that a child's height has changed, in its ancestors as far up as
// that changes theirs.
func (s *Scene) recount(parent Ref, was, now int32) {
	for ; parent.Set && was != now; parent = s.parentOf(parent.ID) {
		before := s.height(parent.ID)
		var counts []heightCount
		if old := s.children.Get(parent.ID); old != nil {
			counts = slices.Clone(*old) // a preview shares it with its scene
		}
		if counts = addCount(addCount(counts, was, -1), now, 1); len(counts) == 0 {
			s.children.Delete(parent.ID)
		} else {
			s.children.Put(parent.ID, counts)
		}
		was, now = before, s.height(parent.ID)
	}
}

func addCount(counts []heightCount, height, change int32) []heightCount {
	i, found := slices.BinarySearchFunc(counts, height, func(c heightCount, h int32) int { return cmp.Compare(c.height, h) })
	switch {
	case height == noChild:
	case !found:
		counts = slices.Insert(counts, i, heightCount{height, change})
	case counts[i].count+change == 0:
		counts = slices.Delete(counts, i, i+1)
	default:
		counts[i].count += change
	}
	return counts
}

// Within reports whether an object is another, or a descendant of it.
func (s *Scene) Within(id, ancestor int) bool {
	at := To(id)
	for at.Set && at.ID != ancestor {
		at = s.parentOf(at.ID)
	}
	return at.Set
}
