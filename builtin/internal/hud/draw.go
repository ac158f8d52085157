package hud

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

const (
	ink    scene.RGB = 0xf2f5fa
	quiet  scene.RGB = 0xb9c2d2
	accent scene.RGB = 0x4da3ff
	night  scene.RGB = 0x10141d
	white  scene.RGB = 0xffffff

	panelRadius = 10

	// maxArea bounds what the labels cover, and what the panels do, in square canvas
	// units. The HUD is drawn in one go with the console, which must not wait for it.
	maxArea = 32e6
)

func (h *hud) draw(c *canvas.Canvas) {
	h.layOut()
	defer c.Clip(h.area())()
	for _, draw := range []func(*canvas.Canvas){h.drawLabels, h.drawPanels} {
		restore := c.Limit(maxArea)
		draw(c)
		if !restore() && h.warned != h.client.Primary() {
			h.warned = h.client.Primary()
			h.client.User().NewCall("").Warn("this world's HUD is too heavy: it covers the window many times over, so some of it is left out")
		}
	}
}

func (h *hud) drawPanels(c *canvas.Canvas) {
	hot, focused := h.hot(), h.focused()
	for _, e := range h.covers {
		drawShapes(c, e, c.Bounds())
	}
	for _, p := range h.panels {
		if p == h.modal {
			c.Fill(c.Bounds(), 0, night.NRGBA(0.55))
		}
		if p.backed {
			drawCard(c, p.rect, panelRadius)
		}
		for _, r := range p.rows {
			if !r.rect.Intersect(r.visible).Empty() {
				restore := c.Clip(r.visible)
				h.drawRow(c, r, p.align(), r.element == hot)
				drawScrollBar(c, r.rect.Inset(1), r.scroll, r.overflow)
				if r.element == focused && r.kind != field {
					c.Stroke(r.rect.Inset(-3), 8, 2, white.NRGBA(0.9))
				}
				restore()
			}
		}
		drawScrollBar(c, canvas.Rect{X: p.rect.X, Y: p.rect.Y + panelRadius, W: p.rect.W - 3, H: p.rect.H - 2*panelRadius}, h.scrolls[p.spot], p.overflow)
	}
}

// drawScrollBar draws one inside the right edge of r, if anything overflows.
func drawScrollBar(c *canvas.Canvas, r canvas.Rect, scroll, overflow float32) {
	if overflow > 0 {
		thumb := max(16, r.H*r.H/(r.H+overflow))
		c.Fill(canvas.Rect{X: r.X + r.W - 4, Y: r.Y + (r.H-thumb)*scroll/overflow, W: 3, H: thumb}, 1.5, white.NRGBA(0.35))
	}
}

// drawCard draws the dark glass that keeps text legible over any world.
func drawCard(c *canvas.Canvas, r canvas.Rect, radius float32) {
	c.Stroke(r.Inset(-1), radius+1, 1, color.NRGBA{A: 50})
	c.Fill(r, radius, night.NRGBA(0.8))
	c.Stroke(r, radius, 1, white.NRGBA(0.11))
}

// tint returns the element's own colour, or usual.
func (e *element) tint(usual scene.RGB) scene.RGB {
	if e.colored {
		return e.color
	}
	return usual
}

// drawRow draws an element. It is hot if the mouse is on it.
func (h *hud) drawRow(c *canvas.Canvas, r row, align float32, hot bool) {
	switch r.kind {
	case text, title:
		drawLines(c, r.rect, &r.wrapped, align, r.tint(ink))
	case image:
		c.Image(r.rect, h.client.Scene.Texture(r.id), r.tint(white).NRGBA(1))
	case bar:
		drawBar(c, r)
	case button:
		drawButton(c, r, hot, hot && h.pressed() == r.element)
	case slider:
		drawSlider(c, r, h.shownValue(r.element), hot)
	case picker:
		drawPicker(c, r, h.shownColor(r.element), hot, r.target() == h.focus.target)
	case checkbox:
		drawCheckbox(c, r, hot)
	case field:
		drawField(c, r, hot, r.target() == h.focus.target)
	case list:
		h.drawList(c, r, hot)
	case plot:
		drawPlot(c, r)
	case imageButton:
		drawImageButton(c, r, h.client.Scene.Texture(r.id), hot)
	case drawing:
		drawShapes(c, r.element, r.rect)
	}
}

