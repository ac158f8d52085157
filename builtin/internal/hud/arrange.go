package hud

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// scrollRoom is the width that a group keeps for its scroll bar.
const scrollRoom = 10

// box is an element with the size that it would like.
type box struct {
	*element
	width, height float32
	// A group's members fill a grid whose columns and rows have these sizes.
	members         []box
	widths, heights []float32
}

func total(sizes []float32) (sum float32) {
	for _, size := range sizes {
		sum += size + gap
	}
	return max(0, sum-gap)
}

// arrange places a panel with some elements, and the members of the groups among them. It
// returns how far the panel is scrolled.
func (h *hud) arrange(p *panel, elements []*element, members map[*element][]*element) float32 {
	var note func(elements []*element, depth int)
	note = func(elements []*element, depth int) {
		for _, e := range elements {
			p.backed, p.solid = p.backed || e.kind != image && e.kind != drawing && e.kind != group, p.solid || e.kind.isWidget() || e.modal
			if e.modal {
				p.modal = e
			}
			if depth == maxDepth {
				delete(members, e)
			}
			note(members[e], depth+1)
		}
	}
	note(elements, 0)
	var pad mgl32.Vec2
	if p.backed {
		pad = mgl32.Vec2{padX, padY}
	}
	area := h.area().Inset(margin)
	all := h.grid(elements, 1, max(1, area.W-2*pad.X()), members)
	height := all.height + 2*pad.Y()
	p.rect = canvas.Rect{W: all.width + 2*pad.X(), H: min(height, area.H)}
	p.rect.X = round(area.X + (area.W-p.rect.W)*p.across() + p.x)
	p.rect.Y = round(area.Y + (area.H-p.rect.H)*p.down() + p.y)
	if p.down() == 0.5 && p.rect.H <= area.H-reserved {
		p.rect.Y -= reserved / 2 // the middle of the window, where a crosshair belongs
	}
	p.overflow = height - p.rect.H
	scroll := mgl32.Clamp(h.scrolls[p.spot], 0, p.overflow)
	p.place(&all, canvas.Rect{X: p.rect.X + pad.X(), Y: p.rect.Y + pad.Y() - round(scroll), W: all.width}, p.rect)
	return scroll
}

// grid measures some elements in a number of columns, given room across.
func (h *hud) grid(elements []*element, columns int, room float32, members map[*element][]*element) (b box) {
	b.widths = make([]float32, max(1, min(columns, len(elements))))
	for line := range slices.Chunk(elements, len(b.widths)) {
		var height float32
		for column, e := range line {
			member := box{}
			if e.kind == group {
				member = h.grid(members[e], cmp.Or(e.columns, len(members[e])), room, members)
				if limit := e.extent[1]; limit > 0 && member.height > limit {
					member.width, member.height = member.width+scrollRoom, limit
				}
				member.width = min(room, cmp.Or(e.width, member.width))
			} else {
				member.width, member.height = h.measure(e, room)
			}
			member.element = e
			b.members, b.widths[column], height = append(b.members, member), max(b.widths[column], member.width), max(height, member.height)
		}
		b.heights = append(b.heights, height)
	}
	b.width, b.height = total(b.widths), total(b.heights)
	return b
}

// place adds the rows of a grid. Its columns share any spare width.
func (p *panel) place(b *box, at, visible canvas.Rect) {
	spare, cell := (at.W-total(b.widths))/float32(len(b.widths)), at
	for i := range b.members {
		member, column := &b.members[i], i%len(b.widths)
		if column == 0 && i > 0 {
			cell.X, cell.Y = at.X, cell.Y+cell.H+gap
		}
		cell.W, cell.H = b.widths[column]+spare, b.heights[i/len(b.widths)]
		r := row{element: member.element, rect: canvas.Rect{W: min(member.width, cell.W), H: member.height}}
		if !r.kind.hasTexture() && r.kind != drawing && r.width == 0 {
			r.rect.W = cell.W
		}
		r.rect.X, r.rect.Y = round(cell.X+(cell.W-r.rect.W)*p.align()), cell.Y+round((cell.H-r.rect.H)/2)
		switch r.visible = visible; r.kind {
		case group:
			r.overflow = total(member.heights) - r.rect.H
		case list:
			r.overflow = max(0, float32(r.items())*r.itemHeight()-r.rect.H)
		}
		r.scroll = mgl32.Clamp(r.scroll, 0, r.overflow)
		if p.rows = append(p.rows, r); r.kind == group {
			inner, shown := r.rect, visible
			if r.overflow > 0 {
				inner.Y, inner.W, shown = inner.Y-round(r.scroll), inner.W-scrollRoom, visible.Intersect(r.rect.Inset(-gap/2))
			}
			p.place(member, inner, shown)
		}
		cell.X += cell.W + gap
	}
}

// rowOf returns where an element is, if it shows.
func (h *hud) rowOf(e *element) (*panel, *row) {
	h.layOut()
	for _, p := range h.panels {
		for i := range p.rows {
			if p.rows[i].element == e {
				return p, &p.rows[i]
			}
		}
	}
	return nil, nil
}

// reveal scrolls whatever holds an element until that shows.
func (h *hud) reveal(e *element) {
	outside := func(inner, outer canvas.Rect) float32 {
		return min(inner.Y-outer.Y, max(0, inner.Y+inner.H-outer.Y-outer.H))
	}
	for above := h.parentOf(e); ; above = h.parentOf(above) {
		p, r := h.rowOf(e)
		_, holder := h.rowOf(above)
		if h.stale = true; r == nil {
			return
		}
		if holder == nil {
			h.scrolls[p.spot] += outside(r.rect, p.rect.Inset(padY))
			return
		}
		above.scroll += outside(r.rect, holder.rect)
	}
}
