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
	kept   bool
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
			delete(ts.loaded, source)
		}
		t.kept = false
	}
}

// find returns a copy of a texture, or nil.
func (ts textures) find(source *scene.Texture, how reading) *gl.Texture {
	if t := ts.loaded[source]; t != nil {
		return t.copies[how]
	}
	return nil
}

// get returns a copy of a texture, and uploads it if it is new.
func (ts textures) get(source *scene.Texture, how reading) *gl.Texture {
	if c := ts.find(source, how); c != nil {
		return c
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
	case how.inColor:
		return gl.TextureOf(ts.dev, gl.SRGB, size, img.Stride/4, img.Pix)
	}
	return gl.TextureOf(ts.dev, gl.RGBA, size, img.Stride/4, img.Pix)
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
