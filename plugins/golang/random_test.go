package golang

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the `seed` of the first random program")
	programs  = flag.Uint64("programs", 10, "how `many` random programs to run")
)

func TestRandomPrograms(t *testing.T) {
	var all []sample
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		all = append(all, sample{fmt.Sprint("seed", seed), complete(g.program())})
		if *programs == 1 {
			t.Log(all[0].source)
		}
	}
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			runtime.GC()
		}
	}()
	expectSameAsCompiled(t, all)
}

const randomPrelude = `
type V struct{ a int8; f float64; s string; r [3]int16 }
type P struct{ x, y int }
type N struct{ V; next *N; list []int; p P; big [20]*P }
type I interface{ get(int) int }
func (v V) get(i int) int { return int(v.a) + i + len(v.s) }
func (n *N) get(i int) int { if n == nil { return -1 }; return len(n.list) ^ i }
func (p P) get(i int) int { return p.x*i - p.y }
func (p P) flip() P { return P{p.y, p.x} }
func (p P) plus(q P) (sum P) { sum.x = p.x + q.y; sum.y = p.y + q.x; return }
func (p *P) bump(i int) { p.x += i; p.y, p.x = p.x, p.y }
func (p *P) mix(q P, r *P) P { p.x += q.y; r.y ^= p.x; return P{q.x, p.y} }
func twice(f func(int)) { f(1); f(2) }
func adder(n int) fn { return func(i int) int { n += i; return n } }
func evens(s []int) iter.Seq[int] { return func(yield func(int) bool) { for x := range slices.Values(s) { if x%2 == 0 && !yield(x) { return } } } }
func depth(n, acc int) int { if n <= 0 { return acc }; return depth(n-1, acc*3+n) - n }
func pick[T any](c bool, a, b T) T { if c { return a }; return b }
func swap[T any](a, b T) (T, T) { return b, a }
func total(xs ...int) (n int) { for _, x := range xs { n += x }; return n }
func chain(n int, s string) *N { if n <= 0 { return nil }; return &N{V: V{s: s + "c"}, next: chain(n-1, s), list: []int{n, 2, 3}} }
func short(s string) string { return s[max(0, len(s)-12):] }
func fit(s []int, room int) []int { if len(s) > room { return slices.Clip(s[:min(len(s), 9)]) }; return s }
func (n *N) String() string { if n == nil { return "nil" }; return fmt.Sprint(n.V, n.list, n.p, n.next == nil, n.big[3] == nil) }
func try(f func()) { defer func() { if r := recover(); r != nil { fmt.Println("panic:", r) } }(); f() }
var ready = make(chan int, 1)
`

// randomTypes has the types of variables, each with a first value. A program has a
// package variable of each, and each function has two more.
var randomTypes = [][2]string{
	{"int", "7"}, {"int8", "-128"}, {"uint8", "200"}, {"int16", "-300"}, {"uint32", "1<<31"}, {"int64", "-1<<63"}, {"uint64", "1<<63+5"},
	{"float32", "0.1"}, {"float64", "2.5"}, {"bool", "true"}, {"string", `"héllo"`}, {"P", "P{1, 2}"}, {"V", `V{1, 2, "v", [3]int16{4, 5}}`},
	{"pN", `chain(4, "n")`}, {"pP", "&P{3, 4}"}, {"sl", "[]int{1, 2, 3, 4, 5, 6}"}, {"mp", "map[int]P{1: {5, 6}}"}, {"I", "P{7, 8}"}, {"fn", "P{2, 1}.get"},
}

