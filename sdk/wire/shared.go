package wire

import (
	"encoding/binary"
	"slices"
)

// AppendFrame appends m in the binary encoding, with its header in full. Such a
// frame is valid in any binary stream, so many streams can share it.
func AppendFrame(out []byte, m Message) []byte {
	start := len(out)
	out = binary.AppendUvarint(appendSized(append(out, 0), m.Name()), uint64(len(m.args)))
	for i := range m.args {
		out = append(out, code(&m.args[i]))
	}
	for i := range m.args {
		out = appendBinaryArg(out, &m.args[i])
	}
	var size [binary.MaxVarintLen64]byte
	return slices.Insert(out, start, binary.AppendUvarint(size[:0], uint64(len(out)-start))...)
}

// Headers shortens the frames of one stream, by replacing each header that it has
// seen with its number. Its zero value is for the start of a stream.
type Headers struct {
	tags map[string]uint64
}

// Shorten appends to out the stream's form of the first frame's size and header.
// It returns how many bytes of frames that replaces, and how many after those are
// the frame's arguments, to be sent as they are. The frames must come from AppendFrame.
func (h *Headers) Shorten(out, frames []byte) (extended []byte, replaced, arguments int) {
	size, n := binary.Uvarint(frames)
	full := frames[n+1 : n+int(size)] // after the tag, which is 0
	_, args, _ := cutSized(full, 1)
	kinds, args, _ := cutSized(args, 1)
	key := full[:len(full)-len(args)]
	replaced = n + 1 + len(key)
	if tag := h.tags[string(key)]; tag != 0 {
		var number [binary.MaxVarintLen64]byte
		short := binary.AppendUvarint(number[:0], tag)
		return append(binary.AppendUvarint(out, uint64(len(short)+len(args))), short...), replaced, len(args)
	}
	if h.tags == nil {
		h.tags = map[string]uint64{}
	}
	if len(h.tags) < maxHeaders && len(kinds) <= maxHeaderArgs {
		h.tags[string(key)] = uint64(len(h.tags) + 1)
	}
	return append(out, frames[:replaced]...), replaced, len(args)
}

// unnumbered is the tag before a header that takes no number.
const unnumbered = maxHeaders + 1

// AppendUnnumbered appends some frames from AppendFrame in a form that a stream may or may
// not get, since no later message depends on it.
func AppendUnnumbered(out, frames []byte) []byte {
	var buffer [binary.MaxVarintLen64]byte
	tag := binary.AppendUvarint(buffer[:0], unnumbered)
	for len(frames) > 0 {
		size, n := binary.Uvarint(frames)
		out = append(append(binary.AppendUvarint(out, size-1+uint64(len(tag))), tag...), frames[n+1:n+int(size)]...)
		frames = frames[n+int(size):]
	}
	return out
}

// AppendOptional is Append for a message that need not reach the reader.
func (e *Encoder) AppendOptional(out []byte, m Message) []byte {
	if e.binary != nil {
		return AppendUnnumbered(out, AppendFrame(nil, m))
	}
	return append(appendText(out, m), '\n')
}
