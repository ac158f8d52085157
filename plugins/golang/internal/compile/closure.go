package compile

// A plugin's function value is a real Go function, which native code and yaegi can
// call. Compiled code recognises it, and calls the function behind it directly.

import (
	"reflect"
	"sync"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// closure is a function. What it captured follows it in memory.
// If its maker needs no reflect, it is also the Go function value, which saves an allocation.
type closure struct {
	code uintptr
	self *closure
	fn   *function
}

// maker turns closures into function values of one type, and back.
type maker struct {
	wrap func(*closure) pointer
	code uintptr // that of the Go closure which holds the *closure
	made bool    // whether reflect.MakeFunc is around that
}

var makers sync.Map // of reflect.Type to *maker

func makerOf(t reflect.Type) *maker {
	if m, ok := makers.Load(t); ok {
		return m.(*maker)
	}
	m := &maker{wrap: typedAdapter(shapeOf(t))}
	if m.wrap == nil {
		m.made, m.wrap = true, func(c *closure) pointer { return funcPointer(reflect.MakeFunc(t, c.callByReflect)) }
	}
	probe := new(closure)
	value := m.wrap(probe)
	if m.made {
		value = *in[pointer](value, madeBody)
	}
	if m.code = codeOf(value); firstCapture(value) != pointer(probe) {
		panic("the layout of Go's closures has changed")
	}
	makers.Store(t, m)
	return m
}

// value returns a new closure as a function value.
func (m *maker) value(c *closure) pointer {
	if m.made {
		return m.wrap(c)
	}
	c.code, c.self = m.code, c
	return pointer(c)
}

// unwrap returns the closure behind a function value that is not nil, or nil if the function is native.
func (m *maker) unwrap(value pointer) *closure {
	if m.made && codeOf(value) == madeCode {
		value = *in[pointer](value, madeBody)
	}
	if codeOf(value) != m.code {
		return nil
	}
	return (*closure)(firstCapture(value))
}

// push starts a call of the closure.
func (c *closure) push(t *thread, parent *Frame) *Frame {
	f := t.push(c.fn, parent)
	c.fn.captures.copy(pointer(f), pointer(c))
	return f
}

// enter starts a call from native code, which then sets the parameters, calls runEntered, reads the results and leaves.
func (c *closure) enter() *Frame { return c.push(c.fn.program.acquire(false), nil) }

func (f *Frame) runEntered() {
	if p := f.try(f.fn.entry); p != nil {
		f.fn.program.release(f.thread)
		panic(p)
	}
}

func (f *Frame) leave() {
	f.pop()
	f.fn.program.release(f.thread)
}

func (c *closure) callByReflect(args []reflect.Value) []reflect.Value {
	f := c.enter()
	f.setParams(args)
	f.runEntered()
	results := f.copyResults()
	f.leave()
	return results
}

func (f *Frame) setParams(args []reflect.Value) {
	for i, s := range f.fn.params {
		valueAt(f.fn.Params[i].Type, f.address(s)).Set(args[i])
	}
}

func (f *Frame) copyResults() []reflect.Value {
	results := make([]reflect.Value, len(f.fn.results))
	for i, s := range f.fn.results {
		t := f.fn.Results[i].Type
		results[i] = reflect.New(t).Elem()
		typedmemmove(descriptor(t), pointer(results[i].UnsafeAddr()), f.address(s))
	}
	return results
}

// closureOf returns the closure behind a func(), or nil if that is native.
func (p *Program) closureOf(call func()) *closure {
	if call == nil {
		panic(rt.ErrNilPointer)
	}
	return p.plainFuncs.unwrap(cast[pointer](call))
}

// background runs the body of a goroutine.
func (p *Program) background(body func()) {
	c := p.closureOf(body)
	if c == nil {
		body()
		return
	}
	f := c.push(p.acquire(true), nil)
	f.runEntered()
	f.leave()
}

// closure compiles the making of a function value.
func (c *compiler) closure(to slot, e *ir.Expr) {
	fn, values := c.fn.program.funcs[e.Func], makerOf(e.Type)
	if len(e.Args) == 0 {
		c.move(e.Type, to, c.value(e))
		return
	}
	l, slots := closureLayout(e.Func)
	var captures moves
	for i, s := range c.values(e.Args) {
		captures.add(e.Args[i].Type, slots[i], s)
	}
	typ := l.finish()
	c.emit(func(f *Frame) {
		object := newObject(typ)
		made := (*closure)(object)
		made.fn = fn
		captures.copy(object, pointer(f))
		*at[pointer](f, to) = values.value(made)
	})
}
