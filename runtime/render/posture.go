package render

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// postures are a frame's copies of those of its objects.
type postures struct {
	list   []posture
	pieces []posedPiece
	// texels is the shaders' list, where it is explained.
	texels []mgl32.Vec4
	known  map[*scene.Posture]int32
}

type posture struct {
	box scene.Box
	// These are where it starts in the texels and the pieces.
	firstTexel, firstPiece int32
}

// posedPiece is a piece of a model in one posture.
type posedPiece struct {
	hidden, mirrored bool
	// targets is the number of morph targets in use, and scale the most that a joint enlarges it.
	targets, scale float32
}

func (ps *postures) reset() {
	clear(ps.known)
	ps.list, ps.pieces, ps.texels = ps.list[:0], ps.pieces[:0], ps.texels[:0]
}

// add copies a posture, unless it has been, and returns its first texel and its index.
func (ps *postures) add(model *scene.Model, p *scene.Posture) (firstTexel, index int32) {
	if i, ok := ps.known[p]; ok {
		return ps.list[i].firstTexel, i
	}
	if ps.known == nil {
		ps.known = map[*scene.Posture]int32{}
	}
	firstTexel, index = int32(len(ps.texels)), int32(len(ps.list))
	ps.known[p], ps.list = index, append(ps.list, posture{p.Box, firstTexel, int32(len(ps.pieces))})
	var largest float32
	for i := range p.Joints {
		m := &p.Joints[i]
		ps.texels = append(ps.texels, mgl32.Vec4{m[0], m[4], m[8], m[12]}, mgl32.Vec4{m[1], m[5], m[9], m[13]}, mgl32.Vec4{m[2], m[6], m[10], m[14]})
		largest = max(largest, squaredScale(m))
	}
	ps.texels = append(ps.texels, make([]mgl32.Vec4, len(p.Weights))...)
	weights := ps.texels[len(ps.texels)-len(p.Weights):]
	for i := range model.Pieces {
		piece, used, scale := &model.Pieces[i], 0, largest
		for k, weight := range p.Weights[piece.Morph:][:len(piece.Targets)] {
			if weight != 0 {
				weights[int(piece.Morph)+used], used = mgl32.Vec4{float32(k), weight}, used+1
			}
		}
		if piece.Influences == nil {
			scale = squaredScale(&p.Joints[piece.Joint])
		}
		ps.pieces = append(ps.pieces, posedPiece{p.Hidden[piece.Node], mirrors(p, piece), float32(used), sqrt(scale)})
	}
	return firstTexel, index
}

func squaredScale(m *mgl32.Mat4) float32 {
	return max(m[0]*m[0]+m[1]*m[1]+m[2]*m[2], m[4]*m[4]+m[5]*m[5]+m[6]*m[6], m[8]*m[8]+m[9]*m[9]+m[10]*m[10])
}

// mirrors reports whether a posture mirrors a piece. The first vertex speaks for all of a skinned one.
func mirrors(p *scene.Posture, piece *scene.Piece) bool {
	joint := piece.Joint
	if len(piece.Influences) > 0 {
		joint += int32(piece.Influences[0].Joints[0])
	}
	return p.Joints[joint].Mat3().Det() < 0
}

// piece returns a piece of an instance's posture.
func (ps *postures) piece(in *instance, index int) *posedPiece {
	return &ps.pieces[int(ps.list[in.posture].firstPiece)+index]
}

// patch estimates a run of an instance's triangles.
func (ps *postures) patch(in *instance, r *run) geometry.Patch {
	// Few triangles that might stretch over the whole model do.
	const stretched = 1.0 / 16
	box, scale := ps.list[in.posture].box, ps.piece(in, r.piece).scale
	width, count := length(box.Max.Sub(box.Min)), float32(r.count)
	return geometry.Patch{
		Box:    box,
		Area:   atMost(r.stretch.Area*scale*scale+r.stretch.Slack*stretched*width*width, count*width*width),
		Length: atMost(r.stretch.Length*scale, count*width),
	}
}

// posturePass hands the frame's postures to the graphics card.
type posturePass struct{ list *gl.Texture }

func (*posturePass) wanted(f *frame) bool { return len(f.postures.texels) > 0 }

func (p *posturePass) draw(w *world) {
	ps := &w.frame.postures
	size := listSize(len(ps.texels))
	if p.list == nil || p.list.Size != size {
		p.list.Free()
		p.list = w.dev.NewTexture(gl.Float, size)
	}
	ps.texels = slices.Grow(ps.texels, size.X)
	gl.SetPixels(p.list, image.Rectangle{Max: size}, size.X, ps.texels[:size.X*size.Y])
	w.call.Textures[posturesUnit] = gl.Binding{Texture: p.list, Sampler: gl.Exact}
}

func (p *posturePass) free(*gl.Device) {
	p.list.Free()
	p.list = nil
}
