package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// These bound what one guest can have the client keep for it.
const (
	maxClaims  = 10_000
	maxEvents  = 64
	maxGlobals = 4096
	maxBlocks  = 16_384
)

// obey acts on one message from the guest, during a call.
func (p *process) obey(lv *level, m wire.Message) {
	if m.Name()[0] != '$' {
		if m.Name() == wire.Binary {
			return // the reader has switched
		}
		// The guest is not waiting for an answer, so the handler must not wait either.
		if spec := p.client.Spec(m.Name()); spec == nil || spec.Flags&client.Waits != 0 {
			p.fail(lv.at, errProtocol)
		} else {
			p.emit(lv, m)
		}
		return
	}
	switch m.Name() {
	case guest.Send:
		p.forward(lv)
	case guest.Log:
		if p.mayPrint(m) {
			p.client.Log.Add(console.System, m.Text(0))
		}
	case guest.Fail:
		// A script that was cut short has been reported already.
		if !p.aborted {
			lv.at.Report(lv.hide(fmt.Errorf("%s: %s", p.name, m.Text(0))))
		}
	case guest.Want:
		if m.Text(0) == guest.UnknownEvent {
			p.host.routes++
		}
		if m.Int(1) == 0 {
			delete(p.wants, m.Text(0))
		} else if len(p.wants) < maxEvents && len(m.Bytes(0)) < 64 {
			p.wants[m.Text(0)] = true
		}
	case guest.Due:
		p.due = m.Float(0)
	case guest.Yield:
		if names, c := p.host.owner(p.owner).names, (claim{guest.Kind(m.Int(0)), m.Text(1)}); names[c] == p {
			delete(names, c)
			p.claims--
			p.host.routes++
		}
	case guest.Release:
		if first := m.Int(0); p.blocks[first] {
			delete(p.blocks, first)
			p.releaseIDs([]int{first}, lv.emit.Batch)
		}
	case guest.Global:
		if len(p.globals) < maxGlobals && len(m.Bytes(0)) < 64 {
			p.globals = append(p.globals, m.Text(0))
		}
	default:
		p.answer(lv, m)
	}
}

var errProtocol = errors.New("it said something that no guest should")

// emit applies a message from the guest as if its server had sent it.
func (p *process) emit(lv *level, m wire.Message) {
	if p.aborted {
		return
	}
	lv.emit.Message = m
	if err := lv.emit.Handle(); errors.Is(err, stage.ErrFull) && !p.dead {
		lv.emit.Batch.Drop(p.author, stage.Mark{})
		p.abort(fmt.Errorf("it filled the batch: %w", err))
	} else if err != nil {
		lv.emit.Report(err)
	}
}

// forward passes the guest's next message to its server.
func (p *process) forward(lv *level) {
	m, ok := p.read(lv.at)
	switch {
	case !ok || p.aborted:
	case m.Name() == wire.Binary:
		lv.at.Report(fmt.Errorf("%s: only the client can send %s", p.name, wire.Binary))
	case !p.owner.Send(m):
		p.abort(errors.New("it sends far more than its server reads"))
	}
}

// answer answers a question.
func (p *process) answer(lv *level, question wire.Message) {
	name := question.Name()
	if name == guest.Emit || name == guest.Query || name == guest.Invoke || name == guest.Function {
		var ok bool
		if question, ok = p.read(lv.at); !ok {
			return
		}
	}
	var values []any
	var err error
	if name == guest.Query {
		// A read waits for nobody, and holds up everybody, so it is on the guest's time.
		if cause := p.late(); cause != nil {
			p.fail(lv.at, cause)
			return
		}
		lv.emit.Message = question
		values, err = lv.emit.Query()
	} else {
		values, err = p.park(lv, name, question)
	}
	var reply wire.Message
	if err == nil {
		reply, err = wire.New(guest.Reply, values...)
	}
	switch {
	case p.dead:
	case errors.Is(err, errProtocol):
		p.fail(lv.at, err)
	case err != nil:
		p.put(wire.Must(guest.Reply, err.Error()))
	default:
		p.put(reply)
	}
}

// park considers a question while the guest's clock stands still, and other code may
// call it.
func (p *process) park(lv *level, name string, question wire.Message) ([]any, error) {
	question = wire.Clone(question) // nested calls reuse the reader's memory
	routes := p.host.routes
	p.pause()
	lv.parked = true
	p.client.Wake()
	values, err := p.consider(lv, name, question)
	p.client.WaitFor(func() bool { return p.stack[len(p.stack)-1] == lv })
	lv.parked = false
	p.resume()
	if p.host.routes != routes {
		p.recall()
	}
	return values, err
}

func (p *process) consider(lv *level, name string, m wire.Message) ([]any, error) {
	c := &lv.emit
	c.Message = m
	if name == guest.Emit || name == guest.Invoke || name == guest.Function {
		if c.Depth > maxDepth && (p.client.Spec(m.Name()) == nil || name != guest.Emit || runsCode(m.Name())) {
			p.abort(fmt.Errorf("its messages loop: %s would be more than the limit of %d handlers deep", m.Name(), maxDepth))
		}
		if p.aborted || p.dead {
			return nil, nil
		}
	}
	switch name {
	case guest.Emit:
		p.emit(lv, m)
		return nil, nil
	case guest.Claim:
		return nil, p.claim(claim{guest.Kind(m.Int(0)), m.Text(1)})
	case guest.TakeIDs:
		return p.takeIDs()
	case guest.Invoke:
		holder := p.host.holder(p.owner, claim{guest.ForOffer, m.Name()})
		return []any{holder != nil && holder.notify(c, guest.ForOffer, m)}, nil
	case guest.Function:
		return []any{p.host.callFunction(c)}, nil
	case guest.Import:
		return p.importScript(lv, m.Text(0), m.Text(1))
	}
	return nil, errProtocol
}

func runsCode(name string) bool {
	return name == "tclcmd" || name == "loadScript" || name == "loadPlugin" || name == "loadJar"
}

// reserved are the prefixes of the standard extensions.
var reserved = []string{"look.", "hud.", "fx.", "snd.", "client."}

func (p *process) claim(c claim) error {
	names := p.host.owner(p.owner).names
	if err := wire.CheckName(c.name); err != nil {
		return err
	}
	if c.kind == guest.ForHandler {
		if p.client.Spec(c.name) != nil {
			return fmt.Errorf("%s is one of the client's own messages, and cannot be taken over", c.name)
		}
		for _, prefix := range reserved {
			if strings.HasPrefix(c.name, prefix) {
				return fmt.Errorf("%s cannot be handled: names that start with %s are reserved", c.name, prefix)
			}
		}
	}
	switch holder := names[c]; {
	case holder == p:
	case holder != nil:
		return fmt.Errorf("%s is taken by %s", c.name, holder.name)
	case p.claims == maxClaims:
		return fmt.Errorf("more than the limit of %d handlers", maxClaims)
	default:
		names[c] = p
		p.claims++
		p.host.routes++
	}
	return nil
}

func (p *process) takeIDs() ([]any, error) {
	if len(p.blocks) == maxBlocks {
		return nil, fmt.Errorf("more than the limit of %d private IDs", maxBlocks*client.IDBlock)
	}
	first, err := p.client.TakeIDs()
	if err == nil {
		p.blocks[first] = true
	}
	return []any{first, client.IDBlock}, err
}
