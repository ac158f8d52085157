package host

import (
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/sdk/guest"
)

// loadAlone runs a script that the user has opened by itself. A save starts its whole world afresh.
func (h *Host) loadAlone(c *client.Call, ref string) {
	s, place, name := c.Server, c.Place, c.Name()
	files, err := h.runScript(c, s, c.Loader(), ref, guest.RunScript)
	if errors.Is(err, errLeaving) {
		return
	}
	h.watchAlone(s, ref, files.paths)
	if place.Loaded(name, ref, err); err == nil && s.Restarted() {
		h.client.Log.Add(console.System, "reloaded "+asset.Redact(ref))
	}
}

// watchAlone makes the watch the user's, so that no save is missed while one run gives way to the next.
func (h *Host) watchAlone(s *client.Server, ref string, paths []string) {
	if len(paths) == 0 || s.Leaving() {
		return
	}
	h.watch(h.client.User(), "the script", ref, paths, func() {
		if now := h.client.Primary(); now.FirstID() == s.FirstID() && !now.Leaving() {
			h.restart(now, ref)
		}
	})
}

// restart leaves the last version running unless the saved one compiles.
func (h *Host) restart(s *client.Server, ref string) {
	c := s.NewCall("")
	defer c.Discard()
	files, err := h.runScript(c, s, c.Loader(), ref, guest.CheckScript)
	h.client.Log.Unfold() // each save that fails deserves a line of its own
	switch {
	case s.Leaving():
	case err != nil:
		h.watchAlone(s, ref, files.paths)
		c.Report(fmt.Errorf("%s: %w", asset.Redact(ref), err))
	default:
		h.client.Restart()
	}
}
