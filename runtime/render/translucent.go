package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// carefulLayers is how many of the nearest translucent objects are drawn one by one,
	// far side first, and are looked at for a tangle. The others are drawn in runs.
	carefulLayers = 128
	// maxPeels bounds the layers of a tangle that are put in order for each pixel.
	maxPeels = 8
	// peelBudget bounds the cost of that in steps, but a tangle of fewPrimitives gets leastPeels.
	peelBudget, fewPrimitives, leastPeels = 2, 20_000, 3
)

// translucentPass blends objects and particles from far to near. It draws the frame's
// tangle by depth peeling: it finds the depth of each pixel's nearest surface, then that
// of the next and so on, and blends those layers in reverse. Each pixel of a surface
// falls in exactly one layer, also with several samples.
type translucentPass struct{ layers [maxPeels]gl.Target }

func (*translucentPass) wanted(f *frame) bool { return len(f.sorted) > 0 }

func (p *translucentPass) draw(w *world) {
	f, t := w.frame, w.frame.tangle
	// Pixels that the opaque pass drew are not drawn again.
	state := gl.State{Target: &w.stage, Test: gl.Greater}
	n := p.peel(w)
	if w.drawInView(state); n == 0 {
		drawSorted(w, scene.Span{End: len(f.sorted)}, f.features, everyLayer)
		return
	}
	drawSorted(w, scene.Span{End: t.sorted.First}, f.features, everyLayer)
	p.choose(w, n, n)
	drawSorted(w, t.sorted, f.features|peeled, everyLayer)
	w.call.Scissor = t.area
	for i := n - 1; i >= 0; i-- {
		p.choose(w, i, n)
		// A layer's particles are those before its surface.
		drawSorted(w, t.sorted, f.features|peeled, objectsOnly)
		drawSorted(w, t.sorted, f.features|peeled, particlesOnly)
	}
	w.call.Scissor = image.Rectangle{}
	drawSorted(w, scene.Span{First: t.sorted.End, End: len(f.sorted)}, f.features, everyLayer)
}

// peel finds the depths of the tangle's layers, and returns how many are to be drawn by themselves.
func (p *translucentPass) peel(w *world) (n int) {
	t := w.frame.tangle
	if t.area.Empty() {
		p.free(w.dev)
		return 0
	}
	most, particles := affordablePeels(w)
	for ; n < most && !w.stopped; n++ {
		target, f := &p.layers[n], depthOnly|peeled.when(n > 0)
		w.dev.Reshape(target, gl.Shape{Size: w.frame.size, Format: gl.Depth})
		// Outside the area, all is behind every layer.
		w.dev.ClearDepth(target, image.Rectangle{}, 1)
		w.dev.ClearDepth(target, t.area, 0)
		w.drawInView(gl.State{Target: target, Scissor: t.area, Test: gl.Greater, WritesDepth: true})
		if n > 0 {
			w.call.Textures[nearerLayerUnit] = gl.Binding{Texture: p.layers[n-1].Texture, Sampler: gl.Exact}
		}
		if w.dev.CountSamples(func() { drawSorted(w, t.sorted, f, objectsOnly) }) > 0 {
			continue
		}
		if particles {
			return n
		}
		return max(0, n-1) // the last layer is all that is left
	}
	return n
}

// affordablePeels returns how many layers the tangle may have, and whether it has particles.
func affordablePeels(w *world) (most int, particles bool) {
	f, estimate := w.frame, viewEstimator(w.frame, w.samples)
	var primitives int
	var cost float32
	for i := f.tangle.sorted.First; i < f.tangle.sorted.End; i++ {
		b := f.sorted[i].batch
		if b == nil {
			for _, run := range f.particles.clouds[f.sorted[i].index].runs {
				particles, primitives, cost = true, primitives+run.count, cost+estimate.particles(&run)
			}
			continue
		}
		for _, s := range b.surfaces {
			if s.blended {
				primitives, cost = primitives+s.part.primitives(), cost+2*(callCost+primitiveCost*float32(s.part.primitives()))
			}
		}
	}
	// Each layer shades all of the tangle's pixels again, of which there are a few for each of its area.
	cost += 3 * estimate.pixel(peeled) * float32(f.tangle.area.Dx()*f.tangle.area.Dy())
	budget := float32(peelBudget * softwareStep)
	if !w.dev.Software {
		budget *= hardwareSpeedup
	}
	if most = int(atMost(budget/cost, maxPeels)); primitives <= fewPrimitives {
		most = max(most, leastPeels)
	}
	return most, particles
}

// choose keeps the next calls to the layer with an index among n. The index n is for all behind those.
func (p *translucentPass) choose(w *world, index, n int) {
	w.call.Textures[nearerLayerUnit] = gl.Binding{Texture: p.layers[max(index-1, 0)].Texture, Sampler: gl.Exact}
	w.call.Textures[thisLayerUnit] = gl.Binding{Texture: p.layers[min(index, n-1)].Texture, Sampler: gl.Exact}
	w.layer = mgl32.Vec4{float32(index), float32(min(n-index, 1))}
}

func (p *translucentPass) free(d *gl.Device) {
	for i := range p.layers {
		d.FreeTarget(&p.layers[i])
	}
}

// kinds chooses among the frame's sorted.
type kinds int

const (
	everyLayer kinds = iota
	objectsOnly
	particlesOnly
)

// drawSorted draws a run of the frame's sorted with some features. Only with everyLayer
// does it take care of the order within an object.
func drawSorted(w *world, span scene.Span, f features, which kinds) {
	sorted, careful := w.frame.sorted, w.frame.careful
	if which != everyLayer {
		careful = len(sorted)
	}
	for i, count := span.First, 0; i < span.End && !w.stopped; i += count {
		b, first := sorted[i].batch, w.frame.firstSorted+i
		for count = 1; i+count < span.End && b != nil && sorted[i+count].batch == b && i+count < careful; {
			count++
		}
		switch {
		case b == nil && which != objectsOnly:
			w.drawCloud(&w.frame.particles.clouds[sorted[i].index], f)
		case b == nil || which == particlesOnly:
		case i >= careful:
			drawBlended(w, b, f, gl.Front, first, count)
			drawBlended(w, b, f, gl.Back, first, count)
		default:
			drawBlended(w, b, f, 0, first, count)
		}
	}
}

// drawBlended draws a batch's translucent surfaces without one of their sides, or with both.
func drawBlended(w *world, b *batch, f features, cull gl.Side, first, count int) {
	for i := range b.surfaces {
		s := &b.surfaces[i]
		single := s.part.material.SingleSided || s.part.mode != gl.Triangles
		if !s.blended || single && cull == gl.Front {
			continue
		}
		if w.call.Cull, w.call.Blend = cull, gl.Over; single {
			w.call.Cull = gl.Back
		}
		if f&depthOnly != 0 {
			w.drawSurface(b, s, s.features&outline|unlit|f, first, count)
			continue
		}
		if s.features&transmitting != 0 {
			w.call.Blend = gl.Filter
		}
		w.drawSurface(b, s, s.features|f, first, count)
	}
}
