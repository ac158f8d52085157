package controls

import (
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
)

// What code hears of the user's input.
var (
	keyEvent = &client.Event{
		Name: "key", Args: "key string, down bool",
		Help: `when a key goes down or up. Names are in lower case, such as "a", "left", "space" and "f5".`,
	}
	mouseEvent = &client.Event{
		Name: "mouse", Help: "for the mouse's moves, buttons and wheel.",
		Args: `struct {
			// Action is "move", "down", "up" or "wheel".
			Action string
			// Button is "mouse1" (left), "mouse2" (right) and so on, for down and up.
			Button string
			// X and Y are from the window's top left corner. DX and DY are the distance
			// moved, or the wheel's notches.
			X, Y, DX, DY float64
		}`,
	}
	lookEvent = &client.Event{
		Name: "look", Args: "right, down float64",
		Help: "in each frame in which the captured mouse has moved. With such a hook, a click captures the mouse. " +
			"right and down are radians to turn, after the user's sensitivity and inversion.",
	}
	gamepadEvent = &client.Event{
		Name: "gamepad", Args: "name string, value float64",
		Help: `when a button such as "pad.a" goes to 1 or 0, or an axis such as "pad.leftx" moves between -1 and 1.`,
	}
	controlEvent = &client.Event{
		Name: "control", Args: "name string, _, value int",
		Help: `whenever a control, such as "generic.turn.x", is sent to the server.`,
	}
)

// What the primary server hears of it.
var (
	controlNotice = &client.Spec{Name: "control", Format: "ii", Args: "id value", Help: "gives the value of a [control](controls.md)."}
	chatNotice    = &client.Spec{Name: "chatMSG", Format: "si", Args: "text zero", Help: "is a line that the user typed, and 0."}
)

func (cs *Controls) raise(e *client.Event, values ...any) {
	cs.client.Raise(cs.client.Primary(), e.New(values...))
}

// Chat sends the primary a line that the user typed.
func (cs *Controls) Chat(text string) {
	cs.client.Primary().Send(chatNotice.New(strings.ToValidUTF8(text, "\uFFFD"), 0))
}
