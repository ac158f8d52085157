package compile

import (
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// around puts what a function needs before and after its body, if anything: the
// cells of its results, its deferred calls, and the panic that it may recover.
func (c *compiler) around(body *block) *block {
	fn := c.fn
	if fn.Cells == nil && fn.Defers == nil && fn.Deferrer == nil {
		return body
	}
	var cells []largeMove
	for i, r := range fn.Results {
		if cell := fn.Cells[r]; cell != nil {
			cells = append(cells, largeMove{move{fn.results[i], c.value(cell)}, descriptor(r.Type)})
		}
	}
	var deferrer slot
	if fn.Deferrer != nil {
		deferrer = c.value(fn.Deferrer)
	}
	if fn.Defers != nil {
		fn.defers = c.value(fn.Defers)
	}
	outer := newBlock()
	outer.add(func(f *Frame) {
		for _, cell := range cells {
			*at[pointer](f, cell.from) = newObject(cell.typ)
		}
		if deferrer != 0 {
			*at[*rt.Defers](f, deferrer) = f.deferrer()
		}
		if fn.defers != 0 {
			f.runAndFinish(body)
		} else {
			f.run(body)
		}
		for _, cell := range cells {
			typedmemmove(cell.typ, f.address(cell.to), *at[pointer](f, cell.from))
		}
	})
	return outer
}

// runAndFinish runs a body and then its deferred calls, and goes on panicking if none of them recovers.
func (f *Frame) runAndFinish(body *block) {
	d := new(rt.Defers)
	*at[*rt.Defers](f, f.fn.defers) = d
	d.Panic = f.try(body)
	for len(d.Calls) > 0 {
		last := d.Calls[len(d.Calls)-1]
		d.Calls = d.Calls[:len(d.Calls)-1]
		if p := f.tryDeferred(last); p != nil {
			d.Panic = p
		}
	}
	if d.Panic != nil {
		f.thread.top = f.parent // the panic's stack has this call already
		panic(d.Panic)
	}
}

func (f *Frame) tryDeferred(call func()) (p *rt.Panic) {
	defer f.catch(&p)
	if c := f.fn.program.closureOf(call); c != nil {
		callee := c.push(f.thread, f)
		callee.run(c.fn.entry)
		callee.pop()
	} else {
		call()
	}
	return nil
}

// deferrer returns the deferred calls of the caller, if it has a panic. It is then
// running them, so this call is one of them.
func (f *Frame) deferrer() *rt.Defers {
	caller := f.parent
	for caller != nil && caller.fn.Wrapper {
		caller = caller.parent
	}
	if caller == nil || caller.fn.defers == 0 {
		return nil
	}
	if d := *at[*rt.Defers](caller, caller.fn.defers); d.Panic != nil {
		return d
	}
	return nil
}
