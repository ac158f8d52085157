package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// startPatience allows for starting a process and checking its source, which are
// the client's work rather than the code's.
const startPatience = 10

// LoadPlugin loads a plugin of the user's own. The name may be "".
func (h *Host) LoadPlugin(ref, name string) {
	h.asUser(func(c *client.Call) error { return h.loadPlugin(c, ref, name) })
}

// asUser runs something outside any server's queue, and commits its changes.
func (h *Host) asUser(run func(*client.Call) error) {
	c := h.client.User().NewCall("")
	if err := run(c); err != nil {
		c.Report(err)
	}
	c.Commit()
}

// loadPlugin reports its own errors, since the server is told how each load ended.
func (h *Host) loadPlugin(c *client.Call, ref, name string) error {
	place, message, loader := c.Place, c.Name(), c.Loader()
	if message == "" {
		message = "plugin"
	}
	var load func(c *client.Call) error
	load = func(c *client.Call) error {
		var code asset.Code
		request := loader.Request(ref)
		err := h.fetch(c.Server, func(ctx context.Context) (err error) {
			code, err = request.GetCode(ctx, sourceFiles)
			return err
		})
		if err != nil {
			return err
		}
		err = h.runPlugin(c, request, code, &name)
		reload := func() { h.reload(place, message, ref, load) }
		if code.Path != "" {
			// Even one that failed: the next save may mend it.
			h.watch(c.Server, "plugin "+name, ref, []string{code.Path}, reload)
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
	return nil
}

// reload loads saved code again, and commits its changes.
func (h *Host) reload(place client.Place, message, ref string, load func(*client.Call) error) {
	c := place.Server.NewCall("")
	err := load(c)
	place.Server.NoteReload(ref)
	c.Commit()
	ref = asset.Redact(ref)
	if err == nil {
		if ref == "." {
			ref = "the folder"
		}
		h.client.Log.Add(console.System, "reloaded "+ref)
	} else if !errors.Is(err, errLeaving) {
		// Each save that fails deserves a line of its own, even with the same cause.
		h.client.Log.Unfold()
		place.Source, place.Line = "", 0
		place.Report(fmt.Errorf("%s: %s: %w", message, ref, err))
	}
}

// fetch calls get without the lock, if the server may run code.
func (h *Host) fetch(s *client.Server, get func(context.Context) error) error {
	err := h.allow(s)
	if err == nil {
		h.client.Unlocked(func() { err = get(s.Context()) })
	}
	if s.Leaving() {
		return errLeaving
	}
	return err
}

// runPlugin starts a plugin, in place of the one with the same package name once
// it is known to compile. It fills in the name if that is "".
func (h *Host) runPlugin(c *client.Call, request *client.Request, code asset.Code, name *string) error {
	p, err := h.start(c.Server, Plugin, strings.TrimSpace("plugin "+*name))
	if err != nil {
		return err
	}
	lv := p.newLevel(c)
	lv.patience = startPatience
	_, err = p.call(lv, guest.ForProgram, compileMessage(*name, code.Files))
	if c.Server.Leaving() {
		return errLeaving // which has stopped it, or is about to
	}
	if err == nil && (p.dead || len(p.globals) == 0) {
		err = errors.New("it could not be checked")
	}
	if err != nil {
		p.stop(nil)
		return request.Hide(err) // it has not proved to be a plugin
	}
	*name = p.globals[0]
	p.name, p.compiled = "plugin "+*name, true
	for _, old := range slices.Clone(h.guests) {
		if old != p && old.compiled && old.owner == p.owner && old.name == p.name {
			old.unload(c)
		}
	}
	if p.owner == h.client.User() {
		p.base = &code.Requester
	} else {
		p.bundle = code.Bundle
	}
	lv = p.newLevel(c)
	if _, err = p.call(lv, guest.ForProgram, wire.Must(guest.Init)); err != nil {
		c.Batch.Drop(p.author, lv.mark)
		p.stop(nil)
		return err
	}
	if p.dead {
		return client.ErrReported
	}
	return nil
}

// sourceFiles leaves out what cannot be source, since a zip may hold large assets, and a
// folder anything at all.
func sourceFiles(files map[string][]byte) map[string][]byte {
	sources := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		data := files[file]
		if len(files) > 1 && !strings.HasSuffix(file, ".go") && path.Base(file) != "go.mod" {
			if !strings.HasSuffix(file, ".class") || len(sources) > 0 {
				continue
			}
			data = data[:min(len(data), 8)] // enough to be told that it is Java
		}
		if len(files) == 1 && !slices.Contains([]string{".go", ".class", ".jar", ".java"}, path.Ext(file)) {
			file += ".go" // a URL need not say what it serves
		}
		sources[file] = data
	}
	return sources
}

func compileMessage(name string, files map[string][]byte) wire.Message {
	values := []any{name}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		values = append(values, file, files[file])
	}
	return wire.Must(guest.Compile, values...)
}

var position = regexp.MustCompile(`:\d+(:\d+)?\b`)

// hide keeps an error's text from the server if it may quote a local file or
// another origin's.
func (lv *level) hide(err error) error {
	if !lv.foreign {
		return err
	}
	where := ""
	if at := position.FindString(err.Error()); at != "" {
		where = " at line " + at[1:]
	}
	return client.Private(err, "the code has an error"+where+"; it is from another origin, so only the user sees the details")
}
