package arena

import (
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/server"
)

// session is a client that plays.
type session struct {
	client *server.Client
	player *player
	inputs predict.Queue
	// began is true once they have done anything, and tilts once they have looked up or down.
	began, tilts bool
	hud
	veiled [palms]bool
}

func (g *game) join(c *server.Client) {
	if len(g.players) >= g.robots {
		g.dismissBot()
	}
	s := &session{client: c, inputs: predict.Queue{Rate: actors.InputRate, Values: actors.WishValues}}
	s.player = g.seat(s)
	g.say(s.player.name + " joined")
	g.sessions[c] = s
}

func (g *game) leave(c *server.Client) {
	if s := g.sessions[c]; s != nil {
		delete(g.sessions, c)
		g.unseat(s.player)
		g.say(s.player.name + " left")
	}
}

// publish sends each client what this tick has changed.
func (g *game) publish() {
	g.land.sendChanges(g.broadcast)
	if g.tick%10 == 0 && g.clock < nightfall+1 {
		g.broadcast(func(to server.Dest) { sendSky(to, g.dusk()) })
	}
	ints, floats := actors.Pack(g.states())
	for c, s := range g.sessions {
		g.veilPalms(s)
		g.updateHUD(s)
		p := s.player
		c.Unreliable.Send("arena.you", append([]any{s.inputs.Last(), p.entity, p.wrecked(), p.spin, p.Jetted, p.Jumping}, p.State()...)...)
		c.Unreliable.Send("arena.motion", ints, floats)
		c.Unreliable.Next()
	}
}

// sendWorld sends all that can change, except the motion that follows it.
func (g *game) sendWorld(s *session) {
	to := s.client.Dest
	clear(s.veiled[:])
	g.land.mesh().Send(to, ground)
	sendSky(to, g.dusk())
	for i := range g.props {
		g.props[i].send(to, firstProp+i)
	}
	for i := range g.pickups {
		g.pickups[i].send(to, firstPickup+i)
	}
	for _, p := range g.players {
		p.introduce(to)
	}
	to.Send("arena.dug")
	s.layOut()
}

func (g *game) states() (states []actors.State) {
	for _, p := range g.players {
		flags := bit(!p.Grounded, actors.Airborne) | bit(p.lamp && !p.wrecked(), actors.Lit) |
			bit(p.firing > 0, actors.Firing) | bit(p.hurt > 0.12, actors.Hurt) |
			bit(p.shield > 0, actors.Shielded) | bit(p.wrecked(), actors.Wrecked)
		states = append(states, actors.State{ID: p.entity, Kind: actors.Robot, Owner: p.seat, Flags: flags, Pose: p.pose(), Velocity: p.Velocity})
	}
	for _, r := range g.rockets {
		state := actors.State{ID: r.entity, Kind: r.weapon.kind, Pose: sdk.LookAt(r.at, r.at.Add(r.direction)), Velocity: r.direction.Scale(r.weapon.speed)}
		if r.owner != nil {
			state.Owner = r.owner.seat
		}
		states = append(states, state)
	}
	return states
}
