package window

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// mouse is where the cursor last was, in the window system's units.
type mouse struct {
	x, y float64
	// known is false after a jump, which must not count as a move.
	known    bool
	captured bool
	// unit is the canvas units in one of the window system's.
	unit             float32
	middleX, middleY float32
}

// Captured reports whether the mouse is captured.
func (w *Window) Captured() bool { return w.mouse.captured }

// SetCaptured hides the cursor and keeps it in the window, for looking around,
// or frees it. Escape and losing the focus always free it.
func (w *Window) SetCaptured(on bool) {
	if on == w.mouse.captured {
		return
	}
	w.mouse.captured = on
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() { // which counts only while the cursor is disabled
		w.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	w.mouse.x, w.mouse.y = w.glfw.GetCursorPos()
	w.mouse.known = true
}

func (w *Window) add(e input.Event) {
	e.Mods, e.Captured = w.mods, w.mouse.captured
	e.X, e.Y = float32(w.mouse.x)*w.mouse.unit, float32(w.mouse.y)*w.mouse.unit
	if e.Captured {
		e.X, e.Y = w.mouse.middleX, w.mouse.middleY
	}
	// A fast mouse reports many times in a frame.
	if n := len(w.events) - 1; n >= 0 && e.Kind == input.Move && w.events[n].Kind == input.Move {
		e.DX, e.DY = e.DX+w.events[n].DX, e.DY+w.events[n].DY
		w.events = w.events[:n]
	}
	w.events = append(w.events, e)
}

// resized measures the window once, since asking can take a trip to the display.
func (w *Window) resized() {
	w.pixelsX, w.pixelsY = w.glfw.GetFramebufferSize()
	width, height := w.Size()
	own, _ := w.glfw.GetSize()
	w.mouse.unit, w.mouse.middleX, w.mouse.middleY = width/float32(max(own, 1)), width/2, height/2
	w.add(input.Event{Kind: input.Resize})
}

var kinds = map[glfw.Action]input.Kind{glfw.Press: input.Down, glfw.Repeat: input.Repeat, glfw.Release: input.Up}

func (w *Window) listen() {
	g := w.glfw
	g.SetKeyCallback(w.onKey)
	g.SetCursorPosCallback(w.onMove)
	g.SetCharCallback(func(_ *glfw.Window, r rune) { w.add(input.Event{Kind: input.Text, Text: string(r)}) })
	g.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		w.mods = modifiers(mods)
		w.add(input.Event{Kind: kinds[action], Name: "mouse" + strconv.Itoa(int(button)+1)})
	})
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		w.add(input.Event{Kind: input.Wheel, DX: float32(x), DY: float32(y)})
	})
	g.SetCursorEnterCallback(func(*glfw.Window, bool) { w.mouse.known = false })
	g.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			w.mods = 0
			w.SetCaptured(false)
			w.add(input.Event{Kind: input.FocusLost})
		}
	})
	g.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.resized() })
	g.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.resized() })
	g.SetRefreshCallback(func(*glfw.Window) { w.resized() })
	g.SetCloseCallback(func(*glfw.Window) { w.add(input.Event{Kind: input.Close}) })
	w.mouse.x, w.mouse.y = g.GetCursorPos()
	w.resized()
}

func (w *Window) onMove(_ *glfw.Window, x, y float64) {
	e, m := input.Event{Kind: input.Move}, &w.mouse
	if m.known {
		e.DX, e.DY = float32(x-m.x)*m.unit, float32(y-m.y)*m.unit
	}
	m.x, m.y, m.known = x, y, true
	w.add(e)
}

func (w *Window) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	name := keyName(key)
	// X11 gives the modifiers as they were before the key.
	w.mods = modifiers(mods) &^ modifierKeys[name]
	if action != glfw.Release {
		w.mods |= modifierKeys[name]
	}
	if name != "" {
		w.add(input.Event{Kind: kinds[action], Name: name, Label: label(key)})
	}
	if key == glfw.KeyEscape {
		w.SetCaptured(false)
	}
}

var modifierKeys = map[string]input.Mods{"shift": input.Shift, "ctrl": input.Ctrl, "alt": input.Alt, "super": input.Super}

// modifiers relies on input.Mods having GLFW's bits, less those for the lock keys.
func modifiers(mods glfw.ModifierKey) input.Mods {
	return input.Mods(mods) & (input.Shift | input.Ctrl | input.Alt | input.Super)
}

// label returns what the layout has at a key's place, or "" for a key that types nothing.
func label(key glfw.Key) string {
	// A digit's key is known by its digit, even where that takes Shift.
	if key <= glfw.KeySpace || key > glfw.KeyGraveAccent || key >= glfw.Key0 && key <= glfw.Key9 {
		return ""
	}
	return strings.ToLower(glfw.GetKeyName(key, 0))
}

// KeyLabel returns what the keyboard's layout has at the place of a key, or else its name.
func (w *Window) KeyLabel(name string) string {
	for key := glfw.KeySpace; key <= glfw.KeyGraveAccent; key++ {
		if keyName(key) == name {
			return cmp.Or(label(key), name)
		}
	}
	return name
}

func keyName(key glfw.Key) string {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return string(rune('a' + key - glfw.KeyA))
	case key >= glfw.Key0 && key <= glfw.Key9:
		return strconv.Itoa(int(key - glfw.Key0))
	case key >= glfw.KeyF1 && key <= glfw.KeyF25:
		return "f" + strconv.Itoa(int(key-glfw.KeyF1)+1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return "kp" + strconv.Itoa(int(key-glfw.KeyKP0))
	}
	return keyNames[key]
}

var keyNames = map[glfw.Key]string{
	glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyUp: "up", glfw.KeyDown: "down",
	glfw.KeySpace: "space", glfw.KeyEnter: "enter", glfw.KeyKPEnter: "enter", glfw.KeyEscape: "escape",
	glfw.KeyTab: "tab", glfw.KeyBackspace: "backspace", glfw.KeyInsert: "insert", glfw.KeyDelete: "delete",
	glfw.KeyHome: "home", glfw.KeyEnd: "end", glfw.KeyPageUp: "pageup", glfw.KeyPageDown: "pagedown",
	glfw.KeyMinus: "minus", glfw.KeyEqual: "equal", glfw.KeyComma: "comma", glfw.KeyPeriod: "period",
	glfw.KeySlash: "slash", glfw.KeyBackslash: "backslash", glfw.KeySemicolon: "semicolon",
	glfw.KeyApostrophe: "apostrophe", glfw.KeyGraveAccent: "grave",
	glfw.KeyLeftBracket: "leftbracket", glfw.KeyRightBracket: "rightbracket",
	glfw.KeyLeftShift: "shift", glfw.KeyRightShift: "shift", glfw.KeyLeftControl: "ctrl", glfw.KeyRightControl: "ctrl",
	glfw.KeyLeftAlt: "alt", glfw.KeyRightAlt: "alt", glfw.KeyLeftSuper: "super", glfw.KeyRightSuper: "super",
	glfw.KeyCapsLock: "capslock", glfw.KeyNumLock: "numlock", glfw.KeyScrollLock: "scrolllock",
	glfw.KeyPrintScreen: "printscreen", glfw.KeyPause: "pause", glfw.KeyMenu: "menu",
	glfw.KeyKPAdd: "kpadd", glfw.KeyKPSubtract: "kpsubtract", glfw.KeyKPMultiply: "kpmultiply",
	glfw.KeyKPDivide: "kpdivide", glfw.KeyKPDecimal: "kpdecimal", glfw.KeyKPEqual: "kpequal",
}
