package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/norm"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Quad is a rectangle in device pixels, ready for a renderer.
type Quad struct {
	// Shape is the whole rectangle, and Visible the part that is not clipped.
	Shape, Visible Rect
	// Glyph, unless empty, is the part of the atlas that masks the shape.
	Glyph Rect
	// Stroke is the width of a border, or 0 for a filled shape.
	Radius, Stroke float32
	// Corners, unless it is 0, makes it a line with round ends (2) or a triangle (3). Shape
	// then has the first two corners, Glyph starts with the third, and Radius is half a line's width.
	Corners float32
	Color   color.NRGBA
}

const (
	atlasSide = 1024
	// maxGlyph is the largest em that is rasterised, in pixels. Larger text is stretched.
	maxGlyph = 256
	// phases is the number of places between two pixels where a glyph can start.
	phases = 3
)

// Atlas turns canvases into quads, and keeps the pictures of their glyphs.
type Atlas struct {
	// Image holds the glyphs.
	Image *image.Alpha
	// Dirty is the part of Image that has changed. Whoever copies it resets it.
	Dirty image.Rectangle

	places map[glyphKey]glyphPlace
	// pen is where the next glyph goes, on a shelf that ends at bottom.
	pen    image.Point
	bottom int

	raster vector.Rasterizer
	quads  []Quad
	image  *scene.Texture
	draw   func([]Quad, *scene.Texture)
}

type glyphKey struct {
	font  *font.Face
	index font.GID
	// size is the em, in 64ths of a pixel.
	size  int
	phase int
}

type glyphPlace struct {
	// offset leads from the glyph's origin to the corner of its picture.
	offset image.Point
	area   image.Rectangle
}

// NewAtlas returns an empty atlas.
func NewAtlas() *Atlas {
	return &Atlas{Image: image.NewAlpha(image.Rect(0, 0, atlasSide, atlasSide)), places: map[glyphKey]glyphPlace{}}
}

// Layout passes all of c to draw, in runs of quads that show one image or none.
// A run is valid, and so are its glyphs, only during that call: a full atlas is
// emptied and used again.
func (a *Atlas) Layout(c *Canvas, draw func(quads []Quad, image *scene.Texture)) {
	a.draw = draw
	for _, it := range c.items {
		if it.image != a.image {
			a.flush()
			a.image = it.image
		}
		clip := snap(it.clip, c.Scale)
		if it.text != "" {
			a.text(it, clip, c.Scale)
			continue
		}
		if p := it.points; it.corners > 0 {
			a.add(Quad{
				Shape: Rect{p[0].X * c.Scale, p[0].Y * c.Scale, p[1].X * c.Scale, p[1].Y * c.Scale}, Glyph: Rect{X: p[2].X * c.Scale, Y: p[2].Y * c.Scale},
				Radius: it.radius * c.Scale, Corners: float32(it.corners), Color: it.color,
			}, clip)
			continue
		}
		q := Quad{Shape: snap(it.rect, c.Scale), Color: it.color}
		q.Radius = max(0, min(it.radius*c.Scale, q.Shape.W/2, q.Shape.H/2))
		if it.stroke > 0 {
			q.Stroke = max(1, round(it.stroke*c.Scale))
		}
		a.add(q, clip)
	}
	a.flush()
	a.draw, a.image = nil, nil
}

func (a *Atlas) add(q Quad, clip Rect) {
	if q.Visible = clip; q.Corners == 0 {
		q.Visible = q.Shape.Intersect(clip)
	}
	if !q.Visible.Empty() {
		a.quads = append(a.quads, q)
	}
}

func (a *Atlas) flush() {
	if len(a.quads) > 0 {
		a.draw(a.quads, a.image)
		a.quads = a.quads[:0]
	}
}

