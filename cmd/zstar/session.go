package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/cmd/zstar/internal/chrome"
	"github.com/zstar-go/zstar/cmd/zstar/internal/diagnose"
	"github.com/zstar-go/zstar/cmd/zstar/internal/shell"
	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/codec"
	"github.com/zstar-go/zstar/plugins/codec/draco"
	"github.com/zstar-go/zstar/plugins/glsl"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/plugins/std"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/audio/speaker"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/disk/safefile"
	"github.com/zstar-go/zstar/runtime/disk/watch"
	"github.com/zstar-go/zstar/runtime/render"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/store"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/sysfont"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

// session is the client with all that the flags ask for.
type session struct {
	*builtin.Session
	flags     *flags
	home      *home
	shell     *shell.Shell
	chrome    *chrome.Chrome
	watcher   watch.Watcher
	antialias render.Antialias
	audioOut  *streamedOutput
	filming   *filming
	recorder  *client.Recorder
	// tidying removes what killed clients left.
	tidying sync.WaitGroup
}

func newSession(f *flags) (*session, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &session{flags: f}
	user, settingsErr := loadSettings(f.settings)
	s.antialias = map[string]render.Antialias{"on": render.AntialiasOn, "off": render.AntialiasOff}[user.Antialias]
	options := builtin.Options{
		Client:   client.Options{Headless: f.headless, Dir: dir, Limits: user.ClientLimits(), Fetcher: newFetcher(user), Draco: draco.Start},
		Sound:    builtin.SoundOptions{Decoder: codec.Start, Speaker: speaker.Play},
		Code:     host.Options{Engines: plugins.Engines, Limits: user.CodeLimits(), Watcher: &s.watcher},
		Settings: user, Width: f.size.width, Height: f.size.height,
	}
	options.Client.Impairment = transport.Impairment{Lag: time.Duration(f.lag.value * float64(time.Millisecond)), Loss: f.loss.value / 100}
	if !f.private {
		options.Store = store.New(storageDir(), func(err error) {
			s.Client.Do(func() { s.Client.User().NewCall("storage").Report(err) })
		})
	}
	if !f.noCode {
		options.Code.Start = plugins.StartConfined
		if _, confined := sandbox.Confinement(); confined {
			options.Code.Cache = options.Client.Fetcher
		}
		options.Shader = builtin.ShaderOptions{Translate: glsl.TranslateConfined, Watcher: &s.watcher}
	}
	if f.audioOut != "" {
		if s.audioOut, err = createStreamed(f.audioOut); err != nil {
			return nil, err
		}
		options.Sound.Out = append(options.Sound.Out, s.audioOut.File)
	}
	if f.video != "" {
		if s.filming, err = startFilming(f); err != nil {
			return nil, err
		}
		if options.Sound.ByClock = s.filming.sound != nil; options.Sound.ByClock {
			options.Sound.Out = append(options.Sound.Out, s.filming.sound)
		}
	}
	if cache := cacheDir(); cache != "" {
		canvas.SetFallback(sysfont.New(filepath.Join(cache, "fonts")).Find)
	}
	s.Session = builtin.New(options)
	c := s.Client
	s.shell = shell.New(c, s.View, s.Controls, s.Code)
	s.chrome = chrome.Add(c, s.View, s.shell, s.Controls, chrome.Options{NoOverlay: f.noOverlay, Silent: s.Sound.Silent})
	consent := newConsent(c, sandbox.Confinement, s.chrome.Ask)
	consent.builtIn = func(server *client.Server) bool { return s.home.isDemo(server.Ref) }
	if !f.unconfined {
		c.AllowGuest = consent.allowGuest
	}
	if c.AllowUpload = consent.allowUpload; f.upload {
		c.AllowUpload = func(context.Context, client.Upload) error { return nil }
	}
	s.tidying.Go(func() {
		c.Fetcher.Tidy()
		if dir := storageDir(); dir != "" {
			safefile.Sweep(dir)
		}
		if user.File() != "" {
			safefile.Sweep(filepath.Dir(user.File()), ".settings-[0-9]*", ".recent-[0-9]*")
		}
	})
	c.Log.Echo = s.echo
	if f.trace != nil || f.traceWhole {
		c.Add(client.Module{Trace: f.printTrace})
	}
	if f.record != "" {
		if s.recorder, err = c.Record(f.record); err != nil {
			return nil, err
		}
	}
	s.addOwnCode()
	s.addLobby(user.File())
	if !f.headless {
		s.watchWorlds()
		c.SetSpeed(f.speed, false)
	}
	if settingsErr != nil {
		c.User().NewCall("").Report(settingsErr)
	}
	return s, nil
}

