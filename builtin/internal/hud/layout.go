package hud

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// These are in canvas units.
const (
	// reserved is the strip along the top where the client has its address line
	// and prompts. No world can draw or take clicks there.
	reserved = 28
	margin   = 12
	padX     = 14
	padY     = 10
	gap      = 6

	minFontSize, maxFontSize = 6, 128
	// An image with no size is shrunk to fit a square of imageSide.
	imageSide = 128
)

// anchors are in rows of three.
var anchors = []string{"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"}

// spot is an anchor and an offset from it.
type spot struct {
	anchor int
	x, y   float32
}

// across and down are 0, 0.5 or 1.
func (s spot) across() float32 { return float32(s.anchor%3) / 2 }
func (s spot) down() float32   { return float32(s.anchor/3) / 2 }

// panel is the stack of elements at one spot.
type panel struct {
	spot
	rect canvas.Rect
	rows []row
	// overflow is how much of its height does not fit.
	overflow float32
	// backed is false for a panel of nothing but images.
	backed bool
	// solid is true if it has a widget, and so keeps the mouse from the world.
	solid bool
}

type row struct {
	*element
	rect canvas.Rect
}

// wrapped remembers how a text was last broken into lines.
type wrapped struct {
	text        string
	style       canvas.Style
	room, width float32
	lines       []string
}

func (e *element) style() canvas.Style {
	style, usual := canvas.Style{}, float32(15)
	switch e.kind {
	case title:
		style.Font, usual = canvas.Bold, 20
	case button:
		style.Font, usual = canvas.Bold, 14
	case label, bar, slider, checkbox, picker:
		usual = 14
	}
	style.Size = mgl32.Clamp(round(cmp.Or(e.size, usual)), minFontSize, maxFontSize)
	return style
}

// wrap breaks the element's text to fit its own width, or else a comfortable one.
func (e *element) wrap(room float32) *wrapped {
	w, style := &e.wrapped, e.style()
	room = min(room, cmp.Or(e.width, 28*style.Size))
	if w.text != e.text || w.style != style || w.room != room {
		*w = wrapped{text: e.text, style: style, room: room, lines: style.Wrap(e.text, room)}
		for _, line := range w.lines {
			w.width = max(w.width, ceil(style.Measure(line)))
		}
	}
	return w
}

func (w *wrapped) height() float32 { return float32(len(w.lines)) * w.style.LineHeight() }

// measure returns the size that an element would like, given room across.
func (h *hud) measure(e *element, room float32) (width, height float32) {
	style := e.style()
	em, line := style.Size, style.LineHeight()
	switch e.kind {
	case image:
		width, height = h.measureImage(e)
		return min(width, room), height * min(1, room/width)
	case text, title:
		w := e.wrap(room)
		width, height = w.width, w.height()
	case bar:
		width, height = max(13*em, style.Measure(e.text)), round(0.7*em)+4
		if e.text != "" {
			height += line
		}
	case button:
		width, height = style.Measure(e.text)+2.5*em, line+round(em)+2
	case slider:
		width, height = max(15*em, style.Measure(e.text)+5*em), line+round(1.3*em)
	case picker:
		width, height = max(15*em, style.Measure(e.text)+8*em), line+3*stripPitch(style)
	case checkbox:
		width, height = style.Measure(e.text)+2*em, line+6
	}
	return min(room, cmp.Or(e.width, ceil(width))), height
}

func (h *hud) measureImage(e *element) (width, height float32) {
	width, height = 1, 1
	if t := h.client.Scene.Texture(e.id); t != nil {
		width, height = float32(t.Image.Rect.Dx()), float32(t.Image.Rect.Dy())
	}
	factor := cmp.Or(e.size/height, e.width/width, min(1, imageSide/max(width, height)))
	return cmp.Or(e.width, width*factor), height * factor
}

// area returns the part of the window that a world may use.
func (h *hud) area() canvas.Rect {
	return canvas.Rect{Y: reserved, W: h.view.Width, H: h.view.Height - reserved}
}

// layOut brings the panels up to date.
func (h *hud) layOut() {
	now := conditions{h.view.Width, h.view.Height, h.laidFor.version}
	if h.hasImages {
		now.version = h.client.Scene.Version
	}
	if !h.stale && h.laidFor == now {
		return
	}
	h.panels, h.labels, h.stale, h.hasImages, h.laidFor = nil, nil, false, false, now
	bySpot := map[spot]*panel{}
	for _, e := range h.all() {
		h.hasImages = h.hasImages || e.kind == image
		switch {
		case h.isBlank(e):
		case e.kind == label:
			h.labels = append(h.labels, e)
		default:
			p := bySpot[e.spot]
			if p == nil {
				p = &panel{spot: e.spot}
				bySpot[e.spot], h.panels = p, append(h.panels, p)
			}
			p.rows = append(p.rows, row{element: e})
			p.backed, p.solid = p.backed || e.kind != image, p.solid || e.kind.isWidget()
		}
	}
	scrolls := map[spot]float32{}
	for _, p := range h.panels {
		scrolls[p.spot] = h.arrange(p, h.scrolls[p.spot])
	}
	h.scrolls = scrolls
}

// conditions are what a layout depends on, besides the elements.
type conditions struct {
	width, height float32
	// version is the scene's, in which the images' textures are.
	version uint64
}

// isBlank reports whether an element has nothing to show, and so takes no room.
func (h *hud) isBlank(e *element) bool {
	switch e.kind {
	case text, title, label:
		return e.hidden || e.text == ""
	case image:
		return e.hidden || h.client.Scene.Texture(e.id) == nil
	}
	return e.hidden
}

// arrange places a panel and its rows. It returns scroll, or the nearest that is possible.
func (h *hud) arrange(p *panel, scroll float32) float32 {
	var pad mgl32.Vec2
	if p.backed {
		pad = mgl32.Vec2{padX, padY}
	}
	area := h.area().Inset(margin)
	width, height := float32(0), 2*pad.Y()-gap
	for i := range p.rows {
		r := &p.rows[i]
		r.rect.W, r.rect.H = h.measure(r.element, max(1, area.W-2*pad.X()))
		width, height = max(width, r.rect.W), height+r.rect.H+gap
	}
	p.rect = canvas.Rect{W: width + 2*pad.X(), H: min(height, area.H)}
	p.rect.X = round(area.X + (area.W-p.rect.W)*p.across() + p.x)
	p.rect.Y = round(area.Y + (area.H-p.rect.H)*p.down() + p.y)
	if p.down() == 0.5 && p.rect.H <= area.H-reserved {
		p.rect.Y -= reserved / 2 // the middle of the window, where a crosshair belongs
	}
	p.overflow = height - p.rect.H
	scroll = mgl32.Clamp(scroll, 0, p.overflow)
	y := p.rect.Y + pad.Y() - round(scroll)
	for i := range p.rows {
		r := &p.rows[i]
		if r.kind != image && r.width == 0 {
			r.rect.W = width
		}
		r.rect.X, r.rect.Y = p.rect.X+pad.X()+round((width-r.rect.W)*p.align()), y
		y += r.rect.H + gap
	}
	return scroll
}

// align is where narrow rows go: towards the anchor, except in a form at the side.
func (p *panel) align() float32 {
	if p.solid && p.across() == 1 {
		return 0
	}
	return p.across()
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

func ceil(v float32) float32 { return float32(math.Ceil(float64(v))) }
