package fx

import "github.com/zstar-go/zstar/runtime/scene"

// style is a named look, with the values that a message may leave out.
type style struct {
	color scene.RGB
	// count is for a burst, and rate for an emitter.
	count, rate float32
	speed, size float32
	// kinds are used in turn, so one that is listed twice is twice as common.
	kinds []*kind
}

// kind is how one sort of particle behaves. Lengths are multiples of the message's
// size and speeds are multiples of its speed, so that a style suits any scale.
type kind struct {
	// life is in seconds. Each particle lives for half of that at least.
	life float32
	// It starts within radius, and within a level disc of field times the speed.
	radius, field float32
	// It starts at up to scatter in any direction, plus rise upwards.
	scatter, rise float32
	// pinch is the rate at which it sets out for the middle, in 1/s.
	pinch float32
	// lift is its acceleration upwards, and sway is that from side to side.
	lift, sway float32
	// drag is the rate at which it loses speed, in 1/s.
	drag float32
	// size and glow are for its birth and its death.
	size, glow [2]float32
	// opacity is reached after the share fadeIn of its life, and starts to fall
	// at fadeOut.
	opacity, fadeIn, fadeOut float32
	// heat is how white it is born, and soot is how dark it dies.
	heat, soot float32
	// gray replaces that much of the colour with a dark gray.
	gray float32
	// mottle is how much darker than the rest it may be.
	mottle float32
	// tail is how many smaller discs follow it, which makes a streak.
	tail int
	// twinkle is how deeply it flickers.
	twinkle float32
	// motley gives each particle a hue of its own, unless the message has a colour.
	motley bool
}

var (
	fireball = &kind{
		life: 0.9, radius: 0.3, scatter: 0.95, lift: 0.4, drag: 4.5, size: [2]float32{1.3, 2.6}, glow: [2]float32{0.5, 0.15},
		opacity: 0.7, fadeOut: 0.35, heat: 0.85, soot: 0.7, mottle: 0.25,
	}
	ember = &kind{
		life: 1.2, scatter: 1.5, rise: 0.2, lift: -0.7, drag: 2, size: [2]float32{0.22, 0.1}, glow: [2]float32{0.3, 0.3},
		opacity: 1, fadeOut: 0.6, heat: 0.8, soot: 0.2, tail: 6,
	}
	fume = &kind{
		life: 1.8, radius: 0.5, scatter: 0.6, lift: 0.3, drag: 3, size: [2]float32{1, 4},
		opacity: 0.3, fadeIn: 0.45, fadeOut: 0.45, gray: 0.92,
	}
	flame = &kind{
		life: 1.15, radius: 0.7, pinch: 1.3, scatter: 0.08, rise: 0.8, lift: 1.3, sway: 0.3, drag: 1, size: [2]float32{1.2, 0.3}, glow: [2]float32{0.6, 0.4},
		opacity: 0.5, fadeIn: 0.12, fadeOut: 0.55, heat: 0.6, soot: 0.2,
	}
	cinder = &kind{
		life: 1.8, radius: 0.5, scatter: 0.4, rise: 1, lift: 0.6, sway: 2, drag: 0.6, size: [2]float32{0.12, 0.05}, glow: [2]float32{0.6, 0.6},
		opacity: 1, fadeOut: 0.6, heat: 1, twinkle: 0.5,
	}
	puff = &kind{
		life: 4.5, radius: 0.25, scatter: 0.3, rise: 1, lift: 0.4, sway: 0.3, drag: 0.5, size: [2]float32{0.6, 2.8},
		opacity: 0.35, fadeIn: 0.08, fadeOut: 0.15, soot: 0.2, mottle: 0.5,
	}
	spark = &kind{
		life: 1.1, scatter: 0.8, rise: 0.6, lift: -1.6, drag: 0.8, size: [2]float32{1, 0.5}, glow: [2]float32{0.3, 0.3},
		opacity: 1, fadeOut: 0.6, heat: 0.8, soot: 0.2, tail: 6,
	}
	flake = &kind{
		life: 12, field: 8, scatter: 0.2, rise: -1, lift: -1, sway: 0.5, drag: 1, size: [2]float32{1, 1},
		opacity: 0.9, fadeIn: 0.05, fadeOut: 0.9,
	}
	mote = &kind{
		life: 2, radius: 4, scatter: 1.3, lift: 0.6, sway: 0.8, drag: 1.5, size: [2]float32{1.2, 0.3}, glow: [2]float32{0.7, 0.7},
		opacity: 1, fadeIn: 0.08, fadeOut: 0.5, heat: 0.8, twinkle: 0.7,
	}
	halo = &kind{
		life: 1.6, radius: 2, scatter: 0.6, lift: 0.3, drag: 1.5, size: [2]float32{4, 7}, glow: [2]float32{0.9, 0.9},
		opacity: 0.12, fadeIn: 0.2, fadeOut: 0.3,
	}
	drop = &kind{
		life: 1.5, radius: 0.4, scatter: 0.17, rise: 1, lift: -1.6, size: [2]float32{1, 0.8}, glow: [2]float32{0.2, 0.2},
		opacity: 0.7, fadeOut: 0.7, heat: 0.4, tail: 3,
	}
	scrap = &kind{
		life: 3, scatter: 0.8, rise: 0.9, lift: -0.55, sway: 0.5, drag: 2.2, size: [2]float32{1, 1},
		opacity: 1, fadeOut: 0.8, twinkle: 0.4, motley: true,
	}
)

var styles = map[string]*style{
	"blast":    {color: 0xff7a1e, count: 120, rate: 120, speed: 7, size: 0.5, kinds: []*kind{fireball, ember, fireball, ember, fume}},
	"fire":     {color: 0xff5a14, count: 80, rate: 110, speed: 1.5, size: 0.5, kinds: []*kind{flame, flame, flame, flame, flame, flame, cinder}},
	"smoke":    {color: 0x9a9ca4, count: 30, rate: 22, speed: 1, size: 0.6, kinds: []*kind{puff}},
	"sparks":   {color: 0xffa030, count: 60, rate: 70, speed: 4.5, size: 0.08, kinds: []*kind{spark}},
	"snow":     {color: 0xffffff, count: 300, rate: 120, speed: 1, size: 0.08, kinds: []*kind{flake}},
	"magic":    {color: 0x9a6bff, count: 80, rate: 60, speed: 1.2, size: 0.12, kinds: []*kind{mote, mote, mote, halo}},
	"fountain": {color: 0x5ab4ff, count: 100, rate: 200, speed: 5, size: 0.1, kinds: []*kind{drop}},
	"confetti": {color: 0xffffff, count: 150, rate: 60, speed: 7, size: 0.12, kinds: []*kind{scrap}},
}

var motley = []scene.RGB{0xff4d6d, 0xffb627, 0xffee55, 0x3ddc84, 0x35b8ff, 0xb06bff}
