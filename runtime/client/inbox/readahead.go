package inbox

import (
	"context"
	"errors"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// maxReadAhead is how many bytes of messages may wait. Each counts for itemOverhead more than its size.
	maxReadAhead = 16 << 20
	itemOverhead = 256
)

// Monitor is the lock that guards an inbox; see client.Monitor.
type Monitor interface {
	Go(func())
	Do(func())
	WaitFor(done func() bool)
	Wake()
}

// readAhead is the state of an inbox that a goroutine of its own fills.
type readAhead struct {
	monitor Monitor
	// bytes is the size of the messages that wait.
	bytes int
	// newest has, for each of their names, the position of the last. chosen has that of the
	// message that the ones before it are being skipped for.
	newest, chosen map[string]int
}

// ReadsAhead reports whether ReadAhead has been called.
func (in *Inbox) ReadsAhead() bool { return in.ahead != nil }

// ReadAhead starts to read messages while earlier ones are being handled, up to a limit and until
// ctx ends. That costs a copy of each, and lets Peek and Stale see all that the server has sent.
// It must be called only once. Like Peek, it ends the validity of the current message.
func (in *Inbox) ReadAhead(ctx context.Context, monitor Monitor) {
	a := &readAhead{monitor: monitor, newest: map[string]int{}, chosen: map[string]int{}}
	in.ahead = a
	for i, waiting := range in.early {
		a.add(waiting, in.position+1+i)
	}
	monitor.Go(func() {
		defer context.AfterFunc(ctx, func() { monitor.Do(monitor.Wake) })()
		defer monitor.Wake()
		for !in.endIsQueued() {
			if a.bytes >= maxReadAhead || !in.reader.Ready() {
				monitor.Wake() // what follows may wait
				monitor.WaitFor(func() bool { return a.bytes < maxReadAhead || ctx.Err() != nil })
			}
			next := item{err: ctx.Err()}
			if next.err == nil {
				next = in.readCopy()
			}
			in.early = append(in.early, next)
			a.add(next, in.position+len(in.early))
		}
	})
}

// endIsQueued reports whether the last item that waits is the end of the stream.
func (in *Inbox) endIsQueued() bool {
	if len(in.early) == 0 {
		return false
	}
	err := in.early[len(in.early)-1].err
	_, recoverable := errors.AsType[*wire.SyntaxError](err)
	return err != nil && !recoverable
}

func (a *readAhead) add(it item, position int) {
	a.bytes += wire.Size(it.message) + itemOverhead
	a.newest[it.message.Name()] = position
}

func (a *readAhead) remove(it item, position int) {
	full := a.bytes >= maxReadAhead
	if a.bytes -= wire.Size(it.message) + itemOverhead; full && a.bytes < maxReadAhead {
		a.monitor.Wake()
	}
	if name := it.message.Name(); a.newest[name] == position {
		delete(a.newest, name)
	}
}

// awaitEarly waits until the goroutine has read a message.
func (in *Inbox) awaitEarly() {
	if len(in.early) == 0 {
		start := time.Now()
		in.ahead.monitor.WaitFor(func() bool { return len(in.early) > 0 })
		in.waited += time.Since(start)
	}
}

// Stale reports whether the current message, which has this name, should be skipped for a later one
// with the same name that has arrived. That later one is never stale itself, so that even a flood
// has some of its messages handled. It needs ReadAhead.
func (in *Inbox) Stale(name string) bool {
	a := in.ahead
	chosen := a.chosen[name]
	if chosen < in.position {
		chosen = a.newest[name]
	}
	if chosen <= in.position {
		delete(a.chosen, name)
		return false
	}
	a.chosen[name] = chosen
	return true
}
