// Package gltf reads glTF 2.0, as JSON or GLB.
package gltf

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

type reader struct {
	job     *load.Job
	file    load.File
	doc     *document
	buffers map[whole][]byte
	draco   dracoDecoder

	vectors  column[mgl32.Vec3]
	uvs      column[mgl32.Vec2]
	colors   column[color.NRGBA]
	indices  column[int32]
	quads    column[mgl32.Vec4]
	scalars  column[float32]
	matrices column[mgl32.Mat4]

	pieces   map[*primitive]*scene.Mesh
	surfaces map[whole]*surface
	pictures map[pictureUse]pictureResult
	model    *build.Model
	// skins and influences hold what has been read. morphs has each node's place among the model's.
	skins      map[whole]placedSkin
	influences map[*primitive][]scene.Influence
	morphs     map[whole]scene.Span

	// shown are the nodes with meshes, and placed has the index in the model of every node that was reached.
	shown  []shownNode
	placed map[whole]int32
	path   []whole
}

type shownNode struct {
	index  whole
	placed int32
	matrix mgl64.Mat4
}

// Read reads a GLB file, or JSON text. startDraco may be nil.
func Read(job *load.Job, f load.File, startDraco func() (decoder.Guest, error)) (m *scene.Mesh, err error) {
	r := newReader(job, f)
	r.draco.start = startDraco
	defer r.draco.close()
	text := f.Data
	if IsBinary(f.Data) {
		var bin []byte
		if text, bin, err = splitGLB(f.Data); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		r.buffers[0] = bin
	}
	if r.doc, err = decode(job, f.Name, text); err != nil {
		return nil, err
	}
	if len(r.doc.Buffers) > 0 && r.doc.Buffers[0].URI != "" {
		delete(r.buffers, 0)
	}
	if m, err = r.read(); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return m, nil
}

func newReader(job *load.Job, f load.File) *reader {
	return &reader{
		job: job, file: f, buffers: map[whole][]byte{}, model: build.NewModel(job),
		pieces: map[*primitive]*scene.Mesh{}, surfaces: map[whole]*surface{},
		pictures: map[pictureUse]pictureResult{}, placed: map[whole]int32{},
		skins: map[whole]placedSkin{}, influences: map[*primitive][]scene.Influence{}, morphs: map[whole]scene.Span{},

		vectors: newColumn(func(c []float64) mgl32.Vec3 { return build.Narrow(mgl64.Vec3(c)) }, "VEC3"),
		// glTF's pictures start at the top.
		uvs:    newColumn(func(c []float64) mgl32.Vec2 { return mgl32.Vec2{float32(c[0]), float32(1 - c[1])} }, "VEC2"),
		colors: newColumn(fromLinear, "VEC3", "VEC4"),
		indices: newColumn(func(c []float64) int32 {
			if c[0] >= 0 && c[0] < math.MaxInt32 {
				return int32(c[0])
			}
			return math.MaxInt32
		}, "SCALAR"),
		quads: newColumn(func(c []float64) mgl32.Vec4 {
			return mgl32.Vec4{float32(c[0]), float32(c[1]), float32(c[2]), float32(c[3])}
		}, "VEC4"),
		scalars: newColumn(func(c []float64) float32 { return float32(c[0]) }, "SCALAR"),
		matrices: newColumn(func(c []float64) (m mgl32.Mat4) {
			for i, v := range c {
				m[i] = float32(v)
			}
			return m
		}, "MAT4"),
	}
}

func (r *reader) read() (*scene.Mesh, error) {
	r.warnOfExtensions()
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	for _, root := range roots {
		if err := r.walk(root, -1, mgl64.Ident4()); err != nil {
			return nil, err
		}
	}
	r.prefetch()
	for _, s := range r.shown {
		if err := r.show(s); err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", s.index, err)
		}
	}
	for i := range r.doc.Animations {
		if err := r.animation(i); err != nil {
			return nil, fmt.Errorf("animations[%d]%w", i, err)
		}
	}
	return r.model.Mesh()
}

func (r *reader) warn(path string, index whole, format string, args ...any) {
	r.job.Warn(fmt.Sprintf("%s: %s[%d]", r.file.Name, path, index), format, args...)
}
