package pack

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// sdkPath is built into the client, with the packages below it.
const sdkPath = "github.com/zstar-go/zstar/sdk"

const maxSteps, stepsPerPattern = 1_000_000, 1000

// packer collects the files of a plugin.
type packer struct {
	files   fs.FS
	visited map[string]bool // the folders of packages
	parsed  map[string]source
	chosen  map[string][]byte
	// imported is true once a package has been added for an import.
	imported bool
	// room is how many more bytes may be chosen, and err says why a file could not be.
	room int64
	// steps counts the work of matching patterns, which a stranger may have written.
	steps int
	err   error
}

// ErrTooLarge is the error of Sources past its limit.
var ErrTooLarge = errors.New("the plugin is too large")

func newPacker(files fs.FS, limit int64) *packer {
	return &packer{files: files, visited: map[string]bool{}, parsed: map[string]source{}, chosen: map[string][]byte{}, room: limit}
}

// module is what a go.mod says. Without one, path is empty.
type module struct{ dir, path string }

// below returns the chosen files by their names from a folder that holds them all.
func (p *packer) below(top string) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range p.chosen {
		files[strings.TrimPrefix(name, top+"/")] = data
	}
	return files
}

// addFile adds a plugin that is one file, and returns the folder that holds all that it needs.
// Only if it imports from its module does it get the go.mod, and so that version of Go.
func (p *packer) addFile(name string) (top string) {
	if !p.add(name) {
		return "."
	}
	dir := path.Dir(name)
	m := p.addPlugin(dir, []source{p.source(name)})
	if p.imported {
		return m.dir
	}
	delete(p.chosen, path.Join(m.dir, "go.mod"))
	return dir
}

func (p *packer) addPlugin(dir string, sources []source) module {
	m := p.findModule(dir)
	p.visited[dir] = true
	p.addPackage(m, dir, sources)
	return m
}

func (p *packer) findModule(start string) module {
	for dir := start; ; dir = path.Dir(dir) {
		if name := path.Join(dir, "go.mod"); p.add(name) {
			return module{dir, modfile.ModulePath(bytes.TrimPrefix(p.chosen[name], []byte("\ufeff")))}
		}
		if dir == "." {
			return module{dir: start}
		}
	}
}

func (p *packer) addPackage(m module, dir string, sources []source) {
	for _, s := range sources {
		if !p.add(s.name) {
			continue
		}
		for _, pattern := range s.embeds {
			p.addEmbedded(dir, pattern)
		}
		for _, imported := range s.imports {
			p.addImport(m, imported)
		}
	}
}

// addImport adds a package of the module, or one under vendor. For any other, the
// client has it or says that it does not.
func (p *packer) addImport(m module, imported string) {
	if m.path == "" || !fs.ValidPath(imported) || Hidden(imported) || strings.HasPrefix(imported+"/", sdkPath+"/") {
		return
	}
	vendor := path.Join(m.dir, "vendor")
	dirs := []string{path.Join(vendor, imported)}
	if below, ok := strings.CutPrefix(imported+"/", m.path+"/"); ok {
		dirs = append(dirs, path.Join(m.dir, below))
	}
	for i, dir := range dirs {
		if p.visited[dir] {
			continue
		}
		p.visited[dir] = true
		sources := withoutServer(p.sources(dir))
		p.imported = p.imported || len(sources) > 0
		if p.addPackage(m, dir, sources); i == 0 && len(sources) > 0 {
			p.add(path.Join(vendor, "modules.txt"))
		}
	}
}

// addEmbedded adds what one pattern of a //go:embed line names.
func (p *packer) addEmbedded(dir, pattern string) {
	pattern, all := strings.CutPrefix(pattern, "all:")
	below, err := fs.Sub(p.files, dir)
	if p.step(stepsPerPattern); err != nil || p.err != nil || pattern == "." || !fs.ValidPath(pattern) {
		return
	}
	matches, _ := fs.Glob(below, pattern) // the client reports a bad pattern
	for _, match := range matches {
		top := path.Join(dir, match)
		p.walk(top, func(name string, isDir bool) bool {
			switch {
			case Hidden(match), name != top && !all && strings.HasPrefix(path.Base(name), "_"):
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
	.wav .au .aif .aiff .ogg .oga .flac .mp3 .mod .s3m .xm .it .tengo .glsl`)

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
		switch p.step(1); {
		case p.err != nil:
			return fs.SkipAll
		case err != nil:
		case (name == "." || !Hidden(entry.Name())) && keep(name, entry.IsDir()):
			if !entry.IsDir() {
				p.add(name)
			}
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func (p *packer) step(n int) {
	if p.steps += n; p.steps > maxSteps {
		p.err = fmt.Errorf("more than the limit of %d //go:embed patterns, or of %d files that they match", maxSteps/stepsPerPattern, maxSteps)
	}
}

// add adds a file, and reports whether it is there.
func (p *packer) add(name string) bool {
	if _, added := p.chosen[name]; added {
		return true
	}
	data, err := p.read(name)
	if err == nil {
		p.chosen[name], p.room = data, p.room-int64(len(name)+len(data))
	} else if !errors.Is(err, fs.ErrNotExist) {
		p.err = cmp.Or(p.err, err)
	}
	return err == nil
}

func (p *packer) read(name string) ([]byte, error) {
	// To open a named pipe would wait for its writer.
	info, err := fs.Stat(p.files, name)
	switch data, added := p.chosen[name]; {
	case added:
		return data, nil
	case err != nil || !info.Mode().IsRegular():
		return nil, fs.ErrNotExist
	case info.Size() > p.room:
		return nil, ErrTooLarge
	}
	return fs.ReadFile(p.files, name)
}
