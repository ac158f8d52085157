package host

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// maxImports bounds the scripts that one call may import.
const maxImports = 256

// Eval runs a line from the console in the primary's scope, and logs its value.
func (h *Host) Eval(line string) {
	h.asUser(func(c *client.Call) error { return h.runLine(c, h.client.Primary(), guest.EvalLine, line) })
}

// LoadScript runs a script that the user names in the primary's scope, where the
// console can call its functions.
func (h *Host) LoadScript(ref string) {
	h.asUser(func(c *client.Call) error { return h.loadScript(c, h.client.Primary(), ref) })
}

// LoadOwnScript runs a script in the user's own scope, which outlasts any server.
func (h *Host) LoadOwnScript(ref string) {
	h.asUser(func(c *client.Call) error { return h.loadScript(c, h.client.User(), ref) })
}

// ResetScope drops the primary's scope. The next line or script gets a fresh one.
func (h *Host) ResetScope() {
	h.asUser(func(c *client.Call) error {
		if o := h.owners[h.client.Primary()]; o != nil && o.scope != nil {
			o.scope.unload(c)
		}
		return nil
	})
}

// Globals returns names in the primary's scope, without waiting.
func (h *Host) Globals() []string {
	if o := h.owners[h.client.Primary()]; o != nil && o.scope != nil {
		return slices.Compact(slices.Sorted(slices.Values(o.scope.globals)))
	}
	return nil
}

// scope returns a server's script scope, which it starts if need be.
func (h *Host) scope(c *client.Call, s *client.Server) (*process, error) {
	if err := h.allow(s); err != nil {
		return nil, err
	}
	o := h.owner(s)
	if o.scope != nil {
		return o.scope, nil
	}
	p, err := h.start(s, Script, "script")
	if err != nil {
		return nil, err
	}
	o.scope = p
	lv := p.newLevel(c)
	lv.patience = startPatience
	_, err = p.call(lv, guest.ForProgram, wire.Must(guest.Ready))
	return p, err
}

// run runs Tengo in the scope, which learns what plugins offer by then.
func (p *process) run(lv *level, name string, values ...any) error {
	for _, offered := range p.host.claimed(p.owner, guest.ForOffer) {
		values = append(values, offered)
	}
	_, err := p.call(lv, guest.ForProgram, wire.Must(name, values...))
	switch {
	case p.dead || p.aborted:
		return client.ErrReported
	case err != nil:
		return lv.hide(err)
	}
	return nil
}

func (h *Host) runLine(c *client.Call, s *client.Server, how, line string) error {
	p, err := h.scope(c, s)
	if err != nil {
		return err
	}
	lv := p.newLevel(c)
	lv.loader, lv.imports = c.Loader(), map[string]*asset.File{"": nil}
	if err := p.run(lv, how, line); !errors.Is(err, client.ErrReported) {
		return err
	}
	return nil
}

// loadScript runs the script that c names in a server's scope.
func (h *Host) loadScript(c *client.Call, s *client.Server, ref string) error {
	place, message, loader := c.Place, c.Name(), c.Loader()
	if message == "" {
		message = "script"
	}
	var load func(c *client.Call) error
	load = func(c *client.Call) error {
		file, err := h.fetchScript(s, loader.Request(ref))
		if err != nil {
			return err
		}
		p, err := h.scope(c, s)
		if err != nil {
			return err
		}
		if s == h.client.User() {
			p.base = &file.Requester
		}
		lv := p.newLevel(c)
		lv.loader, lv.imports = loader, map[string]*asset.File{}
		name := lv.addImport(ref, file)
		err = p.run(lv, guest.RunScript, name, file.Data, file.Name)
		h.watch(s, "script "+file.Name, ref, lv.paths, func() { h.reload(place, message, ref, load) })
		return err
	}
	if err := load(c); !errors.Is(err, errLeaving) {
		place.Loaded(message, ref, err)
	}
	return nil
}

func (h *Host) fetchScript(s *client.Server, request *client.Request) (file asset.File, err error) {
	err = h.fetch(s, func(ctx context.Context) (err error) {
		file, err = request.Get(ctx, asset.Script)
		return err
	})
	return file, err
}

// addImport notes a script that is part of a call, and returns a short name for it
// that no other has.
func (lv *level) addImport(ref string, file asset.File) string {
	lv.foreign = lv.foreign || file.Foreign
	if name, ok := lv.named[file.Name]; ok {
		return name
	}
	base := ref[:strings.IndexAny(ref+"#", "?#")]
	if base = path.Base(base); asset.IsData(ref) {
		base = "data"
	}
	name := base
	for n := 2; ; n++ {
		if _, taken := lv.imports[name]; !taken {
			break
		}
		name = fmt.Sprintf("%s(%d)", base, n)
	}
	if lv.named == nil {
		lv.named = map[string]string{}
	}
	lv.imports[name], lv.named[file.Name] = &file, name
	if file.Path != "" {
		lv.paths = append(lv.paths, file.Path)
	}
	return name
}

func (p *process) importScript(lv *level, importer, ref string) ([]any, error) {
	from, ok := lv.imports[importer]
	if !ok {
		return nil, errProtocol
	}
	if len(lv.imports) > maxImports {
		return nil, fmt.Errorf("more than the limit of %d imports", maxImports)
	}
	request := lv.loader.ForCode().Request
	if from != nil {
		request = func(ref string) *client.Request { return lv.loader.ForCode().RequestFrom(*from, ref) }
	}
	file, err := p.host.fetchScript(p.owner, request(ref))
	if err != nil {
		// The guest quotes the cause in its own error.
		lv.foreign = lv.foreign || client.IsPrivate(err)
		return nil, err
	}
	return []any{lv.addImport(ref, file), file.Data}, nil
}

// callFunction calls the script function that c's message names: the user's own,
// or else the server's.
func (h *Host) callFunction(c *client.Call) bool {
	m := wire.Must(guest.CallFunction, c.Name(), c.Message)
	spaces := h.spaces(c.Server)
	for _, s := range slices.Compact(spaces[:]) {
		// A server's code has no business in the user's scope.
		if o := h.owners[s]; o != nil && o.scope != nil && (s == c.Server || c.Server == h.client.User()) {
			if o.scope.notify(c, guest.ForProgram, m) {
				return true
			}
		}
	}
	return false
}
