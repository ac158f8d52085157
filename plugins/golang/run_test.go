package golang

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestPanicsNameTheirLine(t *testing.T) {
	const prelude = `
type T struct{ n int; next *T }
func (t *T) get() int { return 1 }
func safely(f func()) { defer func() { recover() }(); f() }
var (p *T; s []int; m map[int]int; e any; zero int)
func Init(*sdk.Host) error { run(); return nil }
`
	const nilPointer = "runtime error: invalid memory address or nil pointer dereference"
	// The statement that fails is marked with //!.
	for _, c := range [][2]string{
		{"func run() {\nprint(s == nil)\np.n++ //!\n}", nilPointer},
		{"func run() {\nx := p.get()\nx = s[x] //!\nprint(x)\n}", "runtime error: index out of range [1] with length 0"},
		{"func run() {\nprint(1)\nm[1] = 2 //!\n}", "assignment to entry in nil map"},
		{"func run() {\nif zero > 0 {\n} else if 1/zero > 0 { //!\n}\n}", "runtime error: integer divide by zero"},
		{"func run() {\nswitch {\ncase p.get() == 0:\ncase e.(int) > 0: //!\n}\n}", "interface conversion: interface {} is nil, not int"},
		{"func run() {\nt := &T{}\nfor i := 0; t.n == 0; i++ { //!\nprint(i)\nt = t.next\n}\n}", nilPointer},
		{"func run() {\nfor t := (&T{}); ; t = t.next { //!\nprint(1)\n}\n}", nilPointer},
		{"func run() {\nprint(sum(3))\n}\nfunc sum(n int) int {\nif n == 0 {\nreturn len(s[:0])\n}\nreturn sum(n-1) + s[n] //!\n}", "runtime error: index out of range [1] with length 0"},
		{"func run() {\nsafely(func() {\np.n = 1\n})\npanic(T{n: 3}) //!\n}", "{3 <nil>}"},
		{"func run() {\ndefer safely(func() { p.n = 1 })\ndefer print(1)\npanic(errors.New(\"reflect: zero Value\")) //!\n}", "reflect: zero Value"},
		{"func run() {\ndefer func() {\nprint(s[2:]) //!\n}()\npanic(1)\n}", "runtime error: slice bounds out of range [2:0]"},
		{"func run() {\nslices.SortFunc([]*T{nil, nil}, func(a, b *T) int {\nreturn a.n - b.n //!\n})\n}", nilPointer},
		{"func run() {\nprint(1)\nslices.Max(s) //!\n}", "slices.Max: empty list"},
		{"func run() {\nfor v := range slices.Values([]int{1}) {\nprint(v)\nprint(s[v]) //!\n}\n}", "runtime error: index out of range [1] with length 0"},
		{"func run() {\nprint(1)\nstrings.Repeat(\"a\", zero-1) //!\n}", "strings: negative Repeat count"},
		{"func run() {\nfor range 1 {\nprint(at(0))\n}\n}\nfunc at(i int) int {\nreturn s[i] //!\n}", "runtime error: index out of range [0] with length 0"},
		{"func run() {\nfor range 1 {\nprint(s[half(2)]) //!\n}\n}\nfunc half(i int) int {\nreturn i / (zero + 2)\n}", "runtime error: index out of range [1] with length 0"},
		{"func run() {\nvar f func()\nprint(1)\nf() //!\n}", nilPointer},
		{"func run() {\nvar h *sdk.Host\nprint(1)\nh.Log(1) //!\n}", nilPointer},
		{"func run() {\nprint(1)\nprint(any(s) == any(s)) //!\n}", "runtime error: comparing uncomparable type []int"},
	} {
		source := prelude + c[0]
		before, _, _ := strings.Cut(source, "//!")
		want := fmt.Sprintf("p.go:%d: %s", 1+strings.Count(before, "\n"), c[1])
		for _, e := range engines {
			plugin := e.mustLoad(t, single(source), Env{})
			for range 2 { // a panic leaves the plugin usable
				if got, _, _ := strings.Cut(fmt.Sprint(plugin.Init(nil)), "\n"); got != want {
					t.Errorf("%s: %s\ngot  %s\nwant %s", e.name, c[0], got, want)
				}
			}
		}
	}
}

