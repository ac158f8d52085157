package video

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// reduce gives a picture a palette of its own. Its dither is a fixed pattern, which does not crawl
// from picture to picture, and is left out where the palette has the very colour.
func reduce(picture *image.NRGBA) *image.Paletted {
	palette := choosePalette(picture)
	out, nearest := image.NewPaletted(picture.Rect, palette), make([]int16, cells)
	find := func(r, g, b uint8) uint8 {
		known := &nearest[cellOf(r, g, b)]
		if *known == 0 {
			*known = 1 + int16(palette.Index(color.RGBA{r, g, b, 0xff}))
		}
		return uint8(*known - 1)
	}
	bayer := [16]int{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}
	for i := range out.Pix {
		p, x, y := picture.Pix[4*i:], i%out.Stride, i/out.Stride
		if out.Pix[i] = find(p[0], p[1], p[2]); palette[out.Pix[i]] != (color.RGBA{p[0], p[1], p[2], 0xff}) {
			nudge := func(v uint8) uint8 { return uint8(max(0, min(int(v)+(bayer[y%4*4+x%4]-8)/3, 0xff))) }
			out.Pix[i] = find(nudge(p[0]), nudge(p[1]), nudge(p[2]))
		}
	}
	return out
}

// Colours are sorted into cells by six bits of each channel.
const cells = 1 << 18

func cellOf(r, g, b uint8) int { return int(r>>2)<<12 | int(g>>2)<<6 | int(b>>2) }

// cell has the number of pixels and the sums of their channels.
type cell struct {
	count int
	sum   [3]int
}

// box is some cells, with the channel in which they vary most and the squared error in that.
type box struct {
	cells   []cell
	mean    [3]float64
	channel int
	error   float64
}

func newBox(list []cell) box {
	b := box{cells: list}
	for k := range b.mean {
		var count, sum, squares float64
		for _, c := range list {
			count, sum, squares = count+float64(c.count), sum+float64(c.sum[k]), squares+float64(c.sum[k])*float64(c.sum[k])/float64(c.count)
		}
		if b.mean[k] = sum / count; len(list) > 1 && squares-sum*b.mean[k] > b.error {
			b.channel, b.error = k, squares-sum*b.mean[k]
		}
	}
	return b
}

// choosePalette keeps cutting the box of colours with the largest error in two, at its mean.
func choosePalette(picture *image.NRGBA) (palette color.Palette) {
	all := make([]cell, cells)
	for p := range slices.Chunk(picture.Pix, 4) {
		c := &all[cellOf(p[0], p[1], p[2])]
		*c = cell{c.count + 1, [3]int{c.sum[0] + int(p[0]), c.sum[1] + int(p[1]), c.sum[2] + int(p[2])}}
	}
	boxes := []box{newBox(slices.DeleteFunc(all, func(c cell) bool { return c.count == 0 }))}
	for len(boxes) < 255 { // one more is for transparency
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(b.error, a.error) })
		worst, low := boxes[0], 0
		for i, c := range worst.cells {
			if float64(c.sum[worst.channel]) < worst.mean[worst.channel]*float64(c.count) {
				worst.cells[i], worst.cells[low], low = worst.cells[low], c, low+1
			}
		}
		if low == 0 || low == len(worst.cells) {
			break
		}
		boxes = append(boxes[1:], newBox(worst.cells[:low]), newBox(worst.cells[low:]))
	}
	for _, b := range boxes {
		palette = append(palette, color.RGBA{uint8(b.mean[0] + 0.5), uint8(b.mean[1] + 0.5), uint8(b.mean[2] + 0.5), 0xff})
	}
	return palette
}
