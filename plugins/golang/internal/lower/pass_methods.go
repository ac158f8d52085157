package lower

// This pass makes each method a function that takes its receiver first, and spells
// out the embedded fields, & and * that a selector implies.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

func withReceiver(receiver types.Type, sig *types.Signature) *types.Signature {
	return signature(slices.Insert(typesOf(sig.Params()), 0, receiver), typesOf(sig.Results()), sig.Variadic())
}

func (f *function) isMethodValue(e *ast.SelectorExpr) bool {
	sel := f.pkg.Info.Selections[e]
	return sel != nil && sel.Kind() == types.MethodVal
}

// lookupMethod finds the method of t that has m's name. That is not m itself if m belongs to a constraint.
func lookupMethod(t types.Type, m *types.Func) (found *types.Func, embedded []int) {
	obj, index, _ := types.LookupFieldOrMethod(t, true, m.Pkg(), m.Name())
	return obj.(*types.Func), index[:len(index)-1]
}

func withoutPointer(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// method returns the function and the receiver for calling x.m.
func (f *function) method(x operand, m *types.Func) (callee, operand) {
	m, embedded := lookupMethod(x.typ, m)
	for _, i := range embedded {
		if f.isCompiledType(withoutPointer(x.typ)) {
			break // reflect promotes its methods
		}
		x = f.field(x, i)
	}
	base := withoutPointer(x.typ)
	switch {
	case types.IsInterface(base):
		sig := withReceiver(x.typ, m.Signature())
		fn := f.shared(f.typeKey("dispatch "+m.Id(), sig), func() reflect.Value { return f.machine.Dispatcher(m.Id(), f.repr(sig)) })
		return callee{value: operand{code: fn, typ: sig, fixed: true}, method: m.Id(), reports: reports(m)}, x
	case f.isCompiledType(base):
		if _, ok := f.repr(x.typ).MethodByName(m.Name()); !ok {
			x = address(x)
		}
		found, _ := f.repr(x.typ).MethodByName(m.Name())
		return f.compiled(m, withReceiver(x.typ, m.Signature()), found.Func), x
	}
	switch pointer := is[*types.Pointer](m.Signature().Recv().Type()); {
	case pointer && !is[*types.Pointer](x.typ):
		x = address(x)
	case !pointer && is[*types.Pointer](x.typ):
		x = deref(x)
	}
	return calleeOf(f.declaredMethod(base, m), withReceiver(x.typ, m.Signature())), x
}

// declaredMethod returns a method that is declared on the named type t.
func (l *lowerer) declaredMethod(t types.Type, m *types.Func) *ir.Func {
	named := types.Unalias(l.sourceType(t)).(*types.Named)
	m, _ = lookupMethod(named, m)
	return l.instance(m.Origin(), slices.Collect(named.TypeArgs().Types()))
}

// methodFunc returns the method expression t.m.
func (l *lowerer) methodFunc(t types.Type, m *types.Func) *ir.Func {
	m, embedded := lookupMethod(t, m)
	if len(embedded) == 0 && !types.IsInterface(t) && !l.isCompiled(m.Pkg()) && types.Identical(t, m.Signature().Recv().Type()) {
		return l.declaredMethod(withoutPointer(t), m)
	}
	key := l.typeKey("wrapper "+m.Id(), t)
	if l.funcs[key] == nil {
		sig := withReceiver(t, m.Signature())
		l.funcs[key] = l.newFunc(sig)
		l.later(func() {
			f := l.newFunction(l.funcs[key], nil, nil)
			f.fn.Wrapper = true
			args, results := f.open(sig)
			if len(embedded) == 0 && is[*types.Pointer](t) && !is[*types.Pointer](m.Signature().Recv().Type()) {
				f.checkReceiver(args[0], m)
			}
			var c callee
			c, args[0] = f.method(args[0], m)
			f.forward(c, args, results)
			f.emitReturn()
		})
	}
	return l.funcs[key]
}

// checkReceiver panics if the pointer that a value method is reached through is nil.
func (f *function) checkReceiver(pointer operand, m *types.Func) {
	ok := f.newLabel()
	f.jumpIf(f.binary(pointer, token.NEQ, nilOperand), true, ok)
	owner := types.Unalias(elemOf(pointer.typ)).(*types.Named).Obj().Name()
	f.callRuntime(rt.FailNilReceiver, f.value(m.Pkg().Name()), f.value(owner), f.value(m.Name()))
	f.land(ok)
}

// proxiedFunc returns the method t.m as a function whose receiver is in an empty interface, without a Box.
func (l *lowerer) proxiedFunc(t types.Type, m *types.Func) *ir.Func {
	sig := withReceiver(anyType, m.Signature())
	f := l.newFunction(l.newFunc(sig), nil, nil)
	args, results := f.open(sig)
	args[0] = f.conversion(args[0], t)
	f.forward(calleeOf(l.methodFunc(t, m), withReceiver(t, m.Signature())), args, results)
	f.emitReturn()
	return f.fn
}

// methodValue returns x.m as a function that holds a copy of its receiver.
func (f *function) methodValue(e *ast.SelectorExpr, m *types.Func) operand {
	c, receiver := f.method(f.expr(e.X), m)
	if c.method != "" {
		receiver = f.save(receiver)
		f.checkNotNil(receiver)
	}
	sig := f.typeOf(e).(*types.Signature)
	return f.save(f.wrapper(sig, []operand{receiver}, func(inner *function, held []operand) {
		args, results := inner.open(sig)
		inner.forward(c, append(held, args...), results)
	}))
}
