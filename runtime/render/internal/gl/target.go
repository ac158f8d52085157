package gl

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Shape is what a target stores.
type Shape struct {
	Size   image.Point
	Format Format
	// Samples is 0 for a target that can be read as a texture.
	Samples int
	// Depth adds a depth buffer to the colours.
	Depth bool
}

// Target is something to draw in. With nothing but a size, it is the context's window.
type Target struct {
	Shape
	// Texture has what was drawn, unless there are samples.
	Texture *Texture

	framebuffer, samples, depth uint32
}

// Reshape gives a target a shape. If that is a new one, what was drawn is lost.
func (d *Device) Reshape(t *Target, s Shape) {
	if s == t.Shape {
		return
	}
	d.FreeTarget(t)
	if s.Samples == 0 {
		t.Texture = d.NewTexture(s.Format, s.Size)
		d.Attach(t, t.Texture, 0, 0)
	} else {
		t.framebuffer = d.create(gl.GenFramebuffers)
	}
	t.Shape = s
	d.bindTarget(t)
	renderbuffer := func(point uint32, f Format) uint32 {
		id := d.create(gl.GenRenderbuffers)
		gl.BindRenderbuffer(gl.RENDERBUFFER, id)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(s.Samples), f.stored, int32(s.Size.X), int32(s.Size.Y))
		gl.FramebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, id)
		return id
	}
	if s.Samples > 0 {
		t.samples = renderbuffer(gl.COLOR_ATTACHMENT0, s.Format)
	}
	if s.Depth {
		t.depth = renderbuffer(gl.DEPTH_ATTACHMENT, Depth)
	}
}

// Attach makes a target draw in a level of a texture, which it does not own: in a
// layer of a stack, or a face of a cube.
func (d *Device) Attach(t *Target, to *Texture, layer, level int) {
	if t.framebuffer == 0 {
		t.framebuffer = d.create(gl.GenFramebuffers)
	}
	t.Shape = Shape{Size: to.Size.Div(1 << level), Format: to.format}
	d.bindTarget(t)
	point := uint32(gl.COLOR_ATTACHMENT0)
	if to.format == Depth {
		point = gl.DEPTH_ATTACHMENT
		gl.DrawBuffer(gl.NONE)
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
		gl.ReadBuffer(gl.NONE)
	}
	switch to.kind {
	case gl.TEXTURE_2D_ARRAY:
		gl.FramebufferTextureLayer(gl.DRAW_FRAMEBUFFER, point, to.id, int32(level), int32(layer))
	case gl.TEXTURE_CUBE_MAP:
		gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, gl.TEXTURE_CUBE_MAP_POSITIVE_X+uint32(layer), to.id, int32(level))
	default:
		gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, to.kind, to.id, int32(level))
	}
}

// FreeTarget deletes what a target owns, and leaves it with no shape.
func (d *Device) FreeTarget(t *Target) {
	if d.bound.framebuffer == t.framebuffer {
		d.bound.framebuffer = 0 // as deleting it does
	}
	d.release(gl.DeleteFramebuffers, &t.framebuffer)
	d.release(gl.DeleteRenderbuffers, &t.samples)
	d.release(gl.DeleteRenderbuffers, &t.depth)
	t.Texture.Free()
	*t = Target{}
}

func (d *Device) bindTarget(t *Target) {
	if changes(&d.bound.framebuffer, t.framebuffer) {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffer)
	}
	if changes(&d.bound.viewport, t.Size) {
		gl.Viewport(0, 0, int32(t.Size.X), int32(t.Size.Y))
	}
}

// SamplePlaces fills in where a target's first samples lie, from the centre of their pixel.
func (d *Device) SamplePlaces(t *Target, places []mgl32.Vec4) {
	d.bindTarget(t)
	for i := range places[:min(len(places), t.Samples)] {
		gl.GetMultisamplefv(gl.SAMPLE_POSITION, uint32(i), &places[i][0])
		places[i] = places[i].Sub(mgl32.Vec4{0.5, 0.5})
	}
}

// ClearColor fills a target with an opaque colour.
func (d *Device) ClearColor(t *Target, c mgl32.Vec3) {
	d.apply(&State{Target: t})
	gl.ClearColor(c[0], c[1], c[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// Erase fills a target with zeros.
func (d *Device) Erase(t *Target) {
	d.apply(&State{Target: t})
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// Floats returns a target's pixels, from the bottom row up.
func (d *Device) Floats(t *Target) []mgl32.Vec4 {
	pixels := make([]mgl32.Vec4, t.Size.X*t.Size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), gl.RGBA, gl.FLOAT, gl.Ptr(&pixels[0][0]))
	return pixels
}

// ClearDepth sets the depth of a part of a target, or of all of it if the part is empty.
func (d *Device) ClearDepth(t *Target, part image.Rectangle, depth float64) {
	d.apply(&State{Target: t, Scissor: part, WritesDepth: true})
	gl.ClearDepth(depth)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

// Copy scales one target's colours into a part of another.
func (d *Device) Copy(from, to *Target, part image.Rectangle) {
	d.apply(&State{Target: to})
	filter := uint32(gl.LINEAR)
	if from.Size == part.Size() {
		filter = gl.NEAREST
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer)
	gl.BlitFramebuffer(0, 0, int32(from.Size.X), int32(from.Size.Y),
		int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y), gl.COLOR_BUFFER_BIT, filter)
}

// Image returns what a target shows.
func (d *Device) Image(t *Target) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: t.Size})
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix))
	// OpenGL's first row is the lowest.
	rows := slices.Collect(slices.Chunk(img.Pix, img.Stride))
	slices.Reverse(rows)
	img.Pix = slices.Concat(rows...)
	return img
}
