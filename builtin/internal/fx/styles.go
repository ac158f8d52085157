package fx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// style is a named look, with the values that a message may leave out. It never changes.
type style struct {
	color scene.RGB
	// count is for a burst, and rate for an emitter.
	count, rate float32
	speed, size float32
	// kinds are in the order of their drawing. turns has the index of the kind of each particle in turn.
	kinds []*kind
	turns []int
}

func (s *style) longestLife() (seconds float32) {
	for _, k := range s.kinds {
		seconds = max(seconds, k.life[1])
	}
	return seconds
}

// kind is how one sort of particle behaves. Lengths are multiples of the message's
// size and speeds are multiples of its speed, so that a style suits any scale.
type kind struct {
	scene.ParticleKind
	// life is the shortest and the longest, in seconds.
	life [2]float32
	// It starts within radius, and within a level disc of field times the speed.
	radius, field float32
	// aim turns the Y axis to its direction.
	aim mgl32.Mat3
	// It starts at up to scatter in any direction, plus rise in its own. But if spread, which is 1
	// less the cosine of an angle, is not 0, it starts within that angle at a speed from slowest to 1.
	scatter, rise   float32
	spread, slowest float32
	// pinch is the rate at which it sets out for the middle, in 1/s.
	pinch float32
	// variety is how much larger or smaller it may be, and largest is the highest of its Sizes.
	variety, largest float32
	// motley gives each particle a hue of its own, unless the message has a colour.
	motley bool
}

type looks = scene.ParticleKind

// newKind fills in what the built-in kinds have in common.
func newKind(life, lift, opacity float32, k kind, l looks) *kind {
	l.Gravity[1], l.Opacities, l.Colors = lift, []float32{opacity}, []scene.RGB{0xffffff}
	if l.Glows == nil {
		l.Glows = []float32{0}
	}
	k.ParticleKind, k.life, k.aim, k.variety, k.largest, k.slowest = l, [2]float32{life / 2, life}, mgl32.Ident3(), 0.3, slices.Max(l.Sizes), 0.5
	if l.Ribbon {
		k.life[0], k.variety = life, 0
	}
	return &k
}

func curve(values ...float32) []float32 { return values }

