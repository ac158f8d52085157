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
//
// With TLS it also takes QUIC, on the same port number. With Gateways, l may be nil.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	var err error
	s.Do(func() {
		if s.start = time.Now(); s.options.Gateways != nil {
			err = s.startHub()
		}
	})
	if err != nil {
		return err
	}
	var ticks sync.WaitGroup
	closePort := func() error { return nil }
	if l != nil {
		closePort = newPort(s, l).open(fail)
	}
	if s.onTick != nil {
		ticks.Go(func() { s.tick(ctx) })
	}
	if s.options.Files != nil {
		ticks.Go(func() { s.reloadOnSave(ctx) })
	}
	if s.hub != nil {
		ticks.Go(func() { s.beat(ctx, s.hub.beat) })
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
	err = closePort()
	s.hub.stop()
	return err
}
