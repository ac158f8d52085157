package render

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
	"github.com/zstar-go/zstar/runtime/scene"
)

// store keeps meshes and textures on the graphics card, from when they are first
// seen until they leave the scene.
type store struct {
	dev      *device
	meshes   map[*scene.Mesh]*mesh
	textures textures
	sweeps   uint64
	// late is true if the deadline has kept something from being uploaded.
	deadline time.Time
	late     bool
	// These are scratch space for uploads.
	vertices []geometry.Vertex
	indices  []int32
}

func newStore(d *device) *store {
	return &store{dev: d, meshes: map[*scene.Mesh]*mesh{}, textures: textures{d, map[*scene.Texture]*texture{}}}
}

// sweep frees what the scene no longer has.
func (st *store) sweep(s *scene.Scene) {
	st.sweeps++
	for _, source := range s.Meshes.All() {
		if m := st.meshes[*source]; m != nil {
			m.kept = st.sweeps
			for i := range m.parts {
				st.textures.keep(m.parts[i].material.ColorMap.Texture)
			}
		}
	}
	for source, m := range st.meshes {
		if m.kept != st.sweeps {
			m.free(st.dev)
			delete(st.meshes, source)
		}
	}
	for _, t := range s.Textures.All() {
		st.textures.keep(*t)
	}
	st.textures.sweep()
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

// texture returns a texture's GL name, or 0 if there is no time to upload it.
func (st *store) texture(source *scene.Texture) uint32 {
	if st.textures.loaded[source] == nil && !st.inTime() {
		return 0
	}
	return st.textures.get(source)
}

// textures are pictures on the graphics card.
type textures struct {
	dev    *device
	loaded map[*scene.Texture]*texture
}

// largeTexture is in bytes.
const largeTexture = 16 << 20

type texture struct {
	id   uint32
	kept bool
}

// keep spares a texture from the next sweep.
func (ts textures) keep(source *scene.Texture) {
	if t := ts.loaded[source]; t != nil {
		t.kept = true
	}
}

func (ts textures) sweep() {
	for source, t := range ts.loaded {
		if !t.kept {
			ts.dev.release(gl.DeleteTextures, &t.id)
			delete(ts.loaded, source)
		}
		t.kept = false
	}
}

// get returns a texture's GL name, and uploads it if it is new.
func (ts textures) get(source *scene.Texture) uint32 {
	if t := ts.loaded[source]; t != nil {
		return t.id
	}
	d, img := ts.dev, source.Image
	id := d.create(gl.GenTextures)
	ts.loaded[source] = &texture{id: id}
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(img.Stride/4))
	size, data := bytesOf(img.Pix)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, int32(img.Rect.Dx()), int32(img.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, data)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	d.uploaded += int64(size)
	if size > largeTexture {
		gl.Finish() // so that the clock shows the time that it takes
	}
	return id
}
