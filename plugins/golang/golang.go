// Package golang checks and runs plugins written in Go.
//
// A plugin is type-checked with go/types, lowered to a small typed form, and run by
// yaegi in the calling process. Most of its functions and loops are compiled to
// closures, which yaegi calls as native functions. A plugin can hang or end that
// process, so one from a stranger belongs in a sandbox.
package golang

import (
	"errors"
	"io"
	"time"

	"github.com/zstar-go/zstar/plugins/golang/internal/compile"
	"github.com/zstar-go/zstar/plugins/golang/internal/interpret"
	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/lower"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
	"github.com/zstar-go/zstar/plugins/golang/internal/source"
	"github.com/zstar-go/zstar/sdk"
)

// Source is a plugin's files. Nothing else is read.
type Source struct {
	// Files holds one .go file, or the files of a zip or folder, by slash-separated
	// path. Whatever go build would leave out of the plugin's packages is ignored.
	Files map[string][]byte
	// Package names the package whose Init runs. If empty, it is the only one that has an Init.
	Package string
}

// Program is a plugin that has been type-checked. It takes megabytes, which a Plugin does not keep.
type Program struct{ checked *source.Program }

// SlowLoop is a loop that is not compiled. It has a Position (a token.Position) and
// a Reason, and prints as "FILE:LINE:COLUMN: REASON".
type SlowLoop = interpret.SlowLoop

// Site is a line of a plugin. It has a Func, a File and a Line, and prints as "FUNC (FILE:LINE)".
type Site = rt.Site

// Failure is the error for a panic. It has the Cause, the Site and the Stack, and
// prints as "FILE:LINE: CAUSE" and then a line for each call.
type Failure = rt.Failure

// Check type-checks a plugin. Errors, here and from Load, start with the author's file and line.
func Check(src Source) (*Program, error) {
	checked, err := source.Check(src.Files, src.Package)
	if err != nil {
		return nil, err
	}
	return &Program{checked}, nil
}

// Package returns the name of the package whose Init runs.
func (p *Program) Package() string { return p.checked.Init.Pkg().Name() }

// Env is what a plugin gets in place of the process's output, clock and random numbers.
type Env struct {
	// Output receives fmt.Print, fmt.Printf, fmt.Println, print and println, in one
	// Write each and one at a time. If nil, they are discarded.
	Output io.Writer
	// Now, if not nil, is the clock of time.Now, time.Since and time.Until.
	Now func() time.Time
	// Seed, if not zero, seeds the top-level functions of math/rand and math/rand/v2.
	Seed uint64
	// Linked, if not nil, gets the plugin before its package initialisers run, so that Where can watch them.
	Linked func(*Plugin)
}

// Plugin is a loaded Program, with variables of its own.
type Plugin struct {
	machine *rt.Machine
	linked  *compile.Program
	init    func(*sdk.Host) error
	slow    []SlowLoop
}

// Load compiles the program and runs its package initialisers. A panic in one is returned as an error.
func (p *Program) Load(env Env) (*Plugin, error) { return p.load(env, interpret.Split) }

// load leaves to yaegi the functions that split returns.
func (p *Program) load(env Env, split func(*ir.Program) ([]*ir.Func, []SlowLoop)) (*Plugin, error) {
	if env.Output == nil {
		env.Output = io.Discard
	}
	plugin := &Plugin{machine: &rt.Machine{Output: env.Output, Now: env.Now, Seed: env.Seed}}
	lowered, err := lower.Lower(p.checked, plugin.machine)
	if err != nil {
		return nil, err
	}
	left, slow := split(lowered)
	plugin.slow, plugin.linked = slow, compile.Link(lowered, plugin.machine)
	if err := interpret.Load(plugin.linked, left); err != nil {
		return nil, err
	}
	if env.Linked != nil {
		env.Linked(plugin)
	}
	plugin.init = plugin.linked.Closure(lowered.Init, nil).Interface().(func(*sdk.Host) error)
	if err := plugin.guard(plugin.linked.Closure(lowered.Setup, nil).Interface().(func())); err != nil {
		return nil, err
	}
	return plugin, nil
}

// SlowLoops returns the loops that are left to yaegi, in the order of the source.
func (p *Plugin) SlowLoops() []SlowLoop { return p.slow }

// Init calls the plugin's Init. A panic there is returned as an error.
func (p *Plugin) Init(h *sdk.Host) error {
	var failure error
	if err := p.guard(func() {
		// The error's text is plugin code too, and must not panic later in the caller.
		if err := p.init(h); err != nil {
			failure = errors.New(err.Error())
		}
	}); err != nil {
		return err
	}
	return failure
}

// Explain turns the recovered panic of a callback into a *Failure. An error that a
// method of the Host has just met gets the line of that call. Explain returns nil for nil.
func (p *Plugin) Explain(recovered any) error {
	if recovered == nil {
		return nil
	}
	return p.machine.Explain(recovered)
}

// Where returns the calls that are running now, innermost first, or nothing if the
// plugin is idle. Goroutines that the plugin started are left out. Any goroutine
// may call it at any time; it takes no lock and does not slow the plugin.
//
// Within statements that have no branch or call between them, the line is that of the first.
func (p *Plugin) Where() []Site { return p.machine.Sites(p.linked.Where()) }

func (p *Plugin) guard(run func()) (err error) {
	defer func() { err = p.Explain(recover()) }()
	run()
	return nil
}
