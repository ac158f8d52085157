package transport

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"
)

// socket is a client's UDP socket, for one server. It is bound to no address, so that it
// goes on when the client's own changes.
type socket struct {
	net.PacketConn
	udp        *net.UDPConn
	peer       *net.UDPAddr
	packets    chan []byte
	closed     chan struct{}
	impairment atomic.Pointer[Impairment]
}

func newSocket(peer netip.AddrPort, heard func()) (*socket, error) {
	udp, err := net.ListenUDP("udp", nil)
	if err != nil {
		return nil, err
	}
	s := &socket{PacketConn: udp, udp: udp, peer: net.UDPAddrFromAddrPort(peer), packets: make(chan []byte, 4096), closed: make(chan struct{})}
	go func() {
		defer close(s.closed)
		for buffer := make([]byte, 2048); ; {
			n, err := udp.Read(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err == nil {
				heard()
				s.pass(buffer[:n], func(packet []byte) {
					select {
					case s.packets <- packet:
					default:
					}
				})
			}
		}
	}()
	return s, nil
}

// pass hands on a copy of a packet, as the impairment allows.
func (s *socket) pass(packet []byte, to func([]byte)) {
	packet = slices.Clone(packet)
	if im := s.impairment.Load(); im == nil {
		to(packet)
	} else if rand.Float64() >= im.Loss {
		time.AfterFunc(im.Lag/2, func() { to(packet) })
	}
}

func (s *socket) ReadFrom(p []byte) (int, net.Addr, error) {
	select {
	case packet := <-s.packets:
		return copy(p, packet), s.peer, nil
	case <-s.closed:
		return 0, nil, net.ErrClosed
	}
}

// WriteTo takes a failure for a lost packet: between two networks there is no route.
func (s *socket) WriteTo(p []byte, to net.Addr) (int, error) {
	s.pass(p, func(packet []byte) { _, _ = s.udp.WriteTo(packet, to) })
	return len(p), nil
}

func (s *socket) SetReadBuffer(bytes int) error  { return s.udp.SetReadBuffer(bytes) }
func (s *socket) SetWriteBuffer(bytes int) error { return s.udp.SetWriteBuffer(bytes) }
