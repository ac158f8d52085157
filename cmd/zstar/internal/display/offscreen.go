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

// Offscreen draws a view with no display. It needs OpenGL only from its first picture on, and
// belongs to the main goroutine. Its methods need the client's lock, and release it.
type Offscreen struct {
	Client    *client.Client
	View      *view.View
	Antialias render.Antialias

	context  *window.Offscreen
	renderer *render.Renderer
	progress progress
}

func (o *Offscreen) open() (err error) {
	if o.context == nil {
		if o.context, err = window.OpenOffscreen(); err != nil {
			return err
		}
	}
	if o.renderer == nil {
		o.renderer, err = render.New(render.Options{Antialias: o.Antialias})
	}
	return err
}

// Close frees what it has opened. It needs no lock.
func (o *Offscreen) Close() {
	if o.renderer != nil {
		o.renderer.Close()
	}
	if o.context != nil {
		o.context.Close()
	}
}

// Paint draws the textures that a later picture builds on, if there are any.
func (o *Offscreen) Paint(ctx context.Context) error {
	if !o.Client.Scene.Feedback() {
		return nil
	}
	if err := o.open(); err != nil {
		return err
	}
	o.renderer.PreparePaintings(o.Client.Scene)
	o.Client.Unlocked(func() {
		for !o.renderer.Draw(drawSlice) && ctx.Err() == nil {
		}
	})
	reportFaults(o.Client, o.renderer)
	return nil
}

// Picture draws the view whole. After the end of ctx it still finishes a light picture,
// since an interrupt is the usual way to end a live world.
func (o *Offscreen) Picture(ctx context.Context) (picture *image.NRGBA, err error) {
	if err := o.open(); err != nil {
		return nil, err
	}
	c, v, renderer, start := o.Client, o.View, o.renderer, time.Now()
	var wanted time.Time
	// goOn is called with the lock while heavy work is unfinished.
	goOn := func(done float64) bool {
		if taken := time.Since(start); !o.progress.warned && (taken > heavyAfter && done < promising || taken > patience) {
			o.progress.warned = true
			warnHeavy(c)
		}
		if late := time.Since(wanted); ctx.Err() == nil || wanted.IsZero() {
			wanted = time.Now()
		} else if late > patience || late > grace && done < promising {
			err = errInterrupted
		}
		return err == nil
	}
	for eye := v.Eye(); !renderer.Prepare(c.Scene, eye, int(v.Width), int(v.Height)) && goOn(0); {
	}
	o.progress.warnIfStiff(c)
	overlay := canvas.New(0, 0, 1)
	v.Draw(overlay)
	c.Unlocked(func() {
		for err == nil && !renderer.Draw(drawSlice) {
			if renderer.Heavy() {
				c.Do(func() { goOn(renderer.Progress()) })
			}
		}
		for err == nil && !renderer.Show(overlay) {
			c.Do(func() { goOn(0) })
		}
		if err == nil {
			picture, err = renderer.Image(), renderer.Err()
		}
	})
	reportFaults(c, renderer)
	return picture, err
}

// reportFaults names the shaders that have been turned off. The details are about this machine, so servers get none.
func reportFaults(c *client.Client, renderer *render.Renderer) {
	for _, fault := range renderer.TakeFaults() {
		c.Primary().NewCall("").Report(client.Private(fault, fault.Summary()))
	}
}
