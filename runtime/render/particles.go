package render

import (
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// particleSample is how many particles are taken to look as large as one of them does.
const particleSample = 64

// particles are those of a frame, in one buffer from which the vertex shader works out where each is.
type particles struct {
	clouds []cloud
	count  int
	time   float32
	buffer *gl.Buffer
	view   *gl.Texture
	// runs has those of all clouds.
	runs []particleRun
}

// cloud is a scene's, relative to the eye.
type cloud struct {
	center, half mgl32.Vec3
	runs         []particleRun
}

// particleRun is part of a swarm.
type particleRun struct {
	kind    *scene.ParticleKind
	picture *gl.Texture
	// first and count are in the buffer, and swarm is all of the swarm there.
	first, count int
	swarm        scene.Span
	// angle is about how wide each looks, in radians.
	angle float32
}

func (ps *particles) free() {
	ps.view.Free()
	ps.buffer.Free()
	*ps = particles{}
}

func (ps *particles) gather(s *scene.Scene, cone *frustum, depth *depthRange, st *store) {
	total := 0
	for _, c := range s.Effects.Clouds {
		for _, swarm := range c.Swarms {
			total += len(swarm.Particles)
		}
	}
	if total == 0 {
		ps.free()
		return
	}
	if ps.buffer == nil {
		ps.buffer = st.dev.NewBuffer(0)
		ps.view = st.dev.NewView(ps.buffer)
	}
	ps.buffer.Renew(total * int(unsafe.Sizeof(scene.Particle{})))
	ps.clouds, ps.runs, ps.count, ps.time = ps.clouds[:0], ps.runs[:0], 0, s.Effects.ParticleTime
	for _, source := range s.Effects.Clouds {
		half := source.Box.Max.Sub(source.Box.Min).Mul(0.5)
		c, firstRun := cloud{center: source.Box.Min.Add(half).Sub(cone.eye), half: half}, len(ps.runs)
		if reach := length(c.center) + length(half); reach < farthest && cone.sees(c.center, length(half)) {
			depth.add(reach)
			for _, swarm := range source.Swarms {
				ps.add(s, swarm, cone.eye, st)
			}
			c.runs = ps.runs[firstRun:]
			ps.clouds = append(ps.clouds, c)
		}
	}
}

func (ps *particles) add(s *scene.Scene, swarm scene.Swarm, eye mgl32.Vec3, st *store) {
	k := swarm.Kind
	run := particleRun{kind: k, first: ps.count, swarm: scene.Span{First: ps.count, End: ps.count + len(swarm.Particles)}}
	if t := s.Texture(k.Texture.ID); k.Texture.Set && t != nil {
		run.picture = st.texture(t, asColor)
	}
	gl.Overwrite(ps.buffer, ps.count, swarm.Particles)
	ps.count = run.swarm.End
	largest := slices.Max(k.Sizes)
	for some := range slices.Chunk(swarm.Particles, particleSample) {
		// A world cannot know which one stands for the rest.
		p := &some[rand.IntN(len(some))]
		size := p.Size * largest
		run.count, run.angle = len(some), 2*sqrt(size*(size+k.Streak*length(p.Velocity)))/length(k.At(p, p.Age(ps.time)).Sub(eye))
		if k.Ribbon {
			run.angle = max(run.angle, 0.3)
		}
		ps.runs, run.first = append(ps.runs, run), run.first+run.count
	}
}

func (w *world) drawCloud(c *cloud, f features) {
	call := &w.call
	call.Mode, call.Indices, call.Cull, call.Blend, call.Streams = gl.Triangles, nil, 0, gl.Over, [4]gl.Stream{}
	call.Textures[particlesUnit] = gl.Binding{Texture: w.frame.particles.view, Sampler: gl.Exact}
	for runs := c.runs; len(runs) > 0 && !w.stopped; {
		r, n := runs[0], 1
		w.spend(w.cost.particles(&r))
		for ; n < len(runs) && runs[n].swarm == r.swarm && w.add(w.cost.particles(&runs[n])); n++ {
			r.count += runs[n].count
		}
		if runs = runs[n:]; w.beginCall(r.count) {
			call.Program = w.programs.get(particleShader, f&(linearStage|peeled)|colorMap.when(r.picture != nil)|ribbon.when(r.kind.Ribbon))
			call.Textures[colorSlot] = gl.Binding{Texture: r.picture, Sampler: gl.Smooth}
			describeKind(call.Program, r.kind, w.frame.particles.time)
			call.Program.SetInts("swarm", r.swarm.First, r.swarm.End-1, 0, 0)
			call.Program.Set("layer", w.layer)
			w.dev.Draw(call, 6*r.first, 6*r.count, 1)
		}
	}
}

// describeKind sets the uniforms of particle.vert, where they are explained.
func describeKind(p *gl.Program, k *scene.ParticleKind, time float32) {
	var curves, colors [scene.MaxKeys]mgl32.Vec4
	var counts mgl32.Vec4
	for i, curve := range [][]float32{k.Sizes, k.Opacities, k.Glows} {
		for key, value := range curve {
			curves[key][i] = value
		}
		counts[i] = float32(len(curve))
	}
	for key, color := range k.Colors {
		colors[key] = srgb(color).Vec4(1)
	}
	counts[3] = float32(len(k.Colors))
	p.Set("curves", curves[:]...)
	p.Set("colors", colors[:]...)
	p.Set("kind", k.Gravity.Vec4(k.Drag), mgl32.Vec4{k.Sway, k.Twinkle, k.Streak, k.Spin},
		mgl32.Vec4{k.Heat, k.Soot, k.Gray, k.Mottle}, mgl32.Vec4{k.FadeIn, k.FadeOut, k.Bright, time}, counts)
}
