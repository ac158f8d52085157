package golang

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Sources returns those of a plugin's files that can be source, since a zip may hold large
// assets, and a folder anything at all.
func Sources(files map[string][]byte) map[string][]byte {
	sources := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		data := files[file]
		if len(files) > 1 && !strings.HasSuffix(file, ".go") && path.Base(file) != "go.mod" {
			if !strings.HasSuffix(file, ".class") || len(sources) > 0 {
				continue
			}
			data = data[:min(len(data), 8)] // enough to be told that it is Java
		}
		if len(files) == 1 && !slices.Contains([]string{".go", ".class", ".jar", ".java"}, path.Ext(file)) {
			file += ".go" // a URL need not say what it serves
		}
		sources[file] = data
	}
	return sources
}
