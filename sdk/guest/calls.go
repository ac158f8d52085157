package guest

import (
	"fmt"
	"slices"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// call is one that the client has sent.
type call struct {
	serial  int
	kind    Kind
	order   Order
	time    float64
	message wire.Message
}

// callFrame is a call in progress.
type callFrame struct {
	serial int
	kind   Kind
	// message is what the running callback was called for.
	message wire.Message
	group   string
	// aborted is true once the client has asked for the call to be cut short.
	aborted bool
	// While a frame is asking, the client's reply or nested call is put here.
	asking bool
	reply  *wire.Message
	nested *call
}

// Aborted reports whether the outermost call in progress has been cut short, so
// that no more code should start in it.
func (l *Link) Aborted() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.aborted()
}

func (l *Link) aborted() bool { return len(l.frames) > 1 && l.frames[1].aborted }

// abort cuts short the outermost call, if it has that serial.
func (l *Link) abort(serial int) {
	if len(l.frames) < 2 || l.frames[1].serial != serial {
		return
	}
	l.frames[1].aborted = true
	if l.program.Abort != nil {
		l.program.Abort()
	} else if l.program.Stack != nil {
		l.stoppedAt(l.program.Stack())
	}
}

func (l *Link) top() *callFrame { return l.frames[len(l.frames)-1] }

// run makes one call. The lock is held before and after, but not in the code.
func (l *Link) run(c call) {
	l.write(begin)
	frame := &callFrame{serial: c.serial, kind: c.kind}
	l.frames = append(l.frames, frame)
	l.now, l.synced = c.time, time.Now()
	if c.order == Alone {
		l.skipping = false
	}
	outcome := Skipped
	var err error
	if c.order != Ahead || !l.skipping && c.serial > l.recalled {
		l.mu.Unlock()
		var taken bool
		if taken, err = l.dispatch(c); taken || err != nil {
			outcome = Taken
		} else {
			outcome = Declined
		}
		l.mu.Lock()
	}
	if c.order != Nested && outcome != Taken {
		l.skipping = true
	}
	l.wait(func() bool { return l.top() == frame && !frame.asking })
	l.flushOutput()
	l.frames = l.frames[:len(l.frames)-1]
	if err != nil {
		l.write(wire.Must(Done, int(Taken), clip(err.Error())))
	} else {
		l.write(wire.Must(Done, int(outcome)))
	}
	// A crash in the next call must not take this one's results with it.
	l.flush()
	l.changed.Broadcast()
}

var begin = wire.Must(Begin)

// dispatch runs a call's code, without the lock.
func (l *Link) dispatch(c call) (taken bool, err error) {
	m := c.message
	if c.kind == ForProgram {
		taken = true
		l.guard("", m, func() { taken, err = l.program.Run(m) })
		return taken, err
	}
	if c.kind == ForHook && m.Name() == FrameEvent {
		l.runTimers(c.time)
	}
	l.mu.Lock()
	handler := l.names[claim{c.kind, m.Name()}]
	var hooks []*Hook
	if c.kind == ForHook {
		hooks = slices.Clone(l.events[m.Name()])
	} else if c.kind == ForHandler && handler == nil {
		hooks = slices.Clone(l.events[UnknownEvent])
	}
	l.mu.Unlock()
	if handler == nil {
		return l.runHooks(hooks, m), nil
	}
	if err := handler.format.Conform(m); err != nil {
		return true, fmt.Errorf("%s: %w", m.Name(), err)
	}
	l.guard(handler.group, m, func() { handler.run(m) })
	return true, nil
}

// runHooks reports whether a hook for unknown messages took m. One that panics
// has been reported, and counts as having taken it.
func (l *Link) runHooks(hooks []*Hook, m wire.Message) bool {
	for _, h := range hooks {
		if !h.Active() {
			continue
		}
		taken := true
		l.guard(h.group, m, func() { taken = h.run(m) })
		if taken && h.claim.name == UnknownEvent {
			return true
		}
	}
	return false
}