// loadSettings returns usable settings even with an error.
func loadSettings(path string) (*settings.Settings, error) {
	if path == "" {
		var err error
		if path, err = settings.Path(); err != nil {
			return settings.Default(), nil // there is no home folder to have any in
		}
	}
	return settings.Load(path)
}

func newFetcher(user *settings.Settings) *asset.Fetcher {
	options := asset.Options{CacheSize: user.CacheBytes(), MaxBytes: user.ClientLimits().Download, Std: std.Files}
	if options.CacheSize > 0 {
		options.CacheDir = cacheDir()
	}
	return asset.NewFetcher(options)
}

// cacheDir returns "" if there is no home folder to have one in.
func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "zstar")
}

// echo shows the console in the terminal: problems on standard error, and the rest
// on standard output unless the dump goes there. Errors are logged too.
func (s *session) echo(line *console.Line) {
	if line.Kind == console.Error {
		logError(line.Text)
	}
	text := console.Printable(line.Text)
	switch {
	case line.Kind == console.Error || line.Kind == console.Warning:
		fmt.Fprintf(os.Stderr, "%s: %s\n", line.Kind, text)
	case s.flags.dump != "-":
		fmt.Printf("%s: %s\n", line.Kind, text)
	}
}

// printTrace prints a message that is from a server (<) or to it (>).
func (f *flags) printTrace(s *client.Server, sent bool, m wire.Message) {
	if !f.trace.match(m.Name()) {
		return
	}
	arrow, text := "<", wire.Brief
	if f.traceWhole {
		text = wire.Message.String
	}
	if sent {
		arrow = ">"
	}
	fmt.Fprintln(os.Stderr, console.Printable(fmt.Sprint(s.Name, " ", arrow, " ", text(m))))
}

// addOwnCode loads the user's code once there is a primary to send to, but before
// any of its messages is read. A restart blanks what it made, so it loads again.
func (s *session) addOwnCode() {
	loaded := false
	s.Client.Add(client.Module{Join: func(server *client.Server) {
		if loaded && !server.Restarted() {
			return
		}
		loaded = true
		for _, path := range s.flags.plugins {
			s.Code.LoadPlugin(path, "")
		}
		for _, path := range s.flags.scripts {
			s.Code.LoadOwnScript(path)
		}
	}})
}

// watchWorlds plays the primary again whenever its file is saved.
func (s *session) watchWorlds() {
	c := s.Client
	c.Add(client.Module{Join: func(server *client.Server) {
		if server.Path == "" || server != c.Primary() {
			return
		}
		stop, err := s.watcher.Watch([]string{server.Path}, func() {
			c.Do(func() {
				if c.Primary().Path != server.Path {
					return
				}
				c.Log.Unfold()
				if err := c.Reload(); err != nil {
					c.User().NewCall("").Report(err)
				}
			})
		})
		if err != nil {
			server.Place().Warn("it will not reload when it is saved: %v", err)
			return
		}
		context.AfterFunc(server.Context(), stop)
	}})
}

// join opens the session's world, at the time that the user asked for. It needs the lock.
func (s *session) join(source *world.Source) {
	if s.Client.Join(source); s.flags.seek > 0 {
		if err := s.Client.Seek(s.flags.seek); err != nil {
			s.Client.User().NewCall("--seek").Report(err)
		}
	}
}

// warnOfMistakes says what a world has left undone. It takes the lock.
func (s *session) warnOfMistakes() {
	s.Client.Do(func() {
		for _, mistake := range diagnose.Mistakes(s.Client) {
			s.Client.Primary().Place().Warn("%s", mistake)
		}
	})
}

// close says bye to the servers, and finishes the sound file and the film.
func (s *session) close() error {
	s.watcher.Close()
	s.Client.Close()
	s.tidying.Wait()
	var err error
	if s.audioOut != nil {
		// A world that could not be opened must not cost the older file.
		err = s.audioOut.close(s.Sound.Err() == nil && s.Client.Primary() != s.Client.User())
	}
	if s.filming != nil {
		err = errors.Join(err, s.filming.finish())
	}
	if s.Sound.Err() != nil || s.recorder != nil && s.recorder.Err() != nil {
		return errShown
	}
	return err
}
