package compile

import (
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

const (
	// maxInlined is the most statements and expressions in a function that is inlined.
	maxInlined = 150
	// inlineBudget is the most that are inlined in one function.
	inlineBudget = 3000
	// maxInlineDepth is the most inlined calls that are inside each other.
	maxInlineDepth = 4
)

// reach starts a statement that has this Site.
func (c *compiler) reach(site int32) {
	if c.line, c.site = site, site; len(c.callers) == 0 {
		return
	}
	if c.sites[site] == 0 {
		c.fn.inlined = append(c.fn.inlined, c.stack())
		c.sites[site] = int32(-len(c.fn.inlined))
	}
	c.site = c.sites[site]
}

// stack returns the author's sites that lead to the statement being compiled.
func (s *scope) stack() []int32 {
	if s.line == 0 {
		return s.callers
	}
	return append([]int32{s.line}, s.callers...)
}

// inlineCost returns the size of a function, or more than the budget if it has to be called.
func (c *compiler) inlineCost(fn *function) (cost int) {
	const never = inlineBudget + 1
	if fn.interpreted.IsValid() || fn.Cells != nil || fn.Defers != nil || fn.Deferrer != nil || len(fn.Body) > maxInlined {
		return never
	}
	for s, depth := c.scope, 1; s != nil; s, depth = s.outer, depth+1 {
		if s.source == fn.Func || depth > maxInlineDepth {
			return never
		}
	}
	for i := range fn.Body {
		s := &fn.Body[i]
		s.Walk(func(e *ir.Expr) {
			if cost++; e.Op == ir.Var {
				cost += int(words(e.Type) / maxWords) // the caller's frame grows by this
			}
		})
		// Recover looks through a wrapper, so it must not find another function's calls there.
		if cost++; cost > maxInlined || c.fn.Wrapper && s.Kind == ir.Call {
			return never
		}
	}
	return cost
}

// inline compiles a call as a copy of the function's body, and reports false if it has to be a call.
func (c *compiler) inline(fn *function, s *ir.Stmt) bool {
	cost := c.inlineCost(fn)
	if cost > c.budget {
		return false
	}
	c.budget -= cost
	inner, changed := newScope(fn.Func, c.scope), map[*ir.Expr]bool{}
	inner.callers = c.stack()
	for i := range fn.Body {
		fn.Body[i].Changes(func(v *ir.Expr) { changed[v] = true })
	}
	// A parameter that does not change can stay where the caller has it.
	for i, p := range fn.Params {
		if changed[p] {
			inner.vars[p] = c.temp(p.Type)
			c.into(inner.vars[p], s.Args[i])
		} else {
			inner.vars[p] = c.value(s.Args[i])
		}
	}
	for i, to := range s.To {
		if !slices.ContainsFunc(s.Args, func(arg *ir.Expr) bool { return c.reads(arg, c.value(to), to.Type) }) {
			inner.vars[fn.Results[i]] = c.value(to)
		}
	}
	declare := func(e *ir.Expr) {
		if _, ok := inner.vars[e]; !ok && e.Op == ir.Var {
			inner.vars[e] = c.temp(e.Type)
		}
	}
	for _, r := range fn.Results {
		declare(r)
	}
	for i := range fn.Body {
		fn.Body[i].Walk(declare)
	}

	c.scope = inner
	c.body()
	c.scope = inner.outer
	c.reach(c.line)
	if len(inner.returns) == 1 {
		c.block = inner.returns[0]
	} else {
		c.start(c.newBlock())
		for _, b := range inner.returns {
			b.next = c.block
		}
	}
	for i, to := range s.To {
		c.move(to.Type, c.value(to), inner.vars[fn.Results[i]])
	}
	return true
}
