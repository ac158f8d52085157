package meshopt

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	maxStride = 256
	// A block has up to maxBlock elements and blockBytes bytes, in groups of groupSize elements.
	maxBlock, blockBytes, groupSize = 256, 8192, 16
)

// decodeAttributes reads blocks of elements. A block has the first byte of each element,
// then the second and so on, each as its difference from the element before.
func decodeAttributes(out []byte, stride int, data []byte) bool {
	if len(data) == 0 || data[0]&^1 != 0xa0 {
		return false
	}
	// The data ends with the element before the first and, in version 1, a mode for each four bytes.
	version1 := data[0] == 0xa1
	tail, paddedTail := stride, max(stride, 32)
	if version1 {
		tail += stride / 4
		paddedTail = max(tail, 24)
	}
	if len(data) <= paddedTail {
		return false
	}
	previous, channels := data[len(data)-tail:][:stride], zeros[:stride/4]
	if version1 {
		channels = data[len(data)-stride/4:]
	}
	in := input{rest: data[1 : len(data)-paddedTail]}
	for block := range slices.Chunk(out, stride*min(blockBytes/stride&^(groupSize-1), maxBlock)) {
		if in.readBlock(block, stride, version1); in.short {
			return false
		}
		for element := range slices.Chunk(block, stride) {
			for i, mode := range channels {
				if !addPrevious(element[4*i:], previous[4*i:], mode) {
					return false
				}
			}
			previous = element
		}
	}
	return in.finished()
}

// readBlock fills a block with its differences.
func (in *input) readBlock(block []byte, stride int, version1 bool) {
	var controls []byte
	if version1 {
		controls = in.take(stride / 4)
	}
	var buffer [maxBlock]byte
	count := len(block) / stride
	for offset := range stride {
		var deltas []byte
		switch {
		case !version1:
			deltas = in.groups(&buffer, count, [4]int{0, 2, 4, 8})
		case pair(controls, offset) == 0:
			deltas = in.groups(&buffer, count, [4]int{0, 1, 2, 4})
		case pair(controls, offset) == 1:
			deltas = in.groups(&buffer, count, [4]int{1, 2, 4, 8})
		case pair(controls, offset) == 3:
			deltas = in.take(count)
		}
		for i, delta := range deltas {
			block[i*stride+offset] = delta
		}
	}
}

// pair returns number i of a list of two-bit values.
func pair(list []byte, i int) byte { return list[i/4] >> (i % 4 * 2) & 3 }

// groups reads count bytes. A header picks one of the widths, in bits, for each group of them.
func (in *input) groups(buffer *[maxBlock]byte, count int, widths [4]int) []byte {
	groups := (count + groupSize - 1) / groupSize
	header := in.take((groups + 3) / 4)
	for g := range groups {
		group, width := buffer[g*groupSize:][:groupSize], widths[pair(header, g)]
		packed := in.take(width * groupSize / 8)
		if width == 0 || width == 8 {
			clear(group[copy(group, packed):])
			continue
		}
		// The largest value stands for a whole byte, which comes after the group.
		escape := byte(1<<width - 1)
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			if group[i] = packed[i*width/8] >> shift & escape; group[i] == escape {
				group[i] = in.take(1)[0]
			}
		}
	}
	return buffer[:count]
}

// addPrevious turns four bytes of differences into values, and reports whether it knows the mode.
func addPrevious(value, previous []byte, mode byte) bool {
	order := binary.LittleEndian
	switch mode & 3 {
	case 0:
		for k := range 4 {
			value[k] = previous[k] + unzigzag(value[k])
		}
	case 1:
		for k := 0; k < 4; k += 2 {
			order.PutUint16(value[k:], order.Uint16(previous[k:])+unzigzag(order.Uint16(value[k:])))
		}
	case 2:
		order.PutUint32(value, order.Uint32(previous)^bits.RotateLeft32(order.Uint32(value), -int(mode>>4)))
	default:
		return false
	}
	return true
}
