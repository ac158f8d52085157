package plugintest

import (
	"net"
	"time"

	"github.com/zstar-go/zstar/plugins/host"
)

// goroutine is a guest in this process.
type goroutine struct {
	net.Conn
	done chan struct{}
	err  error
}

func startGuest(engine *host.Engine, _ int64) (host.Process, error) {
	ours, theirs := net.Pipe()
	g := &goroutine{Conn: ours, done: make(chan struct{})}
	go func() {
		defer close(g.done)
		defer theirs.Close()
		g.err = engine.Serve(theirs)
	}()
	return g, nil
}

func (g *goroutine) Kill() { g.Close() }

func (g *goroutine) Wait() error {
	<-g.done
	return g.err
}

func (g *goroutine) CPU() time.Duration { return 0 }

func (g *goroutine) Starved() time.Duration { return 0 }

func (g *goroutine) Memory() int64 { return 0 }
