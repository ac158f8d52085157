package server

import (
	"context"
	"net"
	"net/url"
	"strconv"
	"sync"
	"time"
)

// ListenAndServe serves on an address such as "localhost:7420", or ":7420" for
// every network, and logs the URL to share. See Serve.
func (s *Server) ListenAndServe(ctx context.Context, address string) error {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	s.options.Log.Print("serving ", s.URL(l))
	return s.Serve(ctx, l)
}

// URL returns the URL at which clients find the server when it serves on l. With
// a self-signed certificate, it has the fingerprint.
func (s *Server) URL(l net.Listener) string {
	u := url.URL{Scheme: "zstar", Host: l.Addr().String(), Path: "/"}
	if addr, ok := l.Addr().(*net.TCPAddr); ok && addr.IP.IsUnspecified() {
		u.Host = net.JoinHostPort(ownAddress().String(), strconv.Itoa(addr.Port))
	}
	if s.options.TLS != nil {
		u.Scheme, u.Fragment = "zstars", pin(s.options.TLS)
	}
	return u.String()
}

// ownAddress returns an address at which other machines are likely to find this one.
func ownAddress() net.IP {
	addrs, _ := net.InterfaceAddrs()
	for _, addr := range addrs {
		if n, ok := addr.(*net.IPNet); ok && n.IP.To4() != nil && n.IP.IsGlobalUnicast() {
			return n.IP
		}
	}
	return net.IPv4(127, 0, 0, 1)
}

// Serve runs the server on l until ctx ends. It then closes every client and l,
// and returns nil. No callback runs after that. A server serves only once.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	s.Do(func() { s.start = time.Now() })
	p := newPort(s, l)
	var ticks, others sync.WaitGroup
	var err error
	others.Go(func() { _ = p.web.Serve(p) })
	others.Go(func() {
		err = p.acceptAll()
		fail()
	})
	if s.onTick != nil {
		ticks.Go(func() { s.tick(ctx) })
	}
	if s.files != nil {
		ticks.Go(func() { s.reloadOnSave(ctx) })
	}

	<-ctx.Done()
	ticks.Wait()
	s.Do(func() {
		s.stopped = true
		for _, c := range s.Clients() {
			c.Close()
		}
	})
	// Files are served meanwhile, since a client may be loading its last ones.
	p.awaitSessions()
	p.stop()
	p.web.Close()
	others.Wait()
	return err
}
