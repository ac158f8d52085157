package host_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// inProcess is a guest that is a function of the test's.
type inProcess struct {
	net.Conn
	started time.Time
}

func (g inProcess) Kill()                { g.Close() }
func (inProcess) Wait() error            { return nil }
func (inProcess) Starved() time.Duration { return 0 }

func (inProcess) Memory() int64 { return 0 }

// CPU is that of a guest that never rests, and whose collector works beside it.
func (g inProcess) CPU() time.Duration { return time.Since(g.started) * 5 / 4 }

// rig is a client whose plugins are Go functions, by name. Any file will do as source.
type rig struct {
	*builtintest.Rig
	host *host.Host
	// fake, if not nil, is the next guest.
	fake func(io.ReadWriter)
}

type plugins = map[string]func(*guest.Link)

var engines = []host.Engine{{
	Accepts: func(map[string][]byte) bool { return true },
	Sources: func(code asset.Code) (map[string][]byte, error) { return code.Files, nil },
}}

func newRig(t *testing.T, inits plugins) *rig {
	r := &rig{}
	limits := settings.Default().CodeLimits()
	limits.Call, limits.Busy = zstartest.Patience, time.Hour
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		r.host = builtin.AddCode(c, host.Options{Engines: engines, Limits: limits, Start: func(*host.Engine, int64) (host.Process, error) {
			ours, theirs := net.Pipe()
			serve := r.fake
			if r.fake = nil; serve == nil {
				serve = func(pipe io.ReadWriter) { _ = guest.Serve(pipe, program(inits)) }
			}
			go func() {
				defer theirs.Close()
				serve(theirs)
			}()
			return inProcess{ours, time.Now()}, nil
		}})
		builtin.Add(c, v)
	})
	zstartest.Write(t, filepath.Join(r.Dir, "p.go"), "package p")
	return r
}

func program(inits plugins) func(*guest.Link) guest.Program {
	return func(l *guest.Link) guest.Program {
		var name string
		return guest.Program{
			Explain: func(recovered any) error { return errors.New(fmt.Sprint(recovered)) },
			Run: func(m wire.Message) (bool, error) {
				if m.Name() == guest.Compile {
					name = m.Text(0)
					l.Global(name)
				} else {
					inits[name](l)
				}
				return true, nil
			},
		}
	}
}

func (r *rig) loadOwn(name string) { r.Client.Do(func() { r.host.LoadPlugin("p.go", name) }) }

func emit(l *guest.Link, name string, values ...any) { _ = l.Emit(wire.Must(name, values...)) }

func handle(l *guest.Link, name string, f func(wire.Message)) *guest.Hook {
	h, _ := l.Handle(name, "*", f) // nil if the name is taken
	return h
}
