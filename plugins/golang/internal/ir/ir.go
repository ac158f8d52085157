// Package ir is the typed form of a plugin: what package lower makes, and what
// packages compile and interpret run.
//
// A function is a flat list of statements with labels and jumps. Types are those
// of package reflect. Calls and conversions are explicit, generic code has been
// expanded, and a variable that can outlive its call is behind a pointer.
package ir

import (
	"go/token"
	"reflect"
)

// Program is a whole plugin.
type Program struct {
	// Funcs holds every function, with each instance of generic code.
	Funcs []*Func
	// Setup initialises the packages, and Init calls the plugin's entry point.
	Setup, Init *Func
}

// Func is a function, a method with its receiver first, or a function literal.
type Func struct {
	// Position is where the author wrote or first used the function.
	Position token.Position
	// Type is the type of the function as a value.
	Type reflect.Type
	// Value, if valid, is a variable that must be set to the function before the program runs.
	Value reflect.Value

	// Params, Captures and Results are variables. Captures are copies of those that a Closure was given.
	Params, Captures, Results []*Expr
	// Cells has, for a result that is shared with other functions, the variable that
	// points to it. The result is allocated on entry, and read after the deferred calls.
	Cells map[*Expr]*Expr
	// Defers, if not nil, is a variable that is set to a new *rt.Defers on entry.
	Defers *Expr
	// Deferrer, if not nil, is a variable that is set on entry to the *rt.Defers whose panic the function may recover.
	Deferrer *Expr

	// Body ends by returning. Each other variable is set where it is first mentioned, before any read.
	Body []Stmt
	// Loops are the author's loops, each before those inside it.
	Loops []Loop
	// Wrapper says that the function only passes a call on, and that recover looks through it.
	Wrapper bool
}

// Inputs returns the variables that are set when the body starts.
func (fn *Func) Inputs() []*Expr {
	inputs := append(append([]*Expr{}, fn.Params...), fn.Captures...)
	for _, r := range fn.Results {
		if cell := fn.Cells[r]; cell != nil {
			inputs = append(inputs, cell)
		}
	}
	for _, v := range []*Expr{fn.Defers, fn.Deferrer} {
		if v != nil {
			inputs = append(inputs, v)
		}
	}
	return inputs
}

// Loop is the statements Body[Start:End]. No jump from outside lands among them.
type Loop struct {
	// Start and End are indexes in the function's body.
	Start, End int
	// Position is that of the word for.
	Position token.Position
}

// Kind says what a statement does.
type Kind uint8

// The kinds of statement. The elements of To are variables, except in an Assign.
const (
	Assign Kind = iota // To[0] = X
	Lookup             // To[0], To[1] = X, an Entry
	Delete             // delete X, an Entry, from its map
	Call               // To = X(Args); variadic arguments are in a slice, and To may be empty
	Mark               // Label is here
	Goto               // go to Label
	If                 // go to Label if X == Want
	Return             // leave, with the results as they are
)

// Label is a place to jump to, unique in its function. Zero is no label.
type Label int

// Stmt is a statement.
type Stmt struct {
	// Kind says which other fields are used.
	Kind Kind
	// Want is the value of X for which an If jumps.
	Want bool
	// Site is the number that the rt.Machine gave the author's line, or 0 in code that is not the author's.
	Site int32
	// Label is that of a Mark, Goto or If.
	Label Label
	// X is the main operand.
	X *Expr
	// To is what is assigned, and Args are the arguments of a Call.
	To, Args []*Expr
	// Method, if not empty, says that all X does is to call this method of Args[0], an interface.
	Method string
	// Channel, if not empty, says what a Call does with a channel, such as "sends on a channel".
	Channel string
}

// Set returns the statement to = x.
func Set(to, x *Expr) Stmt { return Stmt{Kind: Assign, To: []*Expr{to}, X: x} }

// Walk visits each expression in the statement, and all of their parts.
func (s *Stmt) Walk(visit func(*Expr)) {
	s.X.Walk(visit)
	for _, e := range s.To {
		e.Walk(visit)
	}
	for _, e := range s.Args {
		e.Walk(visit)
	}
}

// Rewrite returns the statement with each of its expressions rewritten.
func (s Stmt) Rewrite(replace func(*Expr) *Expr) Stmt {
	update := s.IsUpdate()
	s.X, s.To, s.Args = s.X.Rewrite(replace), rewriteAll(s.To, replace), rewriteAll(s.Args, replace)
	if update {
		s.To = s.X.Args[:1:1]
	}
	return s
}

// IsUpdate reports whether the statement is x op= y, which has one Expr for both uses of x.
func (s *Stmt) IsUpdate() bool { return s.Kind == Assign && s.X.Op == Binary && s.X.Args[0] == s.To[0] }

// Changes visits each variable that the statement assigns, in whole or in part, or takes the address of.
func (s *Stmt) Changes(visit func(v *Expr)) {
	change := func(place *Expr) {
		if root := place.Root(); root.Op == Var {
			visit(root)
		}
	}
	for _, e := range s.To {
		change(e)
	}
	s.Walk(func(e *Expr) {
		if e.Op == Addr {
			change(e.Args[0])
		}
	})
}
