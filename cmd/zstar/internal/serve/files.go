// Package serve makes a server of a folder, or of a program that reads and prints lines.
package serve

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/pack"
)

// Files returns the files in and below dir, less the dot-files. A symbolic link
// counts as the file that it leads to.
func Files(dir string) (fs.FS, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if info, _ := os.Stat(dir); err == nil && (info == nil || !info.IsDir()) {
		err = errors.New("not a folder")
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return folder(dir), err
}

type folder string

func (f folder) Open(name string) (fs.File, error) {
	missing := &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	target := string(f)
	for part := range strings.SplitSeq(name, "/") {
		target = asset.JoinAnyCase(target, part)
	}
	target, err := filepath.EvalSymlinks(target)
	if err != nil {
		return nil, missing
	}
	// The way out of the folder starts with a dot too.
	inside, err := filepath.Rel(string(f), target)
	if err != nil || inside != "." && pack.Hidden(filepath.ToSlash(inside)) {
		return nil, missing
	}
	// To open a named pipe would wait for its writer.
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return nil, missing
	}
	return os.OpenInRoot(string(f), inside)
}
