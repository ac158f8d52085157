package compile

import "github.com/zstar-go/zstar/plugins/golang/internal/rt"

// fault is the panic of a step that found its operands wrong. It is made ahead of
// time, so that the step stays small, and is put in Go's words once it is caught.
type fault interface {
	// raise sets the frame's site and panics as Go would.
	raise(f *Frame)
}

// try runs a block in f, the top frame, and returns the panic if there is one.
func (f *Frame) try(b *block) (p *rt.Panic) {
	defer f.catch(&p)
	f.run(b)
	return nil
}

// catch recovers a panic, and adds to its stack the calls from the top down to f.
func (f *Frame) catch(p **rt.Panic) {
	recovered := recover()
	if recovered == nil {
		return
	}
	t := f.thread
	if fault, ok := recovered.(fault); ok {
		recovered = explain(fault, t.top)
	}
	*p = rt.Caught(recovered)
	var sites []int32
	for left := t.top; left != f.parent; left = left.parent {
		sites = left.fn.appendSites(sites[:0], left.site)
		for _, site := range sites {
			(*p).Leave(site)
		}
	}
	t.top = f
}

func explain(fault fault, f *Frame) (recovered any) {
	defer func() { recovered = recover() }()
	fault.raise(f)
	rt.Fail("index out of range") // another goroutine has changed the operands
	return nil
}
