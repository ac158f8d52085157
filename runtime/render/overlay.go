package render

import (
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// overlay draws canvases.
type overlay struct {
	programs *programs
	store    *store
	// late is true if the last canvas had an image that there was no time to upload.
	late     bool
	deadline time.Time
	atlas    *canvas.Atlas
	images   textures
	quads    *gl.Buffer
	glyphs   *gl.Texture
}

var quadLayout = &gl.Layout{Size: unsafe.Sizeof(canvas.Quad{}), PerInstance: true, Inputs: []gl.Input{
	{Location: 0, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(canvas.Quad{}.Shape)},
	{Location: 1, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(canvas.Quad{}.Visible)},
	{Location: 2, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(canvas.Quad{}.Glyph)},
	{Location: 3, Count: 3, Number: gl.Float32, Offset: unsafe.Offsetof(canvas.Quad{}.Radius)},
	{Location: 4, Count: 4, Number: gl.Fraction, Offset: unsafe.Offsetof(canvas.Quad{}.Color)},
}}

func newOverlay(programs *programs, st *store) *overlay {
	o := &overlay{programs: programs, store: st, atlas: canvas.NewAtlas(), images: newTextures(st.dev), quads: st.dev.NewBuffer(0)}
	img := o.atlas.Image
	o.glyphs = st.dev.NewTexture(gl.Grey, img.Rect.Size())
	gl.SetPixels(o.glyphs, img.Rect, img.Stride, img.Pix)
	return o
}

func (o *overlay) free() {
	o.images.sweep()
	o.quads.Free()
	o.glyphs.Free()
}

// draw draws a canvas, and frees the images that only earlier ones had.
func (o *overlay) draw(c *canvas.Canvas, to *gl.Target) {
	o.deadline, o.late = time.Now().Add(uploadTime), false
	o.atlas.Layout(c, func(quads []canvas.Quad, picture *scene.Texture) { o.drawQuads(quads, picture, to) })
	o.images.sweep()
}

// upload readies a canvas's images for a later draw.
func (o *overlay) upload(c *canvas.Canvas) {
	o.deadline, o.late = time.Now().Add(uploadTime), false
	o.atlas.Layout(c, func(_ []canvas.Quad, picture *scene.Texture) {
		if picture != nil {
			o.image(picture)
		}
	})
}

func (o *overlay) drawQuads(quads []canvas.Quad, picture *scene.Texture, to *gl.Target) {
	f, texture := features(0), o.glyphs
	if picture == nil {
		o.updateGlyphs()
	} else if f, texture = colorMap, o.image(picture); texture == nil {
		return
	}
	call := gl.Call{State: gl.State{Target: to, Blend: gl.Over}, Program: o.programs.get(overlayShader, f), Mode: gl.Strip}
	call.Textures[colorSlot] = gl.Binding{Texture: texture, Sampler: gl.Smooth}
	call.Streams[0] = gl.Stream{Buffer: o.quads, Layout: quadLayout}
	call.Program.Set("size", mgl32.Vec4{float32(to.Size.X), float32(to.Size.Y)})
	gl.Replace(o.quads, quads)
	o.store.dev.Draw(&call, 0, 4, len(quads))
}

// image uses the world's copy of a picture if there is one. It returns nil if
// there is none at all, and no time to upload one.
func (o *overlay) image(picture *scene.Texture) *gl.Texture {
	if shared := o.store.textures.find(picture, asColor); shared != nil || picture.Dynamic() {
		return shared
	}
	if o.images.find(picture, asColor) == nil && time.Now().After(o.deadline) {
		o.late = true
		return nil
	}
	defer o.images.keep(picture)
	return o.images.get(picture, asColor)
}

func (o *overlay) updateGlyphs() {
	if img, dirty := o.atlas.Image, o.atlas.Dirty; !dirty.Empty() {
		gl.SetPixels(o.glyphs, image.Rect(0, dirty.Min.Y, img.Rect.Dx(), dirty.Max.Y), img.Stride, img.Pix[dirty.Min.Y*img.Stride:])
		o.atlas.Dirty = image.Rectangle{}
	}
}
