package host

import (
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// maxBlocks bounds one guest's private IDs.
const maxBlocks = 16_384

// privateIDs are the IDs that only one guest uses. What they name goes when the guest does.
type privateIDs struct {
	// blocks holds the first ID of each block.
	blocks map[int]bool
	// batches are those that may hold uncommitted changes of the guest's.
	batches []*stage.Batch
}

// noteBatch remembers a batch until it is found empty.
func (ids *privateIDs) noteBatch(b *stage.Batch) {
	if !b.Empty() && !slices.Contains(ids.batches, b) {
		ids.batches = append(slices.DeleteFunc(ids.batches, (*stage.Batch).Empty), b)
	}
}

func (p *process) takeIDs() ([]any, error) {
	if len(p.ids.blocks) == maxBlocks {
		return nil, fmt.Errorf("more than the limit of %d private IDs", maxBlocks*client.IDBlock)
	}
	first, err := p.client.TakeIDs()
	if err == nil {
		p.ids.blocks[first] = true
	}
	return []any{first, client.IDBlock}, err
}

// releaseIDs removes what some blocks name, with a batch, or at once if that is nil.
func (p *process) releaseIDs(firsts []int, batch *stage.Batch) {
	if len(firsts) == 0 {
		return
	}
	remove := p.client.ReleaseIDs(firsts)
	stageRemoval := func(b *stage.Batch) bool { return b.Add(stage.Op{Apply: remove, Certain: true}) == nil }
	if batch == nil || !stageRemoval(batch) {
		_ = remove(p.client.Scene) // it cannot fail
	}
	// More may be on its way, in batches that have not been committed.
	for _, f := range p.calls.frames {
		p.ids.noteBatch(f.emit.Batch)
	}
	p.ids.noteBatch(p.owner.Staged())
	p.ids.noteBatch(p.client.Primary().Staged())
	for _, other := range p.ids.batches {
		if other != batch && !other.Empty() {
			stageRemoval(other)
		}
	}
}
