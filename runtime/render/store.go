package render

import (
	"time"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/scene"
)

// store keeps meshes and textures on the graphics card, from when they are first
// seen until they leave the scene.
type store struct {
	dev      *gl.Device
	meshes   map[*scene.Mesh]*mesh
	textures textures
	sweeps   uint64
	// highRange is true if a mesh of the scene has a material that is made for a linear stage.
	highRange bool
	// late is true if the deadline has kept something from being uploaded.
	deadline time.Time
	late     bool
	// These are scratch space for uploads.
	vertices []geometry.Vertex
	extras   []geometry.Extra
	indices  []int32
}

func newStore(d *gl.Device) *store {
	return &store{dev: d, meshes: map[*scene.Mesh]*mesh{}, textures: newTextures(d)}
}

// sweep frees what the scene no longer has.
func (st *store) sweep(s *scene.Scene) {
	st.sweeps++
	st.highRange = false
	for _, source := range s.Meshes.All() {
		st.keep(*source)
		if model := (*source).Model; model != nil {
			st.keep(model.Shape)
		}
		for i := 0; i < len((*source).Parts) && !st.highRange; i++ {
			st.highRange = needsRange(&(*source).Parts[i].Material)
		}
	}
	for source, m := range st.meshes {
		if m.kept != st.sweeps {
			m.free()
			delete(st.meshes, source)
		}
	}
	for _, t := range s.Textures.All() {
		st.textures.keep(*t)
	}
	st.textures.sweep()
}

// keep spares a mesh and its textures from this sweep.
func (st *store) keep(source *scene.Mesh) {
	if m := st.meshes[source]; m != nil {
		m.kept = st.sweeps
		for _, t := range m.textures {
			st.textures.keep(t)
		}
	}
}

// refresh brings the copies of dynamic textures up to date. Each gets one for the overlay, which cannot read the scene.
func (st *store) refresh(s *scene.Scene) {
	for _, t := range s.Textures.All() {
		if source := *t; source.Dynamic() && st.inTime() {
			st.textures.refresh(source)
			st.textures.get(source, asColor)
		}
	}
}

// uploadTime is how long uploads may hold up one frame.
const uploadTime = 500 * time.Millisecond

func (st *store) startClock() { st.deadline, st.late = time.Now().Add(uploadTime), false }

// inTime reports whether more work may start. If not, the store is late.
func (st *store) inTime() bool {
	st.late = st.late || time.Now().After(st.deadline)
	return !st.late
}

// mesh returns the card's copy of a mesh, brought as far up to date as there is time
// for, or nil if it cannot be drawn yet.
func (st *store) mesh(source *scene.Mesh) *mesh {
	m := st.meshes[source]
	switch {
	case m == nil && !st.inTime():
		return nil
	case m == nil:
		m = &mesh{}
		st.meshes[source] = m
		m.build(st, source)
	case m.version == source.Version:
	case st.inTime():
		m.update(st, source)
	}
	// The layout reads the source, so it is of no use until it has followed all edits.
	if m.version == source.Version {
		m.upload(st)
	}
	// With patches out of date, there is no telling what it would cost.
	if !m.ready || m.dirty.patches.Len() > 0 {
		return nil
	}
	return m
}

// texture returns the card's copy of a texture, or nil if there is no time to upload it.
func (st *store) texture(source *scene.Texture, how reading) *gl.Texture {
	if st.textures.find(source, how) == nil && !st.inTime() {
		return nil
	}
	return st.textures.get(source, how)
}
