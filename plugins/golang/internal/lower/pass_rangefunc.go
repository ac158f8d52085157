package lower

// This pass makes the body of a range over a function a yield function. To leave the
// loop, the body stores the number of a way out and returns false; the enclosing
// function then takes that way.

import (
	"go/ast"
	"go/token"
	"go/types"
)

// yieldBody is the state of a loop body that is being lowered as a function.
type yieldBody struct {
	exit  *types.Var // hidden: 0 while the loop runs, 1 after a break, 2+i for exits[i]
	exits []func(outer *function)
	more  operand // the yield function's result
}

func (f *function) isRangeFunc(s *ast.RangeStmt) bool { return is[*types.Signature](f.typeOf(s.X)) }

func (f *function) rangeFunc(s *ast.RangeStmt, label string, iterator operand, sig *types.Signature) {
	body := &yieldBody{exit: f.hidden(f.zero(intType))}
	f.usage[body.exit] = usage{mutated: true, captured: true}
	f.declare(body.exit, f.zero(intType))
	exit := f.lookup(body.exit)

	yieldSig := sig.Params().At(0).Type().Underlying().(*types.Signature)
	yield := f.closure(f.name+"-range", yieldSig, func(inner *function) {
		params, results := inner.open(yieldSig)
		body.more = results[0]
		inner.yield, inner.results, inner.defers, inner.deferrer = body, f.results, f.defers, f.deferrer
		inner.prepareLabels(s.Body)
		inner.at(s)
		inner.failUnless(inner.binary(inner.lookup(body.exit), token.EQL, f.number(0, intType)),
			"range function continued iteration after function for loop body returned false")
		inner.setRangeVars(s, params...)

		t := target{label, inner.newLabel(), inner.newLabel()}
		inner.noteLoop(s, func() { inner.within(t, func() { inner.block(s.Body.List) }) })
		inner.land(t.restart)
		inner.store(body.more, f.conversion(f.truth(true), body.more.typ))
		inner.emitReturn()
		inner.land(t.exit)
		inner.stopYield(1)
	})
	f.invoke(f.withArguments(callee{value: iterator}, []operand{yield}, false))
	for i, take := range body.exits {
		next := f.newLabel()
		f.jumpIf(f.binary(exit, token.EQL, f.number(2+i, intType)), false, next)
		take(f)
		f.land(next)
	}
}

// exitYield leaves a loop's body, and has the enclosing function go on with take.
func (f *function) exitYield(take func(outer *function)) {
	f.stopYield(2 + len(f.yield.exits))
	f.yield.exits = append(f.yield.exits, take)
}

func (f *function) stopYield(exit int) {
	f.store(f.lookup(f.yield.exit), f.number(exit, intType))
	f.store(f.yield.more, f.zero(f.yield.more.typ))
	f.emitReturn()
}
