package lower

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

func (f *function) block(list []ast.Stmt) {
	for _, s := range list {
		f.stmt(s, "")
	}
}

// stmt lowers a statement, which may be nil. The label is the author's, or empty.
func (f *function) stmt(s ast.Stmt, label string) {
	if s == nil {
		return
	}
	f.at(s)
	switch s := s.(type) {
	case *ast.BlockStmt:
		f.block(s.List)
	case *ast.ExprStmt:
		f.exprStmt(ast.Unparen(s.X))
	case *ast.DeclStmt:
		f.declStmt(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assign(s)
	case *ast.IncDecStmt:
		op := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		f.update(f.expr(s.X), op, f.number(1, f.typeOf(s.X)))
	case *ast.ReturnStmt:
		f.returnStmt(s)
	case *ast.LabeledStmt:
		if s.Label.Name != "_" {
			f.here(f.labels[s.Label.Name])
		}
		f.stmt(s.Stmt, s.Label.Name)
	case *ast.BranchStmt:
		f.branchStmt(s)
	case *ast.IfStmt:
		f.ifStmt(s)
	case *ast.SwitchStmt:
		f.switchStmt(s, label)
	case *ast.TypeSwitchStmt:
		f.typeSwitch(s, label)
	case *ast.ForStmt:
		f.forStmt(s, label)
	case *ast.RangeStmt:
		f.rangeStmt(s, label)
	case *ast.SelectStmt:
		f.selectStmt(s, label)
	case *ast.SendStmt:
		f.sendStmt(s)
	case *ast.DeferStmt:
		f.deferStmt(s)
	case *ast.GoStmt:
		f.goStmt(s)
	}
}

func (f *function) exprStmt(e ast.Expr) {
	call, ok := e.(*ast.CallExpr)
	switch {
	case !ok:
		f.expr(e)
	case f.pkg.Info.Types[call.Fun].IsBuiltin():
		f.builtin(call)
	default:
		invocation := f.prepare(call)
		invocation.results = nil
		f.invoke(invocation)
	}
}

func (f *function) declStmt(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		f.at(spec)
		f.varSpec(spec.(*ast.ValueSpec))
	}
}

func (f *function) ifStmt(s *ast.IfStmt) {
	otherwise, done := f.newLabel(), f.newLabel()
	f.stmt(s.Init, "")
	f.at(s.Cond)
	f.branch(s.Cond, false, otherwise)
	f.block(s.Body.List)
	if s.Else != nil {
		f.jump(done)
	}
	f.land(otherwise)
	f.stmt(s.Else, "")
	f.land(done)
}

// target is a statement that break or continue can leave.
type target struct {
	label         string // the author's
	exit, restart ir.Label
}

// within lowers the statements of a loop, switch or select.
func (f *function) within(t target, lower func()) {
	f.targets = append(f.targets, t)
	lower()
	f.targets = f.targets[:len(f.targets)-1]
}

// prepareLabels names the labels that belong to a body.
func (f *function) prepareLabels(body *ast.BlockStmt) {
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.LabeledStmt:
			f.labels[n.Label.Name] = f.newLabel()
		case *ast.FuncLit:
			return false
		case *ast.RangeStmt:
			return !f.isRangeFunc(n)
		}
		return true
	})
}

func (f *function) branchStmt(s *ast.BranchStmt) {
	if s.Tok == token.FALLTHROUGH {
		return
	}
	if s.Tok == token.GOTO && f.labels[s.Label.Name] != 0 {
		f.jump(f.labels[s.Label.Name])
		return
	}
	for _, t := range slices.Backward(f.targets) {
		switch {
		case s.Label != nil && s.Label.Name != t.label:
		case s.Tok == token.BREAK:
			f.jump(t.exit)
			return
		case s.Tok == token.CONTINUE && t.restart != 0:
			f.jump(t.restart)
			return
		}
	}
	f.exitYield(func(outer *function) { outer.branchStmt(s) })
}
