package arena

import (
	"math"
	"slices"

	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

type weapon struct {
	name string
	// kind is how the plugin shows its rockets.
	kind int
	// fan has the angle of each rocket of a shot.
	fan []float64
	// ammo is the shots in a pickup.
	ammo          int
	reload, speed float64
	// power scales its blast, which is 1 for a plain rocket.
	power float64
}

var (
	launcher = &weapon{name: "Rockets", kind: actors.Rocket, fan: []float64{0}, reload: 0.65, speed: 32, power: 1}
	triple   = &weapon{name: "Triple", kind: actors.Rocket, fan: []float64{-8, 0, 8}, ammo: 5, reload: 0.75, speed: 32, power: 0.9}
	bigOne   = &weapon{name: "The Big One", kind: actors.Bomb, fan: []float64{0}, ammo: 1, reload: 1, speed: 20, power: 2.4}
	meteor   = &weapon{kind: actors.Meteor, speed: 30, power: 1.4}
)

type rocket struct {
	entity int
	weapon *weapon
	// owner is nil for a stray meteor.
	owner         *player
	at, direction sdk.Vec3
	// flown is in metres. Until it reaches grace, the ground lets the rocket by, so
	// that a ridge under the crosshair does not blow up in its owner's face.
	flown, grace float64
}

// launch starts a rocket. way leads from there to its target.
func (g *game) launch(w *weapon, owner *player, from, way sdk.Vec3) {
	g.rockets = append(g.rockets, &rocket{
		entity: g.newEntity(), weapon: w, owner: owner, at: from, direction: way.Unit(), grace: min(6, way.Len()-0.5),
	})
}

func (g *game) shoot(p *player) {
	muzzle := sdk.Pose{X: p.Position.X, Y: p.Position.Y, Z: p.Position.Z, Spin: p.spin}.Apply(sdk.Vec3{X: 0.54, Y: 1.3, Z: -0.5})
	way := g.aim(p).Sub(muzzle)
	for _, angle := range p.weapon.fan {
		g.launch(p.weapon, p, muzzle, sdk.Turn(sdk.Vec3{Y: 1}, angle).Rotate(way))
	}
	if p.reload, p.firing = p.weapon.reload, 0.15; !g.isStormOf(p) {
		p.shield = 0
	}
	if p.ammo--; p.ammo <= 0 {
		p.weapon = launcher
	}
	g.play(sounds.Shot, 0.6, muzzle)
}

// aim returns the point under a player's crosshair. A person's aim is drawn to a
// robot near it: from any height if they never look up or down.
func (g *game) aim(p *player) sdk.Vec3 {
	sight := actors.Sight(p.pose())
	eye := sight.Position()
	target := eye.Add(sight.Forward().Scale(max(1.5, g.land.trace(eye, sight.Forward(), 70))))
	if p.session == nil {
		return target
	}
	across, along := 5.0, 8.0
	if !p.session.tilts {
		across, along = 8, 40
	}
	for _, foe := range g.players {
		to := sdk.LookAt(eye, foe.middle())
		distance := foe.Position.Sub(p.Position).Len()
		size := math.Atan2(0.8, distance) * radian
		off := math.Abs(math.Remainder(to.Spin-p.spin, 360)) - size
		if foe != p && !foe.wrecked() && off < across && math.Abs(to.Pitch-p.pitch)-size < along {
			across, target = off, foe.ahead(0.8*distance/p.weapon.speed)
		}
	}
	return target
}

// ahead returns where a robot's knees will be, if it keeps running.
func (r *robot) ahead(seconds float64) sdk.Vec3 {
	return up(r.Position.Add(flat(r.Velocity).Scale(seconds)), 0.5)
}

func (g *game) stepRockets() {
	g.rockets = slices.DeleteFunc(g.rockets, func(r *rocket) bool {
		const substeps, furthest = 3, 90
		step := r.weapon.speed * dt / substeps
		for range substeps {
			free := step
			if r.flown > r.grace {
				free = g.land.trace(r.at, r.direction, step)
			}
			r.at, r.flown = r.at.Add(r.direction.Scale(free)), r.flown+step
			// One that ended its grace under the ground meets no surface.
			if free < step || r.flown > r.grace && r.at.Y < g.land.height(r.at) || slices.ContainsFunc(g.players, r.touches) {
				g.explode(r)
				return true
			}
		}
		return r.flown > furthest
	})
}

func (r *rocket) touches(p *player) bool {
	return p != r.owner && !p.wrecked() && p.middle().Sub(r.at).Len() < 1.1
}

func (g *game) explode(r *rocket) {
	power := r.weapon.power
	crater, reach := 2.4*power, 4.4*power
	g.land.dig(r.at, crater)
	g.uproot(r.at, crater)
	for _, p := range g.players {
		away := p.middle().Sub(r.at)
		if p.session != nil && away.Len() < 4*reach {
			p.session.client.FxShake(1.2*power*(1-away.Len()/(4*reach)), 0.35)
		}
		force := min(1, 1.3*(1-away.Len()/reach)) * math.Sqrt(power)
		if force <= 0 || p.shield > 0 {
			continue
		}
		fling := flat(away).Unit()
		if p == r.owner { // a blast of one's own is for jumping
			g.damage(p, p, 8*force)
			fling = up(fling.Scale(0.4), 0.6)
		} else {
			g.damage(p, r.owner, 27*force*math.Sqrt(power))
		}
		// The more battered a robot is, the further it flies.
		push := force * lerp(21, 8, p.health/fullHealth)
		p.Velocity, p.Grounded = p.Velocity.Add(up(fling, 0.65).Scale(push)), false
	}
	if r.at.Y < 0.1 {
		g.splash(r.at)
	}
	g.play(sounds.Boom, 0.7*power, r.at)
	g.broadcast(func(to server.Dest) {
		to.FxBurst(up(r.at, 0.3), -1, int(60*power), 7.5*power, 0.66*power, "blast")
		to.Light(blastLight, 0, up(r.at, 2))
		to.LookLight(blastLight, 0xff9a40, 3, 3*reach)
		to.FxLight(blastLight, 0, 0.5, "out")
	})
}

// stepStorm drops meteors: at random late in a round, and on the foes of whoever
// has called for them.
func (g *game) stepStorm() {
	g.storm -= dt
	if g.tick%10 != 0 || g.over() || g.storm <= 0 && g.clock < stormTime {
		return
	}
	var owner *player
	target := g.land.spot(g.rand)
	if g.storm > 0 && len(g.players) > 0 {
		if foe := g.players[g.rand.IntN(len(g.players))]; foe != g.summons {
			owner, target = g.summons, foe.Position
		}
	}
	direction := up(heading(g.between(0, 60)), -1.5).Unit()
	g.launch(meteor, owner, target.Sub(direction.Scale(42)), direction.Scale(42))
}

func (g *game) isStormOf(p *player) bool { return g.storm > 0 && g.summons == p }

// cheat calls down meteors for a player, once in a round.
func (g *game) cheat(p *player) {
	if p.cheated {
		p.session.banner("Once a round", "", 1.5)
		return
	}
	const seconds = 7
	p.cheated, g.storm, g.summons = true, seconds, p
	if !p.wrecked() {
		p.health, p.shield, p.weapon, p.ammo = fullHealth, seconds+2, bigOne, 3
	}
	g.announce("BOOM", p.name+" knows the cheat code")
}
