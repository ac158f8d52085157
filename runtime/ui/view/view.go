// Package view is what stands between the user and the scene: the camera, the
// layers that are drawn over the world, and the routing of input through them.
// Like the client's, its methods need the client's lock.
package view

import (
	"image"
	"slices"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// Level orders layers. A higher one is drawn later and gets input first.
type Level int

// The levels. The camera gets the input that none of them takes.
const (
	// Controls turn input into messages.
	Controls Level = iota
	// Picking finds the object under the mouse.
	Picking
	// HUD is the highest that a world can draw on.
	HUD
	// Chrome is the client's own: the scroll, the console and prompts.
	Chrome
)

// Layer is something over the world. Every function is optional.
type Layer struct {
	Level Level
	// Handle reports whether it took an event, which hides it from lower layers.
	// Every layer sees every Up and FocusLost all the same.
	Handle func(input.Event) bool
	// Draw adds to the overlay. It runs every frame, and the window is redrawn
	// only if the result differs.
	Draw func(*canvas.Canvas)
	// Captures reports whether the layer wants a click to capture the mouse.
	Captures func() bool
	// Wants reports whether the layer has a use for a key or button.
	Wants func(name string) bool
	// Frees reports whether the layer needs a free mouse. It is captured again afterwards.
	Frees func() bool
	// Modal reports whether the layer needs the keyboard and a free mouse. Lower
	// layers get a FocusLost when that begins, and nothing until it ends.
	Modal func() bool
}

// Device is the window, or the stand-in that takes pictures without one. Its
// methods may only be called from a Layer's functions.
type Device interface {
	Clipboard() string
	SetClipboard(text string)
	// KeyLabel returns what the keyboard's layout has at the place of a key, or its name.
	KeyLabel(name string) string
	ToggleFullscreen()
	// Screenshot passes the next picture to done, without the lock.
	Screenshot(done func(*image.NRGBA))
	// Stats describes the last picture, a few short lines.
	Stats() []string
}

// View is one picture of a client's scene.
type View struct {
	// Width and Height are in canvas units, and Scale is the pixels in a unit.
	Width, Height, Scale float32
	Camera               camera.Controller
	// Rays is shared by all that casts rays in the scene.
	Rays ray.Caster
	// Device is nil in a headless run.
	Device Device

	client   *client.Client
	layers   []Layer
	current  camera.View
	captured bool
	modal    int
}

// New returns a view with no layers.
func New(c *client.Client, width, height float32) *View {
	v := &View{Width: width, Height: height, Scale: 1, client: c, modal: -1}
	v.Camera.Rays = &v.Rays
	v.current = v.Camera.Settle(c.Scene, width, height)
	c.Add(client.Module{Blank: func() {
		// Until the next frame, code would read where the last world was seen from.
		v.current, v.captured = v.Camera.Settle(c.Scene, v.Width, v.Height), false
	}})
	v.keepThroughRestarts()
	return v
}

// Add adds a layer, above the others of its level.
func (v *View) Add(layer Layer) {
	v.layers = append(v.layers, layer)
	slices.SortStableFunc(v.layers, func(a, b Layer) int { return int(a.Level - b.Level) })
}

// Eye returns where the world is seen from.
func (v *View) Eye() camera.View {
	if v.client.Headless {
		// With no pictures to make, the camera is only worked out on demand.
		return v.Camera.Settle(v.client.Scene, v.Width, v.Height)
	}
	return v.current
}

// Advance moves the camera on by a frame of a window.
func (v *View) Advance(dt float64) {
	v.current = v.Camera.Update(v.client.Scene, v.Width, v.Height, dt)
}

// Draw replaces the content of c with the layers.
func (v *View) Draw(c *canvas.Canvas) {
	c.Reset(v.Width, v.Height, v.Scale)
	for _, layer := range v.layers {
		if layer.Draw != nil {
			layer.Draw(c)
		}
	}
}

// Handle passes an event down through the layers, and then to the camera.
func (v *View) Handle(e input.Event) {
	switch {
	case e.Kind == input.FocusLost:
		v.captured = false
	case e.Kind == input.Down && e.Name == "escape" && v.Captured():
		v.captured = false
		return
	case e.Kind == input.Down && e.Name == "escape" && v.modal < 0:
		v.captured = false // or it would be captured again when it is no longer freed
	}
	v.checkModal()
	taken := v.offer(e, len(v.layers))
	if !taken && v.modal < 0 && !v.freed() && e.Kind == input.Down && e.Name == input.MouseLeft {
		v.captured = v.wantsCapture()
	}
	v.checkModal()
}

// offer passes an event to the layers below one. It reports whether one above
// the controls took it.
func (v *View) offer(e input.Event, below int) bool {
	forAll := e.Kind == input.Up || e.Kind == input.FocusLost
	for i, layer := range slices.Backward(v.layers[:below]) {
		if (layer.Handle != nil && layer.Handle(e) || i == v.modal) && !forAll {
			return layer.Level > Picking
		}
	}
	v.Camera.Handle(e)
	return false
}

func (v *View) checkModal() {
	was := v.modal
	v.modal = -1
	for i, layer := range v.layers {
		if layer.Modal != nil && layer.Modal() {
			v.modal = i
		}
	}
	if v.modal > was {
		v.offer(input.Event{Kind: input.FocusLost}, v.modal)
	}
}

// Captured reports whether the mouse should be captured now. Only a click
// captures it, and Escape always frees it.
func (v *View) Captured() bool {
	v.checkModal()
	v.captured = v.captured && v.wantsCapture()
	return v.captured && v.modal < 0 && !v.freed()
}

func (v *View) freed() bool {
	return slices.ContainsFunc(v.layers, func(l Layer) bool { return l.Frees != nil && l.Frees() })
}

// Wants reports whether a layer has a use for a key or button.
func (v *View) Wants(name string) bool {
	return slices.ContainsFunc(v.layers, func(l Layer) bool { return l.Wants != nil && l.Wants(name) })
}

// KeyboardAt reports whether a layer of some level is modal, and is the highest that is.
func (v *View) KeyboardAt(level Level) bool {
	v.checkModal()
	return v.modal >= 0 && v.layers[v.modal].Level == level
}

// Capturable reports whether a click would capture the mouse.
func (v *View) Capturable() bool { return !v.captured && v.modal < 0 && !v.freed() && v.wantsCapture() }

func (v *View) wantsCapture() bool {
	return v.Camera.WantsCapture() || slices.ContainsFunc(v.layers, func(l Layer) bool { return l.Captures != nil && l.Captures() })
}
