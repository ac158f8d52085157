// Package canvas is a list of flat things to draw over the world: rectangles,
// images and text. Its units are logical pixels from the top left corner, so a
// layout is the same on every screen and is as sharp as the screen allows.
package canvas

import (
	"image/color"
	"slices"
	"unicode/utf8"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Rect is a rectangle, by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Contains reports whether a point is in r.
func (r Rect) Contains(x, y float32) bool {
	return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H
}

// Inset returns r with each side moved inwards by d.
func (r Rect) Inset(d float32) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Intersect returns the part of r that is in other.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	both := Rect{x, y, min(r.X+r.W, other.X+other.W) - x, min(r.Y+r.H, other.Y+other.H) - y}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// Canvas is a draw list. Later things cover earlier ones.
type Canvas struct {
	// Width and Height are in canvas units.
	Width, Height float32
	// Scale is the number of device pixels in a unit.
	Scale float32

	clip  Rect
	items []item
	// room is the area that may still be drawn, if limited.
	room    float32
	limited bool
}

// Point is a place on a canvas.
type Point struct{ X, Y float32 }

// item is a line of text, an image, a line or triangle, or else a plain rectangle.
type item struct {
	rect, clip     Rect
	color          color.NRGBA
	radius, stroke float32
	image          *scene.Texture
	text           string
	font           Font
	size           float32
	// A line has two corners among its points, and a triangle three. rect is then around them.
	corners int
	points  [3]Point
}

// New returns an empty canvas.
func New(width, height, scale float32) *Canvas {
	c := &Canvas{}
	c.Reset(width, height, scale)
	return c
}

// Reset empties the canvas and sets its size, keeping its memory.
func (c *Canvas) Reset(width, height, scale float32) {
	clear(c.items)
	if !(scale > 0) {
		scale = 1
	}
	*c = Canvas{Width: width, Height: height, Scale: scale, clip: Rect{0, 0, width, height}, items: c.items[:0]}
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect { return Rect{0, 0, c.Width, c.Height} }

// Pixels returns the size in device pixels.
func (c *Canvas) Pixels() (width, height int) {
	return int(round(c.Width * c.Scale)), int(round(c.Height * c.Scale))
}

// Empty reports whether nothing is drawn.
func (c *Canvas) Empty() bool { return len(c.items) == 0 }

// Equal reports whether both draw the same things at the same size. Nil equals only nil.
func (c *Canvas) Equal(other *Canvas) bool {
	if c == nil || other == nil {
		return c == other
	}
	return c.Bounds() == other.Bounds() && c.Scale == other.Scale && slices.Equal(c.items, other.items)
}

// CopyFrom makes c an independent copy of other.
func (c *Canvas) CopyFrom(other *Canvas) {
	c.Reset(other.Width, other.Height, other.Scale)
	c.items = append(c.items, other.items...)
}

// Texts returns each line of text that is at least partly visible, in the order of drawing.
func (c *Canvas) Texts() []string {
	var texts []string
	for _, it := range c.items {
		if it.text != "" {
			texts = append(texts, it.text)
		}
	}
	return texts
}

// Clip limits drawing to the part of r that is inside the present limit, until
// restore is called.
func (c *Canvas) Clip(r Rect) (restore func()) {
	before := c.clip
	c.clip = before.Intersect(r)
	return func() { c.clip = before }
}

// Limit leaves out whatever is drawn after some area has been covered, until restore is
// called, which reports whether all fitted. Overlaps count each time, and a character
// counts as the square of its size, so this bounds the time that drawing takes.
func (c *Canvas) Limit(area float32) (restore func() (fitted bool)) {
	c.room, c.limited = area, true
	return func() bool {
		c.limited = false
		return c.room >= 0
	}
}

// Fill draws a rectangle whose corners are rounded by radius.
func (c *Canvas) Fill(r Rect, radius float32, fill color.NRGBA) {
	c.add(item{rect: r, radius: radius, color: fill})
}

// Stroke draws a border of some width just inside a rounded rectangle.
func (c *Canvas) Stroke(r Rect, radius, width float32, stroke color.NRGBA) {
	if width > 0 {
		c.add(item{rect: r, radius: radius, stroke: width, color: stroke})
	}
}

// Line draws a line of some width, with round ends.
func (c *Canvas) Line(from, to Point, width float32, stroke color.NRGBA) {
	c.addShape(item{corners: 2, points: [3]Point{from, to, to}, radius: width / 2, color: stroke})
}

// Triangle draws one whose edges are not smoothed, so that it meets its neighbours with no seam.
func (c *Canvas) Triangle(corners [3]Point, fill color.NRGBA) {
	c.addShape(item{corners: 3, points: corners, color: fill})
}

func (c *Canvas) addShape(it item) {
	p := &it.points
	x, y := min(p[0].X, p[1].X, p[2].X), min(p[0].Y, p[1].Y, p[2].Y)
	it.rect = Rect{x, y, max(p[0].X, p[1].X, p[2].X) - x, max(p[0].Y, p[1].Y, p[2].Y) - y}.Inset(-it.radius)
	c.add(it)
}

// Image stretches a texture over r, with its colours multiplied by tint. A nil
// texture draws nothing.
func (c *Canvas) Image(r Rect, image *scene.Texture, tint color.NRGBA) {
	if image != nil {
		c.add(item{rect: r, image: image, color: tint})
	}
}

// Text draws one line, Style.LineHeight high, with its top left corner at x, y.
// It returns the line's width.
func (c *Canvas) Text(x, y float32, text string, style Style) float32 {
	width := style.Measure(text)
	c.add(item{rect: Rect{x, y, width, style.LineHeight()}, text: text, font: style.Font, size: style.size(), color: style.Color})
	return width
}

func (c *Canvas) add(it item) {
	visible := it.rect.Intersect(c.clip)
	if it.color.A == 0 || visible.Empty() {
		return
	}
	switch {
	case it.corners == 2:
		c.room -= min(visible.W*visible.H, (visible.W+visible.H)*(2*it.radius+4))
	case it.text == "":
		c.room -= visible.W * visible.H
	default:
		c.room -= float32(utf8.RuneCountInString(it.text)) * it.size * it.size
	}
	if !c.limited || c.room >= 0 {
		it.clip = c.clip
		c.items = append(c.items, it)
	}
}
