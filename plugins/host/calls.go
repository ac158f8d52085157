package host

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// maxDepth is how many handlers deep an emitted message may go.
const maxDepth = 16

// recallAfter is how long a call waits behind those that were sent ahead.
const recallAfter = 20 * time.Millisecond

// turns decides who talks to a guest. A call starts when the guest is free, or,
// if it comes from other code, also while the guest waits for an answer. The
// newest call can then always go on, so guests that call each other cannot
// deadlock.
type turns struct {
	// stack is the calls whose output is being read, outermost first.
	stack []*level
	// ahead holds the calls that have been sent and whose turn has not come.
	ahead   []ticket
	waiting []*level
	serial  int
	// declines is true if it did not take the last message that it was offered.
	declines bool
	// wary is how many more messages are sent one at a time, after calls were skipped.
	wary int

	// deadline is when the outermost call has had its time. It moves on while
	// the guest waits for an answer, except for the calls nested in it.
	deadline time.Time
	limit    time.Duration
	left     time.Duration
	overdue  bool
	// aborted is true once the outermost call has been told to end.
	aborted bool
}

// level is one call, as the client sees it.
type level struct {
	serial int
	// emit is for the messages that the code emits.
	emit client.Call
	// at is where errors in the code are reported.
	at     client.Place
	mark   stage.Mark
	parked bool
	// skipped is true if the guest ended the call without running it.
	skipped bool
	// imports holds each script that may import others in this call, by its short name, and
	// paths the local files among them. foreign is true if any of their text must not reach the server.
	loader  client.Loader
	imports map[string]*asset.File
	named   map[string]string
	paths   []string
	foreign bool
	// patience multiplies the time that the call may take.
	patience time.Duration
}

// newLevel prepares a call that takes c's place in its batch.
func (p *process) newLevel(c *client.Call) *level {
	lv := &level{at: c.Place, mark: c.Batch.Mark(), patience: 1, emit: client.Call{
		Place: client.Place{Client: p.client, Server: p.owner, Source: p.name},
		Batch: c.Batch, Author: p.author, Bundle: p.bundle, Base: p.base, Depth: c.Depth + 1,
	}}
	// What goes wrong in the user's code, or on the user's console, is the user's own.
	if user := p.client.User(); p.owner == user || c.Server == user {
		lv.at.Server, lv.emit.Quiet = user, true
	}
	if c.Author != 0 {
		lv.at.Source = ""
	}
	return lv
}

func (p *process) free() bool { return len(p.stack) == 0 && len(p.ahead) == 0 }

func (p *process) parked() bool { return len(p.stack) > 0 && p.stack[len(p.stack)-1].parked }

// notify is call for those who only need errors reported.
func (p *process) notify(c *client.Call, kind guest.Kind, m wire.Message) (taken bool) {
	lv := p.newLevel(c)
	taken, err := p.call(lv, kind, m)
	if err != nil {
		lv.at.Report(err)
	}
	return taken
}

// call makes one call and applies what it does. The error is the one that the
// guest ended it with; if the guest fails, that is reported and dead is true.
func (p *process) call(lv *level, kind guest.Kind, m wire.Message) (taken bool, err error) {
	if !p.begin(lv, kind, m) {
		return false, nil
	}
	return p.finish(lv)
}

// begin waits for a turn, and sends a call. It reports whether it did.
func (p *process) begin(lv *level, kind guest.Kind, m wire.Message) bool {
	nested := lv.emit.Depth > 1
	p.waiting = append(p.waiting, lv)
	turn := func() bool { return p.dead || p.free() && p.waiting[0] == lv || nested && p.parked() }
	if len(p.ahead) > 0 && !p.client.WaitUntil(time.Now().Add(recallAfter), turn) {
		p.recall()
	}
	p.client.WaitFor(turn)
	p.waiting = slices.DeleteFunc(p.waiting, func(other *level) bool { return other == lv })
	if p.dead || p.parked() && p.aborted {
		return false
	}
	order := guest.Alone
	if p.parked() {
		order = guest.Nested
	}
	lv.mark = lv.emit.Batch.Mark()
	lv.serial = p.send(kind, order, m)
	return true
}

