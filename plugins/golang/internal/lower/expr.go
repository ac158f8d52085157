package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/native"
)

// expr lowers an expression that has one value.
func (f *function) expr(e ast.Expr) operand {
	switch tv := f.pkg.Info.Types[e]; {
	case tv.Value != nil:
		return f.constant(tv.Value, f.typeOf(e))
	case tv.IsNil():
		return nilOperand
	}
	if fn, ok := f.namedFunc(e); ok {
		return fn.value
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		return f.lookup(f.pkg.Info.Uses[e].(*types.Var))
	case *ast.FuncLit:
		return f.funcLit(e)
	case *ast.CompositeLit:
		return f.composite(e)
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		x := f.expr(e.X)
		return f.index(x, f.expr(e.Index))
	case *ast.SliceExpr:
		return f.ordered(e, f.slice(e))
	case *ast.StarExpr:
		return deref(f.expr(e.X))
	case *ast.TypeAssertExpr:
		return f.assert(f.expr(e.X), f.typeOf(e.Type))
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binaryExpr(e)
	case *ast.CallExpr:
		return f.callExpr(e)[0]
	}
	panic(fmt.Sprintf("unexpected %T", e))
}

// exprs lowers a list of expressions, or one call that has several results.
func (f *function) exprs(es []ast.Expr) []operand {
	if len(es) == 1 && is[*types.Tuple](f.pkg.Info.TypeOf(es[0])) {
		return f.tuple(ast.Unparen(es[0]))
	}
	xs := make([]operand, len(es))
	for i, e := range es {
		xs[i] = f.expr(e)
	}
	return xs
}

func (f *function) tuple(e ast.Expr) []operand {
	switch e := e.(type) {
	case *ast.IndexExpr:
		m := f.expr(e.X)
		entry := f.index(m, f.expr(e.Index))
		v, ok := f.temp(entry.typ), f.temp(boolType)
		f.emit(ir.Stmt{Kind: ir.Lookup, To: []*ir.Expr{v.code, ok.code}, X: entry.code})
		return []operand{v, ok}
	case *ast.TypeAssertExpr:
		return f.test(f.expr(e.X), f.typeOf(e.Type))
	case *ast.UnaryExpr:
		return f.receive(f.expr(e.X))
	}
	return f.callExpr(e.(*ast.CallExpr))
}

func (f *function) selector(e *ast.SelectorExpr) operand {
	sel := f.pkg.Info.Selections[e]
	switch {
	case sel == nil:
		return f.lookup(f.pkg.Info.Uses[e.Sel].(*types.Var))
	case sel.Kind() == types.MethodExpr:
		return calleeOf(f.methodFunc(f.typeOf(e.X), sel.Obj().(*types.Func)), f.typeOf(e)).value
	case sel.Kind() == types.MethodVal:
		return f.methodValue(e, sel.Obj().(*types.Func))
	}
	x := f.expr(e.X)
	for _, i := range sel.Index() {
		x = f.field(x, i)
	}
	return x
}

// compiledVar returns a variable of a compiled package, such as io.EOF.
func (f *function) compiledVar(v *types.Var) operand {
	address := f.shared(v, func() reflect.Value { return native.Symbol(v.Pkg().Path(), v.Name()) })
	if use := f.usage[v]; use.assignedAt.IsValid() {
		f.pos = use.assignedAt
		f.refuse("a plugin cannot change %s.%s, which the client shares; use a variable of your own", v.Pkg().Name(), v.Name())
	}
	f.repr(v.Type()) // refuses a type that plugins may not have
	return indirect(address, v.Type())
}

func (f *function) unary(e *ast.UnaryExpr) operand {
	if lit, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok && e.Op == token.AND {
		return f.allocate(f.composite(lit))
	}
	if star, ok := ast.Unparen(e.X).(*ast.StarExpr); ok && e.Op == token.AND {
		p := f.save(f.expr(star.X))
		f.checkNotNil(p)
		return f.conversion(p, f.typeOf(e))
	}
	x := f.expr(e.X)
	switch e.Op {
	case token.AND:
		return address(x)
	case token.ARROW:
		return f.receive(x)[0]
	case token.ADD:
		return x
	}
	result := f.apply(ir.Unary, x.typ, x)
	result.code.Token = e.Op
	return f.conversion(result, f.typeOf(e))
}

func (f *function) slice(e *ast.SliceExpr) operand {
	x := f.expr(e.X)
	if is[*types.Array](x.typ) {
		x = address(x)
	}
	args := []operand{x, {}, {}, {}}
	for i, bound := range []ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			args[1+i] = f.expr(bound)
		}
	}
	return f.apply(ir.Slice, f.typeOf(e), args...)
}
