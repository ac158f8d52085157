// Package meshopt decodes the bit streams of glTF's EXT_meshopt_compression and
// KHR_meshopt_compression, as their specifications give them. The makers' library is not
// used because the version that systems have, such as Debian 12's 0.18, cannot read the second.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Stream is compressed data, with what its buffer view says of it.
type Stream struct {
	Data         []byte
	Mode, Filter string
	// Count is the number of elements, and Stride the bytes in each.
	Count, Stride int
}

var errDamaged = errors.New("the compressed data is damaged, or not of this count and byteStride")

// Decode returns Count times Stride bytes. The caller must bound that product.
func (s Stream) Decode() ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	out := make([]byte, s.Count*s.Stride)
	if !modes[s.Mode](out, s.Stride, s.Data) {
		return nil, errDamaged
	}
	if f, ok := filters[s.Filter]; ok {
		f.apply(out, s.Stride)
	}
	return out, nil
}

// modes fill out, and report whether data was sound.
var modes = map[string]func(out []byte, stride int, data []byte) bool{
	"ATTRIBUTES": decodeAttributes, "TRIANGLES": decodeTriangles, "INDICES": decodeIndices,
}

func (s Stream) check() error {
	f, filtered := filters[s.Filter]
	switch attributes := s.Mode == "ATTRIBUTES"; {
	case modes[s.Mode] == nil:
		return errors.New("mode must be ATTRIBUTES, TRIANGLES or INDICES")
	case !filtered && s.Filter != "" && s.Filter != "NONE":
		return errors.New("unknown filter")
	case attributes && (s.Stride == 0 || s.Stride%4 != 0 || s.Stride > maxStride):
		return fmt.Errorf("byteStride must be a multiple of 4, up to %d", maxStride)
	case !attributes && s.Stride != 2 && s.Stride != 4:
		return errors.New("the byteStride of indices must be 2 or 4")
	case s.Mode == "TRIANGLES" && s.Count%3 != 0:
		return errors.New("the count of triangles' indices must be a multiple of 3")
	case filtered && (!attributes || s.Stride < f.leastStride || s.Stride > f.mostStride):
		return fmt.Errorf("the filter %s does not go with this mode and byteStride", s.Filter)
	}
	return nil
}

// input hands out zeros once it is used up, so that decoders need check only at the end.
type input struct {
	rest  []byte
	short bool
}

var zeros [maxBlock]byte

func (in *input) take(n int) []byte {
	if n > len(in.rest) {
		in.short = true
		return zeros[:n]
	}
	taken := in.rest[:n]
	in.rest = in.rest[n:]
	return taken
}

func (in *input) varint() uint32 {
	v, n := binary.Uvarint(in.rest)
	if n <= 0 {
		in.short = true
		return 0
	}
	in.rest = in.rest[n:]
	return uint32(v)
}

// finished reports whether just all of the input was taken.
func (in *input) finished() bool { return !in.short && len(in.rest) == 0 }

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
