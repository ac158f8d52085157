// Package hud registers the hud.* extension: text, bars, images, labels and
// widgets over the world. Every message in it acts at once.
package hud

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/editor"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// These limits are for each server. Lengths are in bytes.
const (
	maxElements = 1000
	maxName     = 64
	maxText     = 4 << 10
	maxAllText  = 64 << 10
)

// kind is the name of the message that makes an element.
type kind string

const (
	text     kind = "text"
	title    kind = "title"
	bar      kind = "bar"
	image    kind = "image"
	label    kind = "label"
	button   kind = "button"
	slider   kind = "slider"
	checkbox kind = "checkbox"
	picker   kind = "picker"
	field    kind = "input"
	list     kind = "list"
	group    kind = "group"
	plot     kind = "plot"
	drawing  kind = "canvas"

	imageButton kind = "imageButton"
)

func (k kind) isWidget() bool { return k == button || k == imageButton || k == field || k.hasValue() }

func (k kind) hasValue() bool { return k == checkbox || k == list || k.isDragged() }

func (k kind) isDragged() bool { return k == slider || k == picker }

func (k kind) hasTexture() bool { return k == image || k == imageButton }

// element is one named thing on the HUD.
type element struct {
	server *client.Server
	name   string
	// serial orders elements by when they were made, and era is for resets.
	serial, era int
	content

	spot    spot
	hidden  bool
	color   scene.RGB
	colored bool
	// size and width are 0 for the usual.
	size, width float32

	// picked is where the user left a picker's knobs, which says more than its colour can.
	picked hsv
	// part is the strip that the keyboard moves.
	part int
	// parent is the name of the group that it is in, or "".
	parent string
	modal  bool
	// A label is hidden by walls if occluded is true, and beyond a distance of reach unless that is 0.
	occluded bool
	reach    float32
	// scroll is how far a group or a list has been scrolled.
	scroll float32
	// These are a plot's, a canvas's and a text field's.
	samples []float32
	shapes  *shapes
	editor  editor.Editor

	wrapped wrapped
}

// content is what the message that makes an element says.
type content struct {
	kind  kind
	text  string
	value float64
	scale scale
	// id is an image's texture or a label's object.
	id int
	// offset is in a label's object's frame. Without one, it stands on top.
	offset    mgl32.Vec3
	hasOffset bool
	// clip is one more than the index of the clip that a button of a clipMenu plays.
	clip int
	// columns is a group's, or a plot's samples, and extent is its height, a list's rows, or a canvas's width and height.
	columns int
	extent  [2]float32
	// initial is the text that a field's message gave.
	initial string
}

func (c *content) bytes() int { return len(c.text) + len(c.initial) }

// sheet is one server's elements.
type sheet struct {
	elements map[string]*element
	// text counts bytes, and shapes is at least the cost of what is on its canvases.
	text, shapes int
	menu         *clipMenu
	// freesMouse is one more than the era in which it asked for a free mouse, or 0.
	freesMouse int
}

type hud struct {
	// warned is the last world that was found too heavy.
	warned *client.Server

	client *client.Client
	view   *view.View
	sheets map[*client.Server]*sheet
	serial int
	// scrolls is how far each panel that is too tall has been scrolled.
	scrolls map[spot]float32
	// panels is the layout, and labels are in the order of their making. They hold
	// until stale is set or the conditions change.
	panels []*panel
	labels []*element
	// covers are the canvases that cover the window, and modal is the panel that has the user.
	covers           []*element
	modal            *panel
	stale, hasImages bool
	laidFor          conditions
	mouse            mouse
	focus            focus
	choices          map[choiceKey]choice
	// size is the window's, as code last heard of it.
	size [2]int
}

