package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/source"
)

// function is a function being lowered.
type function struct {
	*lowerer
	fn    *ir.Func
	name  string // as a stack shows it
	pkg   *source.Package
	subst *substitution

	vars     map[*types.Var]operand
	jumped   []bool              // by label
	labels   map[string]ir.Label // the author's
	literals int                 // how many function literals it has had

	results  []*types.Var
	captures []*types.Var
	targets  []target
	defers   *types.Var // hidden: this call's deferred calls
	deferrer *types.Var // hidden: the deferred calls that this call is one of
	yield    *yieldBody // set if the function is the body of a range over a function

	site     int32     // the line being lowered, or 0 in code that is not the author's
	lastCall token.Pos // in the statement being lowered
}

func (l *lowerer) newFunction(fn *ir.Func, pkg *source.Package, s *substitution) *function {
	return &function{
		lowerer: l, fn: fn, pkg: pkg, subst: s, jumped: []bool{false},
		vars: map[*types.Var]operand{}, labels: map[string]ir.Label{},
	}
}

func (f *function) typeOf(e ast.Expr) types.Type {
	return f.subst.apply(types.Default(f.pkg.Info.TypeOf(e)))
}

// emit adds a statement.
func (f *function) emit(s ir.Stmt) {
	s.Site = f.site
	f.fn.Body = append(f.fn.Body, s)
}

func (f *function) last() *ir.Stmt { return &f.fn.Body[len(f.fn.Body)-1] }

func (l *lowerer) newVar(t types.Type) operand { return l.apply(ir.Var, t) }

// temp returns a new variable for a value that the current statement needs.
func (f *function) temp(t types.Type) operand {
	x := f.newVar(t)
	x.fixed = true
	return x
}

func (f *function) newLabel() ir.Label {
	f.jumped = append(f.jumped, false)
	return ir.Label(len(f.jumped) - 1)
}

func (f *function) jump(label ir.Label) {
	f.jumped[label] = true
	f.emit(ir.Stmt{Kind: ir.Goto, Label: label})
}

// jumpIf jumps if the condition has the wanted value.
func (f *function) jumpIf(cond operand, want bool, label ir.Label) {
	if cond.code.Op != ir.Const {
		f.jumped[label] = true
		f.emit(ir.Stmt{Kind: ir.If, X: cond.code, Want: want, Label: label})
	} else if cond.code.Value.Bool() == want {
		f.jump(label)
	}
}

// here places a label, which later code may jump back to.
func (f *function) here(label ir.Label) ir.Label {
	f.emit(ir.Stmt{Kind: ir.Mark, Label: label})
	return label
}

// land places a label that only earlier code jumps to.
func (f *function) land(label ir.Label) {
	if f.jumped[label] {
		f.here(label)
	}
}

// open gives the function its parameters and results, and returns them.
func (f *function) open(sig *types.Signature) (params, results []operand) {
	for _, t := range typesOf(sig.Params()) {
		params = append(params, f.newVar(t))
	}
	for _, t := range typesOf(sig.Results()) {
		results = append(results, f.newVar(t))
	}
	f.fn.Params, f.fn.Results = codes(params), codes(results)
	return params, results
}

func (f *function) emitReturn() { f.emit(ir.Stmt{Kind: ir.Return}) }

// body lowers a function that the author wrote.
func (f *function) body(declared []*types.Var, named *types.Tuple, sig *types.Signature, body *ast.BlockStmt) {
	f.at(body)
	params, results := f.open(sig)
	for i, p := range params {
		if v := declared[i]; f.usage[v].shared() {
			f.declare(v, p)
		} else {
			p.fixed = !f.usage[v].mutated
			f.vars[v] = p
		}
	}
	f.prepareDefers(body)
	f.bindResults(named, results, body)
	f.prepareLabels(body)
	f.block(body.List)
	f.emitReturn()
}
