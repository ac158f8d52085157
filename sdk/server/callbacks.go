package server

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/wire"
)

// resend names the message with which a client asks for the whole world again.
const resend = "resend"

// Tick is one step of the server's clock. Its Number counts from 1, its Time is
// the seconds since serving began, and its Delta those since the tick before.
type Tick = sdk.Frame

type handler struct {
	format wire.Format
	call   func(*Client, sdk.Message)
}

type callbacks struct {
	onJoin, onWorld func(*Client)
	onIdentity      func(*Client)
	onLeave         func(*Client, Reason)
	onUnknown       func(*Client, sdk.Message)
	onTick          func(Tick)
	interval        time.Duration
	handlers        map[string]handler
}

// OnJoin sets what is called for a new client, which has been sent Init's messages.
// Like every callback, it replaces an earlier one.
func (s *Server) OnJoin(f func(c *Client)) { s.onJoin = f }

// OnWorld sets what sends a client the world as it is now, beyond what Init has.
// It is called after OnJoin, and by Resend.
func (s *Server) OnWorld(f func(c *Client)) { s.onWorld = f }

// OnLeave sets what is called, once for every client that joined, when it is gone.
func (s *Server) OnLeave(f func(c *Client, why Reason)) { s.onLeave = f }

// OnControl sets what is called when a control changes. A client can send any
// value, whatever range ControlDef gave.
func (s *Server) OnControl(f func(c *Client, id, value int)) {
	s.Handle("control", "ii", func(c *Client, m sdk.Message) { f(c, m.Int(0), m.Int(1)) })
}

// OnChat sets what is called with a line that a player typed.
func (s *Server) OnChat(f func(c *Client, text string)) {
	s.Handle("chatMSG", "s?i", func(c *Client, m sdk.Message) { f(c, m.Text(0)) })
}

// Handle sets what is called for the messages with a name. The message, which f
// may keep, fits the format, such as "i[nf"; the sender of one that does not is
// told so. Handle panics if the format is not valid.
func (s *Server) Handle(name, format string, f func(c *Client, m sdk.Message)) {
	parsed, err := wire.ParseFormat(format)
	if err != nil {
		panic(fmt.Errorf("server: the format of %s: %w", name, err))
	}
	s.handlers[name] = handler{parsed, f}
}

// HandleUnknown sets what is called for the messages that have no handler.
func (s *Server) HandleUnknown(f func(c *Client, m sdk.Message)) { s.onUnknown = f }

// OnTick sets what is called rate times a second, which must be positive. Ticks
// that there was no time for are left out. Call it before serving.
func (s *Server) OnTick(rate float64, f func(t Tick)) {
	if s.interval = time.Duration(float64(time.Second) / rate); !(rate > 0) || s.interval <= 0 {
		panic(fmt.Errorf("server: cannot tick %v times a second", rate))
	}
	s.onTick = f
}

func (s *Server) tick(ctx context.Context) {
	ticker := time.NewTicker(s.interval)
	defer ticker.Stop()
	for t := (Tick{}); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		s.Do(func() {
			now := s.Now()
			t = Tick{Number: t.Number + 1, Time: now, Delta: now - t.Time}
			s.onTick(t)
			s.period++
		})
	}
}

func (s *Server) dispatch(c *Client, m sdk.Message) {
	s.received++
	switch name := m.Name(); {
	case name == "client.pong" && c.pong(m), name == "client.proof" && c.proof(m), name == "client.failed" && c.linkFailed(m):
		return
	}
	h, known := s.handlers[m.Name()]
	if !known {
		if s.onUnknown != nil {
			s.onUnknown(c, m)
		}
		return
	}
	if err := h.format.Conform(m); err != nil {
		c.refuse(fmt.Errorf("%s: %w", m.Name(), err))
		return
	}
	h.call(c, m)
}

// guard runs a callback about one client, which is all that a panic costs.
func (s *Server) guard(c *Client, f func()) {
	defer func() {
		if cause := recover(); cause != nil {
			s.options.Log.Printf("client %d: panic: %v\n%s", c.ID, cause, debug.Stack())
			c.Close()
		}
	}()
	f()
}
