package golang

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/source"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/pack"
)

// Sources returns the files that Check needs for a plugin: its own source, the packages that
// it imports from its module and what they embed. A zip may also hold large assets, and a
// folder anything at all.
func Sources(code asset.Code) (map[string][]byte, error) {
	if name := path.Base(code.Entry); code.Bundle == nil && path.Ext(name) != ".go" {
		if !slices.Contains([]string{".class", ".jar", ".java"}, path.Ext(name)) {
			name += ".go" // a URL need not say what it serves
		}
		return map[string][]byte{name: code.Data}, nil
	}
	sources, err := pack.Sources(code.Module, code.Entry, source.MaxSize+source.MaxEmbedded)
	if errors.Is(err, pack.ErrTooLarge) {
		return nil, fmt.Errorf("%w: the limits are %d MiB of Go source and %d MiB of embedded files", err, source.MaxSize>>20, source.MaxEmbedded>>20)
	}
	if len(sources) == 0 && err == nil {
		for _, name := range slices.Sorted(maps.Keys(code.Files)) {
			if path.Ext(name) == ".class" {
				return map[string][]byte{name: nil}, nil // enough to be told that it is Java
			}
		}
	}
	return sources, err
}
