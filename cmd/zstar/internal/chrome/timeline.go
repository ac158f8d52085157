package chrome

import (
	"fmt"
	"math"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

const (
	timelineHeight = 24
	// A world file that is over within shortest seconds only sets a scene, and gets no timeline.
	shortest = 0.5
)

// timeline is the bar along the bottom that shows how far a file has played.
type timeline struct {
	// length is that of the file with the ID of.
	of     scene.Owner
	length float64
	// stirred is when the mouse last moved, or the user last sought.
	stirred time.Time
	// dragging is true from a press on the bar, and mouseX is where the mouse is.
	dragging bool
	mouseX   float32
}

// playbackKeys give the command for a key while a file plays at some speed.
var playbackKeys = map[string]func(speed float64) string{
	"space":        func(float64) string { return "!pause" },
	"leftbracket":  func(speed float64) string { return fmt.Sprint("!speed ", speed/2) },
	"rightbracket": func(speed float64) string { return fmt.Sprint("!speed ", speed*2) },
	"comma":        func(float64) string { return "!step -1" },
	"period":       func(float64) string { return "!step" },
	"left":         func(float64) string { return "!seek -5" },
	"right":        func(float64) string { return "!seek +5" },
}

// measureFile finds the length of a file that the user has opened.
func (ch *Chrome) measureFile(s *client.Server) {
	c := ch.client
	if s != c.Opened() || s.FirstID() == ch.timeline.of {
		return
	}
	ch.timeline = timeline{of: s.FirstID(), stirred: time.Now()}
	if s.Paced && s.Ref != "" && !c.Headless {
		measure := s.Measure()
		go func() {
			length := measure(c.Context())
			c.Do(func() {
				if ch.timeline.of == s.FirstID() {
					ch.timeline.length = length
				}
			})
		}()
	}
}

func (ch *Chrome) hasTimeline() bool {
	primary := ch.client.Primary()
	return primary.IsRecording() || primary.Paced && ch.timeline.length > shortest
}

// isPlaybackKey reports whether a key works the timeline. A world file and a flying camera keep those that they use.
func (ch *Chrome) isPlaybackKey(name string) bool {
	flies := ch.client.Scene.Camera.Rig == scene.Fly && (name == "left" || name == "right")
	return playbackKeys[name] != nil && ch.hasTimeline() && !flies && !ch.view.KeyboardAt(view.HUD) && (ch.client.Primary().IsRecording() || !ch.view.Wants(name))
}

func (ch *Chrome) timelineBar() (bar, track canvas.Rect) {
	const times = 130
	bar = canvas.Rect{Y: ch.view.Height - timelineHeight, W: ch.view.Width, H: timelineHeight}
	return bar, canvas.Rect{X: margin, Y: bar.Y + bar.H/2 - 2, W: bar.W - times - 2*margin, H: 4}
}

func (ch *Chrome) timelineOpacity() float32 {
	_, paused := ch.client.Speed()
	_, seeking := ch.client.Seeking()
	switch {
	case !ch.hasTimeline() || ch.options.NoOverlay || ch.client.Headless || ch.entry.open:
		return 0
	case paused || seeking || ch.timeline.dragging:
		return 1
	}
	return fade(time.Since(ch.timeline.stirred), 3*time.Second)
}

// timeAtMouse returns the time that the mouse points at.
func (ch *Chrome) timeAtMouse() float64 {
	_, track := ch.timelineBar()
	return ch.timeline.length * float64(max(0, min(1, (ch.timeline.mouseX-track.X)/track.W)))
}

// handleTimeline reports whether it took an event.
func (ch *Chrome) handleTimeline(e input.Event) bool {
	t := &ch.timeline
	bar, _ := ch.timelineBar()
	switch {
	case (e.Kind == input.Down || e.Kind == input.Repeat && e.Name == "period") && ch.isPlaybackKey(e.Name):
		speed, _ := ch.client.Speed()
		ch.shell.Submit(playbackKeys[e.Name](speed))
		t.stirred = time.Now()
		return true
	case e.Kind == input.Move && !e.Captured:
		t.stirred, t.mouseX = time.Now(), e.X
	case e.Kind == input.Down && e.Name == input.MouseLeft && bar.Contains(e.X, e.Y) && ch.timelineOpacity() > 0:
		t.dragging, t.mouseX = true, e.X
	case e.Kind == input.Up && e.Name == input.MouseLeft && t.dragging:
		ch.shell.Submit(fmt.Sprintf("!seek %.3f", ch.timeAtMouse()))
		t.dragging, t.stirred = false, time.Now()
	case e.Kind == input.FocusLost:
		t.dragging = false
	}
	return t.dragging && (e.Kind == input.Move || e.Name == input.MouseLeft)
}

func (ch *Chrome) drawTimeline(c *canvas.Canvas) {
	opacity, length := ch.timelineOpacity(), ch.timeline.length
	if opacity == 0 {
		return
	}
	played := min(ch.client.Position(), length)
	knob, seeking := ch.client.Seeking()
	if ch.timeline.dragging {
		knob = ch.timeAtMouse()
	} else if !seeking {
		knob = played
	}
	bar, track := ch.timelineBar()
	along := func(seconds float64) float32 { return track.W * float32(min(1, seconds/max(length, 1e-9))) }
	c.Fill(bar, 0, faded(panel, opacity))
	c.Fill(track, 2, faded(edge, opacity))
	c.Fill(canvas.Rect{X: track.X, Y: track.Y, W: along(played), H: track.H}, 2, faded(accent, opacity))
	c.Fill(canvas.Rect{X: track.X + along(knob) - 6, Y: track.Y - 4, W: 12, H: 12}, 6, faded(bright, opacity))
	clock := func(seconds float64) string { return fmt.Sprintf("%d:%05.2f", int(seconds/60), math.Mod(seconds, 60)) }
	label(c, track.X+track.W+margin, bar, clock(knob)+" / "+clock(length), tint(small, faded(bright, opacity)))
}
