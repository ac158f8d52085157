package lower

import (
	"go/types"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// operand is a lowered expression. The calls in it have already been emitted;
// the rest is evaluated wherever its code is put.
type operand struct {
	code *ir.Expr
	typ  types.Type
	// fixed says that nothing can change the value before the statement ends.
	fixed bool
	// returned says that the code is a temporary that only holds a call's result.
	returned bool
}

func (x operand) as(t types.Type) operand {
	x.typ = t
	return x
}

var nilOperand = operand{typ: types.Typ[types.UntypedNil]}

func (x operand) isNil() bool { return x.typ == nilOperand.typ }

func isConstant(e *ir.Expr) bool { return e.Op == ir.Const || e.Op == ir.Zero }

func codes(xs []operand) []*ir.Expr {
	list := make([]*ir.Expr, len(xs))
	for i, x := range xs {
		list[i] = x.code
	}
	return list
}

// apply returns op(args), of type t.
func (l *lowerer) apply(op ir.Op, t types.Type, args ...operand) operand {
	return operand{code: ir.Apply(op, l.repr(t), codes(args)...), typ: t}
}

// zero returns the zero value of a type.
func (l *lowerer) zero(t types.Type) operand {
	return operand{code: ir.Apply(ir.Zero, l.repr(t)), typ: t, fixed: true}
}

// store emits an assignment to a variable, element, field or map entry of the same type.
func (f *function) store(to, x operand) {
	f.emit(ir.Stmt{Kind: ir.Assign, To: []*ir.Expr{to.code}, X: x.code})
}

// copyOf evaluates x into a new temporary.
func (f *function) copyOf(x operand) operand {
	t := operand{code: ir.Apply(ir.Var, x.code.Type), typ: x.typ, fixed: true}
	f.store(t, x)
	return t
}

// save evaluates x now, so that it can be used later or more than once.
func (f *function) save(x operand) operand {
	if x.isNil() || x.fixed {
		return x
	}
	return f.copyOf(x)
}

func indirect(pointer *ir.Expr, t types.Type) operand {
	return operand{code: ir.Apply(ir.Deref, pointer.Type.Elem(), pointer), typ: t}
}

func deref(p operand) operand { return indirect(p.code, elemOf(p.typ)) }

func address(x operand) operand {
	p := operand{code: ir.Apply(ir.Addr, reflect.PointerTo(x.code.Type), x.code), typ: types.NewPointer(x.typ)}
	if x.code.Op == ir.Deref {
		p.code = x.code.Args[0]
	}
	return p
}

// allocate returns a pointer to a new variable that holds x.
func (l *lowerer) allocate(x operand) operand { return l.apply(ir.New, types.NewPointer(x.typ), x) }
