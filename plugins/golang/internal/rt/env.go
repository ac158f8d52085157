package rt

import (
	"context"
	"fmt"
	"math/rand"
	randv2 "math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
)

// Override returns the plugin's own version of a compiled function, named as
// go/types names it. The result is not valid if the original will do.
func (m *Machine) Override(name string) reflect.Value {
	m.overridesOnce.Do(func() { m.overrides = m.makeOverrides() })
	return reflect.ValueOf(m.overrides[name])
}

func (m *Machine) makeOverrides() map[string]any {
	o := map[string]any{
		"fmt.Print":   func(a ...any) (int, error) { return m.print(fmt.Sprint(a...)) },
		"fmt.Println": func(a ...any) (int, error) { return m.print(fmt.Sprintln(a...)) },
		"fmt.Printf":  func(format string, a ...any) (int, error) { return m.print(fmt.Sprintf(format, a...)) },
		"errors.As":   errorsAs,
		"errors.Is":   errorsIs,

		"time.AfterFunc":       func(d time.Duration, f func()) *time.Timer { return time.AfterFunc(d, m.guard(f)) },
		"context.AfterFunc":    func(c context.Context, f func()) func() bool { return context.AfterFunc(c, m.guard(f)) },
		"(*sync.WaitGroup).Go": func(wg *sync.WaitGroup, f func()) { wg.Go(m.guard(f)) },
	}
	m.addLog(o)
	addAtomicValue(o)
	if m.Now != nil {
		o["time.Now"] = m.Now
		o["time.Since"] = func(t time.Time) time.Duration { return m.Now().Sub(t) }
		o["time.Until"] = func(t time.Time) time.Duration { return t.Sub(m.Now()) }
	}
	if m.Seed != 0 {
		v1 := rand.New(&lockedSource{source: rand.NewSource(int64(m.Seed)).(rand.Source64)})
		addMethods(o, "math/rand", v1)
		addMethods(o, "math/rand/v2", randv2.New(&lockedSource{source: randv2.NewPCG(m.Seed, 0)}))
		var reading sync.Mutex // Read keeps state outside the source
		o["math/rand.Read"] = func(p []byte) (int, error) {
			reading.Lock()
			defer reading.Unlock()
			return v1.Read(p)
		}
	}
	o["math/rand.Seed"] = func(int64) {} // as since Go 1.24
	return o
}

// addAtomicValue has an atomic.Value tell the plugin's types apart, which are all Box to it.
func addAtomicValue(o map[string]any) {
	check := func(a, b any, problem string) {
		first, ok := a.(Box)
		if second, both := b.(Box); ok && both && first.T != second.T {
			Raise("sync/atomic: " + problem)
		}
	}
	o["(*sync/atomic.Value).Store"] = func(v *atomic.Value, x any) {
		check(v.Load(), x, "store of inconsistently typed value into Value")
		v.Store(x)
	}
	o["(*sync/atomic.Value).Swap"] = func(v *atomic.Value, x any) any {
		check(v.Load(), x, "swap of inconsistently typed value into Value")
		return v.Swap(x)
	}
	o["(*sync/atomic.Value).CompareAndSwap"] = func(v *atomic.Value, old, x any) bool {
		check(old, x, "compare and swap of inconsistently typed values")
		check(v.Load(), x, "compare and swap of inconsistently typed value into Value")
		return v.CompareAndSwap(old, x)
	}
}

// addMethods replaces a package's functions with a generator's methods of the same names.
func addMethods(overrides map[string]any, pkg string, generator any) {
	for method, bound := range reflect.ValueOf(generator).Methods() {
		overrides[pkg+"."+method.Name] = bound.Interface()
	}
}

// lockedSource is a source for either version of math/rand that goroutines can share.
type lockedSource struct {
	mu     sync.Mutex
	source randv2.Source
}

func (s *lockedSource) Uint64() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source.Uint64()
}

func (s *lockedSource) Int63() int64 { return int64(s.Uint64() &^ (1 << 63)) }
func (s *lockedSource) Seed(int64)   {}
