package asset

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/zstar-go/zstar/sdk/pack"
)

var (
	errFolder     = errors.New("it is a folder, not a file")
	errNotRegular = errors.New("not a regular file")
)

// within returns name relative to folder, if a world there may read it.
func within(folder, name string) (string, error) {
	rel, err := filepath.Rel(folder, name)
	if err != nil || !filepath.IsLocal(rel) {
		return "", forbid("a local world reads only in and below its own folder")
	}
	if hidden(filepath.ToSlash(rel)) {
		return "", forbid("a local world cannot read dot-files")
	}
	return rel, nil
}

// hidden reports whether any part of a clean, relative name starts with a dot, or may stand for one that does.
func hidden(name string) bool {
	return name != "." && pack.Hidden(name)
}

// open opens a local file or folder for r. It does not wait on a named pipe.
func (r Requester) open(name string) (*os.File, error) {
	const flags = os.O_RDONLY | syscall.O_NONBLOCK
	if r.user {
		return os.OpenFile(name, flags, 0)
	}
	folder, err := filepath.EvalSymlinks(r.origin.Folder)
	if err != nil {
		return nil, err
	}
	rel, err := within(r.origin.Folder, name)
	if err == nil {
		rel, err = followLinks(folder, rel)
	}
	if err != nil {
		return nil, err
	}
	// A Root holds even if a link is changed after the check above.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.OpenFile(rel, flags, 0)
}

// followLinks returns rel without symbolic links. It judges each as it meets
// it, and refuses a broken one alike, so that no error tells what exists outside.
func followLinks(folder, rel string) (string, error) {
	at := folder
	for part := range strings.SplitSeq(rel, string(filepath.Separator)) {
		at = JoinAnyCase(at, part)
		info, err := os.Lstat(at)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		if at, err = filepath.EvalSymlinks(at); err == nil {
			_, err = within(folder, at)
		}
		if err != nil {
			return "", forbid("a symbolic link leads out of the world's folder, to a dot-file or nowhere")
		}
	}
	return within(folder, at)
}

// JoinAnyCase returns the path of a folder's entry. If none has just that name, one that differs
// only in capitals will do, as on Windows and macOS, where most models are made.
func JoinAnyCase(dir, name string) string {
	exact := filepath.Join(dir, name)
	if _, err := os.Lstat(exact); !errors.Is(err, fs.ErrNotExist) {
		return exact
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(dir, entry.Name())
		}
	}
	return exact
}

// openRegular opens a regular file for r and returns its size.
func (r Requester) openRegular(name string) (*os.File, int64, error) {
	file, err := r.open(name)
	if err != nil {
		return nil, 0, fileCause(err)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
		err = fileCause(err)
	case info.IsDir():
		err = errFolder
	case !info.Mode().IsRegular():
		err = errNotRegular
	default:
		return file, info.Size(), nil
	}
	file.Close()
	return nil, 0, err
}

func (r Requester) readFile(name string, limit int64) ([]byte, error) {
	file, size, err := r.openRegular(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, tooLarge(limit)
	}
	data, err := readAll(file, limit)
	return data, fileCause(err)
}

// fileCause strips the path from an error of the file system.
func fileCause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return notFound{}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// notFound is fs.ErrNotExist in the same words on every system.
type notFound struct{}

func (notFound) Error() string { return "no such file" }
func (notFound) Unwrap() error { return fs.ErrNotExist }
