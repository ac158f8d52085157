package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
)

// startTimeFactor allows for starting a process and checking its source, which are the client's
// work rather than the code's.
const startTimeFactor = 10

// asUser runs something outside any server's queue, and commits its changes.
func (h *Host) asUser(run func(*client.Call)) {
	c := h.client.User().NewCall("")
	run(c)
	c.Commit()
}

// fetch calls get without the lock, if allow has no objection.
func (h *Host) fetch(s *client.Server, ask bool, get func(context.Context) error) error {
	err := h.allow(s, ask)
	if err == nil {
		h.client.Unlocked(func() { err = get(s.Context()) })
	}
	if s.Leaving() {
		return errLeaving
	}
	return err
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

// watch calls reload, with the lock held and one call at a time, when any of some
// local paths is saved. It replaces the owner's earlier watch with the same name.
func (h *Host) watch(s *client.Server, name, ref string, paths []string, reload func()) {
	if s.Leaving() {
		return
	}
	if s.IsRecording() {
		h.owner(s).reloads[asset.Anonymize(ref)] = reload
	}
	watches := h.owner(s).watches
	if stop := watches[name]; stop != nil {
		defer stop() // after the new watch has begun, so that no save falls between them
		delete(watches, name)
	}
	if h.Watcher == nil || len(paths) == 0 {
		return
	}
	stop, err := h.Watcher.Watch(paths, func() {
		h.client.Do(func() {
			if !s.Leaving() {
				reload()
			}
		})
	})
	if err != nil {
		s.Place().Warn("%s will not reload when it is saved: %v", name, err)
		return
	}
	watches[name] = stop
}

func (h *Host) replayReload(s *client.Server, ref string) {
	if o := h.owners[s]; o != nil && o.reloads[ref] != nil {
		o.reloads[ref]()
	}
}
