package build

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// maxNeighbours is how many of the triangles at a vertex each of them is
// compared with. An even sample keeps the cost of a huge fan linear.
const maxNeighbours = 48

// Shade gives a normal to each corner that has none: the mean of the triangles
// at its vertex that meet its own at less than the crease angle. If groups is
// not nil, it has each triangle's smoothing group: only those of the same group
// count, and group 0 is flat.
func Shade(job *load.Job, m *scene.Mesh, crease float64, groups []int32) error {
	if len(m.CornerNormals) == 0 {
		m.CornerNormals = make([]mgl32.Vec3, 3*len(m.Triangles))
	} else if !slices.Contains(m.CornerNormals, mgl32.Vec3{}) {
		return nil
	}
	flat := make([]mgl32.Vec3, len(m.Triangles))
	for i, t := range m.Triangles {
		flat[i] = faceNormal(m, t)
	}
	if crease > 0 {
		if err := smooth(job, m, flat, crease, groups); err != nil {
			return err
		}
	}
	for i, n := range m.CornerNormals {
		if n == (mgl32.Vec3{}) {
			m.CornerNormals[i] = flat[i/3]
		}
	}
	return job.Work(len(flat))
}

func faceNormal(m *scene.Mesh, t [3]int32) mgl32.Vec3 {
	a := Wide(m.Positions[t[0]])
	return Unit(Wide(m.Positions[t[1]]).Sub(a).Cross(Wide(m.Positions[t[2]]).Sub(a)))
}

func smooth(job *load.Job, m *scene.Mesh, flat []mgl32.Vec3, crease float64, groups []int32) error {
	least := float32(math.Cos(min(crease, math.Pi))) - 1e-6
	corners := cornersByVertex(m)
	vertex := func(corner int32) int32 { return m.Triangles[corner/3][corner%3] }
	var weights []float32
	for len(corners) > 0 {
		n := 1
		for n < len(corners) && vertex(corners[n]) == vertex(corners[0]) {
			n++
		}
		fan := corners[:n]
		corners, weights = corners[n:], weights[:0]
		for _, c := range fan {
			weights = append(weights, angle(m, c))
		}
		stride := 1 + (n-1)/maxNeighbours
		for _, c := range fan {
			if m.CornerNormals[c] != (mgl32.Vec3{}) || groups != nil && groups[c/3] == 0 {
				continue
			}
			var sum mgl32.Vec3
			for k := 0; k < n; k += stride {
				if other := fan[k] / 3; flat[other].Dot(flat[c/3]) >= least && (groups == nil || groups[other] == groups[c/3]) {
					sum = sum.Add(flat[other].Mul(weights[k]))
				}
			}
			m.CornerNormals[c] = Unit(Wide(sum))
		}
		if err := job.Work(n); err != nil {
			return err
		}
	}
	return nil
}

// cornersByVertex returns the numbers of all corners, those of a vertex together.
func cornersByVertex(m *scene.Mesh) []int32 {
	corners := make([]int32, 3*len(m.Triangles))
	if len(m.Positions) > 8*len(corners) {
		// A few faces on many shared vertices must not pay for them all.
		for i := range corners {
			corners[i] = int32(i)
		}
		slices.SortFunc(corners, func(a, b int32) int { return int(m.Triangles[a/3][a%3] - m.Triangles[b/3][b%3]) })
		return corners
	}
	next := make([]int32, len(m.Positions)+1)
	for _, t := range m.Triangles {
		for _, v := range t {
			next[v+1]++
		}
	}
	for v := range m.Positions {
		next[v+1] += next[v]
	}
	for i, t := range m.Triangles {
		for k, v := range t {
			corners[next[v]] = int32(3*i + k)
			next[v]++
		}
	}
	return corners
}

// angle weighs a corner, so that how a face was split does not tilt its normals.
func angle(m *scene.Mesh, corner int32) float32 {
	t, k := m.Triangles[corner/3], corner%3
	at := Wide(m.Positions[t[k]])
	a, b := Wide(m.Positions[t[(k+1)%3]]).Sub(at), Wide(m.Positions[t[(k+2)%3]]).Sub(at)
	return float32(math.Atan2(a.Cross(b).Len(), a.Dot(b)))
}

// Unit returns v with length 1, or zero if it has no direction.
func Unit(v mgl64.Vec3) mgl32.Vec3 {
	length := v.Len()
	if length > 0 && length <= math.MaxFloat64 {
		return Narrow(mgl64.Vec3{v[0] / length, v[1] / length, v[2] / length})
	}
	return mgl32.Vec3{}
}

// Wide returns v in double precision.
func Wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow returns v in single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
