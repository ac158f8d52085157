package host

import "time"

// maxOwed is how many times its limit a call can be given back for a busy machine.
const maxOwed = 3

// callClock times a guest's outermost call. It stands still while the guest waits for an answer
// from other code, except during the calls that are nested in that wait.
type callClock struct {
	limit, left time.Duration
	deadline    time.Time
	// graceUsed is true once the call has had extra time for output that was waiting to be read.
	graceUsed  bool
	starvation starvation
	// listening is true if there is no real call, only output from the guest's goroutines.
	listening bool
	// inCalls adds up the time of real calls. The watchdog resets it.
	inCalls time.Duration
}

// starvation is the part of a call's time that a busy machine has taken. A guest has a low
// priority, so even drawing in software can leave it a tenth of a processor.
type starvation struct {
	// waited and ran are the guest's totals at since, when the call was first seen to be long.
	since       time.Time
	waited, ran time.Duration
	repaid      time.Duration
}

// reset prepares for a new outermost call.
func (c *callClock) reset(limit time.Duration) {
	*c = callClock{limit: limit, left: limit, inCalls: c.inCalls}
}

func (c *callClock) resume() { c.deadline = time.Now().Add(c.left) }

func (c *callClock) pause() {
	left := time.Until(c.deadline)
	if !c.listening {
		c.inCalls += c.left - left
	}
	c.left = left
}

// setLeft gives the running call so much time from now.
func (c *callClock) setLeft(left time.Duration) {
	c.pause()
	c.left = left
	c.resume()
}

// expired reports whether the call has had all its time. It first extends the call where the
// guest is not to blame: the client was slow to read its output, or the machine is busy.
func (c *callClock) expired(guest Process, outputWaiting bool) bool {
	if time.Now().Before(c.deadline) {
		return false
	}
	if outputWaiting && !c.graceUsed {
		c.graceUsed = true
		c.setLeft(c.limit / 8)
		return false
	}
	if owed := c.timeOwed(guest); owed > 0 {
		c.setLeft(owed)
		return false
	}
	return true
}

// update counts the running call so far, and starts to measure its starvation.
func (c *callClock) update(guest Process) {
	c.pause()
	c.resume()
	if c.starvation.since.IsZero() {
		c.starvation = starvation{since: time.Now(), waited: guest.Starved(), ran: guest.CPU()}
	}
}

// timeOwed returns the time that the call has lost to a busy machine and not been given back yet.
func (c *callClock) timeOwed(guest Process) time.Duration {
	s := &c.starvation
	if s.since.IsZero() {
		return 0
	}
	// A guest that keeps a processor busy is not starved, however many threads wait.
	lost := min(guest.Starved()-s.waited, time.Since(s.since)-(guest.CPU()-s.ran), maxOwed*c.limit)
	owed := lost - s.repaid
	if owed < c.limit/20 {
		return 0
	}
	s.repaid = lost
	return owed
}
