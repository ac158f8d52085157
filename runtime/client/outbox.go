package client

import (
	"io"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Outbox writes messages from a goroutine of its own, so that a peer that does
// not read holds nobody up.
type Outbox struct {
	limit   int
	quic    bool
	encoder wire.Encoder
	wake    chan struct{}
	done    chan struct{}

	mu     sync.Mutex
	queued []byte
	// ticks are the unreliable messages that wait, each after so many of the queued bytes.
	ticks []queuedTick
	// background messages wait until little else does. They cannot be encoded before
	// that, since the binary encoding refers back.
	background      []wire.Message
	backgroundBytes int
	closed          bool
}

type queuedTick struct {
	after int
	data  []byte
}

// NewOutbox returns an outbox in which about limit bytes can wait.
func NewOutbox(w io.Writer, limit int) *Outbox {
	o := &Outbox{limit: limit, wake: make(chan struct{}, 1), done: make(chan struct{})}
	_, o.quic = w.(*transport.QUICConn)
	go o.write(w)
	return o
}

// Put queues messages, and reports false if there is no room for them.
func (o *Outbox) Put(messages ...wire.Message) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queued) > o.limit || o.closed {
		return false
	}
	for _, m := range messages {
		o.queued = o.encoder.Append(o.queued, m)
	}
	o.signal()
	return true
}

// PutUnreliable is Put for a message that may be lost, over QUIC. It is dropped there if many wait.
func (o *Outbox) PutUnreliable(m wire.Message) bool {
	const most = 32
	if !o.quic {
		return o.Put(m)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queued) <= o.limit && !o.closed {
		o.ticks = append(o.ticks[max(0, len(o.ticks)+1-most):], queuedTick{len(o.queued), o.encoder.AppendOptional(nil, m)})
		o.signal()
	}
	return true
}

// backgroundAhead is how many bytes of background messages may get ahead of the others.
const backgroundAhead = 4 << 10

// PutBackground is Put for a message that later ones may overtake. It keeps m.
func (o *Outbox) PutBackground(m wire.Message) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.backgroundBytes > o.limit || o.closed {
		return false
	}
	o.background, o.backgroundBytes = append(o.background, m), o.backgroundBytes+memorySize(m)
	o.promote()
	o.signal()
	return true
}

func memorySize(m wire.Message) int { return wire.Size(m) + 128*m.Len() }

func (o *Outbox) promote() {
	for len(o.background) > 0 && len(o.queued) < backgroundAhead {
		m := o.background[0]
		o.background[0], o.background, o.backgroundBytes = wire.Message{}, o.background[1:], o.backgroundBytes-memorySize(m)
		o.queued = o.encoder.Append(o.queued, m)
	}
}

func (o *Outbox) signal() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *Outbox) write(w io.Writer) {
	defer close(o.done)
	var data []byte
	for open := true; open || len(data) > 0; {
		if len(data) == 0 {
			_, open = <-o.wake
		}
		if cap(data) > 1<<20 {
			data = nil // one burst should not hold its memory for good
		}
		o.mu.Lock()
		o.promote()
		ticks := o.ticks
		data, o.queued, o.ticks = o.queued, data[:0], nil
		o.mu.Unlock()
		if writeWithTicks(w, data, ticks) != nil {
			w = io.Discard // the reading side tells of a lost connection
		}
	}
}

func writeWithTicks(w io.Writer, data []byte, ticks []queuedTick) (err error) {
	write := func(p []byte) {
		if err == nil && len(p) > 0 {
			_, err = w.Write(p)
		}
	}
	written := 0
	for _, t := range ticks {
		write(data[written:t.after])
		if conn, ok := w.(*transport.QUICConn); ok && err == nil {
			err = conn.WriteTick([]transport.Part{{Data: t.data}})
		}
		written = t.after
	}
	write(data[written:])
	return err
}

// Close waits a moment for what is queued to go out.
func (o *Outbox) Close() {
	o.mu.Lock()
	if !o.closed {
		o.closed = true
		close(o.wake)
	}
	o.mu.Unlock()
	select {
	case <-o.done:
	case <-time.After(time.Second):
	}
}
