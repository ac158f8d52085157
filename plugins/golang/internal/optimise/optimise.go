// Package optimise rewrites a function of the typed form so that it makes fewer
// calls, copies and allocations. What it prints and where it panics stay the same.
//
// The passes rest on one fact: a variable that only one statement sets has the same
// value wherever it is read, until that statement runs again.
package optimise

import (
	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// Body is the statements of an optimised function. Unlike those of an ir.Func,
// they may call a Closure that has captures without making it a value.
type Body struct {
	// Stmts have a negative Site where they come from another function.
	Stmts []ir.Stmt
	// Stacks has, for the Site -1-i, the author's sites that it stands for, innermost first.
	Stacks [][]int32
}

// optimiser is the work on one function.
type optimiser struct {
	Body
	fn        *ir.Func
	mayInline func(*ir.Func) bool
	sizes     map[*ir.Func]int // of the functions that it calls
	budget    int              // how much more may be inlined
	label     ir.Label         // the highest so far
}

// Func optimises a function, and leaves the function itself as it is. It inlines only those that pass the test.
func Func(fn *ir.Func, mayInline func(*ir.Func) bool) Body {
	o := &optimiser{
		Body: Body{Stmts: fn.Body}, fn: fn, mayInline: mayInline, sizes: map[*ir.Func]int{}, budget: inlineBudget, label: highestLabel(fn.Body),
	}
	o.propagate()
	for depth := 0; depth < maxInlineDepth && o.inlineCalls(depth); depth++ {
		o.propagate()
	}
	o.removeUnused()
	o.avoidAllocations()
	o.Stmts = ShareVariables(fn, o.Stmts)
	return o.Body
}

func highestLabel(body []ir.Stmt) (label ir.Label) {
	for i := range body {
		label = max(label, body[i].Label)
	}
	return label
}

// usage is how often a body sets and mentions a variable.
type usage struct{ sets, mentions int }

// survey returns the usage of each variable. An input counts as set on entry, and a result as set and read again.
func (o *optimiser) survey() map[*ir.Expr]usage {
	uses := map[*ir.Expr]usage{}
	add := func(v *ir.Expr, sets, mentions int) {
		use := uses[v]
		uses[v] = usage{use.sets + sets, use.mentions + mentions}
	}
	for _, v := range o.fn.Inputs() {
		add(v, 1, 1)
	}
	for _, v := range o.fn.Results {
		add(v, 2, 2)
	}
	for i := range o.Stmts {
		o.Stmts[i].Changes(func(v *ir.Expr) { add(v, 1, 0) })
		o.Stmts[i].Walk(func(e *ir.Expr) {
			if e.Op == ir.Var {
				add(e, 0, 1)
			}
		})
	}
	return uses
}

// substitution replaces variables with expressions.
type substitution map[*ir.Expr]*ir.Expr

// replace is for Rewrite.
func (s substitution) replace(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.Var && s[e] != nil:
		return s[e]
	case e.Op == ir.Deref && e.Args[0].Op == ir.Addr && e.Args[0].Args[0].Type == e.Type:
		return e.Args[0].Args[0]
	}
	return e
}

// setsVariable reports whether a statement assigns a whole variable.
func setsVariable(s *ir.Stmt) bool { return s.Kind == ir.Assign && s.To[0].Op == ir.Var }

func newVariable(like *ir.Expr) *ir.Expr { return ir.Apply(ir.Var, like.Type) }

// setAt returns to = x, at a site.
func setAt(site int32, to, x *ir.Expr) ir.Stmt {
	s := ir.Set(to, x)
	s.Site = site
	return s
}
