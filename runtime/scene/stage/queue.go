package stage

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Queue applies changes to a scene. A change that needs a load waits for it, and
// so does every later change to the same assets, so that the settled result is
// as if loads took no time.
type Queue struct {
	scene   *scene.Scene
	limit   int
	size    int
	waiting map[Key][]*Op
	// loaded is the memory of the assets that have arrived for changes that are staged or wait.
	loaded int64
}

// NewQueue returns a queue for s in which limit bytes of messages can wait.
func NewQueue(s *scene.Scene, limit int) *Queue {
	return &Queue{scene: s, limit: limit, waiting: map[Key][]*Op{}}
}

// Commit applies a batch and empties it. It returns the first error from the
// changes that were staged with Place; the others report their own.
func (q *Queue) Commit(b *Batch) error {
	if b.Empty() {
		return nil
	}
	var err error
	q.scene.ChangeAs(b.Owner, func() { err = b.replay(q.scene, Mark{}, q.run) })
	b.empty()
	q.scene.Touch()
	return err
}

// Discard empties a batch, and applies only the changes that are Certain.
func (q *Queue) Discard(b *Batch) {
	for i := range b.ops {
		if op := &b.ops[i]; op.Certain {
			q.run(op)
		} else {
			op.Needs.void()
		}
	}
	b.empty()
}

// Run applies one change as soon as it can be.
func (q *Queue) Run(op Op) {
	op.unstaged, op.Size = true, max(op.Size, minSize)
	q.run(&op)
}

func (q *Queue) run(op *Op) {
	if op.Resets {
		q.Cancel(func(key Key) bool { return !q.waiting[key][0].unstaged })
	}
	blocked := op.Needs != nil && !op.Needs.Done
	for _, key := range op.Keys {
		blocked = blocked || len(q.waiting[key]) > 0
	}
	switch {
	case !blocked:
		q.apply(op)
	case q.size+op.Size > q.limit:
		op.Needs.void()
		op.Fail(fmt.Errorf("more than the limit of %d MiB of changes are waiting for loads", q.limit>>20))
	default:
		kept := *op
		kept.Keys = slices.Compact(slices.Clone(op.Keys))
		q.size += kept.Size
		if kept.Needs != nil {
			if line := q.waiting[kept.Keys[0]]; len(line) > 0 {
				kept.Needs.replace(line[len(line)-1].Needs)
			}
		}
		for _, key := range kept.Keys {
			q.waiting[key] = append(q.waiting[key], &kept)
		}
	}
}

func (q *Queue) apply(op *Op) {
	q.scene.By.Author, q.scene.By.Line = op.Author, op.Line
	if err := op.Apply(q.scene); err != nil {
		op.Fail(err)
	}
	op.Needs.end()
	q.scene.Touch()
}

// Awaits reports whether changes with a key are waiting.
func (q *Queue) Awaits(key Key) bool { return len(q.waiting[key]) > 0 }

// Finish marks a load of the asset with a key as done, and applies the changes
// that were waiting only for it.
func (q *Queue) Finish(load *Load, key Key) {
	load.Done = true
	q.drain([]Key{key})
}

// drain applies every change that is ready, starting from some keys.
func (q *Queue) drain(todo []Key) {
	for ; len(todo) > 0; todo = todo[1:] {
		line := q.waiting[todo[0]]
		if len(line) == 0 || !q.ready(line[0]) {
			continue
		}
		op := line[0]
		for _, k := range op.Keys {
			q.waiting[k][0] = nil
			if q.waiting[k] = q.waiting[k][1:]; len(q.waiting[k]) == 0 {
				delete(q.waiting, k)
			}
		}
		q.size -= op.Size
		q.scene.ChangeAs(op.owner, func() { q.apply(op) })
		todo = append(todo, op.Keys...)
	}
}

// Cancel makes void the waiting changes whose last key, the one that they write,
// is chosen.
func (q *Queue) Cancel(chosen func(Key) bool) {
	q.cancel(func(key Key, _ *Op) bool { return chosen(key) })
}

// RemoveOwned removes all that is an owner's from the scene, and its changes that still wait.
func (q *Queue) RemoveOwned(owner scene.Owner) {
	q.cancel(func(_ Key, op *Op) bool { return op.owner == owner })
	q.scene.RemoveOwned(owner)
	q.scene.Touch()
}

func (q *Queue) cancel(chosen func(Key, *Op) bool) {
	for key, line := range q.waiting {
		for _, op := range line {
			if chosen(key, op) && op.Keys[len(op.Keys)-1] == key {
				op.Needs.void()
				op.Apply, op.Needs = func(*scene.Scene) error { return nil }, nil
			}
		}
	}
	q.drain(slices.Collect(maps.Keys(q.waiting)))
}

func (q *Queue) ready(op *Op) bool {
	for _, key := range op.Keys {
		if q.waiting[key][0] != op {
			return false
		}
	}
	return op.Needs == nil || op.Needs.Done
}