func drawLines(c *canvas.Canvas, r canvas.Rect, w *wrapped, align float32, color scene.RGB) {
	style := w.style
	style.Color = color.NRGBA(1)
	for i, line := range w.lines {
		c.Text(r.X+round((r.W-style.Measure(line))*align), r.Y+float32(i)*style.LineHeight(), line, style)
	}
}

// drawCaption draws as much of one line as fits r, in the middle of its height.
func drawCaption(c *canvas.Canvas, r canvas.Rect, line string, style canvas.Style, align float32, color scene.RGB) {
	line, style.Color = style.Truncate(line, r.W), color.NRGBA(1)
	c.Text(r.X+round((r.W-style.Measure(line))*align), r.Y+round((r.H-style.LineHeight())/2), line, style)
}

// drawTrack draws a rounded strip that is filled from the left.
func drawTrack(c *canvas.Canvas, r canvas.Rect, fraction float32, fill scene.RGB) {
	c.Fill(r, r.H/2, white.NRGBA(0.16))
	r.W *= fraction
	// What is too short for two round ends is cut from a disc.
	defer c.Clip(r)()
	r.W = max(r.W, r.H)
	c.Fill(r, r.H/2, fill.NRGBA(1))
}

func drawBar(c *canvas.Canvas, r row) {
	style, at := r.style(), r.rect
	drawCaption(c, canvas.Rect{X: at.X, Y: at.Y, W: at.W, H: style.LineHeight()}, r.text, style, 0, quiet)
	height := round(0.7 * style.Size)
	drawTrack(c, canvas.Rect{X: at.X, Y: at.Y + at.H - height - 2, W: at.W, H: height}, float32(r.value), r.tint(accent))
}

func drawButton(c *canvas.Canvas, r row, hot, pressed bool) {
	const radius = 7
	at, fill := r.rect, r.tint(0x2f74d0)
	at.Y, at.H = at.Y+1, at.H-2
	c.Fill(at, radius, fill.NRGBA(1))
	switch {
	case pressed:
		c.Fill(at, radius, night.NRGBA(0.25))
	case hot:
		c.Fill(at, radius, white.NRGBA(0.14))
	}
	c.Stroke(at, radius, 1, white.NRGBA(0.14))
	drawCaption(c, at, r.text, r.style(), 0.5, legibleOn(fill))
}

func legibleOn(background scene.RGB) scene.RGB {
	if c := background.NRGBA(1); 0.3*float32(c.R)+0.59*float32(c.G)+0.11*float32(c.B) > 140 {
		return night
	}
	return white
}

// knob returns the square of a slider's knob at its low end, and how far it can go.
func (r row) knob() (square canvas.Rect, travel float32) {
	side := r.style().Size
	return canvas.Rect{X: r.rect.X, Y: r.rect.Y + r.rect.H - side - 2, W: side, H: side}, max(1, r.rect.W-side)
}

func drawSlider(c *canvas.Canvas, r row, value float64, hot bool) {
	style, fill := r.style(), r.tint(accent)
	digits := r.scale.format(value)
	line := canvas.Rect{X: r.rect.X, Y: r.rect.Y, W: r.rect.W, H: style.LineHeight()}
	drawCaption(c, line, digits, style, 1, ink)
	line.W -= style.Measure(digits) + gap
	drawCaption(c, line, r.text, style, 0, quiet)

	knob, travel := r.knob()
	knob.X += travel * r.scale.fraction(value)
	track := canvas.Rect{X: r.rect.X, Y: knob.Y + knob.H/2 - 2, W: r.rect.W, H: 4}
	drawTrack(c, track, (knob.X+knob.W/2-track.X)/track.W, fill)
	if hot {
		c.Fill(knob.Inset(-4), knob.W/2+4, fill.NRGBA(0.35))
	}
	c.Fill(knob, knob.W/2, white.NRGBA(1))
}

