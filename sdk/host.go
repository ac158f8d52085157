// Package sdk is what a zstar plugin imports. A plugin is a Go package with one
// function that the client calls when it is loaded:
//
//	func Init(h *sdk.Host) error {
//		h.Handle("hop", "if", func(m sdk.Message) {
//			h.Object(m.Int(0), 1, sdk.Pose{Y: m.Float(1)})
//			h.Send("hopped", m.Int(0))
//		})
//		return nil
//	}
//
// Handlers, hooks and timers run one at a time, so they need no locks. What a
// handler changes takes its message's place in the server's batch. What a hook or
// a timer changes is shown whole in the next frame.
//
// Host's methods return no errors. A mistake, such as a message with the wrong
// arguments, is shown in the console and sent to the server, and the plugin goes on.
package sdk

import (
	"fmt"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Host is a plugin's link to the client. Goroutines may use it too.
type Host guest.Opaque

// link is no method, since the type information that plugins are checked against lists those.
func link(h *Host) *guest.Link { return (*guest.Opaque)(h).Link() }

func (h *Host) report(err error) {
	if err != nil {
		fail(h, err) // apart, so that this is inlined
	}
}

func fail(h *Host, err error) { link(h).Fail(link(h).Explain(err)) }

// Hook is a handler, a hook or a timer that has been registered.
type Hook struct{ hook interface{ Cancel() } }

// registered returns a new hook, or reports why there is none.
func registered(h *Host, hook *guest.Hook, err error) Hook {
	if h.report(err); err != nil {
		return Hook{}
	}
	return Hook{hook}
}

// Cancel stops it from running again. The zero Hook does nothing.
func (k Hook) Cancel() {
	if k.hook != nil {
		k.hook.Cancel()
	}
}

// Frame is one tick of the client's clock.
type Frame struct {
	// Number counts from 1.
	Number int
	// Time is in seconds since the client started, and Delta since this plugin's
	// previous frame.
	Time, Delta float64
}

// Handle has f handle the messages with a name. It is only called with arguments
// that fit the format: a letter for each of them, out of i (integer), f (number),
// s (string), b (bytes), [ni and [nf (arrays). Those after a ? may be left out, a
// last * allows any more, and # alone means none.
//
// A name has one owner. The client's own messages cannot be handled.
func (h *Host) Handle(name, format string, f func(m Message)) Hook {
	hook, err := link(h).Handle(name, format, f)
	return registered(h, hook, err)
}

// HandleLatest is Handle for a message that makes all earlier ones with its name
// stale, such as a snapshot of the whole game. When the client has fallen behind a
// live server, it skips a message if a later one with the name has arrived. Those
// that f does get keep their place in the server's order. Nothing is skipped in a
// world file, a recording or a plugintest.
func (h *Host) HandleLatest(name, format string, f func(m Message)) Hook {
	hook, err := link(h).HandleLatest(name, format, f)
	return registered(h, hook, err)
}

// HandleUnknown offers f every message that has no handler. It says whether it
// took it.
func (h *Host) HandleUnknown(f func(m Message) bool) Hook { return Hook{link(h).OnUnknown(f)} }

// OnFrame has f run about 60 times a second.
func (h *Host) OnFrame(f func(Frame)) Hook {
	return h.on(guest.FrameEvent, func(m Message) { f(Frame{m.Int(0), m.Float(1), m.Float(2)}) })
}

// OnCommit has f run at each of the server's next messages, inside its batch.
func (h *Host) OnCommit(f func()) Hook { return h.on(guest.CommitEvent, func(Message) { f() }) }

// OnUnload has f run before the plugin is replaced or its server leaves. It can
// still Send.
func (h *Host) OnUnload(f func()) Hook { return h.on(guest.UnloadEvent, func(Message) { f() }) }

func (h *Host) on(event string, f func(Message)) Hook { return Hook{link(h).On(event, f)} }

// After runs f once, in the first frame that is d from now or later.
func (h *Host) After(d time.Duration, f func()) Hook { return Hook{link(h).After(d.Seconds(), f)} }

// Every runs f each time that d has passed, and once a frame at most.
func (h *Host) Every(d time.Duration, f func()) Hook { return Hook{link(h).Every(d.Seconds(), f)} }

// Now returns the Time of the latest frame.
func (h *Host) Now() float64 { return link(h).Now() }

// Emit applies a message as if the server had sent it, so it may reach another
// handler. It cannot be next, hold, client.sync or a new base.
//
// The arguments are numbers, bools, strings, []byte, and arrays: a slice of
// numbers, a Vec3, Pose or Quat, or a slice of those. A Message stands for all of
// its arguments.
func (h *Host) Emit(name string, args ...any) { emit(h, wire.Build(name).Values(args...)) }

func emit(h *Host, b *wire.Builder) { h.report(b.Use(link(h).Emit)) }

// Send sends a message to the plugin's server. The arguments are as for Emit.
func (h *Host) Send(name string, args ...any) {
	m, err := wire.New(name, args...)
	if h.report(err); err == nil {
		link(h).Send(m)
	}
}

// SendUnreliable is Send for a message that a later one makes needless. Over QUIC it may be
// lost, and never waits for a lost one. Those that arrive keep their order.
func (h *Host) SendUnreliable(name string, args ...any) {
	m, err := wire.New(name, args...)
	if h.report(err); err == nil {
		link(h).SendUnreliable(m)
	}
}

// Store keeps a value between visits, for this world's origin alone. An empty one deletes the key.
func (h *Host) Store(key string, value []byte) { h.ClientStore(key, value) }

// NewID returns an ID that no server or other code uses. It serves in every ID
// space, and what it names is removed when the plugin unloads.
func (h *Host) NewID() int {
	id, err := link(h).NewID()
	if err != nil {
		panic(err)
	}
	return id
}

// Log adds a line to the console, formatted as by fmt.Println, which also works.
func (h *Host) Log(args ...any) { link(h).Log(strings.TrimSuffix(fmt.Sprintln(args...), "\n")) }

// Logf is Log with the formatting of fmt.Printf.
func (h *Host) Logf(format string, args ...any) {
	link(h).Log(strings.TrimSuffix(fmt.Sprintf(format, args...), "\n"))
}

// Errorf reports an error to the user and the server, and returns.
func (h *Host) Errorf(format string, args ...any) { link(h).Fail(fmt.Errorf(format, args...)) }

// Offer makes f a function that the server's scripts can call by name, with
// arguments that fit a format as for Handle. It returns nothing to them.
func (h *Host) Offer(name, format string, f func(m Message)) Hook {
	hook, err := link(h).Offer(name, format, f)
	return registered(h, hook, err)
}

// CallScript calls a global function in the server's script scope, and reports
// whether there is one. Its result is dropped. Parameters that are left over get
// "", and surplus arguments are dropped.
func (h *Host) CallScript(name string, args ...any) bool {
	m, err := wire.New(name, args...)
	h.report(err)
	return err == nil && link(h).CallFunction(m)
}
