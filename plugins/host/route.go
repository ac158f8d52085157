package host

import (
	"slices"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// route offers a message that is not in the table to guests, and reports whether one took it.
func (h *Host) route(c *client.Call) bool {
	var declined []*process
	if p := h.sentAhead(c); p != nil {
		f := p.newFrame(c)
		f.serial = p.ahead.pop().serial
		if p.finishHandler(c, f) {
			return true
		}
		if !f.skipped {
			declined = append(declined, p)
		}
	}
	for {
		p := h.candidate(c.Server, c.Name(), declined)
		if p == nil {
			return c.Server.Leaving()
		}
		if p.skipsStale(c) {
			c.Unrecord()
			return true
		}
		if looksAhead(c) {
			c.Message = wire.Clone(c.Message) // looking ahead reuses its memory
		}
		f := p.newFrame(c)
		if p.registered.latest[c.Name()] {
			f.inbox = nil // skipping keeps up with the server, however slow the handler
		}
		if p.begin(f, guest.ForHandler, c.Message) {
			if p.finishHandler(c, f) {
				return true
			}
		} else if !p.stopped() {
			return true // it is part of a call that has been cut short
		}
		declined = append(declined, p)
	}
}

// candidate returns the next guest to offer a message to, or nil.
func (h *Host) candidate(s *client.Server, name string, declined []*process) *process {
	if p := h.holder(s, claim{guest.ForHandler, name}); p != nil && !slices.Contains(declined, p) {
		return p
	}
	for _, scope := range h.routingScopes(s) {
		for _, p := range h.guests {
			if p.owner == scope && p.registered.events[guest.UnknownEvent] && !slices.Contains(declined, p) {
				return p
			}
		}
	}
	return nil
}

// finishHandler finishes the call that offers c's message, and reports whether the guest took it.
func (p *process) finishHandler(c *client.Call, f *callFrame) bool {
	if looksAhead(c) {
		p.sendAhead(c.Server, c.Inbox())
	}
	taken, err := p.finish(f)
	if err != nil {
		c.Report(err) // the arguments do not fit the format
	}
	// The guest skips all the calls that follow one that it declined.
	if !taken && c.FromServer() {
		c.Inbox().Require(0)
		for len(p.ahead.sent) > 0 {
			p.ahead.pop()
			_, _ = p.finish(p.newFrame(c))
		}
	}
	p.ahead.noteOutcome(taken, f.skipped)
	return taken
}
