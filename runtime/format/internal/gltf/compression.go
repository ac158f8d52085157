package gltf

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/format/internal/meshopt"
	"github.com/zstar-go/zstar/runtime/format/pipe"
)

const (
	// dracoTime is how long all of a file's Draco data may take to decode.
	dracoTime = time.Minute
	// maxDracoAttributes is for one primitive.
	maxDracoAttributes = 32
)

// meshoptExtensions are those of a buffer or a buffer view. The later one adds to the other.
type meshoptExtensions[T any] struct {
	EXT *T `json:"EXT_meshopt_compression"`
	KHR *T `json:"KHR_meshopt_compression"`
}

func (e meshoptExtensions[T]) meshopt() *T { return cmp.Or(e.KHR, e.EXT) }

// meshoptView is where a buffer view's compressed data is, and how it is packed.
type meshoptView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count whole
	Mode, Filter                                      string
}

func (r *reader) decodeMeshopt(v *meshoptView) ([]byte, error) {
	data, err := r.span(v.Buffer, v.ByteOffset, v.ByteLength)
	if err = cmp.Or(err, r.job.Expand(int(v.Count*v.ByteStride))); err != nil {
		return nil, err
	}
	return meshopt.Stream{Data: data, Mode: v.Mode, Filter: v.Filter, Count: int(v.Count), Stride: int(v.ByteStride)}.Decode()
}

// dracoPrimitive is where a primitive's compressed data is, and the IDs that its attributes have there.
type dracoPrimitive struct {
	BufferView whole
	Attributes map[string]whole
}

// dracoDecoder has one file's guest, which starts when it is first needed.
type dracoDecoder struct {
	start   func() (decoder.Guest, error)
	session *decoder.Session
	spent   time.Duration
}

func (d *dracoDecoder) ask(job *load.Job, attributes []pipe.Attribute, data []byte, most int) ([]byte, error) {
	switch {
	case d.start == nil:
		return nil, errors.New("this program has no Draco decoder")
	case d.spent > dracoTime:
		return nil, load.Limit("%v for decoding", dracoTime)
	case d.session == nil:
		guest, err := d.start()
		if err != nil {
			return nil, err
		}
		d.session = &decoder.Session{Guest: guest, Patience: dracoTime}
	}
	defer func(start time.Time) { d.spent += time.Since(start) }(time.Now())
	request := pipe.Request{Attributes: uint32(len(attributes)), Size: uint32(len(data)), Most: uint32(job.Limits.MeshElements)}
	body, _ := binary.Append(nil, decoder.Order, attributes) // which are of fixed size
	return d.session.Ask(job.Context(), request, append(body, data...), most)
}

func (d *dracoDecoder) close() {
	if d.session != nil {
		d.session.Guest.Kill()
	}
}

// decompress gives a primitive with Draco data plain accessors in its place.
func (r *reader) decompress(p *primitive) error {
	d := p.Extensions.Draco
	if d == nil {
		return nil
	}
	p.Extensions.Draco = nil
	if err := r.decodeDraco(p, d); err != nil {
		return fmt.Errorf("extensions.KHR_draco_mesh_compression: %w", err)
	}
	return nil
}

func (r *reader) decodeDraco(p *primitive, d *dracoPrimitive) error {
	var (
		names       []string
		wanted      []pipe.Attribute
		vertexBytes int
	)
	for _, name := range slices.Sorted(maps.Keys(d.Attributes)) {
		index, used := p.Attributes[name]
		if !used {
			continue
		}
		a, err := item(r.doc.Accessors, "accessors", index)
		if err != nil {
			return err
		}
		size := componentBytes[a.ComponentType] * typeWidths[a.Type]
		if size == 0 {
			return fmt.Errorf("accessors[%d]: unknown type or componentType", index)
		}
		names, vertexBytes = append(names, name), vertexBytes+int(size)
		wanted = append(wanted, pipe.Attribute{
			ID: uint32(d.Attributes[name]), ComponentType: uint32(a.ComponentType), Components: uint32(typeWidths[a.Type]), Bytes: uint32(size),
		})
	}
	if len(wanted) > maxDracoAttributes {
		return load.Limit("%d attributes", maxDracoAttributes)
	}
	data, _, err := r.view(d.BufferView)
	if err != nil {
		return err
	}
	var counts pipe.Counts
	answer, err := r.draco.ask(r.job, wanted, data, binary.Size(counts)+r.job.Limits.MeshElements*(pipe.TriangleBytes+vertexBytes))
	if err != nil {
		return err
	}
	at, short := binary.Decode(answer, decoder.Order, &counts)
	vertices, triangles := int(counts.Vertices), int(counts.Triangles)
	if err := cmp.Or(r.job.Fit(triangles, "triangles"), r.job.Fit(vertices, "vertices"), r.job.Expand(len(answer))); err != nil {
		return err
	}
	if short != nil || len(answer)-at != triangles*pipe.TriangleBytes+vertices*vertexBytes {
		return r.draco.session.Fail(errors.New("its answer makes no sense"))
	}
	// add returns a new accessor, like a, of the answer's next values. Primitives may share the old ones.
	add := func(a accessor, count, size int) whole {
		a.BufferView, a.ByteOffset, a.Count = new(whole(len(r.doc.BufferViews))), 0, whole(count)
		r.doc.BufferViews, r.doc.Accessors = append(r.doc.BufferViews, bufferView{decoded: answer[at:][:count*size]}), append(r.doc.Accessors, a)
		at += count * size
		return whole(len(r.doc.Accessors) - 1)
	}
	if p.Indices = nil; triangles > 0 {
		p.Indices = new(add(accessor{Type: "SCALAR", ComponentType: typeUnsignedInt}, 3*triangles, pipe.TriangleBytes/3))
		p.Mode = nil // The library hands out even strips as single triangles.
	} else {
		p.Mode = new(whole(modePoints))
	}
	for i, name := range names {
		p.Attributes[name] = add(r.doc.Accessors[p.Attributes[name]], vertices, int(wanted[i].Bytes))
	}
	return nil
}
