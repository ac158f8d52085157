package ir

import (
	"go/token"
	"reflect"
	"slices"
)

// Op says what an expression computes.
type Op uint8

// The operations. In the comments x, y and z are the Args.
const (
	Var       Op = iota // a local variable, known by the address of its Expr
	Const               // Value
	Zero                // the zero value
	Deref               // *x
	Addr                // &x; the address of a Var does not outlive the call that it is passed to
	Field               // field Indexes[0] of the struct x
	Index               // x[y] of an array, slice or string
	Entry               // x[y] of a map
	Slice               // x[low:high:max] of a slice, string or pointer to an array; a bound may be nil
	Unary               // Token x
	Binary              // x Token y, of one type, but that a shift count is a uint64; never && or ||
	Convert             // x as another type; from an interface, x holds that very type
	Literal             // a struct, array or slice with the Args at Indexes
	New                 // a pointer to a new copy of x
	Make                // make with the Args, which are ints
	Len                 // len(x), not of an array
	Cap                 // cap(x), not of an array
	Append              // append(x, y, z)
	AppendAll           // append(x, y...), where y may be a string
	Copy                // copy(x, y)
	Min                 // min(x, y)
	Max                 // max(x, y)
	Real                // real(x)
	Imag                // imag(x)
	Complex             // complex(x, y)
	Closure             // Func as a value, with the Args as its captures
)

// Expr is an expression. It changes no variable of its function, and calls nothing.
type Expr struct {
	// Op says which other fields are used.
	Op Op
	// Token is the operator of a Unary or Binary.
	Token token.Token
	// Type is the type of the result.
	Type reflect.Type
	// Args are the operands.
	Args []*Expr
	// Indexes belong to a Field or Literal.
	Indexes []int
	// Value is that of a Const.
	Value reflect.Value
	// Func is that of a Closure.
	Func *Func
}

// Apply returns the expression op(args), of type t.
func Apply(op Op, t reflect.Type, args ...*Expr) *Expr { return &Expr{Op: op, Type: t, Args: args} }

// Constant returns an expression with the value v.
func Constant(v reflect.Value) *Expr { return &Expr{Op: Const, Type: v.Type(), Value: v} }

// Walk visits the expression and all of its parts. The expression may be nil.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Rewrite returns e with each part replaced by what replace returns for it, innermost
// first. It changes no Expr, and copies only those that have a replaced part.
func (e *Expr) Rewrite(replace func(*Expr) *Expr) *Expr {
	if e == nil {
		return nil
	}
	if args := rewriteAll(e.Args, replace); !slices.Equal(args, e.Args) {
		changed := *e
		changed.Args, e = args, &changed
	}
	return replace(e)
}

func rewriteAll(list []*Expr, replace func(*Expr) *Expr) []*Expr {
	copied := false
	for i, e := range list {
		if r := e.Rewrite(replace); r != e {
			if !copied {
				list, copied = slices.Clone(list), true
			}
			list[i] = r
		}
	}
	return list
}

// Whole returns what e is a field of, at any depth, or else e.
func (e *Expr) Whole() *Expr {
	for e.Op == Field {
		e = e.Args[0]
	}
	return e
}

// Root returns what e is a field or array element of, at any depth, or else e.
func (e *Expr) Root() *Expr {
	for e.Op == Field || e.Op == Index && e.Args[0].Type.Kind() == reflect.Array {
		e = e.Args[0]
	}
	return e
}

// IsComparison reports whether e is a Binary that compares.
func (e *Expr) IsComparison() bool {
	return e.Op == Binary && e.Token.Precedence() == token.EQL.Precedence()
}

// LiteralLen returns the length of a Literal of a slice.
func (e *Expr) LiteralLen() (n int) {
	for _, i := range e.Indexes {
		n = max(n, i+1)
	}
	return n
}

// PartType returns the type of field or element i of a struct, array or slice, and where that part starts.
func PartType(t reflect.Type, i int) (part reflect.Type, offset uintptr) {
	if t.Kind() == reflect.Struct {
		f := t.Field(i)
		return f.Type, f.Offset
	}
	return t.Elem(), uintptr(i) * t.Elem().Size()
}

// IsUnsigned reports whether t is an unsigned integer.
func IsUnsigned(t reflect.Type) bool { return reflect.Uint <= t.Kind() && t.Kind() <= reflect.Uintptr }

// IsInteger reports whether t is an integer.
func IsInteger(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr }
