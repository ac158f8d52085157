package fx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxParticles = 20_000
	// longestStep is in seconds. In a slower frame, particles slow down too.
	longestStep = 0.25
)

type particle struct {
	owner
	kind               *kind
	position, velocity mgl32.Vec3
	color              scene.RGB
	speed, size        float32
	age, life          float32
	// phase is an angle that sets it apart from the others in its sway, twinkle and shade.
	phase float32
}

// spray is a style as one message has adjusted it.
type spray struct {
	owner
	style       string
	color       scene.RGB
	speed, size float32
	// made counts its particles.
	made int
}

// spawn adds a particle of a spray that is turned, at a point. It returns nil if
// there is no room.
func (e *effects) spawn(s *spray, turn mgl32.Mat3, at mgl32.Vec3) *particle {
	if len(e.particles) >= maxParticles {
		return nil
	}
	style := styles[s.style]
	k := style.kinds[s.made%len(style.kinds)]
	s.made++
	field := e.inBall().Mul(k.field * s.speed)
	field[1] = 0
	offset := e.inBall().Mul(k.radius * s.size)
	velocity := e.inBall().Mul(k.scatter).Add(mgl32.Vec3{0, k.rise * e.between(0.85, 1.15), 0})
	p := particle{
		owner: s.owner, kind: k, color: s.color, speed: s.speed, size: s.size * e.between(0.7, 1.3),
		position: at.Add(field).Add(offset), velocity: turn.Mul3x1(velocity.Mul(s.speed)).Sub(offset.Mul(k.pinch)),
		life: k.life * e.between(0.5, 1), phase: e.between(0, 2*math.Pi),
	}
	if k.motley && s.color == style.color {
		p.color = motley[e.random.IntN(len(motley))]
	}
	e.particles = append(e.particles, p)
	return &e.particles[len(e.particles)-1]
}

func (e *effects) between(low, high float32) float32 { return low + (high-low)*e.random.Float32() }

// inBall returns a random point within 1 of the origin.
func (e *effects) inBall() mgl32.Vec3 {
	for {
		if v := (mgl32.Vec3{e.between(-1, 1), e.between(-1, 1), e.between(-1, 1)}); v.LenSqr() <= 1 {
			return v
		}
	}
}

func (e *effects) advanceParticles(dt float32) {
	alive := e.particles[:0]
	for _, p := range e.particles {
		if p.advance(dt); p.age < p.life {
			alive = append(alive, p)
		}
	}
	clear(e.particles[len(alive):])
	e.particles = alive
	e.dropEmitters(func(m *emitter) bool { return !e.emit(m, dt) })
}

func (p *particle) advance(dt float32) {
	k := p.kind
	push := mgl32.Vec3{0, k.lift, 0}
	if k.sway != 0 {
		push[0], push[2] = k.sway*sin(2.3*p.age+p.phase), k.sway*sin(1.7*p.age+3*p.phase)
	}
	before := p.velocity
	p.velocity = before.Add(push.Mul(p.speed * dt)).Mul(1 / (1 + k.drag*dt))
	p.position = p.position.Add(before.Add(p.velocity).Mul(dt / 2))
	p.age += dt
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

// draw appends the discs that show the particle.
func (p *particle) draw(discs []scene.Particle) []scene.Particle {
	k, t := p.kind, p.age/p.life
	opacity := k.opacity * min(1, (1-t)/(1-k.fadeOut))
	if t < k.fadeIn {
		opacity *= t / k.fadeIn
	}
	size := p.size * mix(k.size[0], k.size[1], t)
	if k.twinkle != 0 {
		size *= 1 - k.twinkle*(0.5+0.5*sin(14*p.age+5*p.phase))
	}
	color := p.shade(t)
	disc := scene.Particle{Position: p.position, Size: size, Color: color.NRGBA(opacity), Glow: mix(k.glow[0], k.glow[1], t)}
	discs = append(discs, disc)
	if k.tail == 0 {
		return discs
	}
	// The discs overlap, and the tail never reaches back past the birth.
	back := p.velocity.Mul(-min(0.012, p.age/float32(k.tail), 0.4*size/p.velocity.Len()))
	for i := range k.tail {
		left := 1 - float32(i+1)/float32(k.tail+1)
		disc.Position, disc.Size, disc.Color = disc.Position.Add(back), size*mix(0.5, 1, left), color.NRGBA(opacity*left)
		discs = append(discs, disc)
	}
	return discs
}

// shade returns the colour at the share t of the particle's life. Heat brightens
// the stronger channels first, so that orange passes through yellow to white.
func (p *particle) shade(t float32) scene.RGB {
	k, c := p.kind, channels(p.color)
	heat := k.heat * (1 - t) * (1 - t)
	light := (1 - k.soot*t*t) * (1 - k.mottle*p.phase/(2*math.Pi))
	for i := range 3 {
		c[i] = mix(min(255, mix(c[i], 70, k.gray)*(1+1.2*heat)), 255, 0.6*heat*heat) * light
	}
	return rgb(c[0], c[1], c[2])
}
