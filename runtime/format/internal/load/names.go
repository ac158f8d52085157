package load

import (
	"net/url"
	"path"
	"strings"

	"github.com/zstar-go/zstar/runtime/scene"
)

// References returns the URLs to try for a file name in an OBJ, MTL or PLY file. Tools write
// the paths of their own machine, so the last is for a file that lies beside this one.
func References(name string) []string {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if strings.Contains(name, "://") || strings.HasPrefix(name, "data:") {
		return []string{name}
	}
	escape := func(p string) string { return (&url.URL{Path: p}).String() }
	name = path.Clean(name)
	if base := path.Base(name); base == name || strings.Index(name, ":/") == 1 {
		return []string{escape(base)}
	}
	return []string{escape(name), escape(path.Base(name))}
}

// OpenByName is Open for a file name, in place of a URL.
func (j *Job) OpenByName(from File, name string) (File, error) {
	return try(name, func(ref string) (File, error) { return j.Open(from, ref) })
}

// OpenTextureByName is OpenTexture for a file name.
func (j *Job) OpenTextureByName(from File, name string, o PictureOptions) (*scene.Texture, error) {
	return try(name, func(ref string) (*scene.Texture, error) { return j.OpenTexture(from, ref, o) })
}

// try returns the first result for a file name, or else the first error.
func try[T any](name string, open func(ref string) (T, error)) (result T, first error) {
	for _, ref := range References(name) {
		v, err := open(ref)
		if err == nil {
			return v, nil
		}
		if first == nil {
			first = err
		}
	}
	return result, first
}
