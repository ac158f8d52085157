package host

import (
	"fmt"
	"time"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// deadline returns when the outermost call runs out of time. If it has, the call is cut short,
// or else the error says why the guest must be stopped.
func (p *process) deadline() (time.Time, error) {
	if p.clock.expired(p.Process, p.pipe.hasBytes()) {
		if !p.engine.SurvivesAbort || p.calls.aborted {
			return time.Time{}, fmt.Errorf("one call took longer than the limit of %v", p.clock.limit)
		}
		p.abort(fmt.Errorf("the call took longer than the limit of %v, and was cut short", p.clock.limit))
	}
	return p.clock.deadline, nil
}

// abort ends the outermost call. A guest that survives that loses the call alone, and any other is stopped.
func (p *process) abort(cause error) {
	outermost := p.calls.frames[0]
	switch {
	case !p.engine.SurvivesAbort:
		p.fail(outermost.at, cause)
	case !p.calls.aborted:
		p.calls.aborted = true
		outermost.at.Report(fmt.Errorf("%s: %w", p.name, cause))
		outermost.emit.Batch.Drop(p.author, outermost.mark)
		p.write(wire.Must(guest.Abort, outermost.serial))
		p.clock.setLeft(max(time.Second, p.clock.limit/2))
	}
}
