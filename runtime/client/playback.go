package client

import "time"

// Speed returns how fast files play in a window, and whether they are paused.
func (l *FrameLoop) Speed() (speed float64, paused bool) { return l.playback.Speed, l.playback.Paused }

// SetSpeed sets them. The speed is kept between 1/64 and 64. While the primary is a
// file, the client's clock follows it, so hooks and effects keep in step.
func (l *FrameLoop) SetSpeed(speed float64, paused bool) {
	l.playback.Set(l.client.clock(), speed, paused)
	l.client.Wake()
}

func (l *FrameLoop) playbackPosition() time.Duration { return l.playback.Position(l.client.clock()) }

// awaitPlayback releases the lock until the playback clock reads the server's due, and
// reports whether it does. A seek ends the wait.
func (s *Server) awaitPlayback() bool {
	c := s.client
	for !s.Leaving() && !c.Repeatable() {
		before := c.playback
		changed := func() bool { return s.Leaving() || c.playback != before || c.Repeatable() }
		switch left, running := before.Until(c.clock(), s.due); {
		case !running:
			c.WaitFor(changed)
		case left > 0:
			c.waitAtMost(left, changed)
		default:
			return true
		}
	}
	return false
}
