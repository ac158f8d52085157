// Package format turns the bytes of mesh and picture files into scene data. It
// trusts none of them. Its messages quote nothing from a file but indices and
// short names, such as those of files, materials, nodes and fields.
package format

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format/internal/gltf"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/format/internal/obj"
	"github.com/zstar-go/zstar/runtime/format/internal/ply"
	"github.com/zstar-go/zstar/runtime/format/internal/stl"
	"github.com/zstar-go/zstar/runtime/format/internal/vrml"
	"github.com/zstar-go/zstar/runtime/scene"
)

// File is a file's Name, which is for messages, its Data, and a function Open
// that fetches a URL relative to it. Open may be nil, and must be safe for
// concurrent use.
type File = load.File

// Options bound the loading of a mesh. A zero field has its default.
type Options struct {
	Limits scene.Limits
	// MaxBytes bounds gunzipped data and referenced files together.
	MaxBytes int64
	// Draco starts a guest that answers as package pipe says. Without one, Draco data is refused.
	Draco func() (decoder.Guest, error)
}

const defaultMaxBytes = 256 << 20

// Mesh reads a VRML, OBJ, glTF, STL or PLY file, gzipped or not, going by its content.
// The warnings say what had to be left out.
func Mesh(ctx context.Context, f File, o Options) (m *scene.Mesh, warnings []string, err error) {
	job := load.NewJob(ctx, cmp.Or(o.Limits, scene.DefaultLimits()), cmp.Or(o.MaxBytes, defaultMaxBytes))
	if f.Data, err = job.Unpack(f.Data); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	m, err = read(job, f, o)
	if ctx.Err() != nil {
		err = fmt.Errorf("%s: %w", f.Name, ctx.Err())
	}
	if err != nil {
		return nil, job.Warnings(), err
	}
	if len(m.Triangles)+len(m.Lines)+len(m.Points) == 0 && !m.Cloud {
		job.Warn(f.Name, "the file has nothing to draw")
	}
	return m, job.Warnings(), nil
}

func read(job *load.Job, f File, o Options) (*scene.Mesh, error) {
	switch {
	case stl.IsBinary(f.Data):
		return stl.ReadBinary(job, f)
	case ply.IsBinary(f.Data):
		return ply.Read(job, f)
	case gltf.IsBinary(f.Data):
		return gltf.Read(job, f, o.Draco)
	}
	text := File{Name: f.Name, Data: load.Text(f.Data), Open: f.Open}
	switch {
	case len(bytes.TrimSpace(text.Data)) == 0:
		return nil, fmt.Errorf("%s: the file is empty", f.Name)
	case vrml.Is(text.Data):
		return vrml.Read(job, text)
	case ply.Is(text.Data):
		return ply.Read(job, text)
	case stl.SeemsBinary(text.Data) && f.MayBe(".stl"):
		return stl.ReadBinary(job, f)
	case gltf.IsText(text.Data):
		return gltf.Read(job, text, o.Draco)
	case stl.IsText(text.Data):
		return stl.ReadText(job, text)
	case obj.Is(text.Data):
		return obj.Read(job, text)
	}
	return nil, fmt.Errorf("%s:1: not a VRML, OBJ, glTF, STL or PLY file", f.Name)
}

// Image decodes a PNG, JPEG, GIF, BMP, WebP, TGA or Radiance picture. It checks the size first.
func Image(ctx context.Context, f File, limits scene.Limits) (*scene.Texture, error) {
	return load.Image(ctx, f, cmp.Or(limits, scene.DefaultLimits()))
}
