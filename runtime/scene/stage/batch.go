// Package stage holds changes to a scene until they may be applied: a Batch
// until its commit, and a Queue until the assets that they need have loaded.
package stage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Key names one value in one ID space.
type Key struct {
	Space string
	ID    int
}

// Op is one change.
type Op struct {
	// Apply makes the change. If the Op has no Keys it may also be applied to
	// previews, so it must not change anything but the scene that it is given.
	Apply func(*scene.Scene) error
	// Keys are the assets that the change reads or writes. It waits for earlier
	// changes to the same ones.
	Keys []Key
	// Needs, if not nil, is a load that the change waits for. The change has one key, and
	// overwrites what has it if the load succeeds.
	Needs *Load
	// Resets is true if the change makes void every committed one that still waits.
	Resets bool
	// Certain is true if the change is applied even if its batch is discarded.
	Certain bool
	// Fail is told of an error from Apply.
	Fail func(error)
	// Size is the length of the message that asked for the change.
	Size int
	// Author is 0 for a server, and otherwise tells one piece of code from another.
	Author int32
	// Line is that of the server's message.
	Line int32

	owner    scene.Owner
	after    int // how many moves precede it in its batch
	unstaged bool
}

// minSize is the least that an Op counts for, since it takes more memory than its
// shortest message.
const minSize = 64

// move is by far the commonest change, so it needs no closure.
type move struct {
	id, mesh     int
	pose         [6]float32
	author, line int32
	values       uint8
}

func (m *move) size() int { return 16 + 4*int(m.values) }

// ErrFull is wrapped by the error for a change that does not fit its batch.
var ErrFull = errors.New("the staged changes are larger than the limit")

// Batch is a list of changes that are applied together.
type Batch struct {
	// Owner is whose the changes are.
	Owner scene.Owner

	limit int
	size  int
	moves []move
	ops   []Op
	// lastLoad has the load for each key whose latest change is one.
	lastLoad map[Key]stagedLoad
	// marks counts the calls of Mark.
	marks int

	preview        *scene.Scene
	previewed      Mark
	previewVersion uint64
}

// stagedLoad is a load, and what decides whether a Drop could part it from a later one.
type stagedLoad struct {
	load   *Load
	author int32
	marks  int
}

// Mark is a place in a batch.
type Mark struct{ moves, ops int }

// NewBatch returns an empty batch that holds up to limit bytes of messages.
func NewBatch(limit int) *Batch { return &Batch{limit: limit} }

// Empty reports whether nothing is staged.
func (b *Batch) Empty() bool { return len(b.moves) == 0 && len(b.ops) == 0 }

// Mark returns the batch's present end.
func (b *Batch) Mark() Mark {
	b.marks++
	return b.end()
}

func (b *Batch) end() Mark { return Mark{len(b.moves), len(b.ops)} }

func (b *Batch) charge(size int) error {
	if b.size+size > b.limit {
		return fmt.Errorf("%w of %d MiB for one batch", ErrFull, b.limit>>20)
	}
	b.size += size
	return nil
}

// Add stages a change.
func (b *Batch) Add(op Op) error {
	op.Size = max(op.Size, minSize)
	if err := b.charge(op.Size); err != nil {
		op.Needs.void()
		return err
	}
	op.after, op.owner = len(b.moves), b.Owner
	b.ops = append(b.ops, op)
	b.noteLoad(&op)
	return nil
}

// noteLoad lets a load replace the last one to its key, if nothing has used that and
// neither can be dropped without the other. A server's own changes are never dropped.
func (b *Batch) noteLoad(op *Op) {
	if op.Needs == nil {
		for _, key := range op.Keys {
			delete(b.lastLoad, key)
		}
		return
	}
	key := op.Keys[0]
	if last := b.lastLoad[key]; last.author == op.Author && (op.Author == 0 || last.marks == b.marks) {
		op.Needs.replace(last.load)
	}
	if b.lastLoad == nil {
		b.lastLoad = map[Key]stagedLoad{}
	}
	b.lastLoad[key] = stagedLoad{op.Needs, op.Author, b.marks}
}

