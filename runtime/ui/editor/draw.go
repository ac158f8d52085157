package editor

import (
	"image/color"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// reach is how many characters on each side of the cursor are laid out, at least.
const reach = 512

// line is the part of the text around the cursor, laid out.
type line struct {
	text  string
	first int
	// offsets has one in text for each character from first on, and one for the end.
	offsets  []int
	clusters []canvas.Cluster
}

func (ed *Editor) layOut(style canvas.Style) (l line) {
	l.first = max(0, ed.cursor/reach-1) * reach
	part := ed.text[l.first:min(len(ed.text), l.first+3*reach)]
	var text strings.Builder
	for rest := strings.ReplaceAll(string(part), "\n", "¶"); rest != ""; {
		n := norm.NFC.NextBoundaryInString(rest, true)
		for range rest[:n] {
			l.offsets = append(l.offsets, text.Len())
		}
		text.WriteString(norm.NFC.String(rest[:n]))
		rest = rest[n:]
	}
	l.text, l.offsets = text.String(), append(l.offsets, text.Len())
	l.clusters = style.Clusters(l.text)
	return l
}

func (l *line) offset(index int) int { return l.offsets[max(0, min(len(l.offsets)-1, index-l.first))] }

// x returns where the cursor is before the character with an index: at the end of the one before it.
func (l *line) x(index int) (x float32) {
	offset := l.offset(index)
	for i, c := range l.clusters {
		if i > 0 && c.Start >= offset {
			break
		}
		if x = c.X; c.RightToLeft != (c.Start < offset) {
			x += c.Width
		}
	}
	return x
}

// Draw draws the text in a box, moved so that the cursor shows. The cursor and the selection
// have the colour accent. The cursor does not blink, which would redraw the window.
func (ed *Editor) Draw(c *canvas.Canvas, box canvas.Rect, style canvas.Style, accent color.NRGBA) {
	const cursorWidth = 2
	defer c.Clip(box)()
	l, room := ed.layOut(style), box.W-cursorWidth
	cursor := l.x(ed.cursor)
	ed.scroll = max(0, min(ed.scroll, cursor, style.Measure(l.text)-room), cursor-room)
	x, y, height := box.X-ed.scroll, box.Y+(box.H-style.LineHeight())/2, style.LineHeight()
	from, to := ed.selection()
	shade := accent
	shade.A /= 3
	for _, cluster := range l.clusters {
		if cluster.Start >= l.offset(from) && cluster.Start < l.offset(to) {
			c.Fill(canvas.Rect{X: x + cluster.X, Y: y, W: cluster.Width, H: height}, 0, shade)
		}
	}
	c.Text(x, y, l.text, style)
	c.Fill(canvas.Rect{X: x + cursor, Y: y, W: cursorWidth, H: height}, 0, accent)
}

// Point puts the cursor at some distance from the left of the box that Draw was given.
func (ed *Editor) Point(x float32, style canvas.Style, selecting bool) {
	l := ed.layOut(style)
	best, nearest := ed.cursor, float32(-1)
	for i := l.first; i < l.first+len(l.offsets); i++ {
		off := l.x(i) - ed.scroll - x
		if off = max(off, -off); (nearest < 0 || off < nearest) && (i == len(ed.text) || !unicode.IsMark(ed.text[i])) {
			best, nearest = i, off
		}
	}
	ed.move(best, selecting)
}
