// Package compiled is the main function of a Go plugin that is compiled to WebAssembly.
// "zstar build" writes the call to it, so a plugin has no need to import it.
package compiled

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Plugin is what has been compiled.
type Plugin struct {
	// Name and Init are those of its package.
	Name string
	Init func(*sdk.Host) error
	// Root is how the names of its own files start in a stack.
	Root string
}

// Main runs a plugin for the client, until that has gone.
func Main(p Plugin) {
	const pipe, maxStack = 3, 16 << 20
	debug.SetMaxStack(maxStack)
	// Other goroutines and timers then run while the plugin waits for the client.
	err := syscall.SetNonblock(pipe, true)
	if err == nil {
		err = guest.Serve(os.NewFile(pipe, "pipe"), func(link *guest.Link) guest.Program {
			run := func(m wire.Message) (bool, error) { return p.run(link, m) }
			return guest.Program{Run: run, Explain: p.explain, Stack: p.blockedAt}
		})
	}
	if err != nil {
		panic(err)
	}
}

func (p Plugin) run(link *guest.Link, m wire.Message) (bool, error) {
	switch m.Name() {
	case guest.Compile:
		link.Global(p.Name)
	case guest.Init:
		return true, p.start((*sdk.Host)(link.Opaque()))
	case guest.SlowCode:
		link.Report("all of it is compiled")
	default:
		return false, nil
	}
	return true, nil
}

func (p Plugin) start(h *sdk.Host) (failure error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			failure = p.explain(recovered)
		}
	}()
	if err := p.Init(h); err != nil {
		return errors.New(fmt.Sprint(err))
	}
	return nil
}

// ballast is never touched, so it takes no memory. It only spaces out the collections of a small heap.
var ballast []byte //nolint:unused // being stored is its use

// WebAssembly never gives memory back, so Go's usual doubling of the heap would stay for good.
func init() {
	if runtime.GOARCH == "wasm" {
		debug.SetGCPercent(15)
		ballast = make([]byte, 48<<20)
	}
}
