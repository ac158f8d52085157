package host

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// state is where a guest is in its life. It only moves down this list, and can be stopped from any other.
type state int

const (
	// starting lasts until the guest has said which version of the protocol it speaks.
	starting state = iota
	// loading lasts until its code is known to compile.
	loading
	// running code has its name, and is replaced by newer code with that name.
	running
	stopped
)

// process is the client's record of one guest.
type process struct {
	Process
	host   *Host
	client *client.Client
	owner  *client.Server
	engine *Engine
	// name is "plugin hop" or "script".
	name   string
	author int32
	state  state
	// failure is why a plugin was stopped before it was running. Its loader reports that.
	failure error
	// bundle and base say what the code's relative URLs mean; see client.Call.
	bundle *asset.Bundle
	base   *asset.Requester

	pipe       *pipe
	calls      callStack
	clock      callClock
	ahead      lookahead
	registered registrations
	hooks      frameHooks
	ids        privateIDs
	output     outputMeter
	background backgroundMeter
	backlog    backlogMeter
}

// start starts a guest for a server, and sends it any preface and the table of messages.
func (h *Host) start(s *client.Server, engine *Engine, name string, preface net.Buffers) (*process, error) {
	replaces := slices.ContainsFunc(h.guests, func(p *process) bool { return p.owner == s && p.name == name })
	if len(h.guests) > h.Limits.Guests || len(h.guests) == h.Limits.Guests && !replaces {
		return nil, fmt.Errorf("more than the limit of %d plugins and script scopes", h.Limits.Guests)
	}
	started, err := h.Start(engine, h.Limits.Memory)
	if err != nil {
		return nil, fmt.Errorf("cannot start a process for it: %w", err)
	}
	h.lastAuthor++
	p := &process{
		Process: started, host: h, client: h.client, owner: s, engine: engine, name: name, author: h.lastAuthor,
		registered: registrations{events: map[string]bool{}, latest: map[string]bool{}},
		hooks:      frameHooks{timerDue: -1, lastFrame: h.client.Now()},
		ids:        privateIDs{blocks: map[int]bool{}},
	}
	p.pipe = openPipe(h.client, &prefaced{started, preface}, p.deadline, p.listen)
	p.pipe.out.Put(wire.Must(wire.Binary))
	for _, spec := range h.client.Specs() {
		p.pipe.out.Put(wire.Must(guest.Describe, spec.Name, spec.Format, spec.Args, spec.Flags&client.Waits != 0, spec.Flags&client.ServerOnly != 0))
	}
	p.pipe.out.Put(wire.Must(guest.Start, h.client.Repeatable()))
	h.guests = append(h.guests, p)
	h.startWatchdog()
	return p, nil
}

func (p *process) stopped() bool { return p.state == stopped }

// now returns the clock as the guest sees it.
func (p *process) now() float64 { return p.client.Now() - p.owner.Epoch().Time }

// place is the guest itself, for reports that have no message to point to.
func (p *process) place() client.Place { return client.Place{Client: p.client, Server: p.owner} }

// write sends messages to the guest. One that has long stopped reading is stopped.
func (p *process) write(messages ...wire.Message) {
	if !p.stopped() && !p.pipe.out.Put(messages...) {
		p.fail(p.place(), errors.New("it does not read what it is sent"))
	}
}

// read returns the guest's next message. If there is none, the guest has been stopped, and the
// cause has been reported at a place.
func (p *process) read(at client.Place) (m wire.Message, ok bool) {
	if p.stopped() {
		return m, false
	}
	m, err := p.pipe.in.Read()
	if err != nil {
		p.fail(at, p.explainRead(err))
	} else if p.state == starting {
		p.checkVersion(at, m)
		return p.read(at)
	}
	return m, !p.stopped()
}

// checkVersion takes the guest's first message.
func (p *process) checkVersion(at client.Place, m wire.Message) {
	switch {
	case m.Name() != guest.Hello:
		p.fail(at, unexpected(m.Name()))
	case m.Int(0) != guest.Version:
		p.fail(at, fmt.Errorf("it speaks version %d of the guest protocol, and this client speaks version %d", m.Int(0), guest.Version))
	default:
		p.state = loading
	}
}

// explainRead returns why reading from the guest failed.
func (p *process) explainRead(err error) error {
	if syntax, ok := errors.AsType[*wire.SyntaxError](err); ok {
		return syntax.Err
	}
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	p.client.Unlocked(func() {
		// A guest that has closed its pipe but lives on must not hold up the client.
		defer time.AfterFunc(time.Second, p.Kill).Stop()
		err = p.Wait()
	})
	if err == nil {
		return errors.New("its process ended")
	}
	return err
}

// fail stops the guest, and tells the user and its server why.
func (p *process) fail(at client.Place, cause error) {
	if p.stopped() {
		return
	}
	const kept = 8
	h := p.host
	summary, _, _ := strings.Cut(cause.Error(), "\n")
	h.failures = append(h.failures[max(0, len(h.failures)-kept+1):], fmt.Sprintf("%s (%s): stopped: %s", p.name, p.owner.Name, summary))
	if p.engine.Scripts {
		cause = fmt.Errorf("%w; the next line or script gets a fresh scope", cause)
	}
	if cause = fmt.Errorf("%s was stopped: %w", p.name, cause); p.state == running || p.engine.Scripts {
		at.Report(cause)
	} else {
		p.failure = cause
	}
	p.stop(nil)
}

// unload runs the guest's unload hooks and stops it, in a call's place.
func (p *process) unload(c *client.Call) {
	if p.registered.events[guest.UnloadEvent] {
		delete(p.registered.events, guest.UnloadEvent)
		// The guest may be the very one whose message led here, so the call must be able to nest.
		inner := *c
		inner.Depth = max(1, c.Depth)
		p.notify(&inner, guest.ForHook, wire.Must(guest.UnloadEvent))
	}
	p.stop(c.Batch)
}

// stop ends the guest and drops what it registered. What its private IDs name is removed with a
// batch, or at once if that is nil.
func (p *process) stop(batch *stage.Batch) {
	if p.stopped() {
		return
	}
	p.state = stopped
	p.ahead.abandon()
	p.Kill()
	p.pipe.close()
	h := p.host
	h.guests = slices.DeleteFunc(h.guests, func(other *process) bool { return other == p })
	if o := h.owners[p.owner]; o != nil {
		maps.DeleteFunc(o.names, func(_ claim, holder *process) bool { return holder == p })
		if o.scope == p {
			o.scope = nil
		}
	}
	h.routesVersion++
	p.commitHooks()
	p.releaseIDs(slices.Collect(maps.Keys(p.ids.blocks)), batch)
	p.client.Wake()
}
