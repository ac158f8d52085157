package client

import (
	"context"
	"math"
	"slices"
	"time"
)

const (
	frameRate = 60
	frameTime = time.Second / frameRate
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

type clock struct {
	frame Frame
	// offset is the time that is not accounted for by whole frames, so that a
	// repeatable run's frame N is at exactly N/60 s.
	offset   float64
	lastTick time.Time
	nextTick time.Time
	// owed is true if a next has come since the last frame, and asked if it came
	// from the primary in a repeatable run.
	owed, asked bool
	// askedDelta is the time of the frame that was asked for.
	askedDelta float64
	round      int
	// shown is the version of the scene that is in the window, or is held back.
	shown uint64
	rest
}

// Now returns the time of the latest frame, in seconds.
func (c *Client) Now() float64 { return c.frame.Time }

// Repeatable reports whether the run must give the same result every time: only
// next makes frames, and loads take no time.
func (c *Client) Repeatable() bool { return c.Headless && c.primary.Paced }

// Run makes frames for a display until Quit, or the end of ctx. The caller must
// not hold the lock.
func (c *Client) Run(ctx context.Context, display Display) {
	defer context.AfterFunc(ctx, func() { c.Do(c.Quit) })()
	c.Do(func() {
		var captured uint64
		for still, busy, behind := false, false, false; !c.quit; {
			c.awaitFrame(display, still)
			if c.playback.paused && c.primary.Paced {
				c.lastTick = time.Now() // the world stands still, but the camera does not
			} else {
				c.advance(c.elapsed())
			}
			if c.stale {
				c.stale = false
				c.Wake()
			}
			if display.Capture(c.frame); !behind {
				captured = c.Scene.Version
			}
			if c.Unlocked(func() { busy, behind = display.Draw() }); busy {
				c.active = time.Now()
			}
			if still = !behind && captured == c.shown; !behind {
				c.shown = captured
				c.answerSyncs()
			}
		}
	})
}

// RunHeadless makes frames until the primary's input has ended and nothing is
// pending, and then extra more. It stops early, and returns false, at Quit or the
// end of ctx. The caller must not hold the lock.
func (c *Client) RunHeadless(ctx context.Context, extra int) (finished bool) {
	defer context.AfterFunc(ctx, func() { c.Do(c.Quit) })()
	c.Do(func() {
		for settled := false; !c.quit; {
			if c.takeTurns(); c.quit {
				return
			}
			switch {
			case c.asked:
				c.Step()
			case c.finished() && c.owed && !settled:
				settled = true
				c.Step()
			case c.finished() && extra > 0:
				settled = true
				extra--
				c.Step()
			case c.finished():
				finished = true
				return
			case c.Repeatable():
				c.WaitFor(func() bool { return c.finished() || c.quit || !c.Repeatable() || c.primary.paused })
			case !c.WaitUntil(c.schedule(), func() bool { return c.finished() || c.quit || c.Repeatable() }):
				c.advance(c.elapsed())
			}
		}
	})
	return finished
}

func (c *Client) finished() bool { return c.primary.ended && c.pending == 0 }

// Step makes one frame, 1/60 s after the last by the client's clock. It takes
// that long only if a live server is listening. It lets go of the lock.
func (c *Client) Step() {
	if slices.ContainsFunc(c.servers, func(s *Server) bool { return !s.Paced && !s.ended }) {
		c.WaitUntil(c.schedule(), func() bool { return c.quit })
	}
	delta := 1.0 / frameRate
	if c.asked {
		delta = c.askedDelta
	}
	c.advance(delta)
}

// schedule returns when the next frame is due in real time.
func (c *Client) schedule() time.Time {
	c.nextTick = c.nextTick.Add(frameTime)
	if now := time.Now(); c.nextTick.Before(now) {
		c.nextTick = now
	}
	return c.nextTick
}

// elapsed returns the seconds since the last frame, in the whole microseconds that a recording holds.
func (c *Client) elapsed() float64 {
	seconds := time.Since(c.lastTick).Seconds()
	if c.primary.Paced {
		seconds *= c.playback.speed
	}
	return math.Round(seconds*1e6) / 1e6
}

// advance runs one frame, some seconds after the last, up to the drawing.
func (c *Client) advance(delta float64) {
	tick := time.Now()
	c.recorder.frame(delta)
	f := Frame{Number: c.frame.Number + 1, Delta: delta}
	c.offset += delta - 1.0/frameRate
	f.Time = float64(f.Number)/frameRate + c.offset
	c.lastTick, c.owed, c.asked = tick, false, false
	for _, s := range c.servers {
		s.checkWaits(f.Time)
	}
	f.Held = c.primary.Held()
	c.frame = f
	owed := slices.DeleteFunc(slices.Clone(c.servers), func(s *Server) bool { return !s.owed })
	if !f.Held {
		c.Scene.Advance(f.Time)
	}
	for _, m := range c.modules {
		if m.Frame != nil {
			m.Frame(f)
		}
	}
	for _, s := range owed {
		s.owed = false
	}
}
