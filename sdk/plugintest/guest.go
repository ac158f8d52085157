package plugintest

import (
	"net"
	"time"

	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/sandbox"
)

// goroutine is a guest in this process.
type goroutine struct {
	net.Conn
	done chan struct{}
	err  error
}

// The test's program is started again to compile a module, and to run one: nothing
// in this process could stop machine code, or take back its memory.
func init() { sandbox.Main(plugins.Guests()) }

func startGuest(engine *host.Engine, memory int64) (host.Process, error) {
	if engine.Prepare != nil {
		return plugins.StartConfined(engine, memory)
	}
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
