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
	faces, owners := l.facesOf(triangles), make([]*face, len(vertices))
	for _, f := range faces {
		if !f.claim(owners, nil) {
			f.last, vertices = int32(len(vertices)), append(vertices, vertices[f.shared[0]])
		}
	}
	for _, f := range faces {
		corner := f.last
		if int(corner) >= len(owners) {
			corner = f.shared[0]
		}
		vertices[f.last].Normal = f.normal
		for i, t := range f.triangles {
			k := slices.Index(t[:], corner)
			f.triangles[i] = [3]int32{t[(k+1)%3], t[(k+2)%3], f.last}
		}
	}
	return vertices, triangles
}

// face is consecutive triangles that have the same normal, and share some vertices.
type face struct {
	triangles [][3]int32
	normal    mgl32.Vec3
	shared    []int32
	// last is the vertex that holds its normal.
	last int32
}

func (l *Layout) facesOf(triangles [][3]int32) (faces []*face) {
	for i, t := range triangles {
		normal := l.faceNormal(i)
		if n := len(faces); n > 0 && faces[n-1].normal == normal {
			f := faces[n-1]
			if shared := slices.DeleteFunc(slices.Clone(f.shared), func(v int32) bool { return !slices.Contains(t[:], v) }); len(shared) > 0 {
				f.triangles, f.shared = f.triangles[:len(f.triangles)+1], shared
				continue
			}
		}
		faces = append(faces, &face{triangles: triangles[i : i+1], normal: normal, shared: t[:]})
	}
	return faces
}

// claim finds the face a vertex for its normal that is not among the tried ones. It
// may send a few other faces on to theirs.
func (f *face) claim(owners []*face, tried []int32) bool {
	const mostMoves = 4
	for _, v := range f.shared {
		if slices.Contains(tried, v) {
			continue
		}
		if other := owners[v]; other == nil || len(tried) < mostMoves && other.claim(owners, append(tried, v)) {
			owners[v], f.last = f, v
			return true
		}
	}
	return false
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
