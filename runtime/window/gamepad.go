package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// gamepadInterval is how often a gamepad is read, since it wakes nobody.
const gamepadInterval = 10 * time.Millisecond

// These are in GLFW's order.
var (
	padButtons = [...]string{
		"pad.a", "pad.b", "pad.x", "pad.y", "pad.lb", "pad.rb", "pad.back", "pad.start", "pad.guide",
		"pad.leftstick", "pad.rightstick", "pad.up", "pad.right", "pad.down", "pad.left",
	}
	padAxes = [...]string{"pad.leftx", "pad.lefty", "pad.rightx", "pad.righty", "pad.lt", "pad.rt"}
)

// gamepad is what has been reported of the first gamepad. Its zero value is at rest.
type gamepad struct {
	connected bool
	buttons   [len(padButtons)]glfw.Action
	axes      [len(padAxes)]float32
}

// readGamepad returns nil if there is none, or if another window has the focus.
func (w *Window) readGamepad() *glfw.GamepadState {
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if id.IsGamepad() && w.glfw.GetAttrib(glfw.Focused) == glfw.True {
			return id.GetGamepadState()
		}
	}
	return nil
}

// update reports what has changed. A gamepad that is gone comes to rest.
func (g *gamepad) update(state *glfw.GamepadState, report func(input.Event)) {
	var now gamepad
	if state != nil {
		a := state.Axes
		now = gamepad{true, state.Buttons, [...]float32{a[0], -a[1], a[2], -a[3], (a[4] + 1) / 2, (a[5] + 1) / 2}}
	}
	for i, action := range now.buttons {
		if action != g.buttons[i] {
			report(input.Event{Kind: kinds[action], Name: padButtons[i]})
		}
	}
	for i, value := range now.axes {
		if value != g.axes[i] {
			report(input.Event{Kind: input.Axis, Name: padAxes[i], Value: value})
		}
	}
	*g = now
}
