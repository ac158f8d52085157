package hud

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
)

// maxLength bounds widths and offsets, in canvas units.
const maxLength = 10_000

func (h *hud) contentHandlers() []client.Handler {
	return []client.Handler{
		{Func: h.words(text), Spec: client.Spec{
			Name: "hud.text", Format: "ss", Args: "name text",
			Help: "shows some text, or changes it. Elements stack at the top left, in the order of their making, until `hud.place` moves them.",
		}},
		{Func: h.words(title), Spec: client.Spec{
			Name: "hud.title", Format: "ss", Args: "name text",
			Help: "shows larger, bold text.",
		}},
		{Func: h.bar, Spec: client.Spec{
			Name: "hud.bar", Format: "sf?s", Args: "name fraction caption",
			Help: "shows a bar that is filled by a fraction from 0 to 1.",
		}},
		{Func: h.image, Spec: client.Spec{
			Name: "hud.image", Format: "si", Args: "name texture",
			Help: "shows a texture, which may arrive later.",
		}},
		{Func: h.label, Spec: client.Spec{
			Name: "hud.label", Format: "sis?[nf", Args: "name object text offset",
			Help: "shows text on top of an object, or at an offset in its frame.",
		}},
		{Func: h.button, Spec: client.Spec{
			Name: "hud.button", Format: "ss", Args: "name caption",
			Help: "shows a button, which sends `hud.clicked NAME`.",
		}},
		{Func: h.slider, Spec: client.Spec{
			Name: "hud.slider", Format: "ssf?fff", Args: "name caption value low high step",
			Help: "shows a slider, from 0 to 1 unless told otherwise, which sends `hud.changed NAME VALUE`.",
		}},
		{Func: h.checkbox, Spec: client.Spec{
			Name: "hud.checkbox", Format: "ss?i", Args: "name caption checked",
			Help: "shows a checkbox, which sends `hud.changed NAME 1` or `hud.changed NAME 0`.",
		}},
		{Func: h.picker, Spec: client.Spec{
			Name: "hud.picker", Format: "ssi", Args: "name caption color",
			Help: "shows a colour picker, which sends `hud.changed NAME COLOR`.",
		}},
		{Func: h.offerClips, Spec: client.Spec{
			Name: "hud.clips", Format: "i", Args: "object",
			Help: "plays the first clip of an object's mesh once that has arrived, and shows a button for each if there are more.",
		}},
	}
}

func (h *hud) styleHandlers() []client.Handler {
	return []client.Handler{
		{Func: h.edit(setValue), Spec: client.Spec{
			Name: "hud.value", Format: "sf", Args: "name value",
			Help: "sets the value of a bar, a slider, a checkbox, a colour picker or a list, or adds one to a plot.",
		}},
		{Func: h.edit(setPlace), Spec: client.Spec{
			Name: "hud.place", Format: "ss?ff", Args: "name anchor x y",
			Help: "moves an element to `topLeft`, `top`, `topRight`, `left`, `center`, `right`, `bottomLeft`, `bottom` or `bottomRight`, and from there x to the right and y down. Elements at one place share a panel.",
		}},
		{Func: h.edit(setColor), Spec: client.Spec{
			Name: "hud.color", Format: "si", Args: "name color",
			Help: "colours an element's text, or a bar or widget, or tints an image.",
		}},
		{Func: h.edit(setSize), Spec: client.Spec{
			Name: "hud.size", Format: "sf?f", Args: "name size width",
			Help: "sets the size of an element's text (15 is usual) or an image's height, and its width. 0 is the default for either.",
		}},
		{Func: h.edit(setVisible), Spec: client.Spec{
			Name: "hud.visible", Format: "si", Args: "name visible",
			Help: "hides an element (0), or shows it again (1).",
		}},
		{Func: h.removeNamed, Spec: client.Spec{
			Name: "hud.remove", Format: "s", Args: "name",
			Help: "removes an element, if it is there.",
		}},
		{Func: h.removeAll, Spec: client.Spec{
			Name: "hud.clear", Format: "#",
			Help: "removes all of this server's elements.",
		}},
	}
}

func (h *hud) words(k kind) func(*client.Call) error {
	return func(c *client.Call) error { return h.put(c, content{kind: k, text: c.Text(1)}) }
}

