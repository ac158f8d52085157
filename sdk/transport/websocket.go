package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// dialWebSocket upgrades conn, which is already encrypted if it should be.
func dialWebSocket(ctx context.Context, conn net.Conn, u *url.URL) (net.Conn, error) {
	use := func(context.Context, string, string) (net.Conn, error) { return conn, nil }
	client := &http.Client{
		Transport:     &http.Transport{DialContext: use, DialTLSContext: use},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	ws, _, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, err
	}
	return readAhead(WebSocket(ws, conn)), nil
}

// WebSocket returns ws as a stream. A text frame holds whole lines, the last of
// which needs no newline. Binary frames are joined as they are. under is the
// connection beneath, which gives the addresses and deadlines.
func WebSocket(ws *websocket.Conn, under net.Conn) net.Conn {
	ws.SetReadLimit(-1) // frames are streamed, and messages have their own limit
	ctx, cancel := context.WithCancel(context.Background())
	c := &wsConn{Conn: under, ws: ws, ctx: ctx, cancel: cancel}
	go c.ping()
	return c
}

type wsConn struct {
	net.Conn
	ws     *websocket.Conn
	ctx    context.Context
	cancel context.CancelFunc

	frame   io.Reader
	text    bool
	midLine bool
	lines   lineTracker
	// long is the text message whose last line is not yet whole.
	long    io.WriteCloser
	writing atomic.Bool
}

var pingEvery = 20 * time.Second

// ping keeps proxies from closing a quiet connection. Answers are not required:
// a peer that is applying back-pressure reads nothing, and TCP notices a dead one.
func (c *wsConn) ping() {
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-time.After(pingEvery):
		}
		// The library closes a connection on which a ping has to wait for 5 s.
		if !c.writing.Load() {
			ctx, cancel := context.WithTimeout(c.ctx, pingEvery)
			_ = c.ws.Ping(ctx) // a read tells of a lost connection
			cancel()
		}
	}
}

func (c *wsConn) Read(p []byte) (int, error) {
	for len(p) > 0 {
		if c.frame == nil {
			if c.text && c.midLine {
				c.midLine, p[0] = false, '\n'
				return 1, nil
			}
			kind, frame, err := c.ws.Reader(c.ctx)
			switch websocket.CloseStatus(err) {
			case websocket.StatusNormalClosure, websocket.StatusGoingAway, websocket.StatusNoStatusRcvd:
				return 0, io.EOF
			}
			if err != nil {
				return 0, err
			}
			c.frame, c.text, c.midLine = frame, kind == websocket.MessageText, false
		}
		n, err := c.frame.Read(p)
		if n > 0 {
			c.midLine = p[n-1] != '\n'
		}
		if errors.Is(err, io.EOF) {
			c.frame, err = nil, nil
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
	return 0, nil
}

// Write sends text as text messages of whole lines, which is what a server in
// JavaScript or Python expects, and the binary encoding as binary frames.
func (c *wsConn) Write(p []byte) (int, error) {
	c.writing.Store(true)
	defer c.writing.Store(false)
	lines, unfinished, binary := c.lines.split(p)
	if err := c.writeLines(lines); err != nil {
		return 0, err
	}
	if err := c.writeUnfinished(unfinished); err != nil {
		return 0, err
	}
	if len(binary) > 0 {
		if err := c.ws.Write(c.ctx, websocket.MessageBinary, binary); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

// writeLines sends text that ends a line, and with it a message.
func (c *wsConn) writeLines(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	long := c.long
	if c.long = nil; long == nil {
		return c.ws.Write(c.ctx, websocket.MessageText, text)
	}
	if _, err := long.Write(text); err != nil {
		return err
	}
	return long.Close()
}

// writeUnfinished sends part of a long line as a fragment, so that it need not be kept.
func (c *wsConn) writeUnfinished(text []byte) (err error) {
	if len(text) == 0 {
		return nil
	}
	if c.long == nil {
		if c.long, err = c.ws.Writer(c.ctx, websocket.MessageText); err != nil {
			return err
		}
	}
	_, err = c.long.Write(text)
	return err
}

func (c *wsConn) Close() error {
	defer c.cancel()
	// The closing handshake must not wait long for a peer that is stuck.
	defer time.AfterFunc(time.Second, func() { c.Conn.Close() }).Stop()
	return c.ws.Close(websocket.StatusNormalClosure, "")
}
