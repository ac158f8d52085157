package host

import (
	"slices"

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
	// maxWary is how many messages go one at a time after calls were skipped.
	maxWary = 16
	// largeMessage is the size in bytes past which the copy that looking ahead needs
	// costs more than the round trip that it saves.
	largeMessage = 32 << 10
)

// ticket is a call that was sent before its turn.
type ticket struct {
	inbox    *inbox.Inbox
	position int
	serial   int
}

// sentAhead returns the guest that has already been sent c's message, or nil.
func (h *Host) sentAhead(c *client.Call) *process {
	for _, p := range h.guests {
		if len(p.ahead) > 0 && p.ahead[0].inbox == c.Inbox() && p.ahead[0].position == c.Inbox().Position() {
			return p
		}
	}
	return nil
}

// spaces returns whose code hears a server's messages, the user's first. The
// user's own code speaks to the primary's.
func (h *Host) spaces(s *client.Server) [2]*client.Server {
	if s == h.client.User() {
		s = h.client.Primary()
	}
	return [2]*client.Server{h.client.User(), s}
}

// holder returns the guest that has a name for a server, or nil.
func (h *Host) holder(s *client.Server, c claim) *process {
	for _, space := range h.spaces(s) {
		if o := h.owners[space]; o != nil && o.names[c] != nil {
			return o.names[c]
		}
	}
	return nil
}

// claimed lists the names of a kind that are held for a server.
func (h *Host) claimed(s *client.Server, kind guest.Kind) (names []string) {
	for _, space := range h.spaces(s) {
		if o := h.owners[space]; o != nil {
			for c := range o.names {
				if c.kind == kind {
					names = append(names, c.name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Handled returns the names of the messages that code handles for a server.
func (h *Host) Handled(s *client.Server) []string { return h.claimed(s, guest.ForHandler) }

// candidate returns the next guest to offer a message to, or nil.
func (h *Host) candidate(s *client.Server, name string, declined []*process) *process {
	if p := h.holder(s, claim{guest.ForHandler, name}); p != nil && !slices.Contains(declined, p) {
		return p
	}
	for _, space := range h.spaces(s) {
		for _, p := range h.guests {
			if p.owner == space && p.wants[guest.UnknownEvent] && !slices.Contains(declined, p) {
				return p
			}
		}
	}
	return nil
}

// route offers a message that is not in the table to code.
func (h *Host) route(c *client.Call) bool {
	var declined []*process
	if p := h.sentAhead(c); p != nil {
		lv := p.newLevel(c)
		lv.serial, p.ahead = p.ahead[0].serial, p.ahead[1:]
		if p.take(c, lv) {
			return true
		}
		if !lv.skipped {
			declined = append(declined, p)
		}
	}
	for {
		p := h.candidate(c.Server, c.Name(), declined)
		if p == nil {
			return c.Server.Leaving()
		}
		if looksAhead(c) {
			c.Message = wire.Clone(c.Message) // looking ahead reuses its memory
		}
		if lv := p.newLevel(c); p.begin(lv, guest.ForHandler, c.Message) {
			if p.take(c, lv) {
				return true
			}
		} else if !p.dead {
			return true // it is part of a call that has been cut short
		}
		declined = append(declined, p)
	}
}

func looksAhead(c *client.Call) bool { return c.FromServer() && wire.Size(c.Message) <= largeMessage }

// take finishes a call of a handler, and reports whether the guest took it.
func (p *process) take(c *client.Call, lv *level) bool {
	if looksAhead(c) {
		p.sendAhead(c.Server, c.Inbox())
	}
	taken, err := p.finish(lv)
	if err != nil {
		c.Report(err) // the arguments do not fit the format
	}
	// The guest runs none of the calls that follow one that it declined.
	if !taken && c.FromServer() {
		c.Inbox().Require(0)
		for len(p.ahead) > 0 {
			p.ahead = p.ahead[1:]
			_, _ = p.finish(p.newLevel(c))
		}
	}
	if p.wary = max(0, p.wary-1); lv.skipped {
		p.wary = maxWary
	} else {
		p.declines = !taken
	}
	return taken
}

// recall has the guest skip the calls that were sent ahead, as far as it still can.
func (p *process) recall() {
	if len(p.ahead) > 0 {
		p.put(wire.Must(guest.Recall, p.serial))
	}
}

// sendAhead sends the guest the messages for it that have already arrived, so
// that none costs a round trip. Their results still take effect in turn. It
// looks past the table's messages, but stops at anything that involves other code.
func (p *process) sendAhead(s *client.Server, in *inbox.Inbox) {
	if len(p.ahead) > maxAhead/2 || len(p.waiting) > 0 || p.wary > 0 || s.Leaving() {
		return
	}
	for i, passed := in.Position()+in.Required()+1, 0; len(p.ahead) < maxAhead && passed < maxLookahead; i++ {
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
		// Each message that is declined wastes those that were sent after it.
		if p.host.candidate(s, m.Name(), nil) != p || p.declines && p.host.holder(s, claim{guest.ForHandler, m.Name()}) != p {
			return
		}
		t := ticket{in, i, p.send(guest.ForHandler, guest.Ahead, m)}
		p.ahead, passed = append(p.ahead, t), 0
		in.Require(i)
	}
}
