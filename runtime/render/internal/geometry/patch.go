package geometry

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// PatchSize returns the number of consecutive triangles in a patch. A mesh with few has
// small patches, since its triangles tend to be large and far apart.
func (l *Layout) PatchSize() int { return max(2, min(64, len(l.triangles)/4096)) }

// Patch describes some triangles well enough to bound the pixels that they cover.
type Patch struct {
	Box scene.Box
	// Area is their total area, and Length the sum of their longest sides.
	Area, Length float32
}

// Patch measures the patch with an index.
func (l *Layout) Patch(index int) Patch {
	const huge = math.MaxFloat32
	low, high := mgl32.Vec3{huge, huge, huge}, mgl32.Vec3{-huge, -huge, -huge}
	var p Patch
	size := l.PatchSize()
	for i := index * size; i < min((index+1)*size, len(l.triangles)); i++ {
		if !l.drawn(i) {
			continue
		}
		t, at := &l.triangles[i], l.mesh.Positions
		for _, v := range t {
			for k, x := range &at[v] {
				if x < low[k] {
					low[k] = x
				}
				if x > high[k] {
					high[k] = x
				}
			}
		}
		a, b, c := &at[t[0]], &at[t[1]], &at[t[2]]
		ux, uy, uz := float64(b[0]-a[0]), float64(b[1]-a[1]), float64(b[2]-a[2])
		vx, vy, vz := float64(c[0]-a[0]), float64(c[1]-a[1]), float64(c[2]-a[2])
		uu, vv, uv := ux*ux+uy*uy+uz*uz, vx*vx+vy*vy+vz*vz, ux*vx+uy*vy+uz*vz
		p.Area += float32(math.Sqrt(math.Abs(uu*vv-uv*uv)) / 2)
		p.Length += float32(math.Sqrt(max(uu, vv, uu+vv-2*uv)))
		p.Box.Filled = true
	}
	if p.Box.Filled {
		p.Box.Min, p.Box.Max = low, high
	}
	return p
}

// Moved returns the triangles whose shapes an applied edit may have changed.
func (l *Layout) Moved(e scene.Edit) scene.Span {
	if len(l.triangles) == 0 || e.Vertices.Len() == 0 {
		return e.Triangles
	}
	if e.Vertices.Len() > len(l.mesh.Positions)/2 {
		return scene.Span{End: len(l.triangles)}
	}
	return l.trianglesAt(e.Vertices, e.Triangles)
}
