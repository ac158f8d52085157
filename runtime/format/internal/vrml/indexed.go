package vrml

import (
	"cmp"
	"fmt"
	"image/color"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// per is what each value of an attribute belongs to.
type per int

const (
	perShape per = iota
	// perFace is also for whole polylines.
	perFace
	perSegment
	// perCorner takes values in turn, whatever vertices the corners have.
	perCorner
	// perVertex has an index laid out like coordIndex, or else uses that.
	perVertex
)

// site is a corner, counted in each way that a binding may count.
type site struct {
	face, segment, corner int
	// slot is the place in coordIndex, and vertex is the index there.
	slot, vertex int
}

// attribute is normals, colours or texture coordinates, and how they are bound.
type attribute[T any] struct {
	values []T
	per    per
	index  indices
	// cycle starts the values over when they run out.
	cycle bool
	// short is set once a value was missing.
	short bool
}

func (a *attribute[T]) at(s site, otherwise T) T {
	if len(a.values) == 0 {
		return otherwise
	}
	i := [...]int{0, s.face, s.segment, s.corner, s.vertex}[a.per]
	if len(a.index) > 0 {
		if a.per == perVertex {
			i = s.slot
		}
		if i >= len(a.index) {
			a.short = true
			return otherwise
		}
		i = int(a.index[i])
	}
	if a.cycle {
		i %= len(a.values)
	}
	if i < 0 || i >= len(a.values) {
		a.short = true
		return otherwise
	}
	return a.values[i]
}

// indexed is the faces or polylines that the geometry nodes of both versions
// come down to.
type indexed struct {
	coordinates
	// index ends each face or polyline with -1, which the last may leave out.
	index   indices
	normals attribute[mgl32.Vec3]
	uvs     attribute[mgl32.Vec2]
	colors  attribute[color.NRGBA]

	clockwise bool
	crease    float64
	// textured asks for texture coordinates even if there are none.
	textured bool
}

// runs yields the first slot and the vertices of each face or polyline.
func (g *indexed) runs() iter.Seq2[int, indices] {
	return func(yield func(int, indices) bool) {
		for start, end := 0, 0; start < len(g.index); start = end + 1 {
			for end = start; end < len(g.index) && g.index[end] >= 0; {
				end++
			}
			if end > start && !yield(start, g.index[start:end]) {
				return
			}
		}
	}
}

// check returns the number of elements, where a run of least vertices makes one.
func (w *world) check(n *node, g *indexed, least int, what string) (count int, ok bool) {
	if len(g.points) == 0 || len(g.index) == 0 || w.fail(n, w.job.Work(len(g.index))) {
		return 0, false
	}
	if last := slices.Max(g.index); int(last) >= len(g.points) {
		w.fail(n, fmt.Errorf("coordIndex names vertex %d, but the last is %d", last, len(g.points)-1))
	}
	for _, run := range g.runs() {
		count += max(0, len(run)-least+1)
	}
	return count, !w.fail(n, w.job.Fit(count, what))
}

func (w *world) warnShort(n *node, g *indexed) {
	// VRML 1.0 defines that missing normals are computed.
	if g.colors.short || g.uvs.short || g.normals.short && !n.doc.vrml1 {
		w.job.Warn(n.place(), "a shape has too few colours, normals or texture coordinates, or indices to them")
	}
}

func (w *world) faces(n *node, g *indexed) *scene.Mesh {
	count, ok := w.check(n, g, 3, "triangles")
	if !ok {
		return nil
	}
	m := &scene.Mesh{Positions: g.points, Origin: g.origin}
	faces := build.Faces{Job: w.job, Mesh: m, Normals: true, UVs: len(g.uvs.values) > 0, Colors: len(g.colors.values) > 0}
	if w.fail(n, faces.Reserve(count)) {
		return nil
	}
	var s site
	var corners []build.Corner
	for start, run := range g.runs() {
		corners = corners[:0]
		for i, v := range run {
			s.slot, s.vertex, s.segment = start+i, int(v), s.face
			corners = append(corners, build.Corner{
				Vertex: v, Normal: g.normals.at(s, mgl32.Vec3{}), UV: g.uvs.at(s, mgl32.Vec2{}), Color: g.colors.at(s, build.White),
			})
			s.corner++
		}
		if s.face++; g.clockwise {
			slices.Reverse(corners[1:])
		}
		if w.fail(n, faces.Add(corners)) {
			return nil
		}
	}
	if g.textured && !faces.UVs {
		m.CornerUVs = boxUVs(m)
	}
	w.warnShort(n, g)
	w.fail(n, build.Shade(w.job, m, g.crease, nil))
	return m
}

// boxUVs is the default mapping: S runs from 0 to 1 along the longest side of
// the bounding box, and T at the same scale along the second longest.
func boxUVs(m *scene.Mesh) []mgl32.Vec2 {
	_, box, _ := m.Measure()
	size, axes := box.Max.Sub(box.Min), []int{0, 1, 2}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(size[b], size[a]) })
	list := make([]mgl32.Vec2, 0, 3*len(m.Triangles))
	for _, t := range m.Triangles {
		for _, v := range t {
			p := m.Positions[v].Sub(box.Min)
			list = append(list, mgl32.Vec2{p[axes[0]], p[axes[1]]}.Mul(1/cmp.Or(size[axes[0]], 1)))
		}
	}
	return list
}

func (w *world) lines(n *node, g *indexed) *scene.Mesh {
	count, ok := w.check(n, g, 2, "lines")
	if !ok {
		return nil
	}
	m := &scene.Mesh{Origin: g.origin, Lines: make([][2]int32, 0, count)}
	colored := len(g.colors.values) > 0
	if !colored {
		m.Positions = g.points
	}
	var s site
	// Colours belong to vertices, so a coloured line needs its own.
	end := func(slot int, fresh bool) int32 {
		if s.slot, s.vertex = slot, int(g.index[slot]); !colored {
			return g.index[slot]
		}
		if fresh {
			m.Positions, m.Colors = append(m.Positions, g.points[s.vertex]), append(m.Colors, g.colors.at(s, build.White))
		}
		return int32(len(m.Positions) - 1)
	}
	for start, run := range g.runs() {
		for i := range len(run) - 1 {
			from := end(start+i, i == 0 || g.colors.per == perSegment)
			s.corner++
			m.Lines = append(m.Lines, [2]int32{from, end(start+i+1, true)})
			s.segment++
		}
		s.corner++
		s.face++
	}
	w.warnShort(n, g)
	build.DropMissing(m)
	return m
}

// dots makes a point of each vertex, whose colours are bound per corner.
func (w *world) dots(n *node, g *indexed) *scene.Mesh {
	if w.fail(n, cmp.Or(w.job.Fit(len(g.points), "points"), w.job.Work(len(g.points)))) {
		return nil
	}
	m := &scene.Mesh{Positions: g.points, Origin: g.origin, Points: make([]int32, len(g.points))}
	for i := range m.Points {
		if m.Points[i] = int32(i); len(g.colors.values) > 0 {
			m.Colors = append(m.Colors, g.colors.at(site{corner: i}, build.White))
		}
	}
	w.warnShort(n, g)
	build.DropMissing(m)
	return m
}
