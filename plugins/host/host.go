// Package host runs plugins and scripts for a client: it keeps a guest process for each plugin
// and script scope, and routes messages, frames and input to them. It knows no particular language
// or message, and trusts a guest no more than a server. Package guest describes the protocol.
package host

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/disk/watch"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Process is a running guest; see sandbox.Process.
type Process interface {
	io.ReadWriter
	Kill()
	Wait() error
	CPU() time.Duration
	Starved() time.Duration
	Memory() int64
}

// Options set up a Host.
type Options struct {
	Engines []Engine
	// Start starts a guest that may use so many bytes. If it is nil, all code is refused.
	Start func(engine *Engine, memory int64) (Process, error)
	// Limits are the default settings' if zero.
	Limits settings.Code
	// Reserved lists the prefixes of the message names that no guest may handle.
	Reserved []string
	// Cache, if not nil, keeps machine code. It is made from a stranger's input, so only a
	// client whose guests are confined may have one.
	Cache Cache
	// Watcher, if not nil, has local code reloaded when it is saved.
	Watcher *watch.Watcher
}

// Host is a client's code. Its methods need the client's lock, and may let go of it.
type Host struct {
	Options
	client *client.Client
	// guests are in load order, and include those that are still loading.
	guests []*process
	owners map[*client.Server]*owner
	// lastAuthor numbers the guests, for client.Call.Author.
	lastAuthor int32
	// routesVersion changes whenever a message may go to another guest than before.
	routesVersion int
	// failures describes the latest guests that were stopped for a fault.
	failures []string
	watchdog *time.Timer
}

// owner is one server's code.
type owner struct {
	names map[claim]*process
	scope *process
	// watches holds a way to stop watching each piece of code, by its name.
	watches map[string]func()
	// reloads holds, in a recording, a way to load each piece of code again, by its URL.
	reloads map[string]func()
}

// Add has a client pass its unknown messages, frames and events to guests.
func Add(c *client.Client, options Options) *Host {
	if options.Limits == (settings.Code{}) {
		options.Limits = settings.Default().CodeLimits()
	}
	h := &Host{Options: options, client: c, owners: map[*client.Server]*owner{}}
	c.Add(client.Module{
		Unknown: h.route, Names: h.Handled, Commit: h.commit, Frame: h.frame, Busy: h.needsFrames, Event: h.queueEvent,
		Unload: h.unload, Reload: h.replayReload,
		Dump: func(d map[string]any) { d["code"] = h.dump() },
	})
	return h
}

func (h *Host) owner(s *client.Server) *owner {
	if h.owners[s] == nil {
		h.owners[s] = &owner{names: map[claim]*process{}, watches: map[string]func(){}, reloads: map[string]func(){}}
	}
	return h.owners[s]
}

var errLeaving = errors.New("the world is being left")

// allow says why a server may not run code now, or returns nil. Only if ask is true is the client's AllowGuest asked.
func (h *Host) allow(s *client.Server, ask bool) error {
	if h.Start == nil {
		return errors.New("the user has turned plugins and scripts off")
	}
	if ask && h.client.AllowGuest != nil {
		if err := h.client.AllowGuest(s); err != nil {
			return err
		}
	}
	if s.Leaving() {
		return errLeaving
	}
	return nil
}

// listeners returns the guests with a hook for an event of a server's, in load order: its own,
// and the user's if it is the primary.
func (h *Host) listeners(s *client.Server, event string) (guests []*process) {
	for _, p := range h.guests {
		if p.registered.events[event] && (p.owner == s || p.owner == h.client.User() && s.IsPrimary()) {
			guests = append(guests, p)
		}
	}
	return guests
}

// Hears reports whether code that gets the user's input has a hook for an event.
func (h *Host) Hears(event string) bool {
	primary := h.client.Primary()
	return primary != nil && len(h.listeners(primary, event)) > 0
}

func (h *Host) commit(c *client.Call) {
	for _, p := range h.listeners(c.Server, guest.CommitEvent) {
		p.notify(c, guest.ForHook, wire.Must(guest.CommitEvent))
	}
}

func (h *Host) unload(s *client.Server) {
	for _, p := range slices.Clone(h.guests) {
		if p.owner == s {
			c := s.NewCall("")
			p.unload(c)
			c.Commit()
		}
	}
	for _, stop := range h.owner(s).watches {
		stop()
	}
	delete(h.owners, s)
}

// Describe returns a line on each guest: its state, time and memory.
func (h *Host) Describe() []string {
	lines := slices.Clone(h.failures)
	for _, p := range h.guests {
		state := "idle"
		if !p.idle() {
			state = "running"
		}
		lines = append(lines, fmt.Sprintf("%s (%s): %s, %.2f ms a frame, %.2f s in all, %d MiB",
			p.name, p.owner.Name, state, p.hooks.meanSeconds*1000, p.CPU().Seconds(), p.Memory()>>20))
	}
	return lines
}

// AuthorName returns that of the code with a number, or "" if it has stopped.
func (h *Host) AuthorName(author int32) string {
	for _, p := range h.guests {
		if p.author == author {
			return p.name
		}
	}
	return ""
}

func (h *Host) dump() []map[string]any {
	code := []map[string]any{}
	for _, p := range h.guests {
		handles := []string{}
		for c, holder := range h.owner(p.owner).names {
			if holder == p && c.kind == guest.ForHandler {
				handles = append(handles, c.name)
			}
		}
		slices.Sort(handles)
		code = append(code, map[string]any{"name": p.name, "handles": handles})
	}
	return code
}
