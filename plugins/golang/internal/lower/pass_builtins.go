package lower

// This pass turns the built-in functions into operations of the typed form, or
// into calls of package rt.

import (
	"go/ast"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

func builtinName(e *ast.CallExpr) string { return ast.Unparen(e.Fun).(*ast.Ident).Name }

var builtinOps = map[string]ir.Op{
	"len": ir.Len, "cap": ir.Cap, "min": ir.Min, "max": ir.Max, "complex": ir.Complex, "real": ir.Real, "imag": ir.Imag,
}

func (f *function) builtin(e *ast.CallExpr) []operand {
	var x operand
	switch name := builtinName(e); name {
	case "new":
		if f.pkg.Info.Types[e.Args[0]].IsType() {
			x = f.allocate(f.zero(f.typeOf(e.Args[0])))
		} else {
			x = f.allocate(f.expr(e.Args[0]))
		}
	case "make":
		var sizes []operand
		for _, size := range e.Args[1:] {
			sizes = append(sizes, f.explicitConversion(size, intType))
		}
		x = f.apply(ir.Make, f.typeOf(e), sizes...)
	case "len", "cap":
		x = f.length(builtinOps[name], f.expr(e.Args[0]))
	case "append":
		x = f.append(e)
	case "min", "max":
		args := f.exprs(e.Args)
		x = args[0].as(f.typeOf(e))
		for _, y := range args[1:] {
			x = f.apply(builtinOps[name], x.typ, x, y)
		}
	case "complex", "real", "imag":
		x = f.apply(builtinOps[name], f.typeOf(e), f.exprs(e.Args)...)
	default:
		return f.builtinStatement(name, f.builtinArguments(e))
	}
	return []operand{f.ordered(e, x)}
}

// builtinArguments returns what builtinStatement needs.
func (f *function) builtinArguments(e *ast.CallExpr) []operand {
	args := f.exprs(e.Args)
	switch builtinName(e) {
	case "delete":
		args[1] = f.convert(args[1], args[0].typ.Underlying().(*types.Map).Key())
	case "panic":
		args[0] = f.convert(args[0], anyType)
	case "recover":
		args = []operand{f.lookup(f.deferrer)}
	}
	return args
}

// builtinStatement emits a call of one of the built-in functions that can also be deferred.
func (f *function) builtinStatement(name string, args []operand) []operand {
	switch name {
	case "copy":
		return []operand{f.copyOf(f.apply(ir.Copy, intType, args...))}
	case "recover":
		return []operand{{code: f.callRuntime((*rt.Defers).Recover, args[0].code)[0], typ: anyType, fixed: true}}
	case "delete":
		f.emit(ir.Stmt{Kind: ir.Delete, X: f.apply(ir.Entry, elemOf(args[0].typ), args...).code})
	case "clear":
		f.callRuntime(rt.Clear, asAny(args[0].code))
	case "close":
		f.callRuntime(rt.Close, asAny(args[0].code))
	case "panic":
		f.callRuntime(rt.Raise, args[0].code)
	case "print":
		f.callRuntime((*rt.Machine).Print, f.value(f.machine), f.anySlice(args))
	case "println":
		f.callRuntime((*rt.Machine).Println, f.value(f.machine), f.anySlice(args))
	}
	return nil
}

// anySlice returns some values as a []any, without Boxes.
func (f *function) anySlice(values []operand) *ir.Expr {
	list := make([]operand, len(values))
	for i, x := range values {
		list[i] = f.conversion(x, anyType)
	}
	return f.sliceOf(types.NewSlice(anyType), list).code
}

func (f *function) length(op ir.Op, x operand) operand {
	if array, ok := withoutPointer(x.typ.Underlying()).Underlying().(*types.Array); ok {
		if x.code.Op == ir.Deref && is[*types.Array](x.typ) {
			f.checkNotNil(address(x))
		}
		return f.number(int(array.Len()), intType)
	}
	return f.apply(op, intType, x)
}

func (f *function) append(e *ast.CallExpr) operand {
	t, args := f.typeOf(e), f.exprs(e.Args)
	args[0] = f.convert(args[0], t)
	switch {
	case len(args) == 1:
		return args[0]
	case e.Ellipsis.IsValid():
		if args[1].isNil() || !hasInfo(args[1].typ, types.IsString) {
			args[1] = f.convert(args[1], t)
		}
		return f.apply(ir.AppendAll, t, args...)
	}
	for i, x := range args[1:] {
		args[1+i] = f.convert(x, elemOf(t))
	}
	return f.apply(ir.Append, t, args...)
}
