package host

import (
	"context"
	"errors"
	"slices"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Eval runs a line from the console in the primary's scope, and logs its value.
func (h *Host) Eval(line string) {
	h.asUser(func(c *client.Call) {
		if err := h.runLine(c, h.client.Primary(), guest.EvalLine, line); err != nil {
			c.Report(err)
		}
	})
}

// LoadScript runs a script that the user names in the primary's scope, where the
// console can call its functions.
func (h *Host) LoadScript(ref string) {
	h.asUser(func(c *client.Call) { h.loadScript(c, h.client.Primary(), ref) })
}

// LoadOwnScript runs a script in the user's own scope, which outlasts any server.
func (h *Host) LoadOwnScript(ref string) {
	h.asUser(func(c *client.Call) { h.loadScript(c, h.client.User(), ref) })
}

// RunScript runs a script in the scope of c's server, in c's place. It reports how the load ended.
func (h *Host) RunScript(c *client.Call, ref string) {
	if c.Server.Wrapper && c.FromServer() {
		h.loadAlone(c, ref)
	} else {
		h.loadScript(c, c.Server, ref)
	}
}

// RunLine runs one line in that scope.
func (h *Host) RunLine(c *client.Call, line string) error {
	return h.runLine(c, c.Server, guest.RunLine, line)
}

// ResetScope drops the primary's scope. The next line or script gets a fresh one.
func (h *Host) ResetScope() {
	h.asUser(func(c *client.Call) {
		if o := h.owners[h.client.Primary()]; o != nil && o.scope != nil {
			o.scope.unload(c)
		}
	})
}

// Globals returns names in the primary's scope, without waiting.
func (h *Host) Globals() []string {
	if o := h.owners[h.client.Primary()]; o != nil && o.scope != nil {
		return slices.Compact(slices.Sorted(slices.Values(o.scope.registered.globals)))
	}
	return nil
}

// scope returns a server's script scope, which it starts if need be.
func (h *Host) scope(c *client.Call, s *client.Server) (*process, error) {
	if err := h.allow(s, true); err != nil {
		return nil, err
	}
	o := h.owner(s)
	if o.scope != nil {
		return o.scope, nil
	}
	engine, err := h.scriptEngine()
	if err != nil {
		return nil, err
	}
	p, err := h.start(s, engine, "script", nil)
	if err != nil {
		return nil, err
	}
	o.scope = p
	f := p.newFrame(c)
	f.timeFactor = startTimeFactor
	_, err = p.call(f, guest.ForProgram, wire.Must(guest.Ready))
	if !p.stopped() {
		p.state = running
	}
	return p, err
}

// runInScope runs a script or a line, and tells the scope which functions plugins offer.
func (p *process) runInScope(f *callFrame, name string, values ...any) error {
	for _, offered := range p.host.claimed(p.owner, guest.ForOffer) {
		values = append(values, offered)
	}
	_, err := p.call(f, guest.ForProgram, wire.Must(name, values...))
	switch {
	case p.stopped() || p.calls.aborted():
		return client.ErrReported
	case err != nil:
		return f.imports.hide(err)
	}
	return nil
}

func (h *Host) runLine(c *client.Call, s *client.Server, how, line string) error {
	p, err := h.scope(c, s)
	if err != nil {
		return err
	}
	f := p.newFrame(c)
	f.imports = newImports(c.Loader())
	f.imports.files[""] = nil
	if err := p.runInScope(f, how, line); !errors.Is(err, client.ErrReported) {
		return err
	}
	return nil
}

// loadScript runs the script that c names in a server's scope.
func (h *Host) loadScript(c *client.Call, s *client.Server, ref string) {
	place, message, loader := c.Place, c.Name(), c.Loader()
	if message == "" {
		message = "script"
	}
	var load func(c *client.Call) error
	load = func(c *client.Call) error {
		ran, err := h.runScript(c, s, loader, ref, guest.RunScript)
		if ran.name != "" {
			h.watch(s, "script "+ran.name, ref, ran.paths, func() { h.reload(place, message, ref, load) })
		}
		return err
	}
	if err := load(c); !errors.Is(err, errLeaving) {
		place.Loaded(message, ref, err)
	}
}

// scriptFiles has a script's full name, and the local files among it and its imports.
type scriptFiles struct {
	name  string
	paths []string
}

// runScript fetches a script, and passes it to a server's scope. Its files are empty unless it got that far.
func (h *Host) runScript(c *client.Call, s *client.Server, loader client.Loader, ref, how string) (scriptFiles, error) {
	defer c.BeginLoad(ref)()
	file, err := h.fetchScript(s, loader.Request(ref))
	if err != nil {
		return scriptFiles{}, err
	}
	p, err := h.scope(c, s)
	if err != nil {
		return scriptFiles{}, err
	}
	if s == h.client.User() {
		p.base = &file.Requester
	}
	f := p.newFrame(c)
	f.imports = newImports(loader)
	err = p.runInScope(f, how, f.imports.add(ref, file), file.Data, file.Name)
	return scriptFiles{file.Name, f.imports.paths}, err
}

func (h *Host) fetchScript(s *client.Server, request *client.Request) (file asset.File, err error) {
	err = h.fetch(s, true, func(ctx context.Context) (err error) {
		file, err = request.Get(ctx, asset.Script)
		return err
	})
	return file, err
}

// callFunction calls the script function that c's message names: the user's own,
// or else the server's.
func (h *Host) callFunction(c *client.Call) bool {
	m := wire.Must(guest.CallFunction, c.Name(), c.Message)
	scopes := h.routingScopes(c.Server)
	for _, s := range slices.Compact(scopes[:]) {
		// A server's code may not call into the user's scope.
		if o := h.owners[s]; o != nil && o.scope != nil && (s == c.Server || c.Server == h.client.User()) {
			if o.scope.notify(c, guest.ForProgram, m) {
				return true
			}
		}
	}
	return false
}
