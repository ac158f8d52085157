package compile

// op is one step of a function. A small function that makes one is marked noinline,
// since Go inlines nothing in the closures of a function that it has inlined.
type op = func(*Frame)

// block is steps that run one after another.
type block struct {
	ops  [8]op               // up to the first that is nil
	exit func(*Frame) *block // chooses the next block
	next *block              // the next block if exit is nil; nil returns
	site int32
}

func (b *block) len() (n int) {
	for n < len(b.ops) && b.ops[n] != nil {
		n++
	}
	return n
}

// run is where a plugin spends its time. The steps are not called in a loop, which
// would take as long as they do.
func (f *Frame) run(b *block) {
	for b != nil {
		f.site = b.site
		if b.ops[0] == nil {
			goto exit
		}
		b.ops[0](f)
		if b.ops[1] == nil {
			goto exit
		}
		b.ops[1](f)
		if b.ops[2] == nil {
			goto exit
		}
		b.ops[2](f)
		if b.ops[3] == nil {
			goto exit
		}
		b.ops[3](f)
		if b.ops[4] == nil {
			goto exit
		}
		b.ops[4](f)
		if b.ops[5] == nil {
			goto exit
		}
		b.ops[5](f)
		if b.ops[6] == nil {
			goto exit
		}
		b.ops[6](f)
		if b.ops[7] == nil {
			goto exit
		}
		b.ops[7](f)
	exit:
		if b.exit == nil {
			b = b.next
		} else {
			b = b.exit(f)
		}
	}
}
