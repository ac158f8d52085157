package lower

import (
	"fmt"
	"go/types"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

func (l *lowerer) checkSize(count int) {
	if count > maxSymbols {
		l.refuse("the plugin has more than %d functions or types, counting each instance of generic code", maxSymbols)
	}
}

// shared returns a constant that is made once for each key.
func (l *lowerer) shared(key any, value func() reflect.Value) *ir.Expr {
	if l.constants[key] == nil {
		l.constants[key] = ir.Constant(value())
	}
	return l.constants[key]
}

// value returns a comparable value as a constant.
func (l *lowerer) value(x any) *ir.Expr {
	return l.shared([1]any{x}, func() reflect.Value { return reflect.ValueOf(x) })
}

// typeKey returns a key that is the same for the same purpose and identical types.
func (l *lowerer) typeKey(purpose string, ts ...types.Type) string {
	for _, t := range ts {
		if l.typeIDs.At(t) == nil {
			l.typeIDs.Set(t, l.typeIDs.Len())
		}
		purpose += fmt.Sprint(" ", l.typeIDs.At(t))
	}
	return purpose
}

// global returns a package-level variable.
func (l *lowerer) global(v *types.Var) operand {
	return indirect(l.shared(v, func() reflect.Value {
		pointer := reflect.New(l.repr(v.Type()))
		if value, ok := l.program.Embedded[v]; ok {
			pointer.Elem().Set(reflect.ValueOf(value).Convert(pointer.Type().Elem()))
		}
		return pointer
	}), v.Type())
}

// newFunc reserves a function, whose body follows later.
func (l *lowerer) newFunc(sig *types.Signature) *ir.Func {
	l.checkSize(len(l.Funcs))
	fn := &ir.Func{Type: l.repr(sig), Position: l.program.Fset.Position(l.pos)}
	l.Funcs = append(l.Funcs, fn)
	return fn
}

// funcValue returns the variable that will hold a function once the program is linked.
func funcValue(fn *ir.Func) reflect.Value {
	if !fn.Value.IsValid() {
		fn.Value = reflect.New(fn.Type).Elem()
	}
	return fn.Value
}

// signature returns the type of a function with unnamed parameters and results.
func signature(params, results []types.Type, variadic bool) *types.Signature {
	tuple := func(ts []types.Type) *types.Tuple {
		vars := make([]*types.Var, len(ts))
		for i, t := range ts {
			vars[i] = types.NewParam(0, nil, "", t)
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, tuple(params), tuple(results), variadic)
}

func typesOf(tuple *types.Tuple) []types.Type {
	var ts []types.Type
	for v := range tuple.Variables() {
		ts = append(ts, v.Type())
	}
	return ts
}

var (
	boolType = types.Typ[types.Bool]
	intType  = types.Typ[types.Int]
	anyType  = types.Universe.Lookup("any").Type()
)

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&info != 0
}

// elemOf returns the element type of a pointer, array, slice, map or channel.
func elemOf(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}
