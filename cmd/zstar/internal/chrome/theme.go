package chrome

import (
	"image/color"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// These are in canvas units.
const (
	addressHeight = 28
	margin        = 12
	radius        = 8
)

var (
	solid  = color.NRGBA{0x16, 0x19, 0x21, 0xff}
	panel  = color.NRGBA{0x16, 0x19, 0x21, 0xf2}
	glass  = color.NRGBA{0x0e, 0x10, 0x16, 0xd0}
	raised = color.NRGBA{0x2b, 0x31, 0x3e, 0xff}
	edge   = color.NRGBA{0x3a, 0x41, 0x52, 0xff}
	bright = color.NRGBA{0xee, 0xf1, 0xf6, 0xff}
	dim    = color.NRGBA{0x97, 0xa0, 0xb3, 0xff}
	accent = color.NRGBA{0x7c, 0xc4, 0xff, 0xff}
	green  = color.NRGBA{0x6f, 0xdc, 0x9c, 0xff}
	amber  = color.NRGBA{0xff, 0xcb, 0x6b, 0xff}
	red    = color.NRGBA{0xff, 0x85, 0x85, 0xff}

	body    = canvas.Style{Size: 14, Color: bright}
	heading = canvas.Style{Font: canvas.Bold, Size: 14, Color: bright}
	small   = canvas.Style{Size: 12, Color: dim}
	mono    = canvas.Style{Font: canvas.Mono, Size: 13, Color: bright}
)

func tint(style canvas.Style, c color.NRGBA) canvas.Style {
	style.Color = c
	return style
}

func faded(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A) * opacity)
	return c
}

// fade returns the opacity of something that goes after a while. It has few
// steps, since each one redraws the window.
func fade(age, life time.Duration) float32 {
	const steps, step = 8, 60 * time.Millisecond
	return float32(max(0, min(steps, (life-age)/step))) / steps
}

// label draws a line of text half-way up a row, and returns its width.
func label(c *canvas.Canvas, x float32, row canvas.Rect, text string, style canvas.Style) float32 {
	return c.Text(x, row.Y+(row.H-style.LineHeight())/2, text, style)
}

func card(c *canvas.Canvas, r canvas.Rect) {
	c.Fill(r, radius, panel)
	c.Stroke(r, radius, 1, edge)
}

func keycapWidth(key string) float32 { return max(20, small.Measure(key)+12) }

// keycap draws the name of a key in a row, and returns its width.
func keycap(c *canvas.Canvas, x float32, row canvas.Rect, key string) float32 {
	r := canvas.Rect{X: x, Y: row.Y + (row.H-18)/2, W: keycapWidth(key), H: 18}
	c.Fill(r, 4, raised)
	label(c, x+(r.W-small.Measure(key))/2, r, key, tint(small, bright))
	return r.W
}

// oneLine makes untrusted text fit for a single row.
func oneLine(text string) string {
	return console.Printable(strings.ReplaceAll(text, "\n", " "))
}
