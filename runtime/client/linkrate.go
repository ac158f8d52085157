package client

import (
	"math"
	"time"
)

const (
	// freeLinks is how many links may come in a row before any has to wait.
	freeLinks = 8
	// A link past those waits firstLinkDelay, and each later one twice as long.
	firstLinkDelay = 250 * time.Millisecond
	maxLinkDelay   = 15 * time.Second
)

// linkRate slows a world that keeps opening connections, as one that links to itself does.
type linkRate struct {
	// recent goes up by one for each connection, and down by one for each second without any.
	recent float64
	last   time.Time
}

func (r *linkRate) decayed(now time.Time) float64 { return max(0, r.recent-now.Sub(r.last).Seconds()) }

// delay returns how long the next link must wait, if free of them need not.
func (r *linkRate) delay(now time.Time, free int) time.Duration {
	r.recent, r.last = r.decayed(now), now
	over := math.Round(r.recent) - float64(free)
	if over < 0 {
		return 0
	}
	return min(maxLinkDelay, firstLinkDelay<<int(min(over, 8)))
}

// count notes a connection. The time that its link waited for does not count as a quiet one.
func (r *linkRate) count(now time.Time, free int) {
	r.recent, r.last = min(r.recent+1, float64(free+8)), now
}