func drawCheckbox(c *canvas.Canvas, r row, hot bool) {
	style, fill := r.style(), r.tint(accent)
	side := round(1.2 * style.Size)
	box := canvas.Rect{X: r.rect.X, Y: r.rect.Y + round((r.rect.H-side)/2), W: side, H: side}
	if hot {
		c.Fill(box.Inset(-3), side/4+3, fill.NRGBA(0.35))
	}
	if r.value == 0 {
		c.Fill(box, side/4, night.NRGBA(0.6))
		c.Stroke(box, side/4, 1.5, quiet.NRGBA(0.8))
	} else {
		c.Fill(box, side/4, fill.NRGBA(1))
		at := func(x, y float32) canvas.Point { return canvas.Point{X: box.X + x*side, Y: box.Y + y*side} }
		c.Line(at(0.27, 0.52), at(0.44, 0.69), side/7, legibleOn(fill).NRGBA(1))
		c.Line(at(0.44, 0.69), at(0.73, 0.33), side/7, legibleOn(fill).NRGBA(1))
	}
	indent := round(1.8 * style.Size)
	drawCaption(c, canvas.Rect{X: r.rect.X + indent, Y: r.rect.Y, W: r.rect.W - indent, H: r.rect.H}, r.text, style, 0, ink)
}

func drawImageButton(c *canvas.Canvas, r row, picture *scene.Texture, hot bool) {
	const radius = 7
	c.Fill(r.rect, radius, r.tint(0x2b3140).NRGBA(1))
	if picture != nil {
		at, size := r.rect.Inset(4), picture.Image.Rect.Size()
		factor := min(at.W/float32(size.X), at.H/float32(size.Y))
		width, height := factor*float32(size.X), factor*float32(size.Y)
		c.Image(canvas.Rect{X: at.X + (at.W-width)/2, Y: at.Y + (at.H-height)/2, W: width, H: height}, picture, white.NRGBA(1))
	}
	if hot {
		c.Fill(r.rect, radius, white.NRGBA(0.14))
	}
	c.Stroke(r.rect, radius, 1, white.NRGBA(0.14))
	if style := r.style(); r.text != "" {
		tag := canvas.Rect{W: min(r.rect.W, style.Measure(r.text)+9), H: style.LineHeight()}
		tag.X, tag.Y = r.rect.X+r.rect.W-tag.W, r.rect.Y+r.rect.H-tag.H
		c.Fill(tag, radius-1, night.NRGBA(0.8))
		drawCaption(c, tag, r.text, style, 0.5, ink)
	}
}

func drawPlot(c *canvas.Canvas, r row) {
	style := r.style()
	line := canvas.Rect{X: r.rect.X, Y: r.rect.Y, W: r.rect.W, H: style.LineHeight()}
	graph := canvas.Rect{X: line.X, Y: line.Y + line.H, W: line.W, H: r.rect.H - line.H}
	c.Fill(graph, 5, white.NRGBA(0.07))
	if len(r.samples) > 0 {
		digits := strconv.FormatFloat(float64(r.samples[len(r.samples)-1]), 'g', 4, 32)
		drawCaption(c, line, digits, style, 1, ink)
		line.W -= style.Measure(digits) + gap
		limits := r.scale
		if limits == (scale{}) {
			low, high := float64(slices.Min(r.samples)), float64(slices.Max(r.samples))
			pad := max(1e-30, 1e-6*math.Abs(high))
			limits = scale{low: low - pad, high: high + pad}
		}
		graph = graph.Inset(4)
		at := func(i int) canvas.Point {
			return canvas.Point{X: graph.X + graph.W*float32(i)/float32(max(1, r.columns-1)), Y: graph.Y + graph.H*(1-limits.fraction(float64(r.samples[i])))}
		}
		for i := range r.samples {
			c.Line(at(max(0, i-1)), at(i), 1.5, r.tint(accent).NRGBA(1))
		}
	}
	drawCaption(c, line, r.text, style, 0, quiet)
}
