package display

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/render"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/window"
)

// After its context has ended, a picture is still drawn for grace. It goes on for up to
// patience if promising, a share of it, is done by then.
const (
	grace     = 1200 * time.Millisecond
	promising = 0.1
)

var errInterrupted = errors.New("this world is too heavy to finish its picture after an interrupt")

// Picture draws a view once and whole, with no display. After the end of ctx it still
// finishes a light picture, since an interrupt is the usual way to end a live world.
// The caller must not hold the client's lock.
func Picture(ctx context.Context, c *client.Client, v *view.View, antialias render.Antialias) (*image.NRGBA, error) {
	offscreen, err := window.OpenOffscreen()
	if err != nil {
		return nil, err
	}
	defer offscreen.Close()
	renderer, err := render.New(render.Options{Antialias: antialias})
	if err != nil {
		return nil, err
	}
	defer renderer.Close()

	start := time.Now()
	var wanted time.Time
	warned := false
	// goOn is called with the lock while heavy work is unfinished.
	goOn := func(done float64) bool {
		if !warned && time.Since(start) > heavyAfter && done < promising {
			warned = true
			warnHeavy(c)
		}
		if late := time.Since(wanted); ctx.Err() == nil || wanted.IsZero() {
			wanted = time.Now()
		} else if late > patience || late > grace && done < promising {
			err = errInterrupted
		}
		return err == nil
	}
	overlay := canvas.New(0, 0, 1)
	c.Do(func() {
		for eye := v.Eye(); !renderer.Prepare(c.Scene, eye, int(v.Width), int(v.Height)) && goOn(0); {
		}
		new(progress).warnIfStiff(c)
		v.Draw(overlay)
	})
	for err == nil && !renderer.Draw(drawSlice) {
		if renderer.Heavy() {
			c.Do(func() { goOn(renderer.Progress()) })
		}
	}
	for err == nil && !renderer.Show(overlay) {
		c.Do(func() { goOn(0) })
	}
	if err != nil {
		return nil, err
	}
	return renderer.Image(), renderer.Err()
}
