// Package level reads a mesh file as the client does, for a server that needs the same
// triangles for its collisions. A plugin gets them from the client, with Host.ReadMesh.
package level

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/format"
	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/sdk/collide"
)

// Load reads a glTF, OBJ, STL, PLY or VRML file, and any that it refers to, or makes a standard
// shape such as "std:cube". It refuses Draco compression, which needs the client's decoder.
func Load(files fs.FS, name string) (*collide.Mesh, error) {
	if std, ok := strings.CutPrefix(name, "std:"); ok {
		mesh, known := shape.Std(std)
		if !known {
			return nil, fmt.Errorf("%s: no such shape; there are std:%s", name, strings.Join(shape.Names(), ", std:"))
		}
		return collide.NewMesh(mesh.Flat()), nil
	}
	file, err := open(files, name)
	if err != nil {
		return nil, err
	}
	mesh, _, err := format.Mesh(context.Background(), file, format.Options{})
	if err != nil {
		return nil, err
	}
	return collide.NewMesh(mesh.Flat()), nil
}

func open(files fs.FS, name string) (format.File, error) {
	data, err := fs.ReadFile(files, name)
	return format.File{Name: name, Data: data, Open: func(ref string, _ bool) (format.File, error) {
		if asset.IsData(ref) {
			file, err := asset.NewFetcher(asset.Options{}).Get(context.Background(), asset.Requester{}, ref, asset.Asset)
			return format.File{Name: "data:", Data: file.Data}, err
		}
		if plain, err := url.PathUnescape(ref); err == nil {
			ref = plain
		}
		return open(files, path.Join(path.Dir(name), strings.ReplaceAll(ref, `\`, "/")))
	}}, err
}
