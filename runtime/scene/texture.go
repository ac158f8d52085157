package scene

import "image"

// Texture is a picture that never changes, so copies can share it. UV (0, 0)
// is its bottom left corner.
type Texture struct {
	Image *image.NRGBA
	// Translucent is true if any pixel is not opaque.
	Translucent bool
}

// NewTexture returns a texture that owns img, whose invisible pixels it may recolour.
func NewTexture(img *image.NRGBA) *Texture {
	t := &Texture{img, !img.Opaque()}
	if t.Translucent {
		bleed(img)
	}
	return t
}

// bleed gives each invisible pixel the colour of the nearest visible
// one, so that filtering draws no dark fringe.
func bleed(img *image.NRGBA) {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	// steps is how far each pixel is from the one whose colour it has.
	steps := make([]uint16, w*h)
	for y := range h {
		for x := range w {
			if img.Pix[y*img.Stride+x*4+3] == 0 {
				steps[y*w+x] = 1<<16 - 2
			}
		}
	}
	take := func(x, y, fromX, fromY int) {
		if fromX >= 0 && fromX < w && fromY >= 0 && fromY < h && steps[fromY*w+fromX]+1 < steps[y*w+x] {
			steps[y*w+x] = steps[fromY*w+fromX] + 1
			copy(img.Pix[y*img.Stride+x*4:][:3], img.Pix[fromY*img.Stride+fromX*4:])
		}
	}
	for _, back := range []int{-1, 1} {
		for row := range h {
			for column := range w {
				x, y := column, row
				if back > 0 {
					x, y = w-1-x, h-1-y
				}
				if steps[y*w+x] > 1 {
					take(x, y, x+back, y)
					take(x, y, x, y+back)
				}
			}
		}
	}
}
