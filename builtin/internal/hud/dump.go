package hud

import "fmt"

type entry map[string]any

func (d entry) put(applies bool, key string, value any) {
	if applies {
		d[key] = value
	}
}

// dump lists the elements by name. Where servers share a name, the later ones get
// "#2" and so on after it.
func (h *hud) dump() map[string]entry {
	h.layOut()
	rects := map[*element][4]float32{}
	for _, p := range h.panels {
		for _, r := range p.rows {
			rects[r.element] = [4]float32{r.rect.X, r.rect.Y, r.rect.W, r.rect.H}
		}
	}
	all := map[string]entry{}
	for _, e := range h.all() {
		d := entry{"kind": e.kind}
		rect, shown := rects[e]
		d.put(shown, "rect", rect)
		d.put(e.kind != image, "text", e.text)
		d.put(e.kind.hasTexture(), "texture", e.id)
		d.put(e.kind == label, "object", e.id)
		d.put(e.hasOffset, "offset", e.offset)
		d.put(e.kind != label, "anchor", anchors[e.spot.anchor])
		d.put(e.spot.x != 0 || e.spot.y != 0, "shift", [2]float32{e.spot.x, e.spot.y})
		d.put(e.kind == bar || e.kind.hasValue(), "value", h.shownValue(e))
		d.put(e.kind == slider, "range", [2]float64{e.scale.low, e.scale.high})
		d.put(e.scale.step != 0, "step", e.scale.step)
		d.put(e.colored, "color", e.color)
		d.put(e.size != 0, "size", e.size)
		d.put(e.width != 0, "width", e.width)
		d.put(e.hidden, "visible", false)
		d.put(e.parent != "", "parent", e.parent)
		d.put(e.modal, "modal", true)
		d.put(e.target() == h.focus.target, "focused", true)
		d.put(e.kind == field, "value", e.editor.String())
		d.put(e.kind == plot, "values", e.samples)
		d.put(e.kind == group, "columns", e.columns)
		if e.shapes != nil {
			d["shapes"] = len(e.shapes.list)
		}
		key := e.name
		for n := 2; all[key] != nil; n++ {
			key = fmt.Sprintf("%s#%d", e.name, n)
		}
		all[key] = d
	}
	return all
}
