package base

import (
	"math"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/transport"
)

var pongNotice = &client.Spec{Name: "client.pong", Format: "f", Args: "time", Help: "answers `client.ping`, with its time."}

// clockModule keeps each server's clock.
var clockModule = client.Module{
	Words: []string{transport.ClockWord},
	Handlers: []client.Handler{{Func: ping, Spec: client.Spec{
		Name: "client.ping", Format: "f?f", Args: "time roundTrip", Flags: client.ServerOnly,
		Help: "gives the server's [clock](games.md#the-clock), and the round trip that it has measured, in seconds. It is answered at once by `client.pong`.",
	}}},
	Notices: []*client.Spec{pongNotice},
	Queries: []client.Query{{
		Name: "clock", Func: queryClock, Help: "returns the server's clock at the latest frame. Until the server has told it, it is the code's own.",
		Result: `struct {
			// Time is the server's, and Seen is that of the tick which smoothed objects now show.
			Time, Seen float64
			// RoundTrip is how long an answer takes. All are in seconds.
			RoundTrip float64
		}`,
	}},
}

func ping(c *client.Call) error {
	if _, err := arg.Number(c, 0, "the time", -1e12, 1e12); err != nil {
		return err
	}
	if _, err := arg.Number(c, 1, "the round trip", 0, 3600); err != nil {
		return err
	}
	clock := &c.Server.Clock
	offset := c.Float(0) + c.Float(1)/2 - c.Client.Now()
	// Once the round trip is known, one late message moves the clock only a little.
	if clock.RoundTrip > 0 && math.Abs(offset-clock.Offset) < 1 {
		offset = clock.Offset + (offset-clock.Offset)/4
	}
	*clock = client.Clock{Known: true, Offset: offset, RoundTrip: c.Float(1)}
	c.Server.Send(pongNotice.New(c.Float(0)))
	return nil
}

func queryClock(c *client.Call) []any {
	clock, smoothing := c.Server.Clock, c.Client.Scene.Smoothing
	now := c.Client.Now() + clock.Offset
	if !clock.Known {
		now -= c.Server.Epoch().Time
	}
	return []any{now, now - clock.RoundTrip/2 - float64(smoothing+scene.JitterBuffer(smoothing)), clock.RoundTrip}
}
