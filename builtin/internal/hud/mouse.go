package hud

import (
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// scrollStep is the canvas units in a notch of the wheel.
const scrollStep = 40

// mouse is what the user is doing to the HUD.
type mouse struct {
	x, y float32
	// free is false while it is captured or away.
	free bool
	// elsewhere lists the buttons that went down on the world, and are still down.
	elsewhere []string
	// press is the widget that the left button went down on.
	press target
	// dragged is a pressed slider's value, which the server cannot overrule.
	// unsent is true until the server has been told of it.
	dragged float64
	unsent  bool
	// color is a pressed picker's, and pressY tells which of its strips is held.
	color  hsv
	pressY float32
}

// pressed returns the widget that is held down, or nil if there is none or it has gone.
func (h *hud) pressed() *element {
	press := h.mouse.press
	if e := h.find(press.server, press.name); e != nil && e.kind == press.kind && !e.hidden {
		return e
	}
	return nil
}

func (h *hud) shownValue(e *element) float64 {
	if e.kind.isDragged() && e == h.pressed() {
		return h.mouse.dragged
	}
	return e.value
}

// under returns the topmost panel that the mouse can use, and the widget in it.
func (h *hud) under() (*panel, *element) {
	m := &h.mouse
	if !m.free || len(m.elsewhere) > 0 || !h.area().Contains(m.x, m.y) {
		return nil, nil
	}
	for _, p := range slices.Backward(h.panels) {
		scrolls := p.overflow > 0 || slices.ContainsFunc(p.rows, func(r row) bool { return r.overflow > 0 })
		if !p.rect.Contains(m.x, m.y) || !p.solid && !scrolls || h.modal != nil && p != h.modal {
			continue
		}
		for _, r := range p.rows {
			// A slider's knob can be caught a little beyond its ends.
			if r.kind.isWidget() && r.rect.Inset(-gap/2).Intersect(r.visible).Contains(m.x, m.y) {
				return p, r.element
			}
		}
		return p, nil
	}
	return nil, nil
}

// hot returns the widget that is lit up.
func (h *hud) hot() *element {
	pressed := h.pressed()
	if _, e := h.under(); pressed == nil || pressed == e {
		return e
	}
	if pressed.kind.isDragged() {
		return pressed
	}
	return nil
}

func (h *hud) handle(e input.Event) bool {
	m := &h.mouse
	if e.Kind == input.FocusLost {
		h.reportDrag()
		*m = mouse{}
		return false
	}
	if e.Kind != input.Move && e.Kind != input.Wheel && !strings.HasPrefix(e.Name, "mouse") {
		return h.handleKey(e)
	}
	m.x, m.y, m.free = e.X, e.Y, !e.Captured
	h.layOut()
	p, widget := h.under()
	taken := p != nil && p.solid || m.press.server != nil || h.modal != nil
	if e.Kind == input.Down {
		h.focusClicked(widget)
	}
	switch {
	case e.Kind == input.Move:
		h.drag()
	case e.Kind == input.Wheel && p != nil:
		h.scrollAtMouse(p, -scrollStep*e.DY)
		h.stale, taken = true, true
	case e.Kind == input.Down && !taken && !slices.Contains(m.elsewhere, e.Name):
		m.elsewhere = append(m.elsewhere, e.Name)
	case e.Kind == input.Down && e.Name == input.MouseLeft && widget != nil:
		m.color, m.pressY = h.shownColor(widget), m.y
		m.press, m.dragged = widget.target(), widget.value
		if _, r := h.rowOf(widget); widget.kind == field {
			h.pointInField(r, e.Mods&input.Shift != 0)
		} else if widget.kind == list {
			h.choose(r, r.itemAt(m.y))
		}
		h.drag()
		h.reportDrag()
	case e.Kind == input.Up:
		m.elsewhere = slices.DeleteFunc(m.elsewhere, func(name string) bool { return name == e.Name })
		if e.Name == input.MouseLeft {
			h.release(widget)
		}
	}
	return taken
}

// focusClicked gives a text field the keyboard. A click on anything else, or nil, takes that away,
// unless a modal panel has it.
func (h *hud) focusClicked(e *element) {
	switch h.focus.barred = false; {
	case e != nil && (e.kind == field || h.modal != nil):
		h.focus.target, h.focus.fieldsBarred = e.target(), h.focus.fieldsBarred && e.kind != field
	case h.modal == nil:
		h.focus.target = target{}
	}
}

// scrollAtMouse scrolls the innermost part of a panel that is under the mouse and too tall.
func (h *hud) scrollAtMouse(p *panel, by float32) {
	for _, r := range slices.Backward(p.rows) {
		if r.overflow > 0 && r.rect.Intersect(r.visible).Contains(h.mouse.x, h.mouse.y) {
			r.scroll += by
			return
		}
	}
	h.scrolls[p.spot] += by
}

// drag moves a pressed slider, picker or selection to the mouse.
func (h *hud) drag() {
	m, e := &h.mouse, h.pressed()
	if e == nil || !e.kind.isDragged() && e.kind != field {
		return
	}
	for _, p := range h.panels {
		for _, r := range p.rows {
			switch {
			case r.element != e:
			case e.kind == field:
				h.pointInField(&r, true)
			case e.kind == picker:
				m.dragColor(r)
			default:
				knob, travel := r.knob()
				m.dragTo(r.scale.at(float64((m.x - knob.X - knob.W/2) / travel)))
			}
		}
	}
}

func (m *mouse) dragTo(value float64) {
	m.dragged, m.unsent = value, m.unsent || value != m.dragged
}

// reportDrag runs once a frame, since a mouse can move far more often than that.
func (h *hud) reportDrag() {
	if m, e := &h.mouse, h.pressed(); m.unsent && e != nil {
		m.unsent = false
		h.change(e, m.dragged)
	}
}

var (
	widgetEvent = &client.Event{
		Name: "widget", Args: "name string, value float64", Help: "when the user works a button, slider, checkbox, list or colour picker of the HUD.",
	}
	clickedNotice = &client.Spec{Name: "hud.clicked", Format: "s", Args: "name", Help: "says that a [button](hud.md#hearing-from-widgets) was clicked."}
	changedNotice = &client.Spec{Name: "hud.changed", Format: "sf", Args: "name value", Help: "gives the new value of a slider, a checkbox, a list or a colour picker."}
)

// release ends a press, with the mouse on a widget or nil.
func (h *hud) release(on *element) {
	h.reportDrag()
	e := h.pressed()
	h.mouse.press.server, h.mouse.unsent = nil, false
	if e != nil && e == on {
		h.activate(e)
	}
}

// activate presses a button or a checkbox.
func (h *hud) activate(e *element) {
	switch {
	case e.kind == checkbox:
		h.change(e, 1-e.value)
	case e.clip > 0:
		h.playClip(e.server, e.clip-1)
	case e.kind == button || e.kind == imageButton:
		e.server.Send(clickedNotice.New(e.name))
		h.client.Raise(e.server, widgetEvent.New(e.name, 1.0))
	}
}

func (h *hud) change(e *element, value float64) {
	e.content = e.with(value)
	var sent any = e.value
	h.choices[choiceKey{e.server.FirstID(), e.name}] = choice{e.kind, e.value}
	if e.kind != slider {
		sent = int(e.value)
	}
	e.server.Send(changedNotice.New(e.name, sent))
	h.client.Raise(e.server, widgetEvent.New(e.name, e.value))
}
