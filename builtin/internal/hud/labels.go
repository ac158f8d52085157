package hud

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// pin is where on the canvas a label points.
type pin struct {
	*element
	x, y, distance float32
}

// drawLabels draws the labels, nearer ones over those that are further away.
func (h *hud) drawLabels(c *canvas.Canvas) {
	if len(h.labels) == 0 {
		return
	}
	eye := h.view.Eye()
	var pins []pin
	for _, e := range h.labels {
		point, ok := e.point(h.client.Scene)
		if !ok || eye.Hide == scene.To(e.id) {
			continue
		}
		if x, y, ok := eye.Project(point, h.view.Width, h.view.Height); ok && c.Bounds().Contains(x, y) && !h.isOccluded(e, point, &eye) {
			pins = append(pins, pin{e, round(x), round(y), point.Sub(eye.Position()).Len()})
		}
	}
	slices.SortStableFunc(pins, func(a, b pin) int { return cmp.Compare(b.distance, a.distance) })
	for _, p := range pins {
		const stem, padX, padY = 22, 8, 3
		w, color := p.wrap(h.view.Width), p.tint(ink)
		lines := canvas.Rect{X: p.x - round(w.width/2), Y: p.y - stem - padY - w.height(), W: w.width, H: w.height()}
		drawCard(c, canvas.Rect{X: lines.X - padX, Y: lines.Y - padY, W: lines.W + 2*padX, H: lines.H + 2*padY}, 6)
		drawLines(c, lines, w, 0.5, color)
		c.Fill(canvas.Rect{X: p.x, Y: p.y - stem, W: 1, H: stem}, 0, color.NRGBA(0.7))
		dot := canvas.Rect{X: p.x - 2, Y: p.y - 2, W: 5, H: 5}
		c.Fill(dot.Inset(-1), 3.5, night.NRGBA(0.6))
		c.Fill(dot, 2.5, color.NRGBA(1))
	}
}

// isOccluded reports whether a label's point is too far away, or behind something other than its own object.
func (h *hud) isOccluded(e *element, point mgl32.Vec3, eye *camera.View) bool {
	s, way := h.client.Scene, point.Sub(eye.Position())
	if far := e.reach > 0 && way.Len() > e.reach; far || !e.occluded {
		return far
	}
	_, hidden := h.view.Rays.Cast(s, ray.Ray{From: eye.Position(), Direction: way, Reach: 0.999 * float64(way.Len()), Skip: func(p *scene.Placement) bool {
		return !p.IsWall() || eye.Hide == scene.To(p.ID) || s.Within(p.ID, e.id)
	}})
	return hidden
}

// point returns the place in the world that a label points to. ok is false if its
// object is absent or hidden.
func (e *element) point(s *scene.Scene) (point mgl32.Vec3, ok bool) {
	matrix, hidden, ok := s.Transform(e.id)
	if !ok || hidden {
		return point, false
	}
	o := s.Objects.Get(e.id)
	if mesh := s.Mesh(o.Mesh); mesh != nil && !e.hasOffset {
		scaled := matrix.Mul4(mgl32.Scale3D(o.Scale.Elem())).Mul4(mgl32.Translate3D(mesh.Origin.Elem()))
		// A label stays above the file's own pose, or it would bob with every step of a clip.
		if box := mesh.Extent().Transform(&scaled); box.Filled {
			up := s.Upright().Col(1)
			return box.Center().Add(up.Mul(up.Dot(box.Max.Sub(box.Center())))), true
		}
	}
	return mgl32.TransformCoordinate(e.offset, matrix), true
}
