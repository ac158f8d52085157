package host

import (
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/sdk/wire"
)

// backlogAfter is for how long a server's messages must have been queued behind a guest to earn a warning.
const backlogAfter = 2 * time.Second

// liveInbox returns the inbox that c's message came from, if its server sends at its own pace.
// A file or a recording waits for the client instead, so nothing of it piles up.
func liveInbox(c *client.Call) *inbox.Inbox {
	if c.Server.Paced {
		return nil
	}
	return c.Inbox()
}

// skipsStale reports whether c's message can be left out, because the guest wants only the latest
// with that name and a later one has arrived.
func (p *process) skipsStale(c *client.Call) bool {
	if !p.registered.latest[c.Name()] {
		return false
	}
	in := liveInbox(c)
	if in == nil {
		return false
	}
	if !in.ReadsAhead() {
		c.Message = wire.Clone(c.Message)
		in.ReadAhead(c.Server.Context(), p.client)
	}
	return in.Stale(c.Name())
}

// backlogMeter notices a server that the client no longer keeps up with because of one guest.
type backlogMeter struct {
	// inbox is the server's. waited is its total at since, when the measurement began.
	inbox  *inbox.Inbox
	since  time.Time
	waited time.Duration
	// checks counts the watchdog's checks since then, and heldUp those that found the server
	// waiting for the guest.
	checks, heldUp int
	// firstSerial tells a single long call, which has its own limit, from a queue of them.
	firstSerial int
}

// checkBacklog warns if, for some time, the client has hardly had to wait for a server's next
// message, and has mostly been waiting for the guest.
func (p *process) checkBacklog() {
	b := &p.backlog
	b.checks++
	calls := slices.Concat(p.calls.frames, p.calls.waiting)
	i := slices.IndexFunc(calls, func(f *callFrame) bool { return f.inbox != nil })
	if i < 0 || p.state != running {
		return
	}
	f, elapsed := calls[i], time.Since(b.since)
	b.heldUp++
	if f.inbox == b.inbox && f.inbox.Waited()-b.waited < elapsed/20 && 2*b.heldUp > b.checks {
		if elapsed < backlogAfter || f.serial == b.firstSerial && f.serial != 0 {
			return
		}
		p.place().Warn("the server's messages are backing up behind %s, which is slower than they arrive; %s", p.name, p.backlogAdvice())
	}
	*b = backlogMeter{inbox: f.inbox, since: time.Now(), waited: f.inbox.Waited(), firstSerial: f.serial}
}

func (p *process) backlogAdvice() string {
	if p.engine.Scripts {
		return "a plugin would be faster"
	}
	return "!profile shows where its time goes, and HandleLatest skips stale messages"
}
