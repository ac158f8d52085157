package hud

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

var (
	dismissEvent    = &client.Event{Name: "dismiss", Args: "name string", Help: "when the user closes a modal panel of the HUD with Escape."}
	dismissedNotice = &client.Spec{Name: "hud.dismissed", Format: "s", Args: "name", Help: "says that the user has closed a modal panel, whose element is now hidden."}
)

// target is a widget by its name, since a server may clear its HUD and send it again on every tick.
type target struct {
	server *client.Server
	name   string
	kind   kind
}

func (e *element) target() target { return target{e.server, e.name, e.kind} }

// widget returns a target's element, or nil if that has gone or is hidden.
func (h *hud) widget(t target) *element {
	if e := h.find(t.server, t.name); e != nil && e.kind == t.kind {
		if _, r := h.rowOf(e); r != nil {
			return e
		}
	}
	return nil
}

// focus is which widget has the keyboard and the gamepad.
type focus struct {
	target
	// After Escape, a world cannot take them again. That lasts for a text field until the user goes
	// to one, and for anything else until they press a key that the world may be answering.
	fieldsBarred, barred bool
	// stick is the way in which the left stick leans, along each axis.
	stick map[string]int
}

func (h *hud) focused() *element { return h.widget(h.focus.target) }

func (h *hud) modalPanel() *panel {
	h.layOut()
	return h.modal
}

func (h *hud) hasKeyboard() bool {
	return h.focused() != nil || h.modalPanel() != nil && !h.focus.barred
}

func (h *hud) mayFocus(e *element) bool {
	return !h.view.KeyboardAt(view.Chrome) && !h.focus.barred && (e.kind != field || !h.focus.fieldsBarred)
}

func (h *hud) requestFocus(_ *client.Call, e *element) error {
	if !e.kind.isWidget() {
		return fmt.Errorf("%q is not a widget", e.name)
	}
	if h.mayFocus(e) {
		h.focus.target = e.target()
		h.reveal(e)
	}
	return nil
}

// followModal keeps the focus inside a modal panel, and drops that of a widget which has gone.
func (h *hud) followModal() {
	if h.focused() == nil {
		h.focus.target = target{}
	}
	if rows := h.widgets(); h.modal != nil && !slices.ContainsFunc(rows, func(r *row) bool { return r.target() == h.focus.target }) {
		h.focus.target = target{}
		if i := slices.IndexFunc(rows, func(r *row) bool { return h.mayFocus(r.element) }); i >= 0 {
			h.focus.target = rows[i].target()
		}
	}
}

// widgets returns those that the user can reach, in the order of Tab.
func (h *hud) widgets() (rows []*row) {
	h.layOut()
	for _, p := range h.panels {
		for i := range p.rows {
			if p.rows[i].kind.isWidget() && (h.modal == nil || p == h.modal) {
				rows = append(rows, &p.rows[i])
			}
		}
	}
	return rows
}

// goTo is a move of the focus that the user makes.
func (h *hud) goTo(e *element) {
	f := &h.focus
	f.target, f.barred, f.fieldsBarred = e.target(), false, f.fieldsBarred && e.kind != field
	h.reveal(e)
}

var directions = map[string][2]float32{"left": {-1, 0}, "right": {1, 0}, "up": {0, -1}, "down": {0, 1}}

// handleKey takes an event of the keyboard or the gamepad.
func (h *hud) handleKey(e input.Event) bool {
	if e.Kind == input.Axis {
		e = h.focus.lean(e)
	}
	down, pressed := e.Kind == input.Down, e.Kind == input.Down || e.Kind == input.Repeat
	if down && (e.Name == "escape" || e.Name == "pad.b") && (h.hasKeyboard() || h.modal != nil) {
		h.escape()
		return true
	}
	if !h.hasKeyboard() {
		h.focus.barred = h.focus.barred && (!down || e.Name == "escape")
		return down && (e.Name == "f6" || (e.Name == "tab" || e.Name == "pad.back") && !h.view.Wants(e.Name)) && h.tab(1)
	}
	_, r := h.rowOf(h.focused())
	way, isDirection := directions[strings.TrimPrefix(e.Name, "pad.")]
	switch {
	case pressed && (e.Name == "tab" && e.Mods&input.Shift != 0 || e.Name == "pad.lb"):
		h.tab(-1)
	case pressed && (e.Name == "tab" || e.Name == "f6" || e.Name == "pad.rb" || r == nil && isDirection):
		h.tab(1)
	case r == nil:
	case r.kind == field && way[1] == 0:
		h.typeIn(r.element, e)
	case pressed && isDirection && !h.adjust(r, way):
		h.step(r, way)
	case down && (e.Name == "enter" || e.Name == "space" || e.Name == "pad.a"):
		h.activate(r.element)
	}
	return true
}

