package scene

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Effects are what the client itself animates on top of the world.
type Effects struct {
	Clouds []*Cloud
	// ParticleTime is the particles' clock, which wraps around at ParticlePeriod.
	ParticleTime float32
	// Shake is a pose relative to the camera's.
	Shake Pose
	// Fade and then Flash are laid over the whole picture.
	Fade, Flash color.NRGBA
	// Mouse and Date are Shadertoy's iMouse, in fractions of the picture, and iDate.
	Mouse, Date mgl32.Vec4
}

// ParticlePeriod is in seconds. It keeps times precise however long a world runs.
const ParticlePeriod = 4096

// Cloud is the particles of one burst or emitter, which are sorted among translucent things as one.
type Cloud struct {
	// Box is around wherever they can be.
	Box    Box
	Swarms []Swarm
}

// Swarm is particles of one kind, from the oldest on. Some may have died.
type Swarm struct {
	Kind      *ParticleKind
	Particles []Particle
}

// Particle is how one was born, as the graphics card reads it. The rest follows from its age, so
// a frame costs nothing for those that are under way.
type Particle struct {
	Position mgl32.Vec3
	Birth    float32
	Velocity mgl32.Vec3
	// Life is in seconds.
	Life float32
	// Color is an RGB, which a float32 holds exactly. Size and Speed scale the kind's lengths and accelerations.
	Color, Size, Speed float32
	// Phase is an angle that sets it apart from the others in its sway, spin, twinkle and shade.
	Phase float32
}

// MaxKeys is the most values in one of a ParticleKind's curves.
const MaxKeys = 8

// ParticleKind is how particles move and look. It never changes.
type ParticleKind struct {
	// Gravity is an acceleration, and Sway one from side to side. Drag is the rate at which speed is lost, in 1/s.
	Gravity    mgl32.Vec3
	Sway, Drag float32
	// These curves have one value or more, spread evenly over a life. Glow goes from 0, which covers
	// what is behind, to 1, which adds to it. Colors multiply the particle's own.
	Sizes, Opacities, Glows []float32
	Colors                  []RGB
	// It appears over the share FadeIn of its life, and disappears over the last FadeOut.
	FadeIn, FadeOut float32
	// Bright is how many times its colour's light it gives beyond the usual.
	Bright float32
	// Heat is how white it is born, and Soot how dark it dies. Gray replaces that much of the colour
	// with a dark gray, and Mottle is how much darker than the rest it may be.
	Heat, Soot, Gray, Mottle float32
	// Streak is the seconds of its path that it is stretched along, Twinkle how deeply it flickers,
	// and Spin its fastest turn, in radians a second.
	Streak, Twinkle, Spin float32
	// Texture replaces the soft disc.
	Texture Ref
	// Ribbon joins the particles into a strip.
	Ribbon bool
}

// Age returns the seconds since the particle's birth, at a ParticleTime.
func (p *Particle) Age(now float32) float32 {
	if now < p.Birth {
		now += ParticlePeriod
	}
	return now - p.Birth
}

// Travel returns what a velocity and an acceleration must be multiplied by to give the way after some seconds.
func (k *ParticleKind) Travel(seconds float32) (velocity, acceleration float32) {
	t, drag := float64(seconds), float64(k.Drag)
	if t*drag < 1e-3 {
		return seconds, seconds * seconds / 2
	}
	coast := -math.Expm1(-drag*t) / drag
	return float32(coast), float32((t - coast) / drag)
}

// At returns where a particle is at an age, apart from its sway.
func (k *ParticleKind) At(p *Particle, age float32) mgl32.Vec3 {
	velocity, acceleration := k.Travel(age)
	return p.Position.Add(p.Velocity.Mul(velocity)).Add(k.Gravity.Mul(p.Speed * acceleration))
}
