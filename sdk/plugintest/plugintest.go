// Package plugintest tests plugins and scripts with plain "go test". It needs no
// window, server or cgo.
//
//	func TestHop(t *testing.T) {
//		c := plugintest.Load(t, ".")
//		c.Send("hop", 7, 1.5)
//		c.Next()
//		if o, _ := c.Object(7); o.Pose.Y != 1.5 {
//			t.Errorf("the height is %v", o.Pose.Y)
//		}
//	}
//
// The client is the real one, and the code is checked and interpreted as it would
// be there, so a plugin that the client would refuse fails its test. It runs in
// the test's own process, unconfined. The clock and random numbers repeat.
//
// A .wasm file runs in a process of its own, as in the client. With ZSTAR_ENGINE=wasm in the
// environment, so does Go source, once it has been compiled as by "zstar build".
//
// An error that the client reports fails the test, unless Errors has returned it.
package plugintest

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/plugins/glsl"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Client is a zstar client whose server is the test.
type Client struct {
	t       testing.TB
	session *builtin.Session
	feed    *client.Feed
	// These are guarded by the client's lock.
	sent            []sdk.Message
	console, errors []string
}

// New returns a client with no code, whose relative URLs start from a folder. Its
// view is 800 by 600, and it closes with the test.
func New(t testing.TB, dir string) *Client {
	limits := settings.Default().CodeLimits()
	limits.Call = time.Minute // a test must not fail because its machine is busy
	c := &Client{t: t, session: builtin.New(builtin.Options{
		Client: client.Options{Headless: true, Dir: dir},
		Code:   host.Options{Engines: engines(t), Start: startGuest, Cache: &machineCode, Limits: limits},
		Shader: builtin.ShaderOptions{Translate: func(_ context.Context, name string, source []byte) (*scene.Program, error) {
			return glsl.Translate(name, source)
		}},
		Width: 800, Height: 600,
	})}
	core := c.session.Client
	core.Add(client.Module{Trace: func(_ *client.Server, sent bool, m wire.Message) {
		if name := m.Name(); sent && name != "hello" && name != "bye" && !strings.HasPrefix(name, "client.") {
			c.sent = append(c.sent, wire.Clone(m))
		}
	}})
	core.Log.Echo = func(line *console.Line) {
		if line.Kind == console.Error {
			c.errors = append(c.errors, line.Text)
		} else {
			c.console = append(c.console, line.Text)
		}
	}
	c.feed = core.JoinFeed(&world.Source{Name: "test", Requester: asset.Folder(dir).WithModule()})
	t.Cleanup(func() {
		c.Close()
		for _, text := range c.Errors() {
			t.Errorf("the client reported: %s", text)
		}
	})
	return c
}

// Load returns a client that has loaded a plugin (a .go or .wasm file, a folder or a zip)
// or a .tengo script. It ends the test if that fails.
func Load(t testing.TB, path string) *Client {
	t.Helper()
	dir, name := filepath.Dir(path), filepath.Base(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir, name = path, "."
	}
	c, ref := New(t, dir), (&url.URL{Path: name}).String()
	if filepath.Ext(name) == ".tengo" {
		c.Send("loadScript", ref)
	} else {
		c.Send("loadPlugin", ref, "")
	}
	if errors := c.Errors(); len(errors) > 0 {
		t.Fatalf("%s does not load:\n%s", path, strings.Join(errors, "\n"))
	}
	return c
}

// Send handles one message from the server. The arguments are as for Host.Emit.
// Changes to the scene stay staged until Next.
func (c *Client) Send(name string, args ...any) {
	c.t.Helper()
	m, err := wire.New(name, args...)
	if err != nil {
		c.t.Fatal(err)
	}
	c.feed.Play(m.String())
}

// Play handles lines in the text encoding, as Send does.
func (c *Client) Play(lines string) { c.feed.Play(lines) }

// Next sends next, which commits the staged changes and makes one frame.
func (c *Client) Next() { c.feed.Play("next") }

// Frames makes n frames of 1/60 s, in which hooks and timers run.
func (c *Client) Frames(n int) { c.feed.Frames(n) }

// Key presses or releases a key such as "space". Code hears of it in the next frame.
func (c *Client) Key(name string, down bool) {
	kind := input.Up
	if down {
		kind = input.Down
	}
	c.session.Client.Do(func() { c.session.View.Handle(input.Event{Kind: kind, Name: name}) })
}

// Click clicks at a place in the view, counted from its top left corner.
func (c *Client) Click(x, y float64) {
	c.session.Client.Do(func() {
		for _, kind := range []input.Kind{input.Down, input.Up} {
			c.session.View.Handle(input.Event{Kind: kind, Name: input.MouseLeft, X: float32(x), Y: float32(y)})
		}
	})
}

// Close has the server leave, which runs the unload hooks. Sent, Console and
// Errors still work after it.
func (c *Client) Close() { c.session.Client.Close() }

// reader has the Read methods of an sdk.Host, for the committed scene.
type reader struct{ core *client.Client }

func (r reader) query(name string, args ...any) (answer wire.Message) {
	core := r.core
	core.Do(func() {
		call := core.User().NewCall("")
		call.Message = wire.Must(name, args...)
		values, _ := call.Query() // the names are ours
		answer = wire.Clone(wire.Must(name, values...))
	})
	return answer
}

// Object returns a committed object, and whether it exists.
func (c *Client) Object(id int) (sdk.Object, bool) { return reader{c.session.Client}.ReadObject(id) }

// Objects returns the ID of every committed object, in rising order.
func (c *Client) Objects() []int { return reader{c.session.Client}.ReadObjects() }

// Camera returns the camera's committed pose.
func (c *Client) Camera() sdk.Pose { return reader{c.session.Client}.ReadCamera() }

// Dump decodes what "zstar --dump" would write into v, as json.Unmarshal does.
func (c *Client) Dump(v any) {
	c.t.Helper()
	var data []byte
	var err error
	c.session.Client.Do(func() { data, err = json.Marshal(c.session.Client.Dump()) })
	if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

func take[T any](c *Client, list *[]T) (taken []T) {
	c.session.Client.Do(func() {
		taken, *list = *list, nil
		c.session.Client.Log.Unfold() // or a repeat would not be seen
	})
	return taken
}

// Sent returns what has been sent to the server since it was last called, without
// hello, bye and the client.* messages.
func (c *Client) Sent() []sdk.Message { return take(c, &c.sent) }

// Console returns the new lines of the console that are not errors.
func (c *Client) Console() []string { return take(c, &c.console) }

// Errors returns the new errors, which then do not fail the test.
func (c *Client) Errors() []string { return take(c, &c.errors) }
