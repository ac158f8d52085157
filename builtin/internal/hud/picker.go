package hud

import (
	"fmt"
	stdimage "image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/sdk"
)

// hsv is a hue, a saturation and a value, each from 0 to 1. A colour picker has a strip for each.
type hsv [3]float32

func (c hsv) rgb() scene.RGB {
	return scene.RGB(sdk.HSV(float64(c[0])*360, float64(c[1]), float64(c[2])))
}

// movedTo returns a colour's parts. It keeps those of c that the colour leaves open, such as the hue of a grey.
func (c hsv) movedTo(color scene.RGB) hsv {
	if c.rgb() == color {
		return c
	}
	parts := color.NRGBA(1)
	r, g, b := float64(parts.R), float64(parts.G), float64(parts.B)
	high := max(r, g, b)
	spread := high - min(r, g, b)
	if c[2] = float32(high / 0xff); high > 0 {
		c[1] = float32(spread / high)
	}
	if spread > 0 {
		sixths := 4 + (r-g)/spread
		switch high {
		case r:
			sixths = math.Mod(6+(g-b)/spread, 6)
		case g:
			sixths = 2 + (b-r)/spread
		}
		c[0] = float32(sixths / 6)
	}
	return c
}

func (h *hud) picker(c *client.Call) error {
	color, err := arg.Color(c, 2)
	if err != nil {
		return err
	}
	return h.put(c, content{kind: picker, text: c.Text(1), value: float64(color)})
}

// shownColor returns where a picker's knobs are.
func (h *hud) shownColor(e *element) hsv {
	if e == h.pressed() {
		return h.mouse.color
	}
	return e.picked.movedTo(scene.RGB(e.value))
}

// stripPitch is the height of a picker's strip and the gap above it.
func stripPitch(style canvas.Style) float32 { return round(1.3 * style.Size) }

// strip is knob for one of a picker's strips.
func (r row) strip(i int) (square canvas.Rect, travel float32) {
	square, travel = r.knob()
	square.Y -= float32(len(hsv{})-1-i) * stripPitch(r.style())
	return square, travel
}

// dragColor moves the knob of the strip on which a press began. One on the caption does nothing.
func (m *mouse) dragColor(r row) {
	for i := range m.color {
		if knob, travel := r.strip(i); math.Abs(float64(m.pressY-knob.Y-knob.H/2)) <= float64(stripPitch(r.style())/2) {
			m.color[i] = mgl32.Clamp((m.x-knob.X-knob.W/2)/travel, 0, 1)
			r.picked = m.color
			m.dragTo(float64(m.color.rgb()))
			return
		}
	}
}

func drawPicker(c *canvas.Canvas, r row, color hsv, hot, focused bool) {
	style, digits := r.style(), fmt.Sprintf("%06x", int(color.rgb()))
	line := canvas.Rect{X: r.rect.X, Y: r.rect.Y, W: r.rect.W, H: style.LineHeight()}
	swatch := canvas.Rect{X: line.X + line.W - 2*line.H, Y: line.Y + 1, W: 2 * line.H, H: line.H - 2}
	c.Fill(swatch, 4, color.rgb().NRGBA(1))
	c.Stroke(swatch, 4, 1, white.NRGBA(0.3))
	line.W -= swatch.W + gap
	drawCaption(c, line, digits, style, 1, ink)
	line.W -= style.Measure(digits) + gap
	drawCaption(c, line, r.text, style, 0, quiet)

	for i := range color {
		knob, travel := r.strip(i)
		track, low, high := canvas.Rect{X: r.rect.X, Y: knob.Y + 2, W: r.rect.W, H: knob.H - 4}, color, color
		if low[i], high[i] = 0, 1; i == 0 {
			c.Image(track, rainbow(), white.NRGBA(1))
		} else {
			c.Fill(track, 0, low.rgb().NRGBA(1))
			c.Image(track, ramp(), high.rgb().NRGBA(1))
		}
		c.Stroke(track.Inset(-1), 2, 1, white.NRGBA(0.16))
		if knob.X += travel * color[i]; hot || focused && i == r.part {
			c.Fill(knob.Inset(-3), knob.W/2+3, white.NRGBA(0.25))
		}
		c.Fill(knob, knob.W/2, white.NRGBA(1))
		c.Fill(knob.Inset(2), knob.W/2-2, color.rgb().NRGBA(1))
	}
}

// rainbow goes through the hues, and ramp from clear to white.
var (
	rainbow = gradient(func(t float32) (scene.RGB, float32) { return hsv{t, 1, 1}.rgb(), 1 })
	ramp    = gradient(func(t float32) (scene.RGB, float32) { return white, t })
)

func gradient(at func(t float32) (color scene.RGB, opacity float32)) func() *scene.Texture {
	return sync.OnceValue(func() *scene.Texture {
		const width = 256
		picture := stdimage.NewNRGBA(stdimage.Rect(0, 0, width, 1))
		for x := range width {
			color, opacity := at(float32(x) / (width - 1))
			picture.SetNRGBA(x, 0, color.NRGBA(opacity))
		}
		return scene.NewTexture(picture)
	})
}
