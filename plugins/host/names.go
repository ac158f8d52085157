package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// These bound what one guest can have the client keep for it.
const (
	maxClaims   = 10_000
	maxEvents   = 64
	maxGlobals  = 4096
	maxWordSize = 63
)

// claim is the name of a handler or of an offered function. Each has one holder among a server's guests.
type claim struct {
	kind guest.Kind
	name string
}

// registrations is what a guest has told the client that it has.
type registrations struct {
	// events are those that it has a hook for.
	events map[string]bool
	// globals are a script scope's names, for completion. A plugin's first is its package's name.
	globals []string
	// latest holds the names of its handlers that skip stale messages.
	latest map[string]bool
	// home is the folder of a plugin's package among its files, or "" for their top.
	home string
	// claims counts its entries in owner.names.
	claims int
}

func (r *registrations) addGlobal(name string) {
	if len(r.globals) < maxGlobals && len(name) <= maxWordSize {
		r.globals = append(r.globals, name)
	}
}

func (r *registrations) setLatest(c claim, latest bool) {
	switch {
	case c.kind != guest.ForHandler:
	case latest:
		r.latest[c.name] = true
	default:
		delete(r.latest, c.name)
	}
}

// want notes whether the guest has a hook for an event.
func (p *process) want(event string, on bool) {
	if event == guest.UnknownEvent {
		p.host.routesVersion++
	}
	if events := p.registered.events; !on {
		delete(events, event)
	} else if len(events) < maxEvents && len(event) <= maxWordSize {
		events[event] = true
	}
}

// claim gives the guest a name, or says why it cannot have it.
func (p *process) claim(c claim, latest bool) error {
	if err := wire.CheckName(c.name); err != nil {
		return err
	}
	if c.kind == guest.ForHandler {
		if p.client.Spec(c.name) != nil {
			return fmt.Errorf("%s is one of the client's own messages, and cannot be taken over", c.name)
		}
		for _, prefix := range p.host.Reserved {
			if strings.HasPrefix(c.name, prefix) {
				return fmt.Errorf("%s cannot be handled: names that start with %s are reserved", c.name, prefix)
			}
		}
	}
	names := p.host.owner(p.owner).names
	switch holder := names[c]; {
	case holder == p:
	case holder != nil:
		return fmt.Errorf("%s is taken by %s", c.name, holder.name)
	case p.registered.claims == maxClaims:
		return fmt.Errorf("more than the limit of %d handlers", maxClaims)
	default:
		names[c] = p
		p.registered.claims++
		p.host.routesVersion++
	}
	p.registered.setLatest(c, latest)
	return nil
}

func (p *process) unclaim(c claim) {
	if names := p.host.owner(p.owner).names; names[c] == p {
		delete(names, c)
		p.registered.claims--
		p.registered.setLatest(c, false)
		p.host.routesVersion++
	}
}

// routingScopes returns the servers whose guests receive s's messages, the user's first. The
// user's own messages go to the primary's guests too.
func (h *Host) routingScopes(s *client.Server) [2]*client.Server {
	if s == h.client.User() {
		s = h.client.Primary()
	}
	return [2]*client.Server{h.client.User(), s}
}

// holder returns the guest that has a name for a server, or nil.
func (h *Host) holder(s *client.Server, c claim) *process {
	for _, scope := range h.routingScopes(s) {
		if o := h.owners[scope]; o != nil && o.names[c] != nil {
			return o.names[c]
		}
	}
	return nil
}

// claimed lists the names of a kind that are held for a server.
func (h *Host) claimed(s *client.Server, kind guest.Kind) (names []string) {
	for _, scope := range h.routingScopes(s) {
		if o := h.owners[scope]; o != nil {
			for c := range o.names {
				if c.kind == kind {
					names = append(names, c.name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Handled returns the names of the messages that code handles for a server.
func (h *Host) Handled(s *client.Server) []string { return h.claimed(s, guest.ForHandler) }
