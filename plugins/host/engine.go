package host

import (
	"context"
	"errors"
	"io"
	"net"

	"github.com/zstar-go/zstar/runtime/asset"
)

// Engine runs code in one language. Package plugins has the table of them.
type Engine struct {
	// Name is the kind of guest, for package sandbox.
	Name string
	// Serve is the guest's main function. It calls guest.Serve.
	Serve func(pipe io.ReadWriter) error
	// Accepts reports whether a plugin's files are for this engine. It is nil if the engine
	// runs no plugins. The first engine that accepts a plugin runs it.
	Accepts func(files map[string][]byte) bool
	// Sources returns the files that the guest needs. A recording keeps only these,
	// so Accepts must be true of them too.
	Sources func(asset.Code) (map[string][]byte, error)
	// Prepare, if not nil, turns those files into bytes that the guest reads before anything else, and
	// it is then not sent the files. It runs without the lock, and outside any call's time.
	Prepare func(context.Context, Preparation) (net.Buffers, error)
	// Isolated is true if code cannot leave the engine even where a guest is not confined.
	Isolated bool
	// Scripts is true of the engine that runs scripts and the console's lines.
	Scripts bool
	// SurvivesAbort is true if the guest can cut a call short and go on. Any other guest is
	// stopped when a call passes a limit.
	SurvivesAbort bool
}

func (h *Host) pluginEngine(files map[string][]byte) (*Engine, error) {
	for i, e := range h.Engines {
		if e.Accepts != nil && e.Accepts(files) {
			return &h.Engines[i], nil
		}
	}
	return nil, errors.New("this client has no engine for such a plugin")
}

// pluginSources returns the files that a plugin's engine needs.
func (h *Host) pluginSources(code asset.Code) (map[string][]byte, error) {
	engine, err := h.pluginEngine(code.Files)
	if err != nil {
		return nil, err
	}
	return engine.Sources(code)
}

func (h *Host) scriptEngine() (*Engine, error) {
	for i, e := range h.Engines {
		if e.Scripts {
			return &h.Engines[i], nil
		}
	}
	return nil, errors.New("this client has no engine for scripts")
}
