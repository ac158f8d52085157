package window

import (
	"bufio"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// startDisplay gives the test a display of its own.
func startDisplay(t *testing.T, options ...string) {
	zstartest.Need(t, "Xvfb", "xdotool")
	server := exec.Command("Xvfb", append([]string{"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x480x24"}, options...)...)
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("Xvfb does not start", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// do runs xdotool, and returns the events up to the first that passes a test.
func do(t *testing.T, w *Window, command string, last func(input.Event) bool) []input.Event {
	t.Helper()
	if out, err := exec.Command("xdotool", strings.Fields(command)...).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	var events []input.Event
	for deadline := time.Now().Add(30 * time.Second); !slices.ContainsFunc(events, last); {
		if time.Now().After(deadline) {
			t.Fatalf("%s gave only %+v", command, events)
		}
		events = append(events, w.Poll(time.Second)...)
	}
	return events
}

func released(name string) func(input.Event) bool {
	return func(e input.Event) bool { return e.Kind == input.Up && e.Name == name }
}

func TestWindow(t *testing.T) {
	startDisplay(t)
	w, err := Open(Options{Title: "a\x00b\xff", Width: 320, Height: 200})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if width, height := w.Size(); width != 320 || height != 200 {
		t.Errorf("size %v by %v", width, height)
	}
	w.glfw.SetPos(0, 0)
	w.glfw.Focus()
	w.Swap()
	do(t, w, "mousemove 10 10 click 1", released("mouse1"))

	events := do(t, w, "mousemove 40 30 click 3 click 4 key shift+a Left F1", released("f1"))
	for _, want := range []input.Event{
		{Kind: input.Move, DX: 30, DY: 20}, {Kind: input.Down, Name: "mouse2"}, {Kind: input.Wheel, DY: 1},
		{Kind: input.Down, Name: "shift", Mods: input.Shift}, {Kind: input.Down, Name: "a", Label: "a", Mods: input.Shift},
		{Kind: input.Text, Text: "A", Mods: input.Shift}, {Kind: input.Up, Name: "left"},
	} {
		if want.X, want.Y = 40, 30; !slices.Contains(events, want) {
			t.Errorf("no %+v in %+v", want, events)
		}
	}

	w.SetCaptured(true)
	do(t, w, "click 1", released("mouse1"))
	look := input.Event{Kind: input.Move, Captured: true, X: 160, Y: 100, DX: 25, DY: 5}
	do(t, w, "mousemove_relative 25 5", func(e input.Event) bool { return e == look })
	if do(t, w, "key Escape", released("escape")); w.Captured() {
		t.Error("Escape did not free the mouse")
	}
	if glfw.SetClipboardString("zß世"); w.Clipboard() != "zß世" {
		t.Errorf("the clipboard has %q", w.Clipboard())
	}
	for _, on := range []bool{true, false} {
		if w.SetFullScreen(on); w.FullScreen() != on {
			t.Errorf("full screen is not %v", on)
		}
	}

	// A Wake that was lost would hang the test.
	for range 200 {
		go w.Wake()
		w.Poll(time.Hour)
	}
	w.Close()
	w.Wake()
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if _, err := Open(Options{}); !errors.Is(err, ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
	o, err := OpenOffscreen()
	if err != nil {
		t.Fatal(err)
	}
	defer o.Close()
	var major int32
	if gl.GetIntegerv(gl.MAJOR_VERSION, &major); major < 4 {
		t.Errorf("OpenGL %d off the screen", major)
	}
}

func TestNoOpenGL(t *testing.T) {
	startDisplay(t, "-extension", "GLX")
	if _, err := Open(Options{}); !errors.Is(err, ErrNoOpenGL) {
		t.Errorf("got %v", err)
	}
}

func TestGamepad(t *testing.T) {
	var pad gamepad
	var got []input.Event
	state := &glfw.GamepadState{}
	state.Buttons[glfw.ButtonDpadLeft], state.Axes = glfw.Press, [6]float32{glfw.AxisLeftY: -1, glfw.AxisLeftTrigger: -1}
	for _, s := range []*glfw.GamepadState{state, state, nil} {
		pad.update(s, func(e input.Event) { got = append(got, e) })
	}
	want := []input.Event{
		{Kind: input.Down, Name: "pad.left"}, {Kind: input.Axis, Name: "pad.lefty", Value: 1}, {Kind: input.Axis, Name: "pad.rt", Value: 0.5},
		{Kind: input.Up, Name: "pad.left"}, {Kind: input.Axis, Name: "pad.lefty"}, {Kind: input.Axis, Name: "pad.rt"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
