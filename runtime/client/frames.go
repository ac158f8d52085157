package client

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client/internal/pace"
)

const (
	frameRate = 60
	frameTime = time.Second / frameRate
	// seekSlice is for how long a seek goes on between two pictures.
	seekSlice = 250 * time.Millisecond
)

// Frame is one tick of the client's clock.
type Frame struct {
	// Number counts from 1.
	Number int
	// Time and Delta are in seconds.
	Time, Delta float64
	// Held is true if the world is on hold, and must be shown as it was.
	Held bool
}

// Display is a window. Run calls it from one goroutine.
type Display interface {
	// Poll handles input, waiting for some for a while at most, and reports whether
	// there was any. The lock is not held.
	Poll(timeout time.Duration) bool
	// Wake ends the wait of the present or next Poll. Any goroutine may call it.
	Wake()
	// Capture takes what the picture needs from the client.
	Capture(Frame)
	// Draw works on what was captured for a short time at most. busy is false if there
	// was nothing to do. behind is true if the picture needs further frames, whose scenes
	// it will not show. The lock is not held, so servers carry on.
	Draw() (busy, behind bool)
}

// FrameLoop makes the frames, and keeps the client's clock.
type FrameLoop struct {
	client *Client
	frame  Frame
	// offset is the time that is not accounted for by whole frames, so that a
	// repeatable run's frame N is at exactly N/60 s.
	offset             float64
	lastTick, nextTick time.Time
	playback           pace.Playback
	timeline           timeline
	// committed is true if a next has come since the last frame.
	committed bool
	// request is the frame that the primary has asked for in a repeatable run, or nil.
	request *frameRequest
	// round counts the calls of takeTurns.
	round int
	// shown is the version of the scene that is in the window, or is held back.
	shown uint64
	// lastActive is when there last was input, a message or something to draw.
	lastActive time.Time
	// idle is true from when the window starts an idle wait until the frame after that.
	idle bool
}

// frameRequest asks for a frame that is delta seconds after the last.
type frameRequest struct{ delta float64 }

var regularFrame = &frameRequest{delta: 1.0 / frameRate}

// Now returns the time of the latest frame, in seconds.
func (l *FrameLoop) Now() float64 { return l.frame.Time }

// Repeatable reports whether the run must give the same result every time: only
// next makes frames, and loads take no time.
func (l *FrameLoop) Repeatable() bool {
	return (l.client.Headless || l.timeline.seeking) && l.client.primary.Paced
}

// drained reports whether the primary's input has ended, and nothing is pending.
func (l *FrameLoop) drained() bool { return l.client.primary.input.over() && l.client.pending == 0 }

// Run makes frames for a display until Quit, or the end of ctx. The caller must
// not hold the lock.
func (l *FrameLoop) Run(ctx context.Context, display Display) {
	c := l.client
	defer context.AfterFunc(ctx, func() { c.Do(c.Quit) })()
	c.Do(func() {
		var captured uint64
		for still, busy, behind := false, false, false; !c.hasQuit(); {
			l.awaitFrame(display, still)
			switch {
			case l.timeline.seeking:
				l.idle = false
				c.Wake()
				l.seekOn(c.clock().Add(seekSlice))
			case l.playback.Paused && c.primary.Paced:
				l.lastTick = c.clock() // the world stands still, but the camera does not
			default:
				l.timeline.exact = false
				l.advance(l.elapsed())
			}
			if l.idle {
				l.idle = false
				c.Wake()
			}
			if display.Capture(l.frame); !behind {
				captured = c.Scene.Version
			}
			if c.Unlocked(func() { busy, behind = display.Draw() }); busy {
				l.lastActive = c.clock()
			}
			if still = !behind && captured == l.shown; !behind {
				l.shown = captured
				for _, s := range c.servers {
					s.answerSyncs()
				}
			}
		}
	})
}

