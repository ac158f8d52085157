package optimise

import (
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// Sizes count statements and expressions.
const (
	// maxInlined is the size of the largest function that is inlined.
	maxInlined = 150
	// maxInlinedClosure is the same for a closure. It usually has one caller, and its variables then need no allocation.
	maxInlinedClosure = 600
	// inlineBudget is the most that is inlined in one function.
	inlineBudget = 3000
	// maxInlineDepth is the most inlined calls that are inside each other.
	maxInlineDepth = 6
)

// inlineCalls replaces the calls of small functions with their bodies, and reports whether there were any.
func (o *optimiser) inlineCalls(depth int) (inlined bool) {
	body := o.Stmts
	o.Stmts = make([]ir.Stmt, 0, len(body))
	for _, s := range body {
		if s.Kind == ir.Call && s.X.Op == ir.Closure && (s.X.Func != o.fn || depth == 0) && o.spend(s.X.Func) {
			o.inline(s)
			inlined = true
		} else {
			o.Stmts = append(o.Stmts, s)
		}
	}
	return inlined
}

// spend takes a function's size from the budget, and reports false if it cannot be inlined.
func (o *optimiser) spend(fn *ir.Func) bool {
	if o.sizes[fn] == 0 {
		o.sizes[fn] = o.measure(fn)
	}
	if o.sizes[fn] > o.budget {
		return false
	}
	o.budget -= o.sizes[fn]
	return true
}

// measure returns the size of a function, or more than any budget if it has to be called.
func (o *optimiser) measure(fn *ir.Func) (size int) {
	const never = inlineBudget + 1
	limit := maxInlined
	if len(fn.Captures) > 0 {
		limit = maxInlinedClosure
	}
	if !o.mayInline(fn) || fn.Cells != nil || fn.Defers != nil || fn.Deferrer != nil {
		return never
	}
	for i := range fn.Body {
		s := &fn.Body[i]
		s.Walk(func(e *ir.Expr) {
			if size++; e.Op == ir.Var {
				size += int(e.Type.Size() / maxSmall) // the caller's frame grows by this
			}
		})
		// Recover looks through a wrapper, so it must not find another function's calls there.
		if size++; size > limit || o.fn.Wrapper && s.Kind == ir.Call {
			return never
		}
	}
	return size
}

// inline adds a copy of the body of the function that a statement calls.
func (o *optimiser) inline(call ir.Stmt) {
	fn, vars := call.X.Func, o.bind(call)
	rename := func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Var && vars[e] == nil {
			vars[e] = newVariable(e)
		}
		return vars.replace(e)
	}
	base, sites := o.label, map[int32]int32{0: call.Site}
	o.label += highestLabel(fn.Body) + 1
	body, returns := fn.Body, false
	for len(body) > 0 && body[len(body)-1].Kind == ir.Return {
		body = body[:len(body)-1]
	}
	for _, s := range body {
		if _, ok := sites[s.Site]; !ok {
			sites[s.Site] = o.nest(s.Site, call.Site)
		}
		s = s.Rewrite(rename)
		if s.Site = sites[s.Site]; s.Kind == ir.Return {
			s.Kind, s.Label, returns = ir.Goto, o.label, true
		} else if s.Label != 0 {
			s.Label += base
		}
		o.Stmts = append(o.Stmts, s)
	}
	if returns {
		o.Stmts = append(o.Stmts, ir.Stmt{Kind: ir.Mark, Label: o.label, Site: call.Site})
	}
	for i, to := range call.To {
		if result := rename(fn.Results[i]); result != to {
			o.Stmts = append(o.Stmts, setAt(call.Site, to, result))
		}
	}
}

// bind evaluates a call's arguments, and returns what stands for the function's inputs and results.
func (o *optimiser) bind(call ir.Stmt) substitution {
	fn, vars := call.X.Func, substitution{}
	changed, read := map[*ir.Expr]bool{}, map[*ir.Expr]bool{}
	for i := range fn.Body {
		fn.Body[i].Changes(func(v *ir.Expr) { changed[v] = true })
	}
	args := slices.Concat(call.X.Args, call.Args)
	for i, v := range slices.Concat(fn.Captures, fn.Params) {
		if arg := args[i]; !changed[v] && isOperand(arg) && arg.Type == v.Type {
			vars[v], read[arg.Whole()] = arg, true
		} else {
			vars[v] = newVariable(v)
			o.Stmts = append(o.Stmts, setAt(call.Site, vars[v], arg))
		}
	}
	for i, to := range call.To {
		if !read[to] && to.Type == fn.Results[i].Type {
			vars[fn.Results[i]] = to
		}
	}
	return vars
}

// nest returns a Site for one of the author's that is reached through a call at another.
func (o *optimiser) nest(site, caller int32) int32 {
	switch {
	case caller == 0:
		return site
	case caller > 0:
		o.Stacks = append(o.Stacks, []int32{site, caller})
	default:
		o.Stacks = append(o.Stacks, append([]int32{site}, o.Stacks[-1-caller]...))
	}
	return int32(-len(o.Stacks))
}
