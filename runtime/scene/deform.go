package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Morphed returns vertex v of a piece after its morph targets, given its position and normal in the bind shape.
func (p *Posture) Morphed(piece *Piece, v int, position, normal mgl32.Vec3) (mgl32.Vec3, mgl32.Vec3) {
	for k, weight := range p.Weights[piece.Morph:][:len(piece.Targets)] {
		if t := &piece.Targets[k]; weight != 0 {
			if t.Positions != nil {
				position = position.Add(t.Positions[v].Mul(weight))
			}
			if t.Normals != nil {
				normal = normal.Add(t.Normals[v].Mul(weight))
			}
		}
	}
	return position, normal
}

// Skinning returns the matrix that moves vertex v of a piece, once it is morphed.
func (p *Posture) Skinning(piece *Piece, v int) (m mgl32.Mat4) {
	if piece.Influences == nil {
		return p.Joints[piece.Joint]
	}
	influence := &piece.Influences[v]
	for k, weight := range influence.Weights {
		if weight == 0 {
			break
		}
		for i, value := range &p.Joints[piece.Joint+int32(influence.Joints[k])] {
			m[i] += weight * value
		}
	}
	return m
}

// Shown returns the placement's mesh as it is posed, for measuring: it may have nothing but
// positions and triangles. The renderer does the same on the graphics card.
func (p *Placement) Shown() *Mesh {
	if p.Posture == nil {
		return p.Mesh
	}
	return p.Posture.deform(p.Mesh)
}

// Steps returns about how many vertices and triangles it takes to measure what Shown returns.
func (p *Placement) Steps() int {
	steps := len(p.Mesh.Positions) + len(p.Mesh.Triangles)
	if p.Posture != nil {
		for i := range p.Mesh.Model.Pieces {
			piece := &p.Mesh.Model.Pieces[i]
			steps += piece.Vertices.Len() * len(piece.Targets)
		}
	}
	return steps
}

func (p *Posture) deform(mesh *Mesh) *Mesh {
	shape := mesh.BindShape()
	posed, hidden := &Mesh{Positions: slices.Clone(shape.Positions)}, make([]bool, len(shape.Positions))
	for i := range mesh.Model.Pieces {
		piece := &mesh.Model.Pieces[i]
		for v := range piece.Vertices.Len() {
			at := piece.Vertices.First + v
			if hidden[at] = p.Hidden[piece.Node]; !hidden[at] {
				position, _ := p.Morphed(piece, v, shape.Positions[at], mgl32.Vec3{})
				posed.Positions[at] = p.Skinning(piece, v).Mul4x1(position.Vec4(1)).Vec3()
			}
		}
	}
	posed.Triangles = slices.DeleteFunc(slices.Clone(shape.Triangles), func(t [3]int32) bool { return hidden[t[0]] })
	return posed
}
