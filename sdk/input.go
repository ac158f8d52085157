// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package sdk

// Only the primary server's plugins and the user's own get input, and never what
// is typed into the console. Input hooks run just before the frame hooks.

// OnLoad has f run in the frame after a mesh, texture, sound or other asset has
// loaded under an ID, or has failed to. failure is "" or the cause.
func (h *Host) OnLoad(f func(url string, id int, failure string)) Hook {
	return h.on("load", func(m Message) {
		f(m.Text(0), m.Int(1), m.Text(2))
	})
}

// OnKey has f run when a key goes down or up. Names are in lower case, such as "a",
// "left", "space" and "f5".
func (h *Host) OnKey(f func(key string, down bool)) Hook {
	return h.on("key", func(m Message) {
		f(m.Text(0), m.Int(1) != 0)
	})
}

// Mouse is what an OnMouse hook gets.
type Mouse struct {
	// Action is "move", "down", "up" or "wheel".
	Action string
	// Button is "mouse1" (left), "mouse2" (right) and so on, for down and up.
	Button string
	// X and Y are from the window's top left corner. DX and DY are the distance
	// moved, or the wheel's notches.
	X, Y, DX, DY float64
}

// OnMouse has f run for the mouse's moves, buttons and wheel.
func (h *Host) OnMouse(f func(Mouse)) Hook {
	return h.on("mouse", func(m Message) {
		f(Mouse{
			Action: m.Text(0),
			Button: m.Text(1),
			X:      m.Float(2),
			Y:      m.Float(3),
			DX:     m.Float(4),
			DY:     m.Float(5),
		})
	})
}

// OnLook has f run in each frame in which the captured mouse has moved. With such a
// hook, a click captures the mouse. right and down are radians to turn, after the
// user's sensitivity and inversion.
func (h *Host) OnLook(f func(right float64, down float64)) Hook {
	return h.on("look", func(m Message) {
		f(m.Float(0), m.Float(1))
	})
}

// OnGamepad has f run when a button such as "pad.a" goes to 1 or 0, or an axis such
// as "pad.leftx" moves between -1 and 1.
func (h *Host) OnGamepad(f func(name string, value float64)) Hook {
	return h.on("gamepad", func(m Message) {
		f(m.Text(0), m.Float(1))
	})
}

// OnControl has f run whenever a control, such as "generic.turn.x", is sent to the
// server.
func (h *Host) OnControl(f func(name string, value int)) Hook {
	return h.on("control", func(m Message) {
		f(m.Text(0), m.Int(2))
	})
}

// OnWidget has f run when the user works a button, slider, checkbox, list or colour
// picker of the HUD.
func (h *Host) OnWidget(f func(name string, value float64)) Hook {
	return h.on("widget", func(m Message) {
		f(m.Text(0), m.Float(1))
	})
}

// OnSubmit has f run when the user presses Enter in a text field of the HUD.
func (h *Host) OnSubmit(f func(name string, text string)) Hook {
	return h.on("submit", func(m Message) {
		f(m.Text(0), m.Text(1))
	})
}

// OnDismiss has f run when the user closes a modal panel of the HUD with Escape.
func (h *Host) OnDismiss(f func(name string)) Hook {
	return h.on("dismiss", func(m Message) {
		f(m.Text(0))
	})
}

// OnResize has f run when the window's size has changed.
func (h *Host) OnResize(f func(width int, height int)) Hook {
	return h.on("resize", func(m Message) {
		f(m.Int(0), m.Int(1))
	})
}

// Pick is what an OnPick hook gets.
type Pick struct {
	// Action is "click", or "miss" for a click on nothing. With hovering turned
	// on by hud.pick, it is also "hover" and "leave".
	Action string
	Object int
	// Point is where the object was hit, in the world.
	Point Vec3
}

// OnPick has f run when the user clicks in the world.
func (h *Host) OnPick(f func(Pick)) Hook {
	return h.on("pick", func(m Message) {
		f(Pick{
			Action: m.Text(0),
			Object: m.Int(1),
			Point:  VecOf(m.Floats(2)),
		})
	})
}
