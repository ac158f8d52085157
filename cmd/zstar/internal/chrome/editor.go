package chrome

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// maxEntry is the most characters on the console's line.
const maxEntry = 16 << 10

// editor is one line of text and a cursor.
type editor struct {
	text   []rune
	cursor int
}

func (ed *editor) String() string { return string(ed.text) }

func (ed *editor) set(text string) {
	ed.text = []rune(text)
	ed.cursor = len(ed.text)
}

// insert reports whether there was room. Line ends stay, since a pasted script
// needs them; other control characters do not.
func (ed *editor) insert(text string) bool {
	if len(text) > 4*maxEntry {
		return false
	}
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r == '\ufeff', r != '\n' && unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.TrimRight(text, "\r\n")))
	if len(ed.text)+len(runes) > maxEntry {
		return false
	}
	ed.text = slices.Insert(ed.text, ed.cursor, runes...)
	ed.cursor += len(runes)
	return true
}

// key does what an editing key asks.
func (ed *editor) key(name string, mods input.Mods) {
	byWord := mods&(input.Ctrl|input.Alt) != 0
	if mods == input.Ctrl {
		name = "ctrl+" + name
	}
	switch name {
	case "left", "ctrl+left":
		ed.cursor = ed.before(byWord)
	case "right", "ctrl+right":
		ed.cursor = ed.after(byWord)
	case "home", "ctrl+home", "ctrl+a":
		ed.cursor = 0
	case "end", "ctrl+end", "ctrl+e":
		ed.cursor = len(ed.text)
	case "backspace", "ctrl+backspace", "ctrl+w":
		ed.cut(ed.before(byWord), ed.cursor)
	case "delete", "ctrl+delete":
		ed.cut(ed.cursor, ed.after(byWord))
	case "ctrl+u":
		ed.cut(0, ed.cursor)
	case "ctrl+k":
		ed.cut(ed.cursor, len(ed.text))
	}
}

func (ed *editor) cut(from, to int) { ed.text, ed.cursor = slices.Delete(ed.text, from, to), from }

// before returns the start of the character or word before the cursor. An accent
// goes with its letter.
func (ed *editor) before(byWord bool) int {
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
func (ed *editor) after(byWord bool) int {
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
