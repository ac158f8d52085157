package optimise

import (
	"maps"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// maxInFrame is the size in bytes of the largest allocation that becomes a variable.
const maxInFrame = 1024

// allocated returns what an expression puts in new memory, if it is a New or the Literal of a slice, and otherwise nil.
func allocated(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.New && e.Args[0].Type.Size() <= maxInFrame:
		return e.Args[0]
	case e.Op == ir.Literal && e.Type.Kind() == reflect.Slice && e.LiteralLen() <= maxInFrame/int(e.Type.Elem().Size()+1):
		array := *e
		array.Type = reflect.ArrayOf(e.LiteralLen(), e.Type.Elem())
		return &array
	}
	return nil
}

// follows reports whether e looks at what its first operand points to, and keeps no pointer there.
func follows(e *ir.Expr) bool { return e.Op == ir.Deref || e.Op == ir.Index || e.Op == ir.Len }

// avoidAllocations finds the pointers and slices that are only ever set to new memory
// and followed, and makes that memory a variable. No other pointer can reach it.
func (o *optimiser) avoidAllocations() {
	harmless := map[*ir.Expr]int{} // how many mentions of a variable are those
	memory := map[*ir.Expr]*ir.Expr{}
	for i := range o.Stmts {
		s := &o.Stmts[i]
		if setsVariable(s) {
			if v, x := s.To[0], allocated(s.X); x != nil && (memory[v] == nil || memory[v].Type == x.Type) {
				harmless[v], memory[v] = harmless[v]+1, newVariable(x)
			}
		}
		s.Walk(func(e *ir.Expr) {
			if follows(e) {
				harmless[e.Args[0]]++
			} else if e.Op == ir.Addr && follows(e.Args[0].Root()) {
				harmless[e.Args[0].Root().Args[0]]--
			}
		})
	}
	uses := o.survey()
	if maps.DeleteFunc(memory, func(v, _ *ir.Expr) bool { return harmless[v] != uses[v].mentions }); len(memory) == 0 {
		return
	}
	replace := func(e *ir.Expr) *ir.Expr {
		if !follows(e) || memory[e.Args[0]] == nil {
			return e
		}
		switch v := memory[e.Args[0]]; e.Op {
		case ir.Index:
			return ir.Apply(ir.Index, e.Type, v, e.Args[1])
		case ir.Len:
			return ir.Constant(reflect.ValueOf(v.Type.Len()))
		default:
			return v
		}
	}
	for i, s := range o.Stmts {
		if setsVariable(&s) && memory[s.To[0]] != nil {
			s = setAt(s.Site, memory[s.To[0]], allocated(s.X))
		}
		o.Stmts[i] = s.Rewrite(replace)
	}
	o.propagate()
}
