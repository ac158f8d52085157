package render

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// What a surface shader costs cannot be told from the mesh, if it moves vertices or has much to do
// for each pixel. So its objects are first drawn very small, to count how often they cover each
// pixel and to see whether it runs out of fuel. They are then drawn in bands of bounded cost.

const (
	probeSide = 48
	// lightSurface is the most operations for a pixel that need no probe.
	lightSurface = 2000
	// bandSteps is the cost of a band, each of which takes all vertices again.
	bandSteps = 5
)

func operations(code *scene.Code) float32 {
	if code.Fuelled {
		return float32(code.Cost + surfaceFuel)
	}
	return float32(code.Cost)
}

func (e *effect) needsProbe() bool {
	return e != nil && (e.program.Vertex != nil || operations(e.program.Surface) > lightSurface)
}

// drawShaded is drawSurface for a batch with a world's shader.
func (w *world) drawShaded(b *batch, s *surface, f features, first, count int) {
	e, plain, scissor := b.effect, w.cost, w.call.Scissor
	defer func() { w.cost, w.call.Scissor = plain, scissor }()
	if code := e.program.Vertex; code != nil {
		f, w.cost.perVertex = f|customVertex|painted, operationCost*operations(code)*8
	}
	// Only alpha matters where no colour is drawn.
	colorless := f&(casting|depthOnly) != 0 && !e.program.SetsAlpha
	if code := e.program.Surface; code != nil && s.part.mode != gl.Lines && !colorless && !w.counting {
		f, w.cost.perPixel = f|customSurface, operationCost*operations(code)
	}
	size, fill := w.call.Target.Size, float32(0)
	if w.cost.probed = e.needsProbe() && !w.counting; w.cost.probed {
		view := 0
		if f&casting != 0 {
			view = 1 + int(w.layer[0])
		}
		fill = e.overdraw[view] * float32(size.X*size.Y) * w.cost.pixel(f)
	}
	bands := 1 + int(atMost(fill/(bandSteps*w.step), 1e6))
	if bands > size.Y {
		w.frame.effects.turnOff(e, "it is too slow for this machine, since it covers the picture %.0f times over", slices.Max(e.overdraw[:]))
	}
	w.run(e, func() {
		for band := 0; band < bands && !e.off && !w.stopped; band++ {
			w.call.Scissor = image.Rect(0, size.Y*band/bands, size.X, size.Y*(band+1)/bands)
			if !scissor.Empty() {
				w.call.Scissor = w.call.Scissor.Intersect(scissor)
			}
			if !w.call.Scissor.Empty() {
				w.spend(fill / float32(bands) * float32(count) / float32(len(b.seen)+len(b.unseen)))
				w.drawPart(b, s, f, first, count)
			}
		}
	})
}

type probePass struct{ target gl.Target }

func (*probePass) wanted(f *frame) bool {
	return slices.ContainsFunc(f.batches, func(b *batch) bool { return b.effect.needsProbe() })
}

func (p *probePass) free(d *gl.Device) { d.FreeTarget(&p.target) }

func (p *probePass) draw(w *world) {
	w.dev.Reshape(&p.target, gl.Shape{Size: image.Pt(probeSide, probeSide), Format: gl.Float})
	batches := map[*effect][]*batch{}
	for _, b := range w.frame.batches {
		batches[b.effect] = append(batches[b.effect], b)
	}
	for _, e := range w.frame.effects.used {
		if batches[e] == nil || !e.needsProbe() {
			continue
		}
		w.counting = true
		for view := range 1 + w.frame.shadowMaps {
			e.overdraw[view] = p.probe(w, batches[e], view)
		}
		if w.counting = false; e.program.Surface != nil && e.program.Surface.Fuelled {
			p.probe(w, batches[e], 0)
		}
	}
}

// probe draws a shader's batches in the view or a shadow map, and returns their overdraw.
func (p *probePass) probe(w *world, batches []*batch, view int) (overdraw float32) {
	e := batches[0].effect
	w.dev.Erase(&p.target)
	w.drawInView(gl.State{Target: &p.target, Blend: gl.Add, Casting: view > 0})
	if view > 0 {
		w.cost, w.layer = shadowEstimator(w.frame, view-1), mgl32.Vec4{float32(view - 1)}
	}
	w.cost.pixels, w.cost.samples = probeSide*probeSide, 0.3
	for _, b := range batches {
		for _, s := range b.surfaces {
			if !e.off {
				w.drawSurface(b, &s, s.features&outline&^cutout|unlit|probing|casting.when(view > 0), b.first, len(b.seen)+len(b.unseen))
			}
		}
	}
	for row := range slices.Chunk(w.dev.Floats(&p.target), probeSide) {
		var sum mgl32.Vec4
		for _, pixel := range row {
			sum = sum.Add(pixel)
		}
		if overdraw = max(overdraw, sum[0]/probeSide); sum[1] > 0 {
			w.outOfFuel(e, surfaceFuel)
		}
	}
	return overdraw
}
