package fx

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const maxTweens = 100_000

// endings are what a tween can do when its time is up, and whether that is to go on.
var endings = map[string]bool{"stay": false, "remove": false, "loop": true, "pingpong": true}

// tween takes the first n values of a property from one place to another.
type tween struct {
	owner
	from, to values
	// last is what it left there. If anything else is found, it has been overruled.
	last           values
	n              int
	start, seconds float64
	easing, ending string
}

func (e *effects) tweenHandlers() []client.Handler {
	return []client.Handler{
		{Func: e.move, Spec: client.Spec{
			Name: "fx.move", Format: "i[nff?ss", Args: "object pose seconds easing ending", Flags: client.Tween,
			Help: "moves an object to a position or a whole pose, over some seconds. The easing is `smooth` (the default), `linear`, `in`, `out`, `back`, `elastic` or `bounce`. The ending is `stay` (the default), `loop`, `pingpong` or `remove`.",
		}},
		{Func: e.scale, Spec: client.Spec{
			Name: "fx.scale", Format: "i[nff?ss", Args: "object factors seconds easing ending", Flags: client.Tween,
			Help: "changes an object's scale gradually, like `fx.move`. One factor serves for all three.",
		}},
		{Func: e.color, Spec: client.Spec{
			Name: "fx.color", Format: "iif?ss", Args: "object color seconds easing ending", Flags: client.Tween,
			Help: "changes an object's colour gradually, like `fx.move`.",
		}},
		{Func: e.number(opacity, 1), Spec: client.Spec{
			Name: "fx.fade", Format: "iff?ss", Args: "object opacity seconds easing ending", Flags: client.Tween,
			Help: "changes an object's opacity gradually, like `fx.move`.",
		}},
		{Func: e.number(glow, 100), Spec: client.Spec{
			Name: "fx.glow", Format: "iff?ss", Args: "object amount seconds easing ending", Flags: client.Tween,
			Help: "changes an object's glow gradually, like `fx.move`.",
		}},
		{Func: e.number(strength, 1e6), Spec: client.Spec{
			Name: "fx.light", Format: "iff?ss", Args: "light strength seconds easing ending", Flags: client.Tween,
			Help: "changes a light's strength gradually, like `fx.move`.",
		}},
		{Func: e.camera, Spec: client.Spec{
			Name: "fx.camera", Format: "[nff?ss", Args: "pose seconds easing ending", Flags: client.Tween,
			Help: "moves the camera gradually, like `fx.move`.",
		}},
		{Func: e.remove, Spec: client.Spec{
			Name: "fx.remove", Format: "if", Args: "object seconds", Flags: client.Tween,
			Help: "removes an object after some seconds.",
		}},
	}
}

func (e *effects) move(c *client.Call) error {
	to := arg.ReadPose(c, 1, 6)
	return e.tween(c, pose, c.Int(0), to.Values(), 2)
}

func (e *effects) scale(c *client.Call) error {
	factors := arg.ReadPose(c, 1, 3)
	to := factors.Values()
	if len(to) == 1 {
		to = slices.Repeat(to, 3)
	}
	return e.tween(c, scale, c.Int(0), to, 2)
}

func (e *effects) color(c *client.Call) error {
	value, err := arg.Color(c, 1)
	if err != nil {
		return err
	}
	to := channels(value)
	return e.tween(c, color, c.Int(0), to[:3], 2)
}

func (e *effects) number(p int, high float64) func(*client.Call) error {
	return func(c *client.Call) error {
		to, err := arg.Number(c, 1, "the "+properties[p].name, 0, high)
		if err != nil {
			return err
		}
		return e.tween(c, p, c.Int(0), []float32{to}, 2)
	}
}

func (e *effects) camera(c *client.Call) error {
	if c.Text(3) == "remove" {
		return errors.New("the camera cannot be removed")
	}
	to := arg.ReadPose(c, 0, 6)
	return e.tween(c, cameraPose, 0, to.Values(), 1)
}

func (e *effects) remove(c *client.Call) error {
	if _, err := arg.Number(c, 1, "the time", 0, maxSeconds); err != nil {
		return err
	}
	return e.begin(c, life, c.Int(0), tween{seconds: c.Float(1), easing: "linear", ending: "remove"})
}

