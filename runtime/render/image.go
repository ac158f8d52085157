package render

import (
	"image"
	"slices"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// drawImage runs a world's shader on every pixel of a target, and reports whether that went well.
// picture, unless it is nil, replaces its first channel.
func (w *world) drawImage(e *effect, entry features, to *gl.Target, picture *gl.Texture) bool {
	code := e.program.Image
	if entry&customSky != 0 {
		code = e.program.Sky
	}
	w.run(e, func() {
		if picture != nil {
			w.call.Textures[firstChannelUnit] = gl.Binding{Texture: picture, Sampler: gl.Smooth}
		}
		w.call.State, w.call.Mode, w.call.Indices, w.call.Streams = gl.State{Target: to}, gl.Triangles, nil, [4]gl.Stream{}
		w.fill(e, entry, code, image.Rectangle{Max: to.Size})
	})
	return !e.off && !w.stopped
}

// fill draws a part of an image, in pieces that are no more than a step even if all of the fuel is
// used. A pixel that runs out is discarded, so a count shows whether any did.
func (w *world) fill(e *effect, entry features, code *scene.Code, part image.Rectangle) {
	const smallest = 8
	size, operations := part.Size(), code.Cost
	if code.Fuelled {
		operations += e.fuel
	}
	cost := float32(size.X*size.Y) * (pixelCost + operationCost*float32(operations))
	if cost > w.step && max(size.X, size.Y) > smallest {
		first, second := part, part
		if size.X > size.Y {
			first.Max.X = part.Min.X + (size.X/2+smallest-1)/smallest*smallest
			second.Min.X = first.Max.X
		} else {
			first.Max.Y = part.Min.Y + (size.Y/2+smallest-1)/smallest*smallest
			second.Min.Y = first.Max.Y
		}
		if w.fill(e, entry, code, first); !e.off && !w.stopped {
			w.fill(e, entry, code, second)
		}
		return
	}
	if w.spend(cost); !w.beginCall(1) {
		return
	}
	if w.call.Program, w.call.Scissor = w.program(imageShader, entry), part; w.call.Program == nil {
		return
	}
	draw := func() { w.dev.Draw(&w.call, 0, 3, 1) }
	switch {
	case !code.Fuelled:
		draw()
	case w.dev.CountSamples(draw) == size.X*size.Y:
	case e.fuel == imageFuel:
		w.outOfFuel(e, imageFuel)
	default:
		e.fuel = min(4*e.fuel, imageFuel)
		w.fill(e, entry, code, part)
	}
}

// painting is a texture that a shader draws. Shaders read front, which is in floats, bottom row
// first. Everything else reads shown, which is like any other texture.
type painting struct {
	front, back, shown gl.Target
	effect             *effect
	// from is what it was last painted from, and count how often that program has painted it.
	from  paintInputs
	block []uint32
	count int
}

type paintInputs struct {
	program  *scene.Program
	frame    int
	channels [4]channel
	versions [4]int
}

func newPainting(d *gl.Device, size image.Point) *painting {
	p := &painting{}
	for t, format := range map[*gl.Target]gl.Format{&p.front: gl.Float, &p.back: gl.Float, &p.shown: gl.SRGB} {
		d.Reshape(t, gl.Shape{Size: size, Format: format})
		d.Erase(t)
	}
	p.shown.Texture.Mipmap()
	return p
}

func (p *painting) free(d *gl.Device) {
	d.FreeTarget(&p.front)
	d.FreeTarget(&p.back)
	d.FreeTarget(&p.shown)
}

// paintPass draws the paintings whose inputs have changed, in the order of their IDs.
type paintPass struct{ keepsNothing }

func (paintPass) wanted(f *frame) bool { return len(f.effects.paintings) > 0 }

func (paintPass) draw(w *world) {
	for _, p := range w.frame.effects.paintings {
		e := p.effect
		now := paintInputs{program: e.program, channels: e.channels}
		builds := slices.ContainsFunc(e.channels[:], func(c channel) bool { return c.painting != nil })
		if builds || e.program.Animated {
			now.frame = w.frame.effects.frame
		}
		for i, c := range e.channels {
			if c.texture != nil {
				now.versions[i] = c.texture.Version
			}
		}
		if now == p.from && slices.Equal(e.block, p.block) {
			continue
		}
		if now.program != p.from.program {
			p.count = 0
		}
		// One that builds on the last must see each iFrame once, from 0 on.
		clock := e.clock
		if builds {
			e.clock[2] = float32(p.count)
		}
		drawn := w.drawImage(e, customImage, &p.back, nil)
		if e.clock = clock; drawn {
			p.front, p.back, p.from, p.block, p.count = p.back, p.front, now, e.block, p.count+1
			w.drawWhole(gl.State{Target: &p.shown}, w.programs.get(flipShader, 0), gl.Binding{Texture: p.front.Texture, Sampler: gl.Exact})
			p.shown.Texture.Mipmap()
		}
	}
}