// RunHeadless makes frames until the primary's input has ended and nothing is
// pending, and then extra more. It stops early, and returns false, at Quit or the
// end of ctx. The caller must not hold the lock.
func (l *FrameLoop) RunHeadless(ctx context.Context, extra int) (finished bool) {
	c := l.client
	defer context.AfterFunc(ctx, func() { c.Do(c.Quit) })()
	drained := l.drained
	c.Do(func() {
		for l.timeline.seeking && !c.hasQuit() {
			l.seekOn(c.clock().Add(seekSlice))
		}
		for settled := false; !c.hasQuit(); {
			if l.takeTurns(); c.hasQuit() {
				return
			}
			switch {
			case l.request != nil:
				l.Step()
			case drained() && l.committed && !settled:
				settled = true
				l.Step()
			case drained() && extra > 0:
				settled = true
				extra--
				l.Step()
			case drained():
				finished = true
				return
			case l.Repeatable():
				c.WaitFor(func() bool { return drained() || c.hasQuit() || !l.Repeatable() || c.primary.paused })
			case !c.WaitUntil(l.schedule(), func() bool { return drained() || c.hasQuit() || l.Repeatable() }):
				l.advance(l.elapsed())
			}
		}
	})
	return finished
}

// Step makes one frame, 1/60 s after the last by the client's clock. It takes
// that long only if a live server is listening. It releases the lock.
func (l *FrameLoop) Step() {
	c := l.client
	if slices.ContainsFunc(c.servers, func(s *Server) bool { return !s.Paced && !s.input.over() }) {
		c.WaitUntil(l.schedule(), c.hasQuit)
	}
	l.advance(cmp.Or(l.request, regularFrame).delta)
}

// schedule returns when the next frame is due in real time.
func (l *FrameLoop) schedule() time.Time {
	l.nextTick = l.nextTick.Add(frameTime)
	if now := l.client.clock(); l.nextTick.Before(now) {
		l.nextTick = now
	}
	return l.nextTick
}

// elapsed returns the seconds since the last frame, in the whole microseconds that a recording holds.
func (l *FrameLoop) elapsed() float64 {
	seconds := l.client.clock().Sub(l.lastTick).Seconds()
	if l.client.primary.Paced {
		seconds *= l.playback.Speed
	}
	return math.Round(seconds*1e6) / 1e6
}

// advance runs one frame, some seconds after the last, up to the drawing.
func (l *FrameLoop) advance(delta float64) {
	c := l.client
	l.lastTick, l.committed, l.request = c.clock(), false, nil
	c.recorder.frame(delta)
	f := Frame{Number: l.frame.Number + 1, Delta: delta}
	l.offset += delta - 1.0/frameRate
	f.Time = float64(f.Number)/frameRate + l.offset
	for _, s := range c.servers {
		s.warnOfMissingNext(f.Time)
	}
	f.Held = c.primary.Held()
	l.frame = f
	shown := slices.DeleteFunc(slices.Clone(c.servers), func(s *Server) bool { return !s.unshown })
	if !f.Held {
		c.Scene.Advance(f.Time)
	}
	c.raiseLoads()
	for _, m := range c.modules {
		if m.Frame != nil {
			m.Frame(f)
		}
	}
	for _, s := range shown {
		s.unshown = false
	}
}

// takeTurns lets each file run up to its next pause, one at a time, so that the
// order of their messages is the same in every run.
func (l *FrameLoop) takeTurns() {
	c := l.client
	l.round++
	for l.Repeatable() && !c.hasQuit() {
		s := l.nextTurn()
		if s == nil {
			return
		}
		s.round, s.paused = l.round, false
		c.Wake()
		c.WaitFor(func() bool { return s.paused || s.input.over() || s.presence == left || c.hasQuit() || !l.Repeatable() })
	}
}

func (l *FrameLoop) nextTurn() (earliest *Server) {
	c := l.client
	for _, s := range c.servers {
		switch {
		case !s.Paced || s.input.state != inputOpen:
		case !s.waiting && s.round != l.round:
			return s
		case s.waiting && l.request == nil && !c.primary.input.over() && (earliest == nil || s.fileTime < earliest.fileTime):
			earliest = s
		}
	}
	// A recording's waits are time that passed, in which things moved. So are any that a seek passes.
	if earliest != nil && (earliest.format1 != nil || l.timeline.seeking) && earliest.fileTime.Seconds() >= l.Position()+1.0/frameRate-1e-9 {
		l.request = regularFrame
		return nil
	}
	return earliest
}