// lean turns a push of the left stick into a press of the direction pad.
func (f *focus) lean(e input.Event) input.Event {
	names := map[string][3]string{"pad.leftx": {"pad.left", "", "pad.right"}, "pad.lefty": {"pad.down", "", "pad.up"}}[e.Name]
	way := int(math.Round(float64(max(-1, min(1, e.Value)))))
	if f.stick == nil {
		f.stick = map[string]int{}
	}
	// A stick that trembles half-way must not step again and again.
	if was := f.stick[e.Name]; way != was && e.Value*float32(was) < 0.3 {
		if f.stick[e.Name] = way; names[way+1] != "" {
			return input.Event{Kind: input.Down, Name: names[way+1]}
		}
	}
	return e
}

func (h *hud) escape() {
	f := &h.focus
	f.fieldsBarred = f.fieldsBarred || f.kind == field
	f.target, f.barred = target{}, true
	if h.modal != nil {
		e := h.modal.modal
		e.hidden, h.stale = true, true
		e.server.Send(dismissedNotice.New(e.name))
		h.client.Raise(e.server, dismissEvent.New(e.name))
	}
}

// tab goes to the next widget or the one before, and reports whether there is any.
func (h *hud) tab(by int) bool {
	rows := h.widgets()
	if len(rows) > 0 {
		at := slices.IndexFunc(rows, func(r *row) bool { return r.target() == h.focus.target })
		h.goTo(rows[(max(at, min(0, -by))+by+len(rows))%len(rows)].element)
	}
	return len(rows) > 0
}

// step goes to the nearest widget in a direction.
func (h *hud) step(from *row, way [2]float32) {
	var best *element
	least := float32(math.Inf(1))
	for _, r := range h.widgets() {
		a, b := from.rect, r.rect
		gapX, gapY := max(0, b.X-a.X-a.W, a.X-b.X-b.W), max(0, b.Y-a.Y-a.H, a.Y-b.Y-b.H)
		dx, dy := b.X+b.W/2-a.X-a.W/2, b.Y+b.H/2-a.Y-a.H/2
		ahead, aside, off := gapY*way[1]*dy, gapX, dx
		if way[0] != 0 {
			ahead, aside, off = gapX*way[0]*dx, gapY, dy
		}
		if cost := gapX + gapY + 4*aside + max(off, -off)/100; ahead > 0 && cost < least {
			best, least = r.element, cost
		}
	}
	if best != nil {
		h.goTo(best)
	}
}

// adjust changes a widget's value by a direction, and reports whether that way is the widget's.
func (h *hud) adjust(r *row, way [2]float32) bool {
	const steps = 20
	switch {
	case r.kind == list && way[1] != 0:
		return h.choose(r, int(r.value)+int(way[1]))
	case r.kind == slider && way[0] != 0:
		share := r.scale.step / (r.scale.high - r.scale.low)
		if share < 0.01 { // it has no steps, or too many to press through
			share = 1.0 / steps
		}
		h.change(r.element, r.scale.at(float64(r.scale.fraction(r.value))+float64(way[0])*share))
	case r.kind == picker && way[0] != 0:
		r.picked = h.shownColor(r.element)
		r.picked[r.part] = max(0, min(1, r.picked[r.part]+way[0]/steps))
		h.change(r.element, float64(r.picked.rgb()))
	case r.kind == picker && r.part+int(way[1]) >= 0 && r.part+int(way[1]) < len(r.picked):
		r.part += int(way[1])
	default:
		return false
	}
	return true
}
