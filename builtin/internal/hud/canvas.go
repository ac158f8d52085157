package hud

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

const (
	// maxShapes bounds the lines, triangles, characters and so on in all of a server's canvases.
	maxShapes  = 65536
	maxCorners = 256
)

// shapes is what has been drawn on a canvas.
type shapes struct {
	list []shape
	cost int
}

// shape draws itself, given the canvas's top left corner.
type shape func(c *canvas.Canvas, at canvas.Point)

func (h *hud) canvasHandlers() []client.Handler {
	return []client.Handler{
		{Func: h.canvas, Spec: client.Spec{
			Name: "hud.canvas", Format: "s?ff", Args: "name width height",
			Help: "shows a [canvas](hud.md#canvases), or with no size one that covers the window. If it is there, the next commit empties it.",
		}},
		{Func: h.paint(2, polyline), Spec: client.Spec{
			Name: "hud.line", Format: "s[nfi?ff", Args: "name points color opacity width", Flags: client.Staged,
			Help: "draws a line through some points, each an x and a y, on a canvas.",
		}},
		{Func: h.paint(2, polygon), Spec: client.Spec{
			Name: "hud.polygon", Format: "s[nfi?f", Args: "name points color opacity", Flags: client.Staged,
			Help: "fills the shape with those corners.",
		}},
		{Func: h.paint(2, rectangle), Spec: client.Spec{
			Name: "hud.rect", Format: "s[nfi?fff", Args: "name rect color opacity radius border", Flags: client.Staged,
			Help: "fills a rectangle `[x y width height]`, or draws only a border of some width. A radius rounds its corners, up to a circle.",
		}},
		{Func: h.paint(3, writing), Spec: client.Spec{
			Name: "hud.write", Format: "s[nfsi?fff", Args: "name at text color opacity size align", Flags: client.Staged,
			Help: "writes a line of text whose top is at `[x y]`. `align` is 0 to start there, 0.5 to centre it and 1 to end there.",
		}},
		{Func: h.paint(3, picture), Spec: client.Spec{
			Name: "hud.blit", Format: "s[nfi?if", Args: "name rect texture color opacity", Flags: client.Staged,
			Help: "draws a texture over a rectangle, tinted by a colour.",
		}},
	}
}

func (h *hud) canvas(c *client.Call) error {
	width, widthErr := arg.Number(c, 1, "the width", 0, maxLength)
	height, heightErr := arg.Number(c, 2, "the height", 0, maxLength)
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return err
	}
	if (width == 0) != (height == 0) {
		return errors.New("give both a width and a height, or neither")
	}
	if err := h.put(c, content{kind: drawing, extent: [2]float32{width, height}}); err != nil {
		return err
	}
	if e := h.find(c.Server, c.Text(0)); e.shapes == nil {
		e.shapes = &shapes{}
	}
	return h.stageOn(c, func(s *shapes) error {
		*s = shapes{}
		return nil
	})
}

// stageOn stages a change to the canvas that argument 0 names, so that no frame shows half a picture.
func (h *hud) stageOn(c *client.Call, change func(*shapes) error) error {
	e := h.find(c.Server, c.Text(0))
	if e == nil || e.kind != drawing {
		return fmt.Errorf("there is no canvas %q", client.Abbreviate(c.Text(0)))
	}
	drawn := e.shapes
	return c.Stage(func(s *scene.Scene) error {
		if s != h.client.Scene { // a preview
			return nil
		}
		return change(drawn)
	})
}

// paint returns the handler for a shape whose colour is one argument, and whose opacity is the next.
func (h *hud) paint(colorArg int, read func(*client.Call, color.NRGBA) (s shape, cost int, err error)) func(*client.Call) error {
	return func(c *client.Call) (err error) {
		rgb, opacity := white, float32(1)
		if c.Len() > colorArg {
			rgb, err = arg.Color(c, colorArg)
		}
		if err == nil && c.Len() > colorArg+1 {
			opacity, err = arg.Number(c, colorArg+1, "the opacity", 0, 1)
		}
		if err != nil {
			return err
		}
		one, cost, err := read(c, rgb.NRGBA(opacity))
		if err != nil {
			return err
		}
		sheet := h.sheet(c.Server)
		return h.stageOn(c, func(s *shapes) error {
			if sheet.shapes+cost > maxShapes && sheet.recount()+cost > maxShapes {
				return fmt.Errorf("more than the limit of %d shapes; hud.canvas empties a canvas", maxShapes)
			}
			s.list, s.cost, sheet.shapes = append(s.list, one), s.cost+cost, sheet.shapes+cost
			return nil
		})
	}
}

