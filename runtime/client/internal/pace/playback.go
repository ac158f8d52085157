// Package pace has the client's rate limits and its playback clock. They are plain values
// that are told the time, and never wait.
package pace

import "time"

// Playback is the clock by which files play, which the user can speed up or stop.
type Playback struct {
	Speed  float64
	Paused bool
	// played is its reading as of since.
	played time.Duration
	since  time.Time
}

// NewPlayback returns a clock that reads 0 now, and runs at normal speed.
func NewPlayback(now time.Time) Playback { return Playback{Speed: 1, since: now} }

// Position returns the clock's reading.
func (p Playback) Position(now time.Time) time.Duration {
	if p.Paused {
		return p.played
	}
	return p.played + time.Duration(float64(now.Sub(p.since))*p.Speed)
}

// Set changes the speed from now on. It is kept between 1/64 and 64.
func (p *Playback) Set(now time.Time, speed float64, paused bool) {
	*p = Playback{Speed: max(1.0/64, min(64, speed)), Paused: paused, played: p.Position(now), since: now}
}

// Until returns the real time that is left until the clock reads a position, and false if it is paused.
func (p Playback) Until(now time.Time, position time.Duration) (left time.Duration, running bool) {
	return time.Duration(float64(position-p.Position(now)) / p.Speed), !p.Paused
}
