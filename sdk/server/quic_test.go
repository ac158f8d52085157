package server_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

// relay passes UDP on between one client and a server, and loses, reorders and doubles a share of it.
type relay struct {
	t      *testing.T
	front  *net.UDPConn
	back   atomic.Pointer[net.UDPConn]
	client atomic.Pointer[net.UDPAddr]
	server *net.UDPAddr

	mu    sync.Mutex
	rand  *rand.Rand
	share float64
}

func (r *relay) listen(pass func(packet []byte, from *net.UDPAddr)) *net.UDPConn {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { conn.Close() })
	go func() {
		for buffer := make([]byte, 2048); ; {
			n, from, err := conn.ReadFromUDP(buffer)
			if err != nil {
				return
			}
			packet := slices.Clone(buffer[:n])
			r.mu.Lock()
			lost, late, doubled := r.rand.Float64() < r.share, r.rand.Float64() < r.share, r.rand.Float64() < r.share
			r.mu.Unlock()
			if late && !lost || doubled {
				time.AfterFunc(8*time.Millisecond, func() { pass(packet, from) })
			}
			if !lost && !late {
				pass(packet, from)
			}
		}
	}()
	return conn
}

// move gives the client a new address, as the server sees it.
func (r *relay) move() {
	old := r.back.Swap(r.listen(func(packet []byte, _ *net.UDPAddr) { _, _ = r.front.WriteToUDP(packet, r.client.Load()) }))
	if old != nil {
		old.Close()
	}
}

// dialThrough returns a peer whose only way to the server is a relay.
func dialThrough(t *testing.T, to *url.URL, share float64) (*peer, *relay) {
	r := &relay{t: t, rand: rand.New(rand.NewPCG(1, 1)), server: net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to.Host))}
	r.front = r.listen(func(packet []byte, from *net.UDPAddr) {
		r.client.Store(from)
		_, _ = r.back.Load().WriteToUDP(packet, r.server)
	})
	r.move()
	conn, err := transport.Dialer{
		TCP: func(ctx context.Context, _ string) (net.Conn, error) { <-ctx.Done(); return nil, ctx.Err() },
		Resolve: func(context.Context, string) ([]netip.AddrPort, error) {
			return []netip.AddrPort{r.front.LocalAddr().(*net.UDPAddr).AddrPort()}, nil
		},
	}.Dial(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	r.mu.Lock()
	r.share = share
	r.mu.Unlock()
	p := &peer{Conn: conn, t: t, reader: wire.NewReader(conn)}
	p.say(`hello "zstar/1"`)
	return p, r
}

func TestTicksAreWholeAndInOrderOverABadLink(t *testing.T) {
	for _, binary := range []bool{false, true} {
		r, ticks := newRig(t, "zstars", server.Options{Binary: binary}), 0
		r.OnTick(200, func(server.Tick) {
			if len(r.Clients()) == 0 {
				return
			}
			// Every tenth takes several packets, and every seventh has a reliable message in its middle.
			ticks++
			r.Unreliable.Send("begin", ticks, strings.Repeat("x", 4000*(1-min(1, ticks%10))))
			if ticks%7 == 0 {
				r.All.Send("reliable", ticks)
			}
			r.Unreliable.Send("end", ticks)
		})
		p, _ := dialThrough(t, r.start().url, 0.08)
		last, open, reliable, applied := 0, 0, 0, 0
		for reliable < 280 {
			m := p.next()
			n, fault := m.Int(0), false
			switch m.Name() {
			case "begin":
				fault, open, last = open != 0 || n <= last || reliable != (n-1)/7*7, n, n
			case "reliable":
				fault, reliable = n != reliable+7 || open != 0 && open != n, n
			case "end":
				fault, open, applied = open != n || reliable != n/7*7, 0, applied+1
			}
			if fault {
				t.Fatalf("%s %d came after tick %d and reliable %d", m.Name(), n, last, reliable)
			}
		}
		if applied < 20 || applied >= 279 {
			t.Errorf("%d of 280 ticks were applied", applied)
		}
	}
}

func TestASessionSurvivesANewAddress(t *testing.T) {
	r := newRig(t, "zstars", server.Options{})
	r.Handle("echo", "i", func(c *server.Client, m sdk.Message) { c.Send("echo", c.ID, m) })
	p, link := dialThrough(t, r.start().url, 0)
	p.say("echo 1")
	p.want("echo 1 1")
	link.move()
	if err := p.Conn.(*transport.QUICConn).WriteTick([]transport.Part{{Data: []byte("unheeded\n")}, {Data: []byte("echo 2\n"), Reliable: true}}); err != nil {
		t.Fatal(err)
	}
	p.want("echo 1 2")
	p.say("bye")
	r.want("join 1", "leave 1 bye")
}

func TestEitherWayServesAndThePinHoldsForBoth(t *testing.T) {
	r := newRig(t, "zstars", server.Options{}).start()
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	to := func(address string) func(context.Context, string) ([]netip.AddrPort, error) {
		return func(context.Context, string) ([]netip.AddrPort, error) {
			return []netip.AddrPort{netip.MustParseAddrPort(address)}, nil
		}
	}
	conn, err := transport.Dialer{Resolve: to(silent.LocalAddr().String())}.Dial(t.Context(), r.url)
	if _, overQUIC := conn.(*transport.QUICConn); err != nil || overQUIC {
		t.Fatalf("where UDP is blocked it gives %T, %v", conn, err)
	}
	conn.Close()
	wrong := *r.url
	wrong.Fragment = "sha256=" + strings.Repeat("0", 64)
	noTCP := func(context.Context, string) (net.Conn, error) { return nil, errors.New("no TCP") }
	for _, d := range []transport.Dialer{{Resolve: to(r.url.Host)}, {Resolve: to(r.url.Host), TCP: noTCP}} {
		if _, err := d.Dial(t.Context(), &wrong); err == nil {
			t.Error("a wrong pin was let by")
		}
	}
}
