package arena

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/server"
)

const lampControl = 1

// sendControls sends those that the plugin makes its inputs of, and the lamp's.
func sendControls(to server.Dest) {
	to.ControlDef("arena.lamp", "Lamp", lampControl, 0, 1, 0)
	to.ClientBind("arena.lamp", "tab mouse2 pad.y")
	for i, c := range []struct {
		name, about, inputs string
		least               int
	}{
		{"generic.move.x", "Step aside", "-a d pad.leftx", -100},
		{"generic.move.z", "Run", "-s w -down up pad.lefty", -100},
		{"arena.turn", "Turn", "-left right pad.rightx", -100},
		{"arena.tilt", "Look up", "-pagedown pageup pad.righty", -100},
		{"arena.jump", "Jump, and again for the jets", "space pad.a", 0},
		{"generic.fire", "Fire", "mouse1 ctrl pad.rt", 0},
	} {
		to.ControlDef(c.name, c.about, lampControl+1+i, c.least, 100, 1)
		to.ClientBind(c.name, c.inputs)
	}
}

func (g *game) listen(s *server.Server) {
	s.OnJoin(func(c *server.Client) {
		if slices.Contains(c.Words, "nocode") {
			c.SystemMSG("Arena is played through a plugin, and this client runs no code.")
		}
		g.join(c)
	})
	s.OnWorld(func(c *server.Client) {
		g.sendWorld(g.sessions[c])
		c.Next()
	})
	s.OnLeave(func(c *server.Client, _ server.Reason) { g.leave(c) })
	s.Handle(predict.Message, predict.Format, func(c *server.Client, m sdk.Message) { g.sessions[c].inputs.Add(m, g.now) })
	s.Handle("arena.cheat", "#", func(c *server.Client, _ sdk.Message) { g.cheat(g.sessions[c].player) })
	s.OnControl(func(c *server.Client, id, _ int) {
		if p := g.sessions[c].player; id == lampControl {
			p.lamp = !p.lamp
			g.play(sounds.Click, 1, p.Position)
		}
	})
	s.OnChat(func(c *server.Client, text string) {
		s.All.ChatMSG(g.sessions[c].player.name + ": " + printable(text, 200))
	})
}

// steer runs the inputs of a person's that are due. Until they do anything, they are safe.
func (g *game) steer(s *session) {
	p := s.player
	s.inputs.Run(g.now, func(in predict.Input) {
		w := actors.WishOf(in.Values)
		p.move, p.spin, p.pitch, p.jump, p.fire = w.Move, math.Remainder(w.Spin, 360), w.Pitch, w.Jump, w.Fire
		s.tilts, s.began = s.tilts || w.Pitch != actors.RestPitch, s.began || w.Move.Len() > 0 || w.Jump || w.Fire
		g.act(p, 1.0/actors.InputRate)
	})
	if !s.began {
		p.shield = 1
	}
}

// nameOf returns the name in a URL that ends with ?name=NAME, or else a number.
func nameOf(c *server.Client) string {
	if address, err := url.Parse(c.Path); err == nil {
		if name := printable(address.Query().Get("name"), 16); name != "" {
			return name
		}
	}
	return fmt.Sprintf("Player %d", c.ID)
}

// printable returns a user's text as one line, of some characters at most.
func printable(text string, limit int) string {
	runes := slices.DeleteFunc([]rune(text), func(r rune) bool { return !unicode.IsPrint(r) })
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}
