package controls

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

const (
	// fullLook is the mouse's speed, in canvas units a second, that takes a
	// control to its end.
	fullLook = 1200
	// lookRadians is what code is told to turn for a canvas unit, as a first-person
	// camera does.
	lookRadians = 0.15 * math.Pi / 180
	// maxNotches bounds the taps from one turn of the wheel.
	maxNotches = 16
)

// devices is the state of the keyboard, the mouse and the gamepad.
type devices struct {
	// held is in the order of pressing.
	held []press
	// axes are the gamepad's, past the dead zone, and look is the mouse's.
	axes         map[string]float64
	lookX, lookY float64
	// x and y are where the mouse is. moved is its way since the last frame, and
	// turned the part of that for which it was captured.
	x, y          float32
	moved, turned struct{ x, y float32 }
	hasMoved      bool
	notches       float32
	frames        int
}

// press is a key or button that counts as down.
type press struct {
	name string
	// input is what it drives: its name, a chord, or "".
	input string
	frame int
	// tapped is true once it is up, but has yet to last for a whole frame.
	tapped bool
}

func (cs *Controls) deflection(name string) float64 {
	switch {
	case name == settings.MouseX:
		return cs.lookX
	case name == settings.MouseY:
		return cs.lookY
	case slices.ContainsFunc(cs.held, func(p press) bool { return p.input == name }):
		return 1
	case name == "pad.righty" && cs.settings.InvertGamepad:
		return -cs.axes[name]
	}
	return cs.axes[name]
}

func (cs *Controls) handle(e input.Event) bool {
	cs.assign()
	if e.Kind == input.Move || strings.HasPrefix(e.Name, "mouse") {
		cs.x, cs.y = e.X, e.Y
	}
	switch e.Kind {
	case input.Down:
		return cs.down(e)
	case input.Up:
		cs.up(e)
	case input.Move:
		return cs.move(e)
	case input.Wheel:
		return cs.wheel(e)
	case input.Axis:
		return cs.axis(e.Name, float64(e.Value))
	case input.FocusLost:
		cs.releaseAll()
	}
	return false
}

func (cs *Controls) down(e input.Event) bool {
	name := e.Name
	if e.Mods&input.Shift != 0 {
		name = "shift+" + name
	}
	if e.Mods&input.Ctrl != 0 {
		name = "ctrl+" + name
	}
	if !cs.bound[name] {
		name = e.Name
	}
	if name == input.MouseLeft && !e.Captured && cs.view.Capturable() {
		name = "" // this click only captures the mouse
	}
	cs.endTaps(math.MaxInt)
	if !slices.ContainsFunc(cs.held, func(p press) bool { return p.name == e.Name }) {
		cs.announce(e.Name, true)
		cs.held = append(cs.held, press{name: e.Name, input: name, frame: cs.frames})
		cs.update()
	}
	return cs.bound[name]
}

// up ignores a key whose press went elsewhere, such as to the console.
func (cs *Controls) up(e input.Event) {
	i := slices.IndexFunc(cs.held, func(p press) bool { return p.name == e.Name && !p.tapped })
	if i < 0 {
		return
	}
	cs.announce(e.Name, false)
	if cs.held[i].tapped = true; cs.held[i].frame < cs.frames {
		cs.held = slices.Delete(cs.held, i, i+1)
		cs.update()
	}
}

// endTaps releases the taps that began before a frame. They last until then so
// that a server which looks at its controls once a frame sees them.
func (cs *Controls) endTaps(before int) {
	count := len(cs.held)
	cs.held = slices.DeleteFunc(cs.held, func(p press) bool { return p.tapped && p.frame < before })
	if len(cs.held) < count {
		cs.update()
	}
}

// announce tells code of a key or button.
func (cs *Controls) announce(name string, down bool) {
	switch {
	case strings.HasPrefix(name, "pad."):
		cs.raise(gamepadEvent, name, float64(flag(down)))
	case !strings.HasPrefix(name, "mouse"):
		cs.raise(keyEvent, name, flag(down))
	case down:
		cs.raise(mouseEvent, "down", name, cs.x, cs.y, 0.0, 0.0)
	default:
		cs.raise(mouseEvent, "up", name, cs.x, cs.y, 0.0, 0.0)
	}
}

func (cs *Controls) move(e input.Event) bool {
	cs.hasMoved = true
	cs.moved.x += e.DX
	cs.moved.y += e.DY
	if !e.Captured {
		return false
	}
	if cs.settings.InvertMouse {
		e.DY = -e.DY
	}
	cs.turned.x += e.DX
	cs.turned.y += e.DY
	// The camera gets the directions that no control has, or both would turn.
	if cs.bound[settings.MouseX] {
		e.DX = 0
	}
	if cs.bound[settings.MouseY] {
		e.DY = 0
	}
	cs.view.Camera.Handle(e)
	return true
}

func (cs *Controls) wheel(e input.Event) bool {
	cs.raise(mouseEvent, "wheel", "", e.X, e.Y, e.DX, e.DY)
	name := settings.WheelUp
	if e.DY < 0 {
		name = settings.WheelDown
	}
	if !cs.bound[name] {
		return false
	}
	if cs.notches*e.DY < 0 {
		cs.notches = 0
	}
	whole, part := math.Modf(float64(cs.notches + e.DY))
	cs.notches = float32(part)
	for range int(min(math.Abs(whole), maxNotches)) {
		cs.endTaps(math.MaxInt)
		cs.held = append(cs.held, press{name: name, input: name, frame: cs.frames, tapped: true})
		cs.update()
	}
	return true
}

func (cs *Controls) axis(name string, value float64) bool {
	dead := float64(cs.settings.DeadZone)
	value = max(-1, min(1, (value-max(-dead, min(dead, value)))/(1-dead)))
	if value != cs.axes[name] {
		cs.axes[name] = value
		cs.raise(gamepadEvent, name, cs.axes[name])
		cs.update()
	}
	return cs.bound[name]
}

func (cs *Controls) releaseAll() {
	for _, p := range cs.held {
		if !p.tapped {
			cs.announce(p.name, false)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cs.axes)) {
		if cs.axes[name] != 0 {
			cs.raise(gamepadEvent, name, 0.0)
		}
	}
	clear(cs.axes)
	cs.held, cs.lookX, cs.lookY, cs.turned.x, cs.turned.y = nil, 0, 0, 0, 0
	cs.update()
}

func (cs *Controls) frame(f client.Frame) {
	cs.endTaps(cs.frames)
	cs.frames++
	if cs.hasMoved {
		cs.raise(mouseEvent, "move", "", cs.x, cs.y, cs.moved.x, cs.moved.y)
	}
	if cs.turned.x != 0 || cs.turned.y != 0 {
		turn := lookRadians * float64(cs.settings.Sensitivity)
		cs.raise(lookEvent, float64(cs.turned.x)*turn, float64(cs.turned.y)*turn)
	}
	scale := float64(cs.settings.Sensitivity) / fullLook / max(f.Delta, 1e-3)
	x, y := float64(cs.turned.x)*scale, -float64(cs.turned.y)*scale
	cs.hasMoved, cs.moved.x, cs.moved.y, cs.turned.x, cs.turned.y = false, 0, 0, 0, 0
	// A key that is held through a link goes on to drive the new world's control.
	if x != cs.lookX || y != cs.lookY || len(cs.held)+len(cs.axes) > 0 {
		cs.lookX, cs.lookY = x, y
		cs.update()
	}
}
