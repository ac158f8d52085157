package hud

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

func (e *element) itemHeight() float32 { return e.style().LineHeight() + 8 }

// itemAt returns the index of a list's item at a height in the window.
func (r row) itemAt(y float32) int {
	return max(0, min(r.items()-1, int((y-r.rect.Y+r.scroll)/r.itemHeight())))
}

func (h *hud) drawList(c *canvas.Canvas, r row, hot bool) {
	c.Fill(r.rect, 6, white.NRGBA(0.07))
	defer c.Clip(r.rect)()
	at, index := canvas.Rect{X: r.rect.X, Y: r.rect.Y - round(r.scroll), W: r.rect.W, H: r.itemHeight()}, 0
	for item := range strings.SplitSeq(r.text, "\n") {
		if at.Y > r.rect.Y+r.rect.H {
			break
		}
		if color := ink; at.Y+at.H > r.rect.Y {
			if fill := r.tint(0x2f74d0); index == int(r.value) {
				c.Fill(at, 6, fill.NRGBA(1))
				color = legibleOn(fill)
			} else if hot && index == r.itemAt(h.mouse.y) {
				c.Fill(at, 6, white.NRGBA(0.1))
			}
			drawCaption(c, canvas.Rect{X: at.X + 8, Y: at.Y, W: at.W - 16, H: at.H}, item, r.style(), 0, color)
		}
		at.Y, index = at.Y+at.H, index+1
	}
}

// choose picks a list's item and scrolls to it. It reports false if there is no such item.
func (h *hud) choose(r *row, index int) bool {
	if index < 0 || index >= r.items() {
		return false
	}
	top := float32(index) * r.itemHeight()
	r.scroll = mgl32.Clamp(r.scroll, top+r.itemHeight()-r.rect.H, top)
	h.change(r.element, float64(index))
	return true
}
