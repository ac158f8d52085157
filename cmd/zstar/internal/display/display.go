// Package display shows a client's view: in a window, or as a picture with no
// display. It is the only part of the frame loop that needs OpenGL.
package display

import (
	"fmt"
	"image"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/render"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/window"
)

// Window is a client.Display and a view.Device. It belongs to the goroutine that
// opened it.
type Window struct {
	client   *client.Client
	view     *view.View
	window   *window.Window
	renderer *render.Renderer

	// world and overlay are what was last captured, and next is scratch.
	world         picture
	overlay, next *canvas.Canvas
	progress      progress
	// stale is true if the window needs painting.
	stale bool
	title string
	// shots wait for the next picture, and taking get the one being drawn.
	shots, taking []func(*image.NRGBA)
	drawTime      time.Duration
	stats         render.Stats
	captured      time.Time
}

// picture is all that a picture of the world depends on.
type picture struct {
	version       uint64
	eye           camera.View
	width, height int
}

// Open opens a window of the view's size. The caller must not hold the client's lock.
func Open(c *client.Client, v *view.View, antialias render.Antialias) (*Window, error) {
	win, err := window.Open(window.Options{Title: "zstar", Width: int(v.Width), Height: int(v.Height)})
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(render.Options{Window: true, Antialias: antialias})
	if err != nil {
		win.Close()
		return nil, err
	}
	w := &Window{client: c, view: v, window: win, renderer: renderer, overlay: canvas.New(0, 0, 1), next: canvas.New(0, 0, 1)}
	c.Do(func() { v.Device = w })
	return w, nil
}

// Close closes the window.
func (w *Window) Close() {
	w.client.Do(func() { w.view.Device = nil })
	w.renderer.Close()
	w.window.Close()
}

// Poll implements client.Display.
func (w *Window) Poll(timeout time.Duration) bool {
	events := w.window.Poll(timeout)
	if len(events) == 0 {
		return false
	}
	w.client.Do(func() {
		for _, e := range events {
			switch e.Kind {
			case input.Close:
				w.client.Quit()
			case input.Resize:
				w.stale = true
			}
			w.view.Handle(e)
		}
	})
	return true
}

// Wake implements client.Display.
func (w *Window) Wake() { w.window.Wake() }

// Capture implements client.Display.
func (w *Window) Capture(f client.Frame) {
	v := w.view
	v.Width, v.Height = w.window.Size()
	v.Scale = w.window.Scale()
	if captured := v.Captured(); captured != w.window.Captured() {
		w.window.SetCaptured(captured)
	}
	if title := console.Printable(w.client.Primary().Name) + " - zstar"; title != w.title {
		w.title = title
		w.window.SetTitle(title)
	}
	now := picture{version: w.client.Scene.Version}
	if now.width, now.height = w.window.Pixels(); now.width == 0 || now.height == 0 {
		w.stale, w.progress.lacking = false, false // it is minimised
		w.world.width = 0                          // so that it is prepared again
		return
	}
	elapsed := time.Since(w.captured).Seconds() // the client's clock may be slowed or stopped
	w.captured = time.Now()
	p := &w.progress
	p.follow(w.client.Primary())
	p.warnIfSlow(w.client, w.renderer.Heavy())
	if !f.Held || w.world == (picture{}) {
		v.Advance(min(elapsed, 1))
		if now.eye = v.Eye(); (now != w.world || p.lacking) && (!p.drawing || w.overdue()) {
			w.world, w.renderer.Scale = now, v.Scale
			p.start(w.renderer.Prepare(w.client.Scene, now.eye, now.width, now.height))
			p.warnIfStiff(w.client)
		}
	}
	if v.Draw(w.next); !w.next.Equal(w.overlay) {
		w.overlay, w.next, w.stale = w.next, w.overlay, true
	}
	w.taking, w.shots = append(w.taking, w.shots...), nil
	reportFaults(w.client, w.renderer)
	if err := w.renderer.Err(); err != nil {
		w.client.User().NewCall("graphics").Warn("%v", err)
	}
}

// Draw implements client.Display. It does nothing if the picture would be the same.
func (w *Window) Draw() (busy, behind bool) {
	start, p := time.Now(), &w.progress
	if busy = p.drawing || p.lacking; p.drawing {
		if p.drawing = !w.renderer.Draw(drawSlice); w.overdue() {
			w.renderer.ShowUnfinished()
		}
		w.stale = w.stale || !p.drawing || w.overdue()
	}
	behind = p.lacking || p.drawing && !w.overdue()
	shoot := len(w.taking) > 0 && !behind
	if !w.stale && !shoot {
		return busy, behind
	}
	w.stale = !w.renderer.Show(w.overlay)
	if shoot {
		for _, done := range w.taking {
			go done(w.renderer.Image())
		}
		w.taking = nil
	}
	w.window.Swap()
	w.drawTime, w.stats = time.Since(start), w.renderer.Stats()
	return true, behind
}

// overdue reports whether a picture is heavy, and no longer waited for.
func (w *Window) overdue() bool { return w.renderer.Heavy() && w.progress.overdue() }

// Image returns what is in the window, after a last chance to finish the picture.
func (w *Window) Image() *image.NRGBA {
	for start := time.Now(); !w.renderer.Draw(drawSlice); {
		if w.renderer.Heavy() && time.Since(start) > arrivalPatience {
			break
		}
	}
	w.renderer.Show(w.overlay)
	return w.renderer.Image()
}

// Screenshot implements view.Device. Any goroutine that holds the lock may call it.
func (w *Window) Screenshot(done func(*image.NRGBA)) { w.shots = append(w.shots, done) }

// Clipboard implements view.Device.
func (w *Window) Clipboard() string { return w.window.Clipboard() }

// SetClipboard implements view.Device.
func (w *Window) SetClipboard(text string) { w.window.SetClipboard(text) }

// KeyLabel implements view.Device.
func (w *Window) KeyLabel(name string) string { return w.window.KeyLabel(name) }

// ToggleFullscreen implements view.Device.
func (w *Window) ToggleFullscreen() { w.window.SetFullScreen(!w.window.FullScreen()) }

// Stats implements view.Device.
func (w *Window) Stats() []string {
	s := w.stats
	return []string{
		fmt.Sprintf("%d of %d objects, %d triangles", s.Objects, w.client.Scene.Objects.Len(), s.Triangles),
		fmt.Sprintf("%d draw calls in %.1f ms, %d GL objects", s.DrawCalls, w.drawTime.Seconds()*1000, s.GLObjects),
		w.renderer.Device(),
	}
}