// recount takes what has been emptied or removed out of a sheet's count of shapes.
func (s *sheet) recount() int {
	s.shapes = 0
	for _, e := range s.elements {
		if e.shapes != nil {
			s.shapes += e.shapes.cost
		}
	}
	return s.shapes
}

func readPoints(c *client.Call, least, most int) ([]canvas.Point, error) {
	values := c.Floats(1)
	if len(values)%2 != 0 || len(values) < 2*least || len(values) > 2*most {
		return nil, fmt.Errorf("the array needs from %d to %d pairs of numbers, and has %d numbers", least, most, len(values))
	}
	points := make([]canvas.Point, len(values)/2)
	for i := range points {
		const far = 100 * maxLength
		points[i] = canvas.Point{X: max(-far, min(far, values[2*i])), Y: max(-far, min(far, values[2*i+1]))}
	}
	return points, nil
}

func shifted(p, by canvas.Point) canvas.Point { return canvas.Point{X: p.X + by.X, Y: p.Y + by.Y} }

func rectAt(corner, size, by canvas.Point) canvas.Rect {
	return canvas.Rect{X: corner.X + by.X, Y: corner.Y + by.Y, W: size.X, H: size.Y}
}

func polyline(c *client.Call, ink color.NRGBA) (shape, int, error) {
	points, err := readPoints(c, 2, maxShapes)
	width, widthErr := arg.Number(c, 4, "the width", 0, 1000)
	return func(to *canvas.Canvas, at canvas.Point) {
		for i, p := range points[1:] {
			to.Line(shifted(points[i], at), shifted(p, at), cmp.Or(width, 2), ink)
		}
	}, len(points), cmp.Or(err, widthErr)
}

func polygon(c *client.Call, ink color.NRGBA) (shape, int, error) {
	points, err := readPoints(c, 3, maxCorners)
	triangles := canvas.Triangulate([][]canvas.Point{points})
	return func(to *canvas.Canvas, at canvas.Point) {
		for _, t := range triangles {
			to.Triangle([3]canvas.Point{shifted(t[0], at), shifted(t[1], at), shifted(t[2], at)}, ink)
		}
	}, 1 + len(triangles), err
}

func rectangle(c *client.Call, ink color.NRGBA) (shape, int, error) {
	points, err := readPoints(c, 2, 2)
	radius, radiusErr := arg.Number(c, 4, "the radius", 0, maxLength)
	border, borderErr := arg.Number(c, 5, "the border", 0, maxLength)
	return func(to *canvas.Canvas, at canvas.Point) {
		r := rectAt(points[0], points[1], at)
		if radius := min(radius, r.W/2, r.H/2); border > 0 {
			to.Stroke(r, radius, border, ink)
		} else {
			to.Fill(r, radius, ink)
		}
	}, 1, cmp.Or(err, radiusErr, borderErr)
}

func writing(c *client.Call, ink color.NRGBA) (shape, int, error) {
	points, err := readPoints(c, 1, 1)
	size, sizeErr := arg.Number(c, 5, "the size", 0, maxFontSize)
	align, alignErr := arg.Number(c, 6, "the alignment", 0, 1)
	line, style := c.Text(2), canvas.Style{Size: round(cmp.Or(size, 15)), Color: ink}
	if len(line) > maxText {
		err = fmt.Errorf("the text is longer than the limit of %d KiB", maxText>>10)
	}
	return func(to *canvas.Canvas, at canvas.Point) {
		to.Text(at.X+points[0].X-align*style.Measure(line), at.Y+points[0].Y, line, style)
	}, 1 + len(line), cmp.Or(err, sizeErr, alignErr)
}

func picture(c *client.Call, tint color.NRGBA) (shape, int, error) {
	points, err := readPoints(c, 2, 2)
	s, id := c.Client.Scene, c.Int(2)
	return func(to *canvas.Canvas, at canvas.Point) {
		to.Image(rectAt(points[0], points[1], at), s.Texture(id), tint)
	}, 1, err
}

func drawShapes(c *canvas.Canvas, e *element, r canvas.Rect) {
	defer c.Clip(r)()
	for _, draw := range e.shapes.list {
		draw(c, canvas.Point{X: r.X, Y: r.Y})
	}
}
