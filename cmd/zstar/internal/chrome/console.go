package chrome

import (
	"fmt"
	"math"
	"strings"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

const entryHeight = 32

// entry is the console's line.
type entry struct {
	editor
	open bool
	// first is the first character in view.
	first int
	// recalled counts back into the history, and draft is the line it replaced.
	recalled int
	draft    string
	// choices are what the last Tab could not decide between.
	choices []string
	// notches is the part of a row that the wheel has yet to scroll.
	notches float32
}

func (ch *Chrome) openConsole() { ch.entry, ch.help.page = entry{open: true}, 0 }

func (ch *Chrome) closeConsole() { ch.entry, ch.scroll.back = entry{}, 0 }

func (ch *Chrome) handleConsole(e input.Event) {
	en := &ch.entry
	switch e.Kind {
	case input.Text:
		ch.insert(e.Text)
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
	// Ctrl with Alt is AltGr on Windows, which types a character.
	case e.Name == "v" && e.Mods&(input.Ctrl|input.Super) != 0 && e.Mods&input.Alt == 0, e.Name == "insert" && e.Mods == input.Shift:
		if ch.view.Device != nil {
			ch.insert(ch.view.Device.Clipboard())
		}
	default:
		ch.entry.key(e.Name, e.Mods)
	}
}

func (ch *Chrome) insert(text string) {
	if !ch.entry.insert(text) {
		warning := fmt.Sprintf("the console's line has a limit of %d characters", maxEntry)
		ch.client.Log.Fold(console.Warning, warning, warning)
	}
}

func (ch *Chrome) complete() {
	en := &ch.entry
	after := en.text[en.cursor:]
	completed, choices := ch.shell.Complete(string(en.text[:en.cursor]))
	en.set(completed)
	en.text, en.choices = append(en.text, after...), choices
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
		en.set(en.draft)
	} else {
		en.set(history[len(history)-to])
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
	if len(en.text) == 0 {
		label(c, x+4, box, "Chat, or ! for commands and Tengo. Try !help", tint(mono, dim))
	}
	columns := max(1, int((box.W-2*padding)/mono.Measure("m")))
	en.first = max(0, min(en.first, en.cursor-1, len(en.text)-columns), en.cursor-columns)
	shown := func(end int) string { return strings.ReplaceAll(string(en.text[en.first:end]), "\n", "¶") }
	label(c, x, box, shown(min(len(en.text), en.first+columns)), mono)
	// The cursor does not blink, which would redraw the window.
	c.Fill(canvas.Rect{X: x + mono.Measure(shown(en.cursor)), Y: box.Y + 7, W: 2, H: box.H - 14}, 0, accent)
}
