package render

import (
	"iter"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const (
	// softwareStep is the cost of one step. A graphics card is taken to be
	// hardwareSpeedup times as fast, which even a weak one is.
	softwareStep    = 100e6
	hardwareSpeedup = 10
)

// pacer runs the drawing of a picture in steps of a bounded cost. The driver cannot
// be interrupted, so it never has more than two steps to do. Between steps the
// drawing can pause, as a coroutine, or be given up.
type pacer struct {
	// step is the most that one may cost, and spent what the present one has so far.
	step, spent float32
	// steps counts those of the picture that are over.
	steps int
	// fence marks the end of the last step.
	fence uintptr

	deadline time.Time
	// resume is nil unless a picture is being drawn.
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	// stopped tells the drawing to return.
	stopped bool
}

// start gives up any drawing, and readies another.
func (p *pacer) start(draw func()) {
	p.cancel()
	p.spent, p.steps, p.stopped = 0, 0, false
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		draw()
	})
}

// run draws until the picture is done or the deadline has passed.
func (p *pacer) run(deadline time.Time) {
	p.deadline = deadline
	if _, paused := p.resume(); !paused {
		p.cancel()
	}
}

func (p *pacer) cancel() {
	if p.resume != nil {
		p.stop()
		p.resume = nil
		p.setFence(0)
	}
}

func (p *pacer) setFence(fence uintptr) {
	if p.fence != 0 {
		gl.DeleteSync(p.fence)
	}
	p.fence = fence
}

// add counts work in the present step, unless it does not fit there.
func (p *pacer) add(cost float32) bool {
	if p.spent+cost > p.step {
		return false
	}
	p.spent += cost
	return true
}

// next ends a step, waits for the one before, and starts another with some work.
func (p *pacer) next(cost float32) {
	fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	if p.fence != 0 {
		gl.ClientWaitSync(p.fence, 0, uint64(time.Minute))
	}
	p.setFence(fence)
	p.steps, p.spent = p.steps+1, cost
	p.pauseIfLate()
}

func (p *pacer) pauseIfLate() {
	if p.stopped || time.Now().Before(p.deadline) {
		return
	}
	restore := saveState()
	p.stopped = !p.yield(struct{}{})
	restore()
}

// saveState leaves the context fit for drawing the overlay, and returns a function
// that undoes both that and the drawing.
func saveState() (restore func()) {
	name := func(binding uint32) uint32 { return uint32(integer(binding)) }
	framebuffer, program, array := name(gl.DRAW_FRAMEBUFFER_BINDING), name(gl.CURRENT_PROGRAM), name(gl.VERTEX_ARRAY_BINDING)
	texture, sampler := name(gl.TEXTURE_BINDING_2D), name(gl.SAMPLER_BINDING)
	var viewport [4]int32
	gl.GetIntegerv(gl.VIEWPORT, &viewport[0])
	enabled := map[uint32]bool{}
	for _, option := range []uint32{gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE} {
		enabled[option] = gl.IsEnabled(option)
		gl.Disable(option)
	}
	gl.BindSampler(0, 0)
	return func() {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.UseProgram(program)
		gl.BindVertexArray(array)
		if gl.IsTexture(texture) { // it may have been an image of the overlay, since freed
			gl.BindTexture(gl.TEXTURE_2D, texture)
		}
		gl.BindSampler(0, sampler)
		gl.Viewport(viewport[0], viewport[1], viewport[2], viewport[3])
		for option, on := range enabled {
			if gl.Disable(option); on {
				gl.Enable(option)
			}
		}
	}
}
