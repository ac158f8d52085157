package compile

import (
	"sync/atomic"
)

// Frame is one call of a function. The function's slots follow it in memory.
type Frame struct {
	fn      *function
	thread  *thread
	parent  *Frame  // the caller, or nil if that is native code
	next    *Frame  // while idle, another idle frame of the function
	self    pointer // lets a slot be reached like any other memory
	scratch int     // for a result that nothing needs
	site    int32   // where the call is
}

// slot is where a variable is, in bytes from the start of its frame.
type slot = uintptr

// thread is the calls that follow from one call by native code. It keeps their
// frames for reuse, which needs no lock since one goroutine has it at a time.
type thread struct {
	top   *Frame
	idle  []*Frame // by function
	made  int      // how many frames it has allocated
	spare bool     // whether it belongs to Program.spare
	busy  atomic.Bool
}

const (
	// maxIdleFrames is how many frames a thread may keep, beyond one for each function.
	maxIdleFrames = 1024
	// maxIdleSize is the size in bytes of the largest frame that is kept.
	maxIdleSize = 64 << 10
	// maxDepth is how deep calls may go. An endless recursion is then reported with
	// its place, which is lost once Go's own stack is full.
	maxDepth = 300_000
	// depthCheckInterval is how many frames a thread allocates between counts of its depth.
	depthCheckInterval = 1 << 14
)

// push starts a call of fn.
func (t *thread) push(fn *function, parent *Frame) *Frame {
	f := t.idle[fn.index]
	if f == nil {
		f = t.newFrame(fn)
	}
	t.idle[fn.index], f.parent, t.top = f.next, parent, f
	return f
}

func (t *thread) newFrame(fn *function) *Frame {
	if t.made++; t.made%depthCheckInterval == 0 && t.depth() > maxDepth {
		site := t.top.site
		if site < 0 {
			site = t.top.fn.inlined[-1-site][0]
		}
		fn.program.machine.Overflow(site)
	}
	fn.once.Do(fn.compile)
	object := newObject(fn.frameType)
	f := in[Frame](object, 0)
	f.fn, f.thread, f.self = fn, t, object
	for _, c := range fn.constants {
		typedmemmove(c.typ, f.address(c.slot), c.value)
	}
	return f
}

func (t *thread) depth() (n int) {
	for f := t.top; f != nil; f = f.parent {
		n++
	}
	return n
}

// pop ends a call. A panic skips it, and leaves the frame to the collector.
func (f *Frame) pop() {
	fn, t := f.fn, f.thread
	t.top = f.parent
	for _, s := range fn.pointers.words {
		*at[pointer](f, s) = nil
	}
	for _, v := range fn.pointers.large {
		typedmemclr(v.typ, f.address(v.to))
	}
	if fn.reusable {
		f.next, t.idle[fn.index] = t.idle[fn.index], f
	}
}

// acquire returns an idle thread. Where cannot see one that is for the background.
func (p *Program) acquire(background bool) *thread {
	var t *thread
	for i := 0; i < len(p.threads) && t == nil && !background; i++ {
		if busy := &p.threads[i].busy; !busy.Load() && busy.CompareAndSwap(false, true) {
			t = &p.threads[i]
		}
	}
	if t == nil {
		t = p.spare.Get().(*thread)
	}
	if t.idle == nil {
		t.idle = make([]*Frame, len(p.funcs))
	}
	return t
}

func (p *Program) release(t *thread) {
	t.top = nil
	if t.made > len(t.idle)+maxIdleFrames { // after a deep recursion
		t.idle, t.made = nil, 0
	}
	if t.spare {
		p.spare.Put(t)
	} else {
		t.busy.Store(false)
	}
}

// appendSites adds the author's sites that a site of fn stands for, innermost first.
//
//go:norace
func (fn *function) appendSites(sites []int32, site int32) []int32 {
	switch {
	case site > 0:
		return append(sites, site)
	case site < 0 && int(-1-site) < len(fn.inlined):
		// The table is final before fn has a frame. A copy by the runtime would ignore go:norace.
		inlined := fn.inlined[-1-site]
		for i := range inlined { //nolint:staticcheck // see above
			sites = append(sites, inlined[i])
		}
	}
	return sites
}

// maxSampled is the most calls that Where looks at.
const maxSampled = 64

// Where returns the sites of the calls now running, innermost first, apart from
// those in goroutines that the plugin started. Any goroutine may call it.
//
// It reads single words that the running code is writing, and takes no lock, so that
// being watched costs nothing. Every value that it can see leads to a real frame, but
// a call that returns meanwhile may be shown under the wrong caller.
//
//go:norace
func (p *Program) Where() (sites []int32) {
	seen := 0
	for i := len(p.threads) - 1; i >= 0; i-- {
		for f := p.threads[i].top; f != nil && f.fn != nil && seen < maxSampled; f = f.parent {
			sites, seen = f.fn.appendSites(sites, f.site), seen+1
		}
	}
	return sites
}
