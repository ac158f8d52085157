package guest

import (
	"errors"
	"maps"
	"slices"

	"github.com/zstar-go/zstar/sdk/wire"
)

// registry holds what the code has registered. Everything belongs to a group: the
// script that was loading, or that registered the callback that was running.
type registry struct {
	names  map[claim]*Hook
	events map[string][]*Hook
	groups map[string]*group
	timers timerHeap
	// due is the time that the client was last told.
	due    float64
	serial int
}

type claim struct {
	kind Kind
	name string
}

type group struct {
	hooks map[*Hook]bool
	// blocks are the first IDs of its private blocks, and left counts what
	// remains from next downwards.
	blocks     []int
	next, left int
}

func newRegistry() registry {
	return registry{names: map[claim]*Hook{}, events: map[string][]*Hook{}, groups: map[string]*group{}, due: -1}
}

// Hook is a handler, a hook or a timer.
type Hook struct {
	// Value is for the caller's own use, such as keeping a script's function alive.
	Value any

	link   *Link
	serial int
	group  string
	claim  claim
	format wire.Format
	run    func(wire.Message) bool
	timer
	cancelled bool
}

// SetGroup sets the group of whatever is registered during the rest of this call.
func (l *Link) SetGroup(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.top().group = name
}

func (l *Link) group(name string) *group {
	if l.groups[name] == nil {
		l.groups[name] = &group{hooks: map[*Hook]bool{}}
	}
	return l.groups[name]
}

// Drop runs a group's unload hooks, cancels all that it registered, and removes
// what its private IDs name.
func (l *Link) Drop(name string) {
	l.mu.Lock()
	hooks, current := slices.Clone(l.events[UnloadEvent]), l.top().group
	l.mu.Unlock()
	l.runHooks(slices.DeleteFunc(hooks, func(h *Hook) bool { return h.group != name }), wire.Must(UnloadEvent))

	l.mu.Lock()
	defer l.mu.Unlock()
	g := l.group(name)
	for h := range g.hooks {
		h.cancel()
	}
	for _, first := range g.blocks {
		l.tell(wire.Must(Release, first))
	}
	delete(l.groups, name)
	l.top().group = current
}

// Hooks returns everything that is registered, in no order.
func (l *Link) Hooks() (hooks []*Hook) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, g := range l.groups {
		hooks = slices.AppendSeq(hooks, maps.Keys(g.hooks))
	}
	return hooks
}

func (l *Link) register(h *Hook) *Hook {
	l.serial++
	h.link, h.serial, h.group = l, l.serial, l.top().group
	l.group(h.group).hooks[h] = true
	return h
}

// Handle has f handle the messages with a name whose arguments fit a format. It
// replaces this guest's earlier handler of that name.
func (l *Link) Handle(name, format string, f func(wire.Message)) (*Hook, error) {
	return l.claim(claim{ForHandler, name}, false, format, f)
}

// HandleLatest is Handle, but the client may skip a message if a later one with the name has arrived.
func (l *Link) HandleLatest(name, format string, f func(wire.Message)) (*Hook, error) {
	return l.claim(claim{ForHandler, name}, true, format, f)
}

// Offer is Handle for a function that scripts can call.
func (l *Link) Offer(name, format string, f func(wire.Message)) (*Hook, error) {
	return l.claim(claim{ForOffer, name}, false, format, f)
}

func (l *Link) claim(c claim, latest bool, formatText string, f func(wire.Message)) (*Hook, error) {
	format, err := wire.ParseFormat(formatText)
	if err := errors.Join(wire.CheckName(c.name), err); err != nil {
		return nil, err
	}
	if refusal := l.ask(wire.Must(Claim, c.kind, c.name, latest)); refusal.Len() > 0 {
		return nil, errors.New(refusal.Text(0))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	old := l.names[c]
	l.names[c] = l.register(&Hook{claim: c, format: format, run: always(f)})
	if old != nil {
		old.cancel()
	}
	return l.names[c], nil
}

func always(f func(wire.Message)) func(wire.Message) bool {
	return func(m wire.Message) bool {
		f(m)
		return true
	}
}

// On has f run for an event, after the hooks that were added before it.
func (l *Link) On(event string, f func(wire.Message)) *Hook { return l.on(event, always(f)) }

// OnUnknown offers f each message that has no handler, until a hook takes it.
func (l *Link) OnUnknown(f func(wire.Message) (taken bool)) *Hook { return l.on(UnknownEvent, f) }

func (l *Link) on(event string, f func(wire.Message) bool) *Hook {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.events[event]) == 0 {
		l.tell(wire.Must(Want, event, true))
	}
	h := l.register(&Hook{claim: claim{ForHook, event}, run: f})
	l.events[event] = append(l.events[event], h)
	return h
}

// Cancel stops the hook from running again. It may be called more than once.
func (h *Hook) Cancel() {
	h.link.mu.Lock()
	defer h.link.mu.Unlock()
	h.cancel()
}

// Active reports whether the hook may still run.
func (h *Hook) Active() bool {
	h.link.mu.Lock()
	defer h.link.mu.Unlock()
	return !h.cancelled
}

func (h *Hook) cancel() {
	l, name := h.link, h.claim.name
	if h.cancelled {
		return
	}
	h.cancelled = true
	delete(l.group(h.group).hooks, h)
	switch {
	case h.timed:
		l.timers.remove(h)
	case h.claim.kind == ForHook:
		l.events[name] = slices.DeleteFunc(l.events[name], func(other *Hook) bool { return other == h })
		if len(l.events[name]) == 0 {
			l.tell(wire.Must(Want, name, false))
		}
	case l.names[h.claim] == h:
		delete(l.names, h.claim)
		l.skipping = true // what was sent for that name is now for others first
		l.tell(wire.Must(Yield, h.claim.kind, name))
	}
}
