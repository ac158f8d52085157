// Package budget bounds the memory that loads take while they download and decode.
//
// A load does not know its needs in advance, so loads that each waited for the others'
// memory could all be stuck. Therefore one at a time may overdraw the pool, as far as
// the limits on a single file allow, and the others wait for room or for that turn.
package budget

import (
	"context"
	"sync"
)

// small is how much any load may take without waiting, so that a large one does not
// hold up many little ones.
const small = 1 << 20

// Pool is memory that loads share. Its methods may be called from any goroutine.
type Pool struct {
	mu   sync.Mutex
	free int64
	// overdrawn is the one account that does not wait, or nil.
	overdrawn *account
	// released is closed, and replaced, whenever an account ends.
	released chan struct{}
}

type account struct {
	pool *Pool
	// taken is all that it has asked for, and drawn the part of that from the pool.
	taken, drawn int64
}

type key struct{}

// New returns a pool of some bytes.
func New(bytes int64) *Pool { return &Pool{free: bytes, released: make(chan struct{})} }

// Open returns the context for one load. release gives back all that was taken with it.
func (p *Pool) Open(ctx context.Context) (_ context.Context, release func()) {
	a := &account{pool: p}
	return context.WithValue(ctx, key{}, a), func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.free, a.drawn = p.free+a.drawn, 0
		if p.overdrawn == a {
			p.overdrawn = nil
		}
		close(p.released)
		p.released = make(chan struct{})
	}
}

// Take counts bytes that a load is about to use, and waits until it may. It fails only
// if ctx ends. With a context that is not from Open, it does nothing.
func Take(ctx context.Context, bytes int64) error {
	for {
		released := take(ctx, bytes)
		if released == nil {
			return nil
		}
		select {
		case <-released:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// TryTake is Take, but returns false where that would wait.
func TryTake(ctx context.Context, bytes int64) bool { return take(ctx, bytes) == nil }

// take returns nil, or else a channel that says when to try again.
func take(ctx context.Context, bytes int64) <-chan struct{} {
	a, ok := ctx.Value(key{}).(*account)
	if !ok {
		return nil
	}
	p := a.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case a.taken+bytes <= small || p.overdrawn == a:
	case bytes <= p.free:
		p.free, a.drawn = p.free-bytes, a.drawn+bytes
	case p.overdrawn == nil:
		p.overdrawn = a
	default:
		return p.released
	}
	a.taken += bytes
	return nil
}

// Overdrawn reports whether others may be waiting for this load's memory. It must then
// not wait for anything that they hold.
func Overdrawn(ctx context.Context) bool {
	a, ok := ctx.Value(key{}).(*account)
	if !ok {
		return false
	}
	a.pool.mu.Lock()
	defer a.pool.mu.Unlock()
	return a.pool.overdrawn == a
}
