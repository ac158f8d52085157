// Package memfs lets an example serve files that it makes beside those that it embeds.
package memfs

import (
	"io/fs"
	"testing/fstest"
)

// Copy returns a copy of files, to which more can be added.
func Copy(files fs.FS) (fstest.MapFS, error) {
	copied := fstest.MapFS{}
	return copied, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			copied[name] = &fstest.MapFile{}
			copied[name].Data, err = fs.ReadFile(files, name)
		}
		return err
	})
}
