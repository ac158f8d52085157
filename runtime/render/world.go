package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
)

// pass is one step of a picture. What it makes for later passes, it puts in the world's call.
type pass interface {
	wanted(*frame) bool
	draw(*world)
	// free gives up what the pass keeps from picture to picture. It may be wanted again.
	free(*gl.Device)
}

// newPasses lists the passes in their order. Those from the opaque one on draw in the stage.
func newPasses() []pass {
	return []pass{
		paintPass{}, &posturePass{}, &environmentPass{}, &probePass{}, &shadowPass{},
		opaquePass{}, &skyPass{}, &backdropPass{}, &translucentPass{}, &bloomPass{}, &screenPass{},
	}
}

// world draws frames, and keeps the picture of the last.
type world struct {
	pacer
	programs *programs
	frame    *frame
	samples  int
	passes   []pass
	// picture is shown while the next is made in the stage. resolved has one sample of each of the stage's pixels.
	picture, stage, resolved gl.Target
	instances, uniforms      *gl.Buffer

	// call is the next draw call, and cost is for its target.
	call gl.Call
	cost estimator
	// layer tells the shaders which shadow map or translucent layer they draw.
	layer mgl32.Vec4
	// effect is the world's shader that the calls run, or nil. counting is true while they only count its pixels.
	effect   *effect
	counting bool
	// halo is nil until the bloom is drawn.
	halo *gl.Texture
	// window is true if a user waits for the pictures, and wasSlow if they waited long for the last.
	window, wasSlow bool
	// These count what has been drawn of the present picture.
	drawCalls, primitives int
}

func newWorld(programs *programs, f *frame, samples int) *world {
	d := programs.dev
	w := &world{programs: programs, frame: f, samples: samples, passes: newPasses(), instances: d.NewBuffer(0), uniforms: d.NewBuffer(0)}
	if w.dev, w.step = d, softwareStep; !d.Software {
		w.step *= hardwareSpeedup
	}
	return w
}

func (w *world) free() {
	for _, p := range w.passes {
		p.free(w.dev)
	}
	for _, t := range []*gl.Target{&w.picture, &w.stage, &w.resolved} {
		w.dev.FreeTarget(t)
	}
	w.instances.Free()
	w.uniforms.Free()
}

// begin gives up any picture that is under way, and starts one of the frame.
func (w *world) begin() {
	w.start(w.draw)
	w.drawCalls, w.primitives = 0, 0
}

func (w *world) draw() {
	f := w.frame
	gl.Replace(w.instances, f.instances)
	w.call, w.halo = gl.Call{}, nil
	w.clearStage()
	w.dev.SamplePlaces(&w.stage, f.uniforms.samplePlaces[:])
	gl.Replace(w.uniforms, []uniforms{f.uniforms})
	w.uniforms.UseAsUniforms()
	for _, p := range w.passes {
		if w.stopped {
			return
		}
		if p.wanted(f) {
			p.draw(w)
		} else {
			p.free(w.dev)
		}
	}
	if !w.stopped {
		w.judgeEffects()
	}
}

func (w *world) clearStage() {
	f := w.frame
	shape, background := gl.Shape{Size: f.size, Format: gl.RGBA, Samples: w.samples, Depth: true}, srgb(f.background)
	if f.features&linearStage != 0 {
		shape.Format, background = gl.Half, linear(f.background)
	} else {
		w.dev.FreeTarget(&w.resolved)
	}
	w.dev.Reshape(&w.stage, shape)
	w.dev.ClearColor(&w.stage, background)
	w.dev.ClearDepth(&w.stage, image.Rectangle{}, 0)
}

// drawInView makes the next calls draw the view in some state.
func (w *world) drawInView(s gl.State) { w.call.State, w.cost = s, viewEstimator(w.frame, w.samples) }

// drawWhole runs a program on every pixel of a target. It never pauses.
func (w *world) drawWhole(s gl.State, p *gl.Program, picture gl.Binding) {
	call := gl.Call{State: s, Program: p, Mode: gl.Triangles}
	call.Textures[colorSlot] = picture
	w.dev.Draw(&call, 0, 3, 1)
}
