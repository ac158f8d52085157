package optimise

import (
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// maxSmall is the size in bytes of the largest value that counts as small.
const maxSmall = 128

// isOperand reports whether e is a constant, a variable or a field of one, which take no work to read.
func isOperand(e *ir.Expr) bool {
	switch whole := e.Whole(); whole.Op {
	case ir.Var, ir.Const:
		return true
	case ir.Zero:
		return whole.Type.Size() <= maxSmall
	}
	return e.Op == ir.Closure && len(e.Args) == 0
}

// propagator knows the variables that are set once, as far as it has read.
type propagator struct {
	uses   map[*ir.Expr]usage
	values map[*ir.Expr]*ir.Expr // what each was set to
}

// isFixed reports whether e can be evaluated again later, with the same value and no panic.
func (p *propagator) isFixed(e *ir.Expr) bool {
	if e.Op == ir.Addr {
		whole := e.Args[0].Whole()
		if whole.Op != ir.Deref {
			return false
		}
		pointer := whole.Args[0]
		return pointer.Op == ir.Const || p.values[pointer] != nil && p.values[pointer].Op == ir.New
	}
	return isOperand(e) && (e.Whole().Op != ir.Var || p.uses[e.Whole()].sets == 1)
}

// propagate replaces each variable that only copies a fixed value with that value, and
// each call of a variable that holds a known closure with a call of that closure.
func (o *optimiser) propagate() {
	p, copies := &propagator{o.survey(), map[*ir.Expr]*ir.Expr{}}, substitution{}
	body := make([]ir.Stmt, 0, len(o.Stmts))
	for _, s := range o.Stmts {
		s = s.Rewrite(copies.replace)
		if known := p.values[s.X]; s.Kind == ir.Call && known != nil && known.Op == ir.Closure {
			s.X = known
		}
		if setsVariable(&s) && p.uses[s.To[0]].sets == 1 && s.X.Type == s.To[0].Type {
			if p.isFixed(s.X) {
				copies[s.To[0]] = s.X
				continue
			}
			if s.X.Op == ir.Closure {
				body, s.X = p.fixCaptures(body, s)
			}
			p.values[s.To[0]] = s.X
		}
		if n := len(body); n > 0 && p.onlyPassesOn(&body[n-1], &s) && !o.setsRecoveredResult(&s) {
			s.X, s.Site, body = body[n-1].X, body[n-1].Site, body[:n-1]
		}
		body = append(body, s)
	}
	o.Stmts = body
}

// fixCaptures adds to a body copies of the captures that may change, and returns the closure over those.
func (p *propagator) fixCaptures(body []ir.Stmt, s ir.Stmt) ([]ir.Stmt, *ir.Expr) {
	closure := *s.X
	closure.Args = slices.Clone(closure.Args)
	for i, arg := range closure.Args {
		if !p.isFixed(arg) {
			closure.Args[i] = newVariable(arg)
			body = append(body, setAt(s.Site, closure.Args[i], arg))
		}
	}
	return body, &closure
}

// onlyPassesOn reports whether first sets a variable whose one use is that next tests or copies it.
func (p *propagator) onlyPassesOn(first, next *ir.Stmt) bool {
	return setsVariable(first) && next.X == first.To[0] && p.uses[next.X].mentions == 2 && first.X.Op != ir.Closure &&
		(next.Kind == ir.If || setsVariable(next))
}

// setsRecoveredResult reports whether s sets a result that is returned even after a panic, and so must not be built in place.
func (o *optimiser) setsRecoveredResult(s *ir.Stmt) bool {
	return o.fn.Defers != nil && s.Kind == ir.Assign && slices.Contains(o.fn.Results, s.To[0])
}

// removeUnused removes the making of closures, and the copies, that nothing reads any more.
func (o *optimiser) removeUnused() {
	uses := o.survey()
	o.Stmts = slices.DeleteFunc(o.Stmts, func(s ir.Stmt) bool {
		return setsVariable(&s) && uses[s.To[0]].mentions == 1 && (s.X.Op == ir.Closure || isOperand(s.X))
	})
}
