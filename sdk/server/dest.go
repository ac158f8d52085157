package server

import "github.com/zstar-go/zstar/sdk/wire"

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
	for _, c := range s.clients {
		c.put(&p)
	}
}

func (s *Server) toUnreliable(m wire.Message) {
	p := parcel{message: m, store: &s.unreliableStore}
	for _, c := range s.clients {
		c.putUnreliable(&p)
	}
}

func (c *Client) putUnreliable(p *parcel) {
	if !c.Behind() {
		c.put(p)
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
	l.binary.put(p)
	if !l.server.options.Binary {
		l.text.put(p)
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
		return
	}
	for _, c := range s.clients {
		before := c.pending.size
		if c.put(&p); !list.full {
			c.worldBytes += c.pending.size - before
		}
	}
}

// ResetInit forgets Init's messages. If build is not nil it is then called, and
// what it sends to Init is only kept, since the clients that are in have it already.
func (s *Server) ResetInit(build func()) {
	s.init = initList{List: s.NewList(), rebuilding: true}
	defer func() { s.init.rebuilding = false }()
	if build != nil {
		build()
	}
}
