// Package input describes what the user does with keyboard, mouse and gamepad.
package input

// Kind is the sort of an Event.
type Kind int

// The kinds of event.
const (
	// Down, Repeat and Up are for the key or button in Event.Name. Only keys repeat.
	Down Kind = iota + 1
	Repeat
	Up
	// Text is typed text, in Event.Text. It follows the Down of its key.
	Text
	// Move is the mouse going by Event.DX and DY.
	Move
	// Wheel is scrolling by Event.DX and DY notches. DY is positive away from the user.
	Wheel
	// Axis is the gamepad axis in Event.Name going to Event.Value.
	Axis
	// FocusLost says that whatever was held down counts as released.
	FocusLost
	// Resize says that the window needs drawing: it was uncovered, or changed in size or scale.
	Resize
	// Close is the user's wish to close the window.
	Close
)

// Mods is a set of modifier keys.
type Mods uint8

// The modifier keys.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
	Super
)

// The names of the main mouse buttons.
const (
	MouseLeft   = "mouse1"
	MouseRight  = "mouse2"
	MouseMiddle = "mouse3"
)

// Event is one thing that the user did.
type Event struct {
	Kind Kind
	// Name is a key, a button or an axis, in lower case.
	//
	// Keys are named by their place on a US keyboard: "a" to "z", "0" to "9",
	// "f1" to "f25", "left", "right", "up", "down", "space", "enter", "escape",
	// "tab", "backspace", "insert", "delete", "home", "end", "pageup", "pagedown",
	// "minus", "equal", "comma", "period", "slash", "backslash", "semicolon",
	// "apostrophe", "grave", "leftbracket", "rightbracket", "shift", "ctrl", "alt",
	// "super", "capslock", "numlock", "scrolllock", "printscreen", "pause", "menu",
	// and on the keypad "kp0" to "kp9", "kpadd", "kpsubtract", "kpmultiply",
	// "kpdivide", "kpdecimal" and "kpequal".
	//
	// Mouse buttons are "mouse1" to "mouse8".
	//
	// Gamepad buttons are "pad." and one of "a", "b", "x", "y", "lb", "rb", "back",
	// "start", "guide", "leftstick", "rightstick", "up", "right", "down" and "left".
	// Its axes are "pad.leftx", "pad.lefty", "pad.rightx" and "pad.righty", from -1
	// to 1 (right and up), and the triggers "pad.lt" and "pad.rt", from 0 to 1.
	Name string
	// Label is what the keyboard's layout has on the key, if it types something.
	Label string
	Mods  Mods
	Text  string
	// X and Y are where the mouse is, in canvas units from the top left corner.
	X, Y float32
	// Captured is true while the mouse is captured. X and Y are then the
	// middle of the window.
	Captured bool
	// DX and DY belong to Move, in canvas units, and to Wheel.
	DX, DY float32
	// Value belongs to Axis. It has no dead zone.
	Value float32
}

// Shortcut returns the name by which a key counts in a shortcut: its label, if that is a Latin
// letter. A layout in another script keeps its shortcuts at their US places.
func (e Event) Shortcut() string {
	if len(e.Label) == 1 {
		return e.Label
	}
	return e.Name
}
