package asset

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Pick returns c with only the files that sources gives.
func (c Code) Pick(sources func(Code) (map[string][]byte, error)) (_ Code, err error) {
	c.Files, err = sources(c)
	return c, foreignIf(c.Foreign, fileCause(err))
}

// Paths returns the local files and folders whose change would change the picked files.
func (c Code) Paths() []string {
	paths := []string{c.Path}
	if m, ok := c.Module.(*diskModule); ok {
		for _, name := range m.read {
			if isSource(name) && strings.HasPrefix(name, c.Path+string(filepath.Separator)) {
				continue
			}
			if filepath.Ext(name) == ".go" { // its package may get another file
				name = filepath.Dir(name)
			}
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// DataPath returns a local file that Pick has read and that is not code, or "".
func (c Code) DataPath() string {
	if m, ok := c.Module.(*diskModule); ok {
		for _, name := range m.read {
			if !isSource(name) && name != filepath.Join(m.dir, "vendor", "modules.txt") {
				return name
			}
		}
	}
	return ""
}

func isSource(name string) bool {
	return filepath.Ext(name) == ".go" || filepath.Base(name) == "go.mod"
}

// WithModule returns r for a world that is made around a plugin which the user has named. That
// plugin may import from a Go module that starts above the world's folder, as with go build.
func (r Requester) WithModule() Requester {
	r.anyModule = true
	return r
}

// diskModule is a folder of code, read with a world's rights.
type diskModule struct {
	dir    string
	reader Requester
	// known has the one file that was named, as it was read and checked against its pin.
	known fileTree
	read  []string
}

// moduleOf returns the files from the nearest go.mod in or above dir that r may use, or else
// from dir, and the name among them of a file or folder.
func (r Requester) moduleOf(name, dir string) (*diskModule, string) {
	m := &diskModule{dir: dir, reader: r}
	for top := dir; ; top = filepath.Dir(top) {
		if _, err := within(r.origin.Folder, top); err != nil && !r.user && !r.anyModule {
			break
		}
		if exists(filepath.Join(top, "go.mod")) {
			m.dir = top
			break
		}
		if top == filepath.Dir(top) || hidden(filepath.Base(top)) {
			break
		}
	}
	if _, err := within(r.origin.Folder, m.dir); err != nil || r.user {
		m.reader = Folder(m.dir)
	}
	entry, _ := filepath.Rel(m.dir, name) // both are absolute
	return m, filepath.ToSlash(entry)
}

// Open treats what the world may not read as missing.
func (m *diskModule) Open(name string) (fs.File, error) {
	if m.known[name] != nil {
		return m.known.Open(name)
	}
	file, err := m.reader.open(filepath.Join(m.dir, filepath.FromSlash(name)))
	if errors.Is(err, ErrForbidden) {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (m *diskModule) ReadFile(name string) ([]byte, error) {
	if file := m.known[name]; file != nil {
		return file.data, nil
	}
	name = filepath.Join(m.dir, filepath.FromSlash(name))
	m.read = append(m.read, name)
	return m.reader.readFile(name, DefaultMaxBytes)
}
