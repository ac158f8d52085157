// Package shader registers the messages that load a world's shaders, feed them and put them to use.
package shader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/disk/watch"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

const maxScreenShaders = 16

// Options say how shaders are loaded.
type Options struct {
	// Translate checks a file and writes it anew. If it is nil, no shader runs.
	Translate func(ctx context.Context, name string, source []byte) (*scene.Program, error)
	// Watcher, unless it is nil, has local files loaded again when they are saved.
	Watcher *watch.Watcher
}

// Add registers the messages.
func Add(c *client.Client, v *view.View, o Options) {
	l, in := &loader{Options: o, client: c, files: map[int]*file{}}, &inputs{client: c, view: v}
	v.Add(view.Layer{Level: view.Picking, Handle: in.handle})
	c.Add(client.Module{
		Handlers: append([]client.Handler{{Func: l.load, Spec: client.Spec{
			Name: "fx.shader", Format: "si", Args: "url shader", Flags: client.Waits | client.Staged,
			Help: "loads a [shader](shaders.md) in GLSL ES 3.00.",
		}}, {Func: l.preview, Spec: client.Spec{
			Name: "fx.preview", Format: "i", Args: "shader", Flags: client.Staged,
			Help: "shows a shader as `zstar FILE.glsl` does: on the screen, as the sky, or on a sphere whose object and mesh have the shader's ID.",
		}}}, handlers...),
		Frame: in.frame, Reload: l.replayReload, Leave: l.leave,
		Dump: func(d map[string]any) { dump(c.Scene, d) },
	})
}

var handlers = []client.Handler{
	{Func: uniform, Spec: client.Spec{
		Name: "fx.uniform", Format: "is[nf", Args: "shader name values",
		Help: "sets a shader's uniform of any scalar, vector or matrix type, or an array of them. It may come before the load ends.",
	}},
	{Func: channel, Spec: client.Spec{
		Name: "fx.channel", Format: "iii", Args: "shader channel texture",
		Help: "gives a shader's `iChannel0` to `iChannel3` a texture, which may arrive later.",
	}},
	{Func: screen, Spec: client.Spec{
		Name: "fx.screen", Format: "[ni", Args: "shaders", Flags: client.Staged,
		Help: "runs shaders in order over the world's picture, under the HUD. `iChannel0` is the picture so far, and `[]` ends it.",
	}},
	{Func: paint, Spec: client.Spec{
		Name: "fx.paint", Format: "iiii", Args: "texture shader width height", Flags: client.Staged,
		Help: "has a shader draw a texture, every frame if it changes. A channel that names the same texture gets its last frame.",
	}},
	{Func: sky, Spec: client.Spec{
		Name: "fx.sky", Format: "?i", Args: "shader", Flags: client.Staged,
		Help: "has a shader draw the background, or none if it is left out.",
	}},
}

func key(id int) stage.Key { return stage.Key{Space: "shader", ID: id} }

// feed changes the shader that argument 0 names, in step with what is staged, or else at once.
func feed(c *client.Call, change func(s *scene.Scene, id int) error) error {
	id := c.Int(0)
	if err := c.CheckID(id); err != nil {
		return err
	}
	op := stage.Op{Keys: []stage.Key{key(id)}, Apply: func(s *scene.Scene) error { return change(s, id) }}
	if !c.Batch.Empty() {
		return c.StageOp(op)
	}
	c.RunOp(op)
	return nil
}

func uniform(c *client.Call) error {
	name, values := c.Text(1), slices.Clone(c.Floats(2))
	if len(name) > scene.MaxName || len(values) > scene.MaxUniformWords {
		return fmt.Errorf("a uniform has a name of up to %d bytes, and up to %d values", scene.MaxName, scene.MaxUniformWords)
	}
	return feed(c, func(s *scene.Scene, id int) error {
		if sh := s.Shader(scene.To(id)); sh != nil {
			if err := fits(sh.Program, name, values); err != nil {
				return err
			}
		}
		return s.SetUniform(id, name, values)
	})
}

// fits says why a program cannot take some values. An array may get fewer than it has room for.
func fits(p *scene.Program, name string, values []float32) error {
	u := p.Uniform(name)
	switch {
	case u == nil:
		var names []string
		for _, u := range p.Uniforms {
			names = append(names, u.Name)
		}
		err := fmt.Errorf("%s has no uniform %q", p.Name, name)
		return client.Private(fmt.Errorf("%w; it has [%s]", err, client.Abbreviate(strings.Join(names, " "))), err.Error())
	case len(values) == 0 || len(values)%u.Rows != 0 || len(values) > u.Rows*u.Columns:
		return fmt.Errorf("the uniform %q takes %d values, not %d", name, u.Rows*u.Columns, len(values))
	}
	return nil
}

func channel(c *client.Call) error {
	n, texture := c.Int(1), scene.To(c.Int(2))
	if n < 0 || n > 3 {
		return errors.New("the channel must be from 0 to 3")
	}
	return feed(c, func(s *scene.Scene, id int) error { return s.SetChannel(id, n, texture) })
}

func screen(c *client.Call) error {
	var list *[]int32
	switch ids := c.Ints(0); {
	case len(ids) > maxScreenShaders:
		return fmt.Errorf("more than the limit of %d screen shaders", maxScreenShaders)
	case len(ids) > 0:
		list = new(slices.Clone(ids))
	}
	return c.Stage(func(s *scene.Scene) error {
		s.Screen = list
		return nil
	})
}

func paint(c *client.Call) error {
	id, shader := c.Int(0), c.Int(1)
	size, err := arg.TextureSize(c, 2)
	if err = errors.Join(err, c.CheckID(id)); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error { return s.PutTexture(id, scene.NewPaintedTexture(shader, size)) }, arg.TextureKey(id))
}

func sky(c *client.Call) error {
	ref := arg.Ref(c, 0)
	return c.Stage(func(s *scene.Scene) error {
		s.SkyShader = ref
		return nil
	})
}

func dump(s *scene.Scene, d map[string]any) {
	shaders := map[int]any{}
	for id, sh := range s.Shaders.All() {
		channels, uses := map[int]int{}, []string{}
		for n, ref := range sh.Channels {
			if ref.Set {
				channels[n] = ref.ID
			}
		}
		if s.Screen != nil && slices.Contains(*s.Screen, int32(id)) {
			uses = append(uses, "screen")
		}
		if s.SkyShader == scene.To(id) {
			uses = append(uses, "sky")
		}
		shaders[id] = map[string]any{"loaded": sh.Program != nil, "uniforms": sh.Values, "channels": channels, "uses": uses}
	}
	d["shaders"] = shaders
}
