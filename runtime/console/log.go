// Package console holds the lines of the message scroll.
package console

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Kind tells lines apart.
type Kind string

// The kinds of line.
const (
	Chat    Kind = "chat"
	System  Kind = "system"
	Warning Kind = "warning"
	Error   Kind = "error"
)

const (
	// maxLines is how many lines a Log keeps.
	maxLines = 1000
	// maxText is how many bytes of one line it keeps.
	maxText = 16 << 10
)

// Line is one entry of the scroll.
type Line struct {
	Kind Kind
	// Text is untrusted: show it through Printable.
	Text string
	// Count is how many reports were folded into the line.
	Count int
	// Added is when the line first appeared.
	Added time.Time

	key      string
	repeated time.Time
}

// String returns the text, and the count if it is above one.
func (l *Line) String() string {
	if l.Count > 1 {
		return fmt.Sprintf("%s (%d times)", l.Text, l.Count)
	}
	return l.Text
}

// Log is the most recent lines. Its zero value is empty.
type Log struct {
	// Echo, if not nil, is told of every new line.
	Echo func(*Line)

	lines   []*Line
	folded  map[string]*Line
	errors  int
	version uint64
}

// Lines returns the lines, oldest first, for reading only.
func (g *Log) Lines() []*Line { return g.lines }

// Errors returns how many errors have been reported, ever.
func (g *Log) Errors() int { return g.errors }

// Version changes whenever the lines do.
func (g *Log) Version() uint64 { return g.version }

// Add appends a line.
func (g *Log) Add(kind Kind, text string) { g.add(kind, text, "") }

// Fold appends a line, unless one with the same key is still there: then it
// counts on that one. It reports whether the line is news, which a repeat is
// once a second at most.
func (g *Log) Fold(kind Kind, text, key string) (news bool) {
	key = clip(key)
	line := g.folded[key]
	if line == nil {
		g.add(kind, text, key)
		return true
	}
	line.Count++
	g.count(kind)
	if news = time.Since(line.repeated) >= time.Second; news {
		line.repeated = time.Now()
	}
	return news
}

// Unfold makes the next report of each kind a line of its own.
func (g *Log) Unfold() { clear(g.folded) }

func (g *Log) add(kind Kind, text, key string) {
	now := time.Now()
	line := &Line{Kind: kind, Text: clip(text), Count: 1, Added: now, key: key, repeated: now}
	if len(g.lines) == maxLines {
		if oldest := g.lines[0]; g.folded[oldest.key] == oldest {
			delete(g.folded, oldest.key)
		}
		g.lines[0] = nil
		g.lines = g.lines[1:]
	}
	g.lines = append(g.lines, line)
	if key != "" {
		if g.folded == nil {
			g.folded = map[string]*Line{}
		}
		g.folded[key] = line
	}
	g.count(kind)
	if g.Echo != nil {
		g.Echo(line)
	}
}

func (g *Log) count(kind Kind) {
	g.version++
	if kind == Error {
		g.errors++
	}
}

func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}

// IsUnprintable reports whether a character acts on a terminal, or on the text around it.
func IsUnprintable(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable makes untrusted text harmless to a terminal and to the eye. Control
// characters become visible escapes, and continued lines are indented, so that
// none can pass for a line of its own.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			b.WriteString("\n    ")
		case r == '\t':
			b.WriteString("    ")
		case IsUnprintable(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
