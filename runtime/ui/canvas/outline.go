package canvas

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/text/unicode/norm"
)

// Outlines returns the closed outlines of each glyph of one line, in canvas units from the start of its baseline.
func (s Style) Outlines(text string) (glyphs [][][]Point) {
	const stepsInCurve = 5
	for _, g := range s.Font.glyphs(norm.NFC.String(text), nil) {
		if g.blank || g.font == nil {
			continue
		}
		outline, _ := g.font.GlyphDataOutline(g.index)
		var contours [][]Point
		var pen Point
		for _, segment := range outline.Segments {
			controls := []Point{pen}
			for _, p := range segment.ArgsSlice() {
				em := float32(g.font.Upem())
				pen = Point{(g.x + g.dx + p.X/em) * s.size(), -(g.dy + p.Y/em) * s.size()}
				controls = append(controls, pen)
			}
			if segment.Op == opentype.SegmentOpMoveTo || contours == nil {
				contours = append(contours, nil)
			}
			last := &contours[len(contours)-1]
			for step := 1; step < stepsInCurve && len(controls) > 2; step++ {
				*last = append(*last, alongCurve(slices.Clone(controls), float32(step)/stepsInCurve))
			}
			*last = append(*last, pen)
		}
		glyphs = append(glyphs, contours)
	}
	return glyphs
}

// alongCurve returns a point of a Bézier curve, by de Casteljau's method.
func alongCurve(p []Point, t float32) Point {
	for n := len(p) - 1; n > 0; n-- {
		for i := range n {
			p[i] = Point{p[i].X + (p[i+1].X-p[i].X)*t, p[i].Y + (p[i+1].Y-p[i].Y)*t}
		}
	}
	return p[0]
}

// Triangulate fills what some closed outlines wind around, holes excepted. It cuts that into
// level strips at every corner, so its work grows with the square of their number.
func Triangulate(contours [][]Point) (triangles [][3]Point) {
	type edge struct {
		top, bottom Point
		winding     int
	}
	var edges []edge
	var levels []float32
	for _, contour := range contours {
		for i, from := range contour {
			if to := contour[(i+1)%len(contour)]; from.Y < to.Y {
				edges = append(edges, edge{from, to, 1})
			} else if from.Y > to.Y {
				edges = append(edges, edge{to, from, -1})
			}
			levels = append(levels, from.Y)
		}
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	at := func(e edge, y float32) Point {
		if y == e.bottom.Y {
			return e.bottom
		}
		return Point{e.top.X + (e.bottom.X-e.top.X)*(y-e.top.Y)/(e.bottom.Y-e.top.Y), y}
	}
	var crossing []edge
	for i := 1; i < len(levels); i++ {
		top, bottom := levels[i-1], levels[i]
		crossing = slices.DeleteFunc(append(crossing[:0], edges...), func(e edge) bool { return e.top.Y > top || e.bottom.Y < bottom })
		slices.SortFunc(crossing, func(a, b edge) int {
			return cmp.Compare(at(a, top).X+at(a, bottom).X, at(b, top).X+at(b, bottom).X)
		})
		var left edge
		winding := 0
		for _, e := range crossing {
			if winding == 0 {
				left = e
			}
			if winding += e.winding; winding == 0 {
				triangles = append(triangles, [3]Point{at(left, top), at(left, bottom), at(e, bottom)}, [3]Point{at(left, top), at(e, bottom), at(e, top)})
			}
		}
	}
	return triangles
}
