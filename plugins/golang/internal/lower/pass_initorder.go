package lower

// This pass makes the two functions that start a plugin. One assigns the package
// variables, in the order that go/types found, and calls each package's init
// functions. The other calls Init.

import (
	"go/ast"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

func (l *lowerer) setup() *ir.Func {
	sig := signature(nil, nil, false)
	f := l.newFunction(l.newFunc(sig), nil, nil)
	for _, f.pkg = range l.program.Packages {
		f.name = f.pkg.Types.Name() + ".init"
		for _, init := range f.pkg.Info.InitOrder {
			f.at(init.Rhs)
			for i, x := range f.exprs([]ast.Expr{init.Rhs}) {
				var p place
				if v := init.Lhs[i]; v.Name() != "_" {
					p.at = f.lookup(v)
				}
				f.put(p, x)
			}
		}
		f.site = 0
		for _, file := range f.pkg.Files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "init" {
					f.invoke(invocation{callee: calleeOf(l.instance(f.pkg.Info.Defs[fn.Name].(*types.Func), nil), sig)})
				}
			}
		}
	}
	f.emitReturn()
	return f.fn
}

func (l *lowerer) entry() *ir.Func {
	sig := l.program.Init.Signature()
	f := l.newFunction(l.newFunc(sig), nil, nil)
	params, results := f.open(sig)
	f.forward(calleeOf(l.instance(l.program.Init, nil), sig), params, results)
	f.emitReturn()
	return f.fn
}
