package shader

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/wire"
)

type loader struct {
	Options
	client *client.Client
	// files has the last that was loaded to each ID, if it can be loaded again.
	files map[int]*file
}

type file struct {
	id     int
	ref    string
	server *client.Server
	bundle *asset.Bundle
	base   *asset.Requester
	// program is the last that loaded well, and stop ends the watch.
	program *scene.Program
	stop    func()
	// previewed is true after fx.preview.
	previewed bool
}

func (l *loader) load(c *client.Call) error {
	if l.Translate == nil {
		c.Loaded(c.Name(), c.Text(0), errors.New("the user has turned code off, and a shader is code"))
		return nil
	}
	f := &file{id: c.Int(1), ref: c.Text(0), server: c.Server, bundle: c.Bundle, base: c.Base}
	if err := c.CheckID(f.id); err != nil {
		return err
	}
	return l.stage(c, f, false)
}

func (l *loader) stage(c *client.Call, f *file, again bool) error {
	place, name := c.Place, client.Abbreviate(asset.Redact(f.ref))
	return c.StageOp(c.LoadAs(asset.Shader, f.ref, key(f.id), func(ctx context.Context, source asset.File, _ *client.Request) (client.Asset, error) {
		if !again {
			l.client.Do(func() { l.follow(f, source.Path) })
		}
		program, err := l.Translate(ctx, name, source.Data)
		if err != nil {
			return client.Asset{}, err
		}
		return client.Asset{Bytes: program.Bytes(), Apply: func(s *scene.Scene) error {
			if err := s.SetProgram(f.id, program); err != nil {
				return err
			}
			if f.program = program; again {
				l.client.Log.Add(console.System, "reloaded "+name)
				if f.previewed {
					return show(s, f.id)
				}
				return nil
			}
			values := s.Shaders.Get(f.id).Values
			for _, uniform := range slices.Sorted(maps.Keys(values)) {
				if err := fits(program, uniform, values[uniform]); err != nil {
					place.Warn("fx.uniform: %v", err)
				}
			}
			return nil
		}}, nil
	}))
}

// follow has a file loaded again when it is saved, or when a recording says that it was.
func (l *loader) follow(f *file, path string) {
	l.forget(l.files[f.id])
	if f.server.Leaving() || path == "" && !f.server.IsRecording() {
		return
	}
	if l.files[f.id] = f; l.Watcher == nil || path == "" {
		return
	}
	var err error
	if f.stop, err = l.Watcher.Watch([]string{path}, func() { l.client.Do(func() { l.reload(f) }) }); err != nil {
		f.server.Place().Warn("%s will not reload when it is saved: %v", asset.Redact(f.ref), err)
	}
}

func (l *loader) forget(f *file) {
	if f == nil {
		return
	}
	if delete(l.files, f.id); f.stop != nil {
		f.stop()
	}
}

func (l *loader) reload(f *file) {
	if l.files[f.id] != f {
		return
	}
	if sh := l.client.Scene.Shader(scene.To(f.id)); f.program != nil && (sh == nil || sh.Program != f.program) {
		l.forget(f) // the world has removed or replaced it
		return
	}
	l.client.Log.Unfold() // each save that fails deserves a line of its own
	c := f.server.NewCall("")
	c.Message, c.Bundle, c.Base = wire.Must("fx.shader", f.ref, f.id), f.bundle, f.base
	if err := l.stage(c, f, true); err != nil {
		c.Report(err)
	}
	f.server.NoteReload(f.ref)
	c.Commit()
}

func (l *loader) replayReload(s *client.Server, ref string) {
	for _, id := range slices.Sorted(maps.Keys(l.files)) {
		if f := l.files[id]; f != nil && f.server == s && asset.Anonymize(f.ref) == ref {
			l.reload(f)
		}
	}
}

func (l *loader) leave(s *client.Server) {
	for _, f := range l.files {
		if f.server == s {
			l.forget(f)
		}
	}
}
