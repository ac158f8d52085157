// Package builtintest runs a client in a test's own process, with the test as
// its server.
package builtintest

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Rig is a headless client whose primary is a repeatable world called "test".
// Its methods take the client's lock themselves.
type Rig struct {
	Client *client.Client
	// View is 800 by 600.
	View *view.View
	// Dir is the world's folder, which starts empty.
	Dir string

	t      testing.TB
	feed   *client.Feed
	mu     sync.Mutex
	sent   []string
	errors int
}

// New returns a rig with the modules that add gives it. It closes with the test.
func New(t testing.TB, add func(*client.Client, *view.View)) *Rig {
	r := &Rig{t: t, Dir: t.TempDir()}
	r.Client = client.New(client.Options{Headless: true, Dir: r.Dir})
	r.View = view.New(r.Client, 800, 600)
	add(r.Client, r.View)
	r.Client.Add(client.Module{Trace: func(_ *client.Server, sent bool, m wire.Message) {
		if sent && m.Name() != "hello" {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.sent = append(r.sent, m.String())
		}
	}})
	r.feed = r.Client.JoinFeed(&world.Source{Name: "test", Requester: asset.Folder(r.Dir), Out: io.Discard})
	t.Cleanup(r.Client.Close)
	return r
}

// Send handles lines from the server, making a frame for each next.
func (r *Rig) Send(lines string) { r.feed.Play(lines) }

// Frames makes n more frames.
func (r *Rig) Frames(n int) { r.feed.Frames(n) }

// Input passes the user's events to the view.
func (r *Rig) Input(events ...input.Event) {
	r.Client.Do(func() {
		for _, e := range events {
			r.View.Handle(e)
		}
	})
}

// Overlay returns what the view's layers draw now.
func (r *Rig) Overlay() *canvas.Canvas {
	c := canvas.New(0, 0, 1)
	r.Client.Do(func() { r.View.Draw(c) })
	return c
}

// Sent returns the lines that went to servers since it was last called.
func (r *Rig) Sent() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	sent := r.sent
	r.sent = nil
	return sent
}

// Lines returns the console's lines of some kinds.
func (r *Rig) Lines(kinds ...console.Kind) (texts []string) {
	r.Client.Do(func() {
		for _, line := range r.Client.Log.Lines() {
			if slices.Contains(kinds, line.Kind) {
				texts = append(texts, line.String())
			}
		}
	})
	return texts
}

// WantErrors fails the test unless the errors since it was last called contain
// these texts, one each and in order. With none, there must be no error.
func (r *Rig) WantErrors(parts ...string) {
	r.t.Helper()
	all := r.Lines(console.Error)
	got := all[min(r.errors, len(all)):]
	r.errors = len(all)
	if !slices.EqualFunc(got, parts, strings.Contains) {
		r.t.Errorf("errors:\n got %q\nwant %q", got, parts)
	}
}

// Dump returns a part of the dump as compact JSON with sorted keys, or "" if it is
// absent. The path is keys joined by slashes, such as "objects/7/pose".
func (r *Rig) Dump(path string) string {
	r.t.Helper()
	var data []byte
	var err error
	r.Client.Do(func() { data, err = json.Marshal(r.Client.Dump()) })
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err != nil || decoder.Decode(&value) != nil {
		r.t.Fatalf("the dump is not JSON: %v", err)
	}
	for key := range strings.SplitSeq(path, "/") {
		object, _ := value.(map[string]any)
		var ok bool
		if value, ok = object[key]; !ok {
			return ""
		}
	}
	data, _ = json.Marshal(value)
	return string(data)
}

// Want fails the test unless Dump gives want for a path.
func (r *Rig) Want(path, want string) {
	r.t.Helper()
	if got := r.Dump(path); got != want {
		r.t.Errorf("%s:\n got %s\nwant %s", path, got, want)
	}
}
