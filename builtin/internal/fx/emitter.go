package fx

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxEmitters = 1024
	// maxCount bounds a burst, and an emitter's particles in a second.
	maxCount = 200_000
	maxName  = 64
	// maxLength bounds speeds and sizes.
	maxLength = 1e6
)

// emitter makes particles steadily. It has a name, or else it follows an object.
type emitter struct {
	spray
	name   string
	object scene.Ref
	// point is in the object's frame, if there is one.
	point mgl32.Vec3
	// rate is 0 for the style's own.
	rate   float32
	turn   mgl32.Mat3
	paused bool
	// cloud is nil until it has made a particle.
	cloud *cloud
	// owed is the fraction of a particle that is left over from the last frame.
	owed float32
	// was is where it stood in the last frame.
	was mgl32.Vec3
}

func (e *effects) particleHandlers() []client.Handler {
	return []client.Handler{
		{Func: e.burst, Spec: client.Spec{
			Name: "fx.burst", Format: "[nf?iiffs", Args: "position color count speed size style",
			Help: "throws out particles once. The style is `blast` (the default), `fire`, `smoke`, `sparks`, `snow`, `magic`, `fountain`, `confetti`, `ribbon` or one from `fx.style`. A colour of -1, or 0 for another number, keeps the style's own.",
		}},
		{Func: e.emitter, Spec: client.Spec{
			Name: "fx.emitter", Format: "ss[nf?ifff", Args: "name style position color rate speed size",
			Help: "starts or changes a named source of `rate` particles a second, with the styles and defaults of `fx.burst`.",
		}},
		{Func: e.trail, Spec: client.Spec{
			Name: "fx.trail", Format: "is?[nfifff", Args: "object style offset color rate speed size",
			Help: "starts or changes an emitter that follows an object, at an offset in its frame. An object can have one of each style.",
		}},
		{Func: func(c *client.Call) error {
			return e.edit(c, func(m *emitter) { m.turn = aim(arg.Vector(c, 1)).Mul3(c.Preview().Upright().Transpose()) })
		}, Spec: client.Spec{
			Name: "fx.aim", Format: "s[nf", Args: "name direction",
			Help: "turns an emitter, so that what it would throw upwards goes in a direction.",
		}},
		{Func: func(c *client.Call) error { return e.edit(c, func(m *emitter) { m.paused = c.Int(1) != 0 }) }, Spec: client.Spec{
			Name: "fx.pause", Format: "si", Args: "name paused",
			Help: "has an emitter rest (1), or go on (0).",
		}},
		{Func: e.newStyle, Spec: client.Spec{
			Name: "fx.style", Format: "s?s", Args: "name base",
			Help: "makes a particle style afresh, as a built-in one or as plain white dots.",
		}},
		{Func: e.setStyle, Spec: client.Spec{
			Name: "fx.set", Format: "ss[nf", Args: "style property values",
			Help: "sets a [property](fx.md#your-own-styles) of a particle style, such as `life`, `gravity`, `size` or `color`, for the particles to come.",
		}},
	}
}

// readSpray reads a style, and a colour, an amount, a speed and a size from
// argument i on. The amount is 0 if the style's own is wanted.
func (e *effects) readSpray(c *client.Call, styleArg, i int, what string) (s spray, amount float32, err error) {
	if s.owner, s.style = ownerOf(c), cmp.Or(c.Text(styleArg), "blast"); e.styleOf(c.Server, s.style) == nil {
		_, err = choose(c, styleArg, "the style", e.stylesOf(c.Server), "")
		return s, 0, err
	}
	var errs [4]error
	if i < c.Len() && c.Int(i) != -1 {
		s.color = scene.To(c.Int(i))
		_, errs[0] = arg.Color(c, i)
	}
	amount, errs[1] = arg.Number(c, i+1, what, 0, maxCount)
	s.speed, errs[2] = arg.Number(c, i+2, "the speed", 0, maxLength)
	s.size, errs[3] = arg.Number(c, i+3, "the size", 0, maxLength)
	return s, amount, cmp.Or(errs[:]...)
}

