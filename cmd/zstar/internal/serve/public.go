package serve

import (
	"fmt"
	"io/fs"
	"log"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/server"
)

// maxRefusals is how many refusals are logged in a minute.
const maxRefusals = 10

// Public is what a program's clients may fetch: the files of its working folder that
// its messages name, those that they refer to, and the folders that the user adds.
// A file that has been public stays so.
type Public struct {
	files  fs.FS
	zipped fs.FS // the same, with each plugin's folder as a zip
	site   Site
	log    *log.Logger
	// A folder that the user adds is found in place, if it is in the working folder, and
	// at the top, where the working folder's public files come first.
	inPlace, atTop mounts
	// urlArguments has, for each message that takes URLs, where they are and what they name.
	urlArguments map[string][]urlArgument
	specs        []client.Spec

	// scanning lets one request at a time read files for their references, which is
	// slow. Files that are known to be public are served meanwhile.
	scanning sync.Mutex

	mu      sync.Mutex
	names   map[string]bool
	sources map[source]stamps // nil until it is scanned
	fresh   []source          // those that have not been
	refused map[string]bool   // the names logged since refusedAt
	// refusedAt starts the current minute of refusals.
	refusedAt time.Time
}

// mount is a public folder, and the start of its files' names.
type mount struct {
	prefix string
	files  fs.FS
}

type mounts []mount

// open returns nil if none of the folders has the file.
func (ms mounts) open(name string) fs.File {
	for _, m := range ms {
		if rest, ok := strings.CutPrefix(name+"/", m.prefix); ok {
			if file, err := m.files.Open(path.Clean(rest)); err == nil {
				return file
			}
		}
	}
	return nil
}

// NewPublic returns the public part of the working folder, which is empty at first.
// Specs is the table of messages.
func NewPublic(site Site, specs []client.Spec, logger *log.Logger) (*Public, error) {
	files, err := Files(".")
	return &Public{
		files: files, zipped: server.ZipPlugins(files), site: site, log: logger, urlArguments: urlArguments(specs), specs: specs,
		names: map[string]bool{}, sources: map[source]stamps{},
	}, err
}

// AddFolder makes all of a folder public, before serving starts. Its files go by
// their paths from that folder, and by those from the working folder.
func (p *Public) AddFolder(dir string) error {
	files, err := Files(dir)
	if err != nil {
		return fmt.Errorf("--files %s: %w", dir, err)
	}
	files = server.ZipPlugins(files)
	p.atTop = append(p.atTop, mount{"", files})
	here, _ := filepath.Abs(".") // without it no path is local
	whole, _ := filepath.Abs(dir)
	if inside, err := filepath.Rel(here, whole); err == nil && filepath.IsLocal(inside) {
		p.inPlace = append(p.inPlace, mount{strings.TrimPrefix(filepath.ToSlash(inside)+"/", "./"), files})
	}
	return nil
}

// Open opens a public file. Any other is missing.
func (p *Public) Open(name string) (fs.File, error) {
	info, err := fs.Stat(p.files, name)
	// A plugin that is named comes first, since its go.mod may be above a public folder.
	if err == nil && info.IsDir() && (p.has(pluginKey(name)) || p.search(pluginKey(name))) {
		return p.zipped.Open(name)
	}
	if file := p.inPlace.open(name); file != nil {
		return file, nil
	}
	present := err == nil && info.Mode().IsRegular()
	if present && (p.has(name) || p.search(name)) {
		return p.zipped.Open(name)
	}
	if file := p.atTop.open(name); file != nil {
		return file, nil
	}
	if present {
		p.refuse(name)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// pluginKey is what stands among the public names for a folder that is named as a plugin.
func pluginKey(dir string) string { return dir + "/" }

func (p *Public) has(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.names[name]
}

// add makes a file public, whether or not it has been written yet.
func (p *Public) add(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.names[name] = true
}

// addSource has a source's references made public when one of them is asked for.
func (p *Public) addSource(s source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, known := p.sources[s]; !known {
		p.sources[s], p.fresh = nil, append(p.fresh, s)
	}
}

// search reports whether a public file refers to name. It reads the sources that are
// new, and if that is not enough, those that have changed.
func (p *Public) search(name string) bool {
	p.scanning.Lock()
	defer p.scanning.Unlock()
	if p.searchFresh(name) {
		return true
	}
	p.mu.Lock()
	sources := maps.Clone(p.sources)
	p.mu.Unlock()
	for s, read := range sources {
		if read.changed(p.files) {
			p.rescan(s)
		}
	}
	return p.searchFresh(name)
}

func (p *Public) searchFresh(name string) bool {
	for !p.has(name) {
		p.mu.Lock()
		last := len(p.fresh) - 1
		if last < 0 {
			p.mu.Unlock()
			return false
		}
		s := p.fresh[last]
		p.fresh = p.fresh[:last]
		p.mu.Unlock()
		p.rescan(s)
	}
	return true
}

func (p *Public) rescan(s source) {
	if read := p.scan(s); len(read) > 0 {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.sources[s] = read
	}
}

// refuse logs that a file was asked for, as often as a stranger should be able to cause.
func (p *Public) refuse(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.refusedAt) > time.Minute {
		p.refused, p.refusedAt = map[string]bool{}, time.Now()
	}
	if p.refused[name] || len(p.refused) > maxRefusals {
		return
	}
	if p.refused[name] = true; len(p.refused) > maxRefusals {
		p.log.Print("more files are being refused than are logged")
		return
	}
	hint := "move it to a folder of public files, and add --files DIR"
	if dir := path.Dir(name); dir != "." {
		hint = fmt.Sprintf("add --files %.200q, which serves that whole folder", dir)
	}
	p.log.Printf("refused %.200q, which no message names; to publish it, %s", name, hint)
}
