// Package transport makes the connections that carry zstar's messages: TCP, TLS,
// WebSocket and QUIC. Each is a plain stream of bytes.
package transport

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// DefaultPort is the port of a zstar:// or zstars:// URL that names none.
const DefaultPort = "7420"

var defaultPorts = map[string]string{"zstar": DefaultPort, "zstars": DefaultPort, "ws": "80", "wss": "443"}

// patience is about how long a dead peer takes to be noticed.
const patience = 20 * time.Second

var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 8 * time.Second, Interval: 3 * time.Second, Count: 4}

// Handles reports whether Dial knows the scheme that a URL starts with.
func Handles(rawURL string) bool {
	scheme, _, found := strings.Cut(rawURL, "://")
	return found && defaultPorts[strings.ToLower(scheme)] != ""
}

// Dialer connects to servers. Its zero value is ready to use.
type Dialer struct {
	// TCP, if not nil, makes the underlying connection to a host and port.
	TCP func(ctx context.Context, address string) (net.Conn, error)
	// Resolve, if not nil, returns the addresses of a host and port that QUIC may be tried at, for a zstars:// URL.
	Resolve func(ctx context.Context, address string) ([]netip.AddrPort, error)
}

// Dial connects to a zstar://, zstars://, ws:// or wss:// URL. An encrypted
// server must have a certificate from a CA, or the one whose Fingerprint the URL
// gives as "#sha256=HEX". The context bounds only the connecting.
func (d Dialer) Dial(ctx context.Context, u *url.URL) (net.Conn, error) {
	port, known := defaultPorts[u.Scheme]
	if !known || u.Hostname() == "" {
		return nil, errors.New("not a server's URL, such as zstar://host:7420/")
	}
	if u.Port() != "" {
		port = u.Port()
	}
	config, err := tlsConfig(u)
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort(u.Hostname(), port)
	if u.Scheme == "zstars" && d.Resolve != nil {
		return d.race(ctx, u, address, config)
	}
	return d.dialStream(ctx, u, address, config)
}

func (d Dialer) dialStream(ctx context.Context, u *url.URL, address string, config *tls.Config) (net.Conn, error) {
	raw, err := d.dialTCP(ctx, address)
	if err != nil {
		return nil, err
	}
	KeepAlive(raw)
	conn := raw
	if config != nil {
		secure := tls.Client(raw, config)
		conn, err = secure, secure.HandshakeContext(ctx)
	}
	if err == nil && strings.HasPrefix(u.Scheme, "ws") {
		conn, err = dialWebSocket(ctx, conn, u)
	}
	if err != nil {
		raw.Close()
		return nil, err
	}
	return conn, nil
}

func (d Dialer) dialTCP(ctx context.Context, address string) (net.Conn, error) {
	if d.TCP != nil {
		return d.TCP(ctx, address)
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

// EscapeQuery escapes what a browser would in a URL's query, such as a space, and leaves the rest as it is.
func EscapeQuery(query string) string {
	var escaped strings.Builder
	for _, b := range []byte(query) {
		if b <= ' ' || b >= 0x7f || b == '"' || b == '<' || b == '>' {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// KeepAlive has the operating system end a TCP connection whose peer is gone.
func KeepAlive(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetKeepAliveConfig(keepAlive) // the connection works without it
		watchRetransmits(tcp, patience)
	}
}

// Fingerprint returns the SHA-256 of a certificate's public key, in hex. It
// stays the same when the certificate is renewed with the same key.
func Fingerprint(cert *x509.Certificate) string {
	sum := sha256.Sum256(cert.RawSubjectPublicKeyInfo)
	return hex.EncodeToString(sum[:])
}

// tlsConfig returns nil for a URL that is not encrypted.
func tlsConfig(u *url.URL) (*tls.Config, error) {
	pin, pinned := strings.CutPrefix(u.Fragment, "sha256=")
	if u.Scheme != "zstars" && u.Scheme != "wss" {
		if pinned {
			return nil, errors.New("a fingerprint needs zstars:// or wss://")
		}
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if pinned {
		if raw, err := hex.DecodeString(pin); err != nil || len(raw) != sha256.Size {
			return nil, errors.New("the fingerprint after #sha256= must be 64 hex digits")
		}
		config = Pinned(pin)
	}
	config.ServerName = u.Hostname()
	return config, nil
}

// Pinned returns a client's configuration that trusts no authority, but only the
// server with a Fingerprint.
func Pinned(pin string) *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS12,
		InsecureSkipVerify: true, // the pin takes the CA's place
		VerifyConnection: func(state tls.ConnectionState) error {
			cert := state.PeerCertificates[0]
			// The whole certificate's hash is what openssl and browsers show.
			whole := sha256.Sum256(cert.Raw)
			if !strings.EqualFold(pin, Fingerprint(cert)) && !strings.EqualFold(pin, hex.EncodeToString(whole[:])) {
				return &tls.CertificateVerificationError{
					UnverifiedCertificates: state.PeerCertificates,
					Err:                    fmt.Errorf("the server's fingerprint is %s, not the one in the URL", Fingerprint(cert)),
				}
			}
			return nil
		},
	}
}
