package source

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unsafe"
)

// embed gives their values to the variables of a checked unit that have //go:embed lines.
func (p *Program) embed(u *unit) error {
	for _, file := range u.files {
		patterns := map[*ast.ValueSpec][]ast.DirectiveArg{}
		var specs []*ast.ValueSpec
		for _, group := range file.Comments {
			for _, comment := range group.List {
				directive, _ := ast.ParseDirective(comment.Pos(), comment.Text)
				if directive.Tool != "go" || directive.Name != "embed" {
					continue
				}
				args, err := directive.ParseArgs()
				spec := variableAfter(file, comment.Pos())
				if err = cmp.Or(err, checkDirective(file, spec, args)); err != nil {
					return p.Errorf(comment.Pos(), "%v", err)
				}
				patterns[spec], specs = append(patterns[spec], args...), append(specs, spec)
			}
		}
		for _, spec := range slices.Compact(specs) {
			if err := p.embedIn(u, u.checked.Info.Defs[spec.Names[0]].(*types.Var), patterns[spec]); err != nil {
				return err
			}
		}
	}
	return nil
}

// variableAfter returns the package's variable that is declared next after a comment, if that is what comes next.
func variableAfter(file *ast.File, pos token.Pos) *ast.ValueSpec {
	i, _ := slices.BinarySearchFunc(file.Decls, pos, func(d ast.Decl, pos token.Pos) int { return cmp.Compare(d.End()-1, pos) })
	if i == len(file.Decls) {
		return nil
	}
	decl, ok := file.Decls[i].(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR || pos < decl.Lparen {
		return nil
	}
	i, _ = slices.BinarySearchFunc(decl.Specs, pos, func(s ast.Spec, pos token.Pos) int { return cmp.Compare(s.End()-1, pos) })
	if i == len(decl.Specs) || decl.Specs[i].Pos() < pos {
		return nil
	}
	return decl.Specs[i].(*ast.ValueSpec)
}

func checkDirective(file *ast.File, spec *ast.ValueSpec, args []ast.DirectiveArg) error {
	switch {
	case len(args) == 0:
		return errors.New("//go:embed names no file")
	case spec == nil:
		return errors.New("//go:embed must come just before a variable, outside any function")
	case len(spec.Names) > 1 || spec.Values != nil:
		return errors.New("//go:embed is for one variable, with no initial value")
	case !slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return strings.Trim(i.Path.Value, "\"`") == "embed" }):
		return errors.New(`//go:embed needs import "embed", or import _ "embed"`)
	}
	return nil
}

func (p *Program) embedIn(u *unit, v *types.Var, patterns []ast.DirectiveArg) error {
	found := map[string]string{}
	for _, pattern := range patterns {
		if err := p.match(u.dir, pattern.Arg, found); err != nil {
			return p.Errorf(pattern.Pos, "pattern %s: %v", pattern.Arg, err)
		}
	}
	t := v.Type().Underlying()
	if slice, ok := t.(*types.Slice); ok && types.Identical(slice.Elem().Underlying(), types.Typ[types.Byte]) {
		t = types.Typ[types.String]
	}
	switch {
	case types.Unalias(v.Type()).String() == "embed.FS":
		p.Embedded[v] = newFS(found)
	case t != types.Typ[types.String]:
		return p.Errorf(v.Pos(), "//go:embed is for a string, a []byte or an embed.FS")
	case len(found) > 1:
		return p.Errorf(v.Pos(), "//go:embed names %d files, and only an embed.FS holds more than one", len(found))
	default:
		p.Embedded[v] = slices.Collect(maps.Values(found))[0]
	}
	return nil
}

// match adds to found the files in and below dir that a pattern names, or that are in a folder that it names.
func (p *Program) match(dir, pattern string, found map[string]string) error {
	pattern, all := strings.CutPrefix(pattern, "all:")
	if _, err := path.Match(pattern, ""); err != nil || pattern == "." || !fs.ValidPath(pattern) {
		return errors.New("invalid pattern syntax")
	}
	prefix, depth, matched := strings.TrimPrefix(dir+"/", "./"), strings.Count(pattern, "/")+1, false
	for _, name := range p.names {
		name, inside := strings.CutPrefix(name, prefix)
		parts := strings.Split(name, "/")
		if !inside || len(parts) < depth {
			continue
		}
		ok, _ := path.Match(pattern, path.Join(parts[:depth]...))
		for i := 1; ok && i < len(parts); i++ {
			_, isModule := p.files[path.Join(dir, path.Join(parts[:i]...), "go.mod")]
			ok = !isModule && (i < depth || all || strings.IndexAny(parts[i], "._") != 0)
		}
		if !ok {
			continue
		}
		found[name], matched = string(p.files[prefix+name]), true
		if p.embeddedSize += len(found[name]) + len(name); p.embeddedSize > MaxEmbedded {
			return fmt.Errorf("the embedded files pass the limit of %d MiB", MaxEmbedded>>20)
		}
	}
	if !matched {
		return errors.New("no matching files found; only a folder or a zip brings files along, and never dot-files")
	}
	return nil
}

// embeddedFile has the layout of the entries of an embed.FS, which only the compiler can otherwise make.
type embeddedFile struct {
	name, data string
	_          [16]byte
}

// newFS returns files as the compiler does: with an entry for each folder, whose name ends
// in a slash, and sorted by folder and then by name.
func newFS(files map[string]string) embed.FS {
	for _, name := range slices.Collect(maps.Keys(files)) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			files[dir+"/"] = ""
		}
	}
	var list []embeddedFile
	for name, data := range files {
		list = append(list, embeddedFile{name: name, data: data})
	}
	slices.SortFunc(list, func(a, b embeddedFile) int {
		first, second := path.Clean(a.name), path.Clean(b.name)
		return cmp.Or(cmp.Compare(path.Dir(first), path.Dir(second)), cmp.Compare(path.Base(first), path.Base(second)))
	})
	pointer := &list
	return *(*embed.FS)(unsafe.Pointer(&pointer))
}
