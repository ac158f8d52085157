package build

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// farOut is how many times its own size a mesh must be from zero to get an origin. Any
// nearer, and single precision still tells apart 100,000 steps across it.
const farOut = 64

// Origin returns a scene.Mesh's Origin for some points: zero, or else the first of them.
func Origin(points iter.Seq[mgl64.Vec3]) mgl32.Vec3 {
	largest := func(v mgl64.Vec3) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }
	var first mgl64.Vec3
	found, size := false, 0.0
	for p := range points {
		if !(largest(p) <= math.MaxFloat32) {
			continue
		}
		if !found {
			first, found = p, true
		}
		if size = max(size, largest(p.Sub(first))); largest(first) <= farOut*size {
			return mgl32.Vec3{}
		}
	}
	if size == 0 {
		return mgl32.Vec3{}
	}
	return Narrow(first)
}

// Positions returns points as a mesh's Positions and Origin.
func Positions(points []mgl64.Vec3) (positions []mgl32.Vec3, origin mgl32.Vec3) {
	positions, origin = make([]mgl32.Vec3, len(points)), Origin(slices.Values(points))
	for i, p := range points {
		positions[i] = Narrow(p.Sub(Wide(origin)))
	}
	return positions, origin
}

// Missing reports whether a position is not finite, as scanners mark the points that they could not measure.
func Missing(p mgl32.Vec3) bool { return !load.Finite(p[:]...) }

// WarnMissing gives the one warning of a file that has missing points.
func WarnMissing(job *load.Job, place any) {
	job.Warn(place, "points whose coordinates are NaN or infinite are left out, with any faces and lines that use them")
}

// DropMissing removes what uses a missing vertex, and reports whether there was any. Triangles
// must not yet have corner values or parts, unless they came through Faces, which makes none such.
func DropMissing(m *scene.Mesh) bool {
	missing := func(v int32) bool { return Missing(m.Positions[v]) }
	before := len(m.Triangles) + len(m.Lines) + len(m.Points)
	m.Triangles = slices.DeleteFunc(m.Triangles, func(t [3]int32) bool { return missing(t[0]) || missing(t[1]) || missing(t[2]) })
	m.Lines = slices.DeleteFunc(m.Lines, func(l [2]int32) bool { return missing(l[0]) || missing(l[1]) })
	m.Points = slices.DeleteFunc(m.Points, missing)
	return len(m.Triangles)+len(m.Lines)+len(m.Points) < before
}

// Finish rids a whole mesh of its missing vertices. A cloud loses them. In any other they stay,
// unused and at its origin, so that the rest keep their numbers.
func Finish(m *scene.Mesh) {
	if !slices.ContainsFunc(m.Positions, Missing) {
		return
	}
	DropMissing(m)
	var kept []int32
	for v, p := range m.Positions {
		if Missing(p) {
			m.Positions[v] = mgl32.Vec3{}
		} else {
			kept = append(kept, int32(v))
		}
	}
	if m.Cloud {
		m.Positions, m.Normals, m.UVs, m.Colors = pick(m.Positions, kept), pick(m.Normals, kept), pick(m.UVs, kept), pick(m.Colors, kept)
		m.Cloud = len(kept) > 0
	}
}
