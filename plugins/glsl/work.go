package glsl

import (
	"fmt"
	"strconv"
	"strings"
)

// Cost is counted in operations, each about one on a vector, and size in those on one number.
const (
	sampleCost, sampleSize = 20, 150
	// longFunctions take longSize for each number.
	longFunctions, longSize = " sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 inverse ", 12
	// A driver copies the body of a loop for each turn, if they are few and it is short.
	unrolledTurns, unrolledCost = 32, 400
	// maxCounted is the most work of a loop that runs without fuel.
	maxCounted = 20_000
	// leastToll keeps a shader's turns below the 65,535 at which Mesa's software rasteriser cuts loops short.
	leastToll = 32
	// maxCost bounds the work that takes no fuel.
	maxCost = 2_000_000
)

// work is what a function, or one turn of a loop, does.
type work struct {
	// cost is the operations that it runs itself, and size those that a driver compiles for it.
	cost, size int
	calls      []call
	loops      []*loop
}

type call struct {
	function *function
	line     int
}

// total is work with all that it calls. Its cost has one turn of each loop that takes fuel.
type total struct {
	cost, size int
	fuelled    bool
}

func (t *total) add(other total, times int) {
	const huge = 1 << 40
	t.cost, t.size, t.fuelled = min(t.cost+times*other.cost, huge), min(t.size+other.size, huge), t.fuelled || other.fuelled
}

func (p *parser) spend(operations int) {
	p.work.cost, p.work.size = p.work.cost+operations, p.work.size+operations
}

// measure adds up some work, and sets the tolls of its loops.
func (p *parser) measure(w *work) total {
	sum := total{cost: w.cost, size: w.size}
	for _, c := range w.calls {
		f := c.function
		switch p.line = c.line; {
		case f.definition == "":
			p.fail("%s is declared, but never defined", quote(f.name))
		case f.measuring:
			p.fail("%s calls itself, and GLSL has no recursion", quote(f.name))
		case f.total == nil:
			leave := p.nest()
			f.measuring = true
			f.total, f.measuring = new(p.measure(&f.work)), false
			leave()
		}
		sum.add(*f.total, 1)
	}
	for _, l := range w.loops {
		turn, times := p.measure(&l.work), l.turns
		if times == 0 || times*turn.cost > maxCounted {
			l.toll, turn.fuelled, times = min(max(turn.cost, leastToll), maxCost), true, 1
		}
		if l.turns > 0 && l.turns <= unrolledTurns+1 && l.turns*turn.cost <= unrolledCost {
			turn.size *= l.turns
		}
		sum.add(turn, times)
	}
	return sum
}

// payTolls fills in what each loop of some text does at the start of a turn.
func (p *parser) payTolls(text string) string {
	parts := strings.Split(text, tollMark)
	for i := 1; i < len(parts); i += 2 {
		n, _ := strconv.Atoi(parts[i]) // we wrote it
		if parts[i] = ""; p.loops[n].toll > 0 {
			parts[i] = fmt.Sprintf("if (fuel < %d) { fuel = -1; break; }\nfuel -= %[1]d;\n", p.loops[n].toll)
		}
	}
	return strings.Join(parts, "")
}

// reached lists the functions that some work calls, each after those that it calls.
func reached(w *work, seen map[*function]bool) (functions []*function) {
	for _, c := range w.calls {
		if f := c.function; !seen[f] {
			seen[f] = true
			functions = append(append(functions, reached(&f.work, seen)...), f)
		}
	}
	for _, l := range w.loops {
		functions = append(functions, reached(&l.work, seen)...)
	}
	return functions
}