// The rules below are Go with holes: <T> is an expression of a type, <=T> a place and
// <$T> a variable. T is the rule's own type, Z any integer, <k> a small constant and <{> some
// statements. A rule that starts with ! can panic. A statement has one of those at most, and
// only calls that change nothing, since Go leaves the order of such things open.
var (
	numberRules = []string{"(<T> + <T>)", "(<T> - <T>)", "T(<T> * <T>)", "(<T> + T(<T> * <T>))", "(<T> - T(<T> * <k>))", "-(<T>)", "(<T> / <k>)", "T(<Z>)"}
	intRules    = []string{
		"(<T> & <T>)", "(<T> | <k>)", "(<T> ^ <T>)", "(<T> &^ <T>)", "^<T>", "(<T> % <k>)", "(<T> / 4)", "(<T> % 8)", "(<T> << (<uint8> % 70))", "(<T> >> <k>)",
		"min(<T>, <T>)", "max(<T>, <k>, <T>)", "!(<T> / <T>)", "!(<T> % <T>)", "!(<T> >> <int8>)",
	}
	valueRules = map[string][]string{
		"int":     {"len(<string>)", "len(<sl>)", "cap(<sl>)", "len(<mp>)", "<mp>[<int>&3].x", "<P>.get(<int>)", "total(<int>, <int>)", "total(<sl>...)", "!<I>.get(<int>)", "<fn>(<int>)", "depth(<int>&7, <int>)", "adder(<int>)(<int>)"},
		"uint8":   {"!<string>[<Z>%9]"},
		"float32": {"float32(<float64>)"},
		"float64": {"float64(<float32>)", "math.Sqrt(math.Abs(<T>))", "(<T> / <T>)"},
		"bool": {
			"(<Z> < <k>)", "(<int> >= <int>)", "(<uint64> > <uint64>)", "(<float64> <= <float64>)", "(<float64> != <float64>)", "(<string> < <string>)", "(<int>&<k> != 0)",
			"(<P> == <P>)", "(<V> != <V>)", "(<pN> == nil)", "(<sl> != nil)", "(<I> == <I>)", "(<T> && <T>)", "(<T> || !<T>)",
		},
		"string": {"short(<T> + <T>)", `short(<T> + "-" + <T>)`, "strconv.Itoa(<int>)", "string(rune(<int16>))", "string([]byte(<T>))", "!<T>[<Z>%3:]", "!<T>[:<Z>%7]"},
		"P":      {"(P{<int>, <int>})", "(P{y: <int>})", "<T>.flip()", "<T>.plus(<T>)", "<mp>[<int>&3]", "!<I>.(P)"},
		"V":      {"(V{a: <int8>, s: <string>})", "(V{<int8>, <float64>, <string>, [3]int16{1: <int16>}})"},
		"pN":     {"chain(3, <string>)", "(&N{V: <V>, next: <T>, list: <sl>})"},
		"pP":     {"(&<=P>)", "new(<P>)", "(&P{<int>, 1})"},
		"sl":     {"([]int{<int>, 3: <int>, 5})", "make([]int, 5, 8)", "!<T>[<Z>%3:]", "!<T>[:<Z>%8]", "!<T>[<Z>%2:<Z>%6:<Z>%9]"},
		"mp":     {"(map[int]P{<int>&3: <P>})"},
		"I":      {"I(<P>)", "I(<V>)", "I(<pN>)"},
		"fn":     {"<P>.get", "func(i int) int { return i + <$int> }"},
	}
	placeRules = map[string][]string{
		"int":     {"<=P>.x", "<=P>.y", "!<sl>[<Z>%6]", "!<pP>.y"},
		"int8":    {"<=V>.a", "!<pN>.a"},
		"int16":   {"<=V>.r[<uint8>%3]", "<=V>.r[1]", "!<$V>.r[<Z>%4]"},
		"float64": {"<=V>.f"},
		"string":  {"<=V>.s"},
		"P":       {"!(*<pP>)", "!<pN>.p"},
		"V":       {"!<pN>.V"},
		"pN":      {"!<pN>.next"},
		"pP":      {"!<pN>.big[<uint8>%4]"},
		"sl":      {"!<pN>.list"},
	}
	statementRules = []string{
		"<=T> = <T>", "<=T> = <T>", "<$T> = <T>", "<$T>, <=T> = <T>, <T>", "<=T>, <$int> = <T>, <int>", "<$T>, <$T> = swap(<T>, <T>)",
		"<=int> += <int>", "<=int16> *= <int16>", "<=int8>--", "<=float64> -= <float64>", "<=uint32> <<= <k>", "<=int> ^= <int>", `<$string> += "+"`,
		"<$mp>[<int>&3] = <P>", "delete(<mp>, <int>&3)", "<$P>, <$bool> = <mp>[<int>&3]", "<$P>, <$bool> = <I>.(P)", "<$P>.bump(<int>)", "copy(<sl>, <sl>)",
		"{ s := <sl>; <$sl> = fit(append(s, <int>), cap(s)) }", "{ s := <sl>; <$sl> = fit(append(s, <int>, <int>), cap(s)) }", "{ s := <sl>; <$sl> = fit(append(s, <sl>...), cap(s)) }",
		"{ p := <P>; q := p.mix(<$P>, &p); p.bump(q.x); <$P> = p }", "{ p := &P{<int>, 2}; q := p; q.x++; *p = P{p.y, q.x}; <$P> = *q }", "{ p := <P>; p = P{p.x, p.x + p.y}; <$P> = p }",
		"{ n := <int>; add := func(i int) { n += i * <k> }; twice(add); add(<int>); <$int> = n }", "{ f := adder(<int>); f(2); <$int> = f(<int>) }",
		"{ s := []int{<int>, <int>, 3}; s[1] += s[<uint8>%4]; <$int> = s[1] + len(s) }", "{ s := []P{<P>, <P>}; <$pP> = &s[1]; s[1].x++ }",
		"{ var keep *int; for i := range 3 { n := i + <int>; if keep != nil { sum += *keep }; keep = &n } }",
		"{ n := *chain(2, <string>); n.big[3] = <pP>; m := n; <$pN> = &m }", "fmt.Println(<int>, <string>, <P>, <V>, <sl>, <float32>, <bool>)",
	}
	blockRules = []string{
		"if <bool> { <{> } else { <{> }", "for i := 0; i < 3; i++ { <$int> += i; <{>; if <bool> { continue }; <{> }", "for range <uint8> % 4 { <{>; if <bool> { break } }",
		"for i, x := range <sl> { <$int> ^= i * x; <{> }", "for i, r := range <string> { <$int> += i + int(r) }", "for i, x := range <V>.r { <$int16> += x << i; <{> }",
		"for k, p := range <mp> { sum += k * p.x }", "for x := range slices.Values(<sl>) { <{>; if x > <k> { break } }", "for range 2 { <{>; if <bool> { return } }",
		"switch <Z> % 7 { case 0, 5: <{>; fallthrough; case 1: <{>; case 2: case 4: sum++; default: <{> }", "switch x := <I>.(type) { case P: <$P> = x; case *N: <$pN> = x; default: <{> }",
		"for x := range evens(<sl>) { <$int> += x; <{>; if <bool> { return } }", "twice(func(i int) { <$int> -= i; <{> })", "for _, p := range []P{<P>, <P>} { p.bump(1); <{>; <$P> = p }",
		"func() { n := 0; again: n++; <{>; if n < 3 { goto again } }()", "for i := 0; i < 2; i++ { get := func() int { return i }; <{>; i += get(); sum += get() }",
		"func() { <{> }()", "try(func() { <{> })", "try(func() { <{> })", `func() { defer fmt.Println("deferred", <P>); <{> }()`,
	}
)

