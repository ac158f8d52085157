package optimise

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// span is the statements from first to last.
type span struct{ first, last int }

// ShareVariables returns a body of fn in which variables of one type that are never
// needed at once are the same variable. A call costs more for each that its function has.
func ShareVariables(fn *ir.Func, body []ir.Stmt) []ir.Stmt {
	names := substitution{}
	for _, v := range append(fn.Inputs(), fn.Results...) {
		names[v] = v
	}
	lives, idle, ending := lifetimes(body), map[reflect.Type][]*ir.Expr{}, map[int][]*ir.Expr{}
	rename := func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Var && names[e] == nil {
			names[e] = e
			if free := idle[e.Type]; len(free) > 0 {
				names[e], idle[e.Type] = free[len(free)-1], free[:len(free)-1]
			}
			ending[lives[e].last] = append(ending[lives[e].last], names[e])
		}
		return names.replace(e)
	}
	shared := make([]ir.Stmt, len(body))
	for i, s := range body {
		shared[i] = s.Rewrite(rename)
		for _, v := range ending[i] {
			idle[v.Type] = append(idle[v.Type], v)
		}
	}
	return shared
}

// lifetimes returns where each variable is needed: from its first mention to its
// last, or to the end of a loop that it is used in and was set before.
func lifetimes(body []ir.Stmt) map[*ir.Expr]span {
	ends, lives := loopEnds(body), map[*ir.Expr]span{}
	var loops []span // those around the statement, outermost first
	for i := range body {
		for len(loops) > 0 && loops[len(loops)-1].last < i {
			loops = loops[:len(loops)-1]
		}
		if ends[i] > 0 {
			loops = append(loops, span{i, ends[i]})
		}
		body[i].Walk(func(e *ir.Expr) {
			if e.Op != ir.Var {
				return
			}
			life, ok := lives[e]
			if !ok {
				life.first = i
			}
			life.last = i
			for j := len(loops) - 1; j >= 0 && loops[j].first > life.first; j-- {
				life.last = loops[j].last
			}
			lives[e] = life
		})
	}
	return lives
}

// loopEnds returns, for each statement that a later one jumps back to, the index at
// which that loop ends. Loops made with goto can overlap, and are extended until they nest.
func loopEnds(body []ir.Stmt) []int {
	ends, marks := make([]int, len(body)), map[ir.Label]int{}
	for i := range body {
		if s := &body[i]; s.Kind == ir.Mark {
			marks[s.Label] = i
		} else if start, ok := marks[s.Label]; ok {
			ends[start] = i
		}
	}
	for start := len(ends) - 1; start >= 0; start-- {
		for i := start + 1; i <= ends[start]; i = max(i, ends[i]) + 1 {
			ends[start] = max(ends[start], ends[i])
		}
	}
	return ends
}
