package lower

// This pass spells out the type and index of each element of a composite literal,
// and builds tables of constants ahead of time.

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

func (f *function) composite(e *ast.CompositeLit) operand {
	t := f.typeOf(e)
	if is[*types.Pointer](t) { // an element written without its &T
		return f.conversion(f.allocate(f.literalOf(e, elemOf(t))), t)
	}
	return f.literalOf(e, t)
}

func (f *function) literalOf(e *ast.CompositeLit, t types.Type) operand {
	switch u := t.Underlying().(type) {
	case *types.Map:
		return f.mapLiteral(e, t, u)
	case *types.Struct:
		return f.structLiteral(e, t, u)
	}
	return f.listLiteral(e, t)
}

func (f *function) structLiteral(e *ast.CompositeLit, t types.Type, s *types.Struct) operand {
	if len(e.Elts) == 0 {
		return f.zero(t)
	}
	indexes, values := make([]int, len(e.Elts)), make([]operand, len(e.Elts))
	for i, elt := range e.Elts {
		indexes[i] = i
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			for indexes[i] = 0; s.Field(indexes[i]).Name() != kv.Key.(*ast.Ident).Name; {
				indexes[i]++
			}
			elt = kv.Value
		}
		values[i] = f.expr(elt)
	}
	literal := f.apply(ir.Literal, t)
	for i, index := range indexes {
		if s.Field(index).Name() != "_" {
			literal.code.Indexes = append(literal.code.Indexes, fieldIndex(literal.code.Type, s, index))
			literal.code.Args = append(literal.code.Args, f.convert(values[i], s.Field(index).Type()).code)
		}
	}
	return literal
}

func (f *function) mapLiteral(e *ast.CompositeLit, t types.Type, m *types.Map) operand {
	result := f.copyOf(f.apply(ir.Make, t, f.number(len(e.Elts), intType)))
	for _, elt := range e.Elts {
		kv := elt.(*ast.KeyValueExpr)
		key := f.expr(kv.Key)
		value := f.convert(f.expr(kv.Value), m.Elem())
		f.store(f.index(result, key), value)
	}
	return result
}

func (f *function) listLiteral(e *ast.CompositeLit, t types.Type) operand {
	if len(e.Elts) == 0 && is[*types.Array](t) {
		return f.zero(t)
	}
	indexes, values := make([]int, len(e.Elts)), make([]ast.Expr, len(e.Elts))
	next, length, table := 0, 0, is[*types.Basic](elemOf(t))
	for i, elt := range e.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			index, _ := constant.Int64Val(constant.ToInt(f.pkg.Info.Types[kv.Key].Value))
			next, elt = int(index), kv.Value
		}
		indexes[i], values[i] = next, elt
		next++
		length, table = max(length, next), table && f.pkg.Info.Types[elt].Value != nil
	}
	if table && length > smallTable {
		return f.table(t, length, indexes, values)
	}
	elements := f.exprs(values)
	for i, x := range elements {
		elements[i] = f.convert(x, elemOf(t))
	}
	literal := f.apply(ir.Literal, t, elements...)
	literal.code.Indexes = indexes
	return literal
}

// sliceOf returns the slice that a call passes for these variadic arguments.
func (f *function) sliceOf(t types.Type, elements []operand) operand {
	if len(elements) == 0 {
		return f.zero(t)
	}
	literal := f.apply(ir.Literal, t, elements...)
	for i := range elements {
		literal.code.Indexes = append(literal.code.Indexes, i)
	}
	return literal
}

// smallTable is the most constants that are stored one by one.
const smallTable = 4

func (f *function) table(t types.Type, length int, indexes []int, values []ast.Expr) operand {
	if array, ok := t.Underlying().(*types.Array); ok {
		length = int(array.Len())
	}
	table := reflect.New(f.arrayOf(int64(length), f.repr(elemOf(t)))).Elem()
	for i, e := range values {
		table.Index(indexes[i]).Set(f.constantValue(f.pkg.Info.Types[e].Value, elemOf(t)))
	}
	array := indirect(ir.Constant(table.Addr()), t)
	if is[*types.Array](t) {
		return f.conversion(array, t)
	}
	fresh := ir.Apply(ir.New, reflect.PointerTo(table.Type()), array.code)
	return operand{code: ir.Apply(ir.Slice, f.repr(t), fresh, nil, nil, nil), typ: t}
}
