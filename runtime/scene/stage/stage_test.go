package stage

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zstar-go/zstar/runtime/scene"
)

// bench is a queue, a batch, and the names of the changes that have been applied.
type bench struct {
	*Queue
	t       *testing.T
	batch   *Batch
	applied string
	failed  string
}

func newBench(t *testing.T, limit int) *bench {
	return &bench{Queue: NewQueue(scene.New(scene.DefaultLimits()), limit), batch: NewBatch(limit), t: t}
}

func mesh(id int) Key { return Key{"mesh", id} }

func (b *bench) op(name string, needs *Load, keys ...Key) Op {
	return Op{Keys: keys, Needs: needs, Fail: func(error) { b.failed += name }, Apply: func(*scene.Scene) error {
		b.applied += name
		return nil
	}}
}

func (b *bench) add(ops ...Op) {
	b.t.Helper()
	for _, op := range ops {
		if err := b.batch.Add(op); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b *bench) commit(ops ...Op) {
	b.t.Helper()
	b.add(ops...)
	if err := b.Commit(b.batch); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) want(applied string) {
	b.t.Helper()
	if b.applied != applied {
		b.t.Errorf("applied %q, want %q", b.applied, applied)
	}
}

func TestChangesWaitOnlyForTheirOwnAssets(t *testing.T) {
	b := newBench(t, 1<<20)
	one, two := b.NewLoad(), b.NewLoad()
	b.commit(b.op("a", one, mesh(1)), b.op("b", two, mesh(2)), b.op("c", nil, mesh(1), mesh(2)),
		b.op("d", nil, mesh(1), mesh(1)), b.op("e", nil, mesh(3)), b.op("f", nil))
	b.want("ef")
	b.Finish(two, mesh(2))
	b.want("efb")
	b.Finish(one, mesh(1))
	b.want("efbacd")
	if len(b.waiting) != 0 || b.size != 0 {
		t.Errorf("%d keys and %d bytes are left", len(b.waiting), b.size)
	}
}

func TestAResetVoidsWhatWasCommittedAndWaits(t *testing.T) {
	b := newBench(t, 1<<20)
	staged, unstaged, voids := b.NewLoad(), b.NewLoad(), 0
	staged.Void = func() { voids++ }
	b.Run(b.op("s", unstaged, Key{"sound", 1}))
	reset := b.op("r", nil)
	reset.Resets = true
	b.commit(b.op("a", staged, mesh(1)), b.op("b", nil, mesh(1), mesh(2)), reset, b.op("c", nil, mesh(1)))
	b.Finish(staged, mesh(1))
	b.Finish(unstaged, Key{"sound", 1})
	if b.want("rcs"); voids != 1 {
		t.Errorf("the load was made void %d times", voids)
	}
}

func TestDiscardAppliesOnlyWhatIsCertain(t *testing.T) {
	b := newBench(t, 1<<20)
	load, void := b.NewLoad(), false
	load.Void = func() { void = true }
	certain := b.op("b", nil)
	certain.Certain = true
	b.add(b.op("a", load, mesh(1)), certain)
	_ = b.batch.Place(0, 0, 1, 1, nil)
	b.Discard(b.batch)
	if b.want("b"); !void || !b.batch.Empty() || b.scene.Objects.Len() != 0 {
		t.Errorf("void %v, empty %v, %d objects", void, b.batch.Empty(), b.scene.Objects.Len())
	}
}

func TestBatchAndQueueKeepToTheirLimit(t *testing.T) {
	b := newBench(t, 2*minSize)
	load := b.NewLoad()
	b.add(b.op("a", load, mesh(1)), b.op("b", nil, mesh(1)))
	for _, err := range []error{b.batch.Add(b.op("x", nil)), b.batch.Place(0, 0, 1, 1, nil)} {
		if !errors.Is(err, ErrFull) {
			t.Errorf("a full batch gave %v", err)
		}
	}
	b.commit()
	b.Run(b.op("c", nil, mesh(1))) // it has no size of its own
	b.Finish(load, mesh(1))
	if b.want("ab"); b.failed != "c" {
		t.Errorf("%q failed", b.failed)
	}
}

func TestAssetsCountUntilTheyAreApplied(t *testing.T) {
	b := newBench(t, 1<<20)
	stuck := b.NewLoad()
	b.commit(b.op("s", stuck, mesh(1)))
	arrive := func(early bool) bool {
		load := b.NewLoad()
		if b.add(b.op("a", load, mesh(1))); !early {
			b.commit()
		}
		admitted := load.Admit(40, 100, func() {})
		b.Finish(load, mesh(1))
		b.commit(b.op("use", nil, mesh(1)))
		return admitted
	}
	if got := []bool{arrive(true), arrive(false), arrive(true), arrive(false)}; !slices.Equal(got, []bool{true, true, false, false}) {
		t.Errorf("admitted %v", got)
	}
	if b.Finish(stuck, mesh(1)); b.loaded != 0 || !arrive(true) {
		t.Errorf("%d bytes still count", b.loaded)
	}
}

// Whatever order loads end in, freeing the replaced ones must not change what any
// change sees.
func TestReplacedAssetsAreFreedUnseen(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	early := 0
	for range 2000 {
		b := newBench(t, 1<<20)
		var finish []func()
		var got, want []int
		value, model, staged := 0, 0, 0
		for i := 1; i <= 12; i++ {
			switch random.IntN(6) {
			case 0:
				want = append(want, staged)
				b.add(Op{Keys: []Key{mesh(1)}, Apply: func(*scene.Scene) error { got = append(got, value); return nil }})
				fallthrough
			case 1:
				b.commit()
				model = staged
			case 2:
				b.Discard(b.batch)
				staged = model
			default:
				load, fails, asset := b.NewLoad(), random.IntN(4) == 0, 0
				b.add(Op{Keys: []Key{mesh(1)}, Needs: load, Apply: func(*scene.Scene) error {
					if value = cmp.Or(asset, value); asset == 0 && !fails {
						early++
					}
					return nil
				}})
				if !fails {
					staged = i
				}
				finish = append(finish, func() {
					if !fails {
						asset = i
						load.Admit(1, 100, func() { asset = 0 })
					}
					b.Finish(load, mesh(1))
				})
			}
			for len(finish) > 0 && (i == 12 || random.IntN(3) == 0) {
				n := random.IntN(len(finish))
				finish[n]()
				finish = slices.Delete(finish, n, n+1)
			}
		}
		if b.commit(); !slices.Equal(got, want) || value != staged || b.loaded != 0 {
			t.Fatalf("saw %v and ended at %d, want %v and %d; %d bytes still count", got, value, want, staged, b.loaded)
		}
	}
	if early == 0 {
		t.Error("no asset was freed early")
	}
}

func TestAPreviewFollowsTheBatchAndTheScene(t *testing.T) {
	b := newBench(t, 1<<20)
	want := func(s *scene.Scene, ids ...int) {
		t.Helper()
		if got := s.Objects.IDs(); !slices.Equal(got, ids) {
			t.Errorf("objects %v, want %v", got, ids)
		}
	}
	_ = b.batch.Place(1, 0, 1, 1, nil)
	b.add(b.op("never", nil, mesh(1)))
	want(b.batch.Preview(b.scene), 1)
	b.Run(Op{Apply: func(s *scene.Scene) error { return s.Place(2, 1, nil) }})
	_ = b.batch.Place(0, 0, 3, 1, nil)
	want(b.batch.Preview(b.scene), 1, 2, 3)
	b.batch.Drop(1, Mark{})
	want(b.batch.Preview(b.scene), 2, 3)
	want(b.scene, 2)
	b.want("")
}

// Marks are also used after other drops have moved what they pointed at. Then less of
// the author's may go, but everyone else's changes stay, in order.
func TestDropKeepsTheRestInOrder(t *testing.T) {
	type change struct{ author, id int }
	for seed := range uint64(2000) {
		random, b, stale := rand.New(rand.NewPCG(seed, 0)), newBench(t, 1<<20), seed%2 == 0
		var model []change
		marks, lengths := []Mark{{}}, []int{0}
		for id := range 30 {
			switch author := random.IntN(3); random.IntN(6) {
			case 0:
				marks, lengths = append(marks, b.batch.Mark()), append(lengths, len(model))
			case 1:
				i := random.IntN(len(marks))
				if b.batch.Drop(int32(1+author%2), marks[i]); !stale {
					tail := slices.DeleteFunc(model[lengths[i]:], func(c change) bool { return c.author == 1+author%2 })
					model, marks, lengths = model[:lengths[i]+len(tail)], marks[:i+1], lengths[:i+1]
				}
			case 2, 3:
				_ = b.batch.Place(int32(author), 0, id, author, nil)
				model = append(model, change{author, id})
			default:
				b.add(Op{Author: int32(author), Apply: func(s *scene.Scene) error { return s.Place(id, author, nil) }})
				model = append(model, change{author, id})
			}
		}
		b.commit()
		var got []change
		for id, o := range b.scene.Objects.All() {
			got = append(got, change{o.Mesh, id})
		}
		if stale {
			model = slices.DeleteFunc(model, func(c change) bool { return c.author != 0 && !slices.Contains(got, c) })
		}
		if !slices.Equal(got, model) {
			t.Fatalf("seed %d:\n got %v\nwant %v", seed, got, model)
		}
	}
}
