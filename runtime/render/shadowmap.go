package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
)

// shadowPass draws how far the light gets, in each of the frame's shadow maps.
type shadowPass struct {
	maps   *gl.Texture
	target gl.Target
}

func (*shadowPass) wanted(f *frame) bool { return f.shadowMaps > 0 }

func (p *shadowPass) draw(w *world) {
	f := w.frame
	if p.maps == nil {
		p.maps = w.dev.NewStack(gl.Depth, image.Pt(shadowSide, shadowSide), len(f.uniforms.shadowMatrix))
	}
	for layer := range f.shadowMaps {
		w.dev.Attach(&p.target, p.maps, layer, 0)
		w.dev.ClearDepth(&p.target, image.Rectangle{}, 1)
		w.call.State = gl.State{Target: &p.target, Test: gl.Less, WritesDepth: true, Casting: true}
		w.cost, w.layer = shadowEstimator(f, layer), mgl32.Vec4{float32(layer)}
		for _, b := range f.batches {
			cast(w, b)
		}
	}
	w.call.Textures[shadowUnit] = gl.Binding{Texture: p.maps, Sampler: gl.Sampler{Sampler: gl.Smooth.Sampler, Compare: true}}
}

// cast draws both sides of a batch's triangles in a shadow map.
func cast(w *world, b *batch) {
	for _, s := range b.surfaces {
		if s.part.mode == gl.Triangles && s.features&additive == 0 {
			holes := (s.features&outline | cutout).when(s.blended || s.features&cutout != 0)
			w.drawSurface(b, &s, holes|unlit|casting, b.first, len(b.seen)+len(b.unseen))
		}
	}
}

func (p *shadowPass) free(d *gl.Device) {
	d.FreeTarget(&p.target)
	p.maps.Free()
	p.maps = nil
}
