// Package builtin puts a client together from the modules that zstar ships: the base protocol,
// the standard extensions and the host of plugins. Each is a module like any other, so the core
// knows none of their messages. A new family of messages belongs in a package under internal.
// It needs no cgo, since devices and guest processes come in through its options.
package builtin

import (
	"strings"

	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/builtin/internal/base"
	"github.com/zstar-go/zstar/builtin/internal/fx"
	"github.com/zstar-go/zstar/builtin/internal/hud"
	"github.com/zstar-go/zstar/builtin/internal/look"
	"github.com/zstar-go/zstar/builtin/internal/memory"
	"github.com/zstar-go/zstar/builtin/internal/pick"
	"github.com/zstar-go/zstar/builtin/internal/shader"
	"github.com/zstar-go/zstar/builtin/internal/sound"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/std"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/store"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// Options set up a Session. Their zero value gives one with no sound and no code.
type Options struct {
	Client client.Options
	Sound  SoundOptions
	Code   host.Options
	Shader ShaderOptions
	// Store is where worlds' values and the user's identities are kept. If it is nil, that is in memory.
	Store *store.Store
	// Settings are the defaults if nil.
	Settings *settings.Settings
	// Width and Height are the view's, in canvas units.
	Width, Height int
}

// SoundOptions say where sound comes from and goes to.
type SoundOptions = sound.Options

// ShaderOptions say how shaders are loaded.
type ShaderOptions = shader.Options

// Session is a client and the modules that others need to reach.
type Session struct {
	Client   *client.Client
	View     *view.View
	Controls *controls.Controls
	Code     *host.Host
	Sound    *sound.Player
}

// New returns a session that has joined no world yet.
func New(o Options) *Session {
	if o.Settings == nil {
		o.Settings = settings.Default()
	}
	if o.Client.Fetcher == nil {
		o.Client.Fetcher = asset.NewFetcher(asset.Options{Std: std.Files})
	}
	s := &Session{Client: client.New(o.Client)}
	s.View = view.New(s.Client, float32(max(1, o.Width)), float32(max(1, o.Height)))
	s.View.Camera.Sensitivity = o.Settings.Sensitivity
	// Frame hooks run in this order: input reaches code, and what code starts is
	// seen and heard, all in one frame.
	s.Controls = controls.Add(s.Client, s.View, o.Settings)
	s.Code = AddCode(s.Client, o.Code)
	s.Controls.CodeLooks = func() bool { return s.Code.Hears("look") }
	s.View.Add(view.Layer{Level: view.Controls, Captures: s.Controls.CodeLooks, Wants: func(name string) bool {
		if strings.HasPrefix(name, "pad.") {
			return s.Code.Hears("gamepad")
		}
		return s.Code.Hears("key")
	}})
	Add(s.Client, s.View)
	shader.Add(s.Client, s.View, o.Shader)
	memory.Add(s.Client, o.Store)
	s.Sound = sound.Add(s.Client, s.View, o.Sound)
	return s
}

// Add registers only the messages that need no device, settings or code.
func Add(c *client.Client, v *view.View) {
	base.Add(c)
	look.Add(c, v)
	hud.Add(c, v)
	pick.Add(c, v)
	fx.Add(c, v)
}
