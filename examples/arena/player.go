package arena

import (
	"fmt"
	"math"

	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

const (
	fullHealth  = 100
	respawnTime = 2.6
	wading      = actors.Wading
)

// player is a person or a bot: one of session and bot is nil.
type player struct {
	seat    int
	name    string
	session *session
	bot     *bot
	score   int
	lamp    bool
	cheated bool
	robot
}

// robot is one life of a player's.
type robot struct {
	entity int
	actors.Body
	spin, pitch float64
	health      float64
	weapon      *weapon
	ammo        int
	// attacker gets the score if it is wrecked before blame runs out.
	attacker *player
	// These count down to 0.
	reload, firing, hurt, shield, blame, respawn float64

	// What its player wants. move is level, and no longer than 1.
	move       sdk.Vec3
	jump, fire bool
}

func (r *robot) wrecked() bool    { return r.health <= 0 }
func (r *robot) middle() sdk.Vec3 { return up(r.Position, 1) }

func (r *robot) pose() sdk.Pose {
	return sdk.Pose{X: r.Position.X, Y: r.Position.Y, Z: r.Position.Z, Pitch: r.pitch, Spin: r.spin}
}

func (r *robot) turn(left, upwards float64) {
	r.spin = math.Remainder(r.spin+left, 360)
	r.pitch = clamp(r.pitch+upwards, -actors.MaxPitch, actors.MaxPitch)
}

func (p *player) introduce(to server.Dest) {
	to.Send("arena.player", p.seat, p.name, seats[p.seat].color)
}

// spawn drops a new robot on the loneliest of a few spots, facing inland.
func (g *game) spawn(p *player) {
	var at sdk.Vec3
	best := math.Inf(-1)
	for range 5 {
		spot := g.land.spot(g.rand)
		room := 12 - 1.5*math.Abs(flat(spot).Len()-13)
		for _, other := range g.players {
			room = min(room, other.Position.Sub(spot).Len())
		}
		if room > best {
			at, best = spot, room
		}
	}
	p.robot = robot{
		entity: g.newEntity(), Body: actors.NewBody(up(at, 4)), health: fullHealth, weapon: launcher, shield: 2,
		spin: math.Atan2(at.X, at.Z)*radian + 18, pitch: actors.RestPitch,
	}
}

func (g *game) stepPlayer(p *player) {
	for _, timer := range []*float64{&p.reload, &p.firing, &p.hurt, &p.shield, &p.blame, &p.respawn} {
		*timer = max(0, *timer-dt)
	}
	if p.wrecked() && p.respawn == 0 {
		g.spawn(p)
	}
	for _, other := range g.players {
		if away := p.Position.Sub(other.Position); away.Len() < 2*actors.BodyRadius {
			p.Velocity = p.Velocity.Add(flat(away).Unit().Scale(60 * dt))
		}
	}
	if p.Position.Y < wading {
		if p.session != nil && !p.wrecked() && !g.over() {
			p.session.banner("Jump!", "", 0.3)
		}
		g.damage(p, nil, 65*dt)
	}
}

// act has a robot do what its player wants, for some seconds.
func (g *game) act(p *player, seconds float64) {
	if p.wrecked() {
		p.move, p.jump, p.fire = sdk.Vec3{}, false, false
	}
	if p.fire && p.reload == 0 && !g.over() {
		g.shoot(p)
	}
	wasDry := p.Position.Y >= wading
	switch leapt := p.Step(g.land.level(), actors.Wish{Move: p.move, Jump: p.jump}, seconds); {
	case leapt && p.Jetted:
		g.play(sounds.Jet, 0.8, p.Position)
		g.broadcast(func(to server.Dest) { to.FxBurst(p.Position, 0x70c8ff, 14, 3.0, 0.3, "blast") })
	case leapt:
		g.play(sounds.Jump, 0.7, p.Position)
	case wasDry && p.Position.Y < wading:
		g.splash(p.Position)
	}
}

func (g *game) splash(at sdk.Vec3) {
	g.play(sounds.Splash, 1, at)
	g.broadcast(func(to server.Dest) { to.FxBurst(flat(at), 0xd8f6ff, 50, 7.0, 0.25, "fountain") })
}

// damage hurts a robot. by is nil for the sea and for stray meteors.
func (g *game) damage(p, by *player, amount float64) {
	if p.wrecked() || p.shield > 0 || g.over() {
		return
	}
	if by != nil && by != p {
		p.attacker, p.blame = by, 6
		if by.session != nil {
			by.session.hit()
		}
	}
	if p.session != nil && p.hurt == 0 && by != p {
		p.session.client.FxFlash(0xd02010, 0.2)
	}
	if p.health -= amount; p.hurt == 0 {
		p.hurt = 0.25
	}
	if p.wrecked() {
		g.wreck(p)
	}
}

func (g *game) wreck(p *player) {
	p.health, p.respawn = 0, respawnTime
	g.play(sounds.Wreck, 1, p.Position)
	g.broadcast(func(to server.Dest) { to.FxBurst(p.middle(), seats[p.seat].color, 40, 9.0, 0.2, "confetti") })
	verb, by := "wrecked", p.attacker
	if p.Position.Y < wading {
		verb = "sank"
	}
	title := "You were wrecked"
	if p.blame == 0 {
		g.report(fmt.Sprintf("%s %s itself", p.name, verb))
	} else {
		by.score++
		title = fmt.Sprintf("%s %s you", by.name, verb)
		g.report(fmt.Sprintf("%s %s %s", by.name, verb, p.name))
		if by.session != nil {
			by.session.banner(fmt.Sprintf("You %s %s", verb, p.name), "", 1.5)
			by.session.client.SndOverlap(int(sounds.Score))
		}
	}
	if p.session != nil {
		p.session.banner(title, "", respawnTime)
	}
}
