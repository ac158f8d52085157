package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/optimise"
)

// Declines returns why a statement is left to yaegi, or "" if it can be compiled.
func Declines(s *ir.Stmt) string { return s.Channel }

// compiler is the compilation of one function.
type compiler struct {
	fn     *function
	layout *layout
	vars   map[*ir.Expr]slot
	labels map[ir.Label]*block

	blocks []*block
	block  *block // being added to, or nil where no statement can run
	site   int32  // of the statement being compiled

	constants map[any]slot
	busy      []temporary
	idle      map[reflect.Type][]slot
}

type temporary struct {
	typ  reflect.Type
	slot slot
}

// constant is a value that is put in a frame when that is allocated.
type constant struct {
	slot       slot
	typ, value pointer
}

func (fn *function) compile() {
	c := &compiler{
		fn: fn, vars: map[*ir.Expr]slot{}, labels: map[ir.Label]*block{}, constants: map[any]slot{}, idle: map[reflect.Type][]slot{},
	}
	c.layout, fn.params, fn.results = frameLayout(fn.Type)
	bind := func(vars []*ir.Expr, slots []slot) {
		for i, v := range vars {
			c.vars[v] = slots[i]
			fn.pointers.add(v.Type, slots[i])
		}
	}
	bind(fn.Params, fn.params)
	bind(fn.Results, fn.results)
	captures := addCaptures(c.layout, fn.Func)
	bind(fn.Captures, captures)
	_, held := closureLayout(fn.Func)
	for i, v := range fn.Captures {
		fn.captures.add(v.Type, captures[i], held[i])
	}

	body := c.newBlock()
	if c.start(body); fn.interpreted.IsValid() {
		c.emit(c.interpreter())
	} else {
		optimised := optimise.Func(fn.Func, func(callee *ir.Func) bool { return !fn.program.funcs[callee].interpreted.IsValid() })
		fn.inlined = optimised.Stacks
		c.body(optimised.Stmts)
	}
	for _, b := range c.blocks {
		b.straighten()
	}
	for _, b := range c.blocks {
		b.finish()
	}
	fn.entry = c.around(body)
	c.layout.add(reflect.TypeFor[uintptr]()) // a word may be read from the last byte of a variable
	fn.frameType, fn.reusable = c.layout.finish(), c.layout.size <= maxIdleSize
}

// variable adds a slot to the frame.
func (c *compiler) variable(t reflect.Type) slot {
	s := c.layout.add(t)
	c.fn.pointers.add(t, s)
	return s
}

// temp returns a slot that is free until the current statement ends.
func (c *compiler) temp(t reflect.Type) (s slot) {
	if idle := c.idle[t]; len(idle) > 0 {
		s, c.idle[t] = idle[len(idle)-1], idle[:len(idle)-1]
	} else {
		s = c.variable(t)
	}
	c.busy = append(c.busy, temporary{t, s})
	return s
}

// released runs compile, and then frees the temporaries that it took.
func (c *compiler) released(compile func()) {
	held := len(c.busy)
	compile()
	for _, t := range c.busy[held:] {
		c.idle[t.typ] = append(c.idle[t.typ], t.slot)
	}
	c.busy = c.busy[:held]
}

// constant returns a slot that always holds a value, which is made once for each key.
func (c *compiler) constant(key any, t reflect.Type, value func() reflect.Value) slot {
	s, ok := c.constants[key]
	if !ok {
		s = c.layout.add(t)
		c.constants[key] = s
		if value != nil {
			held := reflect.New(t)
			held.Elem().Set(value())
			c.fn.constants = append(c.fn.constants, constant{s, descriptor(t), held.UnsafePointer()})
		}
	}
	return s
}

func (c *compiler) body(stmts []ir.Stmt) {
	for i := range stmts {
		s := &stmts[i]
		if c.site = s.Site; s.Kind == ir.Mark {
			c.jump(c.label(s.Label))
			c.start(c.label(s.Label))
		} else if c.block != nil {
			if len(c.block.steps) == 0 {
				c.block.site = c.site
			}
			c.released(func() { c.stmt(s) })
		}
	}
}

func (c *compiler) stmt(s *ir.Stmt) {
	switch s.Kind {
	case ir.Assign:
		c.assign(s)
	case ir.Lookup:
		c.lookup(s)
	case ir.Delete:
		c.delete(s.X)
	case ir.Call:
		c.call(s)
	case ir.Goto:
		c.jump(c.label(s.Label))
	case ir.If:
		rest := c.newBlock()
		if s.Want {
			c.branch(s.X, c.label(s.Label), rest)
		} else {
			c.branch(s.X, rest, c.label(s.Label))
		}
		c.start(rest)
	case ir.Return:
		c.block = nil
	}
}

func (c *compiler) newBlock() *block {
	c.blocks = append(c.blocks, newBlock())
	return c.blocks[len(c.blocks)-1]
}

func (c *compiler) label(l ir.Label) *block {
	if c.labels[l] == nil {
		c.labels[l] = c.newBlock()
	}
	return c.labels[l]
}

func (c *compiler) start(b *block) { c.block, b.site = b, c.site }

func (c *compiler) jump(to *block) {
	if c.block != nil {
		c.block.exit, c.block = exit{test: jumps, equal: to}, nil
	}
}
