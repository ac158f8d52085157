package host

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/wire"
)

// pipe carries messages to and from a guest. Writing never waits. Reading lets go of the client's
// lock while it waits, and gives up at a deadline.
type pipe struct {
	out *client.Outbox
	in  *wire.Reader
	// expected is true while a call is going to read. At other times, output starts a listener.
	expected atomic.Bool

	client *client.Client
	// deadline returns how long a read may wait, or why it may wait no longer.
	deadline func() (time.Time, error)
	timer    *time.Timer
	chunks   chan []byte
	unread   []byte
	eof      atomic.Bool
	closed   chan struct{}
}

// openPipe starts to read from a guest. It runs listen, with the lock, for output that is not expected.
func openPipe(c *client.Client, guest io.ReadWriter, deadline func() (time.Time, error), listen func()) *pipe {
	p := &pipe{
		out:    client.NewOutbox(guest, 2*max(wire.MaxSize, c.Limits.Message)),
		client: c, deadline: deadline, timer: time.NewTimer(0), chunks: make(chan []byte, 2), closed: make(chan struct{}),
	}
	p.in = wire.NewReader(p)
	p.in.Limit = c.Limits.Message
	go p.receive(guest, listen)
	return p
}

// receive passes the guest's output to Read. It runs without the lock.
func (p *pipe) receive(guest io.Reader, listen func()) {
	// One buffer is being filled, one is being read, and the rest wait in between.
	buffers := make([][128 << 10]byte, cap(p.chunks)+2)
	for sent := 0; !p.eof.Load(); {
		buffer := buffers[sent%len(buffers)][:]
		n, err := guest.Read(buffer)
		if n > 0 {
			select {
			case p.chunks <- buffer[:n]:
				sent++
			case <-p.closed:
				return
			}
		}
		if err != nil {
			close(p.chunks)
			p.eof.Store(true)
		}
		if !p.expected.Load() {
			p.client.Go(listen)
		}
	}
}

// Read is what p.in reads from.
func (p *pipe) Read(b []byte) (int, error) {
	for len(p.unread) == 0 {
		deadline, err := p.deadline()
		if err != nil {
			return 0, err
		}
		p.timer.Reset(time.Until(deadline))
		var chunk []byte
		open := true
		p.client.Unlocked(func() {
			select {
			case chunk, open = <-p.chunks:
			case <-p.closed:
				open = false
			case <-p.timer.C:
			}
		})
		if p.unread = chunk; !open {
			return 0, io.EOF
		}
	}
	n := copy(b, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// hasBytes reports whether output has arrived that p.in has not taken yet.
func (p *pipe) hasBytes() bool { return len(p.unread) > 0 || len(p.chunks) > 0 }

// readable reports whether a read would find something, if only the end.
func (p *pipe) readable() bool { return p.hasBytes() || p.eof.Load() || p.in.Ready() }

func (p *pipe) close() {
	close(p.closed)
	go p.out.Close()
}
