package lower

// This pass emits each call as a statement of its own, in Go's order, with its
// variadic arguments in a slice and its results in temporaries.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/native"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// callee is a function to call.
type callee struct {
	value operand
	// raw, for a compiled function, is the function without its boundary's conversions.
	raw      *ir.Expr
	boundary rt.Boundary
	// method, if set, says that the first argument is an interface, whose method of this name is called.
	method string
	// reports says that the function may name its caller's line without panicking.
	reports bool
}

// calleeOf returns a lowered function that captures nothing.
func calleeOf(fn *ir.Func, sig types.Type) callee {
	return callee{value: operand{code: &ir.Expr{Op: ir.Closure, Type: fn.Type, Func: fn}, typ: sig, fixed: true}}
}

// invocation is a call whose arguments have been lowered.
type invocation struct {
	callee
	args    []operand
	results []types.Type
}

func (f *function) callExpr(e *ast.CallExpr) []operand {
	switch tv := f.pkg.Info.Types[e.Fun]; {
	case tv.IsType():
		return []operand{f.explicitConversion(e.Args[0], f.typeOf(e))}
	case tv.IsBuiltin():
		return f.builtin(e)
	}
	return f.invoke(f.prepare(e))
}

func (f *function) explicitConversion(e ast.Expr, t types.Type) operand {
	if c := f.pkg.Info.Types[e].Value; c != nil && is[*types.Basic](t) { // to a type parameter
		return f.constant(c, t)
	}
	return f.convert(f.expr(e), t)
}

func (f *function) prepare(e *ast.CallExpr) invocation {
	var c callee
	var receiver []operand
	fun := ast.Unparen(e.Fun)
	if own, ok := f.heapFunc(e); ok {
		c = own
	} else if named, ok := f.namedFunc(fun); ok {
		c = named
	} else if sel, ok := fun.(*ast.SelectorExpr); ok && f.isMethodValue(sel) {
		receiver = make([]operand, 1)
		c, receiver[0] = f.method(f.expr(sel.X), f.pkg.Info.Uses[sel.Sel].(*types.Func))
	} else {
		c.value = f.expr(fun)
	}
	return f.withArguments(c, append(receiver, f.exprs(e.Args)...), e.Ellipsis.IsValid())
}

// withArguments converts arguments to the types of a function's parameters. If
// spread, the variadic ones are in a slice already.
func (f *function) withArguments(c callee, args []operand, spread bool) invocation {
	sig := c.value.typ.Underlying().(*types.Signature)
	params := typesOf(sig.Params())
	last, packs, boxes := len(params)-1, sig.Variadic() && !spread, spread
	for i, x := range args {
		t := params[min(i, last)]
		if packs && i >= last {
			t = elemOf(t)
		}
		concrete := !x.isNil() && !types.IsInterface(x.typ) && f.repr(x.typ) != reflect.TypeFor[[]any]()
		if concrete && c.boundary == rt.Unboxed && f.repr(t) == reflect.TypeFor[any]() {
			args[i] = f.conversion(x, t)
			continue
		}
		if f.repr(t) == reflect.TypeFor[any]() || f.repr(t) == reflect.TypeFor[[]any]() {
			boxes = boxes || !concrete || !f.isPlain(x.typ)
		}
		args[i] = f.convert(x, t)
	}
	if packs {
		args = append(args[:last:last], f.sliceOf(params[last], args[last:]))
	}
	if c.raw != nil && !boxes && !c.boundary.LooksInside() {
		c.value.code = c.raw
	}
	return invocation{c, args, typesOf(sig.Results())}
}

func (f *function) invoke(call invocation) []operand {
	if call.reports {
		f.markCaller()
	}
	results := make([]operand, len(call.results))
	for i, t := range call.results {
		results[i] = f.temp(t)
		results[i].returned = true
	}
	f.emit(ir.Stmt{Kind: ir.Call, To: codes(results), X: call.value.code, Args: codes(call.args), Method: call.method})
	return results
}

// forward passes a function's parameters on to another, and takes its results.
func (f *function) forward(c callee, args, results []operand) {
	variadic := c.value.typ.Underlying().(*types.Signature).Variadic()
	for i, x := range f.invoke(f.withArguments(c, args, variadic)) {
		f.move(results[i], x)
	}
}

