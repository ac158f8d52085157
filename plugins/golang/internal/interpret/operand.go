package interpret

import (
	"reflect"
	"strings"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// operand is an expression as source. Whatever in it can panic has already been emitted.
type operand struct {
	text  string
	typ   reflect.Type
	shape shape
	// constant says that the text is a symbol.
	constant bool
	// pointer is p, if the text is (*p).
	pointer string
}

// shape says where an operand's text needs parentheses.
type shape int

const (
	atom       shape = iota // a name
	postfix                 // an index, field or dereference
	computed                // a call, conversion or literal
	operator                // a unary or binary operation
	comparison              // an operation that can be an if's condition
)

// nested returns the text to use inside another expression.
func (x operand) nested() string {
	if x.shape >= operator || strings.HasSuffix(x.text, "}") { // a literal could pass for an if's block
		return "(" + x.text + ")"
	}
	return x.text
}

func list(xs []operand) string {
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = x.text
	}
	return strings.Join(texts, ", ")
}

func indirect(p operand) operand {
	return operand{text: "(*" + p.text + ")", typ: p.typ.Elem(), shape: postfix, pointer: p.text}
}

// apply returns a call of a function that has no effects.
func apply(fn string, result reflect.Type, args ...operand) operand {
	return operand{text: fn + "(" + list(args) + ")", typ: result, shape: computed}
}

// compute returns the result of a native function that is made for these arguments.
func (f *function) compute(purpose any, result reflect.Type, body func([]reflect.Value) reflect.Value, args ...operand) operand {
	in := make([]reflect.Type, len(args))
	for i, x := range args {
		in[i] = x.typ
	}
	fn := f.helper(purpose, in, []reflect.Type{result}, func(in []reflect.Value) []reflect.Value { return []reflect.Value{body(in)} })
	return f.save(apply(fn, result, args...))
}

// copyAs evaluates x into a new temporary of a type that it is assignable to.
func (f *function) copyAs(t reflect.Type, x operand) operand {
	v := f.temp(t)
	f.store(v, x)
	return v
}

// save evaluates x now, and returns it as a name.
func (f *function) save(x operand) operand {
	if x.shape == atom {
		return x
	}
	return f.copyAs(x.typ, x)
}

// variable is save, but returns nothing that yaegi would take for a constant.
func (f *function) variable(x operand) operand {
	if x.constant {
		return f.copyAs(x.typ, x)
	}
	return f.save(x)
}

func (f *function) exprs(es []*ir.Expr) []operand {
	xs := make([]operand, len(es))
	for i, e := range es {
		xs[i] = f.expr(e)
	}
	return xs
}

func (f *function) saved(es []*ir.Expr) []operand {
	xs := make([]operand, len(es))
	for i, e := range es {
		xs[i] = f.save(f.expr(e))
	}
	return xs
}
