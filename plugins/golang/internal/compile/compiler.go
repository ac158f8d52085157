package compile

import (
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// Declines returns why a statement is left to yaegi, or "" if it can be compiled.
func Declines(s *ir.Stmt) string { return s.Channel }

// compiler is the compilation of one function.
type compiler struct {
	fn     *function
	layout *layout
	*scope

	blocks []*block
	block  *block // being added to, or nil where no statement can run
	site   int32  // as Frame.site, of the statement being compiled
	budget int    // how much more may be inlined

	constants map[any]slot
	busy      []temporary
	idle      map[reflect.Type][]slot
}

// scope is a function's body, or one copy of a body that is inlined in it.
type scope struct {
	source  *ir.Func
	outer   *scope
	vars    map[*ir.Expr]slot
	labels  map[ir.Label]*block
	returns []*block
	callers []int32         // the sites of the calls that were inlined, innermost first
	line    int32           // the Site of the statement being compiled
	sites   map[int32]int32 // from such a Site to compiler.site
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

func newScope(source *ir.Func, outer *scope) *scope {
	return &scope{source: source, outer: outer, vars: map[*ir.Expr]slot{}, labels: map[ir.Label]*block{}, sites: map[int32]int32{}}
}

func (fn *function) compile() {
	c := &compiler{fn: fn, scope: newScope(fn.Func, nil), budget: inlineBudget, constants: map[any]slot{}, idle: map[reflect.Type][]slot{}}
	c.layout, fn.params, fn.results = frameLayout(fn.Type)
	bind := func(vars []*ir.Expr, slots []slot) {
		for i, v := range vars {
			c.vars[v] = slots[i]
			fn.pointers.add(v.Type, slots[i])
		}
	}
	bind(fn.Params, fn.params)
	bind(fn.Results, fn.results)
	_, held := closureLayout(fn.Func)
	for i, v := range fn.Captures {
		fn.captures.add(v.Type, c.value(v), held[i])
	}

	body := c.newBlock()
	if c.start(body); fn.interpreted.IsValid() {
		c.emit(c.interpreter())
	} else {
		c.body()
		c.straighten()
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

func (c *compiler) emit(step op) {
	if c.block.len() == len(c.block.ops) {
		rest := c.newBlock()
		c.jump(rest)
		c.start(rest)
	}
	c.block.ops[c.block.len()] = step
}

// body compiles the statements of the current scope.
func (c *compiler) body() {
	for i := range c.source.Body {
		s := &c.source.Body[i]
		if c.reach(s.Site); s.Kind == ir.Mark {
			c.jump(c.label(s.Label))
			c.start(c.label(s.Label))
		} else if c.block != nil {
			if c.block.len() == 0 {
				c.block.site = c.site
			}
			c.released(func() { c.stmt(s) })
		}
	}
}

func (c *compiler) stmt(s *ir.Stmt) {
	switch s.Kind {
	case ir.Assign:
		c.assign(s.To[0], s.X)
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
		c.returns, c.block = append(c.returns, c.block), nil
	}
}

func (c *compiler) newBlock() *block {
	c.blocks = append(c.blocks, &block{})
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
		c.block.next, c.block = to, nil
	}
}

// straighten replaces a jump to a short block with a copy of that block. Above
// all, the end of a loop then tests the condition itself.
func (c *compiler) straighten() {
	for _, b := range c.blocks {
		for range 3 {
			next := b.next
			if next == nil || next == b || b.len()+next.len() > len(b.ops) {
				break
			}
			if b.len() == 0 {
				b.site = next.site
			}
			copy(b.ops[b.len():], next.ops[:])
			b.exit, b.next = next.exit, next.next
		}
	}
}
