package host

import (
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// hookWait is how long a window waits for hooks.
	hookWait = 8 * time.Millisecond
	// maxQueuedEvents is how much input waits for a guest that is stuck.
	maxQueuedEvents = 1024
)

// hooks is a guest's part in the frames.
type hooks struct {
	events []wire.Message
	// due is when its next timer is, or negative.
	due       float64
	lastFrame float64
	// hookCall holds what its hooks have changed. running is true until they have
	// finished, and unapplied until their changes are committed.
	hookCall           *client.Call
	running, unapplied bool
	// frameTime is a running mean of their seconds.
	frameTime float64
}

func (h *Host) event(s *client.Server, m wire.Message) {
	for _, p := range h.audience(s, m.Name()) {
		if len(p.events) < maxQueuedEvents {
			p.events = append(p.events, m)
		}
	}
}

// frame runs every guest's input hooks, timers and frame hooks. In a window they
// run side by side, and one that is late lands in a later frame.
func (h *Host) frame(f client.Frame) {
	guests := slices.Clone(h.guests)
	for _, p := range guests {
		p.applyHooks()
		calls := p.dueCalls(f)
		if len(calls) == 0 {
			continue
		}
		p.running, p.unapplied = true, true
		if h.client.Headless {
			p.runHooks(calls)
			p.applyHooks()
		} else {
			h.client.Go(func() { p.runHooks(calls) })
		}
	}
	deadline := time.Now().Add(hookWait)
	for _, p := range guests {
		// Waiting for one that is already late would only slow every frame.
		if p.lastFrame == f.Time {
			h.client.WaitUntil(deadline, func() bool { return !p.running })
		}
		p.applyHooks()
	}
}

// busy reports whether any code is waiting for a frame.
func (h *Host) busy() bool {
	return slices.ContainsFunc(h.guests, func(p *process) bool {
		return p.wants[guest.FrameEvent] || p.due >= 0 || len(p.events) > 0 || p.unapplied
	})
}

func (p *process) dueCalls(f client.Frame) (calls []wire.Message) {
	if p.running || p.dead || p.owner.Leaving() || p.owner.Held() {
		return nil
	}
	calls, p.events = p.events, nil
	if p.wants[guest.FrameEvent] || p.due >= 0 && p.due <= p.now()+guest.Slack {
		delta := f.Time - p.lastFrame
		if delta < f.Delta+guest.Slack {
			delta = f.Delta // exactly, where no frame was missed
		}
		calls = append(calls, wire.Must(guest.FrameEvent, f.Number-p.owner.Epoch().Number, p.now(), delta))
	} else {
		p.frameTime = 0
	}
	p.lastFrame = f.Time
	return calls
}

func (p *process) runHooks(calls []wire.Message) {
	if p.hookCall == nil {
		p.hookCall = p.owner.NewCall("")
	}
	start := time.Now()
	for _, m := range calls {
		p.notify(p.hookCall, guest.ForHook, m)
	}
	p.frameTime += (time.Since(start).Seconds() - p.frameTime) / 8
	if p.running = false; p.dead {
		p.applyHooks() // no frame will
	}
	p.client.Wake()
}

func (p *process) applyHooks() {
	if !p.unapplied || p.running {
		return
	}
	if p.unapplied = false; p.dead {
		p.hookCall.Discard()
	} else {
		p.hookCall.Commit()
	}
}
