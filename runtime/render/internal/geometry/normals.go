package geometry

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// crease is the cosine of the sharpest angle between faces that is smoothed, 50°.
	crease = 0.643
	// spread is the cosine of how far faces may lean from a normal that they share, 40°.
	spread = 0.766
	// maxFan bounds the work at a vertex with very many faces, which stay flat there.
	maxFan = 48
)

func (l *Layout) lacksNormals() bool {
	m := l.mesh
	given := m.CornerNormals
	if len(given) == 0 && len(m.Normals) >= len(m.Positions) {
		given = m.Normals
	} else if len(given) < 3*len(m.Triangles) {
		return true
	}
	return len(m.Triangles) > 0 && slices.Contains(given, mgl32.Vec3{})
}

func (l *Layout) computeFaces() {
	l.link()
	l.faces = make([]mgl32.Vec3, len(l.triangles))
	for i := range l.faces {
		l.faces[i] = l.faceNormal(i)
	}
}

func (l *Layout) faceNormal(triangle int) mgl32.Vec3 {
	if !l.drawn(triangle) {
		return mgl32.Vec3{}
	}
	t, p := l.triangles[triangle], l.mesh.Positions
	a, b, c := &p[t[0]], &p[t[1]], &p[t[2]]
	ux, uy, uz := float64(b[0]-a[0]), float64(b[1]-a[1]), float64(b[2]-a[2])
	vx, vy, vz := float64(c[0]-a[0]), float64(c[1]-a[1]), float64(c[2]-a[2])
	return unit(uy*vz-uz*vy, uz*vx-ux*vz, ux*vy-uy*vx)
}

// unit returns a direction with length 1, or zero if there is none.
func unit(x, y, z float64) mgl32.Vec3 {
	squared := x*x + y*y + z*z
	if !(squared > 0 && squared <= math.MaxFloat64) {
		return mgl32.Vec3{}
	}
	k := 1 / math.Sqrt(squared)
	return mgl32.Vec3{float32(x * k), float32(y * k), float32(z * k)}
}

// vertexNormal returns the normal that the faces at a vertex share, or zero on a crease.
func (l *Layout) vertexNormal(vertex int32) mgl32.Vec3 {
	var x, y, z float32
	fan := l.at(vertex)
	for _, t := range fan {
		f := &l.faces[t]
		x, y, z = x+f[0], y+f[1], z+f[2]
	}
	n := unit(float64(x), float64(y), float64(z))
	for _, t := range fan {
		if f := &l.faces[t]; f[0]*n[0]+f[1]*n[1]+f[2]*n[2] < spread && *f != (mgl32.Vec3{}) {
			return mgl32.Vec3{}
		}
	}
	return n
}

// creased reports whether enough vertices lie on creases to be worth splitting.
// Where a few do, their faces just turn flat towards them.
func (l *Layout) creased() bool {
	if len(l.triangles) == 0 || len(l.triangles) > scene.MaxCreased {
		return false
	}
	sharp := 0
	for v := range int32(len(l.mesh.Positions)) {
		fan := l.at(v)
		hasArea := slices.ContainsFunc(fan, func(t int32) bool { return l.faces[t] != mgl32.Vec3{} })
		if hasArea && l.vertexNormal(v) == (mgl32.Vec3{}) {
			sharp++
		}
	}
	return sharp*20 > len(l.mesh.Positions)
}

// cornerNormal returns a triangle's normal at a vertex, smoothed with the faces
// there that have no crease between, whichever way round they are wound.
func (l *Layout) cornerNormal(triangle int, vertex int32) mgl32.Vec3 {
	own, fan := l.faces[triangle], l.at(vertex)
	if len(fan) > maxFan {
		return own
	}
	var sum mgl32.Vec3
	for _, t := range fan {
		if cos := l.faces[t].Dot(own); cos > crease {
			sum = sum.Add(l.faces[t].Mul(l.angle(t, vertex)))
		} else if cos < -crease {
			sum = sum.Sub(l.faces[t].Mul(l.angle(t, vertex)))
		}
	}
	return unit(float64(sum[0]), float64(sum[1]), float64(sum[2]))
}

// angle returns roughly how wide a triangle is at a vertex. Weighting by it
// keeps the way that a face was cut into triangles from showing.
func (l *Layout) angle(triangle, vertex int32) float32 {
	t, p := l.triangles[triangle], l.mesh.Positions
	at := slices.Index(t[:], vertex)
	edge := func(to int32) mgl32.Vec3 {
		d := p[to].Sub(p[vertex])
		return unit(float64(d[0]), float64(d[1]), float64(d[2]))
	}
	return edge(t[(at+1)%3]).Sub(edge(t[(at+2)%3])).Len()
}
