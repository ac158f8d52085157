package render

import "github.com/go-gl/gl/v4.1-core/gl"

// drawShadows draws how far the light gets, in each of the frame's shadow maps.
func (w *world) drawShadows(f *frame) {
	if f.shadowMaps == 0 {
		w.freeShadows()
		return
	}
	if w.shadows == 0 {
		w.createShadows(len(f.uniforms.shadowMatrix))
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.shadowTarget)
	gl.Viewport(0, 0, shadowSide, shadowSide)
	gl.ClearDepth(1)
	gl.DepthFunc(gl.LESS)
	gl.Enable(gl.DEPTH_CLAMP)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 4)
	for layer := range int32(f.shadowMaps) {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, w.shadows, 0, layer)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		w.cost = shadowEstimator(f, layer)
		for _, b := range f.batches {
			w.cast(b, layer)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.DEPTH_CLAMP)
}

// cast draws a batch's triangles in a shadow map.
func (w *world) cast(b *batch, layer int32) {
	for _, s := range w.bind(b) {
		if s.part.mode != gl.TRIANGLES || w.stopped {
			continue
		}
		if s.blended {
			s.features |= cutout
		}
		if s.features&cutout == 0 {
			s.features = 0
		}
		s.features |= unlit
		shader, pixel := w.use(b, &s, casting)
		gl.Uniform1i(shader.layer, layer)
		w.drawInstances(b.mesh, s.part, pixel, b.first, len(b.seen)+len(b.unseen))
	}
}

func (w *world) createShadows(layers int) {
	w.shadows, w.shadowTarget = w.dev.create(gl.GenTextures), w.dev.create(gl.GenFramebuffers)
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, w.shadows)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT32F, shadowSide, shadowSide, int32(layers), 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	for name, value := range map[uint32]int32{
		gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_WRAP_S: gl.CLAMP_TO_EDGE, gl.TEXTURE_WRAP_T: gl.CLAMP_TO_EDGE,
		gl.TEXTURE_COMPARE_MODE: gl.COMPARE_REF_TO_TEXTURE, gl.TEXTURE_COMPARE_FUNC: gl.LEQUAL,
	} {
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, name, value)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.shadowTarget)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func (w *world) freeShadows() {
	w.dev.release(gl.DeleteFramebuffers, &w.shadowTarget)
	w.dev.release(gl.DeleteTextures, &w.shadows)
}
