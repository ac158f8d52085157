package client_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/sdk/wire"
)

// rig is a client with the base messages and two more: "mark" is answered at once, and
// "gated mesh vertices" is a load that ends when the test says, and fails with no vertices.
type rig struct {
	*client.Client
	t       *testing.T
	server  *zstartest.Server
	primary *zstartest.Conn
	gates   []*gate
}

type gate struct {
	open chan struct{}
	load *stage.Load
}

func newRig(t *testing.T, options client.Options, modules ...client.Module) *rig {
	r := &rig{Client: client.New(options), t: t, server: zstartest.Listen(t)}
	builtin.Add(r.Client, view.New(r.Client, 1, 1))
	r.Add(client.Module{Handlers: []client.Handler{
		{Spec: client.Spec{Name: "gated", Format: "ii", Args: "mesh vertices", Flags: client.Waits}, Func: r.gated},
		{Spec: client.Spec{Name: "mark", Format: "#"}, Func: func(c *client.Call) error {
			c.Server.Send(wire.Must("marked"))
			return nil
		}},
	}})
	for _, m := range modules {
		r.Add(m)
	}
	t.Cleanup(r.Close)
	r.Do(func() {
		if err := r.Open(r.server.URL); err != nil {
			t.Fatal(err)
		}
	})
	r.primary = r.server.Accept()
	return r
}

func (r *rig) gated(c *client.Call) error {
	id, vertices, g := c.Int(0), c.Int(1), &gate{open: make(chan struct{})}
	op := c.Load("data:,x", stage.Key{Space: "mesh", ID: id}, func(ctx context.Context, _ asset.File, _ *client.Request) (client.Asset, error) {
		select {
		case <-g.open:
		case <-ctx.Done():
			return client.Asset{}, ctx.Err()
		}
		if vertices == 0 {
			return client.Asset{}, errors.New("it is empty")
		}
		return client.Asset{Bytes: int64(12 * vertices), Apply: func(s *scene.Scene) error {
			s.RemoveMesh(id)
			return s.EditMesh(id).Positions(0, make([]mgl32.Vec3, vertices))
		}}, nil
	})
	g.load, r.gates = op.Needs, append(r.gates, g)
	return c.StageOp(op)
}

// handle returns when the client has handled some lines.
func handle(conn *zstartest.Conn, lines string) []string {
	conn.Send(lines + "\nmark")
	return conn.Until("marked")
}

// await fails the test unless something comes true. Whatever makes it so must call Wake.
func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	r.Do(func() {
		if !r.WaitUntil(time.Now().Add(zstartest.Patience), done) {
			r.t.Fatalf("still waiting for %s", what)
		}
	})
}

// finish ends one of the loads that have not been ended.
func (r *rig) finish(i int) {
	r.t.Helper()
	var g *gate
	r.Do(func() {
		g = r.gates[i]
		r.gates = slices.Delete(r.gates, i, i+1)
	})
	close(g.open)
	r.await("a load", func() bool { return g.load.Done })
}

func (r *rig) errors() (texts []string) {
	r.Do(func() {
		for _, line := range r.Log.Lines() {
			if line.Kind == console.Error {
				texts = append(texts, line.Text)
			}
		}
	})
	return texts
}
