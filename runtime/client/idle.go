package client

import (
	"slices"
	"time"
)

// A window in which nothing has happened for idleAfter makes a frame only every
// idleFrameTime, since waking 60 times a second is most of what it would cost.
const (
	idleAfter     = time.Second
	idleFrameTime = time.Second / 4
)

func (l *FrameLoop) mayIdle() bool {
	c := l.client
	playing := func(s *Server) bool { return s.Paced && !s.input.over() && !l.playback.Paused }
	busy := func(m Module) bool { return m.Busy != nil && m.Busy() }
	return c.clock().Sub(l.lastActive) > idleAfter && !slices.ContainsFunc(c.servers, playing) && !slices.ContainsFunc(c.modules, busy)
}

// awaitFrame handles input until the next frame is due. After a frame in which the
// scene stood still, a change need not wait that long. Input is then polled only
// once, since Go's scheduler keeps waking during a short wait inside C.
func (l *FrameLoop) awaitFrame(display Display, still bool) {
	c, input := l.client, false
	if l.mayIdle() {
		c.interrupt, l.idle = display.Wake, true
		c.Unlocked(func() { input = display.Poll(idleFrameTime) })
		c.interrupt = nil
	}
	due := l.schedule()
	if still {
		c.WaitUntil(due, func() bool { return c.Scene.Version != l.shown || c.hasQuit() })
	}
	c.Unlocked(func() {
		for input = display.Poll(0) || input; !still && c.clock().Before(due); {
			input = display.Poll(due.Sub(c.clock())) || input
		}
	})
	if input {
		l.lastActive = c.clock()
	}
}

// endIdle wakes an idle window, and releases the lock until its next frame has moved the
// clock on, so that an animation which a message starts does not begin in the past.
func (l *FrameLoop) endIdle() {
	c := l.client
	l.lastActive = c.clock()
	if l.idle {
		c.Wake()
		c.WaitFor(func() bool { return !l.idle || c.hasQuit() })
	}
}
