package client

import (
	"sync"
	"time"
)

// Monitor is the client's one lock, with a way to wait for changes under it.
type Monitor struct {
	mu      sync.Mutex
	changed sync.Cond
	// clock tells the time. Nothing else in this package reads the system's.
	clock func() time.Time
	// interrupt, if not nil, ends the wait of an idle window.
	interrupt func()
	// waits counts the calls that may have released the lock, so that Call.Handle can
	// tell when a handler without the Waits flag has made one.
	waits uint
}

// Do runs f with the lock held. The caller must not hold it.
func (m *Monitor) Do(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

// Go runs f with the lock held, in a new goroutine. It needs no lock.
func (m *Monitor) Go(f func()) { go m.Do(f) }

// Unlocked releases the lock while f runs. Anything may have changed after it.
func (m *Monitor) Unlocked(f func()) {
	m.waits++
	m.mu.Unlock()
	defer m.mu.Lock()
	f()
}

// WaitFor releases the lock until done reports true. Whoever makes it so calls Wake.
func (m *Monitor) WaitFor(done func() bool) {
	m.waits++
	for !done() {
		m.changed.Wait()
	}
}

// WaitUntil is WaitFor with a deadline. It reports whether done came true.
func (m *Monitor) WaitUntil(deadline time.Time, done func() bool) bool {
	return m.waitAtMost(deadline.Sub(m.clock()), done)
}

func (m *Monitor) waitAtMost(timeout time.Duration, done func() bool) bool {
	m.waits++
	if done() {
		return true
	}
	late := false
	timer := time.AfterFunc(timeout, func() {
		m.Do(func() { late = true; m.Wake() })
	})
	defer timer.Stop()
	m.WaitFor(func() bool { return late || done() })
	return done()
}

// Wake rechecks the condition of every WaitFor, and interrupts an idle window's Poll.
func (m *Monitor) Wake() {
	m.changed.Broadcast()
	if m.interrupt != nil {
		m.interrupt()
	}
}
