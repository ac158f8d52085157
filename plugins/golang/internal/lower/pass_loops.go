package lower

// This pass turns loops into tests and jumps.

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"unicode/utf8"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// loop emits the loop s. Its head jumps to exit when the loop is over.
func (f *function) loop(s ast.Stmt, label string, body *ast.BlockStmt, head func(exit ir.Label), step func()) {
	t := target{label, f.newLabel(), f.newLabel()}
	f.noteLoop(s, func() {
		top := f.here(f.newLabel())
		head(t.exit)
		f.within(t, func() { f.block(body.List) })
		f.land(t.restart)
		f.at(s)
		step()
		f.jump(top)
	})
	f.land(t.exit)
}

// noteLoop records that the statements which lower emits are the loop s.
func (f *function) noteLoop(s ast.Stmt, lower func()) {
	n := len(f.fn.Loops)
	f.fn.Loops = append(f.fn.Loops, ir.Loop{Start: len(f.fn.Body), Position: f.program.Fset.Position(s.Pos())})
	lower()
	f.fn.Loops[n].End = len(f.fn.Body)
}

// sharesLoopVars reports whether a loop is in a file for Go before 1.22, where all iterations have the same variables.
func (l *lowerer) sharesLoopVars(info *types.Info, loop ast.Node) bool {
	for file, v := range info.FileVersions {
		if file.FileStart <= loop.Pos() && loop.Pos() < file.FileEnd {
			return v != "" && version.Compare(v, "go1.22") < 0
		}
	}
	return false
}

func (f *function) forStmt(s *ast.ForStmt, label string) {
	init, ok := s.Init.(*ast.AssignStmt)
	perIteration := ok && init.Tok == token.DEFINE && !f.sharesLoopVars(f.pkg.Info, s)
	f.stmt(s.Init, "")
	f.loop(s, label, s.Body, func(exit ir.Label) {
		if s.Cond != nil {
			f.at(s.Cond)
			f.branch(s.Cond, false, exit)
		}
	}, func() {
		for i := 0; perIteration && i < len(init.Lhs); i++ {
			v, _ := f.pkg.Info.Defs[init.Lhs[i].(*ast.Ident)].(*types.Var)
			if f.usage[v].shared() {
				f.store(address(f.vars[v]), f.allocate(f.vars[v]))
			}
		}
		f.stmt(s.Post, "")
	})
}

func (f *function) rangeStmt(s *ast.RangeStmt, label string) {
	t := f.typeOf(s.X)
	if s.Tok == token.DEFINE && f.sharesLoopVars(f.pkg.Info, s) {
		f.declareOnce(s)
	}
	if array, ok := withoutPointer(t.Underlying()).Underlying().(*types.Array); ok && isBlank(s.Value) {
		if x := f.expr(s.X); f.findLastCall(s.X).IsValid() { // or else Go does not evaluate it
			f.length(ir.Len, x)
		}
		f.count(s, label, f.number(int(array.Len()), intType), nil)
		return
	}
	x := f.save(f.expr(s.X))
	switch u := t.Underlying().(type) {
	case *types.Signature:
		f.rangeFunc(s, label, x, u)
	case *types.Map:
		f.rangeMap(s, label, x, u)
	case *types.Chan:
		f.loop(s, label, s.Body, func(exit ir.Label) {
			received := f.receive(x)
			f.jumpIf(received[1], false, exit)
			f.setRangeVars(s, received[0])
		}, func() {})
	case *types.Basic:
		if hasInfo(t, types.IsString) {
			f.rangeString(s, label, x)
		} else {
			f.count(s, label, x, nil)
		}
	default:
		f.count(s, label, f.save(f.length(ir.Len, x)), &x)
	}
}

func isBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e == nil || ok && id.Name == "_"
}

// declareOnce declares a range's variables before the loop.
func (f *function) declareOnce(s *ast.RangeStmt) {
	for _, e := range []ast.Expr{s.Key, s.Value} {
		if !isBlank(e) {
			v := f.place(e).fresh
			use := f.usage[v]
			use.mutated = true
			f.usage[v] = use
			f.declare(v, f.zero(f.subst.apply(v.Type())))
		}
	}
}

// setRangeVars assigns an iteration's key and value.
func (f *function) setRangeVars(s *ast.RangeStmt, values ...operand) {
	var places []place
	var used []operand
	for i, e := range []ast.Expr{s.Key, s.Value} {
		if isBlank(e) {
			continue
		}
		p := f.place(e)
		if x, declared := f.vars[p.fresh]; declared {
			p = place{at: x}
		}
		places, used = append(places, p), append(used, values[i])
	}
	f.putAll(places, used)
}

// count loops from 0 to n, over the elements of a list if there is one.
func (f *function) count(s *ast.RangeStmt, label string, n operand, list *operand) {
	i := f.copyOf(f.number(0, n.typ))
	f.loop(s, label, s.Body, func(exit ir.Label) {
		f.jumpIf(f.binary(i, token.LSS, n), false, exit)
		values := []operand{i, {}}
		if !isBlank(s.Value) {
			values[1] = f.index(*list, i)
		}
		if s.Tok != token.DEFINE || isBlank(s.Key) || f.usage[f.place(s.Key).fresh].mutated {
			f.setRangeVars(s, values...)
			return
		}
		f.vars[f.place(s.Key).fresh] = i // a key that never changes needs no copy
		f.setRangeVars(&ast.RangeStmt{Value: s.Value}, values...)
	}, func() { f.update(i, token.ADD, f.number(1, i.typ)) })
}

func (f *function) rangeString(s *ast.RangeStmt, label string, x operand) {
	runeType := types.Typ[types.Rune]
	i, n := f.copyOf(f.number(0, intType)), f.save(f.length(ir.Len, x))
	r, next := f.temp(runeType), f.temp(intType)
	f.loop(s, label, s.Body, func(exit ir.Label) {
		decoded := f.newLabel()
		f.jumpIf(f.binary(i, token.LSS, n), false, exit)
		f.store(r, f.conversion(f.index(x, i), runeType))
		f.store(next, f.binary(i, token.ADD, f.number(1, intType)))
		f.jumpIf(f.binary(r, token.LSS, f.number(utf8.RuneSelf, runeType)), true, decoded)
		f.callRuntime(rt.NextRune, f.conversion(x, types.Typ[types.String]).code, i.code)
		f.last().To = []*ir.Expr{r.code, next.code}
		f.land(decoded)
		f.setRangeVars(s, i, r)
	}, func() { f.store(i, next) })
}

func (f *function) rangeMap(s *ast.RangeStmt, label string, x operand, m *types.Map) {
	entries := f.callRuntime(rt.Iterate, asAny(x.code))[0]
	f.loop(s, label, s.Body, func(exit ir.Label) {
		values, args := []operand{f.temp(m.Key()), f.temp(m.Elem())}, []*ir.Expr{entries}
		for i, e := range []ast.Expr{s.Key, s.Value} {
			if args = append(args, f.zero(anyType).code); !isBlank(e) {
				args[1+i] = asAny(address(values[i]).code)
			}
		}
		f.jumpIf(operand{code: f.callRuntime(rt.NextEntry, args...)[0]}, false, exit)
		f.setRangeVars(s, values...)
	}, func() {})
}
