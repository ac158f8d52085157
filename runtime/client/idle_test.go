package client_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/client"
)

// sleepyDisplay has nothing to draw. A rest in it lasts until Wake.
type sleepyDisplay struct{ resting, woken chan struct{} }

func (d sleepyDisplay) Poll(timeout time.Duration) bool {
	if timeout > 100*time.Millisecond {
		signal(d.resting)
		<-d.woken
	}
	return false
}

func (d sleepyDisplay) Wake()              { signal(d.woken) }
func (sleepyDisplay) Capture(client.Frame) {}
func (sleepyDisplay) Draw() (_, _ bool)    { return false, false }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func TestAnIdleWindowRestsUntilAMessage(t *testing.T) {
	var asked, frames, handledIn atomic.Int64
	const busyFrames = 3
	r := newRig(t, client.Options{}, client.Module{
		Busy:  func() bool { return asked.Add(1) <= busyFrames },
		Frame: func(client.Frame) { frames.Add(1) },
		Handlers: []client.Handler{{Spec: client.Spec{Name: "note", Format: "#"}, Func: func(*client.Call) error {
			handledIn.Store(frames.Load())
			return nil
		}}},
	})
	display := sleepyDisplay{make(chan struct{}, 1), make(chan struct{}, 1)}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		r.Run(ctx, display)
		close(ended)
	}()
	defer func() { stop(); <-ended }()

	select {
	case <-display.resting:
	case <-time.After(zstartest.Patience):
		t.Fatal("it never rested")
	}
	if asked.Load() <= busyFrames {
		t.Error("it rested while a module was busy")
	}
	before := frames.Load()
	if handle(r.primary, "note"); handledIn.Load() <= before {
		t.Error("a message was handled before the clock caught up")
	}
}
