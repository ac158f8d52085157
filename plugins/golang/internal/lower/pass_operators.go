package lower

// This pass turns && and || into jumps, and gives each operator operands of one type.

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// branch jumps if the condition e has the wanted value.
func (f *function) branch(e ast.Expr, want bool, label ir.Label) {
	e = ast.Unparen(e)
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		f.branch(not.X, !want, label)
		return
	}
	logic, ok := e.(*ast.BinaryExpr)
	if !ok || logic.Op != token.LAND && logic.Op != token.LOR {
		f.jumpIf(f.expr(e), want, label)
		return
	}
	decisive, done := logic.Op == token.LOR, f.newLabel()
	if decisive == want {
		f.branch(logic.X, decisive, label)
	} else {
		f.branch(logic.X, decisive, done)
	}
	f.branch(logic.Y, want, label)
	f.land(done)
}

func (f *function) binaryExpr(e *ast.BinaryExpr) operand {
	if e.Op == token.LAND || e.Op == token.LOR {
		result, done := f.copyOf(f.truth(false)), f.newLabel()
		f.branch(e, false, done)
		f.store(result, f.truth(true))
		f.land(done)
		return result.as(f.typeOf(e))
	}
	x := f.expr(e.X)
	x = f.conversion(f.binary(x, e.Op, f.rightOperand(e.Op, e.Y)), f.typeOf(e))
	if nested(x.code, deepestOperation) {
		return f.save(x)
	}
	return x
}

// deepestOperation bounds chains of operators, whose cost in yaegi is quadratic.
const deepestOperation = 32

// nested reports whether e starts with that many operators.
func nested(e *ir.Expr, depth int) bool {
	for ; depth > 0 && e.Op == ir.Binary; depth-- {
		e = e.Args[0]
	}
	return depth == 0
}

func (f *function) rightOperand(op token.Token, e ast.Expr) operand {
	if op != token.SHL && op != token.SHR {
		return f.expr(e)
	}
	if c := f.pkg.Info.Types[e].Value; c != nil {
		return f.constant(constant.ToInt(c), types.Typ[types.Uint64])
	}
	count := f.expr(e)
	if !hasInfo(count.typ, types.IsUnsigned) {
		count = f.save(count)
		f.failUnless(f.binary(count, token.GEQ, f.number(0, count.typ)), "negative shift amount")
	}
	return f.conversion(count, types.Typ[types.Uint64])
}

func (f *function) failUnless(cond operand, cause string) {
	ok := f.newLabel()
	f.jumpIf(cond, true, ok)
	f.callRuntime(rt.Fail, f.value(cause))
	f.land(ok)
}

func (f *function) checkNotNil(x operand) {
	f.failUnless(f.binary(x, token.NEQ, nilOperand), "invalid memory address or nil pointer dereference")
}

func (f *function) binary(x operand, op token.Token, y operand) operand {
	if op == token.EQL || op == token.NEQ {
		x, y = f.comparable(x, y)
	}
	result := f.apply(ir.Binary, x.typ, x, y)
	if result.code.Token = op; result.code.IsComparison() {
		result.typ, result.code.Type = boolType, f.repr(boolType)
	}
	return result
}

// comparable converts the operands of == to one type.
func (f *function) comparable(x, y operand) (operand, operand) {
	if x.isNil() {
		x, y = y, x
	}
	if y.isNil() {
		return x, f.zero(x.typ)
	}
	t := x.typ
	switch {
	case types.IsInterface(x.typ) && types.IsInterface(y.typ) && f.repr(x.typ) != f.repr(y.typ):
		t = anyType
	case types.IsInterface(y.typ) || !types.AssignableTo(y.typ, x.typ):
		t = y.typ
	}
	return f.convert(x, t), f.convert(y, t)
}
