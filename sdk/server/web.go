package server

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/zstar-go/zstar/sdk/transport"
)

// ServeHTTP answers a WebSocket's request, at any path, or one for a file.
func (p *port) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn := r.Context().Value(connKey{}).(*peeked)
	host := (&url.URL{Host: r.Host}).Hostname()
	addr, _ := p.Addr().(*net.TCPAddr)
	switch {
	case addr != nil && addr.IP.IsLoopback() && !isFixed(host) && !p.server.knows(host):
		// A web site can point its own name at the loopback address.
		http.Error(w, "this server is not known by that host name", http.StatusForbidden)
	case !strings.EqualFold(r.Header.Get("Upgrade"), "websocket"):
		p.server.serveFile(w, r)
	case !p.server.allowsOrigin(r):
		http.Error(w, "pages of that origin may not connect", http.StatusForbidden)
	default:
		p.serveWebSocket(w, r, conn)
	}
}

func (p *port) serveWebSocket(w http.ResponseWriter, r *http.Request, conn *peeked) {
	var stream watchedConn
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		// The library's own check trusts any name that is also the Host.
		InsecureSkipVerify: true,
		// It would close the connection of a slow reader, whose pong has to wait for 5 s.
		OnPingReceived: func(context.Context, []byte) bool { return !stream.writing.Load() },
	})
	if err == nil {
		stream.Conn = transport.WebSocket(ws, conn)
		defer stream.Close()
		p.session(&stream, conn.raw)
	}
}

// watchedConn knows whether a write is under way.
type watchedConn struct {
	net.Conn
	writing atomic.Bool
}

func (c *watchedConn) Write(p []byte) (int, error) {
	c.writing.Store(true)
	defer c.writing.Store(false)
	return c.Conn.Write(p)
}

// isFixed reports whether nobody can make a host lead somewhere else.
func isFixed(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || strings.EqualFold(host, "localhost")
}

func (s *Server) knows(host string) bool {
	return slices.ContainsFunc(s.options.Hosts, func(known string) bool { return strings.EqualFold(known, host) })
}

// allowsOrigin keeps web pages from joining as whoever is looking at them. Only
// browsers have to send an Origin.
func (s *Server) allowsOrigin(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && (s.knows(origin.Hostname()) || strings.EqualFold(origin.Host, r.Host) && isFixed(origin.Hostname()))
}
