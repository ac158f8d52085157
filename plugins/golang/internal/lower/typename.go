package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// typeName returns a type as %T prints it.
func (l *lowerer) typeName(t types.Type) string { return l.spell(t, (*types.Package).Name) }

// importPath returns what stands for a package inside the type arguments of a name.
func (l *lowerer) importPath(pkg *types.Package) string {
	if own := l.packages[pkg]; own != nil {
		return own.Path
	}
	return pkg.Path()
}

func (l *lowerer) spell(t types.Type, qualify types.Qualifier) string {
	name := func(t types.Type) string { return l.spell(t, qualify) }
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte is uint8
	case *types.Named:
		text := t.Obj().Name()
		if t.Obj().Pkg() != nil {
			text = qualify(t.Obj().Pkg()) + "." + text
		}
		if t.TypeArgs() != nil {
			text += "[" + strings.Join(l.spellAll(slices.Collect(t.TypeArgs().Types()), l.importPath), ",") + "]"
		}
		return text
	case *types.Pointer:
		return "*" + name(t.Elem())
	case *types.Slice:
		return "[]" + name(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), name(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", name(t.Key()), name(t.Elem()))
	case *types.Chan:
		elem := name(t.Elem())
		if t.Dir() == types.SendRecv && strings.HasPrefix(elem, "<-") {
			elem = "(" + elem + ")"
		}
		return chanDirs[t.Dir()].String() + " " + elem
	case *types.Struct:
		var fields []string
		for i := range t.NumFields() {
			field := name(t.Field(i).Type())
			if !t.Field(i).Embedded() {
				field = t.Field(i).Name() + " " + field
			}
			if t.Tag(i) != "" {
				field += " " + strconv.Quote(t.Tag(i))
			}
			fields = append(fields, field)
		}
		return braced("struct", fields)
	case *types.Interface:
		var methods []string
		for m := range t.Methods() {
			method := m.Name() + strings.TrimPrefix(name(m.Type()), "func")
			if !m.Exported() {
				method = qualify(m.Pkg()) + "." + method
			}
			methods = append(methods, method)
		}
		return braced("interface", methods)
	case *types.Signature:
		params, results := l.spellAll(typesOf(t.Params()), qualify), strings.Join(l.spellAll(typesOf(t.Results()), qualify), ", ")
		if last := len(params) - 1; t.Variadic() {
			params[last] = "..." + strings.TrimPrefix(params[last], "[]")
		}
		if t.Results().Len() > 1 {
			results = "(" + results + ")"
		}
		return strings.TrimSpace("func(" + strings.Join(params, ", ") + ") " + results)
	}
	return types.TypeString(t, qualify)
}

func (l *lowerer) spellAll(ts []types.Type, qualify types.Qualifier) (names []string) {
	for _, t := range ts {
		names = append(names, l.spell(t, qualify))
	}
	return names
}

func braced(keyword string, members []string) string {
	if members == nil {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}
