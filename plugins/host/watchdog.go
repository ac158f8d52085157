package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	checkEvery = 250 * time.Millisecond
	// Output is counted in lines of up to lineLength bytes.
	lineLength       = 200
	maxLinesInCall   = 10_000
	maxLinesInSecond = 100_000
)

// outputMeter counts the lines that a guest prints.
type outputMeter struct {
	secondBegan      time.Time
	inSecond, inCall int
}

// add counts a text of some size, and reports whether the guest is still within the limits.
func (o *outputMeter) add(size int) bool {
	if time.Since(o.secondBegan) > time.Second {
		o.secondBegan, o.inSecond = time.Now(), 0
	}
	lines := 1 + size/lineLength
	o.inSecond += lines
	o.inCall += lines
	if o.inCall > maxLinesInCall || o.inSecond > maxLinesInSecond {
		o.inSecond = 0
		return false
	}
	return true
}

// mayPrint counts a line of output, and ends a flood.
func (p *process) mayPrint(m wire.Message) bool {
	if !p.output.add(len(m.Bytes(0))) {
		p.abort(fmt.Errorf("it flooded the console, past the limit of %d lines in a call or %d in a second", maxLinesInCall, maxLinesInSecond))
	}
	return !p.calls.aborted() && !p.stopped()
}

// backgroundMeter measures the work of a guest's goroutines between calls.
type backgroundMeter struct {
	// cpu is the guest's processor time at the last check.
	checked time.Time
	cpu     time.Duration
	// lastIdle is when it was last seen doing nothing between calls.
	lastIdle time.Time
}

// check takes the guest's processor time and the time of its calls since the last check, and returns
// for how long it has been busy between calls. The bar is low because a guest gets little of a busy machine.
func (b *backgroundMeter) check(cpu, inCalls time.Duration) time.Duration {
	now := time.Now()
	elapsed := now.Sub(b.checked)
	outside := elapsed - inCalls
	// Calls with no gaps say nothing: the garbage collector works beside them.
	if working := cpu-b.cpu-inCalls > outside/5 && outside > elapsed/5; !working || b.checked.IsZero() {
		b.lastIdle = now
	}
	b.checked, b.cpu = now, cpu
	return now.Sub(b.lastIdle)
}

func (p *process) busyOutsideCalls() time.Duration {
	if len(p.calls.frames) > 0 && !p.calls.suspended() {
		p.clock.update(p.Process)
	}
	inCalls := p.clock.inCalls
	p.clock.inCalls = 0
	return p.background.check(p.CPU(), inCalls)
}

func (h *Host) startWatchdog() {
	if h.watchdog == nil {
		h.watchdog = time.AfterFunc(checkEvery, func() { h.client.Do(h.check) })
	}
}

// check enforces the limits that no call would notice.
func (h *Host) check() {
	var total int64
	memory := map[*process]int64{}
	for _, p := range slices.Clone(h.guests) {
		if p.busyOutsideCalls() > h.Limits.Busy {
			p.fail(p.place(), fmt.Errorf("it was busy outside any call for longer than the limit of %v", h.Limits.Busy))
			continue
		}
		p.checkBacklog()
		memory[p] = p.Memory()
		total += memory[p]
	}
	if total > h.Limits.TotalMemory {
		largest := slices.MaxFunc(h.guests, func(a, b *process) int { return cmp.Compare(memory[a], memory[b]) })
		largest.fail(largest.place(), fmt.Errorf("it was the largest when all code passed the limit of %d MiB of memory", h.Limits.TotalMemory>>20))
	}
	if h.watchdog = nil; len(h.guests) > 0 {
		h.startWatchdog()
	}
}
