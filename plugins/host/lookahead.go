package host

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// maxAhead is how many calls a guest may have been sent before their turn.
	maxAhead = 128
	// maxLookahead is how far past the last of them the next is looked for.
	maxLookahead = 256
	// maxBackoff is how many messages go one at a time after calls were skipped.
	maxBackoff = 16
	// largeMessage is the size in bytes past which the copy that looking ahead needs
	// costs more than the round trip that it saves.
	largeMessage = 32 << 10
)

// lookahead tracks the calls that a guest has been sent before their turn.
type lookahead struct {
	// sent is in the server's order.
	sent []earlyCall
	// declines is true if the guest did not take the last message that it was offered.
	declines bool
	// backoff is how many more messages are sent one at a time.
	backoff int
}

// earlyCall is the call for the message at a position in a server's stream.
type earlyCall struct {
	inbox    *inbox.Inbox
	position int
	serial   int
}

func (a *lookahead) pop() (oldest earlyCall) {
	oldest, a.sent = a.sent[0], a.sent[1:]
	return oldest
}

func (a *lookahead) noteOutcome(taken, skipped bool) {
	if skipped {
		a.backoff = maxBackoff
	} else {
		a.backoff, a.declines = max(0, a.backoff-1), !taken
	}
}

// abandon lets the server leave without handling the messages that were sent ahead.
func (a *lookahead) abandon() {
	if len(a.sent) > 0 {
		a.sent[0].inbox.Require(0)
	}
}

func looksAhead(c *client.Call) bool { return c.FromServer() && wire.Size(c.Message) <= largeMessage }

// sentAhead returns the guest that has already been sent c's message, or nil.
func (h *Host) sentAhead(c *client.Call) *process {
	for _, p := range h.guests {
		if sent := p.ahead.sent; len(sent) > 0 && sent[0].inbox == c.Inbox() && sent[0].position == c.Inbox().Position() {
			return p
		}
	}
	return nil
}

// sendAhead sends the guest the messages for it that have already arrived, so that none costs a
// round trip. Their results still take effect in turn. It looks past the table's messages, but
// stops at anything that involves other code.
func (p *process) sendAhead(s *client.Server, in *inbox.Inbox) {
	a := &p.ahead
	if len(a.sent) > maxAhead/2 || len(p.calls.waiting) > 0 || a.backoff > 0 || s.Leaving() {
		return
	}
	for i, passed := in.Position()+in.Required()+1, 0; len(a.sent) < maxAhead && passed < maxLookahead; i++ {
		m, ok := in.Peek(i)
		if !ok {
			return
		}
		if spec := p.client.Spec(m.Name()); spec != nil {
			if spec.Flags&client.Waits != 0 {
				return
			}
			passed++
			continue
		}
		if p.registered.latest[m.Name()] && !s.Paced { // it may be stale by its turn
			return
		}
		// Each message that is declined wastes those that were sent after it.
		if p.host.candidate(s, m.Name(), nil) != p || a.declines && p.host.holder(s, claim{guest.ForHandler, m.Name()}) != p {
			return
		}
		serial := p.send(guest.ForHandler, guest.Ahead, m)
		a.sent, passed = append(a.sent, earlyCall{in, i, serial}), 0
		in.Require(i)
	}
}

// recall has the guest skip the calls that were sent ahead, unless it has begun them.
func (p *process) recall() {
	if len(p.ahead.sent) > 0 {
		p.write(wire.Must(guest.Recall, p.calls.lastSerial))
	}
}
