package interpret

import (
	"cmp"
	"fmt"
	"go/token"
	"reflect"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

func (f *function) expr(e *ir.Expr) operand {
	switch e.Op {
	case ir.Var:
		if _, ok := f.vars[e]; !ok {
			f.vars[e] = f.declare(e.Type)
		}
		return f.vars[e]
	case ir.Const:
		return operand{text: f.symbol(e, func() reflect.Value { return e.Value }), typ: e.Type, constant: true}
	case ir.Zero:
		return operand{text: f.zero(e.Type), typ: e.Type}
	case ir.Deref:
		return indirect(f.notNil(e.Args[0]))
	case ir.Addr:
		return address(f.expr(e.Args[0]))
	case ir.Field:
		return f.field(e)
	case ir.Index:
		return f.index(e)
	case ir.Entry:
		args := f.saved(e.Args)
		return operand{text: args[0].text + "[" + args[1].text + "]", typ: e.Type, shape: postfix}
	case ir.Slice:
		return f.slice(e)
	case ir.Unary:
		return operand{text: e.Token.String() + f.variable(f.expr(e.Args[0])).text, typ: e.Type, shape: operator}
	case ir.Binary:
		return f.binary(e)
	case ir.Convert:
		return f.convert(f.expr(e.Args[0]), e.Type)
	case ir.Literal:
		return f.literal(e)
	case ir.Closure:
		return f.closure(e)
	}
	return f.builtin(e)
}

func (f *function) binary(e *ir.Expr) operand {
	left, right := e.Args[0], e.Args[1]
	if left.Op == ir.Zero && e.IsComparison() && (e.Token == token.EQL || e.Token == token.NEQ) {
		left, right = right, left
	}
	x, y := f.expr(left), f.expr(right)
	switch kind := right.Type.Kind(); {
	case right.Op == ir.Zero && kind >= reflect.Chan && kind <= reflect.Slice:
		y = operand{text: "nil", constant: true}
	case e.Token == token.SHL || e.Token == token.SHR:
		y = f.save(y) // yaegi would give it the type of the result
	}
	if x.constant && y.constant {
		x = f.variable(x)
	}
	result := operand{text: x.nested() + " " + e.Token.String() + " " + y.nested(), typ: e.Type, shape: operator}
	if e.IsComparison() {
		result.shape = comparison
	} else if (e.Token == token.QUO || e.Token == token.REM) && ir.IsInteger(e.Type) {
		return f.save(result)
	}
	return result
}

func (f *function) convert(x operand, t reflect.Type) operand {
	switch {
	case x.typ == t:
		return x
	case x.typ.Kind() == reflect.Interface:
		return f.compute("convert", t, func(in []reflect.Value) reflect.Value {
			if in[0].IsNil() {
				return reflect.Zero(t)
			}
			return in[0].Elem()
		}, x)
	case t.Kind() == reflect.Interface:
		return f.copyAs(t, x)
	case x.typ.Kind() == reflect.Slice && t.Kind() != reflect.Slice && t.Kind() != reflect.String:
		array := t
		if x = f.variable(x); t.Kind() == reflect.Pointer {
			array = t.Elem()
		}
		f.emit("%s(len(%s), %s)", f.native("array", rt.CheckArray), x.text, f.constant(array.Len()))
	case x.constant:
		x = f.variable(x)
	}
	return apply(f.spell(t), t, x)
}

func (f *function) literal(e *ir.Expr) operand {
	parts := make([]string, len(e.Args))
	for i, x := range f.exprs(e.Args) {
		key := strconv.Itoa(e.Indexes[i])
		if e.Type.Kind() == reflect.Struct {
			key = e.Type.Field(e.Indexes[i]).Name
		}
		parts[i] = key + ": " + x.text
	}
	return operand{text: f.spell(e.Type) + "{" + strings.Join(parts, ", ") + "}", typ: e.Type, shape: computed}
}

func (f *function) closure(e *ir.Expr) operand {
	fn, program := e.Func, f.program
	if len(e.Args) == 0 {
		return operand{text: f.symbol(fn, func() reflect.Value { return program.Closure(fn, nil) }), typ: e.Type, constant: true}
	}
	return f.compute([2]any{"closure", fn}, e.Type, func(in []reflect.Value) reflect.Value { return program.Closure(fn, in) }, f.exprs(e.Args)...)
}

func (f *function) builtin(e *ir.Expr) operand {
	t := e.Type
	switch e.Op {
	case ir.New:
		p := f.save(operand{text: "new(" + f.spell(t.Elem()) + ")", typ: t, shape: computed})
		if e.Args[0].Op != ir.Zero {
			f.store(indirect(p), f.expr(e.Args[0]))
		}
		return p
	case ir.Make:
		made := t
		if t.Kind() == reflect.Chan {
			made = reflect.ChanOf(reflect.BothDir, t.Elem())
		}
		return f.convert(f.save(apply("make", made, append([]operand{{text: f.spell(made)}}, f.exprs(e.Args)...)...)), t)
	case ir.Len:
		return apply("len", t, f.variable(f.expr(e.Args[0])))
	case ir.Cap:
		return apply("cap", t, f.variable(f.expr(e.Args[0])))
	case ir.Append:
		args := f.saved(e.Args)              // yaegi reads each element after storing those before it
		if len(args) == 2 && t.Elem() == t { // it would spread the element
			args[1].text = f.spell(t) + "{0: " + args[1].text + "}..."
		}
		return f.save(apply("append", t, args...))
	case ir.AppendAll:
		args := f.saved(e.Args)
		args[1].text = f.convert(args[1], t).text + "..."
		return f.save(apply("append", t, args...))
	}
	op := e.Op
	return f.compute(op, t, func(in []reflect.Value) reflect.Value { return evaluate(op, in).Convert(t) }, f.exprs(e.Args)...)
}

// evaluate computes one of the built-in functions that yaegi lacks or mistypes.
func evaluate(op ir.Op, in []reflect.Value) reflect.Value {
	switch x := in[0]; {
	case op == ir.Copy:
		return reflect.ValueOf(reflect.Copy(x, in[1]))
	case op == ir.Real:
		return reflect.ValueOf(real(x.Complex()))
	case op == ir.Imag:
		return reflect.ValueOf(imag(x.Complex()))
	case op == ir.Complex:
		return reflect.ValueOf(complex(x.Float(), in[1].Float()))
	case op != ir.Min && op != ir.Max:
		panic(fmt.Sprint("unknown operation ", op))
	case x.CanInt():
		return extreme(op, x.Int(), in[1].Int())
	case x.CanUint():
		return extreme(op, x.Uint(), in[1].Uint())
	case x.CanFloat():
		return extreme(op, x.Float(), in[1].Float())
	}
	return extreme(op, in[0].String(), in[1].String())
}

func extreme[T cmp.Ordered](op ir.Op, x, y T) reflect.Value {
	if op == ir.Min {
		return reflect.ValueOf(min(x, y))
	}
	return reflect.ValueOf(max(x, y))
}
