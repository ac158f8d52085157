// Package safefile writes files so that a crash, a full disk or a second client
// loses nothing: a file is replaced whole or not at all.
package safefile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
)

// tempPrefix starts the name of each of atomicwriter's temporary files.
const tempPrefix = ".tmp-"

// Replace writes a file in a folder that is not ours, such as an output. It keeps an
// existing file's mode, and a symbolic link to it. A pipe or a device is written to
// directly. It also removes what a killed client left while it wrote the same file.
func Replace(path string, content io.WriterTo) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir, name := filepath.Split(path)
	removeIf(dir, func(other string) bool {
		random, ok := strings.CutPrefix(other, tempPrefix+name)
		return ok && strings.Trim(random, "0123456789") == ""
	})
	return Create(path, content)
}

// Create is Replace for a folder that is new, and so needs no tidying.
func Create(path string, content io.WriterTo) error { return write(path, 0o666&^umask, content) }

func write(path string, mode fs.FileMode, content io.WriterTo) (err error) {
	var file io.WriteCloser
	switch info, missing := os.Stat(path); {
	case missing != nil:
		file, err = atomicwriter.New(path, mode)
	case info.Mode().IsRegular():
		file, err = atomicwriter.New(path, info.Mode().Perm())
	default:
		file, err = os.OpenFile(path, os.O_WRONLY, 0)
	}
	if err == nil {
		_, _ = file.Write(nil) // without a write, atomicwriter makes no empty file
		_, err = content.WriteTo(file)
		err = cmp.Or(err, file.Close())
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: failed.Err} // not the temporary name
	}
	return err
}

// Update replaces a file that clients share with what edit returns, unless that is
// an error. No other Update in the same folder runs meanwhile, so edit can read the
// file and lose nobody's change. Only the user can read a new file.
func Update(path string, edit func() (io.WriterTo, error)) error {
	return withLock(filepath.Dir(path), (*flock.Flock).Lock, func() error {
		content, err := edit()
		if err != nil {
			return err
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		return write(path, 0o600, content)
	})
}

// Remove deletes a file that Update writes, if it is there.
func Remove(path string) error {
	return withLock(filepath.Dir(path), (*flock.Flock).Lock, func() error {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

// Put writes a file, which only the user can read, in a folder that clients share.
// Several can run at once.
func Put(path string, content io.WriterTo) error {
	return withLock(filepath.Dir(path), (*flock.Flock).RLock, func() error { return write(path, 0o600, content) })
}

func withLock(dir string, lock func(*flock.Flock) error, work func() error) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	held := lockOf(dir)
	if err := lock(held); err != nil {
		return err
	}
	defer held.Close()
	return work()
}

// Sweep removes the temporary files that killed clients left in a folder that Update or
// Put writes to, and whatever matches one of the patterns. If another client is writing
// there, it leaves them for the next time.
func Sweep(dir string, patterns ...string) {
	leftover := func(name string) bool {
		for _, pattern := range patterns {
			if match, _ := filepath.Match(pattern, name); match {
				return true
			}
		}
		return strings.HasPrefix(name, tempPrefix)
	}
	if len(find(dir, leftover)) == 0 {
		return
	}
	held := lockOf(dir)
	if free, _ := held.TryLock(); free {
		defer held.Close()
		removeIf(dir, leftover)
	}
}

func removeIf(dir string, chosen func(name string) bool) {
	for _, path := range find(dir, chosen) {
		os.Remove(path)
	}
}

func find(dir string, chosen func(name string) bool) (paths []string) {
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be listed cannot be tidied
	for _, entry := range entries {
		if chosen(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
