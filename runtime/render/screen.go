package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
)

// bloomPass spreads the light that is brighter than white. It shrinks that again and again, and
// then adds each level to the one before, which gives a sharp core and a wide, faint skirt.
type bloomPass struct{ levels [6]gl.Target }

func (*bloomPass) wanted(f *frame) bool { return f.bloom > 0 }

func (p *bloomPass) draw(w *world) {
	if w.spend(4 * pixelCost * float32(w.stage.Size.X*w.stage.Size.Y)); !w.beginCall(1) {
		return
	}
	blur := func(from, to *gl.Target, f features, blend gl.Blend, reach, weight float32) {
		program := w.programs.get(bloomShader, f)
		program.Set("blur", mgl32.Vec4{reach / float32(from.Size.X), reach / float32(from.Size.Y), weight})
		w.drawWhole(gl.State{Target: to, Blend: blend}, program, gl.Binding{Texture: from.Texture, Sampler: gl.Smooth})
	}
	from := w.resolve()
	for i := range p.levels {
		// The sizes go by the picture's shape alone, so a halo is as wide at any resolution.
		height := 192 >> i
		w.dev.Reshape(&p.levels[i], gl.Shape{Size: w.dev.Fit(height*w.stage.Size.X/w.stage.Size.Y, height), Format: gl.Half})
		blur(from, &p.levels[i], bloom.when(i == 0), 0, max(1, 0.25*float32(from.Size.Y)/float32(height)), 1)
		from = &p.levels[i]
	}
	for i := len(p.levels) - 1; i > 0; i-- {
		blur(&p.levels[i], &p.levels[i-1], 0, gl.Add, 0.75, 0.85)
	}
	w.halo = p.levels[0].Texture
}

func (p *bloomPass) free(d *gl.Device) {
	for i := range p.levels {
		d.FreeTarget(&p.levels[i])
	}
}

// screenPass turns the stage into the picture, whose values are those that the screen shows.
// The world's screen shaders work in spare, so that the last picture stays whole meanwhile.
type screenPass struct {
	always
	spare [2]gl.Target
}

func (p *screenPass) draw(w *world) {
	shaders := w.frame.effects.screen
	switch {
	case len(shaders) > 0:
		from, to := &p.spare[0], &p.spare[1]
		w.develop(from)
		for _, e := range shaders {
			if w.dev.Reshape(to, from.Shape); w.drawImage(e, customImage|cutout, to, from.Texture) {
				from, to = to, from
			}
		}
		if w.stopped {
			return
		}
		w.picture, *from = *from, w.picture
	case w.stage.Format == gl.RGBA && w.samples == 0:
		w.picture, w.stage = w.stage, w.picture // it has them already
	default:
		w.develop(&w.picture)
	}
	if len(shaders) == 0 {
		p.free(w.dev)
	}
	w.veil()
}

func (p *screenPass) free(d *gl.Device) {
	d.FreeTarget(&p.spare[0])
	d.FreeTarget(&p.spare[1])
}

// resolve returns the stage with one sample for each pixel.
func (w *world) resolve() *gl.Target {
	if w.stage.Samples == 0 {
		return &w.stage
	}
	w.dev.Reshape(&w.resolved, gl.Shape{Size: w.stage.Size, Format: w.stage.Format})
	w.dev.Copy(&w.stage, &w.resolved, image.Rectangle{Max: w.stage.Size})
	return &w.resolved
}

// develop makes a picture from what is in the stage so far. It never pauses.
func (w *world) develop(to *gl.Target) {
	all := image.Rectangle{Max: w.stage.Size}
	if all.Empty() {
		return
	}
	if to.Size != all.Max {
		w.dev.Reshape(to, gl.Shape{Size: all.Max, Format: gl.RGBA})
	}
	if w.stage.Format == gl.RGBA {
		w.dev.Copy(&w.stage, to, all)
		return
	}
	call := gl.Call{State: gl.State{Target: to}, Program: w.programs.get(screenShader, bloom.when(w.halo != nil)), Mode: gl.Triangles}
	call.Textures[colorSlot] = gl.Binding{Texture: w.resolve().Texture, Sampler: gl.Exact}
	call.Textures[emissiveSlot] = gl.Binding{Texture: w.halo, Sampler: gl.Smooth}
	call.Program.Set("strength", mgl32.Vec4{w.frame.bloom})
	w.dev.Draw(&call, 0, 3, 1)
}

// veil lays the vignette, the fade and the flash over the picture.
func (w *world) veil() {
	premultiplied := func(c color.NRGBA) mgl32.Vec4 {
		return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), 255}.Mul(float32(c.A) / (255 * 255))
	}
	f := w.frame
	flash := premultiplied(f.flash)
	if color := flash.Add(premultiplied(f.fade).Mul(1 - flash[3])); color[3] > 0 || f.vignette > 0 {
		program := w.programs.get(veilShader, 0)
		program.Set("veil", color, mgl32.Vec4{f.vignette})
		w.drawWhole(gl.State{Target: &w.picture, Blend: gl.Over}, program, gl.Binding{})
	}
}
