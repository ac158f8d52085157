// Package chrome is the client's own part of the window, above anything that a
// world draws: the address line, the message scroll, the console, the panels and
// prompts. Like the client's, its methods need the client's lock.
package chrome

import (
	"slices"
	"time"

	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/cmd/zstar/internal/shell"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// Options set up the chrome.
type Options struct {
	// NoOverlay leaves out all that the user has not opened, except prompts.
	NoOverlay bool
	// Silent, if not nil, reports whether a world plays sound that there is no card for.
	Silent func() bool
}

// Chrome is the client's layer of a view.
type Chrome struct {
	options  Options
	client   *client.Client
	view     *view.View
	shell    *shell.Shell
	controls *controls.Controls

	scroll    scroll
	entry     entry
	help      helpPanel
	stats     statsPanel
	prompt    *prompt
	timeline  timeline
	inspector inspector
	// hint is what there is to say of the mouse, since hinted.
	hint    string
	hinted  time.Time
	closing bool
}

// Add adds the chrome to a view.
func Add(c *client.Client, v *view.View, sh *shell.Shell, ctl *controls.Controls, options Options) *Chrome {
	ch := &Chrome{options: options, client: c, view: v, shell: sh, controls: ctl}
	ch.scroll.log = &c.Log
	ch.inspector.Chrome, sh.Inspector = ch, &ch.inspector
	c.Add(client.Module{Frame: ch.measure, Join: ch.measureFile, Unload: func(s *client.Server) {
		if s == c.User() {
			ch.closing = true
			c.Wake()
		}
	}})
	v.Add(view.Layer{
		Level: view.Chrome, Handle: ch.handle, Draw: ch.draw,
		Modal: func() bool { return ch.entry.open || ch.prompt != nil || ch.inspector.searching },
		Frees: func() bool { return ch.inspector.open },
	})
	return ch
}

func (ch *Chrome) handle(e input.Event) bool {
	down := e.Kind == input.Down
	switch {
	case down && e.Name == "f11":
		if ch.view.Device != nil {
			ch.view.Device.ToggleFullscreen()
		}
	case ch.prompt != nil:
		ch.prompt.handle(e)
		ch.client.Wake()
	case down && e.Name == "f1":
		ch.help.turnPage()
	case down && e.Name == "f3":
		ch.stats = statsPanel{open: !ch.stats.open}
	case ch.entry.open:
		ch.handleConsole(e)
	case ch.inspector.searching && e.Name != "f12" && ch.inspector.handleSearch(e):
	case down && e.Name == "enter" && !ch.view.KeyboardAt(view.HUD):
		ch.openConsole()
	case down && e.Name == "escape" && ch.help.page > 0:
		ch.help.page = 0
	case down && e.Name == "f12" && !ch.userBound("f12"):
		ch.inspector.Toggle()
	case ch.inspector.handle(e), ch.handleTimeline(e):
	default:
		return down && e.Name == input.MouseLeft && e.Y < addressHeight && !ch.options.NoOverlay
	}
	return true
}

func (ch *Chrome) userBound(key string) bool {
	for _, bindings := range ch.controls.Settings().Bindings {
		if slices.ContainsFunc(bindings, func(b settings.Binding) bool { return b.Input == key }) {
			return true
		}
	}
	return false
}

func (ch *Chrome) draw(c *canvas.Canvas) {
	own := !ch.options.NoOverlay
	if ch.entry.open {
		ch.drawConsole(c)
	} else if own && ch.help.page == 0 {
		ch.scroll.drawRecent(c, ch.client.Headless, c.Height-margin-timelineHeight*min(1, 8*ch.timelineOpacity()))
	}
	if own && !ch.client.Headless {
		ch.drawCaptureHint(c)
		ch.drawLoading(c)
	}
	ch.drawTimeline(c)
	if ch.inspector.open {
		ch.inspector.draw(c)
	}
	if ch.stats.open {
		ch.drawStats(c)
	}
	if ch.help.page > 0 {
		ch.drawHelp(c)
	}
	if ch.prompt != nil {
		ch.prompt.draw(c)
	}
	if own || ch.prompt != nil {
		ch.drawAddress(c)
	}
}

// drawCaptureHint says for a while how to capture the mouse, or to free it.
func (ch *Chrome) drawCaptureHint(c *canvas.Canvas) {
	hint, life := "", time.Duration(0)
	switch {
	case ch.client.Primary().IsRecording():
		hint, life = "A recording: Space pauses, and F1 has more keys", linger
	case ch.view.Captured():
		hint, life = "Esc frees the mouse", 3*time.Second
	case ch.view.Capturable():
		hint, life = "Click to look around", linger
	}
	if hint != ch.hint {
		ch.hint, ch.hinted = hint, time.Now()
	}
	opacity := fade(time.Since(ch.hinted), life)
	width := small.Measure(hint) + 24
	pill := canvas.Rect{X: (c.Width - width) / 2, Y: addressHeight + margin, W: width, H: 24}
	c.Fill(pill, pill.H/2, faded(glass, opacity))
	label(c, pill.X+12, pill, hint, tint(small, faded(bright, opacity)))
}
