package compile

// op is one closure of a function. A small function that makes one is marked noinline,
// since Go inlines nothing in the closures of a function that it has inlined.
type op = func(*Frame)

// block is steps that run one after another, and then a choice of the next block.
type block struct {
	ops   [6]op // the last count of them are set
	count int
	// The integers in x and y are then added in to, as at the end of most loops. That costs less than asking whether to.
	to, x, y slot
	exit
	site  int32
	steps []step // until they become the ops
}

// newBlock returns a block that only returns.
func newBlock() *block { return &block{to: scratchSlot} }

// add appends an op to a block that has room.
func (b *block) add(run op) {
	copy(b.ops[:], b.ops[1:])
	b.ops[len(b.ops)-1], b.count = run, b.count+1
}

// exit chooses the next block by testing the slots left and right. The zero value returns.
type exit struct {
	test               test
	left, right        slot
	holds              func(*Frame) bool // if the test is byClosure
	less, equal, other *block            // a test that is true or false goes to equal or other
}

// test is a kind of exit. Run makes the common ones itself, which saves calling a closure.
type test uint8

const (
	returns test = iota
	jumps        // to equal
	compareInt
	lessFloat
	isTrue
	byClosure
)

// run is where a plugin spends its time. The ops are not called in a loop, which
// would take as long as they do.
func (f *Frame) run(b *block) {
	for {
		f.site = b.site
		switch b.count {
		case 6:
			b.ops[0](f)
			fallthrough
		case 5:
			b.ops[1](f)
			fallthrough
		case 4:
			b.ops[2](f)
			fallthrough
		case 3:
			b.ops[3](f)
			fallthrough
		case 2:
			b.ops[4](f)
			fallthrough
		case 1:
			b.ops[5](f)
		}
		*at[int](f, b.to) = *at[int](f, b.x) + *at[int](f, b.y)
		if b.test == compareInt {
			if left, right := *at[int](f, b.left), *at[int](f, b.right); left < right {
				b = b.less
			} else if left == right {
				b = b.equal
			} else {
				b = b.other
			}
			continue
		}
		switch {
		case b.test == returns:
			return
		case b.test == jumps,
			b.test == isTrue && *at[bool](f, b.left),
			b.test == lessFloat && *at[float64](f, b.left) < *at[float64](f, b.right),
			b.test == byClosure && b.holds(f):
			b = b.equal
		default:
			b = b.other
		}
	}
}
