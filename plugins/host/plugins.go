package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// LoadPlugin loads a plugin of the user's own. The name may be "".
func (h *Host) LoadPlugin(ref, name string) {
	h.asUser(func(c *client.Call) { h.RunPlugin(c, ref, name) })
}

// RunPlugin loads a plugin for c's server, in c's place. It reports how the load ended.
func (h *Host) RunPlugin(c *client.Call, ref, name string) {
	place, message, loader := c.Place, c.Name(), c.Loader()
	if message == "" {
		message = "plugin"
	}
	var load func(c *client.Call) error
	load = func(c *client.Call) error {
		defer c.BeginLoad(ref)()
		var code asset.Code
		request := loader.Request(ref)
		err := h.fetch(c.Server, false, func(ctx context.Context) (err error) {
			code, err = request.GetCode(ctx, h.pluginSources)
			return err
		})
		if err != nil {
			return err
		}
		err = h.startPlugin(c, request, code, &name)
		reload := func() { h.reload(place, message, ref, load) }
		if code.Path != "" {
			// Even one that failed: the next save may mend it.
			h.watch(c.Server, "plugin "+name, ref, code.Paths(), reload)
		} else if polls(c.Server, ref, code) {
			h.poll(c.Server, "plugin "+name, code, reload)
		} else if err == nil || c.Server.IsRecording() {
			h.watch(c.Server, "plugin "+name, ref, nil, reload)
		}
		return err
	}
	if err := load(c); !errors.Is(err, errLeaving) {
		place.Loaded(message, ref, err)
	}
}

// startPlugin starts a plugin, in place of the one with the same package name once
// it is known to compile. It fills in the name if that is "".
func (h *Host) startPlugin(c *client.Call, request *client.Request, code asset.Code, name *string) error {
	engine, err := h.pluginEngine(code.Files)
	if err != nil {
		return request.Hide(err)
	}
	if err := h.allow(c.Server, !engine.Isolated); err != nil {
		return err
	}
	var preface net.Buffers
	files := code.Files
	if engine.Prepare != nil {
		if preface, err = h.prepare(c, engine, code); errors.Is(err, errLeaving) {
			return err
		} else if err != nil {
			return request.Hide(err)
		}
		files = nil
	}
	p, err := h.start(c.Server, engine, strings.TrimSpace("plugin "+*name), preface)
	if err != nil {
		return err
	}
	f := p.newFrame(c)
	f.timeFactor = startTimeFactor
	_, err = p.call(f, guest.ForProgram, compileMessage(*name, files))
	if c.Server.Leaving() {
		return errLeaving // which has stopped it, or is about to
	}
	switch names := p.registered.globals; {
	case err != nil:
	case p.failure != nil:
		err = p.failure
	case len(names) == 0:
		err = errors.New("it did not give its name")
	case *name != "" && *name != names[0]:
		err = fmt.Errorf("there is no package %q: the plugin is %q", *name, names[0])
	}
	if err != nil {
		p.stop(nil)
		return request.Hide(err) // it has not proved to be a plugin
	}
	*name = p.registered.globals[0]
	p.name, p.state = "plugin "+*name, running
	for _, old := range slices.Clone(h.guests) {
		if old != p && old.state == running && old.owner == p.owner && old.name == p.name {
			old.unload(c)
		}
	}
	if bundle := code.Bundle.In(p.registered.home); p.owner == h.client.User() {
		p.base = new(code.Requester.WithBundle(bundle))
	} else {
		p.bundle = bundle
	}
	f = p.newFrame(c)
	if _, err = p.call(f, guest.ForProgram, wire.Must(guest.Init)); err != nil {
		c.Batch.Drop(p.author, f.mark)
		p.stop(nil)
		return err
	}
	if p.stopped() {
		return client.ErrReported
	}
	return nil
}

func compileMessage(name string, files map[string][]byte) wire.Message {
	values := []any{name}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		values = append(values, file, files[file])
	}
	return wire.Must(guest.Compile, values...)
}
