package chrome

import (
	"fmt"
	"time"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// loadingDelay keeps quick loads from making the window flicker.
const loadingDelay = 200 * time.Millisecond

// loadingText says what the window is waiting for, or returns "".
func (ch *Chrome) loadingText() string {
	count, load := ch.client.Loading()
	name, age := load.Name, time.Since(load.Began)
	if count == 0 || age < loadingDelay || ch.client.Headless {
		return ""
	}
	if name == "." {
		name = "the folder"
	}
	verb := "loading "
	if load.Compiling {
		verb = "compiling "
	}
	text := verb + keepEnd(oneLine(name), body, 240)
	if count > 1 {
		text += fmt.Sprintf(" and %d more", count-1)
	}
	if age >= time.Second {
		text += fmt.Sprintf(" · %d s", age/time.Second)
	}
	return text
}

// drawLoading says in the middle of an empty world that something is on its way. Once there is
// something to see, only the address line does.
func (ch *Chrome) drawLoading(c *canvas.Canvas) {
	text := ch.loadingText()
	if text == "" || ch.client.Scene.Objects.Len() > 0 {
		return
	}
	text = body.Truncate(text, c.Width-4*margin)
	width := body.Measure(text) + 2*margin
	frame := canvas.Rect{X: (c.Width - width) / 2, Y: c.Height/2 - 20, W: width, H: 40}
	card(c, frame)
	label(c, frame.X+margin, frame, text, body)
}
