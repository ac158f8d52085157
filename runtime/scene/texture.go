package scene

import (
	"image"
	"math"
)

// Texture is a picture. Unless it is Dynamic it never changes, so copies can share it.
// UV (0, 0) is its bottom left corner.
type Texture struct {
	Image *image.NRGBA
	// Translucent is true if any pixel is not opaque.
	Translucent bool
	// HighRange is nil, or has the linear red, green and blue of each pixel, top row
	// first, where 1 is white. Image then shows them cut off at white.
	HighRange []float32
	// Painter is set if a shader draws it on the graphics card. Image then has only its size.
	Painter Ref

	// editable is true once pixels have been written to it, and dirty has those since TakeDirty.
	editable bool
	dirty    image.Rectangle
}

// NewTexture returns a texture that owns img, whose invisible pixels it may recolour.
func NewTexture(img *image.NRGBA) *Texture {
	t := &Texture{Image: img, Translucent: !img.Opaque()}
	if t.Translucent {
		bleed(img)
	}
	return t
}

// brightest is the most light in a pixel, which a 16-bit float can still hold.
const brightest = 65000

// NewHighRangeTexture returns a texture that owns rgb, which has three linear values for
// each pixel, top row first. Values that are negative, too large or NaN are put right.
func NewHighRangeTexture(width, height int, rgb []float32) *Texture {
	const steps = 4095
	var toSRGB [steps + 1]uint8
	for i := range toSRGB {
		v := float64(i) / steps
		toSRGB[i] = uint8(255*min(12.92*v, max(1.055*math.Pow(v, 1/2.4)-0.055, 0.04045)) + 0.5)
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		for k, v := range rgb[3*i : 3*i+3] {
			if !(v > 0) {
				v = 0
			}
			rgb[3*i+k], img.Pix[4*i+k] = min(v, brightest), toSRGB[int(min(v, 1)*steps+0.5)]
		}
		img.Pix[4*i+3] = 255
	}
	return &Texture{Image: img, HighRange: rgb}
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
