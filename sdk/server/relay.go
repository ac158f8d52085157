package server

import (
	"context"
	"errors"
	"math"
	"net"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Gateway holds clients for a world that is elsewhere on a bus. It sends them the world's
// messages and files, and passes on what they say.
type Gateway struct{ relay *relay }

// NewGateway returns one. Of the options, those about listening and limits count.
func NewGateway(bus Bus, options Options) *Gateway {
	options.Files, options.Gateways = nil, nil
	options.MaxInit = math.MaxInt // the world has a limit
	s := New(options)
	r := &relay{server: s, bus: bus, joining: map[int]*joiner{}, byID: map[int]*Client{}, members: map[*Client]*member{}}
	s.relay, s.files = r, newRelayedFiles(bus)
	clear(s.handlers)
	s.HandleUnknown(func(c *Client, m wire.Message) { r.out.record(opFrom, c.there, m) })
	s.OnIdentity(func(c *Client) { r.out.command(opIdentity, c.there, c.identity) })
	s.OnLeave(r.left)
	return &Gateway{r}
}

// URL is Server.URL.
func (g *Gateway) URL(l net.Listener) string { return g.relay.server.URL(l) }

// Stats is Server.Stats.
func (g *Gateway) Stats() Stats { return g.relay.server.Stats() }

// Serve is Server.Serve. The world may start later, and may restart.
func (g *Gateway) Serve(ctx context.Context, l net.Listener) error {
	r := g.relay
	r.server.Do(func() { r.out = newPublisher(r.bus, subjectUp) })
	defer r.out.close()
	stop, err := r.bus.Subscribe(subjectDown, func(packet []byte) []byte {
		r.server.Do(func() { r.receive(packet) })
		return nil
	})
	if err != nil {
		return err
	}
	defer stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go r.server.beat(ctx, r.beat)
	return r.server.Serve(ctx, l)
}

// relay is a gateway's side of the bus. Its methods need the server's lock, but for join.
type relay struct {
	server *Server
	bus    Bus
	out    *publisher
	in     assembler
	gaps   int64
	// world is the one that it has asked to attach to, at some time, or 0. It was last heard at another.
	world        int64
	asked, heard time.Time
	attached     bool
	// joining are by this side's numbers, of which lastJoiner is the last. byID are by the world's.
	joining    map[int]*joiner
	lastJoiner int
	byID       map[int]*Client
	members    map[*Client]*member
}

// joiner is a client that waits for the world's answer.
type joiner struct {
	client *Client
	answer chan error
}

// member is what the world knows of a client.
type member struct {
	id        int
	roundTrip float64
	behind    bool
}

var errNoWorld = errors.New("this gateway has no link to its world")

func (r *relay) flush() {
	if r != nil && r.out != nil && len(r.out.turn) > 0 {
		r.out.publish(0)
	}
}

// join waits until the world has let a client in.
func (r *relay) join(c *Client) error {
	s, j := r.server, &joiner{c, make(chan error, 1)}
	s.Do(func() {
		r.lastJoiner++
		if c.there, r.joining[r.lastJoiner] = r.lastJoiner, j; r.attached {
			r.announce(c)
		}
	})
	late := time.AfterFunc(silence, func() { s.Do(func() { r.answer(c.there, errNoWorld) }) })
	defer late.Stop()
	return <-j.answer
}

func (r *relay) announce(c *Client) {
	r.out.command(opJoin, c.there, strings.Join(c.Words, " "), c.IsContact, c.Addr.String())
}

func (r *relay) answer(there int, err error) {
	if j := r.joining[there]; j != nil {
		delete(r.joining, there)
		j.answer <- err
	}
}

func (r *relay) left(c *Client, why Reason) {
	if m := r.members[c]; m != nil {
		delete(r.members, c)
		delete(r.byID, m.id)
		r.out.command(opLeave, c.there, string(why))
	}
}

func (r *relay) beat() {
	if r.world != 0 && (time.Since(r.heard) > silence || !r.attached && !r.in.started && time.Since(r.asked) > silence) {
		r.detach("it has been silent for " + silence.String())
	}
	// Only large changes are passed on, so that a client who watches costs the world nothing.
	for c, known := range r.members {
		roundTrip, behind := c.pinger.roundTrip, c.out.waiting.Load() > maxLag
		if behind != known.behind || math.Abs(roundTrip-known.roundTrip) > 0.02+known.roundTrip/5 || known.roundTrip == 0 && roundTrip > 0 {
			known.roundTrip, known.behind = roundTrip, behind
			r.out.command(opLink, c.there, roundTrip, behind)
		}
	}
	r.out.publish(0)
}

// detach disconnects every client, since their scenes can no longer be kept right, and starts afresh.
func (r *relay) detach(why string) {
	if r.attached {
		r.server.options.Log.Printf("the link to the world has broken, and %d clients with it: %s", len(r.members), why)
	}
	for c := range r.members {
		r.out.command(opLeave, c.there, string(Lost))
		c.SystemMSG("the gateway's link to the world has broken: " + why)
		c.Close()
	}
	r.flush()
	clear(r.members)
	clear(r.byID)
	r.world, r.attached, r.out.header = 0, false, packetHeader{Version: busVersion, Sender: newSender()}
}

func (r *relay) receive(packet []byte) {
	s := r.server
	header, data, ok := parsePacket(packet)
	if !ok || s.stopped {
		return
	}
	if header.Sender != r.world {
		if r.world != 0 && time.Since(r.heard) < 2*heartbeat {
			return // two worlds have the same name, or one has only just restarted
		}
		r.detach("it has restarted")
		r.world, r.asked, r.in = header.Sender, time.Now(), assembler{}
		r.out.command(opAttach, r.world)
	}
	r.heard = time.Now()
	// Its clock is the world's, as of the packet that was quickest.
	if start := r.heard.Add(-time.Duration(header.Clock * float64(time.Second))); !r.attached || start.Before(s.start) || start.Sub(s.start) > time.Second {
		s.start = start
	}
	turn, gap := r.in.add(header, data)
	if gap && r.attached {
		r.gaps++
		r.detach("some of what it sent was lost")
	}
	if len(turn) > 0 && r.world != 0 {
		r.apply(turn)
	}
}

func (r *relay) apply(turn []byte) {
	s, copying := r.server, false
	var sentWorld []*Client
	readTurn(turn, func(m wire.Message) {
		c, own := r.byID[m.Int(0)], int64(m.Int(0)) == r.out.header.Sender
		switch name := m.Name(); {
		case name == opAttached:
			if copying = own; own {
				r.attached = true
				s.ResetInit(nil)
				for _, j := range r.joining {
					r.announce(j.client)
				}
			}
		case !r.attached:
		case name == opUnknown && own:
			r.detach("it has given this gateway up")
		case name == opForget:
			s.ResetInit(nil)
		case name == opWelcome && own:
			r.welcome(m.Int(1), m.Int(2), m.Int(3) != 0)
		case name == opRefuse && own:
			r.answer(m.Int(1), errors.New(m.Text(2)))
		case name == opWorld && c != nil:
			c.SendList(s.init.List)
			sentWorld = append(sentWorld, c)
		case name == opClose && c != nil:
			c.Close()
		}
	}, func(op string, id int, m wire.Message) {
		switch c := r.byID[id]; {
		case !r.attached:
		case op == opAll:
			s.toAll(m)
		case op == opUnreliable:
			s.toUnreliable(m)
		case op == opInit, op == opKeep, op == opCopy && copying:
			s.init.rebuilding = op != opInit
			s.toInit(m)
		case op == opTo && c != nil:
			c.deliver(m)
		case op == opUnreliableTo && c != nil:
			c.Unreliable.deliver(m)
		}
	})
	for _, c := range sentWorld {
		c.worldBytes = max(c.worldBytes, c.pending.size)
	}
}

func (r *relay) welcome(there, id int, binary bool) {
	j, err := r.joining[there], errNoWorld
	if j != nil {
		err = r.server.admit(j.client)
	}
	if r.answer(there, err); err != nil {
		r.out.command(opLeave, there, string(Lost))
		return
	}
	if binary && !r.server.options.Binary {
		j.client.Send(wire.Binary)
	}
	r.byID[id], r.members[j.client] = j.client, &member{id: id}
}
