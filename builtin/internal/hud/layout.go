package hud

import (
	"cmp"
	"math"
	"slices"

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
	// modal is its element that asks for the user's whole attention, or nil.
	modal *element
}

// row is an element in its place. A panel lists each group before its members.
type row struct {
	*element
	// visible is the part of the panel in which it may show.
	rect, visible canvas.Rect
	// overflow is how much of a group's or a list's height does not fit.
	overflow float32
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
	case label, bar, slider, checkbox, picker, field, list, plot:
		usual = 14
	case imageButton: // whose size is that of its picture
		return canvas.Style{Font: canvas.Bold, Size: 12}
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
	case field:
		width, height = max(16*em, style.Measure(e.text)), e.captionHeight()+line+round(em)
	case list:
		width, height = 16*em, max(1, min(float32(e.items()), e.extent[1]))*e.itemHeight()
	case plot:
		width, height = max(16*em, style.Measure(e.text)+5*em), line+round(4*em)
	case imageButton:
		width, height = cmp.Or(e.size, 48), cmp.Or(e.size, 48)
	case drawing:
		width, height = e.extent[0], e.extent[1]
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
	h.panels, h.labels, h.covers, h.modal, h.stale, h.hasImages, h.laidFor = nil, nil, nil, nil, false, false, now
	var spots []spot
	bySpot, members := map[spot][]*element{}, map[*element][]*element{}
	for _, e := range h.all() {
		h.hasImages = h.hasImages || e.kind == image
		switch parent := h.parentOf(e); {
		case h.isBlank(e):
		case e.kind == label:
			h.labels = append(h.labels, e)
		case e.kind == drawing && e.extent[0] == 0:
			h.covers = append(h.covers, e)
		case parent != nil:
			members[parent] = append(members[parent], e)
		case e.parent == "": // or its group has gone
			if bySpot[e.spot] == nil {
				spots = append(spots, e.spot)
			}
			bySpot[e.spot] = append(bySpot[e.spot], e)
		}
	}
	scrolls := map[spot]float32{}
	for _, at := range spots {
		p := &panel{spot: at}
		scrolls[at] = h.arrange(p, bySpot[at], members)
		if h.panels = append(h.panels, p); p.modal != nil {
			h.modal = p
		}
	}
	if i := slices.Index(h.panels, h.modal); i >= 0 {
		h.panels = append(slices.Delete(h.panels, i, i+1), h.modal)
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

// align is where narrow rows go: towards the anchor, except in a form at the side.
func (p *panel) align() float32 {
	if p.solid && p.across() == 1 {
		return 0
	}
	return p.across()
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

func ceil(v float32) float32 { return float32(math.Ceil(float64(v))) }