// Add registers the messages, and the layer that draws the HUD.
func Add(c *client.Client, v *view.View) {
	h := &hud{client: c, view: v, sheets: map[*client.Server]*sheet{}, choices: map[choiceKey]choice{}, size: [2]int{int(v.Width), int(v.Height)}}
	c.Add(client.Module{
		Words:    []string{"hud"},
		Handlers: slices.Concat(h.contentHandlers(), h.formHandlers(), h.canvasHandlers(), h.styleHandlers()),
		Events:   []*client.Event{widgetEvent, submitEvent, dismissEvent, resizeEvent},
		Queries:  h.queries(),
		Join:     h.forgetChoices,
		Notices:  []*client.Spec{clickedNotice, changedNotice, submittedNotice, dismissedNotice},
		Frame:    func(client.Frame) { h.reportDrag(); h.reportSize(); h.followModal() },
		Blank:    func() { h.focus = focus{} },
		Applied:  h.updateMenus,
		Leave:    h.clear,
		Reset:    h.reset,
		Release: func(owned func(int) bool) {
			h.removeIf(func(e *element) bool {
				id, err := strconv.Atoi(e.name)
				return err == nil && owned(id) || (e.kind == label || e.kind.hasTexture()) && owned(e.id)
			})
		},
		Dump: func(d map[string]any) { d["hud"] = h.dump() },
	})
	v.Add(view.Layer{Level: view.HUD, Handle: h.handle, Draw: h.draw, Modal: h.hasKeyboard, Frees: h.freesMouse})
}

// find returns a server's element, or nil.
func (h *hud) find(s *client.Server, name string) *element {
	if sheet := h.sheets[s]; sheet != nil {
		return sheet.elements[name]
	}
	return nil
}

// put makes the element that argument 0 names, or replaces its content.
func (h *hud) put(c *client.Call, content content) error {
	return h.putNamed(c.Server, c.Text(0), content)
}

func (h *hud) sheet(server *client.Server) *sheet {
	if h.sheets[server] == nil {
		h.sheets[server] = &sheet{elements: map[string]*element{}}
	}
	return h.sheets[server]
}

func (h *hud) putNamed(server *client.Server, name string, content content) error {
	s, era := h.sheet(server), h.client.Era()
	e, total := s.elements[name], s.text+content.bytes()
	if e != nil {
		total -= e.bytes()
	}
	switch {
	case name == "" || len(name) > maxName:
		return fmt.Errorf("a name must have from 1 to %d bytes", maxName)
	case max(len(content.text), len(content.initial)) > maxText && content.kind != list:
		return fmt.Errorf("the text is longer than the limit of %d KiB", maxText>>10)
	case total > maxAllText:
		return fmt.Errorf("more than the limit of %d KiB of text on the HUD", maxAllText>>10)
	case e == nil && len(s.elements) == maxElements:
		return fmt.Errorf("more than the limit of %d elements on the HUD", maxElements)
	}
	// An element from before a reset is about to go, and passes nothing on.
	if e == nil || e.era != era {
		h.serial++
		e = &element{server: server, name: name, serial: h.serial, era: era}
		s.elements[name] = e
	}
	if e.kind != content.kind {
		e.samples, e.shapes = nil, nil
	}
	// A field that is sent again as it was keeps what the user has typed.
	if content.kind == field && (e.kind != field || e.initial != content.initial) {
		e.setText(content.initial)
	}
	h.stale = h.stale || e.content != content
	e.content, s.text = content, total
	return nil
}

func (h *hud) remove(e *element) {
	s := h.sheets[e.server]
	delete(s.elements, e.name)
	s.text -= e.bytes()
	h.stale = true
}

func (h *hud) clear(s *client.Server) {
	delete(h.sheets, s)
	h.stale = true
}

func (h *hud) reset(era int) {
	h.removeIf(func(e *element) bool { return e.era < era })
	for _, s := range h.sheets {
		if s.menu != nil && s.menu.era < era {
			s.menu = nil
		}
		if s.freesMouse <= era {
			s.freesMouse = 0
		}
	}
}

func (h *hud) removeIf(chosen func(*element) bool) {
	for _, e := range h.all() {
		if chosen(e) {
			h.remove(e)
		}
	}
}

// all returns every server's elements, oldest first.
func (h *hud) all() (all []*element) {
	for _, s := range h.sheets {
		all = slices.AppendSeq(all, maps.Values(s.elements))
	}
	slices.SortFunc(all, func(a, b *element) int { return cmp.Compare(a.serial, b.serial) })
	return all
}
