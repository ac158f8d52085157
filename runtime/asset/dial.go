package asset

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"syscall"
	"time"
)

const (
	// headStart is how long one address of a host is tried alone (RFC 8305).
	headStart    = 250 * time.Millisecond
	maxAddresses = 8
)

var (
	errTimeout = errors.New("timed out")
	errNoHost  = errors.New("no such host")
	errPort    = errors.New("the address needs a host and a port from 1 to 65535")
	errLookup  = errors.New("the host's name could not be looked up")
)

// Dial opens a TCP connection to hostport for r, and says which zone it leads
// to. The host is looked up once, and only addresses that r may name are tried.
func (f *Fetcher) Dial(ctx context.Context, r Requester, hostport string) (net.Conn, Zone, error) {
	conn, err := f.dial(ctx, r.zone, hostport)
	if err != nil {
		return nil, Public, netCause(ctx, err)
	}
	return conn.Conn, conn.zone, nil
}

// Resolve returns the addresses of hostport that r may name.
func (f *Fetcher) Resolve(ctx context.Context, r Requester, hostport string) ([]netip.AddrPort, error) {
	return f.allowedAddresses(ctx, r.zone, hostport)
}

// ZoneOf returns the zone of an address from Resolve.
func ZoneOf(addr netip.Addr) Zone {
	zone, _ := zoneOf(addr) // Resolve has refused those with none
	return zone
}

// zonedConn is a connection that knows where it leads.
type zonedConn struct {
	net.Conn
	zone Zone
}

func (f *Fetcher) dial(ctx context.Context, from Zone, hostport string) (zonedConn, error) {
	ctx, cancel := context.WithTimeout(ctx, f.options.Timeout)
	defer cancel()
	addrs, err := f.allowedAddresses(ctx, from, hostport)
	if err != nil {
		return zonedConn{}, err
	}

	type attempt struct {
		conn zonedConn
		err  error
	}
	attempts := make(chan attempt)
	over := make(chan struct{})
	defer close(over)
	try := func(addr netip.AddrPort) {
		zone, _ := zoneOf(addr.Addr())
		conn, err := f.options.Dialer.DialContext(ctx, "tcp", addr.String())
		select {
		case attempts <- attempt{zonedConn{conn, zone}, err}:
		case <-over:
			if err == nil {
				conn.Close()
			}
		}
	}
	for started, failed := 0, 0; failed < len(addrs); {
		var next <-chan time.Time
		if started < len(addrs) {
			go try(addrs[started])
			started++
			next = time.After(headStart)
		}
		select {
		case a := <-attempts:
			if a.err == nil {
				return a.conn, nil
			}
			err = a.err
			failed++
		case <-next:
		}
	}
	return zonedConn{}, err
}

// allowedAddresses returns at least one address, or why there is none.
func (f *Fetcher) allowedAddresses(ctx context.Context, from Zone, hostport string) ([]netip.AddrPort, error) {
	host, digits, _ := net.SplitHostPort(hostport)
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || port == 0 || host == "" {
		return nil, errPort
	}
	var found []netip.Addr
	if addr, err := netip.ParseAddr(host); err == nil {
		found = append(found, addr)
	} else if found, err = f.options.Resolver.LookupNetIP(ctx, "ip", host); err != nil {
		if dnsErr, ok := errors.AsType[*net.DNSError](err); ok && dnsErr.IsNotFound {
			return nil, errNoHost
		}
		return nil, errLookup
	}

	var allowed []netip.AddrPort
	refusal := errNoHost
	for _, addr := range found {
		zone, err := zoneOf(addr)
		if err == nil {
			err = from.reach(zone)
		}
		if err != nil {
			refusal = err
		} else {
			allowed = append(allowed, netip.AddrPortFrom(addr.Unmap(), uint16(port)))
		}
	}
	if len(allowed) == 0 {
		return nil, refusal
	}
	return interleave(allowed), nil
}

// interleave has the address families take turns, so that one which is broken delays the other only a little.
func interleave(addrs []netip.AddrPort) (mixed []netip.AddrPort) {
	var families [2][]netip.AddrPort
	for _, addr := range addrs {
		family := 0
		if addr.Addr().Is4() != addrs[0].Addr().Is4() {
			family = 1
		}
		families[family] = append(families[family], addr)
	}
	for i := range addrs {
		for _, family := range families {
			if i < len(family) && len(mixed) < maxAddresses {
				mixed = append(mixed, family[i])
			}
		}
	}
	return mixed
}

// netCause puts an error of the network in our own words. The libraries' words
// quote addresses, certificates and whatever the other end sent.
func netCause(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		if next := errors.Unwrap(inner); next == ErrForbidden || next == ErrTooLarge { //nolint:errorlint // finds our own wrapper
			return inner
		}
	}
	for _, ours := range []error{errNoHost, errLookup, errPort} {
		if errors.Is(err, ours) {
			return ours
		}
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return errTimeout
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	if certErr, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificateCause(certErr)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return errors.New("the server does not speak TLS")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the connection closed early")
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return errors.New("the connection failed")
	}
	return errors.New("the server gave no valid answer")
}

func certificateCause(err error) error {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return errors.New("the server's certificate is for another name")
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return errors.New("the server's certificate has expired or is not yet valid")
	}
	return errors.New("the server's certificate is not trusted")
}
