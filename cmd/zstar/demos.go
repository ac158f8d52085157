package main

import (
	"context"
	"net"

	"github.com/zstar-go/zstar/examples/arena"
	"github.com/zstar-go/zstar/examples/effects"
	"github.com/zstar-go/zstar/examples/entities"
	"github.com/zstar-go/zstar/examples/game"
	"github.com/zstar-go/zstar/examples/quake"
	"github.com/zstar-go/zstar/examples/remote"
	"github.com/zstar-go/zstar/examples/ripples"
)

// demos are the built-in worlds. The first is the default.
var demos = []demo{
	{"ripples", "Rippling pond", "a pond that a Go plugin moves, and comets that a script drops", ripples.Serve},
	{"quake", "Quake replay", "Quake's protocol, taught by a plugin; plays a .dem FILE if you name one", quake.Serve},
	{"arena", "Robot battle", "a multiplayer game: robots, rockets and an island to blow up", arena.Serve},
	{"game", "Gem hunt", "a third-person game: collect gems, tag the others, and keep your bag", game.Serve},
	{"effects", "Effects gallery", "a gallery of short scripts: water, fireworks, a flock and more", func(ctx context.Context, l net.Listener, _ []string) error {
		return effects.Serve(ctx, l, stage)
	}},
	{"entities", "Slime defence", "hold off the slimes together, in a protocol of numbered events", entities.Serve},
	{"remote", "Jousting", "a jousting tournament, run by Torque's remote commands", remote.Serve},
}
