package arena

import (
	"math"

	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
)

// bot plays with the same robot as a person, and no help with its aim.
type bot struct {
	// skill is from 0 to 1.
	skill float64
	foe   *player
	// circle is the way that it goes round its foe: 1 or -1.
	circle float64
	// miss is its error of aim, at a distance of 10.
	miss sdk.Vec3
	// rethink and trigger count down to a new plan, and to the next shot.
	rethink, trigger float64
}

// sees reports whether a bot can make out a robot. At night, one whose lamp is off
// must be near, or give itself away by shooting.
func (g *game) sees(p, foe *player) bool {
	hidden := g.dusk() > 0.7 && !foe.lamp && foe.reload == 0 && foe.Position.Sub(p.Position).Len() > 7
	return foe != p && !foe.wrecked() && foe.shield == 0 && !hidden
}

// plan picks a foe: a near one, that few others are after, and best of all the one
// that has just hit it.
func (g *game) plan(p *player) {
	b, best := p.bot, math.Inf(1)
	b.foe, b.rethink, b.circle = nil, g.between(1, 2.5), math.Copysign(1, g.between(-1, 1))
	for _, foe := range g.players {
		cost := foe.Position.Sub(p.Position).Len() - float64(bit(foe == p.attacker && p.blame > 0, 8))
		for _, other := range g.players {
			cost += float64(bit(other != p && other.bot != nil && other.bot.foe == foe, 12))
		}
		if cost < best && g.sees(p, foe) {
			b.foe, best = foe, cost
		}
	}
	p.lamp = g.dusk() > 0.65+0.1*b.skill
}

func (g *game) think(p *player) {
	b := p.bot
	if b.rethink -= dt; b.rethink <= 0 || b.foe != nil && b.foe.wrecked() {
		g.plan(p)
	}
	if p.wrecked() {
		return
	}
	wish, look := g.wish(p), p.middle().Add(p.move.Scale(10))
	if b.foe != nil {
		distance := b.foe.Position.Sub(p.Position).Len()
		look = b.foe.ahead(b.skill * distance / p.weapon.speed).Add(b.miss.Scale(distance / 10))
	}
	p.move = g.footing(p, wish).Scale(0.65 + 0.25*b.skill)
	p.jump = g.rand.Float64() < g.jumpiness(p)

	const turnRate = 260 * dt
	eye := actors.Sight(p.pose()).Position()
	want := sdk.LookAt(eye, look)
	off := math.Remainder(want.Spin-p.spin, 360)
	p.turn(clamp(off*0.4, -turnRate, turnRate), (want.Pitch-p.pitch)*0.4)
	b.trigger -= dt
	toFoe := look.Sub(p.middle())
	p.fire = b.foe != nil && b.trigger <= 0 && math.Abs(off) < 12 &&
		g.land.trace(up(p.Position, 1.3), toFoe.Unit(), toFoe.Len()) > 0.6*toFoe.Len()
	if p.fire {
		b.trigger = g.between(1.5, 3.2) - 0.5*b.skill
		b.miss = heading(g.between(0, 360)).Scale(g.between(0, 3.4-2*b.skill))
	}
}

// jumpiness returns the chance that a bot jumps in this tick.
func (g *game) jumpiness(p *player) float64 {
	switch {
	case g.land.height(p.Position) < wading && p.Velocity.Y <= 0:
		return 0.1 * p.bot.skill
	case !p.Grounded:
		return 0
	case g.over():
		return 0.2
	}
	return 0.008
}

// wish returns the way that a bot would like to go.
func (g *game) wish(p *player) sdk.Vec3 {
	for _, gift := range g.pickups {
		wanted := gift.weapon == nil && p.health < 60 || gift.weapon != nil && p.weapon == launcher
		if to := gift.at.Sub(p.Position); wanted && gift.wait <= 0 && to.Len() < 7 {
			return flat(to).Unit()
		}
	}
	center, keep := sdk.Vec3{}, 12.0
	if p.bot.foe != nil {
		center, keep = p.bot.foe.Position, 9
	}
	to := flat(center.Sub(p.Position))
	return to.Unit().Scale(clamp((to.Len()-keep)/4, -1, 1.5)).Add(to.Unit().Cross(sdk.Vec3{Y: p.bot.circle})).Unit()
}

// footing returns the direction nearest to a wish that keeps a bot on dry ground.
func (g *game) footing(p *player, wish sdk.Vec3) sdk.Vec3 {
	inland := flat(p.Position).Unit().Scale(-1)
	for _, angle := range []float64{0, 40, -40, 80, -80, 130, -130} {
		direction := sdk.Turn(sdk.Vec3{Y: 1}, angle*p.bot.circle).Rotate(wish)
		near, far := p.Position.Add(direction.Scale(1.5)), p.Position.Add(direction.Scale(3.5))
		if min(g.land.height(near), g.land.height(far)) > dry && !inTower(near, 1) {
			return direction
		}
	}
	return inland
}
