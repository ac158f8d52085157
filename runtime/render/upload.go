package render

import (
	"slices"
	"unsafe"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// uploadChunk bounds the scratch space, and the work between looks at the clock, in
// vertices or triangles.
const uploadChunk = 1 << 16

// upload sends the graphics card what is dirty, for as long as there is time.
func (m *mesh) upload(st *store) {
	// inChunks empties a span from its start.
	inChunks := func(todo *scene.Span, size int, do func(scene.Span)) {
		for todo.Len() > 0 && st.inTime() {
			chunk := scene.Span{First: todo.First, End: min(todo.First+size, todo.End)}
			do(chunk)
			todo.First = chunk.End
		}
	}
	if m.dirty.patches.Len() > 0 {
		inChunks(&m.dirty.patches, uploadChunk/m.layout.PatchSize(), func(chunk scene.Span) {
			for i := chunk.First; i < chunk.End; i++ {
				m.patches[i] = m.layout.Patch(i)
			}
		})
		m.whole = geometry.Patch{}
		for i := range m.patches {
			p := &m.patches[i]
			m.whole = geometry.Patch{Box: m.whole.Box.Union(p.Box), Area: m.whole.Area + p.Area, Length: m.whole.Length + p.Length}
		}
	}
	for i := range m.dirty.vertices {
		inChunks(&m.dirty.vertices[i], uploadChunk, func(chunk scene.Span) { m.writeVertices(st, chunk) })
	}
	inChunks(&m.dirty.triangles, uploadChunk, func(chunk scene.Span) { m.writeTriangles(st, chunk) })
	m.ready = m.ready || m.dirty.patches.Len()+m.dirty.vertices[0].Len()+m.dirty.vertices[1].Len()+m.dirty.triangles.Len() == 0
}

var (
	vertexLayout = &gl.Layout{Size: unsafe.Sizeof(geometry.Vertex{}), Inputs: []gl.Input{
		{Location: 0, Count: 3, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Vertex{}.Position)},
		{Location: 1, Count: 3, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Vertex{}.Normal)},
		{Location: 2, Count: 2, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Vertex{}.UV)},
		{Location: 3, Count: 4, Number: gl.Fraction, Offset: unsafe.Offsetof(geometry.Vertex{}.Color)},
	}}
	extraLayout = &gl.Layout{Size: unsafe.Sizeof(geometry.Extra{}), Inputs: []gl.Input{
		{Location: 10, Count: 2, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Extra{}.UV2)},
		{Location: 11, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(geometry.Extra{}.Tangent)},
	}}
)

func (m *mesh) writeVertices(st *store, changed scene.Span) {
	if m.vertices == nil {
		m.vertices = st.dev.NewBuffer(m.layout.Len() * int(vertexLayout.Size))
		if m.hasUVs2 || m.hasTangents {
			m.extras = st.dev.NewBuffer(m.layout.Len() * int(extraLayout.Size))
		}
	}
	st.vertices = m.layout.AppendVertices(st.vertices[:0], changed)
	if gl.Write(m.vertices, changed.First, st.vertices); m.extras != nil {
		st.extras = m.layout.AppendExtras(st.extras[:0], changed)
		gl.Write(m.extras, changed.First, st.extras)
	}
}

func (m *mesh) writeTriangles(st *store, changed scene.Span) {
	for i := range m.parts {
		p, before := &m.parts[i], 0
		for _, span := range slices.Backward(p.spans) {
			if both := (scene.Span{First: max(span.First, changed.First), End: min(span.End, changed.End)}); both.Len() > 0 {
				if p.indices == nil {
					p.indices = st.dev.NewBuffer(4 * p.count)
				}
				st.indices = m.layout.AppendIndices(st.indices[:0], both)
				gl.Write(p.indices, 3*(before+both.First-span.First), st.indices)
			}
			before += span.Len()
		}
	}
}

func (m *mesh) patchesOf(triangles scene.Span) scene.Span {
	if triangles.Len() == 0 {
		return scene.Span{}
	}
	size := m.layout.PatchSize()
	return scene.Span{First: triangles.First / size, End: (triangles.End-1)/size + 1}
}
