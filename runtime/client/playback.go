package client

import (
	"time"
)

// playback is the clock by which files play, which the user can speed up or stop.
type playback struct {
	speed  float64
	paused bool
	// played is its reading as of since.
	played time.Duration
	since  time.Time
}

func (p *playback) rate() float64 {
	if p.paused {
		return 0
	}
	return p.speed
}

func (p *playback) now() time.Duration {
	return p.played + time.Duration(float64(time.Since(p.since))*p.rate())
}

// Speed returns how fast files play in a window, and whether they are paused.
func (c *Client) Speed() (speed float64, paused bool) { return c.playback.speed, c.playback.paused }

// SetSpeed sets them. The speed is kept between 1/64 and 64. While the primary is a
// file, the client's clock follows it, so hooks and effects keep in step.
func (c *Client) SetSpeed(speed float64, paused bool) {
	c.playback = playback{speed: max(1.0/64, min(64, speed)), paused: paused, played: c.playback.now(), since: time.Now()}
	c.Wake()
}

// awaitPlayback lets go of the lock until the playback clock reads due.
func (s *Server) awaitPlayback(due time.Duration) {
	c := s.client
	for !s.leaving && (c.playback.paused || c.playback.now() < due) {
		before := c.playback
		wait := time.Hour
		if !before.paused {
			wait = time.Duration(float64(due-before.now()) / before.speed)
		}
		c.WaitUntil(time.Now().Add(wait), func() bool { return s.leaving || c.playback != before })
	}
}
