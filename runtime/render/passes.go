package render

import (
	"image"
	"slices"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// always is part of the passes that every picture has, and keepsNothing of those with nothing to free.
type (
	always       struct{}
	keepsNothing struct{}
)

func (always) wanted(*frame) bool    { return true }
func (keepsNothing) free(*gl.Device) {}

// opaquePass draws all that hides what is behind it.
type opaquePass struct {
	always
	keepsNothing
}

func (opaquePass) draw(w *world) {
	w.drawInView(gl.State{Target: &w.stage, Test: gl.GreaterOrEqual, WritesDepth: true})
	for _, b := range w.frame.batches {
		for _, s := range b.surfaces {
			if s.blended {
				s.features, s.cutoff, s.floor = s.features|cutout, 0.99, 1
			}
			if w.call.Cull = 0; b.solid || s.part.material.SingleSided {
				w.call.Cull = gl.Back
			}
			if s.opaque {
				w.drawSurface(b, &s, s.features|w.frame.features, b.first, len(b.seen))
			}
		}
	}
}

// skyPass fills what the opaque pass has left. A world's shader draws all of the sky first, in painted.
type skyPass struct{ painted gl.Target }

func (*skyPass) wanted(f *frame) bool { return f.sky || f.effects.sky != nil }

func (p *skyPass) draw(w *world) {
	f := w.frame
	how, picture := f.features&linearStage|colorMap.when(f.panoramaSky), panoramaOf(f)
	if e := f.effects.sky; e != nil {
		entry := customImage
		if e.program.Sky != nil {
			entry = customSky
		}
		if w.dev.Reshape(&p.painted, gl.Shape{Size: f.size, Format: gl.Half}); w.drawImage(e, entry, &p.painted, nil) {
			how, picture = f.features&linearStage|painted, gl.Binding{Texture: p.painted.Texture, Sampler: gl.Exact}
		}
	}
	if (f.sky || how&painted != 0) && w.beginCall(1) {
		w.drawWhole(gl.State{Target: &w.stage, Test: gl.GreaterOrEqual}, w.programs.get(skyShader, how), picture)
	}
}

func (p *skyPass) free(d *gl.Device) { d.FreeTarget(&p.painted) }

func panoramaOf(f *frame) gl.Binding {
	return gl.Binding{Texture: f.panorama, Sampler: gl.Sampler{Sampler: scene.Clamping(false, true)}}
}

// backdropPass keeps the opaque world, for rough glass to show blurred.
type backdropPass struct{ picture gl.Target }

func (*backdropPass) wanted(f *frame) bool {
	return slices.ContainsFunc(f.batches, func(b *batch) bool { return b.features&frosted != 0 && len(b.seen) > 0 })
}

func (p *backdropPass) draw(w *world) {
	w.dev.Reshape(&p.picture, gl.Shape{Size: w.stage.Size, Format: w.stage.Format})
	w.dev.Copy(&w.stage, &p.picture, image.Rectangle{Max: w.stage.Size})
	p.picture.Texture.Mipmap()
	w.call.Textures[backdropUnit] = gl.Binding{Texture: p.picture.Texture, Sampler: gl.Smooth}
}

func (p *backdropPass) free(d *gl.Device) { d.FreeTarget(&p.picture) }
