// Package render draws a scene and an overlay with OpenGL 4.1. A Renderer must
// stay on the goroutine whose context was current when it was made.
package render

import (
	"image"
	"time"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// Antialias says whether edges are smoothed.
type Antialias int

// The choices of antialiasing.
const (
	// AntialiasAuto is on, except on a software rasteriser.
	AntialiasAuto Antialias = iota
	AntialiasOn
	AntialiasOff
)

// Options describe a new renderer.
type Options struct {
	// Window makes Show paint the context's window. Otherwise the picture is only for Image.
	Window    bool
	Antialias Antialias
}

// Stats describe the last picture of the world.
type Stats struct {
	// Objects is the number in view, and Triangles is theirs.
	Objects, Triangles int
	// DrawCalls has those for shadows too, but not those for the overlay.
	DrawCalls int
	// GLObjects is the number of buffers, textures and framebuffers that exist now.
	GLObjects int
	// Uploaded is the bytes of meshes and textures sent since the renderer was made.
	Uploaded int64
}

// Renderer draws pictures.
type Renderer struct {
	// Scale is the number of device pixels in a canvas unit, for points and lines.
	Scale float32

	dev      *gl.Device
	programs *programs
	window   bool

	store   *store
	frame   frame
	world   *world
	overlay *overlay
	// shown is the last overlay, for Image.
	shown canvas.Canvas
}

// New returns a renderer for the current context.
func New(o Options) (*Renderer, error) { return newRenderer(o, gl.Open(true)) }

func newRenderer(o Options, dev *gl.Device) (*Renderer, error) {
	r := &Renderer{Scale: 1, dev: dev, programs: newPrograms(dev), window: o.Window, store: newStore(dev)}
	samples := 0
	if o.Antialias == AntialiasOn || o.Antialias == AntialiasAuto && !dev.Software {
		samples = min(4, dev.MaxSamples())
	}
	r.world, r.overlay = newWorld(r.programs, &r.frame, samples), newOverlay(r.programs, r.store)
	r.world.window = o.Window
	r.frame.effects = effects{programs: r.programs, byID: map[int]*effect{}, health: map[*scene.Program]*health{}}
	r.programs.get(meshShader, 0)
	if err := dev.Err(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees all that the renderer has on the graphics card.
func (r *Renderer) Close() {
	r.world.cancel()
	r.store.sweep(new(scene.Scene))
	r.frame.effects.sweep(new(scene.Scene))
	r.frame.particles.free()
	r.world.free()
	r.overlay.free()
	r.programs.free()
	r.dev.Close()
}

// Device returns the name of the graphics card or software rasteriser.
func (r *Renderer) Device() string { return r.dev.Name }

// Err returns the first fault of the graphics driver, such as a lack of memory,
// since the last call. The picture may then lack something.
func (r *Renderer) Err() error { return r.dev.Err() }

// Prepare takes from the scene all that Draw needs for a picture whose size is in
// device pixels, and gives up any picture that is under way. Nothing else may use the
// scene meanwhile. It returns false if there was too much to upload at once: the
// picture then lacks something, and the next Prepare carries on.
func (r *Renderer) Prepare(s *scene.Scene, view camera.View, width, height int) (complete bool) {
	r.world.begin()
	r.programs.trim()
	r.store.sweep(s)
	r.frame.gather(s, view, r.dev.Fit(width, height), r.Scale, r.store)
	return !r.store.late
}

// PreparePaintings is Prepare for a frame of which only the painted textures are wanted, since the next builds on them.
func (r *Renderer) PreparePaintings(s *scene.Scene) {
	r.world.start(func() {
		r.world.call = gl.Call{}
		paintPass{}.draw(r.world)
	})
	r.store.sweep(s)
	r.store.startClock()
	r.store.refresh(s)
	r.frame.effects.gather(s)
	r.frame.effects.upload(s, r.store)
}

// TakeFaults returns why each of a world's shaders has been turned off since the last call.
func (r *Renderer) TakeFaults() (faults []Fault) {
	faults, r.frame.effects.faults = r.frame.effects.faults, nil
	return faults
}

// Draw works on the prepared picture of the world for about limit at most, and
// reports whether it is finished. Until then the one before is kept. It does not use
// the scene.
func (r *Renderer) Draw(limit time.Duration) (finished bool) {
	if r.world.resume != nil {
		r.world.drawUntil(time.Now().Add(limit))
	}
	return r.world.resume == nil
}

// Heavy reports whether the picture has taken much drawing so far. One that is not
// heavy can only be slow because the machine is busy, or shaders are being compiled.
func (r *Renderer) Heavy() bool { return r.world.steps > 2 }

// Progress returns about what share of the picture's primitives has been drawn.
func (r *Renderer) Progress() float64 {
	return min(1, float64(r.world.primitives)/float64(1+r.frame.primitives))
}

// ShowUnfinished replaces the kept picture with as much as Draw has drawn of the next.
func (r *Renderer) ShowUnfinished() { r.world.develop(&r.world.picture) }

// Show lays an overlay, which may be nil, over the kept picture of the world. It
// keeps no reference to the overlay. It returns false if there was no time to upload
// all of its images, and the next Show carries on.
func (r *Renderer) Show(overlay *canvas.Canvas) (complete bool) {
	if overlay == nil {
		overlay = canvas.New(float32(r.frame.size.X), float32(r.frame.size.Y), 1)
	}
	r.shown.CopyFrom(overlay)
	if r.window {
		r.compose(&gl.Target{Shape: gl.Shape{Size: r.dev.Fit(r.shown.Pixels())}})
	} else {
		r.overlay.upload(&r.shown)
	}
	return !r.overlay.late
}

// compose puts the world and the overlay in a target. If the size has changed
// since the world was drawn, its picture is scaled to the new height.
func (r *Renderer) compose(to *gl.Target) {
	from := &r.world.picture
	if from.Size != to.Size {
		r.dev.ClearColor(to, srgb(background))
	}
	if from.Size.Y > 0 {
		width := from.Size.X * to.Size.Y / from.Size.Y
		left := (to.Size.X - width) / 2
		r.dev.Copy(from, to, image.Rect(left, 0, left+width, to.Size.Y))
	}
	r.overlay.draw(&r.shown, to)
}

// Image returns what the last Show showed.
func (r *Renderer) Image() *image.NRGBA {
	var t gl.Target
	r.dev.Reshape(&t, gl.Shape{Size: r.dev.Fit(r.shown.Pixels()), Format: gl.RGBA})
	defer r.dev.FreeTarget(&t)
	r.compose(&t)
	return r.dev.Image(&t)
}

// Stats returns the counts.
func (r *Renderer) Stats() Stats {
	return Stats{r.frame.objects, r.frame.triangles, r.world.drawCalls, r.dev.Objects, r.dev.Uploaded}
}
