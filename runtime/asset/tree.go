package asset

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// fileTree is files in memory as an fs.FS, with the folders that their names imply.
type fileTree map[string]*node

// node is a file or a folder of a fileTree, and its fs.FileInfo.
type node struct {
	name    string
	data    []byte
	entries []fs.DirEntry // nil for a file
}

func newFileTree(files map[string][]byte) (fileTree, error) {
	t := fileTree{".": {name: ".", entries: []fs.DirEntry{}}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		t[name] = &node{name: path.Base(name), data: files[name]}
		for isNew := true; isNew; name = path.Dir(name) {
			dir := path.Dir(name)
			if isNew = t[dir] == nil; isNew {
				t[dir] = &node{name: path.Base(dir)}
			}
			t[dir].entries = append(t[dir].entries, fs.FileInfoToDirEntry(t[name]))
			if len(t) > 2*maxFiles {
				return nil, errTooMany
			}
		}
	}
	return t, nil
}

func (t fileTree) Open(name string) (fs.File, error) {
	if t[name] == nil {
		return nil, fs.ErrNotExist
	}
	return openNode{bytes.NewReader(t[name].data), t[name]}, nil
}

func (t fileTree) ReadDir(name string) ([]fs.DirEntry, error) {
	if t[name] == nil {
		return nil, fs.ErrNotExist
	}
	return t[name].entries, nil
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return int64(len(n.data)) }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.entries != nil }
func (n *node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir
	}
	return 0
}

type openNode struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f openNode) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openNode) Close() error               { return nil }
