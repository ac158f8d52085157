package chrome

import (
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/sdk/transport"
)

// statsPeriod is how often the figures change, in seconds.
const statsPeriod = 0.5

// statsPanel shows how the client is doing.
type statsPanel struct {
	open bool
	// These add up the frames since the last figures.
	frames           int
	seconds, slowest float64
	in, bytes, out   int64

	rates, device, guests []string
	// stale is true when the device's lines are older than the rates.
	stale  bool
	asking bool
}

// measure counts a frame.
func (ch *Chrome) measure(f client.Frame) {
	p, traffic := &ch.stats, ch.client.Traffic
	if !p.open {
		return
	}
	if p.frames == 0 {
		p.in, p.bytes, p.out = traffic.MessagesIn, traffic.BytesIn, traffic.MessagesOut
	} else {
		p.seconds, p.slowest = p.seconds+f.Delta, max(p.slowest, f.Delta)
	}
	if p.seconds < statsPeriod {
		p.frames++
		return
	}
	rate := func(now, before int64) float64 { return float64(now-before) / p.seconds }
	p.rates = []string{
		fmt.Sprintf("frame %.1f ms, slowest %.1f ms, %.0f a second", 1000*p.seconds/float64(p.frames), 1000*p.slowest, float64(p.frames)/p.seconds),
		fmt.Sprintf("in    %.0f messages/s, %s/s", rate(traffic.MessagesIn, p.in), size(rate(traffic.BytesIn, p.bytes))),
		fmt.Sprintf("out   %.0f messages/s", rate(traffic.MessagesOut, p.out)),
	}
	if _, ok := ch.client.Primary().In.(*transport.QUICConn); ok {
		p.rates[2] += ", over QUIC"
	}
	if roundTrip := ch.client.Primary().Clock.RoundTrip; roundTrip > 0 {
		p.rates = append(p.rates, fmt.Sprintf("round trip %.0f ms", 1000*roundTrip))
	}
	p.frames, p.seconds, p.slowest, p.stale = 0, 0, 0, true
	if !p.asking { // the answer may take a while, and a frame must not wait for it
		p.asking = true
		ch.client.Go(func() {
			guests := ch.shell.Guests()
			p.guests, p.asking = guests, false
		})
	}
}

func (ch *Chrome) drawStats(c *canvas.Canvas) {
	p := &ch.stats
	if p.stale && ch.view.Device != nil {
		p.device, p.stale = ch.view.Device.Stats(), false
	}
	lines := slices.Concat(p.rates, p.device, p.guests)
	if len(lines) == 0 {
		lines = []string{"measuring…"}
	}
	lines = lines[:min(len(lines), rowsIn(c.Height-addressHeight-3*margin))]
	style := mono
	style.Size = 12
	var width float32
	for i, line := range lines {
		lines[i] = style.Truncate(oneLine(line), c.Width-4*margin)
		width = max(width, style.Measure(lines[i]))
	}
	frame := canvas.Rect{X: c.Width - 3*margin - width, Y: addressHeight + margin, W: width + 2*margin, H: float32(len(lines))*rowHeight + margin}
	card(c, frame)
	r := canvas.Rect{Y: frame.Y + margin/2, H: rowHeight}
	for i, line := range lines {
		if i == len(p.rates)+len(p.device) {
			style.Color = accent
		}
		label(c, frame.X+margin, r, line, style)
		r.Y += rowHeight
	}
}
