package native

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
)

// api lists what a plugin can see of a package. Unlike export data, that does not vary with the version of Go.
func api(pkg *types.Package) (lines []string) {
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		lines = append(lines, name+" "+obj.Type().String())
		if c, ok := obj.(*types.Const); ok {
			lines = append(lines, name+" = "+c.Val().ExactString())
		}
		if _, ok := obj.(*types.TypeName); !ok {
			continue
		}
		if s, ok := obj.Type().Underlying().(*types.Struct); !ok {
			lines = append(lines, name+" is "+obj.Type().Underlying().String())
		} else {
			for field := range s.Fields() {
				if field.Exported() {
					lines = append(lines, name+"."+field.Name()+" "+field.Type().String())
				}
			}
		}
		for _, receiver := range []types.Type{obj.Type(), types.NewPointer(obj.Type())} {
			for m := range types.NewMethodSet(receiver).Methods() {
				if m.Obj().Exported() {
					lines = append(lines, m.String())
				}
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line, "interface{}", "any")
	}
	return lines
}

func TestSDKIsFresh(t *testing.T) {
	current, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, slices.Collect(maps.Keys(sdkTables))...)
	if err != nil || packages.PrintErrors(current) > 0 {
		t.Fatal("cannot load the sdk: ", err)
	}
	for _, p := range current {
		embedded, err := NewImporter(token.NewFileSet()).Import(p.PkgPath)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(api(embedded), api(p.Types)); diff != "" {
			t.Errorf("the sdk has changed; run go generate ./plugins/golang/...\n%s", diff)
		}
	}
}