var (
	fireball = newKind(0.9, 0.4, 0.7, kind{radius: 0.3, scatter: 0.95},
		looks{Drag: 4.5, Sizes: curve(1.3, 2.6), Glows: curve(0.5, 0.15), FadeOut: 0.65, Heat: 0.85, Soot: 0.7, Mottle: 0.25})
	ember = newKind(1.2, -0.7, 1, kind{scatter: 1.5, rise: 0.2},
		looks{Drag: 2, Sizes: curve(0.22, 0.1), Glows: curve(0.3), FadeOut: 0.4, Heat: 0.8, Soot: 0.2, Streak: 0.05})
	fume = newKind(1.8, 0.3, 0.3, kind{radius: 0.5, scatter: 0.6},
		looks{Drag: 3, Sizes: curve(1, 4), FadeIn: 0.45, FadeOut: 0.55, Gray: 0.92})
	flame = newKind(1.15, 1.3, 0.5, kind{radius: 0.7, pinch: 1.3, scatter: 0.08, rise: 0.8},
		looks{Sway: 0.3, Drag: 1, Sizes: curve(1.2, 0.3), Glows: curve(0.6, 0.4), FadeIn: 0.12, FadeOut: 0.45, Heat: 0.6, Soot: 0.2})
	cinder = newKind(1.8, 0.6, 1, kind{radius: 0.5, scatter: 0.4, rise: 1},
		looks{Sway: 2, Drag: 0.6, Sizes: curve(0.12, 0.05), Glows: curve(0.6), FadeOut: 0.4, Heat: 1, Twinkle: 0.5})
	puff = newKind(4.5, 0.4, 0.35, kind{radius: 0.25, scatter: 0.3, rise: 1},
		looks{Sway: 0.3, Drag: 0.5, Sizes: curve(0.6, 2.8), FadeIn: 0.08, FadeOut: 0.85, Soot: 0.2, Mottle: 0.5})
	spark = newKind(1.1, -1.6, 1, kind{scatter: 0.8, rise: 0.6},
		looks{Drag: 0.8, Sizes: curve(1, 0.5), Glows: curve(0.3), FadeOut: 0.4, Heat: 0.8, Soot: 0.2, Streak: 0.05})
	flake = newKind(12, -1, 0.9, kind{field: 8, scatter: 0.2, rise: -1},
		looks{Sway: 0.5, Drag: 1, Sizes: curve(1), FadeIn: 0.05, FadeOut: 0.1})
	mote = newKind(2, 0.6, 1, kind{radius: 4, scatter: 1.3},
		looks{Sway: 0.8, Drag: 1.5, Sizes: curve(1.2, 0.3), Glows: curve(0.7), FadeIn: 0.08, FadeOut: 0.5, Heat: 0.8, Twinkle: 0.7})
	halo = newKind(1.6, 0.3, 0.12, kind{radius: 2, scatter: 0.6},
		looks{Drag: 1.5, Sizes: curve(4, 7), Glows: curve(0.9), FadeIn: 0.2, FadeOut: 0.7})
	drop = newKind(1.5, -1.6, 0.7, kind{radius: 0.4, scatter: 0.17, rise: 1},
		looks{Sizes: curve(1, 0.8), Glows: curve(0.2), FadeOut: 0.3, Heat: 0.4, Streak: 0.025})
	scrap = newKind(3, -0.55, 1, kind{scatter: 0.8, rise: 0.9, motley: true},
		looks{Sway: 0.5, Drag: 2.2, Sizes: curve(1), FadeOut: 0.2, Twinkle: 0.4})
	strip = newKind(1, 0, 1, kind{}, looks{Sizes: curve(1, 0.2), Glows: curve(0.7), FadeOut: 0.8, Heat: 0.5, Ribbon: true})
	dot   = newKind(1, 0, 1, kind{spread: 2}, looks{Sizes: curve(1), FadeOut: 0.3})
)

func only(k *kind, s style) *style {
	s.kinds, s.turns = []*kind{k}, []int{0}
	return &s
}

var styles = map[string]*style{
	"blast": {color: 0xff7a1e, count: 120, rate: 120, speed: 7, size: 0.5, kinds: []*kind{fume, fireball, ember}, turns: []int{1, 2, 1, 2, 0}},
	"fire":  {color: 0xff5a14, count: 80, rate: 110, speed: 1.5, size: 0.5, kinds: []*kind{flame, cinder}, turns: []int{0, 0, 0, 0, 0, 0, 1}},
	"magic": {color: 0x9a6bff, count: 80, rate: 60, speed: 1.2, size: 0.12, kinds: []*kind{halo, mote}, turns: []int{1, 1, 1, 0}},

	"smoke":    only(puff, style{color: 0x9a9ca4, count: 30, rate: 22, speed: 1, size: 0.6}),
	"sparks":   only(spark, style{color: 0xffa030, count: 60, rate: 70, speed: 4.5, size: 0.08}),
	"snow":     only(flake, style{color: 0xffffff, count: 300, rate: 120, speed: 1, size: 0.08}),
	"fountain": only(drop, style{color: 0x5ab4ff, count: 100, rate: 200, speed: 5, size: 0.1}),
	"confetti": only(scrap, style{color: 0xffffff, count: 150, rate: 60, speed: 7, size: 0.12}),
	"ribbon":   only(strip, style{color: 0x66ccff, count: 2, rate: 60, speed: 1, size: 0.2}),
}

// plainStyle is what a world's own styles start from.
var plainStyle = only(dot, style{color: 0xffffff, count: 100, rate: 100, speed: 1, size: 0.1})

var motley = []scene.RGB{0xff4d6d, 0xffb627, 0xffee55, 0x3ddc84, 0x35b8ff, 0xb06bff}