func (h *hud) button(c *client.Call) error { return h.put(c, content{kind: button, text: c.Text(1)}) }

func (h *hud) image(c *client.Call) error { return h.put(c, content{kind: image, id: c.Int(1)}) }

func (h *hud) bar(c *client.Call) error {
	return h.put(c, content{kind: bar, text: c.Text(2)}.with(c.Float(1)))
}

func (h *hud) checkbox(c *client.Call) error {
	return h.put(c, content{kind: checkbox, text: c.Text(1)}.with(c.Float(2)))
}

func (h *hud) label(c *client.Call) error {
	return h.put(c, content{kind: label, id: c.Int(1), text: c.Text(2), offset: arg.Vector(c, 3), hasOffset: len(c.Floats(3)) > 0})
}

func (h *hud) slider(c *client.Call) error {
	s := scale{low: c.Float(3), high: c.Float(4), step: c.Float(5)}
	if c.Len() < 5 || s == (scale{}) {
		s.high = 1
	}
	if err := s.check(); err != nil {
		return err
	}
	return h.put(c, content{kind: slider, text: c.Text(1), scale: s}.with(c.Float(2)))
}

// with returns the content with the nearest value that it can have.
func (c content) with(value float64) content {
	switch {
	case c.kind == slider:
		c.value = mgl64.Clamp(value, c.scale.low, c.scale.high)
	case c.kind == list:
		c.value = float64(int(mgl64.Clamp(value, -1, float64(c.items()-1))))
	case c.kind == picker:
		c.value = float64(int(mgl64.Clamp(value, 0, float64(white))))
	case c.kind == checkbox && value != 0:
		c.value = 1
	default:
		c.value = mgl64.Clamp(value, 0, 1)
	}
	return c
}

// edit returns a handler that changes the element that argument 0 names.
func (h *hud) edit(change func(*client.Call, *element) error) func(*client.Call) error {
	return func(c *client.Call) error {
		e := h.find(c.Server, c.Text(0))
		if e == nil {
			return fmt.Errorf("there is no element %q", client.Abbreviate(c.Text(0)))
		}
		h.stale = true
		return change(c, e)
	}
}

func setValue(c *client.Call, e *element) error {
	if e.kind == plot {
		e.samples = append(e.samples[max(0, len(e.samples)+1-e.columns):], float32(mgl64.Clamp(c.Float(1), -1e30, 1e30)))
		return nil
	}
	if e.kind != bar && !e.kind.hasValue() {
		return fmt.Errorf("%q is not a bar, a slider, a checkbox, a colour picker, a list or a plot", e.name)
	}
	e.content = e.with(c.Float(1))
	return nil
}

func setPlace(c *client.Call, e *element) error {
	anchor := slices.Index(anchors, c.Text(1))
	if anchor < 0 {
		return fmt.Errorf("the anchor must be one of %s, not %q", strings.Join(anchors, ", "), client.Abbreviate(c.Text(1)))
	}
	if e.kind == label {
		return errors.New("a label stays with its object")
	}
	x, xErr := arg.Number(c, 2, "x", -maxLength, maxLength)
	y, yErr := arg.Number(c, 3, "y", -maxLength, maxLength)
	if err := cmp.Or(xErr, yErr); err != nil {
		return err
	}
	e.spot = spot{anchor, x, y}
	return nil
}

func setColor(c *client.Call, e *element) error {
	color, err := arg.Color(c, 1)
	if err == nil {
		e.color, e.colored = color, true
	}
	return err
}

func setSize(c *client.Call, e *element) error {
	most := float64(maxFontSize)
	if e.kind.hasTexture() {
		most = maxLength
	}
	size, sizeErr := arg.Number(c, 1, "the size", 0, most)
	width, widthErr := arg.Number(c, 2, "the width", 0, maxLength)
	if err := cmp.Or(sizeErr, widthErr); err != nil {
		return err
	}
	e.size, e.width = size, width
	return nil
}

func setVisible(c *client.Call, e *element) error {
	e.hidden = c.Int(1) == 0
	return nil
}

func (h *hud) removeNamed(c *client.Call) error {
	if e := h.find(c.Server, c.Text(0)); e != nil {
		h.remove(e)
	}
	return nil
}

func (h *hud) removeAll(c *client.Call) error {
	h.clear(c.Server)
	return nil
}
