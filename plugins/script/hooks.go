package script

import (
	"errors"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// handle is what a script gives to z.cancel.
type handle struct {
	tengo.ObjectImpl
	hook *guest.Hook
}

// newHandle also notes the hook's function, so that its constants are kept.
func newHandle(hook *guest.Hook, f tengo.Object) tengo.Object {
	hook.Value = f
	return &handle{hook: hook}
}

func (h *handle) TypeName() string               { return "handle" }
func (h *handle) String() string                 { return "<handle>" }
func (h *handle) Copy() tengo.Object             { return h }
func (h *handle) Equals(other tengo.Object) bool { return other == h }

func (s *scope) defineHooks(z *namespace) {
	z.define("on(name string, f func, ?format string) has f handle each message with a name, whose arguments are checked against a format first.", func(a arguments) (tengo.Object, error) {
		f, format := a[1], "*"
		if len(a) > 2 {
			format = a.text(2)
		}
		hook, err := s.link.Handle(a.text(0), format, func(m wire.Message) { s.callback(f, fromMessage(m)...) })
		if err != nil {
			return nil, err
		}
		return newHandle(hook, f), nil
	})
	z.define("on_unknown(f func) has f(name, args) run for each message with no handler. It returns true to take it.", func(a arguments) (tengo.Object, error) {
		return newHandle(s.link.OnUnknown(func(m wire.Message) bool { return s.offerUnknown(a[0], m) }), a[0]), nil
	})
	s.defineEvent(z, guest.FrameEvent, "has f({number, time, delta}) run about 60 times a second. Times are in seconds.", func(m wire.Message) arguments {
		return record(fields{"number": newInt(m.Int(0)), "time": newFloat(m.Float(1)), "delta": newFloat(m.Float(2))})
	})
	s.defineEvent(z, guest.CommitEvent, "has f() run at the server's next, inside its batch.", func(wire.Message) arguments { return nil })
	s.defineEvent(z, guest.UnloadEvent, "has f() run before the script is loaded again, or its server leaves.", func(wire.Message) arguments { return nil })
	s.defineTimer(z, "after", "has f() run once, so many milliseconds from now.", s.link.After)
	s.defineTimer(z, "every", "has f() run again and again, once a frame at most.", s.link.Every)
	z.define("cancel(handle handle) stops a handler, a hook or a timer.", func(a arguments) (tengo.Object, error) {
		if h, ok := a[0].(*handle); ok {
			h.hook.Cancel()
		}
		return nil, nil
	})
}

// offerUnknown reports whether f took m. One that fails has been reported, and
// counts as having taken it.
func (s *scope) offerUnknown(f tengo.Object, m wire.Message) bool {
	args := fromMessage(m)
	// func(name, args) and func(name, ...args) mean the same.
	if compiled, ok := f.(*tengo.CompiledFunction); !ok || !compiled.VarArgs {
		args = arguments{&tengo.Array{Value: args}}
	}
	taken := s.callback(f, append(arguments{newString(m.Name())}, args...)...)
	return taken == nil || !taken.IsFalsy()
}

// record returns a map as the only argument.
func record(content fields) arguments { return arguments{&tengo.Map{Value: content}} }

// defineEvent adds z.on_EVENT, whose functions get the arguments that read makes.
func (s *scope) defineEvent(z *namespace, event, help string, read func(wire.Message) arguments) {
	z.define("on_"+event+"(f func) "+help, func(a arguments) (tengo.Object, error) {
		return newHandle(s.link.On(event, func(m wire.Message) { s.callback(a[0], read(m)...) }), a[0]), nil
	})
}

func (s *scope) defineTimer(z *namespace, name, help string, start func(seconds float64, f func()) *guest.Hook) {
	z.define(name+"(ms number, f func) "+help, func(a arguments) (tengo.Object, error) {
		if !finite(a.number(0)) {
			return nil, errors.New("the time is not a finite number")
		}
		return newHandle(start(a.number(0)/1000, func() { s.callback(a[1]) }), a[1]), nil
	})
}
