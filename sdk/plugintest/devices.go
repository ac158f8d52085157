package plugintest

import "github.com/zstar-go/zstar/runtime/ui/input"

// MoveMouse moves the mouse right and down, in logical pixels. For OnLook to hear
// of it, Click first: that captures the mouse.
func (c *Client) MoveMouse(dx, dy float64) {
	c.session.Client.Do(func() {
		v := c.session.View
		v.Handle(input.Event{Kind: input.Move, X: v.Width / 2, Y: v.Height / 2, DX: float32(dx), DY: float32(dy), Captured: v.Captured()})
	})
}

// Axis moves a gamepad's axis, such as "pad.leftx". Key presses its buttons.
func (c *Client) Axis(name string, value float64) {
	c.session.Client.Do(func() { c.session.View.Handle(input.Event{Kind: input.Axis, Name: name, Value: float32(value)}) })
}
