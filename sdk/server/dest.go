package server

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Dest is where messages go: Server.All, Server.Unreliable, Server.Init, a List or
// one Client. It has a method for each standard message. A client gets its messages
// in the order of their sending, whichever Dest they took.
type Dest struct {
	server  *Server
	deliver func(wire.Message)
}

// Send sends any message, and never waits. Its arguments are numbers, bools,
// strings, bytes, a Vec3, Pose or Quat, or slices of numbers or of those three. A
// Message stands for all of its arguments. What cannot be sent, such as a NaN,
// is logged and left out.
func (d Dest) Send(name string, args ...any) { d.sendBuilt(wire.Build(name).Values(args...)) }

func (d Dest) sendBuilt(b *wire.Builder) {
	err := b.Use(func(m wire.Message) error {
		d.deliver(m)
		return nil
	})
	if err != nil {
		d.server.options.Log.Printf("not sent: %v", err)
	}
}

func (s *Server) toAll(m wire.Message) {
	p := parcel{message: m, store: &s.allStore}
	for _, c := range s.connected {
		c.put(&p, false)
	}
	s.hub.broadcast(opAll, m)
}

func (s *Server) toUnreliable(m wire.Message) {
	p := parcel{message: m, store: &s.unreliableStore}
	for _, c := range s.connected {
		c.putUnreliable(&p)
	}
	s.hub.broadcast(opUnreliable, m)
}

func (c *Client) putUnreliable(p *parcel) {
	if c.gateway != nil {
		c.server.hub.send(c, opUnreliableTo, p.message)
	} else if !c.Behind() {
		c.put(p, c.out.quic != nil)
	}
}

// List keeps the messages that are sent to it, for Client.SendList. All the clients
// that get it share one copy, as they do with Init.
type List struct {
	Dest
	store store
	// text and binary are the messages for a client that starts in that encoding.
	text, binary sequence
	forPlugins   []wire.Message // those that affectsPlugins
}

// NewList returns an empty List.
func (s *Server) NewList() *List {
	l := &List{store: store{blockSize: sharedBlock}, binary: sequence{binary: true}}
	l.Dest = Dest{s, func(m wire.Message) { l.put(&parcel{message: m, store: &l.store}) }}
	return l
}

func (l *List) put(p *parcel) {
	if affectsPlugins(p.message) {
		l.forPlugins = append(l.forPlugins, wire.Clone(p.message))
	}
	l.binary.put(p, false)
	if !l.server.options.Binary {
		l.text.put(p, false)
	}
}

// each calls f for the list's messages.
func (l *List) each(f func(wire.Message)) {
	parts := []io.Reader{strings.NewReader(wire.Binary + "\n")}
	for _, s := range l.binary.spans {
		parts = append(parts, bytes.NewReader(s.block.data[s.from:s.to]))
	}
	readAll(io.MultiReader(parts...), f)
}

// readAll calls f for the sound messages of a stream that starts by switching to binary.
func readAll(stream io.Reader, f func(wire.Message)) {
	reader := wire.NewReader(stream)
	reader.Limit = math.MaxInt32
	for _, err := reader.Read(); err == nil; {
		var m wire.Message
		if m, err = reader.Read(); err == nil {
			f(m)
		} else if _, bad := errors.AsType[*wire.SyntaxError](err); bad {
			err = nil
		}
	}
}

// initList is what every joiner gets first.
type initList struct {
	*List
	size       int // as MaxInit counts it
	full       bool
	rebuilding bool
}

func (s *Server) toInit(m wire.Message) {
	list := &s.init
	p := parcel{message: m, store: &s.allStore}
	switch size := list.size + wire.Size(m); {
	case list.full:
	case size > s.options.MaxInit:
		list.full = true
		s.options.Log.Printf("init is full at its limit of %d bytes: later joiners will miss %s and all that follows",
			s.options.MaxInit, m.Name())
	default:
		list.size, p.store = size, &list.store
		list.put(&p)
	}
	if list.rebuilding {
		if !list.full {
			s.hub.record(opKeep, 0, m)
		}
		return
	}
	if list.full {
		s.hub.broadcast(opAll, m)
	} else {
		s.hub.broadcast(opInit, m)
	}
	for _, c := range s.connected {
		before := c.pending.size
		if c.put(&p, false); !list.full {
			c.worldBytes += c.pending.size - before
		}
	}
}

// ResetInit forgets Init's messages. If build is not nil it is then called, and
// what it sends to Init is only kept, since the clients that are in have it already.
func (s *Server) ResetInit(build func()) {
	s.hub.command(opForget)
	s.init = initList{List: s.NewList(), rebuilding: true}
	defer func() { s.init.rebuilding = false }()
	if build != nil {
		build()
	}
}
