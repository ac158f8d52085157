package wire

import (
	"encoding/binary"
	"math"
	"slices"
)

// Tag returns the number that m's header has in a binary stream, or 0 if it has none yet.
func (w *Writer) Tag(m Message) int {
	if w.encoder.binary == nil {
		return 0
	}
	return int(w.encoder.binary.tags[string(appendHeaderKey(nil, m))])
}

// WriteNumbers is Write for a message with a Tag, whose arguments are up to eight integers and then,
// unless it is empty, an array of up to eight numbers. It reports false, and writes nothing, if
// one is not finite. In WebAssembly a call costs as much as all of this, so it makes none.
func (w *Writer) WriteNumbers(tag int, ints []int, array []float64) bool {
	const room = 128 // so the size is one byte
	start := len(w.buffer)
	if cap(w.buffer)-start < room {
		w.buffer = slices.Grow(w.buffer, room)
	}
	out := (*[room]byte)(w.buffer[start : start+room])
	n := putUvarint(out, 1, uint64(tag))
	for _, i := range ints {
		n = putUvarint(out, n, uint64(int64(i)<<1^int64(i)>>63))
	}
	if len(array) > 0 {
		out[n] = byte(len(array))
		n++
	}
	for _, f := range array {
		const exponent = 0xff << 23
		bits := math.Float32bits(float32(f))
		if bits&exponent == exponent {
			return false
		}
		binary.LittleEndian.PutUint32(out[n:], bits)
		n += 4
	}
	out[0] = byte(n - 1)
	if w.buffer = w.buffer[:start+n]; start+n >= flushSize {
		_ = w.Flush() // the next call returns its error too
	}
	return true
}

func putUvarint(out *[128]byte, at int, value uint64) (end int) {
	for ; value >= 0x80; at++ {
		out[at] = byte(value) | 0x80
		value >>= 7
	}
	out[at] = byte(value)
	return at + 1
}
