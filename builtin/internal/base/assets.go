package base

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format"
	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
)

var assetHandlers = []client.Handler{
	{Func: loadMesh, Spec: client.Spec{
		Name: "objectDef", Format: "si", Args: "url mesh", Flags: client.Waits | client.Staged,
		Help: "loads a mesh file, or one of `std:cube`, `std:sphere`, `std:cylinder`, `std:cone`, `std:plane`, `std:quad`, `std:grid` and `std:axes`, which are of size 1.",
	}},
	{Func: loadMesh, Spec: client.Spec{
		Name: "meshVRML", Format: "si", Args: "url mesh", Flags: client.Waits | client.Staged,
		Help: "loads a VRML scene as one mesh.",
	}},
	{Func: loadTexture, Spec: client.Spec{
		Name: "textureSet", Format: "si", Args: "url texture", Flags: client.Waits | client.Staged,
		Help: "loads a PNG, JPEG, GIF, BMP, WebP, TGA or Radiance picture.",
	}},
}

func loadMesh(c *client.Call) error {
	ref, id, limits := c.Text(0), c.Int(1), c.Client.Limits
	if err := c.CheckID(id); err != nil {
		return err
	}
	if name, ok := strings.CutPrefix(ref, "std:"); ok && !strings.Contains(name, ".") {
		return loadShape(c, name, id)
	}
	options := format.Options{Limits: limits.Scene, MaxBytes: limits.Download}
	if core, server := c.Client, c.Server; core.Draco != nil {
		options.Draco = func() (decoder.Guest, error) {
			if err := core.MayDecode(server); err != nil {
				return nil, err
			}
			return core.Draco()
		}
	}
	return c.StageOp(c.Load(ref, arg.MeshKey(id), func(ctx context.Context, file asset.File, request *client.Request) (client.Asset, error) {
		m, warnings, err := format.Mesh(ctx, meshFile(ctx, asset.Redact(ref), file, request), options)
		if err != nil {
			return client.Asset{}, err
		}
		return client.Asset{
			Apply: func(s *scene.Scene) error { return s.PutMesh(id, m) },
			Bytes: m.Bytes(), Warnings: warnings,
		}, nil
	}))
}

// meshFile gives each file that another refers to a name that is its alone, which
// is how cycles are found.
func meshFile(ctx context.Context, name string, file asset.File, request *client.Request) format.File {
	open := func(ref string, isBuffer bool) (format.File, error) {
		use := asset.Asset
		if isBuffer {
			use = asset.Buffer
		}
		other, err := request.Open(ctx, file, ref, use)
		name := other.URL
		if asset.IsData(ref) {
			name = fmt.Sprintf("data:%.6x", sha256.Sum256(other.Data))
		}
		return meshFile(ctx, name, other, request), err
	}
	return format.File{Name: name, Data: file.Data, Open: open, Foreign: file.Foreign, Extension: file.Extension()}
}

func loadShape(c *client.Call, name string, id int) error {
	known := shape.Names()
	for _, k := range known {
		if k == name {
			c.Loaded(c.Name(), c.Text(0), nil)
			return c.Stage(func(s *scene.Scene) error {
				m, _ := shape.Std(name)
				return s.PutMesh(id, m)
			}, arg.MeshKey(id))
		}
	}
	c.Loaded(c.Name(), c.Text(0), fmt.Errorf("no such shape; there are std:%s", strings.Join(known, ", std:")))
	return nil
}

func loadTexture(c *client.Call) error {
	id, limits := c.Int(1), c.Client.Limits.Scene
	if err := c.CheckID(id); err != nil {
		return err
	}
	return c.StageOp(c.Load(c.Text(0), arg.TextureKey(id), func(ctx context.Context, file asset.File, _ *client.Request) (client.Asset, error) {
		t, err := format.Image(ctx, format.File{Data: file.Data, Foreign: file.Foreign, Extension: file.Extension()}, limits)
		if err != nil {
			return client.Asset{}, err
		}
		return client.Asset{Apply: func(s *scene.Scene) error { return s.PutTexture(id, t) }, Bytes: t.Bytes()}, nil
	}))
}
