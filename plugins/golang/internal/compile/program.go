// Package compile turns functions of the typed form into closures, and makes the
// calls between all of a plugin's functions, whether it or yaegi runs them.
//
// Each call has a frame that holds its variables, temporaries and constants in Go's
// own layout, so they can be shared with native code and with yaegi. A statement
// becomes a few closures, each made for the types of its operands and knowing
// their slots in the frame. A function is compiled when it is first called.
package compile

import (
	"reflect"
	"sync"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// Program is a plugin's functions, ready to be called.
type Program struct {
	machine    *rt.Machine
	funcs      map[*ir.Func]*function
	plainFuncs *maker // of func()
	// A call from native code takes the first idle thread, so nested calls are in order.
	threads [8]thread
	spare   sync.Pool // of *thread, for goroutines and for when those are all busy
}

// function is an ir.Func and what running it needs.
type function struct {
	*ir.Func
	program *Program
	index   int
	// interpreted, if valid, runs the body in place of closures.
	interpreted reflect.Value

	once            sync.Once // sets the rest
	entry           *block
	params, results []slot
	captures        moves // from a closure to the frame
	defers          slot  // that of Defers, or 0
	frameType       pointer
	constants       []constant
	pointers        pointerSlots // cleared on return, so that an idle frame keeps nothing alive
	reusable        bool
	inlined         [][]int32 // site -1-i stands for the stack inlined[i]
}

// Link prepares a program to run on m.
func Link(source *ir.Program, m *rt.Machine) *Program {
	p := &Program{machine: m, funcs: map[*ir.Func]*function{}, plainFuncs: makerOf(reflect.TypeFor[func()]())}
	p.spare.New = func() any { return &thread{spare: true} }
	for i, fn := range source.Funcs {
		p.funcs[fn] = &function{Func: fn, program: p, index: i}
		if fn.Value.IsValid() {
			fn.Value.Set(p.Closure(fn, nil))
		}
	}
	m.Background = p.background
	return p
}

// Interpret has body run in place of a function's statements. It takes the call's
// *Frame, the address of each result, and the function's Inputs.
func (p *Program) Interpret(fn *ir.Func, body reflect.Value) { p.funcs[fn].interpreted = body }

// Closure returns a function as a value, with these captures.
func (p *Program) Closure(fn *ir.Func, captures []reflect.Value) reflect.Value {
	c := &closure{fn: p.funcs[fn]}
	if len(captures) > 0 {
		l, slots := closureLayout(fn)
		object := newObject(l.finish())
		for i, v := range captures {
			valueAt(fn.Captures[i].Type, add(object, slots[i])).Set(v)
		}
		*in[closure](object, 0), c = *c, in[closure](object, 0)
	}
	value := makerOf(fn.Type).value(c)
	return reflect.ValueOf(valueAt(fn.Type, pointer(&value)).Interface())
}

// Call calls a function that captures nothing, from the interpreted function whose frame is f.
func (f *Frame) Call(callee *ir.Func, args []reflect.Value) []reflect.Value {
	c := f.thread.push(f.fn.program.funcs[callee], f)
	c.setParams(args)
	c.run(c.fn.entry)
	results := c.copyResults()
	c.pop()
	return results
}

// Reach records that an interpreted function has reached a site.
func (f *Frame) Reach(site int32) { f.site = site }

// interpreter returns the one step of a function that yaegi runs.
func (c *compiler) interpreter() op {
	fn, inputs := c.fn, c.fn.Inputs()
	slots := c.values(inputs)
	return func(f *Frame) {
		args := make([]reflect.Value, 0, 1+len(fn.results)+len(inputs))
		args = append(args, reflect.ValueOf(f))
		for i, s := range fn.results {
			args = append(args, reflect.NewAt(fn.Results[i].Type, f.address(s)))
		}
		for i, s := range slots {
			args = append(args, valueAt(inputs[i].Type, f.address(s)))
		}
		fn.interpreted.Call(args)
	}
}
