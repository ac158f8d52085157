package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Flags say how a message may be used.
type Flags int

// The flags.
const (
	// PrimaryOnly messages are refused from contacts and their code.
	PrimaryOnly Flags = 1 << iota
	// ServerOnly messages are refused from code.
	ServerOnly
	// Waits marks a handler that may let go of the lock: it runs code, or waits
	// for the network or a frame. No other handler may.
	Waits
	// RunsCode marks a handler that calls a guest, so code that emits the message can loop.
	RunsCode
)

// Spec is one row of the table of messages, from which come the checks, the
// script functions, the SDK's typed calls, completion and the reference page.
type Spec struct {
	Name string
	// Format is as wire.ParseFormat reads it.
	Format string
	// Args names the arguments, separated by spaces. Each is a Go identifier.
	Args string
	// Help is a sentence or two that start with a verb: "removes all objects."
	Help  string
	Flags Flags
}

// isURL reports whether an argument is a URL that the client loads.
func (s *Spec) isURL(i int) bool {
	if !strings.Contains(s.Args, "url") {
		return false
	}
	names := strings.Fields(s.Args)
	return i < len(names) && names[i] == "url"
}

// Handler is a message and what to do about it.
type Handler struct {
	Spec
	// Func is only called with arguments that fit the format. Its error is
	// reported with the message's place and name.
	Func func(*Call) error

	format wire.Format
}

// Module adds messages and behaviour to a client. Every field is optional.
type Module struct {
	// Words are added to hello and olleh.
	Words    []string
	Handlers []Handler
	// Queries answer code's questions about the world, by name. The Call holds
	// the question, and the answer is values for wire.New.
	Queries map[string]func(*Call) []any

	// Unknown is offered each message that is not in the table, and reports
	// whether it took it. Names lists what it would take from a server.
	Unknown func(*Call) bool
	Names   func(*Server) []string
	// Commit runs at a server's next, inside its batch.
	Commit func(*Call)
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

// Add adds a module. Hooks run in the order in which their modules were added.
// It panics on a bad format or a name that is taken, which are bugs.
func (c *Client) Add(m Module) {
	for _, h := range m.Handlers {
		format, err := wire.ParseFormat(h.Format, strings.Fields(h.Args)...)
		if err != nil || c.handlers[h.Name] != nil {
			panic(fmt.Sprintf("message %s is taken or has a bad format: %v", h.Name, err))
		}
		h.format = format
		c.handlers[h.Name] = &h
		c.specs = append(c.specs, h.Spec)
	}
	c.modules = append(c.modules, m)
	if m.Trace != nil {
		c.tracers = append(c.tracers, m.Trace)
	}
}

// Specs returns the table of messages, in the order they were added.
func (c *Client) Specs() []Spec { return c.specs }

// Spec returns a message's row of the table, or nil.
func (c *Client) Spec(name string) *Spec {
	if h := c.handlers[name]; h != nil {
		return &h.Spec
	}
	return nil
}

// Raise tells a server's code of something that happened, such as a key press.
// The user's own code hears what the primary's does. m is kept.
func (c *Client) Raise(s *Server, m wire.Message) {
	for _, module := range c.modules {
		if module.Event != nil {
			module.Event(s, m)
		}
	}
}

// Dispatch handles the call's message, and reports what is wrong with it. It
// returns that error too.
func (c *Call) Dispatch() error {
	err := c.Handle()
	if err != nil {
		c.Report(err)
	}
	return err
}

// Handle is Dispatch without the report.
func (c *Call) Handle() error {
	h := c.last
	if h == nil || c.lastName != c.Name() {
		if h = c.Client.handlers[c.Name()]; h == nil {
			return c.dispatchUnknown()
		}
		c.last, c.lastName = h, c.Name()
	}
	err := h.format.Conform(c.Message)
	switch {
	case c.Server.left: // nothing would remove what it made
		return nil
	case h.Flags&ServerOnly != 0 && !c.FromServer():
		err = errors.New("only a server can send this, not code or the console")
	case h.Flags&PrimaryOnly != 0 && !c.Server.IsPrimary():
		err = errors.New("only the primary server and its code may use this, not a contact")
	case err == nil:
		err = h.Func(c)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", h.Name, err)
	}
	return nil
}

func (c *Call) dispatchUnknown() error {
	name := c.Name()
	for _, m := range c.Client.modules {
		if m.Unknown != nil && m.Unknown(c) {
			return nil
		}
	}
	if nearest := Nearest(name, c.Client.Names(c.Server)); nearest != "" {
		return fmt.Errorf("unknown message %q; did you mean %s?", name, nearest) //nolint:staticcheck // it is a question
	}
	return fmt.Errorf("unknown message %q", name)
}

// Query answers the question that is the call's message.
func (c *Call) Query() ([]any, error) {
	for _, m := range c.Client.modules {
		if query := m.Queries[c.Name()]; query != nil {
			return query(c), nil
		}
	}
	return nil, fmt.Errorf("unknown question %q", c.Name())
}

// Names returns the name of every message that has a handler for a server.
func (c *Client) Names(s *Server) []string {
	names := make([]string, 0, len(c.specs))
	for _, spec := range c.specs {
		names = append(names, spec.Name)
	}
	for _, m := range c.modules {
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
