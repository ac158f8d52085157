// Package window provides an OpenGL 4.1 context, in a window or off the screen,
// and the user's input.
//
// A context belongs to the goroutine that opened it, which is locked to its
// thread until Close. On macOS that must be the program's main thread.
package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// The reasons why there can be no picture.
var (
	ErrNoDisplay = errors.New("there is no display to open a window on")
	ErrNoOpenGL  = errors.New("the graphics driver does not offer OpenGL 4.1")
)

// Options describe a new window.
type Options struct {
	Title string
	// Width and Height are in canvas units.
	Width, Height int
}

// Window is a window with a current OpenGL context. A program has one at a time.
type Window struct {
	glfw   *glfw.Window
	events []input.Event
	mouse  mouse
	mods   input.Mods
	pad    gamepad
	// pixelsX and pixelsY are the size as of the last Resize.
	pixelsX, pixelsY int
	// windowed is the place and size to go back to from full screen.
	windowed struct{ x, y, width, height int }

	woken atomic.Bool
	// closing keeps Wake from a library that has shut down.
	closing sync.Mutex
	closed  bool
}

// Open shows a window.
func Open(o Options) (*Window, error) { return open(o, glfw.True) }

func open(o Options, visible int) (*Window, error) {
	runtime.LockOSThread()
	if !startGLFW() {
		runtime.UnlockOSThread()
		return nil, ErrNoDisplay
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.DepthBits: 0, glfw.StencilBits: 0, glfw.ScaleToMonitor: glfw.True, glfw.Visible: visible,
	} {
		glfw.WindowHint(hint, value)
	}
	glfw.WindowHintString(glfw.X11ClassName, "zstar")
	glfw.WindowHintString(glfw.X11InstanceName, "zstar")
	created, err := create(o)
	if err != nil {
		glfw.Terminate()
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("%w: %w", ErrNoOpenGL, err)
	}
	w := &Window{glfw: created}
	w.listen()
	return w, nil
}

// startGLFW reports whether there is a display. Without one, the binding logs a
// line, returns no error, and panics in the next call.
func startGLFW() (ok bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { _ = recover() }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints()
	return true
}

func create(o Options) (*glfw.Window, error) {
	w, err := glfw.CreateWindow(max(o.Width, 1), max(o.Height, 1), cString(o.Title), nil, nil)
	if err != nil {
		return nil, err
	}
	// The binding gives no error, and no window, for a failure of the platform.
	if w.Handle() == nil {
		return nil, errors.New("the window system refused the window")
	}
	w.MakeContextCurrent()
	glfw.SwapInterval(1)
	return w, gl.InitWithProcAddrFunc(glfw.GetProcAddress)
}

// cString returns text as the window system can take it.
func cString(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}

// Close removes the window and its context.
func (w *Window) Close() {
	w.closing.Lock()
	defer w.closing.Unlock()
	if !w.closed {
		w.closed = true
		w.glfw.Destroy()
		glfw.Terminate()
		runtime.UnlockOSThread()
	}
}

// Poll returns what the user has done. If that is nothing, it first sleeps until
// there is an event, Wake is called or timeout has passed. It may return early.
func (w *Window) Poll(timeout time.Duration) []input.Event {
	if w.pad.connected {
		timeout = min(timeout, gamepadInterval)
	}
	if timeout <= 0 || len(w.events) > 0 || w.woken.Load() {
		glfw.PollEvents()
	} else {
		glfw.WaitEventsTimeout(timeout.Seconds())
	}
	w.woken.Store(false)
	w.pad.update(w.readGamepad(), w.add)
	events := w.events
	w.events = nil
	return events
}

// Wake ends the sleep of the present or next Poll. Any goroutine may call it,
// even after Close.
func (w *Window) Wake() {
	if w.woken.Swap(true) {
		return
	}
	w.closing.Lock()
	defer w.closing.Unlock()
	if !w.closed {
		glfw.PostEmptyEvent()
	}
}

// Swap shows what has been drawn. It may wait for the screen's refresh.
func (w *Window) Swap() { w.glfw.SwapBuffers() }

// Pixels returns the size in device pixels, which is 0 while minimised on some systems.
func (w *Window) Pixels() (width, height int) { return w.pixelsX, w.pixelsY }

// Scale returns the number of device pixels in a canvas unit.
func (w *Window) Scale() float32 {
	if scale, _ := w.glfw.GetContentScale(); scale > 0 {
		return scale
	}
	return 1
}

// Size returns the size in canvas units.
func (w *Window) Size() (width, height float32) {
	x, y := w.Pixels()
	return float32(x) / w.Scale(), float32(y) / w.Scale()
}

// SetTitle sets the text in the title bar.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(cString(title)) }

// FullScreen reports whether the window fills a screen.
func (w *Window) FullScreen() bool { return w.glfw.GetMonitor() != nil }

// SetFullScreen fills the screen that the window is on, or goes back.
func (w *Window) SetFullScreen(on bool) {
	if on == w.FullScreen() {
		return
	}
	was := &w.windowed
	if !on {
		w.glfw.SetMonitor(nil, was.x, was.y, was.width, was.height, 0)
		return
	}
	was.x, was.y = w.glfw.GetPos()
	was.width, was.height = w.glfw.GetSize()
	if screen := screenAt(was.x+was.width/2, was.y+was.height/2); screen != nil {
		mode := screen.GetVideoMode()
		w.glfw.SetMonitor(screen, 0, 0, mode.Width, mode.Height, glfw.DontCare)
	}
}

func screenAt(x, y int) *glfw.Monitor {
	for _, m := range glfw.GetMonitors() {
		left, top := m.GetPos()
		if mode := m.GetVideoMode(); mode != nil && x >= left && x < left+mode.Width && y >= top && y < top+mode.Height {
			return m
		}
	}
	return glfw.GetPrimaryMonitor()
}

// Clipboard returns the clipboard's text, if it has any.
func (w *Window) Clipboard() string { return glfw.GetClipboardString() }

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(cString(text)) }
