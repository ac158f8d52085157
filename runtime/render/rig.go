package render

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// rig is what the graphics card needs to draw a mesh in the postures of a model.
type rig struct {
	model    *scene.Model
	vertices *gl.Buffer
	// targets is the shaders' list of morph targets, or nil.
	targets *gl.Texture
	pieces  []riggedPiece
	parts   map[*part]riggedPart
}

type riggedPiece struct {
	features features
	// firstTarget is a texel of the rig's targets.
	firstTarget int
	// mirrored is true if the piece is at rest. Its triangles are wound for that.
	mirrored bool
}

type riggedPart struct {
	runs []run
	// welded, if there is one, has the part's triangles with fewer vertices.
	welded *gl.Buffer
}

// run is consecutive primitives of a part that belong to one piece.
type run struct {
	piece, first, count int
	stretch             geometry.Stretch
}

var riggedLayout = &gl.Layout{Size: unsafe.Sizeof(geometry.Rigged{}), Inputs: []gl.Input{
	{Location: 12, Count: 4, Number: gl.Uint16, Offset: unsafe.Offsetof(geometry.Rigged{}.Joints)},
	{Location: 13, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Rigged{}.Weights)},
	{Location: 14, Count: 1, Number: gl.Int32, Offset: unsafe.Offsetof(geometry.Rigged{}.Number)},
}}

// maxWelded bounds the vertices of a mesh whose equal ones are looked for.
const maxWelded = 1 << 16

// rigged returns the mesh's rig for a model, or nil if there is no time to make it.
func (m *mesh) rigged(st *store, source *scene.Mesh, model *scene.Model) *rig {
	if m.rig != nil && m.rig.model == model {
		return m.rig
	}
	if m.version != source.Version || !st.inTime() {
		return nil
	}
	m.rig.free()
	r := &rig{model: model, vertices: st.dev.NewBuffer(m.layout.Len() * int(riggedLayout.Size)), parts: map[*part]riggedPart{}}
	var chunk []geometry.Rigged
	for first := 0; first < m.layout.Len(); first += uploadChunk {
		chunk = m.layout.AppendRigged(chunk[:0], model, scene.Span{First: first, End: min(first+uploadChunk, m.layout.Len())})
		gl.Write(r.vertices, first, chunk)
	}
	r.addPieces(st.dev)
	var same []int32
	if m.layout.Len() <= maxWelded && slices.ContainsFunc(model.Pieces, func(p scene.Piece) bool { return p.Flat }) {
		same = m.layout.WeldFlat(model)
	}
	for i := range m.parts {
		p := &m.parts[i]
		rigged := riggedPart{runs: runsOf(p, source, model)}
		if same != nil {
			rigged.welded = m.weld(st, p, same)
		}
		r.parts[p] = rigged
	}
	m.rig = r
	return r
}

func (r *rig) free() {
	if r != nil {
		r.vertices.Free()
		r.targets.Free()
		for _, p := range r.parts {
			p.welded.Free()
		}
	}
}

func (r *rig) addPieces(d *gl.Device) {
	rest, texels := r.model.RestPosture(), 0
	r.pieces = make([]riggedPiece, len(r.model.Pieces))
	for i := range r.pieces {
		p := &r.model.Pieces[i]
		many := slices.ContainsFunc(p.Influences, func(in scene.Influence) bool { return in.Weights[2] > 0 })
		f := posed | morphed.when(len(p.Targets) > 0) | skinned.when(p.Influences != nil) | fourJoints.when(many) | faceted.when(p.Flat)
		r.pieces[i] = riggedPiece{f, texels, mirrors(rest, p)}
		texels += 2 * len(p.Targets) * p.Vertices.Len()
	}
	if texels == 0 {
		return
	}
	r.targets = d.NewTexture(gl.Float, listSize(texels))
	// It goes a row at a time, since it can be very large.
	row, y := make([]mgl32.Vec4, 0, listWidth), 0
	flush := func() {
		gl.SetPixels(r.targets, image.Rect(0, y, len(row), y+1), listWidth, row)
		row, y = row[:0], y+1
	}
	for i := range r.model.Pieces {
		p := &r.model.Pieces[i]
		for n := range p.Vertices.Len() * len(p.Targets) {
			t, v := &p.Targets[n%len(p.Targets)], n/len(p.Targets)
			if row = append(row, texelOf(t.Positions, v), texelOf(t.Normals, v)); len(row) == listWidth {
				flush()
			}
		}
	}
	flush()
}

func texelOf(list []mgl32.Vec3, i int) mgl32.Vec4 {
	if list == nil {
		return mgl32.Vec4{}
	}
	return list[i].Vec4(0)
}

// listWidth is that of the textures that the shaders read as lists.
const listWidth = 8192

func listSize(texels int) image.Point {
	return image.Pt(min(texels, listWidth), (texels+listWidth-1)/listWidth)
}

// runsOf divides a part among the pieces of a model.
func runsOf(p *part, source *scene.Mesh, model *scene.Model) (runs []run) {
	next := 0
	// add takes the next primitive by one of its vertices, and returns its run, or nil if it is in no piece.
	add := func(vertex int32) *run {
		piece := geometry.PieceIndex(model, int(vertex))
		if next++; piece < 0 {
			return nil
		}
		if n := len(runs); n == 0 || runs[n-1].piece != piece || runs[n-1].first+runs[n-1].count != next-1 {
			runs = append(runs, run{piece: piece, first: next - 1})
		}
		runs[len(runs)-1].count++
		return &runs[len(runs)-1]
	}
	switch {
	case p.mode == gl.Lines:
		for ends := range slices.Chunk(lineEnds(source), 2) {
			add(ends[0])
		}
	case p.mode == gl.Points && source.Cloud:
		for v := range int32(p.count) {
			add(v)
		}
	case p.mode == gl.Points:
		for _, v := range drawnPoints(source) {
			add(v)
		}
	}
	for _, span := range slices.Backward(p.spans) {
		for _, t := range source.Triangles[span.First:span.End] {
			if r := add(t[0]); r != nil {
				r.stretch.Add(source, &model.Pieces[r.piece], t)
			}
		}
	}
	return runs
}

// weld returns a part's triangles with each vertex replaced, or nil if it has none.
func (m *mesh) weld(st *store, p *part, same []int32) *gl.Buffer {
	if p.mode != gl.Triangles {
		return nil
	}
	st.indices = st.indices[:0]
	for _, span := range slices.Backward(p.spans) {
		st.indices = m.layout.AppendIndices(st.indices, span)
	}
	for i, v := range st.indices {
		st.indices[i] = same[v]
	}
	return gl.BufferOf(st.dev, st.indices)
}
