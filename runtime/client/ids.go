package client

import (
	"errors"
	"fmt"
	"math"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// IDBlock is how many private IDs are handed out at a time.
const IDBlock = 1024

// blocks keeps every private ID within an int32, so that arrays can carry them.
const blocks = math.MaxInt32 / IDBlock

// PrivateIDs tracks the negative IDs that code holds. Block n starts at
// -1 - n*IDBlock, and counts down.
type PrivateIDs struct {
	client    *Client
	taken     map[int]bool
	nextBlock int
}

func blockOf(id int) int { return (-1 - id) / IDBlock }

// CheckID says why nothing may be made with an ID, or returns nil.
func (p *PrivateIDs) CheckID(id int) error {
	if id >= 0 {
		return nil // this much is inlined
	}
	return p.checkPrivate(id)
}

func (p *PrivateIDs) checkPrivate(id int) error {
	if !p.taken[blockOf(id)] {
		return fmt.Errorf("ID %d is negative, and those are only handed out to plugins and scripts", id)
	}
	return nil
}

// TakeIDs hands out IDBlock private IDs, which count down from first.
func (p *PrivateIDs) TakeIDs() (first int, err error) {
	if len(p.taken) == blocks {
		return 0, errors.New("there are no private IDs left")
	}
	for p.taken[p.nextBlock] {
		p.nextBlock = (p.nextBlock + 1) % blocks
	}
	p.taken[p.nextBlock] = true
	first, p.nextBlock = -1-p.nextBlock*IDBlock, (p.nextBlock+1)%blocks
	return first, nil
}

// ReleaseIDs takes back the blocks of IDs that start at firsts, and returns the
// change that removes what they name. It can be applied more than once.
func (p *PrivateIDs) ReleaseIDs(firsts []int) func(*scene.Scene) error {
	c, released := p.client, map[int]bool{}
	for _, first := range firsts {
		released[blockOf(first)] = true
		delete(p.taken, blockOf(first))
	}
	owned := func(id int) bool { return id < 0 && released[blockOf(id)] }
	return func(s *scene.Scene) error {
		s.RemoveIf(owned)
		if s != c.Scene {
			return nil
		}
		c.queue.Cancel(func(key stage.Key) bool { return owned(key.ID) })
		for _, m := range c.modules {
			if m.Release != nil {
				m.Release(owned)
			}
		}
		s.Touch()
		return nil
	}
}
