// Package world opens the things that can be a server: a socket, a file,
// standard input or a command.
package world

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/transport"
)

const (
	dialTimeout = 10 * time.Second
	// maxUnsent is how much the system may hold for a slow server, ahead of the user's next input.
	maxUnsent = 16 << 10
)

// Source is an open stream of messages.
type Source struct {
	// Name is how messages refer to it. It has no password or query.
	Name string
	// Ref opens it again, for the user. It is "" if nothing does.
	Ref string
	// Path is its file, if it is a local one.
	Path string
	// Request is the path and query of a socket's URL.
	Request string
	// Requester decides what its URLs mean and may name.
	Requester asset.Requester
	// Paced is true for a recording, which plays one next to a frame, and false
	// for a live server.
	Paced bool
	// Socket is true if the stream can be lost and dialled again.
	Socket bool
	// Wrapper is true if the client made its lines, around the plugin, script or mesh
	// that Name names. Reports leave them out, since the user has never seen them.
	Wrapper bool

	// In gives the server's messages.
	In io.Reader
	// Out takes the client's. It is nil if nobody listens.
	Out io.Writer
	// Close ends both. It may take a moment, and may be called during a read.
	Close func()

	// lines are those of a Text.
	lines string
}

// Origin returns whose world it is.
func (s *Source) Origin() asset.Origin { return s.Requester.Origin() }

// Address returns where the world really is, in three parts: a URL's scheme, the host or the
// local folder, and the rest. No world can choose the first two.
func (s *Source) Address() (scheme, place, rest string) {
	origin := s.Origin()
	if origin.Folder != "" {
		if relative, err := filepath.Rel(origin.Folder, s.Path); err == nil {
			return "", origin.Folder, string(filepath.Separator) + relative
		}
		return "", origin.Folder, " · " + s.Name
	}
	for _, text := range []string{s.Name, s.Ref} {
		if u, err := url.Parse(text); err == nil && origin.Serves(u) {
			host := origin.Host
			if u.Port() == "" {
				host = host[:strings.LastIndexByte(host, ':')]
			}
			return u.Scheme + "://", host, asset.Redact(u.EscapedPath())
		}
	}
	return "", origin.Host, " · " + s.Name
}

// Open opens the world that from names with ref.
func Open(ctx context.Context, fetcher *asset.Fetcher, from asset.Requester, ref string) (*Source, error) {
	if transport.Handles(ref) {
		return dial(ctx, fetcher, from, ref)
	}
	w, err := fetcher.OpenWorld(ctx, from, ref)
	if err != nil {
		return nil, err
	}
	// A world that links elsewhere must not choose the name, so it is not ref.
	s := &Source{Name: asset.Redact(w.URL), Ref: w.URL, Path: w.Path, Requester: w.Requester, Paced: true, In: w.Body, Close: func() { w.Body.Close() }}
	if w.Path != "" {
		s.Name, s.Ref = ref, w.Path
		if !strings.HasSuffix(ref, "world.zstar") && strings.HasSuffix(w.Path, string(os.PathSeparator)+"world.zstar") {
			s.Name = strings.TrimSuffix(ref, "/") + "/world.zstar"
		}
	}
	return s, nil
}

// Text returns a world that consists of some lines.
func Text(name, lines string, origin asset.Requester) *Source {
	return &Source{Name: name, Requester: origin, Paced: true, In: strings.NewReader(lines), Close: func() {}, lines: lines}
}

// CanRepeat reports whether there is a way to have it from its start: by its Ref, or Again.
func (s *Source) CanRepeat() bool { return s.Ref != "" || s.lines != "" }

// Again returns a Text from its start.
func (s *Source) Again() *Source {
	again := *s
	again.In = strings.NewReader(s.lines)
	return &again
}

// Stdin returns standard input as a world whose base is the folder dir.
func Stdin(dir string, paced bool) *Source {
	return &Source{Name: "stdin", Requester: asset.Folder(dir), Paced: paced, In: os.Stdin, Close: func() {}}
}

func dial(ctx context.Context, fetcher *asset.Fetcher, from asset.Requester, ref string) (*Source, error) {
	u, err := asset.ParseURL(ref)
	if err != nil {
		return nil, err
	}
	u.RawQuery = transport.EscapeQuery(u.RawQuery)
	if err := from.Permit(ctx, u); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	var tcpZone atomic.Int64
	conn, err := transport.Dialer{
		TCP: func(ctx context.Context, address string) (net.Conn, error) {
			conn, zone, err := fetcher.Dial(ctx, from, address)
			tcpZone.Store(int64(zone))
			transport.LimitUnsent(conn, maxUnsent)
			return conn, err
		},
		Resolve: func(ctx context.Context, address string) ([]netip.AddrPort, error) {
			return fetcher.Resolve(ctx, from, address)
		},
	}.Dial(ctx, u)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("no answer in %v", dialTimeout)
	}
	if err != nil {
		return nil, err
	}
	zone := asset.Zone(tcpZone.Load())
	if udp, ok := conn.RemoteAddr().(*net.UDPAddr); ok {
		zone = asset.ZoneOf(udp.AddrPort().Addr())
	}
	name := url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}
	return &Source{
		Name: name.String(), Ref: ref, Request: u.RequestURI(), Requester: asset.Socket(u, zone), Socket: true,
		In: conn, Out: conn, Close: func() { hangUp(conn) },
	}, nil
}

// hangUp closes conn gently: closing with unread input resets the connection,
// and the server could lose our last words.
func hangUp(conn net.Conn) {
	if half, ok := conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_ = conn.SetReadDeadline(time.Now().Add(200 * time.Millisecond))
		_, _ = io.Copy(io.Discard, conn)
	}
	conn.Close()
}
