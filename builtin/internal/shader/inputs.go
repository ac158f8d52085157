package shader

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// inputs keeps Shadertoy's iMouse and iDate.
type inputs struct {
	client *client.Client
	view   *view.View
	// at is where the left button was last held, and pressed where it went down, in fractions of the picture.
	at, pressed mgl32.Vec2
	// fresh is true until a frame has shown the press.
	down, fresh bool
}

func (in *inputs) handle(e input.Event) bool {
	at := mgl32.Vec2{e.X / in.view.Width, 1 - e.Y/in.view.Height}
	switch {
	case e.Kind == input.Down && e.Name == input.MouseLeft:
		in.at, in.pressed, in.down, in.fresh = at, at, true, true
	case e.Kind == input.Up && e.Name == input.MouseLeft, e.Kind == input.FocusLost:
		in.down = false
	case e.Kind == input.Move && in.down:
		in.at = at
	}
	return false
}

func (in *inputs) frame(f client.Frame) {
	sign := map[bool]float32{true: 1, false: -1}
	shown := &in.client.Scene.Effects
	shown.Mouse, in.fresh = in.at.Vec4(in.pressed[0]*sign[in.down], in.pressed[1]*sign[in.fresh]), false
	now := in.client.Clock().UTC()
	if in.client.Repeatable() {
		now = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(f.Time * float64(time.Second)))
	}
	year, month, day := now.Date()
	shown.Date = mgl32.Vec4{float32(year), float32(month - 1), float32(day), float32(now.Sub(now.Truncate(24 * time.Hour)).Seconds())}
}
