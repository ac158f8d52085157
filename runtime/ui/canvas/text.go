package canvas

import (
	"image/color"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Style is how text looks.
type Style struct {
	Font Font
	// Size is the height of an em in canvas units, up to 1,000, or 0 for 14.
	Size  float32
	Color color.NRGBA
}

// These measures are in ems.
const (
	lineHeight = 1.35
	baseline   = 1.02
	boxAdvance = 0.6
)

func (s Style) size() float32 {
	if s.Size > 0 {
		return min(s.Size, 1000)
	}
	return 14
}

// LineHeight returns the distance from one line to the next.
func (s Style) LineHeight() float32 { return round(s.size() * lineHeight) }

// Measure returns the width of one line. It is the same at every scale.
func (s Style) Measure(text string) float32 {
	face := s.Font.typeface()
	var ems float32
	for _, r := range norm.NFC.String(text) {
		ems += face.glyph(r).advance
	}
	return ems * s.size()
}

// Wrap breaks text into lines that fit a width: at line ends, at spaces, and
// inside a word that is too long for a line. It returns one line at least.
func (s Style) Wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(norm.NFC.String(text), "\n") {
		rest := strings.TrimSuffix(paragraph, "\r")
		for more := true; more; more = rest != "" {
			end := s.fit(rest, width)
			if end == len(rest) {
				lines = append(lines, rest)
				break
			}
			if space := strings.LastIndexByte(rest[:end+1], ' '); space >= 0 && strings.Trim(rest[:space], " ") != "" {
				end = space
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(rest)
			}
			lines = append(lines, strings.TrimRight(rest[:end], " "))
			rest = strings.TrimLeft(rest[end:], " ")
		}
	}
	return lines
}

// Truncate returns text if it fits a width, or else its start and an ellipsis.
func (s Style) Truncate(text string, width float32) string {
	text = norm.NFC.String(text)
	if s.fit(text, width) == len(text) {
		return text
	}
	return text[:s.fit(text, width-s.Measure("…"))] + "…"
}

// fit returns how many bytes of text fit a width.
func (s Style) fit(text string, width float32) int {
	face := s.Font.typeface()
	var ems float32
	for i, r := range text {
		if ems += face.glyph(r).advance; ems*s.size() > width {
			return i
		}
	}
	return len(text)
}
