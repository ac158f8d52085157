package render

import (
	"iter"
	"time"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
)

const (
	// softwareStep is the cost of one step. A graphics card is taken to be
	// hardwareSpeedup times as fast, which even a weak one is.
	softwareStep    = 100e6
	hardwareSpeedup = 10
	// flushPrimitives is how many a software rasteriser is given at a time.
	flushPrimitives = 20_000
)

// pacer runs the drawing of a picture in steps of a bounded cost. The driver cannot
// be interrupted, so it never has more than two steps to do. Between steps the
// drawing can pause, as a coroutine, or be given up.
type pacer struct {
	dev *gl.Device
	// step is the most that one may cost, and spent what the present one has so far.
	step, spent float32
	// steps counts those of the picture that are over.
	steps int
	// unflushed counts the primitives that the driver may not have started on.
	unflushed int
	// fence marks the end of the last step.
	fence gl.Fence

	// resumed is when the drawing last went on, and before is its time up to then.
	deadline, resumed time.Time
	before            time.Duration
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
	p.spent, p.steps, p.stopped, p.before = 0, 0, false, 0
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		draw()
	})
}

// drawUntil draws until the picture is done or the deadline has passed.
func (p *pacer) drawUntil(deadline time.Time) {
	p.deadline, p.resumed = deadline, time.Now()
	if _, paused := p.resume(); !paused {
		p.cancel()
	}
	p.before = p.worked()
}

// worked returns the time that the picture has taken so far, without its pauses.
func (p *pacer) worked() time.Duration { return p.before + time.Since(p.resumed) }

func (p *pacer) cancel() {
	if p.resume != nil {
		p.stop()
		p.resume = nil
		p.setFence(0)
	}
}

func (p *pacer) setFence(fence gl.Fence) {
	p.fence.Free()
	p.fence = fence
}

// overlap starts the driver on what it has been given, if that is enough to be worth it. A
// software rasteriser then fills those triangles while it is given the next.
func (p *pacer) overlap(primitives int) {
	if p.unflushed += primitives; p.unflushed >= flushPrimitives && p.dev.Software {
		p.unflushed = 0
		p.dev.Flush()
	}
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
	fence := p.dev.NewFence()
	p.fence.Wait()
	p.setFence(fence)
	p.steps, p.spent = p.steps+1, cost
	p.pauseIfLate()
}

func (p *pacer) pauseIfLate() {
	if !p.stopped && !time.Now().Before(p.deadline) {
		p.stopped = !p.yield(struct{}{})
	}
}

// spend counts work that is done in one go.
func (p *pacer) spend(cost float32) {
	if !p.add(cost) {
		p.next(cost)
	}
}