func (a *Atlas) text(it item, clip Rect, scale float32) {
	em := it.size * scale
	stretch := max(1, em/maxGlyph)
	start, base := round(it.rect.X*scale), round(it.rect.Y*scale)+round(em*baseline)
	var scratch [64]placed
	for _, g := range it.font.glyphs(norm.NFC.String(it.text), scratch[:0]) {
		switch x, y := start+(g.x+g.dx)*em, base-round(g.dy*em); {
		case x-em > clip.X+clip.W:
			return
		case g.blank || x+(g.advance+1)*em < clip.X:
		case g.font == nil:
			box := snap(Rect{x + 0.08*em, y - 0.72*em, 0.44 * em, 0.72 * em}, 1)
			a.add(Quad{Shape: box, Stroke: max(1, round(em/14)), Color: it.color}, clip)
		default:
			left := float32(math.Floor(float64(x)))
			p := a.place(glyphKey{g.font, g.index, int(em / stretch * 64), int((x - left) * phases)})
			w, h := float32(p.area.Dx()), float32(p.area.Dy())
			a.add(Quad{
				Shape: Rect{left + float32(p.offset.X)*stretch, y + float32(p.offset.Y)*stretch, w * stretch, h * stretch},
				Glyph: Rect{float32(p.area.Min.X), float32(p.area.Min.Y), w, h},
				Color: it.color,
			}, clip)
		}
	}
}

// place returns where a glyph is, and rasterises it if it is new.
func (a *Atlas) place(key glyphKey) glyphPlace {
	if p, ok := a.places[key]; ok {
		return p
	}
	outline, box := key.outline()
	if box.Empty() || box.Dx() > atlasSide || box.Dy() > atlasSide {
		return glyphPlace{} // a few characters are many ems wide
	}
	p := glyphPlace{box.Min, a.reserve(box.Size())}
	at := func(v font.SegmentPoint) (x, y float32) {
		return v.X - float32(box.Min.X) + float32(key.phase)/phases, v.Y - float32(box.Min.Y)
	}
	a.raster.Reset(box.Dx(), box.Dy())
	for _, s := range outline {
		x, y := at(s.Args[0])
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			a.raster.MoveTo(x, y)
		case opentype.SegmentOpLineTo:
			a.raster.LineTo(x, y)
		case opentype.SegmentOpQuadTo:
			toX, toY := at(s.Args[1])
			a.raster.QuadTo(x, y, toX, toY)
		case opentype.SegmentOpCubeTo:
			viaX, viaY := at(s.Args[1])
			toX, toY := at(s.Args[2])
			a.raster.CubeTo(x, y, viaX, viaY, toX, toY)
		}
	}
	a.raster.Draw(a.Image, p.area, image.Opaque, image.Point{})
	a.Dirty = a.Dirty.Union(p.area)
	a.places[key] = p
	return p
}

// outline returns the glyph's outline in pixels, with y down, and a box around it.
func (k glyphKey) outline() (segments []font.Segment, box image.Rectangle) {
	outline, _ := k.font.GlyphDataOutline(k.index)
	scale := float32(k.size) / 64 / float32(k.font.Upem())
	for i := range outline.Segments {
		points := outline.Segments[i].ArgsSlice()
		for j, p := range points {
			points[j] = font.SegmentPoint{X: p.X * scale, Y: -p.Y * scale}
			x, y := float64(points[j].X), float64(points[j].Y)
			// The margin takes the phase, and keeps neighbours out of a stretched glyph.
			box = box.Union(image.Rect(int(math.Floor(x))-1, int(math.Floor(y))-1, int(math.Ceil(x))+2, int(math.Ceil(y))+1))
		}
	}
	return outline.Segments, box
}

func (a *Atlas) reserve(size image.Point) image.Rectangle {
	if a.pen.X+size.X > atlasSide {
		a.pen = image.Pt(0, a.bottom)
	}
	if a.pen.Y+size.Y > atlasSide {
		a.flush()
		clear(a.places)
		clear(a.Image.Pix)
		a.pen, a.bottom = image.Point{}, 0
	}
	area := image.Rectangle{a.pen, a.pen.Add(size)}
	a.pen.X, a.bottom = area.Max.X, max(a.bottom, area.Max.Y)
	return area
}

// snap scales r to whole pixels. A hairline stays one pixel wide.
func snap(r Rect, scale float32) Rect {
	x, y := round(r.X*scale), round(r.Y*scale)
	return Rect{x, y, max(1, round((r.X+r.W)*scale)-x), max(1, round((r.Y+r.H)*scale)-y)}
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }
