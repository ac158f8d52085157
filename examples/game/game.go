// Package game is a small third-person multiplayer game, which docs/games.md explains. Collect gems,
// tag the others, and take the portal to the top of the tower.
package game

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"flag"
	"net"
	"os"
	"path/filepath"

	"github.com/zstar-go/zstar/examples/game/internal/art"
	play "github.com/zstar-go/zstar/examples/game/plugin"
	"github.com/zstar-go/zstar/examples/internal/memfs"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/level"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/server"
)

//go:embed plugin
var pluginSource embed.FS

const tickRate, bagControl = 30, 5

type game struct {
	*server.Server
	level    *collide.Level
	players  []*player
	byClient map[*server.Client]*player
	bags     bags
	// gemsDue has the time at which each gem is there again.
	gemsDue map[int]float64
	// scale makes the character 1.8 high, and portal is the URL that the portal leads to.
	scale  float64
	portal string
}

// Serve runs the game on a listener until ctx ends. args are its flags.
func Serve(ctx context.Context, listener net.Listener, args []string) error {
	config, _ := os.UserConfigDir() // or the working folder
	flags := flag.NewFlagSet("game", flag.ContinueOnError)
	character := flags.String("character", "", "use the glTF character in `FILE`")
	save := flags.String("save", filepath.Join(config, "zstar", "game.json"), "keep the players' bags in `FILE`")
	portal := flags.String("portal", "", "have the portal lead to the game at `URL`, which needs the same $GAME_TICKET_KEY")
	if err := flags.Parse(args); err != nil {
		return err
	}
	files, err := memfs.Copy(pluginSource)
	if err != nil {
		return err
	}
	model, height, err := art.AddFiles(files, *character)
	if err != nil {
		return err
	}
	mesh, err := level.Load(files, art.LevelFile)
	if err != nil {
		return err
	}
	key := cmp.Or(os.Getenv("GAME_TICKET_KEY"), rand.Text())
	g := &game{
		Server: server.New(server.Options{Files: files, Binary: true, MaxClients: 64, TicketKey: []byte(key), Name: "game"}),
		level:  play.NewLevel(mesh), byClient: map[*server.Client]*player{}, gemsDue: map[int]float64{}, scale: 1.8 / height,
	}
	if err := g.bags.open(*save); err != nil {
		return err
	}
	g.portal = cmp.Or(*portal, g.URL(listener))
	g.sendWorld(model)
	g.listen()
	g.add(&player{name: "Scout", object: firstPlayer, body: play.NewBody(sdk.Vec3{X: -4, Y: 1, Z: -4})})
	g.OnTick(tickRate, g.tick)
	return g.Serve(ctx, listener)
}

func (g *game) sendWorld(character string) {
	to := g.Init
	to.ClientReset()
	to.ObjectDef(character, play.Character)
	art.SendStage(to)
	to.LookSmooth(1.0 / tickRate)
	to.LookSmooth(0, play.Lift)
	to.ControlDef("generic.move.x", "Step aside", 1, -100, 100, 1)
	to.ControlDef("generic.move.z", "Walk", 2, -100, 100, 1)
	to.ControlDef("generic.fire", "Shoot", 3, 0, 100, 1)
	to.ControlDef("game.jump", "Jump", 4, 0, 100, 1)
	to.ControlDef("game.bag", "Bag", bagControl, 0, 1, 0)
	to.ClientBind("generic.fire", "mouse1 f pad.rt")
	to.ClientBind("game.jump", "space pad.a")
	to.ClientBind("game.bag", "i pad.y")
	to.LoadPlugin("plugin", "play")
	to.Next()
}

func (g *game) listen() {
	// handle is for the messages of those who play.
	handle := func(name, format string, f func(*player, sdk.Message)) {
		g.Handle(name, format, func(c *server.Client, m sdk.Message) {
			if p := g.byClient[c]; p != nil {
				f(p, m)
			}
		})
	}
	g.OnJoin(g.greet)
	g.OnIdentity(func(c *server.Client) {
		if p := g.byClient[c]; p != nil { // who came with a ticket
			g.keep(p)
		}
	})
	g.OnLeave(func(c *server.Client, _ server.Reason) { g.remove(c) })
	g.Handle("hud.submitted", "ss", func(c *server.Client, m sdk.Message) { g.enter(c, m.Text(1), g.bags.Of[c.Identity()], art.Start) })
	g.Handle("hud.dismissed", "s", func(c *server.Client, _ sdk.Message) { g.enter(c, "", g.bags.Of[c.Identity()], art.Start) })
	handle(predict.Message, predict.Format, func(p *player, m sdk.Message) { p.inputs.Add(m, g.Now()) })
	handle("chatMSG", "s?i", func(p *player, m sdk.Message) { g.All.ChatMSG(p.name + ": " + m.Text(0)) })
	handle("hud.clicked", "s", func(p *player, m sdk.Message) { g.wear(p, m.Text(0)) })
	handle("control", "ii", func(p *player, m sdk.Message) {
		if m.Int(0) == bagControl {
			p.showBag()
		}
	})
}

func (g *game) tick(t server.Tick) {
	var gaits []int
	for _, p := range g.players {
		g.move(p, t)
		gaits = append(gaits, p.object, play.Gait(&p.body))
	}
	for gem, due := range g.gemsDue {
		if due <= t.Time {
			delete(g.gemsDue, gem)
			g.All.LookVisible(art.FirstGem+gem, 1)
		}
	}
	for _, c := range g.Clients() {
		for _, p := range g.players {
			if p.client == c { // whose plugin moves it
				c.Unreliable.Send("game.you", append([]any{p.object, p.inputs.Last()}, p.body.State()...)...)
			} else {
				c.Unreliable.Object(p.object, play.Character, p.pose)
			}
		}
	}
	g.Unreliable.Send("game.gaits", gaits)
	g.Unreliable.Next()
}
