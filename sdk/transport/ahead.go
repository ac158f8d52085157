package transport

import (
	"bytes"
	"net"
	"sync"
)

// maxAhead is how many bytes are read for a client that is busy.
const maxAhead = 8 << 20

// aheadConn goes on reading while its user does not. A WebSocket answers pings only as it is read.
type aheadConn struct {
	net.Conn
	mu      sync.Mutex
	changed sync.Cond
	waiting bytes.Buffer
	err     error
}

func readAhead(conn net.Conn) net.Conn {
	c := &aheadConn{Conn: conn}
	c.changed.L = &c.mu
	go func() {
		for buffer, going := make([]byte, 32<<10), true; going; {
			n, err := conn.Read(buffer)
			c.mu.Lock()
			if c.waiting.Write(buffer[:n]); c.err == nil {
				c.err = err
			}
			for c.changed.Broadcast(); c.waiting.Len() >= maxAhead && c.err == nil; {
				c.changed.Wait()
			}
			going = c.err == nil
			c.mu.Unlock()
		}
	}()
	return c
}

func (c *aheadConn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.waiting.Len() == 0 {
		if c.err != nil {
			return 0, c.err
		}
		c.changed.Wait()
	}
	c.changed.Broadcast()
	return c.waiting.Read(p)
}

func (c *aheadConn) Close() error {
	c.mu.Lock()
	c.err = net.ErrClosed
	c.changed.Broadcast()
	c.mu.Unlock()
	return c.Conn.Close()
}
