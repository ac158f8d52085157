package canvas

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// placed is a glyph in a line. Its measures are in ems.
type placed struct {
	glyph
	// x is where the pen stands, and the glyph lies dx right and dy up from there.
	x, dx, dy float32
	// start is the offset in the text of the characters that it shows.
	start       int
	rightToLeft bool
}

// glyphs lays out one line of composed text, from left to right. The result must not be changed.
func (f Font) glyphs(text string, scratch []placed) []placed {
	face, pen := f.typeface(), float32(0)
	for i, r := range text {
		g, ok := face[r]
		if !ok { // the built-in fonts need no shaping
			return f.shaped(text)
		}
		scratch, pen = append(scratch, placed{glyph: g, x: pen, start: i}), pen+g.advance
	}
	return scratch
}

func width(glyphs []placed) float32 {
	if len(glyphs) == 0 {
		return 0
	}
	last := &glyphs[len(glyphs)-1]
	return last.x + last.advance
}

type lineKey struct {
	font Font
	text string
}

// shaper keeps the lines that it has shaped, since most are drawn in every frame.
var shaper struct {
	sync.Mutex
	shaping.HarfbuzzShaper
	lines  map[lineKey][]placed
	glyphs int
}

const maxKeptGlyphs = 1 << 18

func (f Font) shaped(text string) []placed {
	shaper.Lock()
	defer shaper.Unlock()
	key := lineKey{f, text}
	line, known := shaper.lines[key]
	if !known {
		if line = f.shape(text); shaper.lines == nil || shaper.glyphs > maxKeptGlyphs {
			shaper.lines, shaper.glyphs = map[lineKey][]placed{}, 0
		}
		key.text = strings.Clone(text)
		shaper.lines[key], shaper.glyphs = line, shaper.glyphs+len(text)+8
	}
	return line
}

// run is characters that are shaped together. Its face is nil if they show as boxes.
type run struct {
	start, end int
	level      bidi.Level
	script     language.Script
	face       *font.Face
}

func (f Font) shape(text string) (line []placed) {
	var runes []rune
	var offsets []int
	for i, r := range text {
		switch {
		case r == '\t' || unicode.In(r, unicode.Zs, unicode.Zl, unicode.Zp):
			r = ' '
		case r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069':
			r = '\u2060' // no text may turn other text around
		case unicode.IsControl(r):
			r = '\uffff'
		}
		runes, offsets = append(runes, r), append(offsets, i)
	}
	var pen float32
	put := func(p placed) {
		p.x, pen = pen, pen+p.advance
		line = append(line, p)
	}
	for _, r := range inVisualOrder(f.itemise(runes)) {
		backwards := r.level%2 == 1
		if r.face == nil {
			put(placed{glyph: f.typeface().glyph(runes[r.start]), start: offsets[r.start], rightToLeft: backwards})
			continue
		}
		const em = 1000
		input := shaping.Input{Text: runes, RunStart: r.start, RunEnd: r.end, Face: r.face, Size: fixed.I(em), Script: r.script}
		if backwards {
			input.Direction = di.DirectionRTL
		}
		ems := func(v fixed.Int26_6) float32 { return float32(v) / (64 * em) }
		for _, g := range shaper.Shape(input).Glyphs {
			shown := glyph{font: r.face, index: g.GlyphID, advance: ems(g.Advance)}
			if g.GlyphID == 0 {
				shown = f.typeface().glyph(runes[g.TextIndex()])
			}
			// A heap of marks stays near its own line.
			put(placed{glyph: shown, dx: ems(g.XOffset), dy: max(-0.6, min(ems(g.YOffset), 0.6)), start: offsets[g.TextIndex()], rightToLeft: backwards})
		}
	}
	return line
}

// itemise cuts text wherever its direction, script or font changes.
func (f Font) itemise(runes []rune) (runs []run) {
	// maxRun bounds the shaper's work, which can grow with the square of a run's marks.
	const maxRun = 256
	faces := f.facesOf(runes)
	levels := new(bidi.Paragraph).Segment(runes, bidi.Neutral)
	for n := range levels.NumRuns() {
		span := levels.Run(n)
		for i := span.Start; i < span.End; i++ {
			script, last := language.LookupScript(runes[i]), len(runs)-1
			if i == span.Start || faces[i] == nil || faces[i] != runs[last].face || i-runs[last].start == maxRun ||
				script.Strong() && runs[last].script.Strong() && script != runs[last].script {
				runs, last = append(runs, run{i, i, span.Level, script, faces[i]}), last+1
			}
			if runs[last].end++; script.Strong() {
				runs[last].script = script
			}
		}
	}
	return runs
}

// facesOf chooses a font for each character. A mark and its letter must share one, or it could not be put in its place.
func (f Font) facesOf(runes []rune) []*font.Face {
	faces, base := make([]*font.Face, len(runes)), 0
	has := func(face *font.Face, r rune) bool {
		if face == nil {
			return false
		}
		_, ok := face.Cmap.Lookup(r)
		return ok
	}
	for i, r := range runes {
		g := f.typeface().glyph(r)
		switch faces[i] = g.font; {
		case i == 0 || !unicode.IsMark(r) && (g.font != nil || !g.blank):
			base = i
		case g.font == nil && g.blank || has(faces[base], r):
			faces[i] = faces[base]
		case has(g.font, runes[base]) && i-base < 8:
			for k := base; k < i; k++ {
				faces[k] = g.font
			}
		}
	}
	return faces
}

// inVisualOrder applies the rule L2 of Unicode's bidirectional algorithm.
func inVisualOrder(runs []run) []run {
	var highest bidi.Level
	for _, r := range runs {
		highest = max(highest, r.level)
	}
	for level := highest; level > 0; level-- {
		for start, end := 0, 0; start < len(runs); start = end + 1 {
			for end = start; end < len(runs) && runs[end].level >= level; {
				end++
			}
			slices.Reverse(runs[start:end])
		}
	}
	return runs
}
