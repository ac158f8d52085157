package fx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// maxParticles counts those that have died but are kept, which is until all older ones have.
	maxParticles = 250_000
	// longestStep is in seconds. In a slower frame, particles slow down too.
	longestStep = 0.25
	// manyClouds is how many there are before bursts share them, and maxClouds before particles are left out.
	manyClouds, maxClouds = 256, 4096
)

// spray is a style as one message has adjusted it.
type spray struct {
	owner
	style string
	// color is the style's own unless it is set, and so are a speed and a size of 0.
	color       scene.Ref
	speed, size float32
	// made counts its particles.
	made int
}

// cloud holds particles of one style. It has a swarm for each of the style's distinct kinds.
type cloud struct {
	scene.Cloud
	owner
	style *style
	// recent is around the particles that were born since renewed, and older around those of the life before that.
	recent, older scene.Box
	renewed       float64
	// reach has each swarm's Travel in a whole life.
	reach [][2]float32
	// ended is true once it has been emptied and dropped.
	ended bool
}

// newCloud returns nil if there is no room.
func (e *effects) newCloud(o owner, s *style) *cloud {
	if len(e.clouds) >= maxClouds {
		return nil
	}
	c := &cloud{owner: o, style: s, renewed: e.particleTime}
	for _, k := range s.kinds {
		velocity, acceleration := k.Travel(k.life[1])
		c.Swarms, c.reach = append(c.Swarms, scene.Swarm{Kind: &k.ParticleKind}), append(c.reach, [2]float32{velocity, acceleration})
	}
	e.clouds = append(e.clouds, c)
	return c
}

// cloudFor returns one for a burst.
func (e *effects) cloudFor(o owner, s *style) *cloud {
	for i := len(e.clouds) - 1; i >= manyClouds; i-- {
		if c := e.clouds[i]; c.owner == o && c.style == s && !s.kinds[0].Ribbon {
			return c
		}
	}
	return e.newCloud(o, s)
}

// spawn adds a particle of a spray that is turned, at a point and some seconds ago. It reports whether there was room.
func (e *effects) spawn(c *cloud, s *spray, turn *mgl32.Mat3, at mgl32.Vec3, ago float32) bool {
	if c == nil || e.particles >= maxParticles {
		return false
	}
	style := c.style
	n := style.turns[s.made%len(style.turns)]
	k, speed, size := style.kinds[n], cmp.Or(s.speed, style.speed), cmp.Or(s.size, style.size)
	s.made++
	var offset mgl32.Vec3
	if k.field != 0 {
		field := e.inBall().Mul(k.field * speed)
		at = at.Add(e.scene.Upright().Mul3x1(mgl32.Vec3{field[0], 0, field[2]}))
	}
	if k.radius != 0 {
		offset = e.inBall().Mul(k.radius * size)
	}
	launch, gravity := e.launch(k), k.Gravity
	if e.scene.ZUp {
		launch, gravity = e.scene.Upright().Mul3x1(launch), e.scene.Upright().Mul3x1(gravity)
	}
	p := scene.Particle{
		Position: at.Add(offset), Velocity: turn.Mul3x1(launch.Mul(speed)).Sub(offset.Mul(k.pinch)),
		Birth: float32(math.Mod(e.particleTime-float64(ago)+scene.ParticlePeriod, scene.ParticlePeriod)), Life: e.between(k.life[0], k.life[1]),
		Color: float32(style.color), Size: size * e.between(1-k.variety, 1+k.variety), Speed: speed, Phase: e.between(0, 2*math.Pi),
	}
	if s.color.Set {
		p.Color = float32(s.color.ID)
	} else if k.motley {
		p.Color = float32(motley[e.random.IntN(len(motley))])
	}
	c.Swarms[n].Particles = append(c.Swarms[n].Particles, p)
	c.include(&p, k, gravity, c.reach[n])
	e.particles++
	return true
}

// include widens the cloud's box for all of a particle's way.
func (c *cloud) include(p *scene.Particle, k *kind, gravity mgl32.Vec3, reach [2]float32) {
	margin := p.Size*k.largest/2 + p.Speed*k.Sway
	var low, high mgl32.Vec3
	for i, start := range p.Position {
		thrown, fallen := p.Velocity[i]*reach[0], gravity[i]*p.Speed*reach[1]
		low[i], high[i] = start+min(thrown, 0)+min(fallen, 0)-margin, start+max(thrown, 0)+max(fallen, 0)+margin
	}
	c.recent.Add(low)
	c.recent.Add(high)
}

// launch returns a velocity for a speed of 1.
func (e *effects) launch(k *kind) mgl32.Vec3 {
	if k.spread == 0 {
		return e.inBall().Mul(k.scatter).Add(k.aim.Col(1).Mul(k.rise * e.between(0.85, 1.15)))
	}
	up := e.between(1-k.spread, 1)
	sin, cos := math.Sincos(2 * math.Pi * e.random.Float64())
	across := math.Sqrt(float64(max(0, 1-up*up)))
	return k.aim.Mul3x1(mgl32.Vec3{float32(across * cos), up, float32(across * sin)}).Mul(e.between(k.slowest, 1))
}

func (e *effects) between(low, high float32) float32 { return low + (high-low)*e.random.Float32() }

// inBall returns a random point within 1 of the origin.
func (e *effects) inBall() mgl32.Vec3 {
	for {
		bits := e.random.Uint64()
		part := func(shift int) float32 { return float32(int32(bits>>shift)<<11) / (1 << 31) }
		if v := (mgl32.Vec3{part(0), part(21), part(42)}); v.LenSqr() <= 1 {
			return v
		}
	}
}

func (e *effects) particleClock() float32 {
	return float32(math.Mod(e.particleTime, scene.ParticlePeriod))
}

func (e *effects) advanceParticles(dt float32) {
	e.particleTime += float64(dt)
	now := e.particleClock()
	for _, c := range e.clouds {
		for i := range c.Swarms {
			list := &c.Swarms[i].Particles
			for len(*list) > 0 && (*list)[0].Age(now) >= (*list)[0].Life {
				*list, e.particles = (*list)[1:], e.particles-1
			}
		}
		if e.particleTime-c.renewed > float64(c.style.longestLife()) {
			c.older, c.recent, c.renewed = c.recent, scene.Box{}, e.particleTime
		}
	}
	e.dropEmitters(func(m *emitter) bool { return !e.emit(m, dt) })
	e.dropClouds(func(c *cloud) bool { return c.len() == 0 })
}

func (c *cloud) len() (particles int) {
	for _, s := range c.Swarms {
		particles += len(s.Particles)
	}
	return particles
}

func (e *effects) dropClouds(chosen func(*cloud) bool) {
	e.clouds = slices.DeleteFunc(e.clouds, func(c *cloud) bool {
		if c.ended = chosen(c); c.ended {
			e.particles, c.Swarms = e.particles-c.len(), nil
		}
		return c.ended
	})
}

// alive counts the particles that show.
func (e *effects) alive() (count int) {
	now := e.particleClock()
	for _, c := range e.clouds {
		for _, s := range c.Swarms {
			for i := range s.Particles {
				if p := &s.Particles[i]; p.Age(now) < p.Life {
					count++
				}
			}
		}
	}
	return count
}
