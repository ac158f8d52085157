// Package pack makes the zip of a plugin that is a folder, with what a client needs
// to run it and nothing else.
package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// sdkPath is built into the client, with the packages below it.
const sdkPath = "github.com/zstar-go/zstar/sdk"

// initFunc finds a plugin's Init even while the file has a syntax error.
var initFunc = regexp.MustCompile(`(?m)^\s*func\s+Init\s*\(\s*\w*\s*\*\s*(\w+\.)?Host\b`)

// packer collects the files of one plugin.
type packer struct {
	files fs.FS
	// root is the folder at the top of the zip: the module's, or else the plugin's.
	root, module string
	visited      map[string]bool // the folders of packages
	chosen       map[string][]byte
}

// Zip returns the zip of the plugin in a folder. The error is fs.ErrNotExist if the
// folder has no package with a plugin's Init. The same files give the same bytes.
func Zip(files fs.FS, dir string) ([]byte, error) {
	p := &packer{files: files, root: dir, visited: map[string]bool{dir: true}, chosen: map[string][]byte{}}
	sources := p.sources(dir)
	entry := slices.IndexFunc(sources, func(s source) bool { return initFunc.Match(s.data) })
	if entry < 0 {
		return nil, fs.ErrNotExist
	}
	p.findModule(dir)
	name := sources[entry].pkg
	p.addPackage(dir, slices.DeleteFunc(sources, func(s source) bool { return s.pkg != name && s.pkg != "" && name != "" }))
	// The files of the top folder are the world's, which a client finds by its base.
	if dir != "." {
		p.addAssets(dir)
	}

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(p.chosen)) {
		w, err := archive.Create(strings.TrimPrefix(name, p.root+"/"))
		if err == nil {
			_, err = w.Write(p.chosen[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func (p *packer) findModule(dir string) {
	for ; ; dir = path.Dir(dir) {
		if name := path.Join(dir, "go.mod"); p.add(name) {
			p.root, p.module = dir, modfile.ModulePath(bytes.TrimPrefix(p.chosen[name], []byte("\ufeff")))
			return
		}
		if dir == "." {
			return
		}
	}
}

func (p *packer) addPackage(dir string, sources []source) {
	for _, s := range sources {
		p.chosen[s.name] = s.data
		for _, pattern := range s.embeds {
			p.addEmbedded(dir, pattern)
		}
		for _, imported := range s.imports {
			p.addImport(imported)
		}
	}
}

// addImport adds a package of the module, or one under vendor. For any other, the
// client has it or says that it does not.
func (p *packer) addImport(imported string) {
	if p.module == "" || !fs.ValidPath(imported) || isHidden(imported) || strings.HasPrefix(imported+"/", sdkPath+"/") {
		return
	}
	vendor := path.Join(p.root, "vendor")
	dirs := []string{path.Join(vendor, imported)}
	if below, ok := strings.CutPrefix(imported+"/", p.module+"/"); ok {
		dirs = append(dirs, path.Join(p.root, below))
	}
	for i, dir := range dirs {
		if p.visited[dir] {
			continue
		}
		p.visited[dir] = true
		sources := p.sources(dir)
		if p.addPackage(dir, sources); i == 0 && len(sources) > 0 {
			p.add(path.Join(vendor, "modules.txt"))
		}
	}
}

// addEmbedded adds what one pattern of a //go:embed line names.
func (p *packer) addEmbedded(dir, pattern string) {
	pattern, all := strings.CutPrefix(pattern, "all:")
	below, err := fs.Sub(p.files, dir)
	if err != nil || pattern == "." || !fs.ValidPath(pattern) {
		return
	}
	matches, _ := fs.Glob(below, pattern) // the client reports a bad pattern
	for _, match := range matches {
		top := path.Join(dir, match)
		p.walk(top, func(name string, isDir bool) bool {
			switch {
			case isHidden(match), name != top && !all && strings.HasPrefix(path.Base(name), "_"):
				return false
			case isDir:
				_, err := fs.Stat(p.files, name+"/go.mod")
				return errors.Is(err, fs.ErrNotExist)
			}
			return path.Ext(name) != ".go" || !isTest(name) && p.source(name).pkg != "main"
		})
	}
}

// assetTypes are the extensions of the files that messages can load.
var assetTypes = strings.Fields(`.obj .mtl .stl .ply .gltf .glb .bin .wrl .wrz .vrml .png .jpg .jpeg .gif .bmp .webp .tga .hdr
	.wav .au .aif .aiff .ogg .oga .flac .mp3 .mod .s3m .xm .it .tengo`)

// addAssets adds the assets in and below dir, but not those of other packages.
func (p *packer) addAssets(dir string) {
	p.walk(dir, func(name string, isDir bool) bool {
		base := path.Base(name)
		if !isDir {
			return slices.Contains(assetTypes, path.Ext(strings.TrimSuffix(strings.ToLower(base), ".gz")))
		}
		entries, _ := fs.ReadDir(p.files, name)
		hasGo := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return path.Ext(e.Name()) == ".go" || e.Name() == "go.mod" })
		return name == dir || !hasGo && base != "testdata" && base != "vendor"
	})
}

// walk adds the files in and below top that keep allows, but for dot-files.
func (p *packer) walk(top string, keep func(name string, isDir bool) bool) {
	_ = fs.WalkDir(p.files, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !isHidden(entry.Name()) && keep(name, entry.IsDir()):
			if !entry.IsDir() {
				p.add(name)
			}
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

// add adds a file, and reports whether it could be read.
func (p *packer) add(name string) bool {
	data, err := p.read(name)
	if err == nil {
		p.chosen[name] = data
	}
	return err == nil
}

func (p *packer) read(name string) ([]byte, error) {
	// To open a named pipe would wait for its writer.
	if info, err := fs.Stat(p.files, name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(p.files, name)
}

func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }
