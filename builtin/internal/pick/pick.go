// Package pick registers hud.pick, which reports the object and the point that
// the user clicks or points at, and answers the rays that code casts.
package pick

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// slop is how far the mouse may move in a click, in canvas units.
const slop = 4

// hit is a point of the world, on an object.
type hit struct {
	found  bool
	object int
	point  mgl32.Vec3
}

// listener is a server that has asked for reports.
type listener struct {
	server *client.Server
	era    int
	mode   string
	// told is what it last heard that the mouse is on.
	told hit
}

// sight is everything that decides what the mouse is on.
type sight struct {
	x, y, width, height float32
	eye                 camera.View
	version             uint64
}

type picker struct {
	client    *client.Client
	view      *view.View
	listeners []*listener

	mouse mgl32.Vec2
	// onWorld is false while the mouse is away, or on something over the world.
	onWorld bool
	// clicking is true from a press at pressed until the mouse strays from there.
	clicking bool
	pressed  mgl32.Vec2
	// hovered is what was found for seen.
	hovered hit
	seen    sight
}

// Add registers the message, and the layers that watch the mouse.
func Add(c *client.Client, v *view.View) {
	p := &picker{client: c, view: v}
	c.Add(client.Module{
		Handlers: []client.Handler{{Func: p.setMode, Spec: client.Spec{
			Name: "hud.pick", Format: "s", Args: "mode",
			Help: "chooses what is reported: `click` sends `hud.picked OBJECT [x y z]` or `hud.missed`, `hover` adds `hud.hovered OBJECT [x y z]` and `hud.unhovered OBJECT`, and `off` stops both.",
		}}},
		Queries: []client.Query{rayQuery(v)},
		Events:  []*client.Event{pickEvent},
		Notices: []*client.Spec{pickedNotice, missedNotice, hoveredNotice, unhoveredNotice},
		Frame:   p.frame,
		Leave:   func(s *client.Server) { p.drop(func(l *listener) bool { return l.server == s }) },
		Reset:   func(era int) { p.drop(func(l *listener) bool { return l.era < era }) },
		Dump:    func(d map[string]any) { d["pick"] = p.dump() },
	})
	// A move that the upper layer sees and the lower does not was taken by the HUD.
	v.Add(view.Layer{Level: view.Chrome, Handle: p.watch})
	v.Add(view.Layer{Level: view.Picking, Handle: p.handle})
}

func (p *picker) setMode(c *client.Call) error {
	mode := c.Text(0)
	if mode != "off" && mode != "click" && mode != "hover" {
		return fmt.Errorf("the mode must be off, click or hover, not %q", client.Abbreviate(mode))
	}
	own := func(l *listener) bool { return l.server == c.Server }
	switch i := slices.IndexFunc(p.listeners, own); {
	case mode == "off":
		p.drop(own)
	case i < 0:
		p.listeners = append(p.listeners, &listener{server: c.Server, era: p.client.Era(), mode: mode})
	default:
		p.listeners[i].era, p.listeners[i].mode = p.client.Era(), mode
	}
	return nil
}

func (p *picker) drop(chosen func(*listener) bool) {
	p.listeners = slices.DeleteFunc(p.listeners, chosen)
}

func (p *picker) watch(e input.Event) bool {
	switch e.Kind {
	case input.FocusLost:
		p.onWorld, p.clicking = false, false
	case input.Move:
		p.onWorld = false
		p.clicking = p.clicking && p.pressed.Sub(mgl32.Vec2{e.X, e.Y}).Len() <= slop
	}
	return false
}

// handle takes no event, so that the camera and the controls get them too.
func (p *picker) handle(e input.Event) bool {
	at := mgl32.Vec2{e.X, e.Y}
	if e.Kind == input.Move || e.Kind == input.Down && e.Name == input.MouseLeft {
		p.mouse, p.onWorld = at, true
	}
	switch {
	case e.Name != input.MouseLeft:
	case e.Kind == input.Down && e.Captured:
		p.click(at)
	case e.Kind == input.Down:
		// The click that captures the mouse does nothing else.
		p.pressed, p.clicking = at, !p.view.Capturable()
	case e.Kind == input.Up:
		if p.clicking && p.pressed.Sub(at).Len() <= slop {
			p.click(p.pressed)
		}
		p.clicking = false
	}
	return false
}

func (p *picker) sight(at mgl32.Vec2) sight {
	return sight{at.X(), at.Y(), p.view.Width, p.view.Height, p.view.Eye(), p.client.Scene.Version}
}

func (p *picker) find(s sight) hit {
	h, found := p.view.Rays.Cast(p.client.Scene, s.eye.PickRay(s.x, s.y, s.width, s.height))
	if p.view.Rays.Unfinished {
		p.client.User().NewCall("").Warn("this world is too heavy to pick in exactly: too many objects overlap under the mouse")
	}
	return hit{found, h.Object, h.Point}
}

func (p *picker) click(at mgl32.Vec2) {
	h := p.find(p.sight(at))
	action, report := "click", pickedNotice.New(h.object, h.point)
	if !h.found {
		action, report = "miss", missedNotice.New()
	}
	for _, l := range p.listeners {
		l.server.Send(report)
	}
	p.raise(action, h)
}

func (p *picker) raise(action string, h hit) {
	p.client.Raise(p.client.Primary(), pickEvent.New(action, h.object, h.point))
}

func (p *picker) frame(f client.Frame) {
	if f.Held {
		return
	}
	was := p.hovered
	p.hover()
	p.hovered.since(was, func() { p.raise("leave", was) }, func() { p.raise("hover", p.hovered) })
	for _, l := range p.listeners {
		if l.mode != "hover" {
			l.told = hit{}
			continue
		}
		p.hovered.since(l.told,
			func() { l.server.Send(unhoveredNotice.New(l.told.object)) },
			func() { l.server.Send(hoveredNotice.New(p.hovered.object, p.hovered.point)) })
		l.told = p.hovered
	}
}

// hover brings hovered up to date. It casts no ray unless something has moved.
func (p *picker) hover() {
	at, onWorld := p.mouse, p.onWorld
	if p.view.Captured() {
		at, onWorld = mgl32.Vec2{p.view.Width / 2, p.view.Height / 2}, true
	}
	if !onWorld || !slices.ContainsFunc(p.listeners, func(l *listener) bool { return l.mode == "hover" }) {
		p.hovered, p.seen = hit{}, sight{}
	} else if now := p.sight(at); now != p.seen {
		p.hovered, p.seen = p.find(now), now
	}
}

// since calls left if the mouse has left the object that it was on, and then moved
// if it is on another point of any object.
func (h hit) since(was hit, left, moved func()) {
	if was.found && (!h.found || h.object != was.object) {
		left()
	}
	if h.found && h != was {
		moved()
	}
}

func (p *picker) dump() map[string]any {
	modes := map[string]string{}
	for _, l := range p.listeners {
		modes[l.server.Name] = l.mode
	}
	var hovered map[string]any
	if p.hovered.found {
		hovered = map[string]any{"object": p.hovered.object, "point": p.hovered.point}
	}
	return map[string]any{"modes": modes, "hovered": hovered}
}
