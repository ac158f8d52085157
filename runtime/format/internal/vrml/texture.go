package vrml

import (
	"errors"
	"image"
	"image/color"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// picture is a texture, or nil for none.
type picture struct {
	*scene.Texture
	// grey pictures shade a material's colour, and others replace it.
	grey bool
}

func (w *world) imageTexture(u use, field string) picture {
	v, _ := u.get(field)
	p, ok := w.pictures[v]
	if ok || v == nil {
		return p
	}
	w.tryURLs(u, field, "texture", func(from *document, url string) (err error) {
		p.Texture, err = w.job.OpenTexture(from.file, url, load.PictureOptions{})
		return err
	})
	if p.Texture != nil {
		if p.grey, ok = w.grey[p.Texture]; !ok {
			p.grey = isGrey(p.Image)
			w.grey[p.Texture] = p.grey
		}
	}
	w.pictures[v] = p
	return p
}

func isGrey(img *image.NRGBA) bool {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] != img.Pix[i+1] || img.Pix[i] != img.Pix[i+2] {
			return false
		}
	}
	return true
}

func (w *world) pixelTexture(u use) picture {
	v := w.list(u, "image", 1)
	p, ok := w.pictures[v]
	if ok || v == nil {
		return p
	}
	p, err := w.pixels(v.numbers)
	if err != nil {
		w.job.Warn(u.place(), "pixel texture: %v", err)
	}
	w.pictures[v] = p
	return p
}

// pixels decodes an SFImage: width, height, the bytes in a pixel, and the pixels
// from the bottom row up.
func (w *world) pixels(numbers []float64) (picture, error) {
	if len(numbers) < 3 {
		return picture{}, errors.New("the image lacks its size")
	}
	width, height, depth, pixels := int(toIndex(numbers[0])), int(toIndex(numbers[1])), toIndex(numbers[2]), numbers[3:]
	switch {
	case width == 0 || height == 0:
		return picture{}, nil
	case depth < 1 || depth > 4:
		return picture{}, errors.New("a pixel must have 1 to 4 components")
	case len(pixels)/width < height:
		return picture{}, errors.New("the image has too few pixels")
	}
	if err := w.job.AdmitTexture(width, height); err != nil {
		return picture{}, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, number := range pixels[:width*height] {
		bits, c := int64(number), color.NRGBA{A: 255}
		if depth%2 == 0 {
			bits, c.A = bits>>8, uint8(bits)
		}
		if c.R, c.G, c.B = uint8(bits), uint8(bits), uint8(bits); depth > 2 {
			c.R, c.G = uint8(bits>>16), uint8(bits>>8)
		}
		img.SetNRGBA(i%width, height-1-i/width, c)
	}
	return picture{scene.NewTexture(img), depth <= 2}, nil
}
