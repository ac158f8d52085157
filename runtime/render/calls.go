package render

import (
	"cmp"
	"slices"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// The places of a call's streams.
const (
	vertexStream = iota
	instanceStream
	extraStream
	riggedStream
)

// drawSurface draws a surface with some features, for a run of the frame's instances.
func (w *world) drawSurface(b *batch, s *surface, f features, first, count int) {
	switch {
	case count == 0 || w.stopped:
	case b.effect != nil && !b.effect.off:
		w.drawShaded(b, s, f, first, count)
	default:
		w.drawPart(b, s, f, first, count)
	}
}

func (w *world) drawPart(b *batch, s *surface, f features, first, count int) {
	m, p, c := b.mesh, s.part, &w.call
	if f&unlit != 0 {
		f &^= lighting
	}
	c.Mode, c.Indices, c.Mirrored = p.mode, p.indices, b.key.mirrored
	c.Streams = [...]gl.Stream{vertexStream: {Buffer: m.vertices, Layout: vertexLayout}, extraStream: {Buffer: m.extras, Layout: extraLayout}, riggedStream: {}}
	if p.mode != gl.Triangles {
		c.Cull = 0
	}
	copy(c.Textures[:], p.textures[:])
	if b.picture != nil {
		sampler := p.material.ColorMap.Sampler
		if p.bare && !m.tiles {
			sampler = scene.Clamping(true, true) // or its far edge would be blended into the near one
		}
		c.Textures[colorSlot] = gl.Binding{Texture: b.picture, Sampler: gl.Sampler{Sampler: sampler, Anisotropic: true}}
	}
	if b.rig != nil {
		w.drawPosed(b, s, f, first, count)
		return
	}
	if f |= faceted.when(b.faceted && f&unlit == 0); b.faceted && f&anyMap == 0 && p.facets != nil {
		c.Streams[vertexStream].Buffer, c.Streams[extraStream], c.Indices = m.facets, gl.Stream{}, p.facets
		if f&^linearStage == faceted {
			f |= evenFaces
		}
	}
	if w.use(s, f) {
		w.drawInstances(&drawing{mesh: m, part: p, count: p.primitives(), pixel: w.cost.pixel(f)}, first, count)
	}
}

// use sets up the shader for a surface, and reports whether to go on.
func (w *world) use(s *surface, f features) bool {
	// No estimate covers compiling a shader.
	if w.pauseIfLate(); w.stopped {
		return false
	}
	shader := meshShader
	if f&evenFaces != 0 {
		shader = facetShader
	}
	p, values := w.program(shader, f), s.values()
	if p == nil {
		return false
	}
	p.Set("values", values[:]...)
	if f&(anyMap&^colorMap|secondUVs|transformed) != 0 {
		placed := placeSlots(&s.part.material)
		p.Set("slots", placed[:]...)
	}
	if f&(casting|peeled) != 0 {
		p.Set("layer", w.layer)
	}
	w.call.Program = p
	return true
}

// drawPosed draws each piece of a surface for all instances at once, but for those that
// hide it or mirror it differently.
func (w *world) drawPosed(b *batch, s *surface, f features, first, count int) {
	c, rigged, ps := &w.call, b.rig.parts[s.part], &w.frame.postures
	c.Indices = cmp.Or(rigged.welded, c.Indices)
	c.Streams[riggedStream] = gl.Stream{Buffer: b.rig.vertices, Layout: riggedLayout}
	c.Textures[targetsUnit] = gl.Binding{Texture: b.rig.targets, Sampler: gl.Exact}
	for i := range rigged.runs {
		r := &rigged.runs[i]
		source, piece := &b.rig.model.Pieces[r.piece], &b.rig.pieces[r.piece]
		if !w.use(s, f|piece.features) {
			return
		}
		c.Program.SetInts("piece", 3*int(source.Joint), 3*len(b.rig.model.Joints)+int(source.Morph), len(source.Targets), piece.firstTarget)
		d := drawing{mesh: b.mesh, part: s.part, run: r, first: r.first, count: r.count, pixel: w.cost.pixel(f)}
		for start, end := first, first; start < first+count; start = end {
			state := ps.piece(&w.frame.instances[start], r.piece)
			for end++; end < first+count; end++ {
				if next := ps.piece(&w.frame.instances[end], r.piece); next.hidden != state.hidden || next.mirrored != state.mirrored {
					break
				}
			}
			if c.Mirrored = b.key.mirrored != (state.mirrored != piece.mirrored); !state.hidden {
				w.drawInstances(&d, start, end-start)
			}
		}
	}
}

// A draw call that is too much for one step is cut between instances, or else between
// primitives. Both keep their order, so the picture is the same wherever the cuts are.

// drawing is some primitives of a part, and the cost of each of their pixels.
type drawing struct {
	mesh *mesh
	part *part
	// run is nil unless the instances have postures. Without one, the primitives are all of the part's.
	run          *run
	first, count int
	pixel        float32
}

// costOf returns the cost of a drawing for one instance.
func (w *world) costOf(d *drawing, in *instance) float32 {
	if d.run == nil {
		return w.cost.primitives(d.part.mode, d.count, &d.mesh.whole, in, d.pixel)
	}
	ps := &w.frame.postures
	patch := ps.patch(in, d.run)
	return w.cost.primitives(d.part.mode, d.count, &patch, in, d.pixel) + float32(d.count)*(jointsCost+targetCost*ps.piece(in, d.run.piece).targets)
}

// drawInstances draws for a run of the frame's instances.
func (w *world) drawInstances(d *drawing, first, count int) {
	start := first
	drawUpTo := func(end int) { w.drawNow(d, 0, d.count, start, end-start) }
	for i := first; i < first+count && !w.stopped; i++ {
		switch cost := w.costOf(d, &w.frame.instances[i]); {
		case w.add(cost):
		case cost <= w.step:
			drawUpTo(i)
			start = i
			w.next(cost)
		default:
			drawUpTo(i)
			start = i + 1
			w.drawInSteps(d, i, cost)
		}
	}
	drawUpTo(first + count)
}

// drawInSteps draws one instance whose cost may need several steps.
func (w *world) drawInSteps(d *drawing, index int, cost float32) {
	start, end := 0, 0
	// take adds the next n primitives, which are assumed to share a cost evenly.
	take := func(n int, cost float32) {
		each := cost / float32(n)
		for n > 0 && !w.stopped {
			fit := n
			if !w.add(each * float32(n)) {
				w.drawNow(d, start, end-start, index, 1)
				start, fit = end, max(1, min(n, int(w.step/each)))
				w.next(each * float32(fit))
			}
			end, n = end+fit, n-fit
		}
	}
	if d.run != nil || d.part.mode != gl.Triangles {
		take(d.count, cost)
	} else {
		size := d.mesh.layout.PatchSize()
		for _, span := range slices.Backward(d.part.spans) {
			for first := span.First; first < span.End && !w.stopped; {
				patch := first / size
				next := min(span.End, (patch+1)*size)
				take(next-first, w.cost.primitives(gl.Triangles, next-first, &d.mesh.patches[patch], &w.frame.instances[index], d.pixel))
				first = next
			}
		}
	}
	w.drawNow(d, start, end-start, index, 1)
}

// drawNow draws some of a drawing's primitives for some instances.
func (w *world) drawNow(d *drawing, first, count, firstInstance, instances int) {
	if w.beginCall(count * instances) {
		most := instances
		if w.dev.Software {
			most = 1 + flushPrimitives/count
		}
		for done := 0; done < instances; done += most {
			n := min(most, instances-done)
			w.call.Streams[instanceStream] = gl.Stream{Buffer: w.instances, Layout: instanceLayout, First: firstInstance + done}
			w.dev.Draw(&w.call, (d.first+first)*d.part.corners(), count*d.part.corners(), n)
			w.overlap(n * count)
		}
	}
}

// beginCall counts a draw call of some primitives, and reports whether to make it.
func (w *world) beginCall(primitives int) bool {
	if primitives == 0 {
		return false
	}
	if w.pauseIfLate(); w.effect != nil && !w.inTime(w.effect) {
		return false
	}
	w.drawCalls, w.primitives, w.spent = w.drawCalls+1, w.primitives+primitives, w.spent+callCost
	return !w.stopped
}
