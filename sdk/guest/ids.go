package guest

import "encoding/binary"

// PackIDs packs IDs as bytes, since a message's arrays hold only 32 bits.
func PackIDs(ids []int) []byte {
	packed := make([]byte, 0, 3*len(ids))
	for _, id := range ids {
		packed = binary.AppendVarint(packed, int64(id))
	}
	return packed
}

// UnpackIDs reverses PackIDs, as far as the bytes are sound.
func UnpackIDs(packed []byte) (ids []int) {
	for {
		id, n := binary.Varint(packed)
		if n <= 0 {
			return ids
		}
		ids, packed = append(ids, int(id)), packed[n:]
	}
}
