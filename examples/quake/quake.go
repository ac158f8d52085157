// Package quake is a server that speaks NetQuake's protocol to zstar, and sends it
// the plugin that understands it. It plays a recording, or a scene of its own.
package quake

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/zstar-go/zstar/examples/internal/memfs"
	"github.com/zstar-go/zstar/sdk/server"
)

//go:embed plugin
var source embed.FS

// Serve plays the .dem file that args names, or with no args its own scene, until
// ctx ends.
func Serve(ctx context.Context, listener net.Listener, args []string) error {
	if len(args) > 1 {
		return errors.New("name one .dem file at most")
	}
	files, err := memfs.Copy(source)
	if err != nil {
		return err
	}
	s := server.New(server.Options{Files: files})
	if len(args) == 0 {
		if err := paintTextures(files); err != nil {
			return err
		}
		playScene(s)
		return s.Serve(ctx, listener)
	}
	data, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	demo, err := parseRecording(data)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	playRecording(s, demo)
	return s.Serve(ctx, listener)
}
