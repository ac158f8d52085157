package pick

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
)

// hit is a point of the world, on an object.
type hit struct {
	found  bool
	object int
	point  mgl32.Vec3
}

// ray is the points origin + t × direction, for t from 0 up.
type ray struct{ origin, direction mgl64.Vec3 }

// never is the t of a miss.
var never = math.Inf(1)

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// castTime bounds the search among objects that overlap, since the window waits for it.
const castTime = 500 * time.Millisecond

// cast returns the first triangle of the scene that a ray meets. finished is false if
// it ran out of time, and gives the first of those that it tried.
func (f bvhCache) cast(s *scene.Scene, r ray, hide scene.Ref) (h hit, finished bool) {
	type candidate struct {
		scene.Placement
		ray   ray
		entry float64
	}
	var candidates []candidate
	for p := range s.Placements() {
		if len(p.Mesh.Triangles) == 0 || p.Object.Opacity == 0 || hide == scene.To(p.ID) {
			continue
		}
		local := r.into(&p.Matrix)
		if entry := local.enters(p.Extent()); entry < never {
			candidates = append(candidates, candidate{*p, local, entry})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.entry, b.entry) })
	best, object := never, 0
	finished, start := true, time.Now()
	for _, c := range candidates {
		if c.entry >= best {
			break
		}
		if finished = time.Since(start) < castTime; !finished {
			break
		}
		if t := f.meets(c.Shown(), c.ray, best); t < best {
			best, object = t, c.ID
		}
	}
	at := r.origin.Add(r.direction.Mul(best))
	if !(at.Len() <= math.MaxFloat32) {
		return hit{}, finished
	}
	return hit{true, object, mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])}}, finished
}

// into returns the ray in a placement's own space, where each t is the same point.
// The matrix is a rotation of scaled axes, so it is undone an axis at a time.
func (r ray) into(m *mgl32.Mat4) (local ray) {
	axes := [3]mgl64.Vec3{wide(m.Col(0).Vec3()), wide(m.Col(1).Vec3()), wide(m.Col(2).Vec3())}
	from := r.origin.Sub(wide(m.Col(3).Vec3()))
	for i, axis := range axes {
		if axis == (mgl64.Vec3{}) { // a flattened object can still be seen
			a, b := axes[(i+1)%3], axes[(i+2)%3]
			axis = a.Cross(b).Mul(1e-7 / a.Len())
		}
		axis = axis.Mul(1 / axis.LenSqr())
		local.origin[i], local.direction[i] = from.Dot(axis), r.direction.Dot(axis)
	}
	return local
}

// margin widens boxes and triangles a little, so that rounding opens no cracks.
const margin = 1e-9

// enters returns the t at which the ray is first in a box.
func (r ray) enters(b scene.Box) float64 {
	in, out := 0.0, never
	for i, d := range r.direction {
		low, high := float64(b.Min[i])-r.origin[i], float64(b.Max[i])-r.origin[i]
		if d != 0 {
			in, out = max(in, min(low/d, high/d)), min(out, max(low/d, high/d))
		} else if low > 0 || high < 0 {
			return never
		}
	}
	if b.Filled && in <= out*(1+margin) {
		return in
	}
	return never
}

// crosses returns the t at which the ray meets either side of a triangle, by the
// method of Möller and Trumbore.
func (r ray) crosses(corners [3]mgl32.Vec3) float64 {
	a := wide(corners[0])
	ab, ac, from := wide(corners[1]).Sub(a), wide(corners[2]).Sub(a), r.origin.Sub(a)
	p := r.direction.Cross(ac)
	scale := 1 / ab.Dot(p)
	u := from.Dot(p) * scale
	if !(u >= -margin && u <= 1+margin) {
		return never
	}
	q := from.Cross(ab)
	if v, t := r.direction.Dot(q)*scale, ac.Dot(q)*scale; v >= -margin && u+v <= 1+margin && t > 0 {
		return t
	}
	return never
}
