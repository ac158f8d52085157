package canvas

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-text/typesetting/segmenter"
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
	var scratch [64]placed
	return width(s.Font.glyphs(norm.NFC.String(text), scratch[:0])) * s.size()
}

// Cluster is characters that show as one, such as a letter with its accents.
type Cluster struct {
	// Start and End are offsets in the text. X and Width are in canvas units.
	Start, End  int
	X, Width    float32
	RightToLeft bool
}

// Clusters returns those of one line, in the order of the text, which must be in Unicode's form NFC.
func (s Style) Clusters(text string) (clusters []Cluster) {
	for _, g := range s.Font.glyphs(text, nil) {
		if n := len(clusters); n == 0 || clusters[n-1].Start != g.start {
			clusters = append(clusters, Cluster{Start: g.start, X: g.x * s.size(), RightToLeft: g.rightToLeft})
		}
		clusters[len(clusters)-1].Width += g.advance * s.size()
	}
	slices.SortFunc(clusters, func(a, b Cluster) int { return a.Start - b.Start })
	for i, end := len(clusters)-1, len(text); i >= 0; i-- {
		clusters[i].End, end = end, clusters[i].Start
	}
	return clusters
}

// fitting returns how many clusters fit a width.
func fitting(clusters []Cluster, width float32) int {
	const rounding = 1e-3
	for i, c := range clusters {
		if width -= c.Width; width < -rounding {
			return i
		}
	}
	return len(clusters)
}

// Wrap breaks text into lines that fit a width: at line ends, where Unicode allows, and
// inside a word that is too long for a line. It returns one line at least.
func (s Style) Wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(norm.NFC.String(text), "\n") {
		paragraph = strings.TrimSuffix(paragraph, "\r")
		rest := s.Clusters(paragraph)
		if fitting(rest, width) == len(rest) {
			lines = append(lines, paragraph)
			continue
		}
		for allowed := breaks(paragraph); len(rest) > 0; {
			start, n := rest[0].Start, max(1, fitting(rest, width))
			for n < len(rest) && paragraph[rest[n].Start:rest[n].End] == " " {
				n++
			}
			for end := n; end > 0 && n < len(rest); end-- {
				if allowed[rest[end].Start] {
					if strings.Trim(paragraph[start:rest[end].Start], " ") != "" {
						n = end
					}
					break
				}
			}
			lines, rest = append(lines, strings.TrimRight(paragraph[start:rest[n-1].End], " ")), rest[n:]
		}
	}
	return lines
}

// breaks says, for each offset in a paragraph, whether a line may start there.
func breaks(paragraph string) []bool {
	var offsets []int
	for i := range paragraph {
		offsets = append(offsets, i)
	}
	allowed := make([]bool, len(paragraph))
	var s segmenter.Segmenter
	s.Init([]rune(paragraph))
	for lines := s.LineIterator(); lines.Next(); {
		allowed[offsets[lines.Line().Offset]] = true
	}
	return allowed
}

// Truncate returns text if it fits a width, or else its start and an ellipsis.
func (s Style) Truncate(text string, width float32) string {
	if text = norm.NFC.String(text); s.Measure(text) <= width {
		return text
	}
	clusters := s.Clusters(text)
	if n := fitting(clusters, width-s.Measure("…")); n < len(clusters) {
		return text[:clusters[n].Start] + "…"
	}
	return text
}
