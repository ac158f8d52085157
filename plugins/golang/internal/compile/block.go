package compile

// op is one closure of a function. A small function that makes one is marked noinline,
// since Go inlines nothing in the closures of a function that it has inlined.
type op = func(*Frame)

// block is steps that run one after another, and then a choice of the next block.
type block struct {
	ops [8]op // up to the first that is nil
	// If to is not 0, the integers in x and y are then added there. Most loops end so.
	to, x, y slot
	exit
	site  int32
	steps []step // until they become the ops
}

// exit goes to yes if its condition holds, and otherwise to no. A nil block returns.
type exit struct {
	condition
	yes, no *block
}

// condition is a test of the slots left and right.
type condition struct {
	test        test
	left, right slot
	holds       func(*Frame) bool // if the test is byClosure
}

// test is one of the conditions that run makes itself, which saves calling a closure.
type test uint8

const (
	always test = iota
	lessInt
	equalWord
	lessFloat
	isTrue
	byClosure
)

// run is where a plugin spends its time. The ops are not called in a loop, which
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
		if b.to != 0 {
			*at[int64](f, b.to) = *at[int64](f, b.x) + *at[int64](f, b.y)
		}
		holds := true
		switch b.test {
		case always:
		case lessInt:
			holds = *at[int64](f, b.left) < *at[int64](f, b.right)
		case equalWord:
			holds = *at[uintptr](f, b.left) == *at[uintptr](f, b.right)
		case lessFloat:
			holds = *at[float64](f, b.left) < *at[float64](f, b.right)
		case isTrue:
			holds = *at[bool](f, b.left)
		default:
			holds = b.holds(f)
		}
		if holds {
			b = b.yes
		} else {
			b = b.no
		}
	}
}
