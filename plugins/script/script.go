// Package script runs Tengo in a guest: one lasting scope, in which z is the
// client.
//
// Tengo compiles a whole program and runs it once. To make a scope last, each
// line or script is parsed, rewritten into a function, compiled on its own, and
// then linked to the scope's globals and its pool of constants.
package script

import (
	"io"
	"math/rand/v2"
	"runtime/debug"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Serve runs a script scope for the client at the other end of pipe, until the
// pipe closes.
func Serve(pipe io.ReadWriter) error {
	// Tengo allocates for each sum, and most scopes are small. The sandbox's limit still holds.
	debug.SetGCPercent(400)
	return guest.Serve(pipe, func(link *guest.Link) guest.Program {
		s := newScope(link)
		return guest.Program{Run: s.run, Explain: explainPanic, Abort: s.machines.abort}
	})
}

// scope is one server's scripts and all that they have defined.
type scope struct {
	link     *guest.Link
	globals  *globals
	pool     *pool
	machines *machines
	z        *namespace
	modules  fields
	params   map[string]*param
	seed     int64
	// depth counts the calls from the client that are in progress.
	depth int
}

func newScope(link *guest.Link) *scope {
	s := &scope{link: link, globals: newGlobals(), pool: newPool(), params: map[string]*param{}, seed: 1}
	if !link.Repeatable() {
		s.seed = rand.Int64()
	}
	s.machines = &machines{globals: s.globals, pool: s.pool, cutShort: link.Aborted, stoppedAt: link.StoppedAt}
	s.modules = s.standardModules()
	// As globals, the built-in functions get the same protection as z.
	for _, f := range tengo.GetAllBuiltinFunctions() {
		s.globals.fix(f.Name, takingBuffers(f))
	}
	s.globals.fix(inOrderName, &tengo.UserFunction{Name: "for", Value: inOrder})
	s.globals.fix(bindParamName, &tengo.UserFunction{Name: "z.param", Value: s.bindParam})
	s.z = s.newZ()
	s.globals.fix("z", s.z)
	return s
}

// enter starts a call from the client, and leave ends it.
func (s *scope) enter() {
	if s.depth == 0 && s.pool.untidy() {
		s.collect()
	}
	s.depth++
}

func (s *scope) leave() { s.depth-- }

// collect frees the constants of code that can never run again. It cannot see
// what a running function holds, so none may be running.
func (s *scope) collect() {
	roots := s.globals.inUse()
	for _, hook := range s.link.Hooks() {
		roots = append(roots, hook.Value.(tengo.Object))
	}
	s.pool.collect(roots)
	s.machines.discard()
}

func (s *scope) run(m wire.Message) (taken bool, err error) {
	s.enter()
	defer s.leave()
	switch m.Name() {
	case guest.Ready:
	case guest.CheckScript:
		_, err = newScope(s.link).load(m.Text(0), m.Bytes(1))
	case guest.RunScript:
		s.learnOffers(m, 3)
		err = s.runScript(m.Text(0), m.Bytes(1), m.Text(2))
	case guest.RunLine, guest.EvalLine:
		s.learnOffers(m, 1)
		err = s.runLine(m.Text(0), m.Name() == guest.EvalLine)
	case guest.CallFunction:
		return s.callFunction(wire.Tail(m, m.Text(0), 1))
	default:
		return false, nil
	}
	return true, err
}

// runScript replaces a group's earlier load, unless the script does not compile.
func (s *scope) runScript(name string, text []byte, group string) error {
	main, err := s.load(name, text)
	if err != nil || s.link.Aborted() {
		return err
	}
	s.link.Drop(group)
	s.link.SetGroup(group)
	_, err = s.machines.call(main, nil)
	return err
}

// callFunction calls a global function for a plugin.
func (s *scope) callFunction(m wire.Message) (taken bool, err error) {
	f := s.globals.function(m.Name())
	if _, fromPlugin := f.(*offer); f == nil || fromPlugin {
		return false, nil
	}
	_, err = s.machines.call(f, fit(f, fromMessage(m), &tengo.String{}))
	return true, err
}

// callback runs a handler, a hook or a timer. It reports an error, and then
// returns nil.
func (s *scope) callback(f tengo.Object, args ...tengo.Object) tengo.Object {
	s.enter()
	defer s.leave()
	result, err := s.machines.call(f, fit(f, args, tengo.UndefinedValue))
	if err != nil {
		s.link.Fail(err)
	}
	return result
}

// fit drops the arguments that f has no parameter for, and pads those it lacks.
func fit(f tengo.Object, args []tengo.Object, padding tengo.Object) []tengo.Object {
	compiled, ok := f.(*tengo.CompiledFunction)
	if !ok {
		return args
	}
	want := compiled.NumParameters
	if compiled.VarArgs {
		want = max(want-1, len(args))
	}
	for len(args) < want {
		args = append(args, padding)
	}
	return args[:want]
}
