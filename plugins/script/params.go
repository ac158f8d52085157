package script

import (
	"errors"
	"fmt"
	"math"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const paramSignature = "param(name string, value setting, ...) shows a slider if low, high and perhaps a step follow, and else a colour picker for an integer " +
	"or a checkbox for a bool. It returns the value, which survives a save. A global that it defines follows the widget, and a last function hears of changes."

// bindParamName is the global that is called in place of z.param in "name := z.param(…)". It gets the
// name first. No script can spell it.
const bindParamName = "(bind param)"

// param is a value that the user can change with a widget. The client remembers what the user chose.
type param struct {
	widget
	value float64
	// global is the slot of the variable that follows it, or 0.
	global int
	// hook hears the widget. Its Value is the script's function, or undefined.
	hook *guest.Hook
}

// widget is what a script has asked for. kind ends the name of the message that shows it.
type widget struct {
	kind                     string
	initial, low, high, step float64
	// whole is true if the script gets integers.
	whole bool
}

// readWidget takes a value and the numbers after it.
func readWidget(a arguments) (widget, error) {
	w := widget{kind: "slider", initial: a.number(0), high: 1}
	switch rest := a[1:]; {
	case len(rest) == 0 && is[*tengo.Bool](a[0]):
		if w.kind = "checkbox"; !a[0].IsFalsy() {
			w.initial = 1
		}
	case len(rest) == 0 && is[*tengo.Int](a[0]):
		w.kind, w.high, w.whole = "picker", 0xffffff, true
	case len(rest) == 1 || len(rest) > 3 || !allNumbers(a):
		return w, errors.New("a slider takes numbers: its value, low, high and perhaps a step")
	case len(rest) > 0:
		if w.low, w.high = rest.number(0), rest.number(1); len(rest) == 3 {
			w.step, w.whole = rest.number(2), is[*tengo.Int](rest[0]) && is[*tengo.Int](rest[2]) && rest.int(2) > 0
		}
	}
	if !(w.low < w.high && w.low <= w.initial && w.initial <= w.high) {
		return w, fmt.Errorf("the value, %v, is not in a range from %v up to %v", w.initial, w.low, w.high)
	}
	return w, nil
}

func (p *param) current() tengo.Object {
	switch {
	case p.kind == "checkbox":
		return newBool(p.value != 0)
	case p.whole:
		return newInt(int(math.Round(p.value)))
	}
	return newFloat(p.value)
}

// param is z.param. Asking again for the same widget only reads it, so a frame hook can.
func (s *scope) param(a arguments) (tengo.Object, error) {
	name, changed := a.text(0), tengo.UndefinedValue
	if last := len(a) - 1; a[last].CanCall() {
		a, changed = a[:last], a[last]
	}
	w, err := readWidget(a[1:])
	if err != nil {
		return nil, err
	}
	p := s.params[name]
	if p == nil {
		p = s.addParam(name)
	}
	if changed != tengo.UndefinedValue {
		p.hook.Value = changed
	}
	if p.widget != w {
		p.widget = w
		err = s.showParam(name, p)
	}
	return p.current(), err
}

// addParam adds one that lasts until the script that is running is loaded again.
func (s *scope) addParam(name string) *param {
	p := &param{}
	s.params[name] = p
	p.hook = s.link.On("widget", func(m wire.Message) {
		if m.Text(0) != name {
			return
		}
		if p.value = m.Float(1); p.global != 0 {
			s.globals.values[p.global] = p.current()
		}
		if f := p.hook.Value.(tengo.Object); f.CanCall() {
			s.callback(f, p.current())
		}
	})
	unload := s.link.On(guest.UnloadEvent, func(wire.Message) {
		delete(s.params, name)
		_ = s.link.Emit(wire.Must("hud.remove", name)) // it fits its format
	})
	p.hook.Value, unload.Value = tengo.UndefinedValue, tengo.UndefinedValue
	return p
}

func (s *scope) showParam(name string, p *param) error {
	p.value = p.initial
	chosen, err := s.query("widget", name)
	if err != nil {
		return err
	}
	if chosen.Text(0) == p.kind {
		p.value = max(p.low, min(chosen.Float(1), p.high))
	}
	args := arguments{newString(name), newString(name), p.current()}
	if p.kind == "slider" {
		args = append(args, newFloat(p.low), newFloat(p.high), newFloat(p.step))
	}
	if err := s.emit("hud."+p.kind, args); err != nil {
		return err
	}
	return s.link.Emit(wire.Must("hud.place", name, "topRight"))
}

func (s *scope) bindParam(args ...tengo.Object) (tengo.Object, error) {
	a := arguments(args)
	value, err := s.z.members["param"].Call(a[1:]...)
	if err == nil {
		s.params[a.text(1)].global = s.globals.slots[a.text(0)]
	}
	return value, err
}
