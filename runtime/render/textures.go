package render

import (
	"image"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// reading is a way to read a texture, each of which needs a copy of its own. The zero
// value reads the numbers as they are stored.
type reading struct {
	// inColor reads sRGB colours, and light those of high range.
	inColor, light bool
	// bottomUp has the bottom row first, as a world's shaders expect.
	bottomUp bool
	// mask, if it is above 0, reads the share of the pixels that have that alpha or more.
	mask float32
}

var asColor = reading{inColor: true}

// textures are pictures on the graphics card.
type textures struct {
	dev    *gl.Device
	loaded map[*scene.Texture]*texture
}

type texture struct {
	copies map[reading]*gl.Texture
	// painting is set if a shader draws it, and then has its only copy.
	painting *painting
	kept     bool
}

func newTextures(d *gl.Device) textures { return textures{d, map[*scene.Texture]*texture{}} }

// keep spares a texture from the next sweep.
func (ts textures) keep(source *scene.Texture) {
	if t := ts.loaded[source]; t != nil {
		t.kept = true
	}
}

func (ts textures) sweep() {
	for source, t := range ts.loaded {
		if !t.kept {
			for _, c := range t.copies {
				c.Free()
			}
			if t.painting != nil {
				t.painting.free(ts.dev)
			}
			delete(ts.loaded, source)
		}
		t.kept = false
	}
}

// find returns a copy of a texture, or nil.
func (ts textures) find(source *scene.Texture, how reading) *gl.Texture {
	switch t := ts.loaded[source]; {
	case t == nil:
		return nil
	case t.painting != nil:
		return t.painting.shown.Texture
	default:
		return t.copies[how]
	}
}

// get returns a copy of a texture, and uploads it if it is new.
func (ts textures) get(source *scene.Texture, how reading) *gl.Texture {
	if c := ts.find(source, how); c != nil {
		return c
	}
	if source.Painter.Set {
		ts.loaded[source] = &texture{painting: newPainting(ts.dev, source.Image.Rect.Size())}
		return ts.find(source, how)
	}
	if ts.loaded[source] == nil {
		ts.loaded[source] = &texture{copies: map[reading]*gl.Texture{}}
	}
	c := ts.upload(source, how)
	ts.loaded[source].copies[how] = c
	return c
}

func (ts textures) upload(source *scene.Texture, how reading) *gl.Texture {
	img, size := source.Image, source.Image.Rect.Size()
	switch {
	case how.light:
		return gl.TextureOf(ts.dev, gl.Half, size, size.X, source.HighRange)
	case how.mask > 0:
		shares := coverage(img, how.mask)
		return gl.TextureOf(ts.dev, gl.Grey, shares.Rect.Size(), shares.Stride, shares.Pix)
	case how.bottomUp:
		return gl.TextureOf(ts.dev, gl.RGBA, size, size.X, bottomUp(img, img.Rect))
	case how.inColor:
		return gl.TextureOf(ts.dev, gl.SRGB, size, img.Stride/4, img.Pix)
	}
	return gl.TextureOf(ts.dev, gl.RGBA, size, img.Stride/4, img.Pix)
}

// refresh uploads what has been written to a texture.
func (ts textures) refresh(source *scene.Texture) {
	img, part, t := source.Image, source.TakeDirty(), ts.loaded[source]
	if t == nil || part.Empty() {
		return
	}
	for how, c := range t.copies {
		if how.bottomUp {
			gl.SetPixels(c, part.Add(image.Pt(0, img.Rect.Max.Y-part.Max.Y-part.Min.Y)), part.Dx(), bottomUp(img, part))
		} else {
			gl.SetPixels(c, part, img.Stride/4, img.Pix[img.PixOffset(part.Min.X, part.Min.Y):])
		}
		c.Mipmap()
	}
}

func bottomUp(img *image.NRGBA, part image.Rectangle) []byte {
	rows := make([]byte, 0, 4*part.Dx()*part.Dy())
	for y := part.Max.Y - 1; y >= part.Min.Y; y-- {
		rows = append(rows, img.Pix[img.PixOffset(part.Min.X, y):][:4*part.Dx()]...)
	}
	return rows
}

// coverage returns a picture half as wide, with the share of the pixels that have at least some alpha.
func coverage(img *image.NRGBA, least float32) *image.Gray {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	shares := image.NewGray(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	for i := range shares.Pix {
		x, y, passed := 2*(i%shares.Stride), 2*(i/shares.Stride), 0
		for k := range 4 {
			if float32(img.Pix[min(y+k/2, height-1)*img.Stride+4*min(x+k%2, width-1)+3]) >= 255*least {
				passed++
			}
		}
		shares.Pix[i] = uint8((255*passed + 2) / 4)
	}
	return shares
}
