package client

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/console"
)

// leave says bye to the server and drops what was its own. It releases the lock.
func (s *Server) leave() {
	c := s.client
	if s.Leaving() {
		c.WaitFor(func() bool { return s.presence == left })
		return
	}
	s.presence = leaving
	c.Wake()
	for _, m := range c.modules {
		if m.Unload != nil {
			m.Unload(s)
		}
	}
	if s != c.user {
		s.report(byeNotice.New())
	}
	c.recorder.leave(s)
	s.presence, s.held = left, false
	s.call.Discard()
	s.cancel()
	for _, m := range c.modules {
		if m.Leave != nil {
			m.Leave(s)
		}
	}
	c.closing.Go(func() {
		if s.outbox != nil {
			s.outbox.Close()
		}
		s.Close()
	})
	c.servers = slices.DeleteFunc(c.servers, func(other *Server) bool { return other == s })
	if next := s.successor; next != nil && !next.Leaving() && !c.hasQuit() {
		if s == c.primary {
			if next.Ref != s.Ref {
				c.remember()
			}
			c.primary = next
		}
		next.start()
	}
	c.Wake()
}

// reconnect dials a lost server again, less and less often, until it answers or
// has left. The view stays as it is meanwhile.
func (s *Server) reconnect(lost error) {
	c := s.client
	s.input.end()
	reason := "the server closed the connection"
	if !errors.Is(lost, io.EOF) {
		reason = cause(lost).Error()
	}
	c.Log.Fold(console.Warning, fmt.Sprintf("disconnected from %s: %s; reconnecting", s.Name, reason), "lost "+s.Name)
	// A server that hangs up at once must not be dialled in a tight loop.
	if c.clock().Sub(s.joined) > 10*time.Second {
		s.backOff = 0
	}
	for {
		s.backOff = min(15*time.Second, max(500*time.Millisecond, 2*s.backOff))
		if c.waitAtMost(s.backOff, func() bool { return s.Leaving() || s.linking }) {
			if s.Leaving() {
				return
			}
			c.waitAtMost(s.backOff, s.Leaving)
			continue
		}
		source, err := c.open(s, s.opener, s.Ref)
		if err != nil {
			continue
		}
		if s.successor != nil { // a link was quicker
			go source.Close()
			return
		}
		greeting := ollehNotice
		if s == c.primary {
			greeting = helloNotice
		}
		s.linking, s.successor = true, c.greet(source, s.opener, greeting)
		s.successor.backOff, s.successor.lost = s.backOff, s
		c.Log.Fold(console.System, "reconnected to "+s.Name, "found "+s.Name)
		s.leave()
		return
	}
}
