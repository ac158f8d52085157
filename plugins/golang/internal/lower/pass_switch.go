package lower

// This pass turns both kinds of switch into tests and jumps.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// clauses emits the jumps to a statement's clauses, and then the clauses. The
// function choose reports whether its clause is the default.
func (f *function) clauses(list []ast.Stmt, label string, choose func(i int, to ir.Label) bool, body func(i int) []ast.Stmt) {
	starts, done := make([]ir.Label, len(list)), f.newLabel()
	otherwise := done
	for i := range list {
		if starts[i] = f.newLabel(); choose(i, starts[i]) {
			otherwise = starts[i]
		}
	}
	f.jump(otherwise)
	f.within(target{label: label, exit: done}, func() {
		for i := range list {
			f.land(starts[i])
			f.at(list[i])
			statements := body(i)
			f.block(statements)
			if !fallsThrough(statements) {
				f.jump(done)
			}
		}
	})
	f.land(done)
}

func fallsThrough(list []ast.Stmt) bool {
	for _, s := range slices.Backward(list) {
		switch s := s.(type) {
		case *ast.EmptyStmt:
			continue
		case *ast.LabeledStmt:
			return fallsThrough([]ast.Stmt{s.Stmt})
		case *ast.BranchStmt:
			return s.Tok == token.FALLTHROUGH
		}
		break
	}
	return false
}

func (f *function) switchStmt(s *ast.SwitchStmt, label string) {
	f.stmt(s.Init, "")
	tag := f.truth(true)
	if s.Tag != nil {
		f.at(s.Tag)
		tag = f.save(f.expr(s.Tag))
	}
	f.clauses(s.Body.List, label, func(i int, to ir.Label) bool {
		cases := s.Body.List[i].(*ast.CaseClause).List
		for _, e := range cases {
			f.at(e)
			if s.Tag == nil && !types.IsInterface(f.typeOf(e)) {
				f.branch(e, true, to)
			} else {
				f.jumpIf(f.binary(tag, token.EQL, f.expr(e)), true, to)
			}
		}
		return cases == nil
	}, func(i int) []ast.Stmt { return s.Body.List[i].(*ast.CaseClause).Body })
}

func (f *function) typeSwitch(s *ast.TypeSwitchStmt, label string) {
	f.stmt(s.Init, "")
	f.at(s.Assign)
	var guard ast.Expr
	if assign, ok := s.Assign.(*ast.AssignStmt); ok {
		guard = assign.Rhs[0]
	} else {
		guard = s.Assign.(*ast.ExprStmt).X
	}
	x := f.save(f.expr(ast.Unparen(guard).(*ast.TypeAssertExpr).X))

	var cases []*rt.Type
	for _, clause := range s.Body.List {
		for _, e := range clause.(*ast.CaseClause).List {
			if cases = append(cases, nil); !f.pkg.Info.Types[e].IsNil() {
				cases[len(cases)-1] = f.describe(f.typeOf(e))
			}
		}
	}
	which, n := operand{code: f.callRuntime(rt.Which(cases), asAny(x.code))[0], typ: intType}, 0
	f.clauses(s.Body.List, label, func(i int, to ir.Label) bool {
		cases := s.Body.List[i].(*ast.CaseClause).List
		for range cases {
			f.jumpIf(f.binary(which, token.EQL, f.number(n, intType)), true, to)
			n++
		}
		return cases == nil
	}, func(i int) []ast.Stmt {
		if v, ok := f.pkg.Info.Implicits[s.Body.List[i]].(*types.Var); ok {
			value := x
			if t := f.subst.apply(v.Type()); !types.Identical(t, x.typ) {
				value = f.take(x, t)
			}
			f.put(place{fresh: v}, value)
		}
		return s.Body.List[i].(*ast.CaseClause).Body
	})
}
