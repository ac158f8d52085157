package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Server is one stream of messages, and what belongs to it.
type Server struct {
	*world.Source

	client *Client
	id     scene.Owner
	ctx    context.Context
	cancel context.CancelFunc
	inbox  *inbox.Inbox
	outbox *Outbox
	call   Call
	batch  *stage.Batch

	// Loads are numbered from 0, and loading holds those that are not done, in order.
	loads   int
	loading []int
	fetches chan struct{}
	// refBytes is the length of their URLs.
	refBytes int
	syncs    []syncPoint

	// opener named this world, and successor is the world that takes its place.
	opener    asset.Requester
	successor *Server
	linking   bool
	joined    time.Time
	backOff   time.Duration
	epoch     Frame
	// lost is the session of the same server whose place it takes, until it has joined.
	// replaces is then whose scene goes at its first commit.
	lost        *Server
	replaces    scene.Owner
	errorBudget errorBudget

	// track is its part in the recording that is being made.
	track *track
	// plays is true for a recording's file, and replayed is set for the servers in it.
	plays    bool
	replayed *replayed
	format1  *format1

	started  bool // it is being read
	reading  bool // it is waiting for input
	ended    bool // its input has ended
	finished bool // by our choice
	leaving  bool
	left     bool
	pacing
}

func (c *Client) newServer(source *world.Source) *Server {
	c.serials++
	s := &Server{Source: source, client: c, id: c.serials, epoch: c.visit.start}
	s.batch = s.newBatch()
	s.ctx, s.cancel = context.WithCancel(c.ctx)
	s.fetches = make(chan struct{}, maxFetches)
	s.call = Call{Place: s.Place(), Batch: s.batch}
	s.inbox = inbox.New(input{s}, c.Limits.Message)
	if source.Out != nil {
		s.outbox = NewOutbox(source.Out, 2*c.Limits.Message)
	}
	return s
}

// input lets go of the lock for each read, which is what lets frames and other
// servers run. Nothing is read ahead of what has been handled, so a server that
// is too fast is slowed by its own connection.
type input struct{ s *Server }

func (in input) Read(p []byte) (n int, err error) {
	s := in.s
	s.reading = true
	s.client.Unlocked(func() { n, err = s.In.Read(p) })
	s.client.rouse()
	s.reading = false
	s.client.Traffic.BytesIn += int64(n)
	return n, err
}

// Place returns the server as a whole, for reports.
func (s *Server) Place() Place { return Place{Client: s.client, Server: s, Source: s.Name} }

// Context ends when the server has left. It needs no lock.
func (s *Server) Context() context.Context { return s.ctx }

// IsPrimary reports whether the server has the primary's rights, as the User has.
func (s *Server) IsPrimary() bool { return s == s.client.primary || s == s.client.user }

// Ended reports whether the server has ended its input, or been lost.
func (s *Server) Ended() bool { return s.ended && !s.finished }

// ByUser reports whether the user named the server, rather than another world.
func (s *Server) ByUser() bool { return s.opener.IsUser() }

// Leaving reports whether the server has left or is about to.
func (s *Server) Leaving() bool { return s.leaving }

// Staged returns the server's batch.
func (s *Server) Staged() *stage.Batch { return s.batch }

// Send queues a message for the server, without waiting. It returns false if the
// message was dropped because the server has long stopped reading.
func (s *Server) Send(m wire.Message) bool { return s.send(m, false) }

// report is Send for the client's own answers and errors. They keep their order, but when
// many are waiting, the user's input and the messages of code go first.
func (s *Server) report(m wire.Message) { s.send(m, true) }

func (s *Server) send(m wire.Message, background bool) bool {
	c := s.client
	if s == c.user {
		s = c.primary
	}
	if s.left || s == c.user {
		return true
	}
	for _, trace := range c.tracers {
		trace(s, true, m)
	}
	c.Traffic.MessagesOut++
	if s.outbox == nil || background && s.outbox.PutBackground(m) || !background && s.outbox.Put(m) {
		return true
	}
	s.Place().Warn("the server is not reading, so messages to it are being dropped")
	return false
}

// start begins to read the server.
func (s *Server) start() {
	c := s.client
	s.started, s.paused, s.joined, s.due = true, s.Paced, time.Now(), c.playback.now()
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

func (s *Server) read() {
	s.awaitTurn()
	err := s.handleAll()
	if !s.leaving && !s.ended {
		s.end(err)
	}
	if s.left {
		s.call.Discard() // the user's code may have added to it since
	}
	s.ended = true
	s.client.Wake()
}

func (s *Server) handleAll() error {
	for {
		owed := s.inbox.Required() > 0
		err := s.take()
		if (s.leaving || s.ended) && !owed {
			return nil
		}
		if err == nil {
			s.handle()
		} else if syntax, ok := errors.AsType[*wire.SyntaxError](err); ok {
			s.call.Report(syntax.Err)
		} else {
			return err
		}
		if s.stopping() {
			return nil
		}
	}
}

// take puts the next message in the server's call.
func (s *Server) take() (err error) {
	s.call.Message, s.call.Line, err = s.inbox.Next()
	return err
}

// handle handles the message in the server's call.
func (s *Server) handle() {
	c, call := s.client, &s.call
	c.Traffic.MessagesIn++
	for _, trace := range c.tracers {
		trace(s, false, call.Message)
	}
	if s.track != nil {
		c.recorder.begin(s, call.Message)
	}
	if err := call.Handle(); err != nil {
		call.Report(err)
	}
	if s.track != nil {
		c.recorder.finish(s)
	}
}

func (s *Server) stopping() bool { return (s.leaving || s.ended) && s.inbox.Required() == 0 }

// Finish treats the server's input as ended, and reads no more of it.
func (s *Server) Finish() {
	s.ended, s.finished = true, !s.Ended()
	s.client.Wake()
}

// end deals with the end of the server's input.
func (s *Server) end(err error) {
	c := s.client
	s.inputEnded()
	switch {
	case s.successor != nil:
		s.leave()
	case s.Socket && !c.Headless:
		s.reconnect(err)
	case errors.Is(err, io.EOF):
	case s.Socket && !errors.Is(err, io.ErrUnexpectedEOF):
		s.Place().Warn("the connection was lost: %v", cause(err))
	default:
		s.Place().Report(fmt.Errorf("cannot read on: %w", err))
	}
}

func (s *Server) inputEnded() {
	s.client.recorder.note(s, eventEnd)
	if !s.batch.Empty() && s.staleAt >= 0 {
		s.staleAt = -1
		s.Place().Warn("the input ended with changes still waiting for a next")
	}
	s.held = s.held && s.Paced
}

// cause strips the operation and addresses from a network error.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
