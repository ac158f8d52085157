package server

import (
	"slices"
	"sync/atomic"

	"github.com/zstar-go/zstar/sdk/wire"
)

// A message is encoded once, into a block of its destination's store. A client's
// queue is only a list of spans of such blocks.

// The sizes of blocks.
const (
	sharedBlock  = 64 << 10
	privateBlock = 4 << 10
)

// block holds encoded messages: lines of text, or frames from wire.AppendFrame.
type block struct {
	data   []byte // what a span covers never changes
	binary bool
	queued atomic.Int64 // how many spans of it are in queues
}

// span is a part of a block.
type span struct {
	block    *block
	from, to int
	// Over QUIC, a span can be unreliable. Those of a turn are one tick, which the last of them ends.
	unreliable, endsTick bool
}

// follows reports whether s starts where the last of some spans ends.
func (s span) follows(spans []span) bool {
	last := len(spans) - 1
	return last >= 0 && spans[last].block == s.block && spans[last].to == s.from &&
		spans[last].unreliable == s.unreliable && !spans[last].endsTick && !s.endsTick
}

// store encodes the messages of one destination.
type store struct {
	blockSize int
	// text and binary are the latest span in each encoding's current block.
	text, binary span
	size         int // of all its blocks so far
	scratch      []byte
}

func (s *store) add(m wire.Message, binary bool) span {
	var data []byte
	last := &s.text
	if binary {
		data, last = wire.AppendFrame(s.scratch[:0], m), &s.binary
	} else {
		data = new(wire.Encoder).Append(s.scratch[:0], m)
	}
	if len(data) > s.blockSize/4 {
		s.size += len(data)
		return span{block: &block{data: slices.Clone(data), binary: binary}, to: len(data)}
	}
	s.scratch = data
	if last.block == nil || last.to+len(data) > s.blockSize {
		s.size += s.blockSize
		*last = span{block: &block{data: make([]byte, s.blockSize), binary: binary}}
	}
	last.from, last.to = last.to, last.to+copy(last.block.data[last.to:], data)
	return *last
}

// parcel is a message on its way to any number of clients. It is stored in each
// encoding when the first of them needs that.
type parcel struct {
	message      wire.Message
	store        *store
	text, binary span
}

// sequence is stored messages in the order of their sending.
type sequence struct {
	spans  []span
	size   int
	binary bool // the encoding of the next message
}

func (q *sequence) put(p *parcel, unreliable bool) {
	stored := &p.text
	if q.binary {
		stored = &p.binary
	}
	if stored.block == nil {
		*stored = p.store.add(p.message, q.binary)
	}
	s := *stored
	s.unreliable = unreliable && p.message.Name() != wire.Binary
	q.add(s)
	q.binary = q.binary || p.message.Name() == wire.Binary
}

func (q *sequence) add(s span) {
	if q.size += s.to - s.from; s.follows(q.spans) {
		q.spans[len(q.spans)-1].to = s.to
	} else {
		q.spans = append(q.spans, s)
	}
}

// endTick marks the last of the unreliable spans.
func (q *sequence) endTick() {
	for i := len(q.spans) - 1; i >= 0; i-- {
		if q.spans[i].unreliable {
			q.spans[i].endsTick = true
			return
		}
	}
}

// reset empties q, and keeps a short list's memory for use again.
func (q *sequence) reset() {
	clear(q.spans)
	if q.spans, q.size = q.spans[:0], 0; cap(q.spans) > 256 {
		q.spans = nil
	}
}
