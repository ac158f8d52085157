package chrome

import (
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

const (
	rowHeight = 20
	// padding is between a row's left edge and its text.
	padding     = 10
	scrollWidth = 720
	// With the console closed, a line shows for linger, in briefRows of the
	// recentRows at most.
	linger     = 10 * time.Second
	recentRows = 8
	briefRows  = 3
	maxTyped   = 200
)

// typed is the kind of a command that the user entered. Those are shown among
// the log's lines but are not in the log, which code and the dump can see.
const typed console.Kind = "typed"

var kindStyles = map[console.Kind]canvas.Style{
	console.Chat:    body,
	console.System:  tint(mono, accent),
	console.Warning: tint(mono, amber),
	console.Error:   tint(mono, red),
	typed:           tint(mono, dim),
}

// Colour alone would not tell the kinds apart for everyone.
var kindPrefixes = map[console.Kind]string{console.Warning: "warning: ", console.Error: "error: ", typed: "› "}

// scroll lays out the end of the log, and no more of it than is in view.
type scroll struct {
	log   *console.Log
	typed []*console.Line
	// back is how many rows the user has scrolled up from anchor, which was the
	// newest line when that began.
	back   int
	anchor *console.Line

	layout layout
	// rows are the newest first.
	rows    []row
	wrapped map[*console.Line]wrapping
}

// layout is all that the rows depend on.
type layout struct {
	version     uint64
	typed       *console.Line
	width       float32
	count, back int
	brief       bool
}

type row struct {
	line *console.Line
	text string
}

type wrapping struct {
	count int
	texts []string
}

func (s *scroll) addTyped(text string) {
	s.typed = append(s.typed[max(0, len(s.typed)+1-maxTyped):], &console.Line{Kind: typed, Text: text, Added: time.Now()})
}

// by scrolls some rows into the past, or back if it is negative.
func (s *scroll) by(rows int) {
	if s.back == 0 {
		s.anchor = last(s.log.Lines())
	}
	s.back = max(0, s.back+rows)
}

func last(lines []*console.Line) *console.Line {
	if len(lines) == 0 {
		return nil
	}
	return lines[len(lines)-1]
}

// visible returns count rows at most, the newest first.
func (s *scroll) visible(width float32, count int, brief bool) []row {
	want := layout{s.log.Version(), last(s.typed), width, count, s.back, brief}
	if want == s.layout {
		return s.rows
	}
	before := s.wrapped
	if want.width != s.layout.width || want.brief != s.layout.brief {
		before = nil
	}
	s.wrapped = map[*console.Line]wrapping{}
	lines, own := s.log.Lines(), s.typed
	if s.back > 0 && len(lines) > 0 {
		lines = lines[:max(1, slices.Index(lines, s.anchor)+1)]
	}
	var rows []row
	for len(rows) < s.back+count && len(lines)+len(own) > 0 {
		line := last(lines)
		if entered := last(own); line == nil || entered != nil && entered.Added.After(line.Added) {
			line, own = entered, own[:len(own)-1]
		} else {
			lines = lines[:len(lines)-1]
		}
		w, ok := before[line]
		if !ok || w.count != line.Count {
			w = wrapping{line.Count, wrap(line, width, brief)}
		}
		s.wrapped[line] = w
		for _, text := range slices.Backward(w.texts) {
			rows = append(rows, row{line, text})
		}
	}
	s.back = max(0, min(s.back, len(rows)-count))
	want.back = s.back
	s.layout, s.rows = want, rows[s.back:min(len(rows), s.back+count)]
	return s.rows
}

func wrap(line *console.Line, width float32, brief bool) []string {
	const briefBytes = 1 << 10
	style, text := kindStyles[line.Kind], line.String()
	if brief && len(text) > briefBytes {
		text = strings.ToValidUTF8(text[:briefBytes], "") + "…"
	}
	texts := style.Wrap(kindPrefixes[line.Kind]+console.Printable(text), width)
	if brief && len(texts) > briefRows {
		texts = texts[:briefRows]
		texts[briefRows-1] = style.Truncate(texts[briefRows-1]+"…", width)
	}
	return texts
}

// drawRecent draws the newest lines over the world. They fade, except in a still.
func (s *scroll) drawRecent(c *canvas.Canvas, still bool, bottom float32) {
	newest, entered := last(s.log.Lines()), last(s.typed)
	answering := entered != nil && time.Since(entered.Added) < linger
	if !answering && (newest == nil || !still && time.Since(newest.Added) >= linger) {
		return
	}
	count := min(recentRows, rowsIn(c.Height/2))
	if answering { // the answer to a command is shown whole
		count = rowsIn(c.Height - addressHeight - 2*margin)
	}
	opacity := func(row row) float32 {
		if still {
			return 1
		}
		return fade(time.Since(row.line.Added), linger)
	}
	rows := s.visible(min(scrollWidth, c.Width-2*margin)-2*padding, count, !answering)
	r := canvas.Rect{X: margin, Y: bottom, H: rowHeight}
	for i, row := range rows {
		if opacity(row) == 0 || i >= recentRows && row.line.Added.Before(entered.Added) {
			rows = rows[:i]
			break
		}
		r.W = max(r.W, kindStyles[row.line.Kind].Measure(row.text)+2*padding)
	}
	for _, row := range rows {
		r.Y -= rowHeight
		c.Fill(r, 0, faded(glass, opacity(row)))
		row.draw(c, r, opacity(row))
	}
}

func rowsIn(height float32) int { return max(1, int(height/rowHeight)) }

func (row row) draw(c *canvas.Canvas, r canvas.Rect, opacity float32) {
	style := kindStyles[row.line.Kind]
	style.Color = faded(style.Color, opacity)
	if row.line.Kind != console.Chat && row.line.Kind != typed {
		c.Fill(canvas.Rect{X: r.X, Y: r.Y, W: 2, H: r.H}, 0, style.Color)
	}
	label(c, r.X+padding, r, row.text, style)
}
