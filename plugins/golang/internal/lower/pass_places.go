package lower

// This pass spells out the fields and elements that a selector or an index
// reaches, through promoted fields and pointers to arrays.

import (
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// field returns the i'th field of a struct, or of what a pointer points to.
func (f *function) field(x operand, i int) operand {
	if is[*types.Pointer](x.typ) {
		x = deref(x)
	}
	s := x.typ.Underlying().(*types.Struct)
	t := s.Field(i).Type()
	if s.Field(i).Exported() {
		f.repr(t) // refuses a type that plugins may not have
	}
	i = fieldIndex(x.code.Type, s, i)
	code := ir.Apply(ir.Field, x.code.Type.Field(i).Type, x.code)
	code.Indexes = []int{i}
	return operand{code: code, typ: t, fixed: x.fixed}
}

func (f *function) index(x, i operand) operand {
	if m, ok := x.typ.Underlying().(*types.Map); ok {
		return f.apply(ir.Entry, m.Elem(), x, f.convert(i, m.Key()))
	}
	if is[*types.Pointer](x.typ) {
		x = deref(x)
	}
	if hasInfo(x.typ, types.IsString) {
		return f.apply(ir.Index, types.Typ[types.Byte], x, i)
	}
	return f.apply(ir.Index, elemOf(x.typ), x, i)
}
