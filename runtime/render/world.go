package render

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
)

// world draws frames, and keeps the picture of the last.
type world struct {
	dev     *device
	frame   *frame
	samples int32
	pacer
	cost estimator
	// picture is shown while the next is made in drawing.
	picture, drawing      target
	shadows, shadowTarget uint32
	// meshArray reads vertices and instances, spriteArray only instances, and emptyArray nothing.
	meshArray, spriteArray, emptyArray uint32
	instances, uniforms                uint32
	// samplers are by surface.clamp.
	samplers [4]uint32
	// These count what has been drawn of the present picture.
	drawCalls, primitives int
}

// The vertex shaders' inputs start with those of a vertex, and end with those of an instance.
const vertexInputs, allInputs = 4, 9

func newWorld(d *device, f *frame, samples int32) *world {
	w := &world{dev: d, frame: f, samples: samples, instances: d.create(gl.GenBuffers), uniforms: d.create(gl.GenBuffers)}
	if w.step = softwareStep; !d.software {
		w.step *= hardwareSpeedup
	}
	array := func(first uint32) uint32 {
		id := d.create(gl.GenVertexArrays)
		gl.BindVertexArray(id)
		for i := first; i < allInputs; i++ {
			gl.EnableVertexAttribArray(i)
			if i >= vertexInputs {
				gl.VertexAttribDivisor(i, 1)
			}
		}
		return id
	}
	w.meshArray, w.spriteArray, w.emptyArray = array(0), array(vertexInputs), array(allInputs)
	wraps := [2]int32{gl.REPEAT, gl.CLAMP_TO_EDGE}
	for i := range w.samplers {
		id := d.create(gl.GenSamplers)
		gl.SamplerParameteri(id, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
		gl.SamplerParameteri(id, gl.TEXTURE_WRAP_S, wraps[i&1])
		gl.SamplerParameteri(id, gl.TEXTURE_WRAP_T, wraps[i>>1])
		if d.anisotropy > 1 {
			gl.SamplerParameterf(id, gl.TEXTURE_MAX_ANISOTROPY, min(8, d.anisotropy))
		}
		w.samplers[i] = id
	}
	if d.clipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	}
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	return w
}

func (w *world) free() {
	d := w.dev
	w.picture.free(d)
	w.drawing.free(d)
	w.freeShadows()
	for _, id := range []*uint32{&w.meshArray, &w.spriteArray, &w.emptyArray} {
		d.release(gl.DeleteVertexArrays, id)
	}
	d.release(gl.DeleteBuffers, &w.instances)
	d.release(gl.DeleteBuffers, &w.uniforms)
	for i := range w.samplers {
		d.release(gl.DeleteSamplers, &w.samplers[i])
	}
}

// begin gives up any picture that is under way, and starts one of the frame. finish
// adds to it before it is shown.
func (w *world) begin(finish func()) {
	w.drawCalls, w.primitives = 0, 0
	w.start(func() {
		if w.draw(); w.stopped {
			return
		}
		finish()
		if w.samples > 0 {
			w.showUnfinished()
		} else {
			w.picture, w.drawing = w.drawing, w.picture
		}
	})
}

// showUnfinished copies what has been drawn so far to the picture.
func (w *world) showUnfinished() {
	w.picture.resize(w.dev, w.drawing.size, 0, w.samples == 0)
	w.drawing.blit(w.picture.framebuffer, image.Rectangle{Max: w.drawing.size}, gl.NEAREST)
}

// draw draws the frame, and leaves its framebuffer bound.
func (w *world) draw() {
	f := w.frame
	stream(gl.ARRAY_BUFFER, w.instances, f.instances)
	stream(gl.UNIFORM_BUFFER, w.uniforms, []uniforms{f.uniforms})
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, w.uniforms)
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	w.drawing.resize(w.dev, f.size, w.samples, true)
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.drawing.framebuffer)
	clearTo(f.background)
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	w.drawShadows(f)

	w.cost = viewEstimator(f, w.samples)
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.drawing.framebuffer)
	gl.Viewport(0, 0, int32(f.size.X), int32(f.size.Y))
	gl.DepthFunc(gl.GEQUAL)
	w.drawOpaque(f)

	gl.DepthMask(false)
	if f.sky && w.beginCall(1) {
		w.dev.program(skyShader, 0)
		gl.BindVertexArray(w.emptyArray)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
	}
	gl.Enable(gl.BLEND)
	w.drawBlended(f)
	gl.Disable(gl.DEPTH_TEST)
	gl.BindSampler(0, 0)
}

