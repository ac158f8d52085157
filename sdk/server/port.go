package server

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
)

const (
	// greetingTime is how long a new connection has to say what it wants.
	greetingTime = 10 * time.Second
	// stopTime is how long a server that is stopping waits for its clients.
	stopTime = 3 * time.Second
)

// port shares a listener between streams of messages and HTTP. It is itself the
// listener of the connections that are HTTP's.
type port struct {
	net.Listener
	server   *Server
	web      *http.Server
	requests chan net.Conn
	// The end of ctx ends every connection.
	ctx  context.Context
	stop context.CancelFunc

	sessions atomic.Int64
	ended    chan struct{} // signals the end of one
}

// connKey is the key of a request's connection in its context.
type connKey struct{}

func newPort(s *Server, l net.Listener) *port {
	p := &port{Listener: l, server: s, requests: make(chan net.Conn), ended: make(chan struct{}, 1)}
	p.ctx, p.stop = context.WithCancel(context.Background())
	p.web = &http.Server{
		Handler: p, ErrorLog: s.options.Log, MaxHeaderBytes: 32 << 10,
		ReadTimeout: greetingTime, WriteTimeout: s.options.MaxStall, IdleTimeout: time.Minute,
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
	}
	return p
}

// open starts to take connections, and calls failed if it can take no more. The function that it
// returns waits a moment for the sessions, ends them, and gives that failure.
func (p *port) open(failed func()) (stop func() error) {
	var running sync.WaitGroup
	var err error
	running.Go(func() { _ = p.web.Serve(p) })
	running.Go(func() {
		err = p.acceptAll()
		failed()
	})
	if addr, ok := p.Addr().(*net.TCPAddr); ok && p.server.options.TLS != nil {
		if udp, err := transport.ListenQUIC(addr, p.server.options.TLS); err != nil {
			p.server.options.Log.Printf("clients will use TCP alone, since there is no QUIC: %v", err)
		} else {
			running.Go(func() { udp.Serve(greetingTime, func(conn *transport.QUICConn) { p.session(conn, conn) }) })
			running.Go(func() {
				<-p.ctx.Done()
				udp.Close()
			})
		}
	}
	return func() error {
		p.awaitSessions()
		p.stop()
		p.web.Close()
		running.Wait()
		return err
	}
}

func (p *port) Accept() (net.Conn, error) {
	select {
	case conn := <-p.requests:
		return conn, nil
	case <-p.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (p *port) session(conn, raw net.Conn) {
	defer context.AfterFunc(p.ctx, func() { raw.Close() })()
	p.sessions.Add(1)
	p.server.session(conn, raw)
	p.sessions.Add(-1)
	select {
	case p.ended <- struct{}{}:
	default:
	}
}

func (p *port) awaitSessions() {
	for late := time.After(stopTime); p.sessions.Load() > 0; {
		select {
		case <-p.ended:
		case <-late:
			return
		}
	}
}

// acceptAll returns nil once the port has stopped.
func (p *port) acceptAll() error {
	for {
		conn, err := p.Listener.Accept()
		switch {
		case err == nil:
			go p.route(conn)
		case p.ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default: // such as too many open files
			p.server.options.Log.Print(err)
			time.Sleep(200 * time.Millisecond)
		}
	}
}

// route tells what a connection is for by its first byte. An HTTP method is in
// capitals, and hello is not.
func (p *port) route(raw net.Conn) {
	const tlsHandshake = 22
	transport.KeepAlive(raw)
	transport.LimitUnsent(raw, maxLag)
	_ = raw.SetDeadline(time.Now().Add(greetingTime))
	defer context.AfterFunc(p.ctx, func() { raw.Close() })()
	conn, first, err := peek(raw, raw)
	if config := p.server.options.TLS; err == nil && config != nil {
		if first != tlsHandshake {
			turnAway(conn, "this server is encrypted: use its zstars:// URL")
			return
		}
		conn, first, err = peek(tls.Server(conn, config), raw)
	}
	switch {
	case err != nil:
		raw.Close()
	case first >= 'A' && first <= 'Z':
		_ = raw.SetDeadline(time.Time{})
		select {
		case p.requests <- conn:
		case <-p.ctx.Done():
			raw.Close()
		}
	case first == tlsHandshake:
		turnAway(conn, "this server is not encrypted: use its zstar:// URL")
	default:
		p.session(conn, raw)
	}
}

// peeked is a connection whose first byte has been looked at.
type peeked struct {
	net.Conn
	in  *bufio.Reader
	raw net.Conn
}

func peek(conn, raw net.Conn) (p *peeked, first byte, err error) {
	p = &peeked{conn, bufio.NewReaderSize(conn, 16), raw}
	data, err := p.in.Peek(1)
	if err != nil {
		return nil, 0, err
	}
	return p, data[0], nil
}

func (p *peeked) Read(b []byte) (int, error) { return p.in.Read(b) }

func (p *peeked) CloseWrite() error {
	if half, ok := p.Conn.(halfCloser); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}
