package client

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// MaxSeek is the latest time that can be sought, in seconds.
const MaxSeek = 24 * 60 * 60

// timeline is the time since the user opened a world. A seek plays the world up to a time as a
// headless run would, but as fast as it can, so code sees every frame on the way.
type timeline struct {
	// first is the server that the user opened, and start is the client's time then.
	first *Server
	start float64
	// exact is true while every frame has been made by seeking, so that a later time can be reached from here.
	exact   bool
	seeking bool
	target  float64
}

// Position returns the seconds that the user's world has played for.
func (l *FrameLoop) Position() float64 { return l.frame.Time - l.timeline.start }

// Seeking returns the time that is being sought, if one is.
func (l *FrameLoop) Seeking() (target float64, ok bool) { return l.timeline.target, l.timeline.seeking }

// Opened returns the server that the user opened last, or nil. It may have left since, by a link.
func (l *FrameLoop) Opened() *Server { return l.timeline.first }

// Seek has the next frames go to a time in a recording or a world file. It may release the lock.
func (l *FrameLoop) Seek(seconds float64) error {
	c, t := l.client, &l.timeline
	if t.first == nil || !t.first.Paced || !c.primary.Paced {
		return errors.New("only a recording or a world file has a timeline, not a live server")
	}
	seconds = max(1.0/frameRate, min(seconds, MaxSeek))
	if back := seconds < l.Position()-0.5/frameRate; back || !t.exact && t.first.CanRepeat() {
		if err := c.restart(t.first); err != nil {
			return err
		}
	}
	t.seeking, t.target = true, seconds
	l.lastActive = c.clock()
	c.Wake()
	return nil
}

// seekOn makes the frames of a seek until it is over, or a deadline has passed.
func (l *FrameLoop) seekOn(deadline time.Time) {
	c, t := l.client, &l.timeline
	for t.seeking && !c.hasQuit() && c.clock().Before(deadline) {
		if l.Position() > t.target-0.5/frameRate || !l.Repeatable() {
			l.endSeek()
			return
		}
		if l.takeTurns(); !t.seeking || c.hasQuit() {
			return
		}
		if l.request != nil || l.drained() {
			l.Step()
		} else {
			c.WaitUntil(deadline, func() bool { return l.drained() || c.hasQuit() || !l.Repeatable() || c.primary.paused })
		}
	}
}

// endSeek hands the files back to the playback clock.
func (l *FrameLoop) endSeek() {
	c := l.client
	l.timeline.seeking, l.lastTick = false, c.clock()
	for _, s := range c.servers {
		if s.due = l.playbackPosition() + frameTime; s.waiting {
			s.due += s.fileTime - time.Duration(l.Position()*float64(time.Second)) - frameTime
		}
	}
	c.Wake()
}

// Measure returns a function that reads a file through, without the lock, and gives the seconds that it plays for.
func (s *Server) Measure() func(context.Context) float64 {
	fetcher, opener, ref, limit := s.client.Fetcher, s.opener, s.Ref, s.client.Limits.Message
	return func(ctx context.Context) (seconds float64) {
		source, err := world.Open(ctx, fetcher, opener, ref)
		if err != nil {
			return 0
		}
		defer source.Close()
		reader, timed := wire.NewReader(source.In), false
		for reader.Limit = 4 * limit; ctx.Err() == nil; {
			m, err := reader.Read()
			if _, bad := errors.AsType[*wire.SyntaxError](err); err != nil && !bad {
				break
			}
			switch name := m.Name(); {
			case name == "next" && !timed, name == replayMessage && m.Text(0) == eventFrame && m.Len() == 1:
				seconds += 1.0 / frameRate
			case name == replayMessage && m.Text(0) == eventFrame:
				seconds += max(0, m.Float(1)/1e6)
			case name == replayMessage:
				timed = true
			case name == "client.wait":
				timed, seconds = true, seconds+max(0, m.Float(0))
			}
		}
		return math.Min(seconds, MaxSeek)
	}
}
