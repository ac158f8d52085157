package client

import (
	"errors"
	"fmt"
	"io"

	"github.com/zstar-go/zstar/sdk/wire"
)

// inputState says how far a server's stream has been read. It is unread until the server
// that it follows has left, and then open. From there it goes to ended, at its end or when
// the connection is lost, or to stopped, by Finish. The server stays present in both.
type inputState int

const (
	inputUnread inputState = iota
	inputOpen
	inputEnded
	inputStopped
)

// input is a server's stream. It releases the lock for each read, which is what lets
// frames and other servers run. Little is read ahead of what has been handled, so a
// server that is too fast is slowed by its own connection.
type input struct {
	server *Server
	state  inputState
	// blocked is true during a read.
	blocked bool
}

func (in *input) Read(p []byte) (n int, err error) {
	c := in.server.client
	in.blocked = true
	c.Unlocked(func() { n, err = in.server.In.Read(p) })
	c.endIdle()
	in.blocked = false
	c.Traffic.BytesIn += int64(n)
	return n, err
}

// over reports whether nothing more will be read.
func (in *input) over() bool { return in.state >= inputEnded }

func (in *input) end() { in.state = max(in.state, inputEnded) }

// Ended reports whether the server has ended its input, or been lost.
func (s *Server) Ended() bool { return s.input.state == inputEnded }

// read is the server's goroutine.
func (s *Server) read() {
	s.awaitTurn()
	err := s.handleAll()
	if !s.Leaving() && !s.input.over() {
		s.end(err)
	}
	if s.presence == left {
		s.call.Discard() // the user's code may have added to it since
	}
	s.input.end()
	s.client.Wake()
}

func (s *Server) handleAll() error {
	for {
		required := s.inbox.Required() > 0
		err := s.take()
		if (s.Leaving() || s.input.over()) && !required {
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

func (s *Server) stopping() bool { return (s.Leaving() || s.input.over()) && s.inbox.Required() == 0 }

// Finish reads no more of the server's input. Unlike its end, that is no loss, so no reconnect follows.
func (s *Server) Finish() {
	if !s.Ended() {
		s.input.state = inputStopped
	}
	s.client.Wake()
}

// end deals with the end of the server's input.
func (s *Server) end(err error) {
	c := s.client
	s.noteEnd()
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

func (s *Server) noteEnd() {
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