// callRuntime emits a call of a function of package rt, and returns its results.
func (f *function) callRuntime(fn any, args ...*ir.Expr) (results []*ir.Expr) {
	v := reflect.ValueOf(fn)
	for t := range v.Type().Outs() {
		results = append(results, ir.Apply(ir.Var, t))
	}
	f.emit(ir.Stmt{Kind: ir.Call, To: slices.Clone(results), X: ir.Constant(v), Args: args})
	return results
}

// namedFunc returns the declared function that e names, if it names one.
func (f *function) namedFunc(e ast.Expr) (callee, bool) {
	name := e
	switch index := name.(type) {
	case *ast.IndexExpr:
		name = ast.Unparen(index.X)
	case *ast.IndexListExpr:
		name = ast.Unparen(index.X)
	}
	if sel, ok := name.(*ast.SelectorExpr); ok && f.pkg.Info.Selections[sel] == nil {
		name = sel.Sel
	}
	id, _ := name.(*ast.Ident)
	fn, ok := f.pkg.Info.Uses[id].(*types.Func)
	if !ok {
		return callee{}, false
	}
	instance, generic := f.pkg.Info.Instances[id]
	switch {
	case !generic && f.isCompiled(fn.Pkg()):
		return f.compiled(fn, fn.Signature(), native.Symbol(fn.Pkg().Path(), fn.Name())), true
	case !generic:
		return calleeOf(f.instance(fn, nil), fn.Type()), true
	case f.isCompiled(fn.Pkg()):
		fn = f.standard(fn).(*types.Func)
	}
	args := f.subst.all(slices.Collect(instance.TypeArgs.Types()))
	return calleeOf(f.instance(fn, args), f.subst.apply(instance.Type)), true
}

// compiled returns a compiled function, or a method that takes its receiver first.
func (l *lowerer) compiled(fn *types.Func, sig *types.Signature, v reflect.Value) callee {
	if !v.IsValid() {
		l.refuse("a plugin cannot use %s, which %s", fn.FullName(), withheldAdvice[fn.Pkg().Path()])
	}
	if own := l.machine.Override(fn.FullName()); own.IsValid() && own.Type() == v.Type() {
		v = own
	}
	if r := l.repr(sig); r != v.Type() { // as when it returns an iter.Seq
		if r.IsVariadic() {
			v = reflect.MakeFunc(r, v.CallSlice)
		} else {
			v = reflect.MakeFunc(r, v.Call)
		}
	}
	c := callee{boundary: rt.BoundaryOf(fn.Pkg().Path(), fn.Name()), reports: reports(fn)}
	c.raw = l.shared(l.typeKey("raw "+fn.FullName(), sig), func() reflect.Value { return v })
	adapted := l.shared(l.typeKey("adapted "+fn.FullName(), sig), func() reflect.Value { return c.boundary.Adapt(v) })
	c.value = operand{code: adapted, typ: sig, fixed: true}
	return c
}

// reports says whether a compiled function, or a method of an interface, may need its caller's line.
func reports(fn *types.Func) bool {
	if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		return slices.ContainsFunc([]string{"Print", "Fatal", "Panic"}, func(verb string) bool { return strings.HasPrefix(fn.Name(), verb) })
	}
	return fn.Pkg().Path() == "log" || strings.Contains(fn.FullName(), rt.SDK+".Host)")
}

var withheldAdvice = map[string]string{
	"fmt":         "reads standard input; use fmt.Sscan on a message's text",
	"time":        "reads files; use time.FixedZone",
	"sync/atomic": "needs package unsafe; use atomic.Pointer",
}

// findLastCall returns where the last call in a statement's own expressions starts.
func (f *function) findLastCall(n ast.Node) (last token.Pos) {
	ast.Inspect(n, func(part ast.Node) bool {
		switch part := part.(type) {
		case *ast.FuncLit:
			return false
		case ast.Stmt:
			return part == n
		case *ast.CallExpr:
			if tv := f.pkg.Info.Types[part.Fun]; !tv.IsType() && !tv.IsBuiltin() {
				last = max(last, part.Pos())
			}
		}
		return true
	})
	return last
}

// ordered evaluates x now if a call follows it: compiled Go reads variables after
// a statement's calls, but takes lengths and slices in order.
func (f *function) ordered(e ast.Expr, x operand) operand {
	if e.End() <= f.lastCall {
		return f.save(x)
	}
	return x
}
