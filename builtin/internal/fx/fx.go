// Package fx registers the fx.* extension: tweens, particles, camera shake, and
// the screen's flash and fade. The client runs them, so one message is a whole effect.
package fx

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// maxSeconds bounds the length of any effect.
const maxSeconds = 3600

// effects is everything that is running.
type effects struct {
	scene  *scene.Scene
	view   *view.View
	random *rand.Rand
	// now is a clock that stands still while the world is on hold.
	now float64
	// cameraEpoch is that of the last frame's camera.
	cameraEpoch uint64

	tweens   [len(properties)]scene.Table[tween]
	emitters []*emitter
	styles   map[styleKey]ownStyle
	clouds   []*cloud
	// particles counts those of the clouds, and particleTime is their clock.
	particles    int
	particleTime float64
	shake, flash pulse
	fade         fade
	// nextFlash is when another flash may begin.
	nextFlash float64
}

// owner says when an effect has to go.
type owner struct {
	server *client.Server
	era    int
}

func ownerOf(c *client.Call) owner { return owner{c.Server, c.Client.Era()} }

// Add registers the messages.
func Add(c *client.Client, v *view.View) {
	e := &effects{scene: c.Scene, view: v, random: rand.New(rand.NewPCG(1, 2)), styles: map[styleKey]ownStyle{}}
	c.Add(client.Module{
		Words:    []string{"fx"},
		Handlers: slices.Concat(e.tweenHandlers(), e.particleHandlers(), e.screenHandlers(), e.stopHandlers()),
		Frame:    e.frame,
		Busy:     e.busy,
		Leave:    e.leave,
		Reset:    func(era int) { e.drop(func(o owner) bool { return o.era < era }) },
		Release:  e.release,
		Dump:     func(d map[string]any) { d["fx"] = e.dump() },
	})
}

func (e *effects) stopHandlers() []client.Handler {
	return []client.Handler{
		{Func: e.stop, Spec: client.Spec{
			Name: "fx.stop", Format: "?s", Args: "name",
			Help: "stops an emitter, or all of this server's effects if the name is left out.",
		}},
		{Func: e.stopObject, Spec: client.Spec{
			Name: "fx.stopObject", Format: "i", Args: "object", Flags: client.Tween,
			Help: "stops an object's tweens where they are, its trails, and its `fx.remove`.",
		}},
	}
}

func (e *effects) frame(f client.Frame) {
	if f.Held {
		return
	}
	e.now += f.Delta
	moved := e.advanceTweens()
	e.cameraEpoch = e.scene.Camera.Epoch
	e.advanceParticles(float32(min(f.Delta, longestStep)))
	if shown := e.show(); shown || moved {
		e.scene.Touch()
	}
}

// busy covers the effects that may show nothing for a while.
func (e *effects) busy() bool {
	return len(e.emitters) > 0 || slices.ContainsFunc(e.tweens[:], func(t scene.Table[tween]) bool { return t.Len() > 0 })
}

// show writes the scene's effects, and reports whether they have changed.
func (e *effects) show() bool {
	shown := &e.scene.Effects
	before := *shown
	clear(shown.Clouds)
	shown.Clouds, shown.ParticleTime = shown.Clouds[:0], e.particleClock()
	for _, c := range e.clouds {
		c.Box = c.recent.Union(c.older)
		shown.Clouds = append(shown.Clouds, &c.Cloud)
	}
	shown.Shake, shown.Flash, shown.Fade = e.shakePose(), e.flashColor(), e.fade.color.NRGBA(e.fade.opacity(e.now))
	return len(before.Clouds)+len(shown.Clouds) > 0 || before.Shake != shown.Shake || before.Flash != shown.Flash || before.Fade != shown.Fade
}

func (e *effects) stop(c *client.Call) error {
	server, name := c.Server, c.Text(0)
	if name != "" {
		e.dropEmitters(func(m *emitter) bool { return m.server == server && m.name == name })
		return nil
	}
	// What acts at once stops at once, so that a later one is spared. What names an
	// object may still be in the batch.
	mine := func(o owner) bool { return o.server == server }
	e.dropFree(mine)
	return c.WithBatch(func() error {
		e.dropBound(mine)
		return nil
	})
}

func (e *effects) stopObject(c *client.Call) error {
	object := c.Int(0)
	return c.WithBatch(func() error {
		for p := range e.tweens {
			if properties[p].of == "object" {
				e.tweens[p].Delete(object)
			}
		}
		e.dropEmitters(func(m *emitter) bool { return m.object == scene.To(object) })
		return nil
	})
}

// leave finishes a server's tweens, so that no debris is left half faded.
func (e *effects) leave(s *client.Server) {
	e.dropTweens(func(p *property, id int, t *tween) bool {
		if t.server == s && !t.repeats() {
			t.step(e.scene, p, id, t.start+t.seconds)
			e.scene.Touch()
		}
		return t.server == s
	})
	e.drop(func(o owner) bool { return o.server == s })
}

func (e *effects) release(owned func(int) bool) {
	e.dropTweens(func(_ *property, id int, _ *tween) bool { return owned(id) })
	e.dropEmitters(func(m *emitter) bool { return m.object.Set && owned(m.object.ID) || isOwned(m.name, owned) })
}

func (e *effects) drop(chosen func(owner) bool) {
	e.dropFree(chosen)
	e.dropBound(chosen)
	maps.DeleteFunc(e.styles, func(_ styleKey, s ownStyle) bool { return chosen(s.owner) })
}

// dropFree drops chosen effects of the kinds that act at once.
func (e *effects) dropFree(chosen func(owner) bool) {
	e.dropEmitters(func(m *emitter) bool { return !m.object.Set && chosen(m.owner) })
	e.dropClouds(func(c *cloud) bool { return chosen(c.owner) })
	if chosen(e.fade.owner) {
		e.fade = fade{}
	}
	for _, p := range []*pulse{&e.shake, &e.flash} {
		if chosen(p.owner) {
			*p = pulse{}
		}
	}
}

// dropBound drops chosen effects of the kinds that start with their batch.
func (e *effects) dropBound(chosen func(owner) bool) {
	e.dropEmitters(func(m *emitter) bool { return m.object.Set && chosen(m.owner) })
	e.dropTweens(func(_ *property, _ int, t *tween) bool { return chosen(t.owner) })
}

// positive reads an optional number up to high. Absent or 0, it is usual.
func positive(c *client.Call, i int, what string, high float64, usual float32) (float32, error) {
	value, err := arg.Number(c, i, what, 0, high)
	return cmp.Or(value, usual), err
}

// tint reads an optional colour. Absent or -1, it is usual.
func tint(c *client.Call, i int, usual scene.RGB) (scene.RGB, error) {
	if i >= c.Len() || c.Int(i) == -1 {
		return usual, nil
	}
	return arg.Color(c, i)
}

// isOwned reports whether a name spells one of some private IDs.
func isOwned(name string, owned func(int) bool) bool {
	id, err := strconv.Atoi(name)
	return err == nil && owned(id)
}