func TestLoadReportsPanics(t *testing.T) {
	for source, want := range map[string]string{
		"\nvar s []int\nvar x = s[0]\n":          "p.go:3: runtime error: index out of range [0] with length 0\n    at p.init (p.go:3)",
		"\nfunc init() {\npanic(\"early\")\n}\n": "p.go:3: early\n    at p.init (p.go:3)",
	} {
		program, err := Check(single(source + emptyInit))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := program.Load(Env{}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestInitReturnsItsError(t *testing.T) {
	plugin := load(t, single("type e int\nfunc (e) Error() string { return \"mine\" }\nfunc Init(*sdk.Host) error { return e(1) }"), Env{})
	if err := plugin.Init(nil); err == nil || err.Error() != "mine" {
		t.Errorf("got %v", err)
	}
	if err := plugin.Explain(nil); err != nil {
		t.Errorf("Explain(nil) = %v", err)
	}
}

func TestEnv(t *testing.T) {
	program, err := Check(Source{Files: files("p.go", `package p
import ("fmt"; old "math/rand"; "math/rand/v2"; "time")
`+importSDK+`
var runs int
func Init(*sdk.Host) error {
	runs++
	now := time.Now
	fmt.Print(runs, " ", now().Unix(), " ")
	fmt.Printf("%v %v|", time.Since(time.Unix(40, 0)), time.Until(time.Unix(101, 0)))
	println(rand.Int64(), rand.N(1<<40), rand.Perm(3), old.Int63(), old.Float64())
	return nil
}`)})
	if err != nil {
		t.Fatal(err)
	}
	seeds := []uint64{1, 1, 2, 0, 0}
	outputs := make([]bytes.Buffer, len(seeds))
	var wg sync.WaitGroup
	for i, seed := range seeds {
		wg.Go(func() {
			plugin, err := program.Load(Env{Output: &outputs[i], Now: func() time.Time { return time.Unix(100, 0) }, Seed: seed})
			if err == nil {
				err = plugin.Init(nil)
			}
			if err != nil || !strings.HasPrefix(outputs[i].String(), "1 100 1m0s 1s|") {
				t.Errorf("printed %q, %v", &outputs[i], err)
			}
		})
	}
	wg.Wait()
	for i := 1; i < len(seeds); i++ {
		if same := outputs[i].String() == outputs[i-1].String(); same != (i == 1) {
			t.Errorf("seeds %d and %d gave %q and %q", seeds[i-1], seeds[i], &outputs[i-1], &outputs[i])
		}
	}
}

func TestGoroutinePanicIsOneLine(t *testing.T) {
	const variable = "ZSTAR_TEST_START"
	if start := os.Getenv(variable); start != "" {
		source := "\nfunc fail() {\nprint(1)\npanic(\"two\\nlines\")\n}\nfunc Init(*sdk.Host) error { " + start + "; time.Sleep(time.Minute); return nil }"
		t.Fatal(load(t, single(source), Env{}).Init(nil))
	}
	for _, start := range []string{"go fail()", "time.AfterFunc(0, fail)", "new(sync.WaitGroup).Go(fail)"} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestGoroutinePanicIsOneLine$")
		cmd.Env = append(os.Environ(), variable+"="+start)
		_, err := cmd.Output()
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			t.Fatalf("%s: %v", start, err)
		}
		if want := `panic: p.go:4: two\nlines at p.fail (p.go:4)` + "\n"; string(exit.Stderr) != want {
			t.Errorf("%s: printed %q, want %q", start, exit.Stderr, want)
		}
	}
}
