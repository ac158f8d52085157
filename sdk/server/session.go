package server

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

// session serves one stream of messages, and returns when it is over.
func (s *Server) session(conn, raw net.Conn) {
	defer raw.Close()
	in := &throttle{Reader: conn, rate: float64(s.options.MaxRate)}
	reader := wire.NewReader(in)
	reader.Limit = s.options.MaxMessage
	_ = raw.SetDeadline(time.Now().Add(greetingTime))
	hello, err := reader.Read()
	if err != nil || hello.Name() != "hello" && hello.Name() != "olleh" {
		turnAway(conn, `the first message must be hello "zstar/1"`)
		return
	}
	_ = raw.SetDeadline(time.Time{})

	c := s.newClient(hello.Text(0), hello.Name() == "olleh", raw.RemoteAddr())
	c.out = &outbox{conn: conn, raw: raw, total: &s.queued, wake: make(chan struct{}, 1)}
	if c.out.quic, _ = conn.(*transport.QUICConn); s.relay != nil {
		err = s.relay.join(c)
	} else {
		s.Do(func() { err = s.join(c) })
	}
	if err != nil {
		turnAway(conn, err.Error())
		return
	}
	var writer sync.WaitGroup
	writer.Go(func() {
		c.out.run(s.options.MaxStall, func() {
			s.Do(func() { c.drop(fmt.Sprint("it has read nothing for ", s.options.MaxStall)) })
		})
		s.Do(func() { delete(s.writing, c) })
	})
	for s.receive(c, reader, in) {
		continue
	}
	_, _ = io.Copy(io.Discard, in)
	writer.Wait()
}

// turnAway tells a peer why it is not let in.
func turnAway(conn net.Conn, why string) {
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	fmt.Fprintln(conn, wire.Must("systemMSG", why))
	if half, ok := conn.(halfCloser); ok && half.CloseWrite() == nil {
		_, _ = io.Copy(io.Discard, conn)
	}
	conn.Close()
}

func (s *Server) newClient(words string, isContact bool, addr net.Addr) *Client {
	c := &Client{
		Addr: addr, Path: "/", Words: strings.Fields(words), IsContact: isContact, store: store{blockSize: privateBlock},
	}
	c.Dest = Dest{s, func(m wire.Message) { c.put(&parcel{message: m, store: &c.store}, false) }}
	c.Unreliable = Dest{s, func(m wire.Message) { c.putUnreliable(&parcel{message: m, store: &c.store}) }}
	for _, word := range c.Words {
		if path, ok := strings.CutPrefix(word, "path="); ok {
			c.Path = path
		}
	}
	return c
}

func (s *Server) join(c *Client) error {
	if err := s.admit(c); err != nil {
		return err
	}
	if s.options.Files != nil {
		c.Config("base=/")
	}
	s.guard(c, func() { c.sendWorld(s.onJoin) })
	return nil
}

// admit lets a client in, and sends it what is about its connection rather than the world.
func (s *Server) admit(c *Client) error {
	switch {
	case s.stopped:
		return errors.New("the server is stopping")
	case len(s.clients) >= s.options.MaxClients:
		return fmt.Errorf("the server is full, at its limit of %d clients", s.options.MaxClients)
	}
	s.lastID++
	c.ID, s.clients = s.lastID, append(s.clients, c)
	if c.gateway != nil {
		s.hub.command(opWelcome, c.gateway.id, c.there, c.ID, s.options.Binary)
		return nil
	}
	s.connected, s.writing[c] = append(s.connected, c), true
	if s.options.Binary {
		c.Send(wire.Binary)
	}
	// A released client would report these as errors, and a person at nc has no use for them.
	if slices.Contains(c.Words, transport.IdentityWord) {
		c.challenge()
	}
	c.pinger.on = slices.Contains(c.Words, transport.ClockWord)
	c.pingIfDue()
	return nil
}

// receive handles the client's next message, and reports whether it is still in.
func (s *Server) receive(c *Client, reader *wire.Reader, in *throttle) (stays bool) {
	m, err := reader.Read()
	if m = wire.Clone(m); m.Name() == resend {
		in.spend(in.rate / 2) // a few bytes that ask for many
	}
	in.spend(1)
	s.Do(func() {
		syntax, bad := errors.AsType[*wire.SyntaxError](err)
		switch {
		case c.reason != "" || m.Name() == wire.Binary:
		case bad:
			c.refuse(syntax.Err)
		case err != nil:
			c.leave(Lost)
		case m.Name() == "bye":
			c.leave(Bye)
		default:
			s.guard(c, func() { s.dispatch(c, m) })
		}
		stays = c.reason == ""
	})
	return stays
}

// throttle slows the reading of a client to a rate, after a burst of a second's
// worth. A message costs 1, and so does a KiB.
type throttle struct {
	io.Reader
	rate float64
	// paid is the time at which all that was spent has been earned.
	paid time.Time
}

func (t *throttle) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	t.spend(float64(n) / 1024)
	return n, err
}

func (t *throttle) spend(cost float64) {
	now := time.Now()
	if t.paid.Before(now) {
		t.paid = now
	}
	t.paid = t.paid.Add(time.Duration(cost / t.rate * float64(time.Second)))
	time.Sleep(t.paid.Sub(now) - time.Second)
}
