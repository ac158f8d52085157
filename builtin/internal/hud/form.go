package hud

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
)

const (
	maxColumns = 64
	maxDepth   = 8
	// A plot has maxSamples at most. One that is given them one at a time shows usualSamples.
	maxSamples, usualSamples = 1024, 240
	usualRows                = 6
)

func (h *hud) formHandlers() []client.Handler {
	return []client.Handler{
		{Func: h.field, Spec: client.Spec{
			Name: "hud.input", Format: "ss?s", Args: "name caption text",
			Help: "shows a text field, in which Enter sends `hud.submitted NAME TEXT`.",
		}},
		{Func: h.edit(h.requestFocus), Spec: client.Spec{
			Name: "hud.focus", Format: "s", Args: "name",
			Help: "gives a widget the [keyboard](hud.md#keyboard-and-gamepad), until Escape takes it back.",
		}},
		{Func: h.list, Spec: client.Spec{
			Name: "hud.list", Format: "ss?ii", Args: "name items chosen rows",
			Help: "shows a list with an item for each line of `items`, which sends `hud.changed NAME INDEX`. None is chosen, and 6 rows show, unless given.",
		}},
		{Func: h.imageButton, Spec: client.Spec{
			Name: "hud.imageButton", Format: "si?s", Args: "name texture caption",
			Help: "shows a texture as a square button, with a caption in its corner, which sends `hud.clicked NAME`.",
		}},
		{Func: h.plot, Spec: client.Spec{
			Name: "hud.plot", Format: "ss[nf?ff", Args: "name caption values low high",
			Help: "shows a graph of some values, between their least and greatest unless told otherwise. `hud.value` adds one at its end.",
		}},
		{Func: h.group, Spec: client.Spec{
			Name: "hud.group", Format: "s?ii", Args: "name columns height",
			Help: "makes a row for other elements, or with `columns` a column or a grid. What does not fit a `height` scrolls.",
		}},
		{Func: h.edit(h.setParent), Spec: client.Spec{
			Name: "hud.parent", Format: "s?s", Args: "name group",
			Help: "puts an element in a group, or takes it out.",
		}},
		{Func: h.edit(setModal), Spec: client.Spec{
			Name: "hud.modal", Format: "si", Args: "name on",
			Help: "has an element's panel dim all else, and take the mouse, the keyboard and the gamepad while it shows (1), or no more (0). Escape hides the element, and sends `hud.dismissed NAME`.",
		}},
		{Func: h.setMouse, Spec: client.Spec{
			Name: "hud.mouse", Format: "i", Args: "free",
			Help: "frees a captured mouse for a menu (1), or gives it back to looking around (0).",
		}},
		{Func: h.edit(setOcclusion), Spec: client.Spec{
			Name: "hud.occlude", Format: "si?f", Args: "name walls distance",
			Help: "hides a label behind walls (1) or not (0), and beyond a distance unless that is 0.",
		}},
	}
}

func (h *hud) field(c *client.Call) error {
	return h.put(c, content{kind: field, text: c.Text(1), initial: c.Text(2)})
}

func (h *hud) imageButton(c *client.Call) error {
	return h.put(c, content{kind: imageButton, id: c.Int(1), text: c.Text(2)})
}

func (h *hud) list(c *client.Call) error {
	rows, err := arg.Number(c, 3, "the rows", 0, 100)
	if err != nil {
		return err
	}
	chosen := -1.0
	if c.Len() > 2 {
		chosen = c.Float(2)
	}
	items := strings.TrimSuffix(strings.ReplaceAll(c.Text(1), "\r\n", "\n"), "\n")
	return h.put(c, content{kind: list, text: items, extent: [2]float32{1: cmp.Or(rows, usualRows)}}.with(chosen))
}

// items returns how many a list has.
func (c *content) items() int { return strings.Count(c.text, "\n") + min(1, len(c.text)) }

func (h *hud) plot(c *client.Call) error {
	values, limits := c.Floats(2), scale{low: c.Float(3), high: c.Float(4)}
	if len(values) > maxSamples {
		return fmt.Errorf("more than the limit of %d values in a plot", maxSamples)
	}
	if limits != (scale{}) {
		if err := limits.check(); err != nil {
			return err
		}
	}
	err := h.put(c, content{kind: plot, text: c.Text(1), scale: limits, columns: cmp.Or(len(values), usualSamples)})
	if err == nil {
		h.find(c.Server, c.Text(0)).samples = slices.Clone(values)
	}
	return err
}

func (h *hud) group(c *client.Call) error {
	columns, columnsErr := arg.Number(c, 1, "the columns", 0, maxColumns)
	height, heightErr := arg.Number(c, 2, "the height", 0, maxLength)
	if err := cmp.Or(columnsErr, heightErr); err != nil {
		return err
	}
	return h.put(c, content{kind: group, columns: int(columns), extent: [2]float32{1: height}})
}

func (h *hud) setParent(c *client.Call, e *element) error {
	name := c.Text(1)
	if parent := h.find(e.server, name); name != "" && (parent == nil || parent.kind != group) {
		return fmt.Errorf("there is no group %q", client.Abbreviate(name))
	}
	if e.kind == label {
		return errors.New("a label stays with its object")
	}
	for above, depth := h.find(e.server, name), 1; above != nil; above, depth = h.parentOf(above), depth+1 {
		if above == e || depth > maxDepth {
			return fmt.Errorf("groups cannot hold themselves, or nest more than the limit of %d deep", maxDepth)
		}
	}
	e.parent = name
	return nil
}

// parentOf returns an element's group, or nil.
func (h *hud) parentOf(e *element) *element {
	if parent := h.find(e.server, e.parent); parent != nil && parent.kind == group {
		return parent
	}
	return nil
}

func setModal(c *client.Call, e *element) error {
	e.modal = c.Int(1) != 0
	return nil
}

func (h *hud) setMouse(c *client.Call) error {
	sheet := h.sheet(c.Server)
	if sheet.freesMouse = 0; c.Int(0) != 0 {
		sheet.freesMouse = h.client.Era() + 1
	}
	return nil
}

func (h *hud) freesMouse() bool {
	for _, s := range h.sheets {
		if s.freesMouse > 0 {
			return true
		}
	}
	return h.modalPanel() != nil
}

func setOcclusion(c *client.Call, e *element) (err error) {
	if e.kind != label {
		return fmt.Errorf("%q is not a label", e.name)
	}
	reach, err := arg.Number(c, 2, "the distance", 0, 1e15)
	if err == nil {
		e.occluded, e.reach = c.Int(1) != 0, reach
	}
	return err
}
