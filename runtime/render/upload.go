package render

import (
	"slices"
	"unsafe"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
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
		inChunks(&m.dirty.vertices[i], uploadChunk, func(chunk scene.Span) {
			if m.vertices == 0 {
				m.vertices = st.dev.allocate(m.layout.Len() * int(unsafe.Sizeof(geometry.Vertex{})))
			}
			st.vertices = m.layout.AppendVertices(st.vertices[:0], chunk)
			write(st.dev, m.vertices, chunk.First, st.vertices)
		})
	}
	inChunks(&m.dirty.triangles, uploadChunk, func(chunk scene.Span) { m.writeTriangles(st, chunk) })
	m.ready = m.ready || m.dirty.patches.Len()+m.dirty.vertices[0].Len()+m.dirty.vertices[1].Len()+m.dirty.triangles.Len() == 0
}

func (m *mesh) writeTriangles(st *store, changed scene.Span) {
	for i := range m.parts {
		p, before := &m.parts[i], 0
		for _, span := range slices.Backward(p.spans) {
			if both := (scene.Span{First: max(span.First, changed.First), End: min(span.End, changed.End)}); both.Len() > 0 {
				if p.indices == 0 {
					p.indices = st.dev.allocate(4 * p.count)
				}
				st.indices = m.layout.AppendIndices(st.indices[:0], both)
				write(st.dev, p.indices, 3*(before+both.First-span.First), st.indices)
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
