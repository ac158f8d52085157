package server

import (
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// writeSize is about the most that is written at once, so that progress shows.
	writeSize = 32 << 10
	// spanCost is the memory that a span takes in a list that grows.
	spanCost = 64
	// staleTick is how long a tick can wait before a later one takes its place.
	staleTick = 100 * time.Millisecond
	// linger is how long a client that has left may keep its connection idle.
	linger = 15 * time.Second
)

var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// outbox writes to one connection from a goroutine of its own, so that a client
// that does not read holds nobody up.
type outbox struct {
	conn net.Conn
	// quic is conn, if that can lose ticks.
	quic    *transport.QUICConn
	raw     net.Conn      // beneath any TLS or WebSocket
	total   *atomic.Int64 // the memory that all of the server's queues hold
	waiting atomic.Int64  // the bytes in this one
	closing atomic.Bool
	wake    chan struct{}

	mu    sync.Mutex
	queue []span
	ended bool
	// progress is when the queue last moved, or was last empty.
	progress time.Time
	// ticks has the time at which each in the queue was put there.
	ticks    []time.Time
	headers  wire.Headers
	argsLeft int // what is left of the binary message at the head of the queue
}

// put adds to the queue.
func (o *outbox) put(spans []span) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.ended {
		return
	}
	if len(o.queue) == 0 {
		o.progress = time.Now()
	}
	for _, s := range spans {
		if s.endsTick {
			o.ticks = append(o.ticks, time.Now())
		}
		if o.waiting.Add(int64(s.to - s.from)); s.follows(o.queue) {
			o.queue[len(o.queue)-1].to = s.to
			continue
		}
		o.queue = append(o.queue, s)
		if o.total.Add(spanCost); s.block.queued.Add(1) == 1 {
			o.total.Add(int64(len(s.block.data)))
		}
	}
	o.signal()
}

// pop removes the queue's first span.
func (o *outbox) pop() {
	s := o.queue[0]
	o.waiting.Add(int64(s.from - s.to))
	if o.total.Add(-spanCost); s.block.queued.Add(-1) == 0 {
		o.total.Add(-int64(len(s.block.data)))
	}
	o.queue[0] = span{}
	if o.queue = o.queue[1:]; len(o.queue) == 0 {
		o.queue = nil
	}
}

// take moves about writeSize bytes from the queue to out, or else returns the tick at its head.
func (o *outbox) take(out []byte) (_ []byte, tick []transport.Part) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.progress = time.Now()
	if len(o.queue) > 0 && o.queue[0].unreliable {
		return out, o.takeTick()
	}
	return o.takeReliable(out), nil
}

func (o *outbox) takeTick() (parts []transport.Part) {
	for ended := false; !ended; {
		s := o.queue[0]
		if !s.unreliable {
			parts = append(parts, transport.Part{Data: o.takeReliable(nil), Reliable: true})
			continue
		}
		if len(parts) == 0 || parts[len(parts)-1].Reliable {
			parts = append(parts, transport.Part{})
		}
		if last := &parts[len(parts)-1]; s.block.binary {
			last.Data = wire.AppendUnnumbered(last.Data, s.block.data[s.from:s.to])
		} else {
			last.Data = append(last.Data, s.block.data[s.from:s.to]...)
		}
		o.pop()
		ended = s.endsTick
	}
	stale := len(o.ticks) > 1 && time.Since(o.ticks[0]) > staleTick
	if o.ticks = o.ticks[1:]; stale {
		return slices.DeleteFunc(parts, func(p transport.Part) bool { return !p.Reliable })
	}
	return parts
}

func (o *outbox) takeReliable(out []byte) []byte {
	for len(o.queue) > 0 && len(out) < writeSize && !o.queue[0].unreliable {
		s := &o.queue[0]
		data := s.block.data[s.from:s.to]
		for len(data) > 0 && len(out) < writeSize {
			n := min(len(data), writeSize-len(out))
			if s.block.binary {
				if o.argsLeft == 0 {
					var header int
					out, header, o.argsLeft = o.headers.Shorten(out, data)
					data = data[header:]
				}
				n = min(n, o.argsLeft)
				o.argsLeft -= n
			}
			out, data = append(out, data[:n]...), data[n:]
		}
		taken := s.to - len(data) - s.from
		o.waiting.Add(-int64(taken))
		if s.from += taken; s.from == s.to {
			o.pop()
		}
	}
	return out
}

func (o *outbox) lastRead() time.Time {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.progress
}

func (o *outbox) signal() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// close ends the stream after what is queued.
func (o *outbox) close() {
	o.closing.Store(true)
	o.signal()
}

// end frees the queue for good, and reports whether this was the first call.
func (o *outbox) end() (first bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) > 0 {
		o.pop()
	}
	first, o.ended = !o.ended, true
	return first
}

// abort ends the connection at once, and reports whether it was still being written.
func (o *outbox) abort() bool {
	defer reset(o.raw)
	return o.end()
}

// reset closes a connection so that the system frees what it holds for it, and the
// peer does not take a cut stream for a whole one.
func reset(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // it closes either way
	}
	conn.Close()
}

// run writes until the stream is over, and calls stalled if one write takes as long
// as maxStall. The reading side closes the connection: to close it with input unread
// would reset it, and lose what is on its way.
func (o *outbox) run(maxStall time.Duration, stalled func()) {
	defer o.end()
	watchdog := time.AfterFunc(maxStall, stalled)
	watchdog.Stop()
	for range o.wake {
		last := o.closing.Load()
		err := o.drain(func() { watchdog.Reset(maxStall) })
		if watchdog.Stop(); err != nil {
			// A goodbye may have arrived, and is worth a moment.
			_ = o.raw.SetReadDeadline(time.Now().Add(2 * time.Second))
			return
		}
		if last {
			break
		}
	}
	_ = o.raw.SetReadDeadline(time.Now().Add(linger))
	if half, ok := o.conn.(halfCloser); !ok || half.CloseWrite() != nil {
		o.conn.Close()
	}
}

// drain writes all that is queued, and calls before ahead of each write.
func (o *outbox) drain(before func()) error {
	buffer := writeBuffers.Get().(*[]byte)
	defer writeBuffers.Put(buffer)
	for {
		var tick []transport.Part
		var err error
		if *buffer, tick = o.take((*buffer)[:0]); len(*buffer) == 0 && tick == nil {
			return nil
		}
		if before(); tick != nil {
			err = o.quic.WriteTick(tick)
		} else {
			_, err = o.conn.Write(*buffer)
		}
		if err != nil {
			return err
		}
	}
}

type halfCloser interface{ CloseWrite() error }
