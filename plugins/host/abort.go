package host

import (
	"errors"
	"fmt"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// abortState says whether a guest's outermost call has been cut short. A call that runs out of
// time goes through all three, and one that passes another limit goes straight to the last.
type abortState int

const (
	notAborted abortState = iota
	// awaitingStack lasts until the guest has said where the call was, or the call has ended.
	awaitingStack
	abortReported
)

// deadline returns when the outermost call runs out of time. If it has, the call is cut short.
// The error says why the guest must be stopped, if it does not even react to that.
func (p *process) deadline() (time.Time, error) {
	if p.clock.expired(p.Process, p.pipe.hasBytes()) {
		if p.calls.aborted() {
			return time.Time{}, errors.New(p.tooLong())
		}
		p.cutShort(awaitingStack)
	}
	return p.clock.deadline, nil
}

func (p *process) tooLong() string {
	return fmt.Sprintf("one call took longer than the limit of %v", p.clock.limit)
}

// reportTimeout reports a call that has run out of time, with the lines that say where it was.
func (p *process) reportTimeout(stack string) {
	p.calls.abort = abortReported
	outermost := p.calls.frames[0]
	if !p.engine.SurvivesAbort {
		p.fail(outermost.at, errors.New(p.tooLong()+stack))
		return
	}
	cause := fmt.Sprintf("%s: the call took longer than the limit of %v, and was cut short", p.name, p.clock.limit)
	err := errors.New(cause + stack)
	if outermost.imports.anyForeign() { // the stack has the names of their imports
		err = client.Private(err, cause)
	}
	outermost.at.Report(err)
}

// abort ends the outermost call. A guest that survives that loses the call alone, and any other is stopped.
func (p *process) abort(cause error) {
	outermost := p.calls.frames[0]
	switch {
	case !p.engine.SurvivesAbort:
		p.fail(outermost.at, cause)
	case !p.calls.aborted():
		outermost.at.Report(fmt.Errorf("%s: %w", p.name, cause))
		p.cutShort(abortReported)
	}
}

// cutShort drops the changes of the outermost call, and gives the guest a little time to end it.
func (p *process) cutShort(state abortState) {
	p.calls.abort = state
	outermost := p.calls.frames[0]
	outermost.emit.Batch.Drop(p.author, outermost.mark)
	p.write(wire.Must(guest.Abort, outermost.serial))
	p.clock.setLeft(max(time.Second, p.clock.limit/2))
}
