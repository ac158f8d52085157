package script

import (
	"errors"
	"fmt"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/wire"
)

// newZ returns z, which is all that a script can do to the world.
func (s *scope) newZ() *namespace {
	z := newNamespace("z")
	for _, spec := range s.link.Specs() {
		if !spec.ServerOnly {
			z.set(spec.Name, &tengo.UserFunction{Name: "z." + spec.Name, Value: func(args ...tengo.Object) (tengo.Object, error) {
				return nil, s.emit(spec.Name, args)
			}})
		}
	}
	s.defineFunctions(z)
	return z
}

// defineFunctions adds all that is not a message. Only calling them needs a scope that is running.
func (s *scope) defineFunctions(z *namespace) {
	z.define("emit(name string, ...) applies any message as if the server had sent it, so it may reach a handler.", func(a arguments) (tengo.Object, error) {
		return nil, s.emit(a.text(0), a[1:])
	})
	z.define("send(name string, ...) sends a message to the server.", sending(func(m wire.Message) { s.link.Send(m) }))
	z.define("send_unreliable(name string, ...) sends one that may be lost, and never waits for a lost one.", sending(func(m wire.Message) { s.link.SendUnreliable(m) }))
	z.define("call(name string, ...) calls a function that a plugin offers, and returns whether there is one.", func(a arguments) (tengo.Object, error) {
		offered, err := s.invoke(a.text(0), a[1:])
		return newBool(offered), err
	})
	z.define("id() returns a private ID, which is negative and serves in every ID space.", func(arguments) (tengo.Object, error) {
		id, err := s.link.NewID()
		return newInt(id), err
	})
	z.define("now() returns the time of the latest frame, in seconds.", func(arguments) (tengo.Object, error) { return newFloat(s.link.Now()), nil })
	z.define("log(...) adds a line to the console.", printing(s.link.Log))
	z.define("report(...) reports an error to the user and the server, and goes on.", printing(func(text string) { s.link.Fail(errors.New(text)) }))
	s.defineHooks(z)
	s.defineEvents(z)
	s.defineQueries(z)
	s.defineRandom(z)
	defineColors(z)
	defineNumbers(z)
	defineVectors(z)
	z.define(neighborsSignature, findNeighbors)
	z.define(bufferSignature, newBuffer)
	z.define(storeSignature, s.store)
	z.define(paramSignature, s.param)
}

// sending returns a function that passes its arguments on as a message.
func sending(send func(wire.Message)) native {
	return func(a arguments) (tengo.Object, error) {
		m, err := toMessage(a.text(0), a[1:])
		if err == nil {
			send(m)
		}
		return nil, err
	}
}

// printing returns a function that passes its arguments on as one line of text.
func printing(show func(text string)) native {
	return func(a arguments) (tengo.Object, error) {
		text, err := display(" ", a...)
		if err == nil {
			show(text)
		}
		return nil, err
	}
}

func (s *scope) emit(name string, args []tengo.Object) error {
	m, err := toMessage(name, args)
	if err != nil {
		return err
	}
	return s.link.Emit(m)
}

func (s *scope) invoke(name string, args []tengo.Object) (offered bool, err error) {
	m, err := toMessage(name, args)
	return err == nil && s.link.Invoke(m), err
}

// offer is a plugin's function as a global.
type offer struct{ tengo.UserFunction }

// learnOffers makes a global of each name that plugins offer, from m's argument
// first on, unless there is one already.
func (s *scope) learnOffers(m wire.Message, first int) {
	for i := first; i < m.Len(); i++ {
		name := m.Text(i)
		if _, known := s.globals.slots[name]; known || !isName(name) {
			continue
		}
		// If the scope is full, z.call still reaches it.
		_ = s.declare(&offer{tengo.UserFunction{Name: name, Value: func(args ...tengo.Object) (tengo.Object, error) {
			offered, err := s.invoke(name, args)
			if err == nil && !offered {
				err = fmt.Errorf("no plugin offers %s any more", name)
			}
			return nil, err
		}}}, name)
	}
}
