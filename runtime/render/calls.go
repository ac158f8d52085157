package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
)

// A draw call that is too much for one step is cut between instances, or else between
// primitives. Both keep their order, so the picture is the same wherever the cuts are.

// drawInstances draws a part of a mesh for a run of the frame's instances.
func (w *world) drawInstances(m *mesh, p *part, pixel float32, first, count int) {
	n, start := p.primitives(), first
	drawUpTo := func(end int) { w.call(p, 0, n, start, end-start) }
	for i := first; i < first+count && !w.stopped; i++ {
		switch cost := w.cost.primitives(p.mode, n, &m.whole, &w.frame.instances[i], pixel); {
		case w.add(cost):
		case cost <= w.step:
			drawUpTo(i)
			start = i
			w.next(cost)
		default:
			drawUpTo(i)
			start = i + 1
			w.drawPieces(m, p, pixel, i)
		}
	}
	drawUpTo(first + count)
}

// drawPieces draws one instance of a part that may need several steps.
func (w *world) drawPieces(m *mesh, p *part, pixel float32, index int) {
	in, start, end := &w.frame.instances[index], 0, 0
	// take adds the next n primitives, which are assumed to cost the same.
	take := func(n int, patch *geometry.Patch) {
		each := w.cost.primitives(p.mode, n, patch, in, pixel) / float32(n)
		for n > 0 && !w.stopped {
			fit := n
			if !w.add(each * float32(n)) {
				w.call(p, start, end-start, index, 1)
				start, fit = end, max(1, min(n, int(w.step/each)))
				w.next(each * float32(fit))
			}
			end, n = end+fit, n-fit
		}
	}
	if p.mode != gl.TRIANGLES {
		take(p.primitives(), nil)
	}
	size := m.layout.PatchSize()
	for _, span := range slices.Backward(p.spans) {
		for first := span.First; first < span.End && !w.stopped; {
			patch := first / size
			next := min(span.End, (patch+1)*size)
			take(next-first, &m.patches[patch])
			first = next
		}
	}
	w.call(p, start, end-start, index, 1)
}

// call draws some of a part's primitives for some instances.
func (w *world) call(p *part, first, count, firstInstance, instances int) {
	if !w.beginCall(count * instances) {
		return
	}
	w.pointAtInstances(firstInstance)
	first, count = first*p.corners(), count*p.corners()
	if p.indices == 0 {
		gl.DrawArraysInstanced(p.mode, int32(first), int32(count), int32(instances))
		return
	}
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices)
	gl.DrawElementsInstanced(p.mode, int32(count), gl.UNSIGNED_INT, gl.PtrOffset(4*first), int32(instances)) //nolint:staticcheck // there is no WithOffset form
}

func (w *world) drawParticles(first, count int) {
	w.dev.program(particleShader, 0)
	gl.BindVertexArray(w.spriteArray)
	start := first
	drawUpTo := func(end int) {
		if w.beginCall(end - start) {
			w.pointAtInstances(start)
			gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(end-start))
		}
	}
	for i := first; i < first+count && !w.stopped; i++ {
		if cost := w.cost.particle(&w.frame.instances[i]); !w.add(cost) {
			drawUpTo(i)
			start = i
			w.next(cost)
		}
	}
	drawUpTo(first + count)
}

// beginCall counts a draw call of some primitives, and reports whether to make it.
// It looks at the clock, because no estimate covers compiling a shader.
func (w *world) beginCall(primitives int) bool {
	if primitives == 0 {
		return false
	}
	w.pauseIfLate()
	w.drawCalls, w.primitives, w.spent = w.drawCalls+1, w.primitives+primitives, w.spent+callCost
	return !w.stopped
}
