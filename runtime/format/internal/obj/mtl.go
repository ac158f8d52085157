package obj

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// looks returns the look of each material in use. It is plain for one that no
// library has.
func (r *reader) looks() ([]build.Look, error) {
	looks := make([]build.Look, len(r.used))
	complete, named, read := true, map[string]bool{}, map[string]bool{}
	for _, library := range r.libraries {
		for _, name := range libraryNames(library.name) {
			if named[name] {
				continue
			}
			named[name] = true
			f, err := r.job.OpenByName(r.file, name)
			if err == nil && !read[f.Name] {
				read[f.Name] = true
				err = r.readLibrary(f, looks)
			}
			if err != nil {
				complete = false
				r.job.Warn(library.at, "material library %s: %v", load.Quote(name), err)
			}
			if err := r.job.Node(); err != nil {
				return nil, err
			}
		}
	}
	for i, used := range r.used {
		if i > 0 && complete && !looks[i].Set {
			r.job.Warn(used.at, "material %s is in no library", load.Quote(used.name))
		}
	}
	return looks, r.job.Err()
}

var libraryName = regexp.MustCompile(`(?i)"[^"]+"|\S.*?(\.mtl(\s|$)|$)`)

// libraryNames splits a list of files whose names may hold blanks.
func libraryNames(list string) []string {
	const most = 100
	names := libraryName.FindAllString(list, most)
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// readLibrary sets the looks that are not yet set.
func (r *reader) readLibrary(f load.File, looks []build.Look) error {
	data, err := r.job.Unpack(f.Data)
	if err != nil {
		return err
	}
	found := map[int32]*material{}
	var order []int32
	var current *material
	at := load.Place{Name: f.Name}
	err = statements(r.job, load.Text(data), &at, func(keyword, rest []byte) error {
		if bytes.EqualFold(keyword, []byte("newmtl")) {
			current = nil
			if index := r.usedIndex[name(rest)]; index > 0 && !looks[index].Set && found[index] == nil {
				current = newMaterial()
				found[index], order = current, append(order, index)
			}
		} else if current != nil {
			current.statement(r.job, strings.ToLower(string(keyword)), rest, at)
		}
		return nil
	})
	var refs []string
	for _, index := range order {
		refs = append(refs, found[index].references()...)
	}
	r.job.Prefetch(f, refs)
	for _, index := range order {
		looks[index] = found[index].look(r.job, f)
	}
	return err
}
