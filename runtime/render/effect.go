package render

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// A pixel of an image gets firstFuel, and then more as it needs, up to imageFuel. A pixel or a
	// vertex of a surface gets surfaceFuel. The translator says what the operations are.
	firstFuel, imageFuel, surfaceFuel = 1 << 14, 2_000_000, 20_000
	// In a window a shader is turned off once it takes slowShader for slowPictures in a row, or as
	// long for one. Without a window it has patientShader for each.
	slowShader, slowPictures, patientShader = time.Second, 3, 10 * time.Second
	// compileTime is allowed on top for each new variant, much of which a driver leaves to its first use.
	compileTime = 3 * time.Second
)

// effect is one of a world's shaders, with its inputs for a frame.
type effect struct {
	*health
	id       int
	program  *scene.Program
	block    []uint32
	custom   *gl.Buffer
	channels [4]channel
	// clock has iTime, iTimeDelta and iFrame.
	clock mgl32.Vec3
	// spent is its time in this picture, as of the last stop, and started is when that began, if it runs.
	spent, started time.Duration
	// overdraw is for the view and each shadow map: how many times the busiest row of pixels is covered.
	overdraw [3]float32
	// gathered is the number of the last picture that used it.
	gathered int
}

// Fault says why a world's shader has been turned off.
type Fault struct {
	id          int
	name, cause string
}

// Summary names the shader, and tells nothing of the machine.
func (f Fault) Summary() string { return fmt.Sprintf("shader %d (%s) is turned off", f.id, f.name) }

func (f Fault) Error() string { return f.Summary() + ": " + f.cause }

// channel is a texture, or a painting, whose texture changes as it is painted.
type channel struct {
	texture  *gl.Texture
	painting *painting
}

func (c channel) binding() gl.Binding {
	if c.painting != nil {
		return gl.Binding{Texture: c.painting.front.Texture, Sampler: gl.Sampler{Sampler: scene.Sampler{Mipmap: scene.NoMipmap}}}
	}
	return gl.Binding{Texture: c.texture}
}

// health is what has been learnt of a program. It lasts as long as the program is in the scene.
type health struct {
	off  bool
	fuel int
	// slow counts the pictures in a row in which it was slow.
	slow int
	kept bool
}

func (e *effect) movesVertices() bool { return e != nil && e.program.Vertex != nil }

// effects are the shaders of a frame.
type effects struct {
	programs *programs
	byID     map[int]*effect
	health   map[*scene.Program]*health
	// used lists those of this picture, whose number is gathered.
	used     []*effect
	gathered int

	paintings   []*painting
	sky         *effect
	screen      []*effect
	mouse, date mgl32.Vec4
	// frame is the scene's.
	frame int
	// blank is read by a channel with no texture.
	blank *gl.Texture
	// faults are those that have not been taken.
	faults []Fault
}

func (es *effects) gather(s *scene.Scene) {
	es.sweep(s)
	es.used, es.screen, es.gathered = es.used[:0], es.screen[:0], es.gathered+1
	es.mouse, es.date, es.frame = s.Effects.Mouse, s.Effects.Date, s.Frame
	es.sky = es.use(s, s.SkyShader, "mainCubemap or mainImage", func(p *scene.Program) bool { return p.Sky != nil || p.Image != nil })
	if s.Screen != nil {
		for _, id := range *s.Screen {
			if e := es.forImage(s, scene.To(int(id))); e != nil {
				es.screen = append(es.screen, e)
			}
		}
	}
}

// sweep frees what belonged to shaders that have left the scene.
func (es *effects) sweep(s *scene.Scene) {
	for _, sh := range s.Shaders.All() {
		if h := es.health[sh.Program]; h != nil {
			h.kept = true
		}
	}
	for program, h := range es.health {
		if !h.kept {
			es.programs.forget(program)
			delete(es.health, program)
		}
		h.kept = false
	}
	maps.DeleteFunc(es.byID, func(id int, e *effect) bool {
		sh := s.Shader(scene.To(id))
		gone := sh == nil || sh.Program != e.program
		if gone {
			e.custom.Free()
		}
		return gone
	})
	if len(es.byID) == 0 {
		es.blank.Free()
		es.blank = nil
	}
}

func (es *effects) forImage(s *scene.Scene, ref scene.Ref) *effect {
	return es.use(s, ref, "mainImage", func(p *scene.Program) bool { return p.Image != nil })
}

func (es *effects) forSurface(s *scene.Scene, id int) *effect {
	return es.use(s, scene.To(id), "vertex or surface", func(p *scene.Program) bool { return p.Vertex != nil || p.Surface != nil })
}

