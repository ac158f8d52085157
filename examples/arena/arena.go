// Package arena is a small multiplayer game: robots with rockets, on an island that
// they blow to pieces as night falls. The client has one plugin of the game's own, and
// all the rules are here.
package arena

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net"
	"strconv"
	"testing/fstest"

	"github.com/zstar-go/zstar/examples/arena/internal/art"
	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/examples/internal/memfs"
	"github.com/zstar-go/zstar/sdk/server"
)

//go:embed plugin
var pluginSource embed.FS

// Serve runs the game on a listener until ctx ends. The one optional argument is
// how many robots there are at least: bots make up the number.
func Serve(ctx context.Context, listener net.Listener, args []string) error {
	robots := 6
	if len(args) > 0 {
		var err error
		if robots, err = strconv.Atoi(args[0]); err != nil || robots < 0 || robots > len(seats) || len(args) > 1 {
			return fmt.Errorf("the only argument is a number of robots from 0 to %d, not %q", len(seats), args)
		}
	}
	files, err := makeFiles()
	if err != nil {
		return err
	}
	s := server.New(server.Options{Files: files, Binary: true, MaxClients: len(seats)})
	sendAssets(s.Init)
	g := newGame(rand.Uint64(), robots)
	for range 2 * actors.TickRate { // so that the first player drops into a fight
		g.step()
	}
	g.listen(s)
	s.OnTick(actors.TickRate, func(t server.Tick) {
		if g.now = t.Time; len(g.sessions) > 0 {
			g.step()
			g.publish()
		}
	})
	return s.Serve(ctx, listener)
}

func clipFile(c sounds.Clip) string { return fmt.Sprintf("clip%d.wav", c) }

// makeFiles returns everything that clients download.
func makeFiles() (fs.FS, error) {
	files, err := memfs.Copy(pluginSource)
	if err != nil {
		return nil, err
	}
	files["crosshair.png"] = &fstest.MapFile{Data: art.Crosshair()}
	files["song.mod"] = &fstest.MapFile{Data: sounds.Song()}
	for c := sounds.Shot; c <= sounds.Clips; c++ {
		files[clipFile(c)] = &fstest.MapFile{Data: c.WAV()}
	}
	return files, nil
}
