package host

import (
	"errors"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// recallAfter is how long a call waits behind those that were sent ahead.
	recallAfter = 20 * time.Millisecond
	// maxListen is how long the output of a guest's goroutines is applied at a stretch.
	maxListen = 4 * time.Millisecond
)

// callStack decides who talks to a guest. A call starts when the guest is idle, or, if it comes
// from other code, also while the guest is suspended. The newest call can then always go on, so
// guests that call each other cannot deadlock.
type callStack struct {
	// frames are the calls whose output is being read, outermost first.
	frames []*callFrame
	// waiting are the calls that have not been sent yet, oldest first.
	waiting    []*callFrame
	lastSerial int
	abort      abortState
}

func (s *callStack) aborted() bool { return s.abort != notAborted }

func (s *callStack) top() *callFrame { return s.frames[len(s.frames)-1] }

// suspended reports whether the guest waits for an answer that may take a while.
func (s *callStack) suspended() bool { return len(s.frames) > 0 && s.top().suspended }

// callFrame is one call, as the client sees it.
type callFrame struct {
	serial int
	// emit is for the messages that the code emits.
	emit client.Call
	// at is where errors in the code are reported.
	at client.Place
	// mark is where the call's changes start in its batch.
	mark stage.Mark
	// timeFactor multiplies the limit on the call's time.
	timeFactor time.Duration
	// imports is nil unless the call runs a script.
	imports *imports
	// inbox is not nil if a live server's later messages can pile up behind the call.
	inbox *inbox.Inbox
	// report is the text that the call asked the guest for.
	report    string
	suspended bool
	// skipped is true if the guest ended the call without running it.
	skipped bool
}

// newFrame prepares a call that takes c's place in its batch.
func (p *process) newFrame(c *client.Call) *callFrame {
	f := &callFrame{at: c.Place, mark: c.Batch.Mark(), timeFactor: 1, inbox: liveInbox(c), emit: client.Call{
		Place: client.Place{Client: p.client, Server: p.owner, Source: p.name},
		Batch: c.Batch, Author: p.author, Bundle: p.bundle, Base: p.base, Depth: c.Depth + 1,
	}}
	// No server is told what goes wrong in the user's code, or on the user's console.
	if user := p.client.User(); p.owner == user || c.Server == user {
		f.at.Server, f.emit.Quiet = user, true
	}
	if c.Author != 0 {
		f.at.Source = ""
	}
	return f
}

// idle reports whether the guest has no call to answer.
func (p *process) idle() bool { return len(p.calls.frames) == 0 && len(p.ahead.sent) == 0 }

// notify makes a call in c's place, and reports its error.
func (p *process) notify(c *client.Call, kind guest.Kind, m wire.Message) (taken bool) {
	f := p.newFrame(c)
	taken, err := p.call(f, kind, m)
	if err != nil {
		f.at.Report(err)
	}
	return taken
}

// call makes one call and applies what it does. The error is the one that the guest ended it
// with. If the guest itself fails, that is reported and the guest is stopped.
func (p *process) call(f *callFrame, kind guest.Kind, m wire.Message) (taken bool, err error) {
	if !p.begin(f, kind, m) {
		return false, nil
	}
	return p.finish(f)
}

// begin waits for a turn, and sends a call. It reports whether it did.
func (p *process) begin(f *callFrame, kind guest.Kind, m wire.Message) bool {
	calls, fromCode := &p.calls, f.emit.Depth > 1
	calls.waiting = append(calls.waiting, f)
	turn := func() bool { return p.stopped() || p.idle() && calls.waiting[0] == f || fromCode && calls.suspended() }
	if len(p.ahead.sent) > 0 && !p.client.WaitUntil(time.Now().Add(recallAfter), turn) {
		p.recall()
	}
	p.client.WaitFor(turn)
	calls.waiting = slices.DeleteFunc(calls.waiting, func(other *callFrame) bool { return other == f })
	if p.stopped() || calls.suspended() && calls.aborted() {
		return false
	}
	order := guest.Alone
	if calls.suspended() {
		order = guest.Nested
	}
	f.mark = f.emit.Batch.Mark()
	f.serial = p.send(kind, order, m)
	return true
}

func (p *process) send(kind guest.Kind, order guest.Order, m wire.Message) (serial int) {
	p.calls.lastSerial++
	p.pipe.expected.Store(true)
	p.write(wire.Must(guest.Call, p.calls.lastSerial, kind, order, p.now()), m)
	return p.calls.lastSerial
}

// finish applies the output of the oldest call that has been sent, or of a nested one.
func (p *process) finish(f *callFrame) (taken bool, err error) {
	p.push(f)
	defer p.pop()
	p.awaitBegin(f)
	for {
		m, ok := p.read(f.at)
		if ok && m.Name() == guest.Done && p.calls.abort == awaitingStack {
			p.reportTimeout("")
		}
		switch {
		case p.stopped():
			// Half of what a call meant to do is worse than none.
			f.emit.Batch.Drop(p.author, f.mark)
			return true, nil
		case m.Name() == guest.Done:
			if m.Len() > 1 {
				err = errors.New(m.Text(1))
			}
			f.skipped = guest.Outcome(m.Int(0)) == guest.Skipped
			return guest.Outcome(m.Int(0)) == guest.Taken, err
		default:
			p.dispatch(f, m)
		}
	}
}

// awaitBegin reads up to the start of a call. What comes before an outermost call is from the
// guest's goroutines, and gets a batch of its own.
func (p *process) awaitBegin(f *callFrame) {
	before := f
	for {
		m, ok := p.read(f.at)
		if !ok || m.Name() == guest.Begin {
			break
		}
		if before == f && len(p.calls.frames) == 1 {
			before = p.newFrame(p.owner.NewCall(""))
			p.calls.frames[0] = before
		}
		p.dispatch(before, m)
	}
	if before != f {
		p.calls.frames[0] = f
		p.commitUnlessStopped(&before.emit)
	}
}

// listen applies what the guest's goroutines have said between calls.
func (p *process) listen() {
	if p.stopped() || !p.idle() || len(p.calls.waiting) > 0 || !p.pipe.readable() {
		return
	}
	f := p.newFrame(p.owner.NewCall(""))
	p.pipe.expected.Store(true)
	p.push(f)
	p.clock.listening = true
	for end := time.Now().Add(maxListen); p.pipe.readable() && time.Now().Before(end); {
		m, ok := p.read(f.at)
		if !ok {
			break
		}
		p.dispatch(f, m)
	}
	if p.calls.abort == awaitingStack {
		p.reportTimeout("")
	}
	p.commitUnlessStopped(&f.emit)
	p.pop()
}

func (p *process) commitUnlessStopped(c *client.Call) {
	if p.stopped() {
		c.Discard()
	} else {
		c.Commit()
	}
}

func (p *process) push(f *callFrame) {
	if len(p.calls.frames) == 0 {
		p.clock.reset(p.host.Limits.Call * f.timeFactor)
		p.calls.abort, p.output.inCall = notAborted, 0
	}
	p.calls.frames = append(p.calls.frames, f)
	p.clock.resume()
}

func (p *process) pop() {
	p.clock.pause()
	p.ids.noteBatch(p.calls.top().emit.Batch)
	p.calls.frames = p.calls.frames[:len(p.calls.frames)-1]
	if p.idle() {
		p.pipe.expected.Store(false)
		if !p.stopped() && p.pipe.readable() {
			p.client.Go(p.listen)
		}
	}
	p.client.Wake()
}
