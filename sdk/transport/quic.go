package transport

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"
)

// alpn names the protocol in a QUIC handshake. docs/binary.md describes it.
const alpn = "zstar/1"

// The largest tick that each side takes. A larger one is sent reliably.
const maxServerTick, maxClientTick = 8 << 20, 64 << 10

var quicConfig = &quic.Config{
	EnableDatagrams: true, MaxIncomingStreams: 1, MaxIncomingUniStreams: 16,
	// It is a client's packet that tells a server of its new address, so they must not be rare.
	KeepAlivePeriod: 2 * time.Second, MaxIdleTimeout: 15 * time.Second, HandshakeIdleTimeout: 10 * time.Second,
}

func forQUIC(config *tls.Config) *tls.Config {
	// Most systems give smaller buffers than the library asks for, and it would say so on standard error.
	quiet.Do(func() { os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") })
	config = config.Clone()
	config.NextProtos, config.MinVersion = []string{alpn}, tls.VersionTLS13
	return config
}

var quiet sync.Once

// dialQUIC calls heard when a packet arrives, which shows that UDP is not blocked.
func dialQUIC(ctx context.Context, to netip.AddrPort, config *tls.Config, heard func()) (*QUICConn, error) {
	config = forQUIC(config)
	s, err := newSocket(to, heard)
	if err != nil {
		return nil, err
	}
	t := &quic.Transport{Conn: s}
	free := func() {
		s.Close()
		t.Close()
	}
	conn, err := t.Dial(ctx, net.UDPAddrFromAddrPort(to), config, quicConfig)
	if err != nil {
		free()
		return nil, err
	}
	stream, err := conn.OpenStream()
	if err != nil {
		_ = conn.CloseWithError(0, "")
		free()
		return nil, err
	}
	c := newQUICConn(conn, stream, maxServerTick, maxClientTick)
	c.socket, c.free = s, free
	return c, nil
}

// QUICListener takes QUIC connections on a UDP port.
type QUICListener struct {
	*quic.Listener
	transport *quic.Transport
}

// ListenQUIC listens at the same address as a TCP listener has.
func ListenQUIC(like *net.TCPAddr, config *tls.Config) (*QUICListener, error) {
	config = forQUIC(config)
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: like.IP, Port: like.Port, Zone: like.Zone})
	if err != nil {
		return nil, err
	}
	// In a flood of handshakes, each must first prove its address.
	unproven := rate.NewLimiter(200, 200)
	t := &quic.Transport{Conn: udp, VerifySourceAddress: func(net.Addr) bool { return !unproven.Allow() }}
	if len(config.Certificates) > 0 {
		// With the same key after a restart, it can tell its earlier clients so at once.
		if key, err := x509.MarshalPKCS8PrivateKey(config.Certificates[0].PrivateKey); err == nil {
			t.StatelessResetKey = new(quic.StatelessResetKey(sha256.Sum256(append(key, "stateless reset"...))))
		}
	}
	l, err := t.Listen(config, quicConfig)
	if err != nil {
		udp.Close()
		return nil, err
	}
	return &QUICListener{l, t}, nil
}

// Serve calls session, in a goroutine of its own, for each client that speaks within a time. It returns after Close.
func (l *QUICListener) Serve(greeting time.Duration, session func(*QUICConn)) {
	for {
		conn, err := l.Accept(context.Background())
		if err != nil {
			return
		}
		go func() {
			ctx, cancel := context.WithTimeout(conn.Context(), greeting)
			stream, err := conn.AcceptStream(ctx)
			if cancel(); err != nil {
				_ = conn.CloseWithError(0, "")
				return
			}
			session(newQUICConn(conn, stream, maxClientTick, maxServerTick))
		}()
	}
}

// Close ends every connection, and frees the port.
func (l *QUICListener) Close() error {
	return errors.Join(l.Listener.Close(), l.transport.Close(), l.transport.Conn.Close())
}
