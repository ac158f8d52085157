package lower

// This pass gives a function's results their variables, and turns a return into
// assignments. A result that another function can see gets a cell.

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// contains reports whether a body, apart from its function literals, has a node that passes the test.
func contains(body *ast.BlockStmt, test func(ast.Node) bool) (found bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		_, nested := n.(*ast.FuncLit)
		found = found || test(n)
		return !nested && !found
	})
	return found
}

func (f *function) bindResults(declared *types.Tuple, results []operand, body *ast.BlockStmt) {
	f.results = slices.Collect(declared.Variables())
	// A return inside a range over a function sets the results from that loop's yield function.
	yields := len(results) > 0 && contains(body, func(n ast.Node) bool {
		s, ok := n.(*ast.RangeStmt)
		return ok && f.isRangeFunc(s)
	})
	for i, v := range f.results {
		use, named := f.usage[v], v.Name() != ""
		use.mutated = true
		f.usage[v], f.vars[v] = use, results[i]
		switch {
		case use.shared() || yields || named && f.defers != nil: // after a panic, a loop's copy would be lost
			cell := f.newVar(types.NewPointer(results[i].typ))
			if f.fn.Cells == nil {
				f.fn.Cells = map[*ir.Expr]*ir.Expr{}
			}
			f.fn.Cells[results[i].code], f.vars[v] = cell.code, deref(cell)
		case named || f.defers != nil:
			f.store(results[i], f.zero(results[i].typ))
		}
	}
}

func (f *function) returnStmt(s *ast.ReturnStmt) {
	if len(s.Results) > 0 {
		values, places := f.exprs(s.Results), make([]place, len(f.results))
		for i, v := range f.results {
			places[i].at = f.lookup(v)
			if f.defers != nil { // a value that panics must leave the results alone
				values[i] = f.save(values[i])
				values[i].returned = false
			}
		}
		f.putAll(places, values)
	}
	f.leave()
}

// leave returns from the author's function.
func (f *function) leave() {
	if f.yield != nil {
		f.exitYield((*function).leave)
		return
	}
	f.emitReturn()
}
