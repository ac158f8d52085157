package lower

// This pass finds every place and value of a multiple assignment first, and then
// emits single assignments.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// place is the left side of an assignment. With no field set it is blank.
type place struct {
	fresh *types.Var // a variable that the assignment declares
	at    operand    // a variable, element, field or map entry
}

func (f *function) place(e ast.Expr) place {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if id.Name == "_" {
			return place{}
		}
		if v, ok := f.pkg.Info.Defs[id].(*types.Var); ok {
			return place{fresh: v}
		}
	}
	return place{at: f.expr(e)}
}

func (f *function) places(es []ast.Expr) []place {
	places := make([]place, len(es))
	for i, e := range es {
		places[i] = f.place(e)
	}
	return places
}

func (f *function) put(p place, x operand) {
	switch {
	case p.fresh != nil:
		f.declare(p.fresh, f.convert(x, f.subst.apply(p.fresh.Type())))
	case p.at.code != nil:
		f.move(p.at, f.convert(x, p.at.typ))
	default:
		f.save(x) // it may panic
	}
}

// move is store, but has the call just emitted store its result in a variable itself.
func (f *function) move(to, x operand) {
	if x.returned && to.code.Op == ir.Var && f.last().Kind == ir.Call && slices.Equal(f.last().To, []*ir.Expr{x.code}) {
		f.last().To[0] = to.code
	} else {
		f.store(to, x)
	}
}

// putAll assigns values to places at once.
func (f *function) putAll(places []place, values []operand) {
	var earlier stores
	disturbed := false
	for i, p := range places {
		disturbed = disturbed || !values[i].isNil() && earlier.disturb(values[i].code)
		if p.at.code != nil {
			places[i].at.code = f.pin(p.at.code, earlier)
			earlier = append(earlier, p.at.code)
		}
	}
	for i := 0; disturbed && i < len(places); i++ {
		if i > 0 && !values[i].isNil() && earlier.disturb(values[i].code) {
			values[i] = f.save(values[i])
		} else if !values[i].isNil() && values[i].code.Op != ir.Var {
			values[i] = f.save(values[i]) // to keep the order of evaluation
		}
	}
	for i, p := range places {
		f.put(p, values[i])
	}
}

// stores are the places that an assignment has stored to so far.
type stores []*ir.Expr

// disturb reports whether e has to be evaluated before the stores: because they
// may change it, or because they can be seen after it has panicked.
func (s stores) disturb(e *ir.Expr) bool {
	return slices.ContainsFunc(s, func(to *ir.Expr) (found bool) {
		if root := to.Root(); root.Op == ir.Var {
			e.Walk(func(part *ir.Expr) { found = found || part == root })
			return found
		}
		if e.Op == ir.Deref && e.Args[0].Op == ir.Const && e.Type.Kind() == reflect.Slice {
			return to.Type.Kind() > reflect.Complex128 // storing a number leaves a package's slice alone
		}
		return e.Op != ir.Var && !isConstant(e)
	})
}

// pin returns a place that the earlier stores cannot move.
func (f *function) pin(at *ir.Expr, earlier stores) *ir.Expr {
	if at.Op == ir.Var || len(earlier) == 0 {
		return at
	}
	pinned := *at
	pinned.Args = slices.Clone(at.Args)
	for i, arg := range at.Args {
		if i == 0 && at.Root() != at {
			pinned.Args[i] = f.pin(arg, earlier)
		} else if earlier.disturb(arg) {
			pinned.Args[i] = f.copyOf(operand{code: arg}).code
		}
	}
	return &pinned
}

func (f *function) assign(s *ast.AssignStmt) {
	places := f.places(s.Lhs)
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		f.putAll(places, f.exprs(s.Rhs))
		return
	}
	op := s.Tok - token.ADD_ASSIGN + token.ADD
	f.update(places[0].at, op, f.rightOperand(op, s.Rhs[0]))
}

// update emits at op= x.
func (f *function) update(at operand, op token.Token, x operand) { f.store(at, f.binary(at, op, x)) }

func (f *function) varSpec(spec *ast.ValueSpec) {
	places := make([]place, len(spec.Names))
	for i, name := range spec.Names {
		places[i] = f.place(name)
	}
	if len(spec.Values) > 0 {
		f.putAll(places, f.exprs(spec.Values))
		return
	}
	for _, p := range places {
		f.put(p, nilOperand)
	}
}
