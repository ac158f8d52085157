package geometry

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Faceted reports whether the mesh is small, and every corner has the normal of its
// face. Such a mesh looks the same without its normals.
func (l *Layout) Faceted() bool {
	if len(l.triangles) == 0 || len(l.triangles) > maxSolid || l.Len() > 6*maxSolid {
		return false
	}
	vertices := l.AppendVertices(nil, scene.Span{End: l.Len()})
	for i, v := range l.AppendIndices(nil, scene.Span{End: len(l.triangles)}) {
		if normal := vertices[v].Normal; normal.Cross(l.faceNormal(i/3)).Len() > 1e-4*normal.Len() {
			return false
		}
	}
	return true
}

// Facets returns the triangles of a faceted mesh with fewer vertices, which have no UVs. Only
// the last vertex of each triangle has its normal, which is all that flat shading reads.
func (l *Layout) Facets() (vertices []Vertex, triangles [][3]int32) {
	all, numbers := l.AppendVertices(nil, scene.Span{End: l.Len()}), map[Vertex]int32{}
	triangles = make([][3]int32, len(l.triangles))
	for i, v := range l.AppendIndices(nil, scene.Span{End: len(triangles)}) {
		bare := Vertex{Position: all[v].Position, Color: all[v].Color}
		if _, known := numbers[bare]; !known {
			numbers[bare], vertices = int32(len(vertices)), append(vertices, bare)
		}
		triangles[i/3][i%3] = numbers[bare]
	}
	for i := range triangles {
		t, normal, next := &triangles[i], l.faceNormal(i), triangles[min(i+1, len(triangles)-1)]
		// The best corner has the normal already. One that has none may serve the next triangle too.
		rank := func(v int32) int {
			return slices.Index([]bool{vertices[v].Normal == normal, vertices[v].Normal == mgl32.Vec3{} && slices.Contains(next[:], v), vertices[v].Normal == mgl32.Vec3{}, true}, true)
		}
		for best := slices.MinFunc(t[:], func(a, b int32) int { return rank(a) - rank(b) }); t[2] != best; {
			*t = [3]int32{t[1], t[2], t[0]}
		}
		if v := vertices[t[2]]; v.Normal != normal && v.Normal != (mgl32.Vec3{}) {
			t[2], vertices = int32(len(vertices)), append(vertices, v)
		}
		vertices[t[2]].Normal = normal
	}
	return vertices, triangles
}

// WeldFlat returns for each vertex the first that is drawn the same in every posture of a
// model. Only the pieces with no normals and no morph targets have any that are.
func (l *Layout) WeldFlat(model *scene.Model) []int32 {
	type key struct {
		Vertex
		uv2       mgl32.Vec2
		influence scene.Influence
		piece     *scene.Piece
	}
	same, first := make([]int32, l.Len()), map[key]int32{}
	for i, v := range l.AppendVertices(nil, scene.Span{End: l.Len()}) {
		own := l.Own(i)
		piece := PieceOf(model, own)
		if same[i] = int32(i); piece == nil || !piece.Flat || len(piece.Targets) > 0 {
			continue
		}
		v.Normal = mgl32.Vec3{}
		k := key{v, or(l.mesh.UVs2, own, mgl32.Vec2{}), or(piece.Influences, own-piece.Vertices.First, scene.Influence{}), piece}
		if earlier, known := first[k]; known {
			same[i] = earlier
		} else {
			first[k] = int32(i)
		}
	}
	return same
}
