package lower

// This pass does each channel operation in package rt.

import (
	"go/ast"
	"go/token"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// receive returns the two values of <-channel.
func (f *function) receive(channel operand) []operand {
	v := f.temp(elemOf(channel.typ))
	ok := operand{code: f.callRuntime(rt.Receive, asAny(channel.code), asAny(address(v).code))[0], typ: boolType, fixed: true}
	f.last().Channel = "receives from a channel"
	return []operand{v, ok}
}

// toSend evaluates the channel and the value of a send.
func (f *function) toSend(s *ast.SendStmt) (channel, v operand) {
	channel = f.save(f.expr(s.Chan))
	return channel, f.copyOf(f.convert(f.expr(s.Value), elemOf(channel.typ)))
}

func (f *function) sendStmt(s *ast.SendStmt) {
	channel, v := f.toSend(s)
	f.callRuntime(rt.Send, asAny(channel.code), asAny(address(v).code))
	f.last().Channel = "sends on a channel"
}

func (f *function) selectStmt(s *ast.SelectStmt, label string) {
	dirs, values := make([]reflect.SelectDir, len(s.Body.List)), make([]operand, len(s.Body.List))
	var args []operand
	for i, clause := range s.Body.List {
		var channel operand
		switch comm := clause.(*ast.CommClause).Comm.(type) {
		case nil:
			dirs[i] = reflect.SelectDefault
			continue
		case *ast.SendStmt:
			f.at(comm)
			dirs[i] = reflect.SelectSend
			channel, values[i] = f.toSend(comm)
		default:
			f.at(comm)
			dirs[i], channel = reflect.SelectRecv, f.save(f.expr(receivedFrom(comm)))
			values[i] = f.temp(elemOf(channel.typ))
		}
		args = append(args, channel, address(values[i]))
	}
	f.at(s)
	results := f.callRuntime(rt.Selector(dirs), f.anySlice(args))
	f.last().Channel = "has a select statement"
	chosen := []operand{{code: results[0], typ: intType}, {code: results[1], typ: boolType, fixed: true}}
	f.clauses(s.Body.List, label, func(i int, to ir.Label) bool {
		f.jumpIf(f.binary(chosen[0], token.EQL, f.number(i, intType)), true, to)
		return false
	}, func(i int) []ast.Stmt {
		clause := s.Body.List[i].(*ast.CommClause)
		if assign, ok := clause.Comm.(*ast.AssignStmt); ok {
			f.putAll(f.places(assign.Lhs), []operand{values[i], chosen[1]})
		}
		return clause.Body
	})
}

// receivedFrom returns the channel of a select case that receives.
func receivedFrom(comm ast.Stmt) ast.Expr {
	if assign, ok := comm.(*ast.AssignStmt); ok {
		return ast.Unparen(assign.Rhs[0]).(*ast.UnaryExpr).X
	}
	return ast.Unparen(comm.(*ast.ExprStmt).X).(*ast.UnaryExpr).X
}