// use returns a shader for this picture, or nil if it has not arrived, is off, or lacks the function that is needed.
func (es *effects) use(s *scene.Scene, ref scene.Ref, needs string, has func(*scene.Program) bool) *effect {
	sh := s.Shader(ref)
	if sh == nil {
		return nil
	}
	e := es.byID[ref.ID]
	if e == nil {
		if es.health[sh.Program] == nil {
			es.health[sh.Program] = &health{fuel: firstFuel}
		}
		e = &effect{health: es.health[sh.Program], id: ref.ID, program: sh.Program, custom: es.programs.dev.NewBuffer(0)}
		es.byID[ref.ID] = e
	}
	if !has(e.program) {
		es.turnOff(e, "it has no function %s", needs)
	}
	if e.off {
		return nil
	}
	if e.gathered != es.gathered {
		e.gathered, e.spent, es.used = es.gathered, 0, append(es.used, e)
		e.clock = mgl32.Vec3{float32(s.Time - sh.Start), float32(s.Delta), float32(max(0, s.Frame-sh.FirstFrame-1))}
		if block := sh.Block(); !slices.Equal(block, e.block) {
			e.block = block
			gl.Replace(e.custom, block)
		}
	}
	return e
}

// upload finds the paintings, and readies the channels of all shaders that the picture uses.
func (es *effects) upload(s *scene.Scene, st *store) {
	es.paintings = es.paintings[:0]
	if s.Shaders.Len() == 0 {
		return
	}
	for _, id := range s.Textures.Filter(func(id int) bool { return s.Texture(id).Painter.Set }) {
		if t := s.Texture(id); st.texture(t, asColor) != nil {
			p := st.textures.loaded[t].painting
			if p.effect = es.forImage(s, t.Painter); p.effect != nil {
				es.paintings = append(es.paintings, p)
			}
		}
	}
	for _, e := range es.used {
		if es.blank == nil {
			es.blank = gl.TextureOf(st.dev, gl.RGBA, image.Pt(1, 1), 1, []byte{0, 0, 0, 0xff})
		}
		for i, ref := range s.Shaders.Get(e.id).Channels {
			e.channels[i] = channel{texture: es.blank}
			switch t := s.Texture(ref.ID); {
			case !ref.Set || t == nil:
			case !t.Painter.Set:
				if loaded := st.texture(t, reading{bottomUp: true}); loaded != nil {
					e.channels[i].texture = loaded
				}
			case st.texture(t, asColor) != nil:
				e.channels[i] = channel{painting: st.textures.loaded[t].painting}
			}
		}
	}
}

func (es *effects) turnOff(e *effect, format string, args ...any) {
	if !e.off {
		e.off = true
		es.faults = append(es.faults, Fault{e.id, e.program.Name, fmt.Sprintf(format, args...)})
	}
}

// run makes the calls of draw run a shader, and counts their time as its own.
func (w *world) run(e *effect, draw func()) {
	// To wait for the driver costs time, so only a slow picture is timed exactly.
	if w.wasSlow {
		w.dev.Finish()
	}
	w.effect, e.started, w.call.Custom = e, w.worked(), e.custom
	for i, c := range e.channels {
		w.call.Textures[firstChannelUnit+i] = c.binding()
	}
	if draw(); w.wasSlow {
		w.dev.Finish()
	}
	w.effect, e.spent = nil, e.spent+w.worked()-e.started
	w.call.Custom = nil
	clear(w.call.Textures[firstChannelUnit:])
}

// inTime turns off the running shader if it has taken too long for this picture, and reports whether it goes on.
func (w *world) inTime(e *effect) bool {
	limit := patientShader
	if w.window {
		limit = slowPictures * slowShader
	}
	if e.spent+w.worked()-e.started > limit {
		w.frame.effects.turnOff(e, "it is too slow for this machine, with more than %v for one picture", limit)
	}
	return !e.off
}

// judgeEffects runs after each picture.
func (w *world) judgeEffects() {
	w.wasSlow = w.window && w.worked() > slowShader
	for _, e := range w.frame.effects.used {
		if e.slow++; e.spent < slowShader || !w.window {
			e.slow = 0
		} else if e.slow >= slowPictures {
			w.frame.effects.turnOff(e, "it is too slow for this machine, with more than %v for each picture", slowShader)
		}
	}
}

// program returns a variant with the running shader in it and its inputs set, or nil if the driver refuses that.
func (w *world) program(s shader, f features) *gl.Program {
	e, es := w.effect, &w.frame.effects
	if e == nil {
		return w.programs.get(s, f)
	}
	key := variant{s, f, e.program}
	if w.programs.known[key] == nil {
		e.spent -= compileTime
	}
	p := w.programs.variant(key)
	if p.Err != nil {
		es.turnOff(e, "%v", p.Err)
		return nil
	}
	size, fuel := w.frame.size, surfaceFuel
	if s == imageShader {
		size, fuel = w.call.Target.Size, e.fuel
	}
	x, y, m := float32(size.X), float32(size.Y), es.mouse
	given := []mgl32.Vec4{{x, y, 1, float32(fuel)}, e.clock.Vec4(0), {m[0] * x, m[1] * y, m[2] * x, m[3] * y}, es.date}
	for _, b := range w.call.Textures[firstChannelUnit:] {
		given = append(given, mgl32.Vec4{float32(b.Texture.Size.X), float32(b.Texture.Size.Y), 1})
	}
	p.Set("given", given...)
	return p
}

func (w *world) outOfFuel(e *effect, budget int) {
	w.frame.effects.turnOff(e, "its loops ran out of their budget of %d operations; one of them may never end", budget)
}
