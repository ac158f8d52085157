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

// privateIDs tracks the negative IDs that code holds. Block n starts at
// -1 - n*IDBlock, and counts down.
type privateIDs struct {
	taken map[int]bool
	next  int
}

func blockOf(id int) int { return (-1 - id) / IDBlock }

// CheckID says why nothing may be made with an ID, or returns nil.
func (c *Client) CheckID(id int) error {
	if id >= 0 {
		return nil // this much is inlined
	}
	return c.ids.check(id)
}

func (p *privateIDs) check(id int) error {
	if !p.taken[blockOf(id)] {
		return fmt.Errorf("ID %d is negative, and those are only handed out to plugins and scripts", id)
	}
	return nil
}

// TakeIDs hands out IDBlock private IDs, which count down from first.
func (c *Client) TakeIDs() (first int, err error) {
	p := &c.ids
	if len(p.taken) == blocks {
		return 0, errors.New("there are no private IDs left")
	}
	if p.taken == nil {
		p.taken = map[int]bool{}
	}
	for p.taken[p.next] {
		p.next = (p.next + 1) % blocks
	}
	p.taken[p.next] = true
	first, p.next = -1-p.next*IDBlock, (p.next+1)%blocks
	return first, nil
}

// ReleaseIDs takes back the blocks of IDs that start at firsts, and returns the
// change that removes what they name. It can be applied more than once.
func (c *Client) ReleaseIDs(firsts []int) func(*scene.Scene) error {
	released := map[int]bool{}
	for _, first := range firsts {
		released[blockOf(first)] = true
		delete(c.ids.taken, blockOf(first))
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
