package hud

import (
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/editor"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

var (
	submitEvent     = &client.Event{Name: "submit", Args: "name, text string", Help: "when the user presses Enter in a text field of the HUD."}
	submittedNotice = &client.Spec{Name: "hud.submitted", Format: "ss", Args: "name text", Help: "gives the text of a field in which Enter was pressed."}
)

// padLetters are those that a gamepad can enter.
const padLetters = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_@"

func (e *element) setText(text string) {
	e.editor = editor.Editor{Limit: maxText}
	e.editor.Insert(text)
}

func (e *element) captionHeight() float32 {
	if e.text == "" {
		return 0
	}
	return e.style().LineHeight() + 2
}

// fieldBox returns a text field's frame, and where its text is.
func (r row) fieldBox() (frame, inside canvas.Rect) {
	frame = canvas.Rect{X: r.rect.X, Y: r.rect.Y + r.captionHeight(), W: r.rect.W, H: r.rect.H - r.captionHeight()}
	return frame, canvas.Rect{X: frame.X + 8, Y: frame.Y, W: frame.W - 16, H: frame.H}
}

func drawField(c *canvas.Canvas, r row, hot, focused bool) {
	style, edge, cursor := r.style(), white.NRGBA(0.22), color.NRGBA{}
	frame, inside := r.fieldBox()
	drawCaption(c, canvas.Rect{X: r.rect.X, Y: r.rect.Y, W: r.rect.W, H: style.LineHeight()}, r.text, style, 0, quiet)
	if focused {
		cursor = r.tint(accent).NRGBA(1)
	}
	if hot || focused {
		edge = r.tint(accent).NRGBA(1)
	}
	c.Fill(frame, 6, night.NRGBA(0.9))
	c.Stroke(frame, 6, 1, edge)
	style.Color = ink.NRGBA(1)
	r.editor.Draw(c, inside, style, cursor)
}

// pointInField moves a field's cursor to the mouse.
func (h *hud) pointInField(r *row, selecting bool) {
	_, inside := r.fieldBox()
	r.editor.Point(h.mouse.x-inside.X, r.style(), selecting)
}

// typeIn passes an event to the field that has the keyboard. The server hears nothing before Enter.
func (h *hud) typeIn(e *element, event input.Event) {
	switch down := event.Kind == input.Down; {
	case down && (event.Name == "enter" || event.Name == "pad.a"):
		text := e.editor.String()
		if h.modalPanel() == nil {
			h.focus.target = target{}
		}
		e.server.Send(submittedNotice.New(e.name, text))
		h.client.Raise(e.server, submitEvent.New(e.name, text))
	case down && event.Name == "pad.y":
		e.editor.Insert(padLetters[:1])
	case down && event.Name == "pad.x":
		e.editor.Handle(input.Event{Kind: input.Down, Name: "backspace"}, nil)
	case down && event.Name == "pad.left":
		e.turnLetter(-1)
	case down && event.Name == "pad.right":
		e.turnLetter(1)
	case !e.editor.Handle(event, h.view.Device):
		h.client.User().NewCall("").Warn("a text field has a limit of %d characters", maxText)
	}
}

// turnLetter changes the letter before the cursor to its neighbour in padLetters.
func (e *element) turnLetter(by int) {
	before, after := e.editor.Parts()
	last, size := utf8.DecodeLastRuneInString(before)
	next := (strings.IndexRune(padLetters, last) + by + len(padLetters)) % len(padLetters)
	e.editor.Set(before[:len(before)-size]+padLetters[next:next+1], after)
}
