package server

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/pack"
)

// ZipPlugins returns files in which each folder that holds a plugin is a file: the
// zip that a client loads. Other folders are missing. The zip has the go.mod in or
// above the folder, the plugin's package, the packages of the module and of vendor
// that it imports, what they embed, and the folder's assets. It never has tests,
// package main or dot-files. A plugin's .go file is such a zip too, with no assets, if it
// imports those packages or embeds files.
//
// A Server does this with Options.Files. Call it yourself to serve a plugin out of
// files that are not all public.
func ZipPlugins(files fs.FS) fs.FS { return &pluginZips{files: files, zips: map[string]*pluginZip{}} }

type pluginZips struct {
	files fs.FS
	mu    sync.Mutex
	zips  map[string]*pluginZip
}

func (z *pluginZips) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(z.files, name)
	if err != nil || !info.IsDir() && path.Ext(name) != ".go" {
		return info, err
	}
	packed, err := z.zip(name)
	if errors.Is(err, fs.ErrNotExist) && !info.IsDir() {
		return info, nil
	}
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return packed, nil
}

func (z *pluginZips) Open(name string) (fs.File, error) {
	info, err := z.Stat(name)
	if err != nil {
		return nil, err
	}
	if packed, ok := info.(*pluginZip); ok {
		return openZip{bytes.NewReader(packed.data), packed}, nil
	}
	return z.files.Open(name)
}

// zip packs a plugin, unless nothing that was read the last time has changed.
func (z *pluginZips) zip(dir string) (*pluginZip, error) {
	z.mu.Lock()
	defer z.mu.Unlock()
	old := z.zips[dir]
	if old != nil && !old.inputs.changed() {
		return old, nil
	}
	packed := &pluginZip{name: path.Base(dir), inputs: &inputs{z.files, map[string]version{}}}
	var err error
	if packed.data, err = pack.Zip(packed.inputs, dir); err != nil {
		return nil, err
	}
	switch {
	case old != nil && bytes.Equal(old.data, packed.data): // such as after a test is saved
		packed.made = old.made
	case packed.inputs.dated():
		packed.made = time.Now()
	}
	z.zips[dir] = packed
	return packed, nil
}

// pluginZip is a folder's zip, and its fs.FileInfo.
type pluginZip struct {
	name   string
	data   []byte
	made   time.Time // zero if its inputs have no times
	inputs *inputs
}

func (p *pluginZip) Name() string       { return p.name }
func (p *pluginZip) Size() int64        { return int64(len(p.data)) }
func (p *pluginZip) Mode() fs.FileMode  { return 0o444 }
func (p *pluginZip) ModTime() time.Time { return p.made }
func (p *pluginZip) IsDir() bool        { return false }
func (p *pluginZip) Sys() any           { return nil }

type openZip struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f openZip) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openZip) Close() error               { return nil }

// version tells one state of a file or folder from another. A missing one has the zero version.
type version struct {
	exists        bool
	size, changed int64
}

func versionOf(files fs.FS, name string) version {
	info, err := fs.Stat(files, name)
	if err != nil {
		return version{}
	}
	v := version{exists: true, size: info.Size()}
	if !info.ModTime().IsZero() {
		v.changed = info.ModTime().UnixNano()
	}
	return v
}

// inputs is files that note the version of each one when it is first looked at.
type inputs struct {
	files fs.FS
	seen  map[string]version
}

func (in *inputs) note(name string) {
	if _, ok := in.seen[name]; !ok {
		in.seen[name] = versionOf(in.files, name)
	}
}

func (in *inputs) Open(name string) (fs.File, error) {
	in.note(name)
	return in.files.Open(name)
}

func (in *inputs) Stat(name string) (fs.FileInfo, error) {
	in.note(name)
	return fs.Stat(in.files, name)
}

func (in *inputs) changed() bool {
	for name, old := range in.seen {
		if versionOf(in.files, name) != old {
			return true
		}
	}
	return false
}

func (in *inputs) dated() bool {
	for _, v := range in.seen {
		if v.changed != 0 {
			return true
		}
	}
	return false
}
