package client

import (
	"io"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Outbox writes messages from a goroutine of its own, so that a peer that does
// not read holds nobody up.
type Outbox struct {
	limit   int
	encoder wire.Encoder
	wake    chan struct{}
	done    chan struct{}

	mu     sync.Mutex
	queued []byte
	// background messages wait until little else does. They cannot be encoded before
	// that, since the binary encoding refers back.
	background      []wire.Message
	backgroundBytes int
	closed          bool
}

// NewOutbox returns an outbox in which about limit bytes can wait.
func NewOutbox(w io.Writer, limit int) *Outbox {
	o := &Outbox{limit: limit, wake: make(chan struct{}, 1), done: make(chan struct{})}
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
		data, o.queued = o.queued, data[:0]
		o.mu.Unlock()
		if len(data) == 0 {
			continue
		}
		if _, err := w.Write(data); err != nil {
			w = io.Discard // the reading side tells of a lost connection
		}
	}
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
