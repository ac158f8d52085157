package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/examples/game/internal/art"
	play "github.com/zstar-go/zstar/examples/game/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/server"
)

// firstPlayer is the scout's object. A client's is that plus its ID.
const firstPlayer = 1000

type player struct {
	// client is nil for the scout, who walks by himself.
	client  *server.Client
	name    string
	object  int
	body    collide.Character
	pose    sdk.Pose
	inputs  predict.Queue
	history predict.History
	bag     bag
	// reloaded and nextPortal are the times from which it can shoot, and take the portal.
	reloaded, nextPortal float64
}

// luggage is what a ticket holds.
type luggage struct {
	Name string
	Bag  bag
}

func (g *game) greet(c *server.Client) {
	for _, p := range g.players {
		g.show(c.Dest, p)
	}
	for gem := range g.gemsDue {
		c.LookVisible(art.FirstGem+gem, 0)
	}
	var came luggage
	if ticket, err := c.Ticket(); err == nil && json.Unmarshal(ticket.Data, &came) == nil {
		g.enter(c, came.Name, came.Bag, art.TowerTop)
	} else {
		c.Send("game.ask")
	}
	c.Next()
}

func (g *game) enter(c *server.Client, name string, carried bag, at sdk.Vec3) {
	if g.byClient[c] != nil {
		return
	}
	name = cmp.Or(fmt.Sprintf("%.20s", strings.Join(strings.Fields(name), " ")), fmt.Sprint("Guest ", c.ID))
	p := &player{
		client: c, name: name, object: firstPlayer + c.ID, bag: carried, body: play.NewBody(at), pose: sdk.Pose{X: at.X, Y: at.Y, Z: at.Z, Spin: 180},
		inputs: predict.Queue{Rate: play.Rate, Values: play.Values},
	}
	g.byClient[c] = p
	g.add(p)
	c.HudRemove("name")
	c.HudRemove(p.label())
	c.LookSolid(p.object, 0)
	c.LookFollow(p.object, sdk.Vec3{Y: 3.2, Z: 5})
	c.LookAim(sdk.Vec3{Y: 2.1}, 1)
	art.SendCrosshair(c.Dest)
	g.keep(p)
	g.All.SystemMSG(name + " is here")
}

func (g *game) add(p *player) {
	g.players = append(g.players, p)
	g.show(g.All, p)
}

func (p *player) label() string { return "label" + strconv.Itoa(p.object) }

func (g *game) show(to server.Dest, p *player) {
	to.Object(p.object, play.Character, p.pose)
	to.LookScale(p.object, sdk.Vec3{X: g.scale, Y: g.scale, Z: g.scale})
	to.HudLabel(p.label(), p.object, p.name)
	to.HudOcclude(p.label(), 1, 40)
	if p.bag.Color != 0 {
		to.LookColor(p.object, p.bag.Color)
	}
}

func (g *game) remove(c *server.Client) {
	if p := g.byClient[c]; p != nil {
		delete(g.byClient, c)
		g.players = slices.DeleteFunc(g.players, func(other *player) bool { return other == p })
		g.All.Rm("obj", p.object)
		g.All.HudRemove(p.label())
	}
}

func (g *game) move(p *player, t server.Tick) {
	p.inputs.Run(t.Time, func(in predict.Input) {
		play.Step(g.level, &p.body, in)
		if in.Values[3] > 0 && t.Time >= p.reloaded {
			p.reloaded = t.Time + 0.35
			g.shoot(p, sdk.VecOf(in.Values[4:]), in.Time)
		}
	})
	for i := 0; p.client == nil && i < play.Rate/tickRate; i++ {
		sin, cos := math.Sincos(t.Time / 1.5)
		way := sdk.Vec3{X: 4 * sin, Y: p.body.Position.Y, Z: 4*cos - 2}.Sub(p.body.Position)
		play.Step(g.level, &p.body, predict.Input{Time: t.Time, Values: []float32{float32(way.X), float32(way.Z), 0}})
	}
	if p.body.Position.Y < -20 {
		p.body = play.NewBody(art.Start)
	}
	p.pose = play.Facing(&p.body, p.body.Position, p.pose.Spin, 0.4)
	if p.history.Add(t.Time, p.body.Position); p.client != nil {
		g.touch(p, t.Time)
	}
}

// shoot judges a shot by where the others were at the time that the shooter saw.
func (g *game) shoot(p *player, aim sdk.Vec3, seen float64) {
	from := p.body.Position.Add(sdk.Vec3{Y: 1.3})
	direction, reach := aim.Sub(from).Unit(), 60.0
	if hit, ok := g.level.Ray(from, direction, reach); ok {
		reach = hit.Distance
	}
	var tagged *player
	for _, other := range g.players {
		then := play.NewBody(other.history.At(seen))
		if hit, ok := then.Capsule().Ray(from, direction, reach); ok && other != p {
			tagged, reach = other, hit.Distance
		}
	}
	art.SendShot(g.All, from, from.Add(direction.Scale(reach)), tagged != nil)
	if tagged != nil {
		tagged.body.Velocity.Y = 6
		p.bag.Tags++
		g.keep(p)
	}
}

// touch picks up gems, and takes the portal.
func (g *game) touch(p *player, now float64) {
	touches := func(at sdk.Vec3) bool { return p.body.Capsule().Overlaps(collide.Capsule{A: at, B: at, Radius: 0.6}) }
	for i, gem := range art.Gems {
		if g.gemsDue[i] == 0 && touches(gem.At) {
			g.gemsDue[i] = now + 20
			p.bag.Gems[gem.Kind]++
			p.bag.Found++
			g.keep(p)
			g.All.LookVisible(art.FirstGem+i, 0)
			g.All.FxBurst(gem.At, art.Kinds[gem.Kind].Color, 30, 3.0, 0.15, "magic")
		}
	}
	if touches(art.Portal) && now >= p.nextPortal {
		p.nextPortal = now + 15
		closed := func(cause string) { p.client.SystemMSG("The portal is closed: " + cause) }
		data, _ := json.Marshal(luggage{p.name, p.bag}) // which has only plain values
		if err := p.client.HandOver(g.portal, "game", data, closed); err != nil {
			closed(err.Error())
		}
	}
}
