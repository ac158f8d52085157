package source

import (
	"fmt"
	"go/token"
)

// Entry is the package whose Init runs, as far as it is known without its imports.
type Entry struct {
	Name, Dir string
	// Clauses has, for each of its files, where the name is in the package clause. A byte-order mark does not count.
	Clauses map[string]int
	// Others are the files in its folder that are of other packages.
	Others []string
}

// FindEntry picks the package that Check would.
func FindEntry(files map[string][]byte, name string) (*Entry, error) {
	fset := token.NewFileSet()
	units, err := parse(fset, files)
	if err != nil {
		return nil, err
	}
	u, err := entry(units, name)
	switch {
	case err != nil:
		return nil, err
	case len(u.syntax) > 0:
		return nil, firstFew(u.syntax)
	case !u.hasInit(true):
		return nil, fmt.Errorf("%v: "+noInit, fset.Position(u.files[0].Name.Pos()), u.name)
	}
	e := &Entry{Name: u.name, Dir: u.dir, Clauses: map[string]int{}}
	for _, other := range filter(units, func(other *unit) bool { return other.dir == u.dir }) {
		for _, file := range other.files {
			if f := fset.File(file.FileStart); other == u {
				e.Clauses[f.Name()] = f.Offset(file.Name.Pos())
			} else {
				e.Others = append(e.Others, f.Name())
			}
		}
	}
	return e, nil
}
