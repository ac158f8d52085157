// Package effects is a gallery of scripts, and a server that shows them one at a time.
package effects

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"strings"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

//go:embed *.tengo *.glsl
var files embed.FS

const first = "water"

// Serve shows the script that a client's path names, on a stage that is given as messages, until ctx ends.
func Serve(ctx context.Context, listener net.Listener, stage string) error {
	s := server.New(server.Options{Files: files})
	for lines := wire.NewReader(strings.NewReader(stage)); ; {
		m, err := lines.Read()
		if err != nil {
			break
		}
		s.Init.Send(m.Name(), m)
	}
	scripts, err := fs.Glob(files, "*.tengo")
	if err != nil {
		return err
	}
	s.OnJoin(func(c *server.Client) {
		chosen := first
		for _, script := range scripts {
			name := strings.TrimSuffix(script, ".tengo")
			if c.Path == "/"+name {
				chosen = name
			}
			c.HudButton(name, name)
			c.HudSize(name, 12)
			c.HudColor(name, 0x39406b)
		}
		c.HudColor(chosen, 0xffc46b)
		c.LoadScript(chosen + ".tengo")
		c.Next()
	})
	// A new visit gives each script a scope and a scene of its own.
	s.Handle("hud.clicked", "s", func(c *server.Client, m sdk.Message) {
		if _, err := fs.Stat(files, m.Text(0)+".tengo"); err == nil {
			c.ClientReset()
			c.Primary(s.URL(listener) + m.Text(0))
			c.Next()
		}
	})
	return s.Serve(ctx, listener)
}