func (p *process) send(kind guest.Kind, order guest.Order, m wire.Message) (serial int) {
	p.serial++
	p.busy.Store(true)
	p.put(wire.Must(guest.Call, p.serial, kind, order, p.now()), m)
	return p.serial
}

// finish reads the output of the oldest call that has been sent, or of a nested one.
func (p *process) finish(lv *level) (taken bool, err error) {
	p.push(lv)
	defer p.pop()
	begun := false
	var aside *level
	for {
		m, ok := p.read(lv.at)
		switch {
		case !ok:
			// Half of what a call meant to do is worse than none.
			lv.emit.Batch.Drop(p.author, lv.mark)
			if aside != nil {
				aside.emit.Discard()
			}
			return true, nil
		case m.Name() == guest.Begin && !begun:
			begun = true
			if aside != nil {
				p.stack[len(p.stack)-1] = lv
				aside.emit.Commit()
			}
		case m.Name() == guest.Done && begun:
			if m.Len() > 1 {
				err = errors.New(m.Text(1))
			}
			lv.skipped = guest.Outcome(m.Int(0)) == guest.Skipped
			return guest.Outcome(m.Int(0)) == guest.Taken, err
		case begun || len(p.stack) > 1:
			p.obey(lv, m)
		default: // its goroutines spoke before the call began
			if aside == nil {
				aside = p.newLevel(p.owner.NewCall(""))
				p.stack[0] = aside
			}
			p.obey(aside, m)
		}
	}
}

// listen applies what the guest's goroutines have said between calls.
func (p *process) listen() {
	if p.dead || !p.free() || len(p.waiting) > 0 || !p.pending() {
		return
	}
	lv := p.newLevel(p.owner.NewCall(""))
	p.busy.Store(true)
	p.push(lv)
	p.listening = true
	for end := time.Now().Add(4 * time.Millisecond); p.pending() && time.Now().Before(end); {
		m, ok := p.read(lv.at)
		if !ok {
			break
		}
		p.obey(lv, m)
	}
	if p.dead {
		lv.emit.Discard()
	} else {
		lv.emit.Commit()
	}
	p.pop()
}

func (p *process) push(lv *level) {
	if len(p.stack) == 0 {
		p.limit, p.starvation = p.host.Limits.Call*lv.patience, starvation{}
		p.left, p.overdue, p.aborted, p.listening, p.printedInCall = p.limit, false, false, false, 0
	}
	p.stack = append(p.stack, lv)
	p.resume()
}

func (p *process) pop() {
	p.pause()
	p.note(p.stack[len(p.stack)-1].emit.Batch)
	p.stack = p.stack[:len(p.stack)-1]
	if p.free() {
		p.busy.Store(false)
		if !p.dead && p.pending() {
			p.client.Go(p.listen)
		}
	}
	p.client.Wake()
}

// resume and pause start and stop the clock of the outermost call.
func (p *process) resume() { p.deadline = time.Now().Add(p.left) }

func (p *process) pause() {
	left := time.Until(p.deadline)
	if !p.listening {
		p.inCalls += p.left - left
	}
	p.left = left
}

// timeOut returns why the guest must be stopped, unless it is a script scope that
// can still be asked to drop the call.
func (p *process) timeOut() error {
	if p.kind != Script || p.aborted {
		return fmt.Errorf("one call took longer than the limit of %v", p.limit)
	}
	p.abort(fmt.Errorf("the call took longer than the limit of %v, and was cut short", p.limit))
	return nil
}

// abort ends the outermost call: a script loses that alone, and a plugin is stopped.
func (p *process) abort(cause error) {
	root := p.stack[0]
	switch {
	case p.kind != Script:
		p.fail(root.at, cause)
	case !p.aborted:
		p.aborted = true
		root.at.Report(fmt.Errorf("%s: %w", p.name, cause))
		root.emit.Batch.Drop(p.author, root.mark)
		p.put(wire.Must(guest.Abort, root.serial))
		p.pause()
		p.left = max(time.Second, p.limit/2)
		p.resume()
	}
}
