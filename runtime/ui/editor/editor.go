// Package editor edits one line of text, for the console and for text fields.
package editor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// Clipboard is the system's.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// Editor is one line of text, a cursor and a selection.
type Editor struct {
	// Limit is the most characters. Line ends become spaces unless KeepsLines is true.
	Limit      int
	KeepsLines bool

	text []rune
	// The selection is between anchor and cursor.
	cursor, anchor int
	// scroll is how far Draw has moved the text to the left.
	scroll float32
}

func (ed *Editor) String() string { return string(ed.text) }

// Parts returns the text before the cursor, and that after it.
func (ed *Editor) Parts() (before, after string) {
	return string(ed.text[:ed.cursor]), string(ed.text[ed.cursor:])
}

// Set replaces the text, with the cursor between its parts.
func (ed *Editor) Set(before, after string) {
	ed.text = []rune(before)
	ed.move(len(ed.text), false)
	ed.text = append(ed.text, []rune(after)...)
}

// SelectAll selects the whole text.
func (ed *Editor) SelectAll() { ed.anchor, ed.cursor = 0, len(ed.text) }

func (ed *Editor) selection() (from, to int) {
	return min(ed.anchor, ed.cursor), max(ed.anchor, ed.cursor)
}

func (ed *Editor) move(to int, selecting bool) {
	if ed.cursor = to; !selecting {
		ed.anchor = to
	}
}

// Handle takes typed text and editing keys. It reports false if text did not fit the limit.
// clipboard may be nil.
func (ed *Editor) Handle(e input.Event, clipboard Clipboard) (fitted bool) {
	if e.Kind == input.Text {
		return ed.Insert(e.Text)
	}
	if e.Kind != input.Down && e.Kind != input.Repeat {
		return true
	}
	name := e.Shortcut()
	// Ctrl with Alt is AltGr on Windows, which types a character.
	if e.Mods&(input.Ctrl|input.Super) != 0 && e.Mods&input.Alt == 0 {
		name = "ctrl+" + name
	} else if e.Mods == input.Shift && name == "insert" {
		name = "ctrl+v"
	}
	switch from, to := ed.selection(); {
	case clipboard != nil && name == "ctrl+v":
		return ed.Insert(clipboard.Clipboard())
	case clipboard != nil && from < to && (name == "ctrl+c" || name == "ctrl+x"):
		if clipboard.SetClipboard(string(ed.text[from:to])); name == "ctrl+x" {
			ed.cut(from, to)
		}
	default:
		ed.key(name, e.Mods&(input.Ctrl|input.Alt) != 0, e.Mods&input.Shift != 0)
	}
	return true
}

// Insert replaces the selection, without control characters. It reports whether there was room.
func (ed *Editor) Insert(text string) bool {
	if len(text) > 4*ed.Limit {
		return false
	}
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n' && !ed.KeepsLines:
			return ' '
		case r == '\ufeff', r != '\n' && unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.TrimRight(text, "\r\n")))
	from, to := ed.selection()
	if len(ed.text)-(to-from)+len(runes) > ed.Limit {
		return false
	}
	ed.text = slices.Replace(ed.text, from, to, runes...)
	ed.move(from+len(runes), false)
	return true
}

func (ed *Editor) key(name string, byWord, selecting bool) {
	from, to := ed.selection()
	if from == to || selecting && strings.HasSuffix(name, "left") || selecting && strings.HasSuffix(name, "right") {
		from, to = ed.before(byWord), ed.after(byWord)
	}
	selected := ed.anchor != ed.cursor
	switch name {
	case "left", "ctrl+left":
		ed.move(from, selecting)
	case "right", "ctrl+right":
		ed.move(to, selecting)
	case "home", "ctrl+home":
		ed.move(0, selecting)
	case "end", "ctrl+end", "ctrl+e":
		ed.move(len(ed.text), selecting)
	case "ctrl+a":
		ed.SelectAll()
	case "backspace", "ctrl+backspace", "ctrl+w":
		if !selected {
			to = ed.cursor
		}
		ed.cut(from, to)
	case "delete", "ctrl+delete":
		if !selected {
			from = ed.cursor
		}
		ed.cut(from, to)
	case "ctrl+u":
		ed.cut(0, ed.cursor)
	case "ctrl+k":
		ed.cut(ed.cursor, len(ed.text))
	}
}

func (ed *Editor) cut(from, to int) {
	ed.text = slices.Delete(ed.text, from, to)
	ed.move(from, false)
}

// before returns the start of the character or word before the cursor. An accent
// goes with its letter.
func (ed *Editor) before(byWord bool) int {
	i := ed.cursor
	skip := func(while func(rune) bool) {
		for i > 0 && while(ed.text[i-1]) {
			i--
		}
	}
	if byWord {
		skip(betweenWords)
		skip(inWord)
		return i
	}
	skip(unicode.IsMark)
	return max(0, i-1)
}

// after returns the end of the character or word after the cursor.
func (ed *Editor) after(byWord bool) int {
	i := ed.cursor
	skip := func(while func(rune) bool) {
		for i < len(ed.text) && while(ed.text[i]) {
			i++
		}
	}
	if byWord {
		skip(betweenWords)
		skip(inWord)
		return i
	}
	i = min(len(ed.text), i+1)
	skip(unicode.IsMark)
	return i
}

func inWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func betweenWords(r rune) bool { return !inWord(r) }
