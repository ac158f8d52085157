package asset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// maxFiles is the most entries that a zip or folder of code may have.
const maxFiles = 10_000

var errTooMany = fmt.Errorf("%w: the limit is %d files", ErrTooLarge, maxFiles)

// Code is the source of a plugin, and the files that came with it.
type Code struct {
	// File is the one file or the zip. For a folder it has no Data. Its Requester resolves
	// the code's own URLs: it is the asker's, but code that the user names is a world of its own.
	File
	// Files are keyed by slash-separated names. A single file has its base
	// name, or "code.go" if its URL gives none. A folder's leave out vendor.
	Files map[string][]byte
	// Module has those files too. For local code it is the whole of the Go module that holds
	// them, if there is one. Entry is the name in it of the one file, or of the top folder of Files.
	Module fs.FS
	Entry  string
	// Bundle is nil for a single file.
	Bundle *Bundle
}

// Bundle is a plugin's zip or folder, as a place to look for relative URLs.
type Bundle struct {
	url string
	// It is a folder on disk, or else files.
	folder  string
	files   map[string][]byte
	foreign bool
	// home is the folder in it that is tried before its top, and entry is as in Code.
	home, entry string
}

// In returns b with the folder in it that is tried first, which is named as in Code.Module.
func (b *Bundle) In(home string) *Bundle {
	if b == nil || !fs.ValidPath(home) {
		return b
	}
	moved := *b
	moved.home = path.Clean(strings.TrimPrefix(home+"/", b.entry+"/"))
	return &moved
}

// GetCode returns the one file, zip, local folder or folder of Std that ref
// names for r. For an encrypted world it must come by https or be pinned.
func (f *Fetcher) GetCode(ctx context.Context, r Requester, ref string) (Code, error) {
	t, err := r.locate(ref)
	if err != nil {
		return Code{}, err
	}
	file, err := f.get(ctx, r, t, r.codeRule(t))
	if errors.Is(err, errFolder) {
		return f.getFolder(r, t)
	}
	if err != nil {
		return Code{}, err
	}
	code := Code{File: file}
	if !r.user {
		code.Requester = r
	}
	if !isZip(file.Data) {
		code.Files, code.Entry = map[string][]byte{t.baseName(): file.Data}, t.baseName()
		if file.Path == "" {
			code.Module, err = newFileTree(code.Files)
		} else {
			module, entry := r.moduleOf(file.Path, filepath.Dir(file.Path))
			module.known = fileTree{entry: {name: t.baseName(), data: file.Data}}
			code.Module, code.Entry = module, entry
		}
		return code, err
	}
	if code.Files, err = unzip(file.Data, f.options.MaxBytes); err == nil {
		code.Module, err = newFileTree(code.Files)
	}
	if code.Entry = "."; err != nil {
		return Code{}, foreignIf(file.Foreign, err)
	}
	return code.withBundle(&Bundle{files: code.Files}), nil
}

// codeRule returns the rule for the code that r names as t.
func (r Requester) codeRule(t target) rule {
	return func(at target) error {
		if r.origin.Encrypted && t.pin == "" && at.kind == onWeb && at.url.Scheme != "https" {
			return forbid("code for an encrypted world must come by https or have a #sha256= pin")
		}
		return nil
	}
}

func (c Code) withBundle(b *Bundle) Code {
	b.url, b.foreign, b.home, b.entry = c.URL, c.Foreign, ".", c.Entry
	c.Bundle, c.Requester = b, c.Requester.WithBundle(b)
	return c
}

func (t target) baseName() string {
	name := filepath.ToSlash(t.name)
	if t.kind == onWeb {
		name = t.url.Path
	}
	if name = path.Base(name); t.kind == inData || name == "." || !fs.ValidPath(name) {
		return "code.go"
	}
	return name
}

func (f *Fetcher) getFolder(r Requester, t target) (Code, error) {
	if t.pin != "" {
		return Code{}, errors.New("a folder cannot have a #sha256= pin")
	}
	code := Code{File: File{Name: t.String(), URL: t.String(), Requester: r.inside(target{kind: inData}), Foreign: r.foreign}}
	var err error
	if t.kind == inStd {
		code.Entry = "."
		if code.Module, err = fs.Sub(f.options.Std, t.name); err == nil {
			code.Files, err = readFolder(code.Module, f.options.MaxBytes, func(name string) ([]byte, error) {
				return fs.ReadFile(code.Module, name)
			})
		}
	} else {
		dir := t.name
		if r.user {
			code.Requester = Folder(t.name)
			dir, _ = filepath.EvalSymlinks(t.name) // it has just been opened
		}
		code.Path, code.Foreign = t.name, true
		code.Module, code.Entry = r.moduleOf(dir, dir)
		code.Files, err = readFolder(os.DirFS(t.name), f.options.MaxBytes, func(name string) ([]byte, error) {
			return code.Requester.readFile(filepath.Join(t.name, name), f.options.MaxBytes)
		})
	}
	if err != nil {
		return Code{}, foreignIf(code.Foreign, fileCause(err))
	}
	return code.withBundle(&Bundle{folder: code.Path, files: code.Files}), nil
}

// readFolder reads the files in and below folder. It leaves out dot-files, vendor, and
// whatever is not a regular file that read allows.
func readFolder(folder fs.FS, limit int64, read func(name string) ([]byte, error)) (map[string][]byte, error) {
	files := map[string][]byte{}
	count, left := 0, limit
	err := fs.WalkDir(folder, ".", func(name string, item fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if count++; count > maxFiles {
			return errTooMany
		}
		if (hidden(name) || item.Name() == "vendor" && name != ".") && item.IsDir() {
			return fs.SkipDir
		}
		if hidden(name) || item.IsDir() {
			return nil
		}
		data, err := read(name)
		if err != nil {
			// An editor's temporary file may be gone by now.
			if errors.Is(err, fs.ErrNotExist) || !item.Type().IsRegular() && !errors.Is(err, ErrTooLarge) {
				return nil
			}
			return err
		}
		if left -= int64(len(data)); left < 0 {
			return tooLarge(limit)
		}
		files[name] = data
		return nil
	})
	return files, err
}
