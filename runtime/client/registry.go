package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Module adds messages and behaviour to a client. Every field is optional.
type Module struct {
	// Words are added to hello and olleh.
	Words    []string
	Handlers []Handler
	Queries  []Query
	// Events and Notices list what the module raises, and what it sends to servers.
	Events  []*Event
	Notices []*Spec

	// Unknown is offered each message that is not in the table, and reports
	// whether it took it. Names lists what it would take from a server.
	Unknown func(*Call) bool
	Names   func(*Server) []string
	// Commit runs at a server's next, inside its batch.
	Commit func(*Call)
	// Applied runs when a batch, or a load that has ended, has changed the scene.
	Applied func()
	// Frame runs once a frame, before the scene is drawn. It must not wait long
	// in a window.
	Frame func(Frame)
	// Busy reports whether Frame must keep its full rate even if nothing is drawn.
	Busy func() bool
	// Event receives what Client.Raise was given.
	Event func(*Server, wire.Message)

	// Join runs when a server is about to be read.
	Join func(*Server)
	// Unload runs when a server is about to leave, and can still be sent to.
	// Leave runs when it has left.
	Unload, Leave func(*Server)
	// Reset runs when the whole scene has been emptied. A reset is staged, so it
	// spares what was made since it was asked for: whatever has this Era or later.
	Reset func(era int)
	// Blank runs when the user starts a visit, after a Reset. It forgets whatever else the
	// earlier worlds left that the next could notice.
	Blank func()
	// Restart runs before the primary is started afresh; see Navigator.Restart.
	Restart func()
	// Reload runs where a recording says that the code which a server loaded from a URL was saved.
	Reload func(s *Server, ref string)
	// Release removes whatever has a private ID for which owned is true.
	Release func(owned func(id int) bool)
	// Close runs last, when every server has left.
	Close func()

	// Dump adds the module's keys to the dump.
	Dump func(map[string]any)
	// Trace sees each message that is about to be handled from a server, or is
	// sent to one.
	Trace func(s *Server, sent bool, m wire.Message)
}

// Registry holds the modules, and the table that they add up to.
type Registry struct {
	modules  []Module
	table    Table
	handlers map[string]*Handler
	queries  map[string]*Query
	tracers  []func(*Server, bool, wire.Message)
}

func newRegistry() Registry {
	r := Registry{handlers: map[string]*Handler{}, queries: map[string]*Query{}}
	r.Add(Module{Events: []*Event{loadEvent}, Notices: []*Spec{helloNotice, ollehNotice, byeNotice, loadedNotice, failedNotice, errorNotice}})
	return r
}

// Add adds a module. Hooks run in the order in which their modules were added.
// It panics on a bad format or a name that is taken, which are bugs.
func (r *Registry) Add(m Module) {
	for _, h := range m.Handlers {
		format, err := wire.ParseFormat(h.Format, strings.Fields(h.Args)...)
		if err != nil || r.handlers[h.Name] != nil {
			panic(fmt.Sprintf("message %s is taken or has a bad format: %v", h.Name, err))
		}
		if h.format = format; h.Flags&Staged != 0 {
			h.Help += " Staged."
		}
		r.handlers[h.Name] = &h
		r.table.Commands = append(r.table.Commands, h.Spec)
	}
	for _, q := range m.Queries {
		r.queries[q.Name], r.table.Queries = &q, append(r.table.Queries, q)
	}
	for _, e := range m.Events {
		r.table.Events = append(r.table.Events, *e)
	}
	for _, n := range m.Notices {
		r.table.Notices = append(r.table.Notices, *n)
	}
	r.modules = append(r.modules, m)
	if m.Trace != nil {
		r.tracers = append(r.tracers, m.Trace)
	}
}

// Table returns the table, with its rows in the order in which they were added.
func (r *Registry) Table() Table { return r.table }

// Specs returns the table's commands.
func (r *Registry) Specs() []Spec { return r.table.Commands }

// Spec returns a command's row of the table, or nil.
func (r *Registry) Spec(name string) *Spec {
	if h := r.handlers[name]; h != nil {
		return &h.Spec
	}
	return nil
}

// Raise tells a server's code of something that happened, such as a key press.
// The user's own code hears what the primary's does. m is kept.
func (r *Registry) Raise(s *Server, m wire.Message) {
	for _, module := range r.modules {
		if module.Event != nil {
			module.Event(s, m)
		}
	}
}

// Names returns the name of every message that has a handler for a server.
func (r *Registry) Names(s *Server) []string {
	names := make([]string, 0, len(r.table.Commands))
	for _, spec := range r.table.Commands {
		names = append(names, spec.Name)
	}
	for _, m := range r.modules {
		if m.Names != nil {
			names = append(names, m.Names(s)...)
		}
	}
	return names
}

// Nearest returns the known name that a misspelt one most likely means, or "".
func Nearest(name string, known []string) (nearest string) {
	lower := strings.ToLower(name)
	best := min(3, len(name)/3) + 1
	for _, k := range slices.Backward(known) {
		if gap := len(k) - len(name); k == name || gap > best || -gap > best {
			continue
		}
		if d := levenshtein.ComputeDistance(lower, strings.ToLower(k)); d <= best && d < len(name) {
			best, nearest = d, k
		}
	}
	return nearest
}
