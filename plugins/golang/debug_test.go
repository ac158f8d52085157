package golang

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestPanicsHaveTheirStack(t *testing.T) {
	const source = `
type grid struct{ cells []int }
func (g *grid) at(i int) int { return g.cells[i] }
type reader interface{ at(int) int }
func down[T any](r reader, n int) int {
	defer func() {}()
	if n > 0 {
		return down[T](r, n-1)
	}
	return small(r)
}
func small(r reader) int { return r.at(5) }
func worker(jobs chan int) {
	for n := range jobs {
		for range n {
			sort.Search(1, func(int) bool {
				return down[int](&grid{make([]int, 3)}, n) > 0
			})
		}
	}
}
var depth = 2
func Init(*sdk.Host) error {
	jobs := make(chan int, 1)
	jobs <- depth
	depth = 100
	worker(jobs)
	return nil
}`
	const want = `p.go:3: runtime error: index out of range [5] with length 3
    at p.(*grid).at (p.go:3)
    at p.small (p.go:12)
    at p.down (p.go:10)
    at p.down (p.go:8)
    at p.down (p.go:8)
    at p.worker.func1 (p.go:17)
    at p.worker (p.go:16)
    at p.Init (p.go:27)`
	for _, e := range engines {
		plugin := e.mustLoad(t, single(source), Env{})
		if err := plugin.Init(nil); fmt.Sprint(err) != want {
			t.Errorf("%s: got %v\nwant %s", e.name, err, want)
		}
		failure, ok := errors.AsType[*Failure](plugin.Init(nil))
		if !ok || len(failure.Stack)+failure.Omitted != 106 || !strings.HasSuffix(failure.Error(), "\n    at 86 more calls") {
			t.Errorf("%s: a deep stack gave %v", e.name, failure)
		}
	}
}

// writerFunc is an Output that calls a function.
type writerFunc func(text string)

func (w writerFunc) Write(p []byte) (int, error) {
	w(string(p))
	return len(p), nil
}

func TestWhere(t *testing.T) {
	const source = `
var stop atomic.Bool
func spin(started chan bool) {
	close(started)
	for !stop.Load() {}
}
func show() { print("here") }
func Init(*sdk.Host) error {
	started := make(chan bool)
	go spin(started)
	<-started
	sort.Search(1, func(int) bool {
		show()
		return true
	})
	stop.Store(true)
	return nil
}`
	want := []Site{{Func: "p.show", File: "p.go", Line: 7}, {Func: "p.Init.func1", File: "p.go", Line: 13}, {Func: "p.Init", File: "p.go", Line: 12}}
	for _, e := range engines {
		var plugin *Plugin
		var got []Site
		plugin = e.mustLoad(t, single(source), Env{Output: writerFunc(func(string) {
			seen := make(chan []Site)
			go func() { seen <- plugin.Where() }()
			got = <-seen
		})})
		if err := plugin.Init(nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", e.name, got, err, want)
		}
		if idle := plugin.Where(); idle != nil {
			t.Errorf("%s: an idle plugin is at %v", e.name, idle)
		}
	}
}

// The plugin runs until the sampler has seen it in each of its functions.
func TestWhereWhileRunning(t *testing.T) {
	const source = `
func even(n int) bool { if n == 0 { return true }; return odd(n-1) }
func odd(n int) bool { if n == 0 { return false }; return even(n-1) }
func Init(*sdk.Host) error { even(500); return nil }`
	plugin, done := load(t, single(source), Env{}), make(chan struct{})
	go func() {
		defer close(done)
		lines := map[string]int{"p.even": 2, "p.odd": 3, "p.Init": 4}
		for seen := map[Site]bool{}; len(seen) < len(lines); {
			for _, site := range plugin.Where() {
				if seen[site] = true; lines[site.Func] != site.Line {
					t.Errorf("saw %v", site)
				}
			}
		}
	}()
	for {
		select {
		case <-done:
			return
		default:
			if err := plugin.Init(nil); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestSlowLoops(t *testing.T) {
	names := make([]string, 130)
	for i := range names {
		names[i] = fmt.Sprint("v", i)
	}
	many := strings.Join(names, ", ")
	plugin := load(t, single(`
func drain[T any](c chan T) {
	for range c {
		for range 10 {}
	}
}
func Init(*sdk.Host) error {
	c := make(chan int)
	for i := range 10 { print(i) }
	for {
		for range 2 { c <- 1 }
	}
	for range slices.Values([]int{1}) { select {} }
	var `+many+` int
	for range 2 { print(`+many+`) }
	drain(c); drain(make(chan bool))
	return nil
}`), Env{})
	const want = "[p.go:3:2: it receives from a channel p.go:10:2: it sends on a channel p.go:11:3: it sends on a channel " +
		"p.go:13:2: it has a select statement p.go:15:2: it shares too many variables with a function that sends on a channel]"
	if got := fmt.Sprint(plugin.SlowLoops()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
