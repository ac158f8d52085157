// Package controls registers controlDef, turns the user's input into control
// messages, and passes that input on to the primary's code. Like the client's,
// its methods need the client's lock.
package controls

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

const (
	maxControls = 1024
	// maxName and maxDescription are in bytes.
	maxName        = 200
	maxDescription = 1000
)

// Control is something that a world lets the user do.
type Control struct {
	// Name and Description are untrusted.
	Name, Description string
	ID, Min, Max      int
	// Continuous is false for a one-shot control.
	Continuous bool
	Bindings   []settings.Binding

	// suggested are the inputs that its world would like it to have.
	suggested []settings.Binding
	server    *client.Server
	// level is what the inputs last came to: a value, or for a one-shot control
	// a direction.
	level int
}

// Controls are the current controls and the state of what drives them.
type Controls struct {
	client   *client.Client
	view     *view.View
	settings *settings.Settings

	// list is in the order of definition.
	list []*Control
	// bound holds every input in use. It is nil when the bindings are out of date.
	bound map[string]bool
	// looking is what mouseLooks said when the bindings were made.
	looking bool
	// CodeLooks reports whether code turns the view with the mouse, and aiming is what it said then.
	CodeLooks func() bool
	aiming    bool
	devices
}

// Add registers controlDef and adds the layer that takes input.
func Add(c *client.Client, v *view.View, s *settings.Settings) *Controls {
	cs := &Controls{client: c, view: v, settings: s, CodeLooks: func() bool { return false }, devices: devices{axes: map[string]float64{}}}
	v.Camera.Sensitivity = s.Sensitivity
	c.Add(client.Module{
		Handlers: []client.Handler{{Func: cs.define, Spec: client.Spec{
			Name: "controlDef", Format: "ssiiii", Args: "name description id min max kind", Flags: client.PrimaryOnly,
			Help: "defines a control, which gets a key at once and is answered with `control id value`. " +
				"Kind 0 is one-shot and sends max on a press; kind 1 is continuous and sends each change.",
		}}, {Func: cs.suggest, Spec: client.Spec{
			Name: "client.bind", Format: "ss", Args: "control inputs", Flags: client.PrimaryOnly,
			Help: "suggests a control's [inputs](controls.md), such as `space pad.a` or `-q e`. The user's own bindings win.",
		}}},
		Events:  []*client.Event{keyEvent, mouseEvent, lookEvent, gamepadEvent, controlEvent},
		Notices: []*client.Spec{controlNotice, chatNotice},
		Frame:   cs.frame, Leave: cs.leave, Dump: cs.dump,
	})
	v.Add(view.Layer{Level: view.Controls, Handle: cs.handle, Captures: cs.captures, Wants: cs.wants})
	return cs
}

func (cs *Controls) define(c *client.Call) error {
	control := &Control{
		Name: c.Text(0), Description: c.Text(1), ID: c.Int(2), Min: c.Int(3), Max: c.Int(4),
		Continuous: c.Int(5) == 1, server: c.Server,
	}
	i := slices.IndexFunc(cs.list, func(old *Control) bool { return old.Name == control.Name })
	switch {
	case control.Name == "":
		return errors.New("the name is empty")
	case len(control.Name) > maxName || len(control.Description) > maxDescription:
		return fmt.Errorf("more than the limit of %d bytes in a name or %d in a description", maxName, maxDescription)
	case control.Min > control.Max:
		return fmt.Errorf("min must not be above max, and %d is above %d", control.Min, control.Max)
	case c.Int(5) != 0 && c.Int(5) != 1:
		return fmt.Errorf("the type is 0 (one-shot) or 1 (continuous), not %d", c.Int(5))
	case i < 0 && len(cs.list) == maxControls:
		return fmt.Errorf("more than the limit of %d controls", maxControls)
	case c.Server.Leaving():
		return nil
	}
	if control.Continuous {
		control.level = control.rest()
	}
	if cs.bound = nil; i < 0 {
		cs.list = append(cs.list, control)
		return nil
	}
	if old := cs.list[i]; old.ID == control.ID && old.Continuous == control.Continuous {
		control.level = old.level // it may be held
	}
	control.suggested = cs.list[i].suggested
	cs.list[i] = control
	return nil
}

func (cs *Controls) leave(s *client.Server) {
	cs.list = slices.DeleteFunc(cs.list, func(c *Control) bool { return c.server == s })
	cs.bound = nil
}

func (cs *Controls) dump(d map[string]any) {
	all := map[string]map[string]int{}
	for _, c := range cs.list {
		all[c.Name] = map[string]int{"id": c.ID, "min": c.Min, "max": c.Max, "type": flag(c.Continuous)}
	}
	d["controls"] = all
}

// List returns the controls in the order of their definition, for reading only.
func (cs *Controls) List() []*Control {
	cs.assign()
	return cs.list
}

// Find returns the control with a name, or else with that ID.
func (cs *Controls) Find(name string) (*Control, error) {
	var names []string
	var numbered *Control
	for _, c := range cs.List() {
		if c.Name == name {
			return c, nil
		}
		if strconv.Itoa(c.ID) == name {
			numbered = c
		}
		names = append(names, c.Name)
	}
	if numbered != nil {
		return numbered, nil
	}
	if nearest := client.Nearest(name, names); nearest != "" {
		return nil, fmt.Errorf("this world has no control %q; the nearest is %s", name, nearest)
	}
	return nil, fmt.Errorf("this world has no control %q", name)
}

// Send sends one value of a control, whatever its inputs are doing.
func (cs *Controls) Send(c *Control, value int) error {
	if value < c.Min || value > c.Max {
		return fmt.Errorf("%s goes from %d to %d, which %d is outside", c.Name, c.Min, c.Max, value)
	}
	cs.send(c, value)
	return nil
}

func (cs *Controls) send(c *Control, value int) {
	cs.client.Primary().Send(controlNotice.New(c.ID, value))
	cs.raise(controlEvent, c.Name, c.ID, value)
}

// update sends whatever the state of the inputs has changed.
func (cs *Controls) update() {
	for _, c := range cs.List() {
		deflection := cs.drive(c)
		if c.Continuous {
			if value := c.scale(deflection); value != c.level {
				c.level = value
				cs.send(c, value)
			}
			continue
		}
		// A trigger that trembles half-way must not fire again and again.
		if c.level != 0 && deflection*float64(c.level) > 0.3 {
			continue
		}
		if c.level = int(math.Round(deflection)); c.level != 0 {
			cs.send(c, c.scale(float64(c.level)))
		}
	}
}

// drive returns what a control's inputs add up to, from -1 to 1.
func (cs *Controls) drive(c *Control) (sum float64) {
	for _, b := range c.Bindings {
		if b.Reverse {
			sum -= cs.deflection(b.Input)
		} else {
			sum += cs.deflection(b.Input)
		}
	}
	return max(-1, min(1, sum))
}

// rest returns the control's value when nothing drives it.
func (c *Control) rest() int { return max(c.Min, min(c.Max, 0)) }

// scale turns a deflection from -1 to 1 into a value. The least deflection
// counts for a step, or a narrow range would ignore slow moves.
func (c *Control) scale(deflection float64) int {
	rest, end := c.rest(), c.Max
	if deflection < 0 {
		end = c.Min
	}
	span := float64(end - rest)
	step := math.Round(math.Abs(deflection * span))
	switch {
	case deflection == 0:
		return rest
	case max(1, step) >= math.Abs(span):
		return end
	}
	return rest + int(math.Copysign(max(1, step), span))
}

func flag(on bool) int {
	if on {
		return 1
	}
	return 0
}
