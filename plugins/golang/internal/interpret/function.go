package interpret

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/plugins/golang/internal/compile"
	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/optimise"
)

var frameType = reflect.TypeFor[*compile.Frame]()

// function is a function being written. It takes its frame, the addresses of its
// results and its inputs, and so has none of yaegi's faults with results, variadic
// parameters, closures and defer.
type function struct {
	*printer
	code, decls strings.Builder
	vars        map[*ir.Expr]operand
	count       int                       // of names
	busy        []operand                 // temporaries of the statement being written
	idle        map[reflect.Type][]string // a call allocates every variable of its function, so they are reused
	site        int32                     // what the frame is known to hold, or -1
}

func (p *printer) function(name string, fn *ir.Func) string {
	f := &function{printer: p, vars: map[*ir.Expr]operand{}, idle: map[reflect.Type][]string{}}
	params := []string{"f " + p.spell(frameType)}
	param := func(t reflect.Type) operand {
		x := operand{text: "p" + strconv.Itoa(len(params)), typ: t}
		params = append(params, x.text+" "+p.spell(t))
		return x
	}
	for _, r := range fn.Results {
		f.vars[r] = indirect(param(reflect.PointerTo(r.Type)))
	}
	for _, v := range fn.Inputs() {
		f.vars[v] = param(v.Type)
	}
	for _, s := range optimise.ShareVariables(fn, fn.Body) {
		f.stmt(&s)
		for _, t := range f.busy {
			f.idle[t.typ] = append(f.idle[t.typ], t.text)
		}
		f.busy = f.busy[:0]
	}
	// A call starts with every variable made, so running the declarations would only allocate them again.
	return fmt.Sprintf("package main\nfunc %s(%s) {\ngoto L0\n%sL0: {}\n%s}", name, strings.Join(params, ", "), &f.decls, &f.code)
}

func (f *function) emit(format string, args ...any) { fmt.Fprintf(&f.code, format+"\n", args...) }

func (f *function) declare(t reflect.Type) operand {
	f.count++
	x := operand{text: "v" + strconv.Itoa(f.count), typ: t}
	fmt.Fprintf(&f.decls, "var %s %s\n", x.text, f.spell(t))
	return x
}

// temp returns a variable that is free until the current statement ends.
func (f *function) temp(t reflect.Type) (x operand) {
	if idle := f.idle[t]; len(idle) > 0 {
		x, f.idle[t] = operand{text: idle[len(idle)-1], typ: t}, idle[:len(idle)-1]
	} else {
		x = f.declare(t)
	}
	f.busy = append(f.busy, x)
	return x
}

func (f *function) stmt(s *ir.Stmt) {
	if s.X != nil && s.Site != f.site {
		f.site = s.Site
		f.emit("%s(f, %s)", f.native("reach", (*compile.Frame).Reach), f.constant(s.Site))
	}
	switch s.Kind {
	case ir.Assign:
		x := f.expr(s.X)
		if s.To[0].Op != ir.Var {
			x = f.save(x) // given a *p that is nil for an entry, yaegi would delete the entry
		}
		f.store(f.expr(s.To[0]), x)
	case ir.Lookup:
		entry := f.expr(s.X)
		f.assignAll(s.To, entry.text, func(results []operand) {
			f.emit("%s = %s", results[0].text, f.zero(entry.typ)) // yaegi leaves it alone if the key is missing
		})
	case ir.Delete:
		f.emit("delete(%s)", list(f.saved(s.X.Args)))
	case ir.Call:
		f.assignAll(s.To, f.call(s), func([]operand) {})
	case ir.Mark:
		f.emit("L%d: {}", s.Label)
		f.site = -1
	case ir.Goto:
		f.emit("goto L%d", s.Label)
	case ir.If:
		cond := f.expr(s.X)
		if cond.shape != comparison {
			cond = f.variable(cond)
		}
		if s.Want {
			f.emit("if %s { goto L%d }", cond.text, s.Label)
		} else {
			f.emit("if %s {} else { goto L%d }", cond.text, s.Label)
		}
	case ir.Return:
		f.emit("return")
	}
}

// store emits an assignment to a variable, element, field or entry.
func (f *function) store(to, x operand) {
	if x.shape == computed || to.typ != x.typ {
		// Without parentheses yaegi would build the value in place of the variable, cutting off pointers to it.
		f.emit("%s = (%s)", to.text, x.text)
	} else {
		f.emit("%s = %s", to.text, x.text)
	}
}

// assignAll stores the results of a call or lookup. They pass through temporaries,
// since yaegi misplaces them anywhere else.
func (f *function) assignAll(to []*ir.Expr, source string, prepare func(results []operand)) {
	results := make([]operand, len(to))
	for i, v := range to {
		results[i] = f.temp(v.Type)
	}
	switch prepare(results); {
	case len(to) == 0:
		f.emit("%s", source)
	case len(to) == 1 && to[0].Type.Kind() == reflect.Func:
		f.emit("%s = (%s)", results[0].text, source)
	default:
		f.emit("%s = %s", list(results), source)
	}
	for i, v := range to {
		f.store(f.expr(v), results[i])
	}
}

func (f *function) call(s *ir.Stmt) string {
	t := s.X.Type
	if s.X.Op == ir.Closure && len(s.X.Args) == 0 {
		callee, in := s.X.Func, slices.AppendSeq([]reflect.Type{frameType}, t.Ins())
		fn := f.helper(callee, in, slices.Collect(t.Outs()), func(args []reflect.Value) []reflect.Value {
			return args[0].Interface().(*compile.Frame).Call(callee, args[1:])
		})
		return fn + "(" + list(append([]operand{{text: "f"}}, f.exprs(s.Args)...)) + ")"
	}
	fn, args := f.save(f.expr(s.X)), list(f.exprs(s.Args))
	if t.IsVariadic() {
		args += "..."
	}
	return fn.text + "(" + args + ")"
}
