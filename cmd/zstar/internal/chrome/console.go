package chrome

import (
	"fmt"
	"math"
	"strings"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/editor"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

const (
	entryHeight = 32
	// maxEntry is the most characters on the console's line.
	maxEntry = 16 << 10
)

// entry is the console's line.
type entry struct {
	editor.Editor
	open bool
	// recalled counts back into the history, and draft is the line it replaced.
	recalled int
	draft    string
	// choices are what the last Tab could not decide between.
	choices []string
	// notches is the part of a row that the wheel has yet to scroll.
	notches float32
}

func (ch *Chrome) openConsole() {
	// Line ends stay, since a pasted script needs them.
	ch.entry, ch.help.page = entry{Editor: editor.Editor{Limit: maxEntry, KeepsLines: true}, open: true}, 0
}

func (ch *Chrome) closeConsole() { ch.entry, ch.scroll.back = entry{}, 0 }

func (ch *Chrome) handleConsole(e input.Event) {
	en := &ch.entry
	switch e.Kind {
	case input.Text:
		ch.edit(e)
	case input.Wheel:
		rows, rest := math.Modf(float64(en.notches + 3*e.DY))
		en.notches = float32(rest)
		ch.scroll.by(int(rows))
	case input.Down, input.Repeat:
		en.choices = nil
		ch.consoleKey(e)
	}
}

func (ch *Chrome) consoleKey(e input.Event) {
	switch {
	case e.Name == "enter" && e.Kind == input.Down:
		line := ch.entry.String()
		if strings.HasPrefix(line, "!") {
			ch.scroll.addTyped(line)
		}
		ch.shell.Submit(line)
		ch.closeConsole()
	case e.Name == "escape":
		ch.closeConsole()
	case e.Name == "tab":
		ch.complete()
	case e.Name == "up":
		ch.recall(1)
	case e.Name == "down":
		ch.recall(-1)
	case e.Name == "pageup":
		ch.scroll.by(max(1, consoleRows(ch.view.Height)-1))
	case e.Name == "pagedown":
		ch.scroll.by(-max(1, consoleRows(ch.view.Height)-1))
	case e.Shortcut() == "a" && e.Mods == input.Ctrl: // as in a terminal
		ch.edit(input.Event{Kind: input.Down, Name: "home"})
	default:
		ch.edit(e)
	}
}

func (ch *Chrome) edit(e input.Event) {
	if !ch.entry.Handle(e, ch.view.Device) {
		warning := fmt.Sprintf("the console's line has a limit of %d characters", maxEntry)
		ch.client.Log.Fold(console.Warning, warning, warning)
	}
}

func (ch *Chrome) complete() {
	before, after := ch.entry.Parts()
	before, ch.entry.choices = ch.shell.Complete(before)
	ch.entry.Set(before, after)
}

func (ch *Chrome) recall(step int) {
	en, history := &ch.entry, ch.shell.History()
	to := en.recalled + step
	if to < 0 || to > len(history) {
		return
	}
	if en.recalled == 0 {
		en.draft = en.String()
	}
	if en.recalled = to; to == 0 {
		en.Set(en.draft, "")
	} else {
		en.Set(history[len(history)-to], "")
	}
}

func consoleRows(height float32) int {
	return rowsIn((height-addressHeight)*0.7 - entryHeight - 2*margin)
}

func (ch *Chrome) drawConsole(c *canvas.Canvas) {
	const inset = 6
	width := min(scrollWidth+2*inset, c.Width-2*inset)
	rows := ch.scroll.visible(width-2*inset-2*padding, consoleRows(c.Height), false)
	height := float32(len(rows))*rowHeight + entryHeight + 2*inset
	if len(rows) > 0 {
		height += inset
	}
	note := strings.Join(ch.entry.choices[:min(len(ch.entry.choices), 100)], "   ")
	if note == "" && ch.scroll.back > 0 {
		note = "Page Down for newer lines"
	}
	if note != "" {
		height += rowHeight
	}
	frame := canvas.Rect{X: margin - inset, Y: c.Height - inset - height, W: width, H: height}
	card(c, frame)

	box := canvas.Rect{X: margin, Y: c.Height - margin - entryHeight, W: width - 2*inset, H: entryHeight}
	ch.entry.draw(c, box)
	r := canvas.Rect{X: box.X, Y: box.Y - inset, W: box.W, H: rowHeight}
	if note != "" {
		r.Y -= rowHeight
		label(c, r.X+padding, r, small.Truncate(note, r.W-2*padding), small)
	}
	for _, row := range rows {
		r.Y -= rowHeight
		row.draw(c, r, 1)
	}
}

func (en *entry) draw(c *canvas.Canvas, box canvas.Rect) {
	c.Fill(box, 5, raised)
	c.Stroke(box, 5, 1, faded(accent, 0.6))
	defer c.Clip(box.Inset(2))()
	x := box.X + padding
	if en.String() == "" {
		label(c, x+4, box, "Chat, or ! for commands and Tengo. Try !help", tint(mono, dim))
	}
	en.Draw(c, canvas.Rect{X: x, Y: box.Y, W: box.W - 2*padding, H: box.H}, mono, accent)
}
