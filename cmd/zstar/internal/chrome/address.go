package chrome

import (
	"fmt"
	"image/color"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// drawAddress draws the line that says where the user is. It is opaque, so that
// no world can add to it.
func (ch *Chrome) drawAddress(c *canvas.Canvas) {
	bar := canvas.Rect{W: c.Width, H: addressHeight}
	c.Fill(bar, 0, solid)
	if ch.prompt == nil {
		c.Fill(canvas.Rect{Y: bar.H - 1, W: bar.W, H: 1}, 0, edge)
	}
	right := bar.W - margin
	if active, done, total := ch.client.Fetcher.Progress(); active > 0 {
		text := fmt.Sprintf("loading %d · %s of %s", active, size(float64(done)), size(float64(total)))
		right -= small.Measure(text)
		label(c, right, bar, text, tint(small, accent))
		c.Fill(canvas.Rect{Y: bar.H - 2, W: bar.W * max(0.02, float32(done)/float32(max(1, total))), H: 2}, 0, accent)
	} else if text := ch.loadingText(); text != "" { // it is being decoded or compiled
		text = small.Truncate(text, bar.W/2)
		right -= small.Measure(text)
		label(c, right, bar, text, tint(small, accent))
	} else if !ch.client.Headless && bar.W >= 600 {
		for _, hint := range [][2]string{{"F1", "controls"}, {"Enter", "console"}} {
			right -= small.Measure(hint[1])
			label(c, right, bar, hint[1], small)
			right -= keycapWidth(hint[0]) + 6
			keycap(c, right, bar, hint[0])
			right -= margin
		}
	}

	if ch.options.Silent != nil && ch.options.Silent() {
		const text = "no sound card"
		right -= small.Measure(text) + margin
		label(c, right, bar, text, tint(small, amber))
	}

	primary := ch.client.Primary()
	state, colour := connection(primary)
	c.Fill(canvas.Rect{X: margin, Y: 10, W: 8, H: 8}, 4, colour)
	x := float32(margin + 14)
	x += label(c, x, bar, state, tint(small, colour)) + margin
	style := canvas.Style{Size: 13, Color: bright}
	scheme, host, path := primary.Address()
	if scheme, host = oneLine(scheme), oneLine(host); style.Measure(scheme+host) < right-margin-x {
		x += label(c, x, bar, scheme, tint(style, dim))
	}
	room := right - margin - x
	if primary.Origin().Folder != "" { // a long folder must leave room for the world's name
		room -= min(style.Measure(path), room/2)
	}
	x += label(c, x, bar, keepEnd(host, style, room), style)
	if path != "" {
		label(c, x, bar, style.Truncate(oneLine(path), right-margin-x), tint(style, dim))
	}
}

func connection(s *client.Server) (string, color.NRGBA) {
	switch origin := s.Origin(); {
	case s.Socket && s.Ended():
		return "disconnected", red
	case !s.Paced && s.Ended():
		return "ended", dim
	case s.IsRecording():
		return "recording", dim
	case origin.Folder != "":
		return "local", dim
	case origin.Encrypted:
		return "encrypted", green
	case s.Requester.Zone() == asset.Loopback:
		return "this computer", dim
	}
	return "not encrypted", amber
}

// keepEnd shortens text from its start: it is a host's end that says whose it is.
func keepEnd(text string, style canvas.Style, width float32) string {
	runes := []rune(text)
	room := width - style.Measure("…")
	for i := len(runes) - 1; i > 0; i-- {
		if room -= style.Measure(string(runes[i])); room < 0 {
			return "…" + string(runes[i+1:])
		}
	}
	return text
}

func size(bytes float64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.0f KiB", bytes/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", bytes/(1<<20))
}
