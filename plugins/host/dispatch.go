package host

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// maxDepth is how many handlers deep an emitted message may go.
const maxDepth = 16

// maxCause is the most characters kept of why a guest says that it ends.
const maxCause = 8 << 10

var errProtocol = errors.New("guest protocol")

// unexpected is the error for a message that the protocol does not allow where it came.
func unexpected(name string) error {
	return fmt.Errorf("%w: no guest should send %q here", errProtocol, client.Abbreviate(name))
}

// dispatch acts on one message from the guest, during a call.
func (p *process) dispatch(f *callFrame, m wire.Message) {
	if m.Name()[0] != '$' {
		if m.Name() == wire.Binary {
			return // the reader has switched
		}
		// The guest is not waiting for an answer, so the handler must not wait either.
		if f.emit.Message = m; f.emit.MayWait() {
			p.fail(f.at, unexpected(m.Name()))
		} else {
			p.emit(f, m)
		}
		return
	}
	switch m.Name() {
	case guest.Send:
		p.forward(f, m.Int(0) != 0)
	case guest.Log:
		if p.mayPrint(m) {
			p.client.Log.Add(console.System, m.Text(0))
		}
	case guest.Fail:
		// A call that was cut short has been reported already.
		if !p.calls.aborted() {
			f.at.ReportAs(p.name+": "+cmp.Or(m.Text(1), m.Text(0)), f.imports.hide(fmt.Errorf("%s: %s", p.name, m.Text(0))))
		}
	case guest.Report:
		if f.report = m.Text(0); p.calls.abort == awaitingStack {
			p.reportTimeout(f.report)
		}
	case guest.Want:
		p.want(m.Text(0), m.Int(1) != 0)
	case guest.Due:
		p.hooks.timerDue = m.Float(0)
	case guest.Yield:
		p.unclaim(claim{guest.Kind(m.Int(0)), m.Text(1)})
	case guest.Release:
		if first := m.Int(0); p.ids.blocks[first] {
			delete(p.ids.blocks, first)
			p.releaseIDs([]int{first}, f.emit.Batch)
		}
	case guest.Home:
		p.registered.home = m.Text(0)
	case guest.Stop:
		p.fail(f.at, fmt.Errorf("%.*s", maxCause, m.Text(0)))
	case guest.Global:
		p.registered.addGlobal(m.Text(0))
	default:
		p.answer(f, m)
	}
}

// emit applies a message from the guest as if its server had sent it.
func (p *process) emit(f *callFrame, m wire.Message) {
	if p.calls.aborted() {
		return
	}
	f.emit.Message = m
	if err := f.emit.Handle(); errors.Is(err, stage.ErrFull) && !p.stopped() {
		f.emit.Batch.Drop(p.author, stage.Mark{})
		p.abort(fmt.Errorf("it filled the batch: %w", err))
	} else if err != nil {
		f.emit.Report(err)
	}
}

// forward passes the guest's next message to its server.
func (p *process) forward(f *callFrame, mayBeLost bool) {
	send := p.owner.Send
	if mayBeLost {
		send = p.owner.SendUnreliable
	}
	m, ok := p.read(f.at)
	switch {
	case !ok || p.calls.aborted():
	case m.Name() == wire.Binary:
		f.at.Report(fmt.Errorf("%s: only the client can send %s", p.name, wire.Binary))
	case !send(m):
		p.abort(errors.New("it sends far more than its server reads"))
	}
}

// answer replies to a request of the guest's.
func (p *process) answer(f *callFrame, m wire.Message) {
	request := m.Name()
	if request == guest.Emit || request == guest.Query || request == guest.Invoke || request == guest.Function {
		var ok bool
		if m, ok = p.read(f.at); !ok {
			return
		}
	}
	var values []any
	var err error
	if request == guest.Query && !p.client.QueryWaits(m.Name()) {
		// A query holds the lock throughout, so it counts towards the guest's time.
		if _, cause := p.deadline(); cause != nil {
			p.fail(f.at, cause)
			return
		}
		f.emit.Message = m
		values, err = f.emit.Query()
	} else {
		m = wire.Clone(m) // nested calls reuse the reader's memory
		p.suspend(f, func() { values, err = p.handleRequest(f, request, m) })
	}
	var reply wire.Message
	if err == nil {
		reply, err = wire.New(guest.Reply, values...)
	}
	switch {
	case p.stopped():
	case errors.Is(err, errProtocol):
		p.fail(f.at, err)
	case err != nil:
		p.write(wire.Must(guest.Reply, err.Error()))
	default:
		p.write(reply)
	}
}

// suspend runs work while the guest's clock stands still, and other code may call the guest.
func (p *process) suspend(f *callFrame, work func()) {
	routes := p.host.routesVersion
	p.clock.pause()
	f.suspended = true
	p.client.Wake()
	work()
	p.client.WaitFor(func() bool { return p.calls.top() == f })
	f.suspended = false
	p.clock.resume()
	if p.host.routesVersion != routes {
		p.recall()
	}
}

// handleRequest returns the values of the reply to a request that may wait. m is the message that
// follows the request, or else the request itself.
func (p *process) handleRequest(f *callFrame, request string, m wire.Message) ([]any, error) {
	c := &f.emit
	c.Message = m
	if request == guest.Emit || request == guest.Invoke || request == guest.Function {
		if c.Depth > maxDepth && (request != guest.Emit || p.host.reachesCode(m.Name())) {
			p.abort(fmt.Errorf("its messages loop: %s would be more than the limit of %d handlers deep", m.Name(), maxDepth))
		}
		if p.calls.aborted() || p.stopped() {
			return nil, nil
		}
	}
	switch request {
	case guest.Emit:
		p.emit(f, m)
		return nil, nil
	case guest.Query:
		return c.Query()
	case guest.Claim:
		return nil, p.claim(claim{guest.Kind(m.Int(0)), m.Text(1)}, m.Int(2) != 0)
	case guest.TakeIDs:
		return p.takeIDs()
	case guest.Invoke:
		holder := p.host.holder(p.owner, claim{guest.ForOffer, m.Name()})
		return []any{holder != nil && holder.notify(c, guest.ForOffer, m)}, nil
	case guest.Function:
		return []any{p.host.callFunction(c)}, nil
	case guest.Import:
		return p.importScript(f, m.Text(0), m.Text(1))
	}
	return nil, unexpected(request)
}

// reachesCode reports whether handling a message may call a guest.
func (h *Host) reachesCode(name string) bool {
	spec := h.client.Spec(name)
	return spec == nil || spec.Flags&client.RunsCode != 0
}
