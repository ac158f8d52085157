package guest

import (
	"encoding/binary"
	"errors"

	"github.com/zstar-go/zstar/sdk/wire"
)

// NewID returns a private ID, which is negative and serves in every ID space.
func (l *Link) NewID() (int, error) {
	l.mu.Lock()
	g := l.group(l.top().group)
	if g.left == 0 {
		l.mu.Unlock()
		reply := l.ask(wire.Must(TakeIDs)) // it may end the goroutine, so no unlock is deferred yet
		if reply.Len() < 2 {
			return 0, errors.New(reply.Text(0))
		}
		l.mu.Lock()
		g.blocks, g.next, g.left = append(g.blocks, reply.Int(0)), reply.Int(0), reply.Int(1)
	}
	defer l.mu.Unlock()
	g.next, g.left = g.next-1, g.left-1
	return g.next + 1, nil
}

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

// List returns an element for each width arguments of an answer. read gets the index of the first.
func List[T any](m wire.Message, width int, read func(i int) T) []T {
	list := make([]T, m.Len()/width)
	for i := range list {
		list[i] = read(i * width)
	}
	return list
}
