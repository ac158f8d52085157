package optimise

import (
	"slices"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// maxInFrame is the size in bytes of the largest allocation that becomes a variable.
const maxInFrame = 1024

// avoidAllocations finds the pointers that are only ever set to a New and followed,
// and makes what each points to a variable. No other pointer can reach that.
func (o *optimiser) avoidAllocations() {
	harmless := map[*ir.Expr]int{} // how many mentions of a pointer are those
	var pointers []*ir.Expr
	for i := range o.Stmts {
		s := &o.Stmts[i]
		if setsVariable(s) && s.X.Op == ir.New && s.X.Args[0].Type.Size() <= maxInFrame {
			harmless[s.To[0]]++
			pointers = append(pointers, s.To[0])
		}
		s.Walk(func(e *ir.Expr) {
			if e.Op == ir.Deref {
				harmless[e.Args[0]]++
			} else if e.Op == ir.Addr && e.Args[0].Root().Op == ir.Deref {
				harmless[e.Args[0].Root().Args[0]]--
			}
		})
	}
	uses, pointees := o.survey(), map[*ir.Expr]*ir.Expr{}
	for _, p := range slices.DeleteFunc(pointers, func(p *ir.Expr) bool { return harmless[p] != uses[p].mentions }) {
		pointees[p] = ir.Apply(ir.Var, p.Type.Elem())
	}
	if len(pointees) == 0 {
		return
	}
	for i, s := range o.Stmts {
		if setsVariable(&s) && pointees[s.To[0]] != nil {
			s = setAt(s.Site, pointees[s.To[0]], s.X.Args[0])
		}
		o.Stmts[i] = s.Rewrite(func(e *ir.Expr) *ir.Expr {
			if e.Op == ir.Deref && pointees[e.Args[0]] != nil {
				return pointees[e.Args[0]]
			}
			return e
		})
	}
	o.propagate()
}
