package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

//go:embed stage.zstar
var stage string

// meshExtensions open in the model viewer, with or without ".gz" after them.
var meshExtensions = []string{".wrl", ".wrz", ".vrml", ".obj", ".gltf", ".glb", ".stl", ".ply"}

// opener opens the world that a session starts with.
type opener func(ctx context.Context, s *session) (*world.Source, error)

func chooseWorld(args []string, isCommand bool) opener {
	return func(ctx context.Context, s *session) (source *world.Source, err error) {
		switch c := s.Client; {
		case len(args) == 0:
			return s.home.open(ctx)
		case isCommand:
			source, err = world.Command(c.Dir, args)
		case args[0] == "-":
			// A pipe into a window is a live server, and anything else a recording.
			info, err := os.Stdin.Stat()
			return world.Stdin(c.Dir, c.Headless || err == nil && info.Mode().IsRegular()), nil
		default:
			source, err = openWorld(ctx, c, args[0])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot open %s: %w", asset.Redact(args[0]), err)
		}
		return source, nil
	}
}

// openWorld opens a world, or makes one around a plugin, a script, a shader or a mesh.
func openWorld(ctx context.Context, c *client.Client, ref string) (*world.Source, error) {
	wrap := wrapperFor(ref)
	if wrap == nil {
		return world.Open(ctx, c.Fetcher, c.User().Requester, ref)
	}
	if strings.Contains(ref, "://") {
		// Fetching it is the only way to learn its zone, and the cache keeps it.
		file, err := c.Fetcher.Get(ctx, c.User().Requester, ref, asset.Asset)
		return wrapped(asset.Redact(ref), wrap(ref), file.Requester), err
	}
	real, err := filepath.EvalSymlinks(ref)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed.Err
	}
	if real, err = filepath.Abs(real); err != nil {
		return nil, err
	}
	dir, name := filepath.Split(real)
	if isFolder(real) {
		dir, name = real, "."
	}
	return wrapped(ref, wrap((&url.URL{Path: name}).String()), asset.Folder(dir).WithModule()), nil
}

// wrapped returns a world that was made around the file called name.
func wrapped(name, lines string, from asset.Requester) *world.Source {
	source := world.Text(name, lines, from)
	source.Wrapper = true
	return source
}

// wrapperFor returns what makes a world's text from the URL of the file that ref
// names, or nil if that is a world already.
func wrapperFor(ref string) func(url string) string {
	name := strings.ToLower(ref)
	if u, err := url.Parse(name); err == nil && u.Host != "" {
		name = u.Path
	}
	switch extension := path.Ext(strings.TrimSuffix(name, ".gz")); {
	case transport.Handles(ref):
	case extension == ".go" || extension == ".wasm" || extension == ".zip" || isPluginFolder(ref):
		return func(url string) string { return fmt.Sprintf("%s%v\nnext\n", stage, wire.Must("loadPlugin", url, "")) }
	case extension == ".tengo":
		return func(url string) string { return fmt.Sprintf("%s%v\nnext\n", stage, wire.Must("loadScript", url)) }
	case extension == ".glsl":
		return func(url string) string {
			return fmt.Sprintf("%v\n%v\n%s", wire.Must("fx.shader", url, 1), wire.Must("fx.preview", 1), "next\n")
		}
	case slices.Contains(meshExtensions, extension):
		return func(url string) string {
			return fmt.Sprintf("%v\nobject 1 1 []\nhud.clips 1\nnext\n", wire.Must("objectDef", url, 1))
		}
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isPluginFolder reports whether a folder has Go source and no world file.
func isPluginFolder(dir string) bool {
	entries, _ := os.ReadDir(dir)
	has := func(suffix string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), suffix) })
	}
	return (has(".go") || has("go.mod")) && !has("world.zstar")
}
