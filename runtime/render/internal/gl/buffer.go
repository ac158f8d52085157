package gl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Buffer holds vertices, indices or uniforms.
type Buffer struct {
	dev *Device
	id  uint32
}

// NewBuffer makes a buffer of some bytes.
func (d *Device) NewBuffer(size int) *Buffer {
	b := &Buffer{d, d.create(gl.GenBuffers)}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, size, nil, gl.STATIC_DRAW)
	return b
}

// BufferOf makes a buffer that holds some values.
func BufferOf[T any](d *Device, values []T) *Buffer {
	size, _ := bytesOf(values)
	b := d.NewBuffer(size)
	Write(b, 0, values)
	return b
}

// Free deletes the buffer, which may be nil.
func (b *Buffer) Free() {
	if b != nil {
		b.dev.release(gl.DeleteBuffers, &b.id)
	}
}

// Write overwrites a buffer from the value with the index first.
func Write[T any](b *Buffer, first int, values []T) {
	if size, data := bytesOf(values); size > 0 {
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, first*(size/len(values)), size, data)
		b.dev.Uploaded += int64(size)
	}
}

// Replace gives a buffer new contents, for one frame.
func Replace[T any](b *Buffer, values []T) {
	size, data := bytesOf(values)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, size, data, gl.STREAM_DRAW)
}

// Renew gives a buffer room for some bytes, for one frame, which Overwrite then fills.
func (b *Buffer) Renew(size int) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, size, nil, gl.STREAM_DRAW)
}

// Overwrite is Write for what lasts one frame.
func Overwrite[T any](b *Buffer, first int, values []T) {
	before := b.dev.Uploaded
	Write(b, first, values)
	b.dev.Uploaded = before
}

// UseAsUniforms makes the buffer the uniform block of every program.
func (b *Buffer) UseAsUniforms() { gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, b.id) }

// bytesOf returns the size and address of a slice's values.
func bytesOf[T any](values []T) (int, unsafe.Pointer) {
	if len(values) == 0 {
		return 0, nil
	}
	return len(values) * int(unsafe.Sizeof(values[0])), unsafe.Pointer(&values[0])
}

// Number is how the values of a vertex shader's input are stored.
type Number uint32

// The kinds of number. A Fraction is a byte that counts from 0 to 1.
const (
	Float32  Number = gl.FLOAT
	Fraction Number = gl.UNSIGNED_BYTE
	Uint16   Number = gl.UNSIGNED_SHORT
	Int32    Number = gl.INT
)

// Input is a vertex shader's input, in a struct.
type Input struct {
	Location uint32
	Count    int32
	Number   Number
	Offset   uintptr
}

// Layout describes the structs in a buffer. There is one for each vertex, or each instance.
type Layout struct {
	Size        uintptr
	PerInstance bool
	Inputs      []Input
}

// Stream feeds a vertex shader from the struct with the index First on. Its zero value feeds nothing.
type Stream struct {
	Buffer *Buffer
	Layout *Layout
	First  int
}

func (s Stream) locations() (set uint32) {
	if s.Buffer != nil {
		for _, in := range s.Layout.Inputs {
			set |= 1 << in.Location
		}
	}
	return set
}

func (s Stream) point() {
	var divisor uint32
	if s.Layout.PerInstance {
		divisor = 1
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, s.Buffer.id)
	for _, in := range s.Layout.Inputs {
		size, offset := int32(s.Layout.Size), uintptr(s.First)*s.Layout.Size+in.Offset
		if in.Number == Uint16 || in.Number == Int32 {
			gl.VertexAttribIPointerWithOffset(in.Location, in.Count, uint32(in.Number), size, offset)
		} else {
			gl.VertexAttribPointerWithOffset(in.Location, in.Count, uint32(in.Number), in.Number == Fraction, size, offset)
		}
		gl.VertexAttribDivisor(in.Location, divisor)
	}
}
