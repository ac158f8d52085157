package lower

// This pass makes each function literal a function of its own, with copies of the
// variables that it uses. A variable that changes is allocated, and its address is
// copied instead.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// usage is what a program does with a variable.
type usage struct {
	mutated    bool // after its declaration, or through a pointer
	addressed  bool
	captured   bool
	assignedAt token.Pos
}

// shared reports whether the variable has to be allocated, since it can be reached from outside its call.
func (u usage) shared() bool { return u.addressed || u.captured && u.mutated }

// analyse records the usage of the variables in a file.
func (l *lowerer) analyse(info *types.Info, file *ast.File) {
	note := func(e ast.Expr, addressed bool) {
		if v := rootVar(info, e); v != nil {
			use := l.usage[v]
			use.mutated, use.addressed = true, use.addressed || addressed
			if !addressed {
				use.assignedAt = e.Pos()
			}
			l.usage[v] = use
		}
	}
	var visit func(root, closure ast.Node)
	visit = func(root, closure ast.Node) {
		ast.Inspect(root, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				if v, ok := info.Uses[n].(*types.Var); ok && closure != nil && v.Pos() < closure.Pos() {
					use := l.usage[v]
					use.captured = true
					l.usage[v] = use
				}
			case *ast.FuncLit:
				visit(n.Body, n)
				return false
			case *ast.RangeStmt:
				note(n.Key, false)
				note(n.Value, false)
				if t := info.TypeOf(n.X); is[*types.Signature](t) || types.IsInterface(t) { // or a type parameter
					for _, part := range []ast.Expr{n.Key, n.Value} {
						if part != nil {
							visit(part, n)
						}
					}
					visit(n.X, closure)
					visit(n.Body, n)
					return false
				}
			case *ast.AssignStmt:
				for _, e := range n.Lhs {
					note(e, false)
				}
			case *ast.IncDecStmt:
				note(n.X, false)
			case ast.Expr:
				note(addressTaken(info, n), true)
			}
			return true
		})
	}
	visit(file, nil)
}

// mayBeArray reports whether t is an array, or a type parameter.
func mayBeArray(t types.Type) bool { return is[*types.Array](t) || types.IsInterface(t) }

// addressTaken returns the operand whose address e takes, or nil.
func addressTaken(info *types.Info, e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return e.X
		}
	case *ast.SliceExpr:
		if mayBeArray(info.TypeOf(e.X)) {
			return e.X
		}
	case *ast.SelectorExpr:
		sel := info.Selections[e]
		if sel != nil && sel.Kind() == types.MethodVal && !is[*types.Pointer](sel.Recv()) {
			if recv := sel.Obj().(*types.Func).Signature().Recv(); recv != nil && is[*types.Pointer](recv.Type()) {
				return e.X
			}
		}
	}
	return nil
}

// rootVar returns the variable that e is a part of, or nil.
func rootVar(info *types.Info, e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := info.Uses[e].(*types.Var)
		return v
	case *ast.IndexExpr:
		if mayBeArray(info.TypeOf(e.X)) {
			return rootVar(info, e.X)
		}
	case *ast.SelectorExpr:
		if sel := info.Selections[e]; sel == nil {
			return rootVar(info, e.Sel)
		} else if !sel.Indirect() {
			return rootVar(info, e.X)
		}
	}
	return nil
}

// hidden returns a variable that the author did not write. It is captured like any other.
func (f *function) hidden(x operand) *types.Var {
	v := types.NewVar(token.NoPos, nil, "", x.typ)
	f.vars[v] = x
	return v
}

// declare starts the life of a local variable, with a value of its type.
func (f *function) declare(v *types.Var, x operand) {
	if f.usage[v].shared() {
		x = f.allocate(x)
	}
	local := f.newVar(x.typ)
	f.move(local, x)
	if local.fixed = !f.usage[v].mutated; f.usage[v].shared() {
		local = deref(local)
	}
	f.vars[v] = local
}

// lookup returns a variable, capturing it if it belongs to an enclosing function.
func (f *function) lookup(v *types.Var) operand {
	if x, ok := f.vars[v]; ok {
		return x
	}
	if v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
		if f.isCompiled(v.Pkg()) {
			return f.compiledVar(v)
		}
		return f.global(v)
	}
	t := f.subst.apply(v.Type())
	held := f.newVar(t)
	held.fixed = true
	if f.vars[v] = held; f.usage[v].mutated {
		held = f.newVar(types.NewPointer(t))
		f.vars[v] = deref(held)
	}
	f.captures, f.fn.Captures = append(f.captures, v), append(f.fn.Captures, held.code)
	return f.vars[v]
}

func (f *function) funcLit(e *ast.FuncLit) operand {
	declared, sig := f.pkg.Info.TypeOf(e).(*types.Signature), f.typeOf(e).(*types.Signature)
	f.literals++
	return f.closure(f.name+".func"+strconv.Itoa(f.literals), sig, func(inner *function) {
		inner.body(slices.Collect(declared.Params().Variables()), declared.Results(), sig, e.Body)
	})
}

// closure returns a function value whose body is lowered by the given function.
func (f *function) closure(name string, sig *types.Signature, lower func(inner *function)) operand {
	inner, pos := f.newFunction(f.newFunc(sig), f.pkg, f.subst), f.pos
	inner.name = name
	lower(inner)
	f.pos = pos
	value := calleeOf(inner.fn, sig).value
	for _, v := range inner.captures {
		x := f.lookup(v)
		if f.usage[v].mutated {
			if x = address(x); x.code.Op == ir.Addr {
				panic("the captured variable " + v.Name() + " was not allocated")
			}
		}
		value.code.Args, value.fixed = append(value.code.Args, x.code), false
	}
	return value
}

// wrapper returns a function value that holds copies of some values, and whose body passes a call on.
func (f *function) wrapper(sig *types.Signature, values []operand, lower func(inner *function, held []operand)) operand {
	inner := f.newFunction(f.newFunc(sig), nil, nil)
	inner.fn.Wrapper = true
	value, held := calleeOf(inner.fn, sig).value, slices.Clone(values)
	for i, x := range values {
		if !isConstant(x.code) && (x.code.Op != ir.Closure || len(x.code.Args) > 0) {
			held[i] = operand{code: ir.Apply(ir.Var, x.code.Type), typ: x.typ, fixed: true}
			inner.fn.Captures = append(inner.fn.Captures, held[i].code)
			value.code.Args, value.fixed = append(value.code.Args, x.code), false
		}
	}
	lower(inner, held)
	inner.emitReturn()
	return value
}
