package pace

import (
	"math"
	"time"
)

const (
	// The first link past the free ones waits firstLinkDelay, and each later one twice as long.
	firstLinkDelay = 250 * time.Millisecond
	maxLinkDelay   = 15 * time.Second
)

// LinkRate slows a world that keeps opening connections, as one that links to itself does.
type LinkRate struct {
	// recent goes up by one for each connection, and down by one for each second without any.
	recent float64
	last   time.Time
}

func (r *LinkRate) decayed(now time.Time) float64 { return max(0, r.recent-now.Sub(r.last).Seconds()) }

// Delay returns how long the next link must wait, if free of them need not.
func (r *LinkRate) Delay(now time.Time, free int) time.Duration {
	r.recent, r.last = r.decayed(now), now
	over := math.Round(r.recent) - float64(free)
	if over < 0 {
		return 0
	}
	return min(maxLinkDelay, firstLinkDelay<<int(min(over, 8)))
}

// Count notes a connection. The time that its link waited for does not count as a quiet one.
func (r *LinkRate) Count(now time.Time, free int) {
	r.recent, r.last = min(r.recent+1, float64(free+8)), now
}
