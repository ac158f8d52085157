package lower

// This pass evaluates the call of a defer or go statement where it is written,
// and hands package rt a function that makes the call.

import (
	"go/ast"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// prepareDefers starts a function that defers or recovers.
func (f *function) prepareDefers(body *ast.BlockStmt) {
	recovers := func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		return ok && f.pkg.Info.Uses[id] == types.Universe.Lookup("recover")
	}
	if contains(body, recovers) {
		f.deferrer = f.hidden(f.newVar(defersType))
		f.fn.Deferrer = f.vars[f.deferrer].code
	}
	if contains(body, func(n ast.Node) bool { _, ok := n.(*ast.DeferStmt); return ok }) {
		f.defers = f.hidden(f.newVar(defersType))
		f.fn.Defers = f.vars[f.defers].code
	}
}

// pending evaluates a call's function and arguments, and returns a func() that makes the call.
func (f *function) pending(e *ast.CallExpr) *ir.Expr {
	plain := signature(nil, nil, false)
	if f.pkg.Info.Types[e.Fun].IsBuiltin() {
		return f.wrapper(plain, f.builtinArguments(e), func(inner *function, args []operand) {
			inner.builtinStatement(builtinName(e), args)
		}).code
	}
	call := f.prepare(e)
	if call.method != "" {
		f.checkNotNil(call.args[0])
	}
	if call.value.code.Type == f.repr(plain) {
		return call.value.code
	}
	return f.wrapper(plain, append(call.args, call.value), func(inner *function, held []operand) {
		call.args, call.value, call.results = held[:len(held)-1], held[len(held)-1], nil
		inner.invoke(call)
	}).code
}

func (f *function) deferStmt(s *ast.DeferStmt) {
	f.callRuntime((*rt.Defers).Defer, f.lookup(f.defers).code, f.pending(s.Call))
}

func (f *function) goStmt(s *ast.GoStmt) {
	f.callRuntime((*rt.Machine).Go, f.value(f.machine), f.pending(s.Call))
}