// generator writes random programs that have one right output.
type generator struct {
	*rand.Rand
	risked bool // whether the statement has a part that can panic
}

func (g *generator) choose(list []string) string { return list[g.IntN(len(list))] }

func (g *generator) program() string {
	var text, run, globals strings.Builder
	text.WriteString(randomPrelude + "type (pN = *N; pP = *P; sl = []int; mp = map[int]P; fn = func(int) int)\nvar sum int\n")
	for _, t := range randomTypes {
		fmt.Fprintf(&text, "var g%s %[1]s = %s\n", t[0], t[1])
	}
	dump := func(prefix string) (list string) {
		for _, t := range randomTypes {
			switch name := prefix + t[0]; t[0] {
			case "fn":
				list += name + "(1),"
			case "pP":
				list += "*pick(" + name + " == nil, &P{}, " + name + "),"
			default:
				list += name + ","
			}
		}
		return "fmt.Println(" + list + ")\n"
	}
	globals.WriteString("func dump() { fmt.Println(sum); " + dump("g") + "}\n")
	for n := range 12 {
		fmt.Fprintf(&text, "func f%d() {\n", n)
		fmt.Fprintf(&run, "try(f%d); dump()\n", n)
		for _, t := range randomTypes {
			fmt.Fprintf(&text, "var a%s, b%[1]s %[1]s = %s, g%[1]s\n", t[0], t[1])
		}
		if n%4 == 3 { // leaves the function to yaegi, but not its loops
			text.WriteString("ready <- 1; <-ready\n")
		}
		for range 12 {
			text.WriteString(g.statement(2) + "\n")
		}
		text.WriteString(dump("a") + dump("b") + "}\n")
	}
	return text.String() + globals.String() + "func Run() {\n" + run.String() + "}\n"
}

func (g *generator) statement(depth int) string {
	g.risked = g.IntN(3) > 0
	rules := statementRules
	if depth > 0 && g.IntN(3) == 0 {
		rules = blockRules
	}
	return g.expand(g.choose(rules), randomTypes[g.IntN(len(randomTypes))][0], 3, depth)
}

var (
	hole    = regexp.MustCompile(`<([=$]?)(\w+|\{)>`)
	ownType = regexp.MustCompile(`\bT\(`)
)

// expand fills the holes of a rule of type t. Expressions and statements may nest to these depths.
func (g *generator) expand(rule, t string, depth, blocks int) string {
	return hole.ReplaceAllStringFunc(ownType.ReplaceAllString(rule, t+"("), func(text string) string {
		parts := hole.FindStringSubmatch(text)
		kind, typ := parts[1], parts[2]
		switch typ {
		case "k":
			return fmt.Sprint(1 + g.IntN(40))
		case "{":
			defer func() { g.risked = true }()
			return g.statement(blocks-1) + "; " + g.statement(blocks-1)
		case "T":
			typ = t
		case "Z":
			typ = randomTypes[g.IntN(7)][0]
		}
		rules := placeRules[typ]
		if kind == "" {
			rules = append(append(rules, valueRules[typ]...), "pick(<bool>, <T>, <T>)")
			if strings.Contains(typ, "int") {
				rules = append(append(rules, intRules...), numberRules...)
			} else if strings.Contains(typ, "float") {
				rules = append(rules, numberRules...)
			}
		}
		if kind != "$" && depth > 0 && len(rules) > 0 && g.IntN(4) > 0 {
			if rule, risky := strings.CutPrefix(g.choose(rules), "!"); !risky || !g.risked {
				g.risked = g.risked || risky
				return g.expand(rule, typ, depth-1, 0)
			}
		}
		return g.choose([]string{"a", "a", "b", "g"}) + typ
	})
}
