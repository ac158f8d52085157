// Package host runs plugins and scripts for a client: it registers the messages
// that load code, keeps a guest process for each plugin and script scope, and
// routes messages, frames and input to them. It trusts a guest no more than a
// server. Package guest describes the conversation.
package host

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/disk/watch"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// The kinds of guest, as Options.Start is asked for them.
const (
	Plugin = "plugin"
	Script = "script"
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

// Limits bound guests.
type Limits struct {
	// Memory is for one guest, and TotalMemory for all, in bytes.
	Memory, TotalMemory int64
	// Call is the time for one call, and Busy how long a guest may go on working
	// outside any.
	Call, Busy time.Duration
	Guests     int
}

// DefaultLimits are the limits that the protocol documents.
func DefaultLimits() Limits {
	return Limits{Memory: 512 << 20, TotalMemory: 2 << 30, Call: 2 * time.Second, Busy: 10 * time.Second, Guests: 32}
}

// Options set up a Host.
type Options struct {
	// Start starts a guest of a kind. With none, all code is refused.
	Start  func(kind string, memory int64) (Process, error)
	Limits Limits
	// Allow, if not nil, says why a server's code may not run. It may let go of
	// the lock.
	Allow func(*client.Server) error
	// Watcher, if not nil, has local code reloaded when it is saved.
	Watcher *watch.Watcher
}

// Host is a client's code. Its methods need the client's lock, and may let go of it.
type Host struct {
	Options
	client *client.Client
	// guests are in load order, and include those that are still compiling.
	guests  []*process
	owners  map[*client.Server]*owner
	authors int32
	// routes changes whenever a message may go to another guest than before.
	routes int
	// stopped describes the latest guests that failed.
	stopped  []string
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

type claim struct {
	kind guest.Kind
	name string
}

// Add registers the messages that load code.
func Add(c *client.Client, options Options) *Host {
	if options.Limits == (Limits{}) {
		options.Limits = DefaultLimits()
	}
	h := &Host{Options: options, client: c, owners: map[*client.Server]*owner{}}
	word := "sdk=1"
	if options.Start == nil {
		word = "nocode"
	}
	c.Add(client.Module{
		Words: []string{word}, Handlers: h.handlers(),
		Unknown: h.route, Names: h.Handled, Commit: h.commit, Frame: h.frame, Busy: h.busy, Event: h.event, Unload: h.unload,
		Reload: h.replayReload,
		Dump:   func(d map[string]any) { d["code"] = h.dump() },
	})
	return h
}

func (h *Host) handlers() []client.Handler {
	plugin := func(c *client.Call) error { return h.loadPlugin(c, c.Text(0), c.Text(1)) }
	return []client.Handler{
		{Func: plugin, Spec: client.Spec{
			Name: "loadPlugin", Format: "ss", Args: "url name", Flags: client.Waits,
			Help: "runs Go source: one file, a zip, or in a local world a folder. The name is that of the package whose `Init` runs, and loading it again replaces the plugin.",
		}},
		{Func: plugin, Spec: client.Spec{
			Name: "loadJar", Format: "ss", Args: "url name", Flags: client.Waits,
			Help: "is another name for `loadPlugin`. It does not run Java.",
		}},
		{Func: selfCommitting(func(c *client.Call) error { return h.loadScript(c, c.Server, c.Text(0)) }), Spec: client.Spec{
			Name: "loadScript", Format: "s", Args: "url", Flags: client.Waits,
			Help: "runs a Tengo script in this server's script scope. If nothing is staged, its changes are committed at once.",
		}},
		{Func: selfCommitting(func(c *client.Call) error { return h.runLine(c, c.Server, guest.RunLine, c.Text(0)) }), Spec: client.Spec{
			Name: "tclcmd", Format: "s", Args: "line", Flags: client.Waits,
			Help: "runs one line of Tengo in that scope, likewise.",
		}},
	}
}

func selfCommitting(run func(*client.Call) error) func(*client.Call) error {
	return func(c *client.Call) error {
		if c.FromServer() && c.Batch.Empty() {
			defer c.Commit()
		}
		return run(c)
	}
}

func (h *Host) owner(s *client.Server) *owner {
	if h.owners[s] == nil {
		h.owners[s] = &owner{names: map[claim]*process{}, watches: map[string]func(){}, reloads: map[string]func(){}}
	}
	return h.owners[s]
}

// allow says why a server may not run code now, or returns nil.
func (h *Host) allow(s *client.Server) error {
	if h.Start == nil {
		return errors.New("the user has turned plugins and scripts off")
	}
	if h.Allow != nil {
		if err := h.Allow(s); err != nil {
			return err
		}
	}
	if s.Leaving() {
		return errLeaving
	}
	return nil
}

var errLeaving = errors.New("the world is being left")

// audience returns the running guests that hear of a server's doings, in load
// order: its own, and the user's if it is the primary.
func (h *Host) audience(s *client.Server, event string) (guests []*process) {
	for _, p := range h.guests {
		if p.wants[event] && (p.owner == s || p.owner == h.client.User() && s.IsPrimary()) {
			guests = append(guests, p)
		}
	}
	return guests
}

// Hears reports whether code that gets the user's input has a hook for an event.
func (h *Host) Hears(event string) bool {
	primary := h.client.Primary()
	return primary != nil && len(h.audience(primary, event)) > 0
}

func (h *Host) commit(c *client.Call) {
	for _, p := range h.audience(c.Server, guest.CommitEvent) {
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
		stop()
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

// Describe returns a line on each guest: its state, time and memory.
func (h *Host) Describe() []string {
	lines := slices.Clone(h.stopped)
	for _, p := range h.guests {
		state := "idle"
		if p.busy.Load() {
			state = "running"
		}
		lines = append(lines, fmt.Sprintf("%s (%s): %s, %.2f ms a frame, %.2f s in all, %d MiB",
			p.name, p.owner.Name, state, p.frameTime*1000, p.CPU().Seconds(), p.Memory()>>20))
	}
	return lines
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
