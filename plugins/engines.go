package plugins

import (
	"io"

	"github.com/zstar-go/zstar/plugins/golang"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/plugins/script"
	"github.com/zstar-go/zstar/plugins/wasm"
)

// Engines is the table of languages. An engine for plugins that is added later goes before Go's,
// which takes whatever is left, so that its checker can say what is wrong with it.
var Engines = []host.Engine{
	{Name: "tengo", Serve: script.Serve, Scripts: true, SurvivesAbort: true},
	{Name: "wasm", Serve: wasm.Serve, Accepts: wasm.Accepts, Sources: wasm.Sources, Prepare: wasm.Prepare, Isolated: true},
	{Name: "go", Serve: golang.Serve, Accepts: func(map[string][]byte) bool { return true }, Sources: golang.Sources},
}

// StartConfined starts an engine's guest in a confined process. It is for host.Options.Start.
func StartConfined(engine *host.Engine, memory int64) (host.Process, error) {
	p, err := sandbox.Start(engine.Name, sandbox.Limits{Memory: memory})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Guests returns the main functions of the engines and their compilers by name, for sandbox.Main.
func Guests() map[string]func(io.ReadWriter) error {
	guests := map[string]func(io.ReadWriter) error{wasm.CompilerKind: wasm.ServeCompiler}
	for _, engine := range Engines {
		guests[engine.Name] = engine.Serve
	}
	return guests
}
