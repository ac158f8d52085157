package compile

// Calling a closure costs more than the work of most steps. So the commonest steps are
// joined: pairs_gen.go has a closure for each two of them, and for three of a kind.

import "slices"

//go:generate go run ./gen

// step is one operation of a block.
type step struct {
	run  op
	site int32
	// name says what it does, such as "+ float64", if its operands are given too.
	name     string
	operands *operands
}

// operands are the slots of a step, and the place that it loads from or stores to.
type operands struct {
	to, x, y, z slot
	place
}

func (c *compiler) emit(run op) { c.emitNamed("", nil, run) }

func (c *compiler) emitNamed(name string, o *operands, run op) {
	c.block.steps = append(c.block.steps, step{run, c.site, name, o})
}

// maxCopied is the most steps in a block that is copied in place of a jump to it.
const maxCopied = 6

// straighten replaces jumps to short blocks with copies of them. Above all, the end
// of a loop then tests the condition itself.
func (b *block) straighten() {
	for range 3 {
		next := b.equal
		if b.test != jumps || next == b || len(next.steps) > maxCopied {
			return
		}
		if len(b.steps) == 0 {
			b.site = next.site
		}
		b.steps, b.exit = slices.Concat(b.steps, next.steps), next.exit
	}
}

var addInt = "+ " + sizedKind(intType).String()

// finish turns the steps into ops, and adds more blocks for those that do not fit.
func (b *block) finish() {
	steps := b.steps
	b.steps = nil
	if n := len(steps); n > 0 && steps[n-1].name == addInt {
		last := steps[n-1].operands
		b.site, b.to, b.x, b.y, steps = steps[0].site, last.to, last.x, last.y, steps[:n-1]
	}
	for len(steps) > 0 {
		if b.count == len(b.ops) {
			rest := &block{to: b.to, x: b.x, y: b.y, exit: b.exit}
			b.to, b.exit = scratchSlot, exit{test: jumps, equal: rest}
			b = rest
		}
		if b.count == 0 {
			b.site = steps[0].site
		}
		run, joined := join(steps)
		b.add(run)
		steps = steps[joined:]
	}
}

// join returns an op for as many of the first steps as it can, and how many that is.
func join(steps []step) (op, int) {
	a := steps[0]
	first, ok := joinable[a.name]
	if !ok || len(steps) == 1 {
		return a.run, 1
	}
	b := steps[1]
	second, ok := joinable[b.name]
	switch {
	case !ok:
		return a.run, 1
	case len(steps) > 2 && b.name == a.name && steps[2].name == a.name:
		return joinThree(first, a.operands, b.operands, steps[2].operands), 3
	}
	return joinTwo(first, second, a.operands, b.operands), 2
}
