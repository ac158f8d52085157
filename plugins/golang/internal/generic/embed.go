// Package generic has bodies for the generic functions and types of the standard
// library, which export data lacks. Plugins run this source in their place:
// SlicesSort stands for slices.Sort. The type parameters must match the originals'.
package generic

import "embed"

//go:embed slices.go sort.go maps.go heap.go other.go
var source embed.FS

// Files returns the source to interpret.
func Files() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := source.ReadDir(".") // embedded files can always be read
	for _, entry := range entries {
		files[entry.Name()], _ = source.ReadFile(entry.Name())
	}
	return files
}
