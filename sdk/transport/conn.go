package transport

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

// QUICConn is a stream of bytes, into which the peer can put ticks that may be lost. What is read
// is what was sent, in that order, less some whole ticks. One goroutine may read, and one write.
type QUICConn struct {
	conn   *quic.Conn
	stream *quic.Stream
	// socket and free are a client's.
	socket *socket
	free   func()
	closed sync.Once

	// written counts the reliable bytes, and ticks the ticks. await is the frame that must come before more of those bytes.
	written, ticks uint64
	await          atomic.Uint64
	maxOut         int

	*merger
}

// Part is some whole messages of a tick.
type Part struct {
	Data []byte
	// Reliable is true for those that were sent between the unreliable ones, and must not be lost with them.
	Reliable bool
}

// A frame of the stream starts with a uvarint. Its low bits say what the rest of that is.
const (
	dataFrame     = 0 // the number of bytes that follow
	awaitDatagram = 1 // the number of the tick that was sent before what follows
	awaitStream   = 2
	frameBits     = 2
)

var errClosed = errors.New("the connection was closed")

func newQUICConn(conn *quic.Conn, stream *quic.Stream, maxIn, maxOut int) *QUICConn {
	c := &QUICConn{conn: conn, stream: stream, maxOut: maxOut, free: func() {}, merger: newMerger(2 * maxIn)}
	go c.readFrames()
	go func() {
		for {
			data, err := conn.ReceiveDatagram(conn.Context())
			if err != nil {
				return
			}
			c.addTick(data)
		}
	}()
	go func() {
		for {
			in, err := conn.AcceptUniStream(conn.Context())
			if err != nil {
				return
			}
			go func() {
				defer in.CancelRead(0)
				if data, err := io.ReadAll(io.LimitReader(in, int64(maxIn)+1)); err == nil && len(data) <= maxIn {
					c.addTick(data)
				}
			}()
		}
	}()
	return c
}

func (c *QUICConn) readFrames() {
	defer close(c.frames)
	in := bufio.NewReaderSize(c.stream, 16<<10)
	put := func(f frame) bool {
		select {
		case c.frames <- f:
			return true
		case <-c.done:
			return false
		}
	}
	for going := true; going; {
		header, err := binary.ReadUvarint(in)
		kind, value := header&(1<<frameBits-1), header>>frameBits
		if err == nil && kind != dataFrame {
			going = put(frame{tick: value, large: kind == awaitStream})
		}
		for err == nil && going && kind == dataFrame && value > 0 {
			data := make([]byte, min(value, uint64(in.Size())))
			var n int
			if n, err = in.Read(data); errors.Is(err, io.EOF) && uint64(n) < value {
				err = io.ErrUnexpectedEOF
			}
			value, going = value-uint64(n), put(frame{data: data[:n]})
		}
		if _, closed := errors.AsType[*quic.ApplicationError](err); closed {
			err = errClosed
		} else if _, reset := errors.AsType[*quic.StatelessResetError](err); reset {
			err = errors.New("the server has restarted")
		} else if _, silent := errors.AsType[*quic.IdleTimeoutError](err); silent {
			err = errors.New("the peer does not answer")
		}
		if err != nil {
			put(frame{err: err})
			return
		}
	}
}

// Write sends bytes reliably.
func (c *QUICConn) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	var header []byte
	if await := c.await.Swap(0); await != 0 {
		header = binary.AppendUvarint(nil, await)
	}
	header = binary.AppendUvarint(header, uint64(len(p))<<frameBits|dataFrame)
	if _, err := c.stream.Write(append(header, p...)); err != nil {
		return 0, err
	}
	c.written += uint64(len(p))
	return len(p), nil
}

// WriteTick sends parts of which those that are not reliable arrive together, or not at all.
// What has been written must end with a whole message. It waits while the link is full.
func (c *QUICConn) WriteTick(parts []Part) error {
	tick, offset := binary.AppendUvarint(nil, c.ticks+1), c.written
	for _, p := range parts {
		if p.Reliable {
			offset += uint64(len(p.Data))
		} else {
			tick = append(binary.AppendUvarint(binary.AppendUvarint(tick, offset), uint64(len(p.Data))), p.Data...)
		}
	}
	fits := len(tick) <= c.maxOut
	if fits && slices.ContainsFunc(parts, func(p Part) bool { return !p.Reliable }) {
		if err := c.sendTick(tick); err != nil {
			return err
		}
	}
	for _, p := range parts {
		if p.Reliable || !fits {
			if _, err := c.Write(p.Data); err != nil {
				return err
			}
		}
	}
	return nil
}

// sendTick uses a datagram if one will do. Otherwise the tick gets a stream of its own, or one
// of many packets would seldom arrive whole.
func (c *QUICConn) sendTick(tick []byte) error {
	c.ticks++
	err := c.conn.SendDatagram(tick)
	if _, large := errors.AsType[*quic.DatagramTooLargeError](err); !large {
		c.await.Store(c.ticks<<frameBits | awaitDatagram)
		return err
	}
	out, err := c.conn.OpenUniStreamSync(c.stream.Context())
	if err != nil {
		return err
	}
	c.await.Store(c.ticks<<frameBits | awaitStream)
	_, _ = out.Write(tick) // a peer may refuse one, and the next write tells of a lost connection
	_ = out.Close()
	return nil
}

// Impair makes a client's link worse.
func (c *QUICConn) Impair(by Impairment) { c.socket.impairment.Store(&by) }

// CloseWrite ends the stream, after all that has been written.
func (c *QUICConn) CloseWrite() error {
	if await := c.await.Swap(0); await != 0 {
		_, _ = c.stream.Write(binary.AppendUvarint(nil, await)) // so that the last tick is waited for
	}
	return c.stream.Close()
}

// Close ends the connection at once.
func (c *QUICConn) Close() error {
	c.closed.Do(func() {
		close(c.done)
		_ = c.conn.CloseWithError(0, "")
		c.free()
	})
	return nil
}

// LocalAddr implements net.Conn.
func (c *QUICConn) LocalAddr() net.Addr { return c.conn.LocalAddr() }

// RemoteAddr implements net.Conn.
func (c *QUICConn) RemoteAddr() net.Addr { return c.conn.RemoteAddr() }

// SetDeadline implements net.Conn. Nothing can be read once a deadline has passed.
func (c *QUICConn) SetDeadline(t time.Time) error { return c.stream.SetDeadline(t) }

// SetReadDeadline implements net.Conn.
func (c *QUICConn) SetReadDeadline(t time.Time) error { return c.stream.SetReadDeadline(t) }

// SetWriteDeadline implements net.Conn.
func (c *QUICConn) SetWriteDeadline(t time.Time) error { return c.stream.SetWriteDeadline(t) }
