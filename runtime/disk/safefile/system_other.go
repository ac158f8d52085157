//go:build !unix

package safefile

import (
	"path/filepath"

	"github.com/gofrs/flock"
)

const umask = 0

// lockOf returns the lock of a folder. Here only a file can be locked.
func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, ".lock")) }
