package scene

import (
	"math/rand/v2"
	"testing"
)

// A change must be refused exactly when it would make a chain too long or a cycle.
func TestNestingLimitIsExact(t *testing.T) {
	const ids, limit = 12, 3
	random := rand.New(rand.NewPCG(1, 2))
	s := New(DefaultLimits())
	s.Limits.Nesting = limit
	fits := func(id int, parent Ref) bool {
		for from := range ids {
			depth := 0
			for at := To(from); at.Set; depth++ {
				if depth > limit {
					return false
				} else if at.ID == id {
					at = parent
				} else {
					at = s.parentOf(at.ID)
				}
			}
		}
		return true
	}
	for step := range 50_000 {
		a, b := random.IntN(ids), random.IntN(ids)
		var err error
		want := true
		switch o, kind := s.Objects.Edit(a), random.IntN(12); {
		case o == nil:
			err = s.Place(a, 0, nil)
		case kind == 0 || a == b:
			s.RemoveObject(a)
		case kind == 1:
			want, err = fits(b, o.Parent), s.CopyObject(a, b)
		case kind == 2:
			want, err = fits(b, o.Parent), s.RenumberObject(a, b)
		case kind == 3:
			err = s.SetParent(a, o, Ref{})
		case kind == 4:
			preview := s.Preview()
			want, err = fits(a, To(b)), preview.SetParent(a, preview.Objects.Edit(a), To(b))
		default:
			want, err = fits(a, To(b)), s.SetParent(a, o, To(b))
		}
		if (err == nil) != want {
			t.Fatalf("step %d, objects %d and %d: got %v, but it fits: %v", step, a, b, err, want)
		}
	}
	if s.RemoveIf(func(int) bool { return true }); s.children.Len() != 0 {
		t.Errorf("%d parents are still counted", s.children.Len())
	}
}
