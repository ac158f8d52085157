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

// grace is how long a heavy picture is still drawn after its context has ended.
const grace = 1200 * time.Millisecond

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
	wanted, warned := start, false
	// goOn is called while heavy work is unfinished, with the lock.
	goOn := func() bool {
		if !warned && time.Since(start) > heavyAfter {
			warned = true
			warnHeavy(c)
		}
		if ctx.Err() == nil {
			wanted = time.Now()
		} else if time.Since(wanted) > grace {
			err = errInterrupted
		}
		return err == nil
	}
	overlay := canvas.New(0, 0, 1)
	c.Do(func() {
		for eye := v.Eye(); !renderer.Prepare(c.Scene, eye, int(v.Width), int(v.Height)) && goOn(); {
		}
		v.Draw(overlay)
	})
	for err == nil && !renderer.Draw(drawSlice) {
		if renderer.Heavy() {
			c.Do(func() { goOn() })
		}
	}
	for err == nil && !renderer.Show(overlay) {
		c.Do(func() { goOn() })
	}
	if err != nil {
		return nil, err
	}
	return renderer.Image(), renderer.Err()
}