// Place stages a call of Scene.Place, without allocating.
func (b *Batch) Place(author, line int32, id, mesh int, pose []float32) error {
	// It is filled in place, since a copy would cost as much as all the rest.
	b.moves = append(b.moves, move{})
	m := &b.moves[len(b.moves)-1]
	m.id, m.mesh, m.author, m.line, m.values = id, mesh, author, line, uint8(min(len(pose), len(m.pose)))
	if len(pose) == len(m.pose) {
		m.pose = [6]float32(pose)
	} else {
		copy(m.pose[:], pose)
	}
	if b.size+m.size() > b.limit {
		b.moves = b.moves[:len(b.moves)-1]
		return b.charge(m.size())
	}
	b.size += m.size()
	return nil
}

// Drop takes an author's changes from a mark onwards out of the batch.
func (b *Batch) Drop(author int32, from Mark) {
	from = b.snap(from)
	moves, ops := slices.Clone(b.moves[from.moves:]), slices.Clone(b.ops[from.ops:])
	clear(b.ops[from.ops:])
	b.moves, b.ops, b.preview = b.moves[:from.moves], b.ops[:from.ops], nil
	next := 0
	keepMoves := func(end int) {
		for ; next < end; next++ {
			if m := &moves[next]; m.author == author {
				b.size -= m.size()
			} else {
				b.moves = append(b.moves, *m)
			}
		}
	}
	for _, op := range ops {
		keepMoves(op.after - from.moves)
		if op.Author == author {
			b.size -= op.Size
			op.Needs.void()
		} else {
			op.after = len(b.moves)
			b.ops = append(b.ops, op)
		}
	}
	keepMoves(len(moves))
}

// snap returns a place at or before a mark, which a Drop since it was made may have
// left between no two changes.
func (b *Batch) snap(m Mark) Mark {
	m = Mark{min(m.moves, len(b.moves)), min(m.ops, len(b.ops))}
	for m.ops > 0 && b.ops[m.ops-1].after > m.moves {
		m.ops--
	}
	if m.ops < len(b.ops) {
		m.moves = min(m.moves, b.ops[m.ops].after)
	}
	return m
}

// empty empties the batch, and keeps its memory unless that is mostly unused.
func (b *Batch) empty() {
	if cap(b.moves) > 4*len(b.moves)+1<<16 {
		b.moves = nil
	}
	if cap(b.ops) > 4*len(b.ops)+1<<12 {
		b.ops = nil
	}
	clear(b.ops)
	b.moves, b.ops, b.size, b.preview, b.lastLoad = b.moves[:0], b.ops[:0], 0, nil, nil
}

// replay applies the moves from a mark onwards, and passes each Op to run in
// its turn. It returns the first error from a move.
func (b *Batch) replay(s *scene.Scene, from Mark, run func(*Op)) (first error) {
	next := from.moves
	place := func(end int) {
		for ; next < end; next++ {
			m := &b.moves[next]
			s.By.Author, s.By.Line = m.author, m.line
			if err := s.Place(m.id, m.mesh, m.pose[:m.values]); err != nil && first == nil {
				first = fmt.Errorf("object %d: %w", m.id, err)
			}
		}
	}
	for i := from.ops; i < len(b.ops); i++ {
		place(b.ops[i].after)
		run(&b.ops[i])
	}
	place(len(b.moves))
	return first
}

// Preview returns the objects, lights and settings of s as they would be after
// the batch. The result is for reading, until s or the batch changes.
func (b *Batch) Preview(s *scene.Scene) *scene.Scene {
	if b.Empty() {
		return s
	}
	if b.preview == nil || b.previewVersion != s.Version {
		b.preview, b.previewed, b.previewVersion = s.Preview(), Mark{}, s.Version
	}
	// Errors are reported once, by the commit.
	_ = b.replay(b.preview, b.previewed, func(op *Op) {
		if op.Keys == nil {
			_ = op.Apply(b.preview)
		}
	})
	if b.previewed != b.end() {
		b.previewed = b.end()
		b.preview.Touch()
	}
	return b.preview
}
