package render

import (
	"image"
	"image/color"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// overlay draws canvases in the bound framebuffer.
type overlay struct {
	dev   *device
	store *store
	// late is true if the last canvas had an image that there was no time to upload.
	late                 bool
	deadline             time.Time
	atlas                *canvas.Atlas
	images               textures
	array, quads, glyphs uint32
}

func newOverlay(d *device, st *store) *overlay {
	o := &overlay{
		dev: d, store: st, atlas: canvas.NewAtlas(), images: textures{d, map[*scene.Texture]*texture{}},
		array: d.create(gl.GenVertexArrays), quads: d.create(gl.GenBuffers), glyphs: d.create(gl.GenTextures),
	}
	gl.BindVertexArray(o.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.quads)
	var q canvas.Quad
	for i, in := range []struct {
		count  int32
		kind   uint32
		offset uintptr
	}{
		{4, gl.FLOAT, unsafe.Offsetof(q.Shape)}, {4, gl.FLOAT, unsafe.Offsetof(q.Visible)}, {4, gl.FLOAT, unsafe.Offsetof(q.Glyph)},
		{2, gl.FLOAT, unsafe.Offsetof(q.Radius)}, {4, gl.UNSIGNED_BYTE, unsafe.Offsetof(q.Color)},
	} {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribDivisor(uint32(i), 1)
		gl.VertexAttribPointerWithOffset(uint32(i), in.count, in.kind, in.kind != gl.FLOAT, int32(unsafe.Sizeof(q)), in.offset)
	}
	size := o.atlas.Image.Rect.Size()
	gl.BindTexture(gl.TEXTURE_2D, o.glyphs)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(size.X), int32(size.Y), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(o.atlas.Image.Pix))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	return o
}

func (o *overlay) free() {
	o.images.sweep()
	o.dev.release(gl.DeleteVertexArrays, &o.array)
	o.dev.release(gl.DeleteBuffers, &o.quads)
	o.dev.release(gl.DeleteTextures, &o.glyphs)
}

// draw draws a canvas, and frees the images that only earlier ones had.
func (o *overlay) draw(c *canvas.Canvas, size image.Point) {
	o.deadline, o.late = time.Now().Add(uploadTime), false
	o.atlas.Layout(c, func(quads []canvas.Quad, picture *scene.Texture) { o.drawQuads(quads, picture, size) })
	o.images.sweep()
}

// upload readies a canvas's images for a later draw.
func (o *overlay) upload(c *canvas.Canvas) {
	o.deadline, o.late = time.Now().Add(uploadTime), false
	o.atlas.Layout(c, func(_ []canvas.Quad, picture *scene.Texture) {
		if picture != nil {
			o.bindImage(picture)
		}
	})
}

// flash lays a colour over everything.
func (o *overlay) flash(c color.NRGBA, size image.Point) {
	if c.A > 0 {
		all := canvas.Rect{W: float32(size.X), H: float32(size.Y)}
		o.drawQuads([]canvas.Quad{{Shape: all, Visible: all, Color: c}}, nil, size)
	}
}

func (o *overlay) drawQuads(quads []canvas.Quad, picture *scene.Texture, size image.Point) {
	var f features
	if picture != nil {
		if f = textured; !o.bindImage(picture) {
			return
		}
	} else {
		o.bindGlyphs()
	}
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.Enable(gl.BLEND)
	gl.Uniform2f(o.dev.program(overlayShader, f).size, float32(size.X), float32(size.Y))
	gl.BindVertexArray(o.array)
	stream(gl.ARRAY_BUFFER, o.quads, quads)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(quads)))
}

// bindImage uses the world's copy of a picture if there is one. It returns false if
// there is none at all, and no time to upload one.
func (o *overlay) bindImage(picture *scene.Texture) bool {
	if shared := o.store.textures.loaded[picture]; shared != nil {
		gl.BindTexture(gl.TEXTURE_2D, shared.id)
		return true
	}
	if o.images.loaded[picture] == nil && time.Now().After(o.deadline) {
		o.late = true
		return false
	}
	gl.BindTexture(gl.TEXTURE_2D, o.images.get(picture))
	o.images.keep(picture)
	return true
}

func (o *overlay) bindGlyphs() {
	gl.BindTexture(gl.TEXTURE_2D, o.glyphs)
	img, dirty := o.atlas.Image, o.atlas.Dirty
	if dirty.Empty() {
		return
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(img.Stride))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(dirty.Min.Y), int32(img.Rect.Dx()), int32(dirty.Dy()),
		gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix[dirty.Min.Y*img.Stride:]))
	o.atlas.Dirty = image.Rectangle{}
}
