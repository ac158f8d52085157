//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// umask can only be read by setting it, so that is done before any goroutine makes files.
var umask = func() fs.FileMode {
	mask := syscall.Umask(0o077)
	syscall.Umask(mask)
	return fs.FileMode(mask)
}()

// lockOf returns the lock of a folder, which is the folder itself.
func lockOf(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
