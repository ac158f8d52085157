package geometry

import (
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

// WeldBare returns for each vertex the first that differs from it only by its normal and UV.
func (l *Layout) WeldBare() []int32 {
	return weld(l, func(_ int, v Vertex) Vertex { return Vertex{Position: v.Position, Color: v.Color} })
}

// WeldFlat returns for each vertex the first that is drawn the same in every posture of a
// model. Only the pieces with no normals and no morph targets have any that are.
func (l *Layout) WeldFlat(model *scene.Model) []int32 {
	type key struct {
		Vertex
		uv2       mgl32.Vec2
		influence scene.Influence
		piece     *scene.Piece
		// alone is set for a vertex that is like no other.
		alone int
	}
	return weld(l, func(i int, v Vertex) key {
		own := l.Own(i)
		piece := PieceOf(model, own)
		if piece == nil || !piece.Flat || len(piece.Targets) > 0 {
			return key{alone: i + 1}
		}
		v.Normal = mgl32.Vec3{}
		return key{v, or(l.mesh.UVs2, own, mgl32.Vec2{}), or(piece.Influences, own-piece.Vertices.First, scene.Influence{}), piece, 0}
	})
}

func weld[K comparable](l *Layout, key func(int, Vertex) K) []int32 {
	same, first := make([]int32, l.Len()), map[K]int32{}
	for i, v := range l.AppendVertices(nil, scene.Span{End: l.Len()}) {
		k := key(i, v)
		earlier, known := first[k]
		if !known {
			earlier, first[k] = int32(i), int32(i)
		}
		same[i] = earlier
	}
	return same
}
