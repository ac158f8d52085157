package interpret

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/compile"
	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// SlowLoop is a loop that yaegi runs.
type SlowLoop struct {
	// Position is that of the word for.
	Position token.Position
	// Reason says why, such as "it sends on a channel".
	Reason string
}

// String returns "FILE:LINE:COLUMN: REASON".
func (l SlowLoop) String() string { return fmt.Sprintf("%s: %s", l.Position, l.Reason) }

// maxLoopVars is the most parameters and results that a loop may need. Reflect allows 128.
const maxLoopVars = 120

// Split returns the functions that are left to yaegi: those that start the plugin,
// and those with a statement that package compile declines. Each of their loops that
// can be compiled becomes a function of its own, and the others are returned too, in the order of the source.
func Split(p *ir.Program) (left []*ir.Func, slow []SlowLoop) {
	left = []*ir.Func{p.Setup, p.Init}
	for _, fn := range p.Funcs {
		if declines(fn.Body) != "" {
			slow = append(slow, splitLoops(p, fn)...)
			if fn != p.Setup {
				left = append(left, fn)
			}
		}
	}
	slices.SortStableFunc(slow, func(a, b SlowLoop) int {
		return cmp.Or(cmp.Compare(a.Position.Filename, b.Position.Filename), a.Position.Offset-b.Position.Offset)
	})
	return left, slices.Compact(slow) // each instance of generic code has the same ones
}

func declines(body []ir.Stmt) string {
	for i := range body {
		if reason := compile.Declines(&body[i]); reason != "" {
			return reason
		}
	}
	return ""
}

// splitter takes loops out of one function.
type splitter struct {
	uses  map[*ir.Expr]int // of each variable, counting one for an input or result
	label ir.Label         // the highest so far
}

func countUses(body []ir.Stmt) (uses map[*ir.Expr]int, order []*ir.Expr) {
	uses = map[*ir.Expr]int{}
	for i := range body {
		body[i].Walk(func(e *ir.Expr) {
			if e.Op == ir.Var {
				if uses[e]++; uses[e] == 1 {
					order = append(order, e)
				}
			}
		})
	}
	return uses, order
}

func splitLoops(p *ir.Program, fn *ir.Func) (slow []SlowLoop) {
	var s splitter
	s.uses, _ = countUses(fn.Body)
	for _, v := range append(fn.Inputs(), fn.Results...) {
		s.uses[v]++
	}
	for i := range fn.Body {
		s.label = max(s.label, fn.Body[i].Label)
	}
	var body []ir.Stmt
	done := 0
	for _, loop := range fn.Loops {
		if loop.Start < done {
			continue // it is inside one that was taken
		}
		stmts := fn.Body[loop.Start:loop.End]
		if reason := declines(stmts); reason != "" {
			slow = append(slow, SlowLoop{loop.Position, "it " + reason})
		} else if made, call := s.take(stmts); made == nil {
			slow = append(slow, SlowLoop{loop.Position, "it shares too many variables with a function that " + declines(fn.Body)})
		} else {
			made.Position, p.Funcs = loop.Position, append(p.Funcs, made)
			body, done = append(append(body, fn.Body[done:loop.Start]...), call...), loop.End
		}
	}
	fn.Body, fn.Loops = append(body, fn.Body[done:]...), nil
	return slow
}

func number(n ir.Label) *ir.Expr { return ir.Constant(reflect.ValueOf(int(n))) }

// take returns a loop as a function, and the statements that call that. The function
// takes the variables that are also used outside. It returns those that it changes,
// after the way out that it took: a label, 0 for the loop's end, or -1 for a return.
func (s *splitter) take(loop []ir.Stmt) (*ir.Func, []ir.Stmt) {
	uses, vars := countUses(loop)
	changed, inside := map[*ir.Expr]bool{}, map[ir.Label]bool{}
	for i := range loop {
		loop[i].Changes(func(v *ir.Expr) { changed[v] = true })
		if loop[i].Kind == ir.Mark {
			inside[loop[i].Label] = true
		}
	}
	way, taken := ir.Apply(ir.Var, intType), ir.Apply(ir.Var, intType)
	fn, outputs := &ir.Func{Results: []*ir.Expr{way}}, []*ir.Expr{taken}
	in, out := []reflect.Type{}, []reflect.Type{intType}
	var finish []ir.Stmt
	for _, v := range vars {
		if uses[v] == s.uses[v] {
			continue
		}
		if fn.Params, in = append(fn.Params, v), append(in, v.Type); changed[v] {
			r := ir.Apply(ir.Var, v.Type)
			fn.Results, outputs, out = append(fn.Results, r), append(outputs, v), append(out, v.Type)
			finish = append(finish, ir.Set(r, v))
		}
	}
	if len(in)+len(out) > maxLoopVars {
		return nil, nil
	}
	fn.Type = reflect.FuncOf(in, out, false)

	exits := map[ir.Label]ir.Label{} // from a way out to the label that takes it
	for _, stmt := range loop {
		if stmt.Kind == ir.Return {
			stmt.Kind, stmt.Label = ir.Goto, -1
		}
		if stmt.Label != 0 && !inside[stmt.Label] {
			if exits[stmt.Label] == 0 {
				exits[stmt.Label] = s.newLabel()
			}
			stmt.Label = exits[stmt.Label]
		}
		fn.Body = append(fn.Body, stmt)
	}
	end := s.newLabel()
	fn.Body = append(fn.Body, ir.Set(way, number(0)), ir.Stmt{Kind: ir.Goto, Label: end})
	call := []ir.Stmt{{Kind: ir.Call, To: outputs, X: &ir.Expr{Op: ir.Closure, Type: fn.Type, Func: fn}, Args: fn.Params}}
	for _, label := range slices.Sorted(maps.Keys(exits)) {
		fn.Body = append(fn.Body, ir.Stmt{Kind: ir.Mark, Label: exits[label]}, ir.Set(way, number(label)), ir.Stmt{Kind: ir.Goto, Label: end})
		test := ir.Apply(ir.Binary, reflect.TypeFor[bool](), taken, number(label))
		if test.Token = token.EQL; label > 0 {
			call = append(call, ir.Stmt{Kind: ir.If, X: test, Want: true, Label: label})
		} else {
			rest := s.newLabel()
			call = append(call, ir.Stmt{Kind: ir.If, X: test, Label: rest}, ir.Stmt{Kind: ir.Return}, ir.Stmt{Kind: ir.Mark, Label: rest})
		}
	}
	fn.Body = append(append(append(fn.Body, ir.Stmt{Kind: ir.Mark, Label: end}), finish...), ir.Stmt{Kind: ir.Return})
	return fn, call
}

func (s *splitter) newLabel() ir.Label {
	s.label++
	return s.label
}
