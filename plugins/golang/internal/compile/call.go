package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// transfer is the arguments and results of a call of one of the plugin's functions.
type transfer struct{ args, results moves }

// newTransfer plans a call of a function of type t. It leaves out the arguments before the first'th.
func newTransfer(t reflect.Type, args, results []slot, first int) *transfer {
	tr := &transfer{}
	_, params, returned := frameLayout(t)
	for i := first; i < len(args); i++ {
		tr.args.add(t.In(i), params[i], args[i])
	}
	for i, s := range results {
		tr.results.add(t.Out(i), s, returned[i])
	}
	return tr
}

// call runs a frame that has been pushed.
func (tr *transfer) call(caller, callee *Frame) {
	tr.args.copy(pointer(callee), pointer(caller))
	callee.run(callee.fn.entry)
	tr.results.copy(pointer(caller), pointer(callee))
	callee.pop()
}

func (c *compiler) call(s *ir.Stmt) {
	t, site := s.X.Type, c.site
	switch {
	case s.Method != "":
		c.dispatch(s)
	case s.X.Op == ir.Const:
		if !c.intrinsic(s) {
			c.emit(c.native(t, c.value(s.X), c.values(s.Args), c.values(s.To)))
		}
	case s.X.Op == ir.Closure:
		fn, captures := c.fn.program.funcs[s.X.Func], c.values(s.X.Args)
		tr := newTransfer(t, c.values(s.Args), c.values(s.To), 0)
		l, _, _ := frameLayout(t)
		for i, to := range addCaptures(l, fn.Func) {
			tr.args.add(fn.Captures[i].Type, to, captures[i])
		}
		c.emit(func(f *Frame) {
			f.site = site
			tr.call(f, f.thread.push(fn, f))
		})
	default:
		value, args, results := c.value(s.X), c.values(s.Args), c.values(s.To)
		tr, values, native := newTransfer(t, args, results, 0), makerOf(t), c.native(t, value, args, results)
		c.emit(func(f *Frame) {
			f.site = site
			if fn := *at[pointer](f, value); fn == nil {
				panic(rt.ErrNilPointer)
			} else if own := values.unwrap(fn); own != nil {
				tr.call(f, own.push(f.thread, f))
			} else {
				native(f)
			}
		})
	}
}

// native returns the step that calls the Go function in a slot, which is not nil.
func (c *compiler) native(t reflect.Type, fn slot, args, results []slot) op {
	for i := len(results); i < t.NumOut(); i++ {
		results = append(results, c.temp(t.Out(i)))
	}
	site := c.site
	if step := typedCaller(shapeOf(t), site, fn, args, results); step != nil {
		return step
	}
	return func(f *Frame) {
		f.site = site
		values := make([]reflect.Value, len(args))
		for i, s := range args {
			values[i] = valueAt(t.In(i), f.address(s))
		}
		if callee := valueAt(t, f.address(fn)); t.IsVariadic() {
			values = callee.CallSlice(values)
		} else {
			values = callee.Call(values)
		}
		for i, s := range results {
			valueAt(t.Out(i), f.address(s)).Set(values[i])
		}
	}
}
