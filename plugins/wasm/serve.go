package wasm

import (
	"bufio"
	"context"
	crand "crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"

	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const pageSize = 64 << 10

// Serve is the guest that runs one module, which it reads as Prepare gives it.
func Serve(pipe io.ReadWriter) error {
	from := bufio.NewReader(pipe)
	var p preface
	if err := binary.Read(from, decoder.Order, &p); err != nil {
		return err
	}
	out := newOutput(pipe)
	err := run(p, from, out)
	out.tell(wire.Must(guest.Stop, explainEnd(err, out.lastWords(), p.Memory)))
	return nil
}

// run returns when the module has ended.
func run(p preface, from io.Reader, out *output) error {
	ctx := context.Background()
	engine, module, err := load(ctx, p, from, out)
	if err != nil {
		return err
	}
	debug.FreeOSMemory()
	in := openInput(from, out)
	if err := addSystem(ctx, engine, &system{in: in, out: out}); err != nil {
		return err
	}
	config := wazero.NewModuleConfig().WithArgs("plugin").WithSysWalltime().WithSysNanotime().WithRandSource(crand.Reader)
	if in.awaitFirstCall() {
		clock := &repeatableClock{in: in, start: time.Now(), forGo: p.FromGo}
		config = config.WithWalltime(clock.wall, 1).WithNanotime(clock.monotonic, 1).WithRandSource(rand.NewChaCha8([32]byte{})).
			WithEnv("GODEBUG", "randautoseed=0")
	}
	_, err = engine.InstantiateModule(experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(newMemory)), module, config)
	return err
}

// load reads the rest of the preface.
func load(ctx context.Context, p preface, from io.Reader, out *output) (wazero.Runtime, wazero.CompiledModule, error) {
	data := make([]byte, p.Home+p.Module)
	if _, err := io.ReadFull(from, data); err != nil {
		return nil, nil, err
	}
	out.tell(wire.Must(guest.Home, string(data[:p.Home])))
	code := new(machineCode)
	if p.Code > 0 { // there is none where wazero interprets
		code.known = io.LimitReader(from, p.Code)
	}
	const mostPages, untouched = 1 << 16, 48 << 20 // a Go module has that much which it never uses
	engine := wazero.NewRuntimeWithConfig(ctx, code.config().WithMemoryLimitPages(uint32(min((p.Memory+untouched)/pageSize, mostPages))))
	module, err := engine.CompileModule(ctx, data[p.Home:])
	return engine, module, err
}

// explainEnd says why a module has ended. crash is what its language wrote about that, or "".
func explainEnd(err error, crash string, memory int64) string {
	first, _, _ := strings.Cut(crash, "\n")
	exit, exited := errors.AsType[*sys.ExitError](err)
	switch {
	case strings.HasPrefix(first, "runtime: out of memory"), first == "fatal error: out of memory":
		return sandbox.MemoryError(memory).Error()
	case strings.HasPrefix(first, "runtime: goroutine stack exceeds"), err != nil && strings.HasSuffix(err.Error(), "stack overflow"):
		return sandbox.ErrRecursion.Error()
	case crash != "":
		return crash
	case err == nil:
		return "it exited"
	case exited:
		return fmt.Sprintf("it exited with status %d", exit.ExitCode())
	}
	return strings.TrimPrefix(err.Error(), "module[] function[_start] failed: ")
}

// repeatableClock gives the date by the client's clock. Monotonic time stays real, since sleeping goes by it.
type repeatableClock struct {
	in    *input
	start time.Time
	// Go's time.Now reads the date and then monotonic time. If that is 0, time.Since goes by the date too.
	forGo, afterWall bool
}

func (c *repeatableClock) wall() (sec int64, nsec int32) {
	c.afterWall = true
	now := guest.Date(c.in.now())
	return now.Unix(), int32(now.Nanosecond())
}

func (c *repeatableClock) monotonic() int64 {
	if c.forGo && c.afterWall {
		c.afterWall = false
		return 0
	}
	return 1 + int64(time.Since(c.start))
}
