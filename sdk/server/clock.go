package server

import (
	"math"
	"time"

	"github.com/zstar-go/zstar/sdk"
)

const (
	// A client is pinged along with other messages, every pingInterval seconds at most. Its
	// first few pings follow one another at once.
	pingInterval = 2
	quickPings   = 4
)

// pinger measures one client's round trip. Its times are by the server's clock.
type pinger struct {
	on, waiting bool
	sent        float64
	count       int
	roundTrip   float64
}

// Now returns the seconds since serving began. It is the clock of Tick.Time, and the one that
// plugins read with Host.ReadClock.
func (s *Server) Now() float64 {
	if s.start.IsZero() {
		return 0
	}
	return math.Round(time.Since(s.start).Seconds()*1e6) / 1e6
}

// RoundTrip returns how long the client takes to answer, on average, or 0 while that is not known.
func (c *Client) RoundTrip() time.Duration {
	return time.Duration(c.pinger.roundTrip * float64(time.Second))
}

func (c *Client) pingIfDue() {
	p := &c.pinger
	if !p.on || p.waiting {
		return
	}
	if now := c.server.Now(); p.count < quickPings || now-p.sent >= pingInterval {
		p.sent, p.waiting = now, true
		c.ClientPing(now, p.roundTrip)
	}
}

// pong reports whether a message answers the server's own ping.
func (c *Client) pong(m sdk.Message) bool {
	p := &c.pinger
	if !p.waiting || m.Float(0) != p.sent {
		return false
	}
	took := min(c.server.Now()-p.sent, 3600)
	// The first answers wait behind the world and its loading, so the quickest of them counts.
	if p.count == 0 || p.count < quickPings && took < p.roundTrip {
		p.roundTrip = took
	} else if p.count >= quickPings {
		p.roundTrip += (took - p.roundTrip) / 4
	}
	p.count, p.waiting = p.count+1, false
	c.pingIfDue()
	return true
}
