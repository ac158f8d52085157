package geometry

import (
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Rigged is what the graphics card gets of a vertex that a model moves.
type Rigged struct {
	scene.Influence
	// Number counts from the first vertex of its piece.
	Number int32
}

// PieceIndex returns the index of the piece that has a vertex of the mesh, or -1.
func PieceIndex(model *scene.Model, vertex int) int {
	i := sort.Search(len(model.Pieces), func(i int) bool { return model.Pieces[i].Vertices.End > vertex })
	if i == len(model.Pieces) || model.Pieces[i].Vertices.First > vertex {
		return -1
	}
	return i
}

// PieceOf returns the piece that has a vertex of the mesh, or nil.
func PieceOf(model *scene.Model, vertex int) *scene.Piece {
	if i := PieceIndex(model, vertex); i >= 0 {
		return &model.Pieces[i]
	}
	return nil
}

// AppendRigged appends how a model moves a span of the vertices to out.
func (l *Layout) AppendRigged(out []Rigged, model *scene.Model, span scene.Span) []Rigged {
	for i := span.First; i < span.End; i++ {
		var v Rigged
		if piece := PieceOf(model, l.Own(i)); piece != nil {
			v.Number = int32(l.Own(i) - piece.Vertices.First)
			v.Influence = or(piece.Influences, int(v.Number), scene.Influence{})
		}
		out = append(out, v)
	}
	return out
}

// Stretch describes some triangles of a piece well enough to estimate their area in any posture.
type Stretch struct {
	// Area and Length are as in a Patch, in the bind shape.
	Area, Length float32
	// Slack adds up the squares of how differently the corners of each triangle are moved,
	// from 0 for alike to 1 for apart. Only such triangles can grow more than their joints do.
	Slack float32
}

// Add counts a triangle of a piece of a mesh.
func (s *Stretch) Add(m *scene.Mesh, piece *scene.Piece, corners [3]int32) {
	u, v := m.Positions[corners[1]].Sub(m.Positions[corners[0]]), m.Positions[corners[2]].Sub(m.Positions[corners[0]])
	s.Area, s.Length = s.Area+u.Cross(v).Len()/2, s.Length+max(u.Len(), v.Len())
	var apart float32
	a := int(corners[0]) - piece.Vertices.First
	for _, corner := range corners[1:] {
		b := int(corner) - piece.Vertices.First
		if piece.Influences != nil {
			apart = max(apart, 1-shared(&piece.Influences[a], &piece.Influences[b]))
		}
		for i := range piece.Targets {
			if t := &piece.Targets[i]; t.Positions != nil && t.Positions[a] != t.Positions[b] {
				apart = max(apart, t.Positions[a].Sub(t.Positions[b]).Len()/(2*t.Reach().Radius()))
			}
		}
	}
	apart = mgl32.Clamp(apart, 0, 1)
	s.Slack += apart * apart
}

// shared returns the weight that two vertices have in common.
func shared(a, b *scene.Influence) (sum float32) {
	for i, joint := range a.Joints {
		for k, other := range b.Joints {
			if joint == other {
				sum += min(a.Weights[i], b.Weights[k])
			}
		}
	}
	return sum
}
