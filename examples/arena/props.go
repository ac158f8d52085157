package arena

import (
	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// prop is a plant or a stone, which stands until the ground is blown from under it.
type prop struct {
	mesh int
	pose sdk.Pose
	size float64
	gone bool
}

// palms is how many of the props, which come first, are palms.
const palms = 16

func (g *game) plant() {
	g.props = nil
	for i := range 56 {
		p := prop{mesh: []int{boulderMesh, bushMesh}[i%2], pose: sdk.At(g.land.spot(g.rand)), size: g.between(0.8, 1.25)}
		if i < palms {
			p.mesh, p.pose = palmMesh, sdk.At(g.land.shore(heading(360*(float64(i)+g.between(0, 0.9))/palms)))
		}
		p.pose.Spin = g.between(0, 360)
		g.props = append(g.props, p)
	}
}

// veilPalms makes a player's camera see through the palms between it and the robot.
func (g *game) veilPalms(s *session) {
	for i, p := range g.props[:palms] {
		to, back := flat(p.pose.Position().Sub(s.player.Position)), heading(s.player.spin+180)
		veiled := to.Sub(back.Scale(clamp(to.Dot(back), 1, actors.CameraDistance))).Len() < 3
		if veiled != s.veiled[i] && !p.gone {
			s.veiled[i] = veiled
			s.client.FxFade(firstProp+i, lerp(1, 0.15, float64(bit(veiled, 1))), 0.25)
		}
	}
}

func (p *prop) send(to server.Dest, id int) {
	to.FxStopObject(id)
	if to.Rm("obj", id); !p.gone {
		to.Object(id, p.mesh, p.pose)
		to.LookScale(id, sdk.Vec3{X: p.size, Y: p.size, Z: p.size})
	}
}

// uproot throws the props near a blast into the air.
func (g *game) uproot(center sdk.Vec3, radius float64) {
	for i := range g.props {
		p := &g.props[i]
		away := p.pose.Position().Sub(center)
		if p.gone || away.Len() > radius {
			continue
		}
		p.gone = true
		end := sdk.At(up(center.Add(flat(away).Unit().Scale(12)), 11))
		end.Pitch, end.Roll = g.between(-500, 500), g.between(-500, 500)
		g.broadcast(func(to server.Dest) {
			to.FxMove(firstProp+i, end, 1.3, "out", "remove")
			to.FxScale(firstProp+i, sdk.Vec3{X: 0.05, Y: 0.05, Z: 0.05}, 1.3, "in")
		})
	}
}

// pickup is a gift that floats over the ground, and comes back elsewhere.
type pickup struct {
	mesh, color int
	// weapon is what it loads, or nil if it repairs.
	weapon *weapon
	at     sdk.Vec3
	// wait is the seconds until it is there.
	wait float64
}

func (g *game) scatterPickups() {
	g.pickups = []pickup{
		{mesh: crossMesh, color: 0x50ff90}, {mesh: crossMesh, color: 0x50ff90},
		{mesh: tripleMesh, color: 0xffd040, weapon: triple}, {mesh: tripleMesh, color: 0xffd040, weapon: triple},
		{mesh: bombMesh, color: 0xff50e0, weapon: bigOne},
	}
	for i := range g.pickups {
		g.pickups[i].at = up(g.land.spot(g.rand), 1)
	}
}

func (p *pickup) send(to server.Dest, id int) {
	to.FxStopObject(id)
	if to.Rm("obj", id); p.wait > 0 {
		return
	}
	to.Object(id, p.mesh, sdk.At(p.at))
	to.LookColor(id, p.color)
	to.LookGlow(id, 0.7)
	to.LookVelocity(id, sdk.Pose{Spin: 120})
	to.FxTrail(id, "magic", sdk.Vec3{}, p.color, 10)
}

func (g *game) stepPickups() {
	for i := range g.pickups {
		p := &g.pickups[i]
		if p.wait > 0 {
			if p.wait -= dt; p.wait > 0 {
				continue
			}
			p.at = up(g.land.spot(g.rand), 1)
		} else if !g.collect(p) {
			rest := max(0, g.land.height(p.at)) + 1
			if p.at.Y < rest+0.3 {
				continue
			}
			p.at.Y = rest // a crater has opened under it
		}
		g.broadcast(func(to server.Dest) { p.send(to, firstPickup+i) })
	}
}

// collect gives a pickup to whoever touches it, and reports whether anyone did.
func (g *game) collect(gift *pickup) bool {
	for _, p := range g.players {
		if p.wrecked() || p.middle().Sub(gift.at).Len() > 1.7 {
			continue
		}
		if gift.wait = 9; gift.weapon != nil {
			p.weapon, p.ammo = gift.weapon, gift.weapon.ammo
		} else {
			p.health = fullHealth
		}
		g.play(sounds.Pickup, 1, gift.at)
		g.broadcast(func(to server.Dest) { to.FxBurst(gift.at, gift.color, 40, 2.0, 0.0, "magic") })
		return true
	}
	return false
}