func (e *effects) burst(c *client.Call) error {
	s, count, err := e.readSpray(c, 5, 1, "the count")
	if err != nil {
		return err
	}
	style := e.styleOf(c.Server, s.style)
	at, cloud, turn := arg.Vector(c, 0), e.cloudFor(s.owner, style), mgl32.Ident3()
	for range int(cmp.Or(count, style.count)) {
		if !e.spawn(cloud, &s, &turn, at, 0) {
			c.Warn("fx.burst: particles past the limit of %d are left out", maxParticles)
			break
		}
	}
	return nil
}

func (e *effects) readEmitter(c *client.Call) (*emitter, error) {
	s, rate, err := e.readSpray(c, 1, 3, "the rate")
	return &emitter{spray: s, point: arg.Vector(c, 2), rate: rate, turn: mgl32.Ident3()}, err
}

// edit changes the emitter that argument 0 names.
func (e *effects) edit(c *client.Call, change func(*emitter)) error {
	i := slices.IndexFunc(e.emitters, func(m *emitter) bool { return m.server == c.Server && m.name == c.Text(0) && m.name != "" })
	if i < 0 {
		return fmt.Errorf("there is no emitter %q", client.Abbreviate(c.Text(0)))
	}
	change(e.emitters[i])
	return nil
}

func (e *effects) emitter(c *client.Call) error {
	m, err := e.readEmitter(c)
	if err != nil {
		return err
	}
	if m.name = c.Text(0); m.name == "" || len(m.name) > maxName {
		return fmt.Errorf("a name must have from 1 to %d bytes", maxName)
	}
	return e.put(m)
}

func (e *effects) trail(c *client.Call) error {
	m, err := e.readEmitter(c)
	if err != nil {
		return err
	}
	m.object = scene.To(c.Int(0))
	return c.WithBatch(func() error {
		if e.scene.Objects.Get(m.object.ID) == nil {
			return arg.NoObject(m.object.ID)
		}
		return e.put(m)
	})
}

// put adds an emitter, or replaces the one that it stands for.
func (e *effects) put(m *emitter) error {
	for i, old := range e.emitters {
		if old.server == m.server && old.name == m.name && old.object == m.object && (m.name != "" || old.style == m.style) {
			// A server may send it on every tick, and it must still flow.
			m.owed, m.made, m.was, m.cloud, m.turn, m.paused = old.owed, old.made, old.was, old.cloud, old.turn, old.paused
			e.emitters[i] = m
			return nil
		}
	}
	if len(e.emitters) == maxEmitters {
		return fmt.Errorf("more than the limit of %d emitters and trails", maxEmitters)
	}
	_, m.was, _, _ = m.place(e.scene)
	e.emitters = append(e.emitters, m)
	return nil
}

func (e *effects) dropEmitters(chosen func(*emitter) bool) {
	e.emitters = slices.DeleteFunc(e.emitters, chosen)
}

// place returns how the emitter is turned and where it is. ok is false if its
// object has gone.
func (m *emitter) place(s *scene.Scene) (turn mgl32.Mat3, at mgl32.Vec3, hidden, ok bool) {
	if !m.object.Set {
		return m.turn, m.point, m.paused, true
	}
	matrix, hidden, ok := s.Transform(m.object.ID)
	return matrix.Mat3(), mgl32.TransformCoordinate(m.point, matrix), hidden, ok
}

// emit makes a frame's particles, and reports whether the emitter goes on. They are
// spread over the frame's time and path, so that a fast object leaves no gaps.
func (e *effects) emit(m *emitter, dt float32) bool {
	turn, at, hidden, ok := m.place(e.scene)
	was, style := m.was, e.styleOf(m.server, m.style)
	if m.was = at; !ok || hidden || style == nil {
		m.cloud = nil // a ribbon must not bridge the gap
		return ok && style != nil
	}
	m.owed += cmp.Or(m.rate, style.rate) * dt
	count, middle := int(m.owed), float32(0.5)
	if m.owed -= float32(count); style.kinds[0].Ribbon {
		count, middle = 1, 0 // its head is where the emitter is
	}
	if count > 0 && (m.cloud == nil || m.cloud.ended || m.cloud.style != style) {
		m.cloud = e.newCloud(m.owner, style)
	}
	for i := count - 1; i >= 0; i-- {
		if ago := (float32(i) + middle) / float32(count); !e.spawn(m.cloud, &m.spray, &turn, at.Add(was.Sub(at).Mul(ago)), ago*dt) {
			break
		}
	}
	return true
}
