// Package cluster links a world to its gateways through NATS, and tells operators how they are.
//
//	bus, err := cluster.Connect("nats://localhost:4222", "island", nats.UserCredentials("world.creds"))
//	s := server.New(server.Options{Gateways: bus})
//	err = s.Serve(ctx, nil)
//
// docs/servers.md says how to deploy it.
package cluster

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/nats-io/nats.go"
)

// Bus is a server.Bus. It uses the subjects under "zstar.NAME".
type Bus struct {
	conn   *nats.Conn
	prefix string
}

// As a regexp this would cost every process 6 ms and 4 MB at its start.
func validName(name string) bool {
	bad := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != '-' }
	return name != "" && utf8.RuneCountInString(name) <= 100 && !strings.ContainsFunc(name, bad)
}

// Connect joins the bus of the world with a name. url is NATS's own, and may list several servers.
// It connects again whenever it has to, for good.
func Connect(url, name string, options ...nats.Option) (*Bus, error) {
	if !validName(name) {
		return nil, fmt.Errorf("a world's name is made of letters, digits, - and _, which %q is not", name)
	}
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name("zstar " + name), nats.NoEcho(), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(3 * time.Second), nats.FlusherTimeout(10 * time.Second),
		nats.ReconnectBufSize(-1), // old ticks are of no use, and the loss of anything else is noticed
	}, options...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS: %w", err)
	}
	return &Bus{conn, "zstar." + name + "."}, nil
}

// Connected reports whether it has a NATS server now.
func (b *Bus) Connected() bool { return b.conn.IsConnected() }

// Close sends what has been published, and disconnects.
func (b *Bus) Close() {
	_ = b.conn.FlushTimeout(time.Second) // the other side notices a loss
	b.conn.Close()
}

// MaxPayload implements server.Bus.
func (b *Bus) MaxPayload() int { return int(b.conn.MaxPayload()) }

// Publish implements server.Bus.
func (b *Bus) Publish(subject string, data []byte) error {
	return b.conn.Publish(b.prefix+subject, data)
}

// Subscribe implements server.Bus.
func (b *Bus) Subscribe(subject string, f func([]byte) []byte) (stop func(), err error) {
	sub, err := b.conn.Subscribe(b.prefix+subject, func(m *nats.Msg) {
		if answer := f(m.Data); answer != nil {
			_ = m.Respond(answer) // whoever asked will time out
		}
	})
	if err != nil {
		return nil, err
	}
	// A whole Init must fit, at the least.
	return func() { _ = sub.Unsubscribe() }, sub.SetPendingLimits(-1, 256<<20)
}

// Request implements server.Bus.
func (b *Bus) Request(subject string, data []byte) ([]byte, error) {
	answer, err := b.conn.Request(b.prefix+subject, data, 10*time.Second)
	if err != nil {
		return nil, err
	}
	return answer.Data, nil
}