func (w *world) drawOpaque(f *frame) {
	for _, b := range f.batches {
		if len(b.seen) == 0 {
			continue
		}
		for _, s := range w.bind(b) {
			if s.blended {
				s.features, s.cutoff, s.floor = s.features|cutout, 0.99, 1
			}
			if s.opaque && !w.stopped {
				cull(b.solid && s.part.mode == gl.TRIANGLES, gl.BACK)
				_, pixel := w.use(b, &s, f.features)
				w.drawInstances(b.mesh, s.part, pixel, b.first, len(b.seen))
			}
		}
	}
	cull(false, 0)
}

func cull(on bool, side uint32) {
	if on {
		gl.Enable(gl.CULL_FACE)
		gl.CullFace(side)
	} else {
		gl.Disable(gl.CULL_FACE)
	}
}

// carefulLayers is how many of the nearest blended objects are drawn one by one,
// far side first. The others are drawn in runs.
const carefulLayers = 128

func (w *world) drawBlended(f *frame) {
	careful := len(f.sorted)
	for left := carefulLayers; careful > 0 && left > 0; careful-- {
		if f.sorted[careful-1].batch != nil {
			left--
		}
	}
	// Pixels that the opaque pass drew are not drawn again.
	gl.DepthFunc(gl.GREATER)
	for i, count := 0, 0; i < len(f.sorted) && !w.stopped; i += count {
		b := f.sorted[i].batch
		for count = 1; i+count < len(f.sorted) && f.sorted[i+count].batch == b && (b == nil || i+count < careful); {
			count++
		}
		if b == nil {
			w.drawParticles(f.firstSorted+i, count)
			continue
		}
		for _, s := range w.bind(b) {
			if !s.blended || w.stopped {
				continue
			}
			_, pixel := w.use(b, &s, f.features)
			if i >= careful && s.part.mode == gl.TRIANGLES {
				cull(true, gl.FRONT)
				w.drawInstances(b.mesh, s.part, pixel, f.firstSorted+i, count)
				cull(true, gl.BACK)
			}
			w.drawInstances(b.mesh, s.part, pixel, f.firstSorted+i, count)
			cull(false, 0)
		}
	}
}

// bind reads a batch's vertices, and returns its surfaces, if any are to be drawn.
func (w *world) bind(b *batch) []surface {
	if w.pauseIfLate(); w.stopped || len(b.surfaces) == 0 {
		return nil
	}
	var v geometry.Vertex
	const stride = int32(unsafe.Sizeof(v))
	gl.BindVertexArray(w.meshArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.mesh.vertices)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, unsafe.Offsetof(v.Position))
	gl.VertexAttribPointerWithOffset(1, 3, gl.FLOAT, false, stride, unsafe.Offsetof(v.Normal))
	gl.VertexAttribPointerWithOffset(2, 2, gl.FLOAT, false, stride, unsafe.Offsetof(v.UV))
	gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, stride, unsafe.Offsetof(v.Color))
	return b.surfaces
}

func (w *world) pointAtInstances(first int) {
	const stride = unsafe.Sizeof(instance{})
	gl.BindBuffer(gl.ARRAY_BUFFER, w.instances)
	for i, floats := range [...]int32{4, 4, 4, 4, 2} {
		gl.VertexAttribPointerWithOffset(uint32(vertexInputs+i), floats, gl.FLOAT, false, int32(stride), uintptr(first)*stride+uintptr(16*i))
	}
}

// use sets up the shader for a surface, with the features of its frame. It
// returns the cost of a pixel too.
func (w *world) use(b *batch, s *surface, more features) (*program, float32) {
	if s.features&unlit != 0 {
		more &^= lamps | shadowed
	}
	p := w.dev.program(meshShader, s.features|more)
	gl.Uniform4f(p.tint, s.tint[0], s.tint[1], s.tint[2], s.tint[3])
	gl.Uniform3f(p.emissive, s.emissive[0], s.emissive[1], s.emissive[2])
	gl.Uniform2f(p.cutout, s.cutoff, s.floor)
	if s.features&textured != 0 {
		gl.BindTexture(gl.TEXTURE_2D, cmp.Or(b.textureID, s.texture))
		gl.BindSampler(0, w.samplers[s.clamp])
	}
	return p, w.cost.pixel(s.features | more)
}
