package client

import "time"

const (
	// holdLapse and staleAfter are in seconds.
	holdLapse  = 10
	staleAfter = 2
)

// pacing is a server's part in the frames.
type pacing struct {
	held   bool
	heldAt float64
	// unshown is true between a next and the frame that shows it, which a new hold
	// does not prevent.
	unshown bool
	// staleAt is when staged changes earn a warning: 0 before they are noticed,
	// and negative once they have.
	staleAt float64
	// blockingLoads counts the loads that hold up the server's messages.
	blockingLoads int

	// A file is paused after each next: until its turn in a repeatable run, and
	// otherwise until the playback clock reads due.
	paused bool
	round  int
	due    time.Duration
	// A timed file gives its own waits, which add up to fileTime. In a repeatable
	// run it is waiting until no other file's time is behind its own.
	timed, waiting bool
	fileTime       time.Duration
}

// Next commits the server's batch, for the next frame to show. A file waits for
// that frame. It releases the lock.
func (c *Call) Next() {
	client, s := c.Client, c.Server
	for _, m := range client.modules {
		if m.Commit != nil {
			m.Commit(c)
		}
	}
	if s.Leaving() {
		return
	}
	c.commit(true)
	s.held, s.unshown, client.committed = false, true, true
	if !client.Headless {
		client.Wake() // the window may be waiting for a change
	}
	switch {
	case s.replayed != nil:
		client.committed = false // the recording has the frames
	case s.format1 != nil && s.format1.live, s.timed && client.timeline.seeking:
	case s == client.primary && client.Repeatable():
		client.request = regularFrame
		s.pause(0)
	case s.Paced && !s.timed:
		// Catching up after a long wait for code or input would be a jump.
		s.due = max(s.due, client.playbackPosition()-250*time.Millisecond)
		s.pause(frameTime)
	}
	if s.successor != nil {
		s.leave()
	}
}

// Wait holds up a file. In a repeatable run that takes no time, but other files go
// first if they are behind. It releases the lock.
func (s *Server) Wait(length time.Duration) {
	c := s.client
	if !s.timed && c.timeline.seeking {
		s.fileTime = max(s.fileTime, time.Duration(c.Position()*float64(time.Second)))
	}
	s.timed, s.fileTime = true, s.fileTime+length
	if s.Paced && (len(c.servers) > 1 || !c.Repeatable() || s.format1 != nil || c.timeline.seeking) {
		s.waiting = true
		s.pause(length)
		s.waiting = false
	}
}

func (s *Server) pause(length time.Duration) {
	s.due, s.paused = s.due+length, true
	s.client.Wake()
	s.awaitTurn()
}

func (s *Server) awaitTurn() {
	c := s.client
	for s.paused && !s.Leaving() {
		c.WaitFor(func() bool { return !s.paused || s.Leaving() || !c.Repeatable() })
		if s.paused && s.awaitPlayback() {
			break
		}
	}
	s.paused = false
}

// Hold stops the server's hooks, and the drawing of the world if it is the
// primary, until its next Next.
func (s *Server) Hold() {
	if !s.held {
		s.held, s.heldAt = true, s.client.Now()
	}
}

// Held reports whether this frame runs without the server's hooks.
func (s *Server) Held() bool {
	primary := s.client.primary
	return s.held && !s.unshown || primary.held && !primary.unshown
}

// warnOfMissingNext warns of holds and changes that have waited too long for a next.
func (s *Server) warnOfMissingNext(now float64) {
	if s.held && now-s.heldAt >= holdLapse {
		s.held = false
		s.Place().Warn("hold lapsed: no next came for %d s", holdLapse)
	}
	switch {
	case s.batch.Empty() || s.staleAt < 0:
	case s.staleAt == 0 || s.blockingLoads > 0:
		s.staleAt = now + staleAfter
	case now >= s.staleAt:
		s.staleAt = -1
		s.Place().Warn("changes have waited %d s for a next, and do not show until it comes", staleAfter)
	}
}
