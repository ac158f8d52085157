// Package pack finds the files that a Go plugin needs: for a server to zip them, and for a
// client to compile them. Other programs use it through server.ZipPlugins.
package pack

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
)

// initFunc finds a plugin's Init even while the file has a syntax error.
var initFunc = regexp.MustCompile(`(?m)^\s*func\s+Init\s*\(\s*\w*\s*\*\s*(\w+\.)?Host\b`)

// Zip returns the zip of the plugin in a folder, or in a .go file that needs others. For anything
// else the error is fs.ErrNotExist. The same files give the same bytes.
func Zip(files fs.FS, name string) ([]byte, error) {
	p := newPacker(files, math.MaxInt64)
	top := ""
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		sources := pluginAmong(withoutServer(p.sources(name)))
		if sources == nil {
			return nil, fs.ErrNotExist
		}
		top = p.addPlugin(name, sources).dir
		// The files of the top folder are the world's, which a client finds by its base.
		if name != "." {
			p.addAssets(name)
		}
	} else if path.Ext(name) == ".go" && !isTest(name) && pluginAmong(withoutServer([]source{p.source(name)})) != nil {
		top = p.addFile(name)
	}
	if top == "" || path.Ext(name) == ".go" && len(p.chosen) == 1 {
		return nil, fs.ErrNotExist
	}
	var packed bytes.Buffer
	archive, chosen := zip.NewWriter(&packed), p.below(top)
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(chosen[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := cmp.Or(p.err, archive.Close())
	return packed.Bytes(), err
}

// Sources returns what a client needs in order to check a .go file, or the packages in and below
// a folder: those, and what each plugin among them imports and embeds. The names start from the
// top of files, but for a .go file that imports nothing of its module they start from its folder.
func Sources(files fs.FS, name string, limit int64) (map[string][]byte, error) {
	p := newPacker(files, limit)
	if info, err := fs.Stat(files, name); err != nil || !info.IsDir() {
		top := p.addFile(name)
		return p.below(top), p.err
	}
	var plugins []string
	p.findModule(name)
	p.walk(name, func(file string, isDir bool) bool {
		base := path.Base(file)
		if isDir {
			return file == name || base != "vendor" && base != "testdata"
		}
		if path.Ext(file) == ".go" && !isTest(file) && p.add(file) && initFunc.Match(p.chosen[file]) {
			plugins = append(plugins, path.Dir(file))
		}
		return base == "go.mod"
	})
	slices.Sort(plugins)
	for _, dir := range slices.Compact(plugins) {
		packages := map[string][]source{}
		for _, s := range p.sources(dir) {
			packages[s.pkg] = append(packages[s.pkg], s)
		}
		for _, sources := range packages {
			p.addPlugin(dir, pluginAmong(sources))
		}
	}
	return p.chosen, p.err
}
