package chrome

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

const (
	// deafTime keeps a key that was meant for something else from answering.
	deafTime = 500 * time.Millisecond
	growTime = 150 * time.Millisecond
)

// prompt is a question that waits for yes or no.
type prompt struct {
	question         string
	shown, deafUntil time.Time
	// pressed is true if the last key went down while the prompt was listening,
	// rather than repeating from before.
	pressed bool
	// yes is the button that Enter would choose, and then the answer.
	yes, answered       bool
	yesButton, noButton canvas.Rect
}

// Ask puts a yes-or-no question to the user, after any that came before it. It
// lets go of the lock. The answer is no if ctx ends, if the client closes, or if
// there is no window to ask in.
func (ch *Chrome) Ask(ctx context.Context, question string) bool {
	c := ch.client
	if c.Headless && ch.view.Device == nil {
		return false
	}
	defer context.AfterFunc(ctx, func() { c.Do(c.Wake) })()
	over := func() bool { return ctx.Err() != nil || ch.closing }
	if c.WaitFor(func() bool { return ch.prompt == nil || over() }); over() {
		return false
	}
	p := &prompt{question: console.Printable(question)}
	ch.prompt = p
	c.WaitFor(func() bool { return p.answered || over() })
	ch.prompt = nil
	c.Wake()
	return p.yes && !over()
}

// listening is false until the prompt has been in the picture for a while.
func (p *prompt) listening() bool { return !p.shown.IsZero() && !time.Now().Before(p.deafUntil) }

func (p *prompt) handle(e input.Event) {
	if p.answered {
		return
	}
	switch e.Kind {
	case input.Repeat:
		p.pressed = false
	case input.Down:
		if p.pressed = p.listening(); p.pressed {
			p.press(e)
		}
	case input.Text: // which key has the Y depends on the keyboard
		switch letter := strings.ToLower(e.Text); {
		case letter != "y" && letter != "n":
			p.deafUntil = time.Now().Add(deafTime) // the user is still typing something else
		case p.pressed:
			p.answer(letter == "y")
		}
	}
}

func (p *prompt) press(e input.Event) {
	switch click := e.Name == input.MouseLeft; {
	case e.Name == "tab":
		p.yes = !p.yes
	case e.Name == "enter":
		p.answer(p.yes)
	case e.Name == "escape", click && p.noButton.Contains(e.X, e.Y):
		p.answer(false)
	case click && p.yesButton.Contains(e.X, e.Y):
		p.answer(true)
	}
}

func (p *prompt) answer(yes bool) { p.yes, p.answered = yes, true }

// draw hangs the prompt from the address line, with no edge between them. A world
// cannot draw there, so it cannot imitate that.
func (p *prompt) draw(c *canvas.Canvas) {
	const inset, buttonWidth, buttonHeight = 18, 96, 30
	if p.shown.IsZero() {
		p.shown = time.Now()
		p.deafUntil = p.shown.Add(deafTime)
	}
	c.Fill(c.Bounds(), 0, faded(glass, 0.7))
	width := min(520, c.Width-2*margin)
	lines := body.Wrap(p.question, width-2*inset)
	if most := rowsIn(c.Height - addressHeight - buttonHeight - 4*inset); len(lines) > most {
		// The middle goes, since a long name there must not hide what is asked.
		lines = slices.Replace(lines, (most-1)/2, len(lines)-most/2, "…")
	}
	height := float32(len(lines))*rowHeight + buttonHeight + 3*inset
	grown := min(1, float32(time.Since(p.shown))/float32(growTime))
	frame := canvas.Rect{X: margin, Y: addressHeight - height*(1-grown)*(1-grown), W: width, H: height}

	c.Fill(canvas.Rect{Y: addressHeight, W: c.Width, H: 1}, 0, accent)
	sheet := canvas.Rect{X: frame.X, Y: frame.Y - radius, W: frame.W, H: frame.H + radius}
	c.Fill(sheet, radius, solid)
	c.Stroke(sheet, radius, 1, accent)
	r := canvas.Rect{Y: frame.Y + inset, H: rowHeight}
	for _, line := range lines {
		label(c, frame.X+inset, r, line, body)
		r.Y += rowHeight
	}
	p.noButton = canvas.Rect{X: frame.X + frame.W - inset - buttonWidth, Y: r.Y + inset, W: buttonWidth, H: buttonHeight}
	p.yesButton = p.noButton
	p.yesButton.X -= buttonWidth + 8
	p.drawButton(c, p.yesButton, "Yes", p.yes)
	p.drawButton(c, p.noButton, "No", !p.yes)
}

func (p *prompt) drawButton(c *canvas.Canvas, r canvas.Rect, text string, chosen bool) {
	style := heading
	c.Fill(r, 6, raised)
	if !p.listening() {
		style.Color = faded(dim, 0.6)
	} else if chosen {
		c.Stroke(r, 6, 2, accent)
	}
	x := r.X + (r.W-style.Measure(text))/2
	label(c, x, r, text, style)
	c.Fill(canvas.Rect{X: x, Y: r.Y + r.H - 8, W: style.Measure(text[:1]), H: 1}, 0, style.Color) // its key
}
