package lower

// This pass numbers the author's lines. Each statement carries the number of its
// own, which is what a panic's stack and a profile are made of.

import (
	"go/ast"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// at starts the lowering of a statement, or of an expression that is evaluated on its own.
func (f *function) at(n ast.Node) {
	f.lastCall = f.findLastCall(n)
	if f.pkg == f.library {
		return
	}
	f.pos = n.Pos()
	position := f.program.Fset.Position(f.pos)
	site := rt.Site{Func: f.name, File: position.Filename, Line: position.Line}
	if f.sites[site] == 0 {
		f.sites[site] = f.machine.AddSite(site)
	}
	f.site = f.sites[site]
}

// markCaller records the line that is about to call the Host.
func (f *function) markCaller() {
	if f.site != 0 {
		f.callRuntime((*rt.Machine).SetCaller, f.value(f.machine), f.value(f.site))
	}
}

// funcName returns a declared function's name as Go's stacks have it.
func funcName(fn *types.Func) string {
	name := fn.Name()
	if recv := fn.Signature().Recv(); recv != nil {
		owner := types.Unalias(withoutPointer(recv.Type())).(*types.Named).Obj().Name()
		if is[*types.Pointer](recv.Type()) {
			owner = "(*" + owner + ")"
		}
		name = owner + "." + name
	}
	return fn.Pkg().Name() + "." + name
}
