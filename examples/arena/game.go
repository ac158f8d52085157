package arena

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// Times, in seconds.
const (
	dt        = 1.0 / actors.TickRate
	nightfall = 80
	// Meteors fall from stormTime to the end of the round.
	stormTime = 100
	roundTime = 120
	breakTime = 8
)

// seats are the colour of each player, and the name of a bot that has its place.
var seats = []struct {
	color int
	bot   string
}{
	{0x35b8ff, "Rivet"}, {0xff8a2a, "Sprocket"}, {0xff4d6d, "Widget"}, {0xffe040, "Gasket"},
	{0xb784ff, "Dynamo"}, {0xf2f2f2, "Toggle"}, {0x3de8c0, "Piston"}, {0xff9ad5, "Solder"},
	{0xb8f040, "Ratchet"}, {0x7890ff, "Grommet"}, {0xd0a070, "Tappet"}, {0x90b0b8, "Flange"},
}

// game is the whole state of play. It runs with or without anyone to watch.
type game struct {
	rand *rand.Rand
	// robots is the number that bots make up.
	robots int
	tick   int
	// clock is the seconds since the round began.
	clock float64
	// storm is the seconds that are left of meteors that someone has called down.
	storm   float64
	summons *player

	land     *island
	props    []prop
	pickups  []pickup
	players  []*player
	rockets  []*rocket
	entities int

	// news is the latest wrecks, oldest first.
	news []report

	sessions map[*server.Client]*session
	// now is the server's clock.
	now float64
}

func newGame(seed uint64, robots int) *game {
	g := &game{rand: rand.New(rand.NewPCG(seed, 0)), robots: robots, sessions: map[*server.Client]*session{}}
	g.startRound()
	return g
}

func (g *game) between(low, high float64) float64 { return lerp(low, high, g.rand.Float64()) }

func (g *game) newEntity() int {
	g.entities++
	return g.entities
}

func (g *game) dusk() float64 { return min(1, g.clock/nightfall) }

func (g *game) over() bool { return g.clock >= roundTime }

// passed reports whether the round's clock has reached a time in this tick.
func (g *game) passed(seconds float64) bool { return g.clock >= seconds && g.clock-dt < seconds }

func (g *game) startRound() {
	g.clock, g.storm, g.rockets, g.land = 0, 0, nil, newIsland(g.rand)
	g.plant()
	g.scatterPickups()
	for _, p := range g.players {
		p.score, p.cheated, p.lamp = 0, false, false
		g.spawn(p)
	}
	for _, s := range g.sessions {
		g.sendWorld(s)
	}
}

// step moves the game on by one tick.
func (g *game) step() {
	g.tick++
	g.clock += dt
	g.balance()
	for _, p := range g.players {
		if p.bot != nil {
			g.think(p)
			g.act(p, dt)
		} else {
			g.steer(p.session)
		}
		g.stepPlayer(p)
	}
	g.stepRockets()
	g.stepPickups()
	g.stepStorm()
	g.land.grow()
	switch {
	case g.passed(nightfall * 0.7):
		g.announce("Night is falling", "Tab or right click switches your lamp. With it off, bots lose sight of you")
	case g.passed(stormTime):
		g.announce("Meteors!", "Twenty seconds to go")
	case g.passed(roundTime):
		g.finishRound()
	case g.passed(roundTime + breakTime):
		g.startRound()
		g.announce("A new island", "Wreck the most robots in two minutes")
	}
}

func (g *game) finishRound() {
	g.rockets = nil
	ranks := g.ranking()
	if len(ranks) == 0 {
		return
	}
	verdict := ranks[0].name + " wins"
	if len(ranks) > 1 && ranks[1].score == ranks[0].score {
		verdict = "A draw"
	}
	for _, s := range g.sessions {
		s.banner(verdict, "The next round starts in a moment", breakTime)
		s.client.SndOverlap(int(sounds.Fanfare))
		s.client.FxBurst(up(s.player.Position, 2), -1, 250, 10.0, 0.15, "confetti")
	}
}

func (g *game) ranking() []*player {
	return slices.SortedStableFunc(slices.Values(g.players), func(a, b *player) int { return cmp.Compare(b.score, a.score) })
}

// balance adds or removes a bot, if there are too few robots or too many.
func (g *game) balance() {
	if len(g.players) < g.robots {
		g.seat(nil)
	} else if len(g.players) > g.robots {
		g.dismissBot()
	}
}

func (g *game) dismissBot() {
	for _, p := range g.players {
		if p.bot != nil {
			g.unseat(p)
			return
		}
	}
}

// seat adds the player of a session, or for nil a bot. There must be a free seat.
func (g *game) seat(s *session) *player {
	p := &player{session: s}
	for slices.ContainsFunc(g.players, func(other *player) bool { return other.seat == p.seat }) {
		p.seat++
	}
	if s == nil {
		p.name, p.bot = seats[p.seat].bot, &bot{skill: g.between(0.2, 0.8)}
	} else {
		p.name = nameOf(s.client)
	}
	g.spawn(p)
	g.players = append(g.players, p)
	g.broadcast(p.introduce)
	return p
}

func (g *game) unseat(p *player) {
	p.health = 0 // so that bots lose interest
	g.players = slices.DeleteFunc(g.players, func(other *player) bool { return other == p })
}

// broadcast sends something to everyone who plays.
func (g *game) broadcast(send func(to server.Dest)) {
	for _, s := range g.sessions {
		send(s.client.Dest)
	}
}

func (g *game) play(clip sounds.Clip, volume float64, at sdk.Vec3) {
	g.broadcast(func(to server.Dest) { to.SndOverlap(int(clip), volume, at) })
}

func (g *game) say(text string) { g.broadcast(func(to server.Dest) { to.SystemMSG(text) }) }

func (g *game) announce(title, detail string) {
	for _, s := range g.sessions {
		s.banner(title, detail, 4)
	}
}