// tween starts a tween whose time, easing and ending are the arguments from i on.
func (e *effects) tween(c *client.Call, p, id int, to []float32, i int) error {
	t := tween{seconds: c.Float(i)}
	t.n = copy(t.to[:], to)
	_, err := arg.Number(c, i, "the time", 0, maxSeconds)
	if err != nil {
		return err
	}
	if t.easing, err = choose(c, i+1, "the easing", easings, "smooth"); err != nil {
		return err
	}
	if t.ending, err = choose(c, i+2, "the ending", endings, "stay"); err != nil {
		return err
	}
	if t.repeats() && t.seconds < 0.01 {
		return errors.New("a tween that repeats must take 0.01 seconds at least")
	}
	return e.begin(c, p, id, t)
}

func (e *effects) begin(c *client.Call, index, id int, t tween) error {
	p, table := &properties[index], &e.tweens[index]
	t.owner = ownerOf(c)
	return c.WithBatch(func() error {
		if index == cameraPose {
			e.takeCamera()
		}
		now, ok := p.get(e.scene, id)
		if !ok {
			return fmt.Errorf("there is no %s %d", p.of, id)
		}
		if table.Get(id) == nil && e.countTweens() >= maxTweens {
			return fmt.Errorf("more than the limit of %d tweens", maxTweens)
		}
		t.start, t.from, t.last = e.now, now, now
		if p.shown != nil {
			t.from = p.shown(e.scene, id)
			// A smoothed move can reach an angle by another number of turns.
			for i := 3; i < len(now); i++ {
				t.from[i] = now[i] + float32(math.Remainder(float64(t.from[i])-float64(now[i]), 360))
			}
		}
		table.Put(id, t)
		return nil
	})
}

// takeCamera poses the camera where the user has it, unless the world has just
// put it somewhere else.
func (e *effects) takeCamera() {
	camera := &e.scene.Camera
	steered := (camera.Rig == scene.Orbit || camera.Rig == scene.Fly) && camera.Epoch == e.cameraEpoch
	if steered || camera.Rig == scene.Automatic {
		eye := e.view.Eye().Pose()
		e.scene.MoveCamera(eye[:], false)
	}
}

func (e *effects) countTweens() (n int) {
	for p := range e.tweens {
		n += e.tweens[p].Len()
	}
	return n
}

// dropTweens offers every tween to chosen, and drops those that it chooses.
func (e *effects) dropTweens(chosen func(p *property, id int, t *tween) bool) {
	var ids []int
	for p := range e.tweens {
		ids = ids[:0]
		for id, t := range e.tweens[p].All() {
			if chosen(&properties[p], id, t) {
				ids = append(ids, id)
			}
		}
		for _, id := range ids {
			e.tweens[p].Delete(id)
		}
	}
}

// advanceTweens reports whether it changed the scene.
func (e *effects) advanceTweens() (changed bool) {
	e.dropTweens(func(p *property, id int, t *tween) bool {
		wrote, done := t.step(e.scene, p, id, e.now)
		changed = changed || wrote
		return done
	})
	return changed
}

func (t *tween) repeats() bool { return endings[t.ending] }

// step brings a property up to a time.
func (t *tween) step(s *scene.Scene, p *property, id int, now float64) (changed, done bool) {
	v, ok := p.get(s, id)
	if !ok || !slices.Equal(v[:t.n], t.last[:t.n]) {
		return false, true
	}
	share, done := t.share(now)
	if t.n > 0 {
		for i := range t.n {
			between := float64(t.from[i])*(1-share) + float64(t.to[i])*share
			v[i] = float32(mgl64.Clamp(between, -math.MaxFloat32, math.MaxFloat32))
		}
		p.set(s, id, v)
		t.last, _ = p.get(s, id)
	}
	switch {
	case !done || t.ending != "remove":
		return t.n > 0, done
	case p.of == "light":
		s.Lights.Delete(id)
	default:
		s.RemoveObject(id)
	}
	return true, true
}

// share returns how much of the way has been gone at a time.
func (t *tween) share(now float64) (share float64, done bool) {
	elapsed := now - t.start
	switch {
	case t.ending == "loop":
		elapsed = math.Mod(elapsed, t.seconds)
	case t.ending == "pingpong":
		elapsed = math.Abs(math.Remainder(elapsed, 2*t.seconds))
	case elapsed >= t.seconds-slack:
		return 1, true
	}
	return easings[t.easing](elapsed / t.seconds), false
}

// slack makes up for frame times that do not add up exactly.
const slack = 1e-6
