package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// The component types.
const (
	typeByte          = 5120
	typeUnsignedByte  = 5121
	typeShort         = 5122
	typeUnsignedShort = 5123
	typeUnsignedInt   = 5125
	typeFloat         = 5126
)

var (
	componentBytes = map[whole]whole{typeByte: 1, typeUnsignedByte: 1, typeShort: 2, typeUnsignedShort: 2, typeUnsignedInt: 4, typeFloat: 4}
	typeWidths     = map[string]whole{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// column decodes accessors for one purpose, each only once.
type column[T any] struct {
	types   []string
	convert func(components []float64) T
	decoded map[whole][]T
}

func newColumn[T any](convert func([]float64) T, types ...string) column[T] {
	return column[T]{types, convert, map[whole][]T{}}
}

func (c column[T]) read(r *reader, index whole) ([]T, error) {
	if values, ok := c.decoded[index]; ok {
		return values, nil
	}
	a, err := item(r.doc.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	values, err := c.decode(r, a)
	if err != nil {
		return nil, fmt.Errorf("accessors[%d]: %w", index, err)
	}
	c.decoded[index] = values
	return values, nil
}

func (c column[T]) decode(r *reader, a *accessor) ([]T, error) {
	if !slices.Contains(c.types, a.Type) {
		return nil, fmt.Errorf("the type must be %s", strings.Join(c.types, " or "))
	}
	width := typeWidths[a.Type]
	elements, what := a.Count, "vertices"
	if width == 1 {
		elements, what = a.Count/3, "triangles"
	}
	if err := r.job.Fit(int(elements), what); err != nil {
		return nil, err
	}
	dense := array{component: a.ComponentType, normalized: a.Normalized}
	sparse := dense
	if a.BufferView != nil {
		if err := r.locate(&dense, *a.BufferView, a.ByteOffset, a.Count, width); err != nil {
			return nil, err
		}
	}
	if err := r.job.Work(int(a.Count * width)); err != nil {
		return nil, err
	}
	values, components := make([]T, a.Count), make([]float64, width)
	for i := range values {
		if a.BufferView != nil {
			dense.get(i, components)
		}
		values[i] = c.convert(components)
	}
	s := a.Sparse
	if s == nil {
		return values, nil
	}
	if s.Count > a.Count {
		return nil, errors.New("sparse.count is larger than count")
	}
	indices := array{component: s.Indices.ComponentType}
	if err := r.locate(&indices, s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1); err != nil {
		return nil, fmt.Errorf("sparse.indices: %w", err)
	}
	if err := r.locate(&sparse, s.Values.BufferView, s.Values.ByteOffset, s.Count, width); err != nil {
		return nil, fmt.Errorf("sparse.values: %w", err)
	}
	for i := range int(s.Count) {
		var at [1]float64
		if indices.get(i, at[:]); !(at[0] >= 0 && at[0] < float64(len(values))) {
			return nil, errors.New("sparse.indices: an index is not below count")
		}
		sparse.get(i, components)
		values[int(at[0])] = c.convert(components)
	}
	return values, nil
}

// array is evenly spaced elements in a buffer.
type array struct {
	data       []byte
	stride     int
	component  whole
	normalized bool
}

// locate finds an array's data, and checks that it holds all the elements.
func (r *reader) locate(a *array, view, offset, count, width whole) error {
	size := componentBytes[a.component] * width
	if size == 0 {
		return errors.New("unknown componentType")
	}
	data, stride, err := r.view(view)
	switch {
	case err != nil:
		return err
	case stride == 0:
		stride = size
	case stride < size:
		return fmt.Errorf("the byteStride of bufferViews[%d] is less than an element", view)
	}
	if offset+max(0, (count-1)*stride+size) > whole(len(data)) {
		return fmt.Errorf("runs past the end of bufferViews[%d]", view)
	}
	a.data, a.stride = data[offset:], int(stride)
	return nil
}

func (a *array) get(element int, components []float64) {
	data := a.data[element*a.stride:]
	for k := range components {
		var v, full float64
		switch a.component {
		case typeFloat:
			components[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
			continue
		case typeByte:
			v, full = float64(int8(data[k])), math.MaxInt8
		case typeUnsignedByte:
			v, full = float64(data[k]), math.MaxUint8
		case typeShort:
			v, full = float64(int16(binary.LittleEndian.Uint16(data[2*k:]))), math.MaxInt16
		case typeUnsignedShort:
			v, full = float64(binary.LittleEndian.Uint16(data[2*k:])), math.MaxUint16
		default:
			v, full = float64(binary.LittleEndian.Uint32(data[4*k:])), math.MaxUint32
		}
		if a.normalized {
			v = max(v/full, -1)
		}
		components[k] = v
	}
}

func (r *reader) view(index whole) (data []byte, stride whole, err error) {
	v, err := item(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	switch compressed := v.Extensions.meshopt(); {
	case v.decoded != nil:
		data = v.decoded
	case compressed != nil:
		data, err = r.decodeMeshopt(compressed)
		v.decoded = data
	default:
		data, err = r.span(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("bufferViews[%d]: %w", index, err)
	}
	return data, v.ByteStride, nil
}

func (r *reader) span(buffer, offset, length whole) ([]byte, error) {
	data, err := r.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset+length > whole(len(data)) {
		return nil, fmt.Errorf("runs past the end of buffers[%d], which has %d bytes", buffer, len(data))
	}
	return data[offset:][:length], nil
}

func (r *reader) buffer(index whole) ([]byte, error) {
	if data, ok := r.buffers[index]; ok {
		return data, nil
	}
	b, err := item(r.doc.Buffers, "buffers", index)
	if err != nil {
		return nil, err
	}
	if b.URI == "" {
		return nil, fmt.Errorf("buffers[%d] has no uri", index)
	}
	f, err := r.job.OpenBuffer(r.file, b.URI)
	if err != nil {
		return nil, fmt.Errorf("buffers[%d] %s: %w", index, load.Quote(b.URI), err)
	}
	r.buffers[index] = f.Data
	return f.Data, nil
}
