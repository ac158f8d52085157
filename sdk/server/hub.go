package server

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// hub is a world's side of the bus. All that the world sends goes into one log, which every
// gateway reads, so each client gets its messages in the order of their sending. Its methods
// need the server's lock, and those that send do nothing on a nil hub.
type hub struct {
	server *Server
	out    *publisher
	peers  map[int64]*peer
	gaps   int64
	stops  []func()
}

// peer is a gateway, as the world knows it.
type peer struct {
	id    int64
	in    assembler
	heard time.Time
	// clients are by the gateway's numbers.
	clients map[int]*Client
}

func (s *Server) startHub() error {
	bus := s.options.Gateways
	h := &hub{server: s, peers: map[int64]*peer{}}
	for subject, f := range map[string]func([]byte) []byte{subjectFiles: s.answerGateway, subjectUp: func(packet []byte) []byte {
		s.Do(func() { h.receive(packet) })
		return nil
	}} {
		stop, err := bus.Subscribe(subject, f)
		if err != nil {
			return err
		}
		h.stops = append(h.stops, stop)
	}
	s.hub, h.out = h, newPublisher(bus, subjectDown)
	return nil
}

// stop needs no lock.
func (h *hub) stop() {
	if h != nil {
		h.out.close()
		for _, stop := range h.stops {
			stop()
		}
	}
}

func (h *hub) command(op string, args ...any) {
	if h != nil && len(h.peers) > 0 {
		h.out.command(op, args...)
	}
}

func (h *hub) record(op string, client int, m wire.Message) {
	if h != nil && len(h.peers) > 0 {
		h.out.record(op, client, m)
	}
}

func (h *hub) broadcast(op string, m wire.Message) {
	if h.record(op, 0, m); h != nil && affectsPlugins(m) {
		for _, p := range h.peers {
			for _, c := range p.clients {
				c.trackPlugins(m)
			}
		}
	}
}

func (h *hub) send(c *Client, op string, m wire.Message) {
	if c.reason != "" {
		return
	}
	if h.record(op, c.ID, m); affectsPlugins(m) {
		c.trackPlugins(m)
	}
}

// part ends a client's stream, if it has not ended already.
func (h *hub) part(c *Client) {
	if delete(c.gateway.clients, c.there); c.reason == Closed {
		h.command(opClose, c.ID)
	}
}

func (h *hub) flush() {
	if h != nil && len(h.out.turn) > 0 {
		h.out.publish(h.server.Now())
	}
}

func (h *hub) beat() {
	for _, p := range h.peers {
		if time.Since(p.heard) > silence {
			h.drop(p, "it has been silent for "+silence.String())
		}
	}
	h.out.publish(h.server.Now())
}

func (h *hub) drop(p *peer, why string) {
	h.server.options.Log.Printf("a gateway with %d clients is dropped: %s", len(p.clients), why)
	h.out.command(opUnknown, p.id)
	delete(h.peers, p.id)
	for _, there := range slices.Sorted(maps.Keys(p.clients)) {
		p.clients[there].leave(Lost)
	}
}

func (h *hub) receive(packet []byte) {
	header, data, ok := parsePacket(packet)
	if !ok || h.server.stopped {
		return
	}
	p, known := h.peers[header.Sender]
	if !known {
		p = &peer{id: header.Sender, clients: map[int]*Client{}}
	}
	p.heard = time.Now()
	turn, gap := p.in.add(header, data)
	if known && gap {
		h.gaps++
		h.drop(p, "some of what it sent was lost")
		return
	}
	readTurn(turn, func(m wire.Message) {
		if known {
			h.obey(p, m)
		} else if known = m.Name() == opAttach && int64(m.Int(0)) == h.out.header.Sender; known {
			h.peers[p.id] = p
			h.command(opAttached, p.id)
			h.server.init.each(func(m wire.Message) { h.record(opCopy, 0, m) })
		}
	}, func(_ string, there int, m wire.Message) {
		if c := p.clients[there]; c != nil {
			h.server.guard(c, func() { h.server.dispatch(c, wire.Clone(m)) })
		}
	})
	if !known {
		h.out.command(opUnknown, p.id)
	}
}

func (h *hub) obey(p *peer, m wire.Message) {
	s, c := h.server, p.clients[m.Int(0)]
	switch {
	case m.Name() == opJoin && c == nil:
		addr, _ := netip.ParseAddrPort(m.Text(3)) // it is only for the program to read
		c = s.newClient(m.Text(1), m.Int(2) != 0, net.TCPAddrFromAddrPort(addr))
		c.gateway, c.there, p.clients[m.Int(0)] = p, m.Int(0), c
		if err := s.join(c); err != nil {
			delete(p.clients, c.there)
			h.command(opRefuse, p.id, c.there, err.Error())
		}
	case c == nil:
	case m.Name() == opLeave:
		c.leave(cmp.Or(Reason(m.Text(1)), Lost))
	case m.Name() == opIdentity:
		s.guard(c, func() { c.identify(m.Text(1)) })
	case m.Name() == opLink:
		c.pinger.roundTrip, c.behind = m.Float(1), m.Int(2) != 0
	}
}
