package client

import (
	"cmp"
	"context"

	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/runtime/client/internal/pace"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Server is one stream of messages, and what belongs to it. Each embedded part has one job.
type Server struct {
	*world.Source
	pacing
	linkage
	recordingRole

	// Clock is what the server has said of its own.
	Clock Clock

	client   *Client
	id       scene.Owner
	ctx      context.Context
	cancel   context.CancelFunc
	presence presence

	input input
	inbox *inbox.Inbox
	call  Call
	batch *stage.Batch
	loads serverLoads

	outbox      *Outbox
	errorBudget pace.ErrorBudget
}

// Clock relates a server's time to the client's. Both numbers are in seconds.
type Clock struct {
	Known             bool
	Offset, RoundTrip float64
}

// presence only ever advances. A server is present from its greeting, leaving while its
// code unloads and can still send to it, and has left once it has been told bye.
type presence int

const (
	present presence = iota
	leaving
	left
)

func (n *Navigator) newServer(source *world.Source) *Server {
	c := n.client
	n.lastID++
	s := &Server{Source: source, client: c, id: n.lastID, linkage: linkage{epoch: n.visit.start}}
	s.batch, s.input.server = s.newBatch(), s
	s.ctx, s.cancel = context.WithCancel(c.ctx)
	s.loads.fetches = make(chan struct{}, maxFetches)
	s.call = Call{Place: s.Place(), Batch: s.batch}
	s.inbox = inbox.New(&s.input, c.Limits.Message)
	if source.Out != nil {
		s.outbox = NewOutbox(source.Out, 2*c.Limits.Message)
	}
	return s
}

// Place returns the server as a whole, for reports.
func (s *Server) Place() Place { return Place{Client: s.client, Server: s, Source: s.Name} }

// Context ends when the server has left. It needs no lock.
func (s *Server) Context() context.Context { return s.ctx }

// IsPrimary reports whether the server has the primary's rights, as the User has.
func (s *Server) IsPrimary() bool { return s == s.client.primary || s == s.client.user }

// ByUser reports whether the user named the server, rather than another world.
func (s *Server) ByUser() bool { return s.opener.IsUser() }

// Leaving reports whether the server has left or is about to.
func (s *Server) Leaving() bool { return s.presence != present }

// Staged returns the server's batch.
func (s *Server) Staged() *stage.Batch { return s.batch }

// Send queues a message for the server, without waiting. It returns false if the
// message was dropped because the server has long stopped reading.
func (s *Server) Send(m wire.Message) bool {
	return s.send(m, func(o *Outbox, m wire.Message) bool { return o.Put(m) })
}

// SendUnreliable is Send for a message that a later one makes needless.
func (s *Server) SendUnreliable(m wire.Message) bool { return s.send(m, (*Outbox).PutUnreliable) }

// report is Send for the client's own answers and errors. They keep their order, but when
// many are waiting, the user's input and the messages of code go first.
func (s *Server) report(m wire.Message) { s.send(m, (*Outbox).PutBackground) }

func (s *Server) send(m wire.Message, put func(*Outbox, wire.Message) bool) bool {
	c := s.client
	if s == c.user {
		s = c.primary
	}
	if s.presence == left || s == c.user {
		return true
	}
	for _, trace := range c.tracers {
		trace(s, true, m)
	}
	c.Traffic.MessagesOut++
	if s.outbox == nil || put(s.outbox, m) {
		return true
	}
	s.Place().Warn("the server is not reading, so messages to it are being dropped")
	return false
}

// start begins to read the server.
func (s *Server) start() {
	c := s.client
	s.input.state = max(s.input.state, inputOpen)
	s.paused, s.joined, s.due = s.Paced, c.clock(), c.playbackPosition()
	s.announce()
	c.Go(s.read)
	c.Wake()
}

// announce tells the modules that the server has joined.
func (s *Server) announce() {
	s.client.recorder.join(s)
	for _, m := range s.client.modules {
		if m.Join != nil {
			m.Join(s)
		}
	}
	if s.lost != nil { // which may never have got as far as replacing the one before it
		s.replaces, s.lost = cmp.Or(s.lost.replaces, s.lost.id), nil
	}
}

// ID tells the server's session from every other.
func (s *Server) ID() scene.Owner { return s.id }

// Replaces reports, during Module.Join, whether s takes the place of a session that was lost.
func (s *Server) Replaces(id scene.Owner) bool { return s.lost != nil && s.lost.id == id }
