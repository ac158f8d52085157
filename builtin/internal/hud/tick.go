package hud

import (
	stdimage "image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// tick is a white check mark, which the fonts lack.
var tick = sync.OnceValue(func() *scene.Texture {
	const side, radius = 64, 4.5
	corners := [3]mgl32.Vec2{{17, 33}, {28, 44}, {47, 21}}
	picture := stdimage.NewNRGBA(stdimage.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			p := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
			distance := min(distanceTo(p, corners[0], corners[1]), distanceTo(p, corners[1], corners[2]))
			picture.SetNRGBA(x, y, white.NRGBA(radius+0.5-distance))
		}
	}
	return scene.NewTexture(picture)
})

// distanceTo returns the distance from p to the line between a and b.
func distanceTo(p, a, b mgl32.Vec2) float32 {
	p, b = p.Sub(a), b.Sub(a)
	return p.Sub(b.Mul(mgl32.Clamp(p.Dot(b)/b.Dot(b), 0, 1))).Len()
}
