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
	maxCount = 10_000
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
	rate  float32
	// owed is the fraction of a particle that is left over from the last frame.
	owed float32
	// was is where it stood in the last frame.
	was mgl32.Vec3
}

func (e *effects) particleHandlers() []client.Handler {
	return []client.Handler{
		{Func: e.burst, Spec: client.Spec{
			Name: "fx.burst", Format: "[nf?iiffs", Args: "position color count speed size style",
			Help: "throws out particles once. The style is `blast` (the default), `fire`, `smoke`, `sparks`, `snow`, `magic`, `fountain` or `confetti`. A colour of -1, or 0 for another number, keeps the style's own.",
		}},
		{Func: e.emitter, Spec: client.Spec{
			Name: "fx.emitter", Format: "ss[nf?ifff", Args: "name style position color rate speed size",
			Help: "starts or changes a named source of `rate` particles a second, with the styles and defaults of `fx.burst`.",
		}},
		{Func: e.trail, Spec: client.Spec{
			Name: "fx.trail", Format: "is?[nfifff", Args: "object style offset color rate speed size",
			Help: "starts or changes an emitter that follows an object, at an offset in its frame. An object can have one of each style.",
		}},
	}
}

// readSpray reads a style, and a colour, an amount, a speed and a size from
// argument i on. The amount is 0 if the style's own is wanted.
func readSpray(c *client.Call, styleArg, i int, what string) (s spray, amount float32, err error) {
	s.owner = ownerOf(c)
	if s.style, err = choose(c, styleArg, "the style", styles, "blast"); err != nil {
		return s, 0, err
	}
	style := styles[s.style]
	var errs [4]error
	s.color, errs[0] = tint(c, i, style.color)
	amount, errs[1] = arg.Number(c, i+1, what, 0, maxCount)
	s.speed, errs[2] = positive(c, i+2, "the speed", maxLength, style.speed)
	s.size, errs[3] = positive(c, i+3, "the size", maxLength, style.size)
	return s, amount, cmp.Or(errs[:]...)
}

func (e *effects) burst(c *client.Call) error {
	s, count, err := readSpray(c, 5, 1, "the count")
	if err != nil {
		return err
	}
	at := arg.Vector(c, 0)
	for range int(cmp.Or(count, styles[s.style].count)) {
		if e.spawn(&s, mgl32.Ident3(), at) == nil {
			c.Warn("fx.burst: particles past the limit of %d are left out", maxParticles)
			break
		}
	}
	return nil
}

func readEmitter(c *client.Call) (*emitter, error) {
	s, rate, err := readSpray(c, 1, 3, "the rate")
	if err != nil {
		return nil, err
	}
	return &emitter{spray: s, point: arg.Vector(c, 2), rate: cmp.Or(rate, styles[s.style].rate)}, nil
}

func (e *effects) emitter(c *client.Call) error {
	m, err := readEmitter(c)
	if err != nil {
		return err
	}
	if m.name = c.Text(0); m.name == "" || len(m.name) > maxName {
		return fmt.Errorf("a name must have from 1 to %d bytes", maxName)
	}
	return e.put(m)
}

func (e *effects) trail(c *client.Call) error {
	m, err := readEmitter(c)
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
			m.owed, m.made, m.was = old.owed, old.made, old.was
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
		return mgl32.Ident3(), m.point, false, true
	}
	matrix, hidden, ok := s.Transform(m.object.ID)
	return matrix.Mat3(), mgl32.TransformCoordinate(m.point, matrix), hidden, ok
}

// emit makes a frame's particles, and reports whether the emitter goes on. They are
// spread over the frame's time and path, so that a fast object leaves no gaps.
func (e *effects) emit(m *emitter, dt float32) bool {
	turn, at, hidden, ok := m.place(e.scene)
	if ok && !hidden {
		m.owed += m.rate * dt
		count := int(m.owed)
		m.owed -= float32(count)
		for i := range count {
			ago := (float32(i) + 0.5) / float32(count)
			p := e.spawn(&m.spray, turn, at.Add(m.was.Sub(at).Mul(ago)))
			if p == nil {
				break
			}
			p.advance(ago * dt)
		}
	}
	m.was = at
	return ok
}
