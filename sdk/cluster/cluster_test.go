package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

const patience = time.Minute

// startNATS starts a real server, with a small limit on payloads.
func startNATS(t *testing.T, port int) *natsserver.Server {
	s, err := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: port, NoLog: true, NoSigs: true, MaxPayload: 4096})
	if err != nil {
		t.Fatal(err)
	}
	if s.Start(); !s.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	t.Cleanup(s.Shutdown)
	return s
}

// lossy is a bus that can be made to lose what is published with some text in it.
type lossy struct {
	*Bus
	lose     atomic.Pointer[string]
	requests atomic.Int64
}

func (l *lossy) Publish(subject string, data []byte) error {
	if text := l.lose.Load(); text != nil && strings.Contains(string(data), *text) {
		return nil
	}
	return l.Bus.Publish(subject, data)
}

func (l *lossy) Request(subject string, data []byte) ([]byte, error) {
	l.requests.Add(1)
	return l.Bus.Request(subject, data)
}

func connect(t *testing.T, nats *natsserver.Server) *lossy {
	bus, err := Connect(nats.ClientURL(), "island")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bus.Close)
	return &lossy{Bus: bus}
}

func background(t *testing.T, serve func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := serve(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return stop
}

var quiet, large = log.New(io.Discard, "", 0), strings.Repeat("0123456789", 3000)

type world struct {
	*server.Server
	bus  *lossy
	left chan string
	stop func()
}

func startWorld(t *testing.T, nats *natsserver.Server, name string) *world {
	w := &world{bus: connect(t, nats), left: make(chan string, 100)}
	w.Server = server.New(server.Options{Gateways: w.bus, Log: quiet, Files: fstest.MapFS{"big.txt": {Data: []byte(large)}, ".secret": {}}})
	w.Init.Send("init", name, large)
	w.OnJoin(func(c *server.Client) { c.Send("welcome", c.ID, c.Path) })
	w.OnLeave(func(c *server.Client, why server.Reason) { w.left <- fmt.Sprint(c.ID, " ", why) })
	w.Handle("$say", "s", func(c *server.Client, m sdk.Message) {
		w.All.Send("$all", m)
		c.Send("own")
		w.Unreliable.Send("tick")
		w.Init.Send("kept", m)
	})
	w.stop = background(t, func(ctx context.Context) error { return w.Serve(ctx, nil) })
	return w
}

type gateway struct {
	*server.Gateway
	bus     *lossy
	address string
}

func startGateway(t *testing.T, nats *natsserver.Server) *gateway {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	g := &gateway{bus: connect(t, nats), address: l.Addr().String()}
	g.Gateway = server.NewGateway(g.bus, server.Options{Log: quiet})
	background(t, func(ctx context.Context) error { return g.Serve(ctx, l) })
	return g
}

type client struct {
	net.Conn
	t      *testing.T
	reader *wire.Reader
}

func (g *gateway) join(t *testing.T) *client {
	conn, err := net.Dial("tcp", g.address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	fmt.Fprintln(conn, `hello "zstar/1 path=/a"`)
	return &client{conn, t, wire.NewReader(conn)}
}

// want takes a message for each line, which must start with it.
func (c *client) want(lines ...string) *client {
	c.t.Helper()
	for _, want := range lines {
		if m, err := c.reader.Read(); err != nil || !strings.HasPrefix(m.String(), want) {
			c.t.Fatalf("got %.80s, %v; want %.80s", m, err, want)
		}
	}
	return c
}

func (w *world) wantLeft(t *testing.T, want string) {
	t.Helper()
	select {
	case got := <-w.left:
		if got != want {
			t.Errorf("%s left, want %s", got, want)
		}
	case <-time.After(patience):
		t.Fatalf("%s never left", want)
	}
}

const base, broken = `config "base=/"`, `systemMSG "the gateway's link to the world has broken`

func TestGatewaysClientsAreOrdinary(t *testing.T) {
	nats := startNATS(t, -1)
	early, w := startGateway(t, nats), startWorld(t, nats, "one")
	ann := early.join(t).want(base, `init "one" "`+large+`"`, `welcome 1 "/a"`)
	fmt.Fprintln(ann, "$say hi")
	ann.want(`$all "hi"`, "own", "tick", `kept "hi"`)

	late := startGateway(t, nats)
	bob := late.join(t).want(base, "init", `kept "hi"`, "welcome 2")
	fmt.Fprintln(bob, "$say ho\nresend")
	bob.want(`$all "ho"`, "own", "tick", `kept "ho"`, "init", `kept "hi"`, `kept "ho"`)
	ann.want(`$all "ho"`, "tick", `kept "ho"`)
	fmt.Fprintln(bob, "bye")
	w.wantLeft(t, "2 bye")

	w.Do(func() { w.ResetInit(func() { w.Init.Send("anew") }) })
	early.join(t).want(base, "anew", "welcome 3")
	w.Do(func() { w.Clients()[0].Close() })
	if m, err := ann.reader.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("a closed client got %v, %v", m, err)
	}

	recorder := httptest.NewRecorder()
	Monitor(w.Stats, w.bus.Bus).ServeHTTP(recorder, httptest.NewRequest("GET", "/metrics", nil))
	if text := recorder.Body.String(); !strings.Contains(text, "\nzstar_gateways 2\n") || !strings.Contains(text, "\nzstar_ready 1\n") {
		t.Errorf("the metrics are:\n%s", text)
	}
}

func TestFilesAreFetchedOnce(t *testing.T) {
	nats := startNATS(t, -1)
	startWorld(t, nats, "one")
	g := startGateway(t, nats)
	g.join(t).want(base)
	get := func(name string) (text string, requests int64) {
		before := g.bus.requests.Load()
		answer, err := http.Get("http://" + g.address + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		defer answer.Body.Close()
		data, _ := io.ReadAll(answer.Body)
		return string(data), g.bus.requests.Load() - before
	}
	first, many := get("big.txt")
	if second, few := get("big.txt"); first != large || second != large || few > many-8 {
		t.Errorf("it took %d requests and then %d, for %d and %d bytes", many, few, len(first), len(second))
	}
	if text, _ := get(".secret"); !strings.Contains(text, "404") {
		t.Errorf("a dot-file gives %q", text)
	}
}

func TestOnlyAReliableLossDisconnects(t *testing.T) {
	nats := startNATS(t, -1)
	w, g := startWorld(t, nats, "one"), startGateway(t, nats)
	ann := g.join(t).want(base, "init", "welcome")
	w.bus.lose.Store(new("lost"))
	w.Do(func() { w.Unreliable.Send("tick", large, "lost") })
	w.Do(func() { w.All.Send("after") })
	ann.want("after")
	w.Do(func() { w.Init.Send("middle", large, "lost", large) })
	ann.want(broken)
	w.wantLeft(t, "1 lost")

	w.bus.lose.Store(nil)
	bob := g.join(t).want(base, "init", "middle", "welcome 2")
	g.bus.lose.Store(new("unheard"))
	fmt.Fprintln(bob, "unheard")
	bob.want(broken)
}

func TestRestarts(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, -1)
	w, g := startWorld(t, nats, "one"), startGateway(t, nats)
	ann := g.join(t).want(base, "init", "welcome")
	port := nats.Addr().(*net.TCPAddr).Port
	nats.Shutdown()
	nats.WaitForShutdown()
	w.Do(func() { w.Init.Send("meanwhile") })
	nats = startNATS(t, port)
	if m, _ := ann.reader.Read(); m.Name() != "meanwhile" && !strings.HasPrefix(m.String(), broken) {
		t.Errorf("after NATS has restarted it gets %v", m)
	}
	bob := g.join(t).want(base, "init", "meanwhile", "welcome")

	w.bus.lose.Store(new("")) // as if it were killed
	w.stop()
	startWorld(t, nats, "two")
	bob.want(broken)
	g.join(t).want(base, `init "two"`, "welcome 1")
}

func TestAKilledGatewaysClientsLeave(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, -1)
	w, killed, other := startWorld(t, nats, "one"), startGateway(t, nats), startGateway(t, nats)
	killed.join(t).want(base, "init", "welcome 1")
	bob := other.join(t).want(base, "init", "welcome 2")
	killed.bus.conn.Close()
	w.wantLeft(t, "1 lost")
	fmt.Fprintln(bob, "$say still")
	bob.want(`$all "still"`)
}
