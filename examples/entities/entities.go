// Package entities is a small co-operative game, whose server speaks in numbered
// events and requests. The plugin in its folder teaches the client that protocol.
package entities

import (
	"context"
	"embed"
	"errors"
	"net"
	"testing/fstest"

	"github.com/zstar-go/zstar/examples/internal/memfs"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

//go:embed plugin
var plugin embed.FS

const (
	tickRate   = 20
	maxPlayers = 32

	controlX, controlZ = 1, 2
)

// Serve runs the game on a listener until ctx ends. It takes no arguments.
func Serve(ctx context.Context, listener net.Listener, args []string) error {
	if len(args) > 0 {
		return errors.New("it takes no arguments")
	}
	files, err := memfs.Copy(plugin)
	if err != nil {
		return err
	}
	s := server.New(server.Options{Files: files, MaxClients: maxPlayers})
	s.Init.LoadPlugin("plugin", "entities")
	for id, sound := range sounds {
		files[sound.file] = &fstest.MapFile{Data: sound.wav()}
		s.Init.Sndload(sound.file, 1, id)
	}
	sendScenery(s.Init)
	s.Init.ControlDef("generic.move.x", "Walk left and right", controlX, -100, 100, 1)
	s.Init.ControlDef("generic.move.z", "Walk down and up", controlZ, -100, 100, 1)
	s.Init.HudTitle("score", "")
	s.Init.HudText("help", "W A S D: walk   1–5 or wheel: item\nClick: strike   Right click: sweep   R: mend\nHold longer to do more.")
	s.Init.HudSize("help", 12)
	s.Init.Next()

	g := newGame(s.All)
	s.OnWorld(func(c *server.Client) { g.showScore(c.Dest) })
	s.Handle("request", "iii", func(c *server.Client, m sdk.Message) {
		if r, err := readRequest(c, m); err != nil {
			refuse(c, err)
		} else {
			g.inbox = append(g.inbox, r)
		}
	})
	s.Handle("event", "*", func(c *server.Client, _ sdk.Message) {
		refuse(c, errors.New("an event goes from the server to the client, and a request the other way"))
	})
	s.OnLeave(func(c *server.Client, _ server.Reason) {
		// This does nothing if the client has disconnected properly.
		g.inbox = append(g.inbox, request{c, playerDisconnect, reasonVanished})
	})
	s.OnControl(g.steer)
	s.OnChat(func(c *server.Client, text string) { s.All.ChatMSG(playerName(c) + ": " + text) })
	s.OnTick(tickRate, g.update)
	return s.Serve(ctx, listener)
}

func refuse(c *server.Client, err error) { c.SystemMSG("error: " + err.Error()) }
