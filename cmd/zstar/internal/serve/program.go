package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

// plainName is a name that no way of splitting a line, not even a shell's, takes for another.
var plainName = regexp.MustCompile(`^[\pL\pN_.:/+-]+$`)

// ownLines are the names of the lines that tell the program of a client, which none may forge.
var ownLines = []string{"join", "leave", "client.identity", "client.path"}

// bridge carries lines between a program and a server's clients.
type bridge struct {
	server  *server.Server
	program *world.Source
	log     *log.Logger
	clients map[int]*server.Client
	input   *input
	bases   *bases
	// state is nil once the program has shown that it tells its visitors apart.
	state *state
	// tick has the lines from an unreliable one up to its next, and tickBytes their size. overdue sends them without one.
	tick      []func()
	tickBytes int
	overdue   *time.Timer
}

// Program serves on l what a running program prints, until that or ctx ends.
// It then closes the program. What the program names becomes public.
func Program(ctx context.Context, s *server.Server, l net.Listener, program *world.Source, public *Public) error {
	b := &bridge{server: s, program: program, log: public.log, clients: map[int]*server.Client{}, bases: newBases(public)}
	b.input = newInput(program.Out, b.log)
	b.state = newState(public.specs)
	defer b.state.close()
	b.listen()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error, 1)
	go func() {
		err := b.relay()
		s.Do(b.sendTick)
		ended <- err
		stop()
	}()
	err := s.Serve(ctx, l)
	select {
	case failure := <-ended:
		err = errors.Join(err, failure)
	default:
	}
	b.input.close()
	program.Close()
	return err
}

// listen passes on what clients do.
func (b *bridge) listen() {
	s := b.server
	s.OnJoin(func(c *server.Client) {
		b.clients[c.ID] = c
		b.bases.join(c.ID)
		b.input.put(c.ID, "join", maxUnread)
		if strings.Contains(c.Path, "?") {
			b.input.put(c.ID, wire.Must("client.path", c.Path).String(), maxUnread)
		}
	})
	s.OnIdentity(func(c *server.Client) { b.input.put(c.ID, "client.identity "+c.Identity(), maxUnread) })
	s.OnWorld(func(c *server.Client) {
		if b.state != nil {
			b.state.send(c.Dest)
			b.bases.clients[c.ID] = b.bases.all
		}
	})
	s.OnLeave(func(c *server.Client, why server.Reason) {
		delete(b.clients, c.ID)
		b.bases.leave(c.ID)
		b.input.put(c.ID, "leave "+string(why), maxUnread)
	})
	s.HandleUnknown(b.forward)
	// These have the same shape whoever sends them.
	s.OnControl(func(c *server.Client, id, value int) { b.forward(c, wire.Must("control", id, value)) })
	s.OnChat(func(c *server.Client, text string) { b.forward(c, wire.Must("chatMSG", text, 0)) })
	s.Handle("client.error", "s", func(c *server.Client, m wire.Message) {
		b.log.Printf("client %d reports %q", c.ID, m.Text(0))
		b.forward(c, m)
	})
	s.Handle("resend", "#", func(c *server.Client, m wire.Message) {
		c.Resend()
		b.bases.resend(c.ID)
		b.forward(c, m)
	})
}

func (b *bridge) forward(c *server.Client, m wire.Message) {
	if name := m.Name(); slices.ContainsFunc(ownLines, func(own string) bool { return strings.EqualFold(name, own) }) || !plainName.MatchString(name) {
		c.SystemMSG("the server refused a message: a client cannot use the name " + name)
		return
	}
	b.input.put(c.ID, m.String(), maxUnread/2) // which leaves room for every join and leave
}

// relay sends on what the program prints, and returns its failure, if any.
func (b *bridge) relay() (err error) {
	reader := wire.NewReader(b.program.In)
	for err == nil {
		var m wire.Message
		m, err = reader.Read()
		b.server.Do(func() {
			// What was printed together is sent together.
			for err = b.take(m, err, reader.Line()); err == nil && reader.Ready(); {
				m, err = reader.Read()
				err = b.take(m, err, reader.Line())
			}
		})
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("%s: %w", b.program.Name, err)
}

// take deals with the result of one read, and returns an error that ends the output.
func (b *bridge) take(m wire.Message, err error, line int) error {
	if syntax, bad := errors.AsType[*wire.SyntaxError](err); bad {
		err = syntax.Err
	} else if err != nil {
		return err
	} else {
		err = b.send(m)
	}
	if err != nil {
		b.log.Printf("%s:%d: %v", b.program.Name, line, err)
	}
	return nil
}

// send passes one line on. A tick that may be lost is held until it is whole, since all of it must go in one callback.
func (b *bridge) send(m wire.Message) error {
	const longestWait, largest = time.Second, 16 << 20
	m, to, err := parseLine(m)
	if err != nil {
		return err
	}
	if !to.unreliable && b.tick == nil {
		b.deliver(m, to)
		return nil
	}
	if m = wire.Clone(m); b.tick == nil {
		b.overdue = time.AfterFunc(longestWait, func() { b.server.Do(b.sendTick) })
	}
	b.tick, b.tickBytes = append(b.tick, func() { b.deliver(m, to) }), b.tickBytes+wire.Size(m)
	if m.Name() == "next" || b.tickBytes > largest {
		b.sendTick()
	}
	return nil
}

func (b *bridge) sendTick() {
	for _, deliver := range b.tick {
		deliver()
	}
	if b.tick != nil {
		b.overdue.Stop()
	}
	b.tick, b.tickBytes = nil, 0
}

// destination is what the @ words before a line say.
type destination struct {
	init, forget, unreliable bool
	// one is true if the line is for the client with the ID alone.
	one bool
	id  int
}

// parseLine takes the @ words off a line.
func parseLine(m wire.Message) (_ wire.Message, to destination, err error) {
	for strings.HasPrefix(m.Name(), "@") && !to.one && !to.init {
		switch word := m.Name()[1:]; {
		case word == "forget" && m.Len() == 0 && !to.unreliable:
			return m, destination{forget: true}, nil
		case word == "init" && !to.unreliable:
			to.init = true
		case word == "unreliable" && !to.unreliable:
			to.unreliable = true
		default:
			if to.id, err = strconv.Atoi(word); err != nil {
				return m, to, fmt.Errorf("%s is no destination: write @NUMBER LINE, @init LINE, @unreliable LINE or @forget", m.Name())
			}
			to.one = true
		}
		if err := wire.CheckName(m.Text(0)); err != nil {
			return m, to, fmt.Errorf("after %s: %w", m.Name(), err)
		}
		m = wire.Tail(m, m.Text(0), 1)
	}
	return m, to, nil
}

func (b *bridge) deliver(m wire.Message, to destination) {
	if b.state != nil && (to.one || to.init || to.forget) {
		b.state.close()
		b.state = nil
	} else if b.state != nil {
		defer b.state.take(m)
	}
	dest, lossy := b.server.All, b.server.Unreliable
	switch c := b.clients[to.id]; {
	case to.forget:
		b.bases.forget()
		b.server.ResetInit(nil)
		return
	case to.one:
		if b.bases.toClient(to.id, m); c == nil { // it has just left
			return
		}
		dest, lossy = c.Dest, c.Unreliable
	case to.init:
		dest = b.server.Init
		fallthrough
	default:
		b.bases.toAll(m, to.init)
	}
	if to.unreliable {
		dest = lossy
	}
	dest.Send(m.Name(), m)
}
