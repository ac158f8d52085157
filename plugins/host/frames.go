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

// hookState goes round once for each frame in which a guest's hooks run.
type hookState int

const (
	hooksIdle hookState = iota
	hooksRunning
	// hooksFinished lasts until a frame commits their changes.
	hooksFinished
)

// frameHooks is a guest's part in the frames: its input hooks, timers and frame hooks.
type frameHooks struct {
	state hookState
	// events wait for the next frame.
	events []wire.Message
	// timerDue is when its next timer is, or negative.
	timerDue  float64
	lastFrame float64
	// call holds what the hooks have changed.
	call *client.Call
	// meanSeconds is a running mean of the time that they take.
	meanSeconds float64
}

func (h *Host) queueEvent(s *client.Server, m wire.Message) {
	for _, p := range h.listeners(s, m.Name()) {
		if len(p.hooks.events) < maxQueuedEvents {
			p.hooks.events = append(p.hooks.events, m)
		}
	}
}

// frame runs every guest's hooks. In a window they run side by side, and the changes of one that
// is late are shown in a later frame.
func (h *Host) frame(f client.Frame) {
	guests := slices.Clone(h.guests)
	for _, p := range guests {
		p.commitHooks()
		events := p.dueEvents(f)
		if len(events) == 0 {
			continue
		}
		p.hooks.state = hooksRunning
		if h.client.Headless || h.client.Repeatable() {
			p.runHooks(events)
			p.commitHooks()
		} else {
			h.client.Go(func() { p.runHooks(events) })
		}
	}
	deadline := time.Now().Add(hookWait)
	for _, p := range guests {
		// Waiting for one that is already late would only slow every frame.
		if p.hooks.lastFrame == f.Time {
			h.client.WaitUntil(deadline, func() bool { return p.hooks.state != hooksRunning })
		}
		p.commitHooks()
	}
}

// needsFrames reports whether any code is waiting for a frame.
func (h *Host) needsFrames() bool {
	return slices.ContainsFunc(h.guests, func(p *process) bool {
		return p.registered.events[guest.FrameEvent] || p.hooks.timerDue >= 0 || len(p.hooks.events) > 0 || p.hooks.state != hooksIdle
	})
}

// dueEvents takes the events that the guest gets in a frame.
func (p *process) dueEvents(f client.Frame) (events []wire.Message) {
	hooks := &p.hooks
	if hooks.state == hooksRunning || p.stopped() || p.owner.Leaving() || p.owner.Held() {
		return nil
	}
	events, hooks.events = hooks.events, nil
	if p.registered.events[guest.FrameEvent] || hooks.timerDue >= 0 && hooks.timerDue <= p.now()+guest.Slack {
		delta := f.Time - hooks.lastFrame
		if delta < f.Delta+guest.Slack {
			delta = f.Delta // exactly, where no frame was missed
		}
		events = append(events, wire.Must(guest.FrameEvent, f.Number-p.owner.Epoch().Number, p.now(), delta))
	} else {
		hooks.meanSeconds = 0
	}
	hooks.lastFrame = f.Time
	return events
}

func (p *process) runHooks(events []wire.Message) {
	hooks := &p.hooks
	if hooks.call == nil {
		hooks.call = p.owner.NewCall("")
	}
	start := time.Now()
	for _, m := range events {
		p.notify(hooks.call, guest.ForHook, m)
	}
	hooks.meanSeconds += (time.Since(start).Seconds() - hooks.meanSeconds) / 8
	if hooks.state = hooksFinished; p.stopped() {
		p.commitHooks() // no frame will
	}
	p.client.Wake()
}

// commitHooks commits the changes of hooks that have finished.
func (p *process) commitHooks() {
	if p.hooks.state == hooksFinished {
		p.hooks.state = hooksIdle
		p.commitUnlessStopped(p.hooks.call)
	}
}
