package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstar/internal/display"
	"github.com/zstar-go/zstar/cmd/zstartest"
)

var soakTime = flag.Duration("soak", 0, "how long TestSoak goes on after its first few rounds")

// The soak's client is in the test's own process, so that is what guests are too.
func TestMain(m *testing.M) {
	runIfGuest()
	os.Exit(m.Run())
}

// TestSoak plays the same round again and again, and after each the client must come
// back to what it held after the first ones.
func TestSoak(t *testing.T) {
	const alone = "ZSTAR_SOAK_ALONE"
	if os.Getenv(alone) == "" { // what other tests leave behind must not count
		home := t.TempDir()
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSoak$", "-test.v", "-soak", soakTime.String(),
			"-test.timeout", (*soakTime + 8*time.Minute).String())
		cmd.Env = append(os.Environ(), alone+"=1", zstartest.Display(t), "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home)
		cmd.Stdout = t.Output()
		cmd.Stderr = cmd.Stdout
		if err := cmd.Run(); err != nil {
			t.Fatal(err)
		}
		return
	}
	k := newSoak(t)
	opened, closed := make(chan error), make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(closed)
		win, err := display.Open(k.Client, k.View, k.antialias)
		if opened <- err; err == nil {
			k.Client.Run(ctx, win)
			win.Close()
		}
	}()
	defer func() { cancel(); <-closed; _ = k.close() }()
	if err := <-opened; err != nil {
		t.Fatal(err)
	}

	const warmUp, least = 2, 2
	for range warmUp {
		k.round()
	}
	first := k.settled()
	t.Logf("after round %d: %+v", k.rounds, first)
	start, shown := time.Now(), time.Now()
	for last := false; !last && !t.Failed(); {
		k.round()
		now := k.returnTo(first)
		last = k.rounds >= warmUp+least && time.Since(start) >= *soakTime
		if last || time.Since(shown) > time.Minute {
			t.Logf("after round %d: %+v", k.rounds, now)
			shown = time.Now()
		}
		time.Sleep(min(time.Second, *soakTime)) // a long soak leaves the machine usable
	}
}

// holdings are what the client holds at rest.
type holdings struct {
	HeapKiB, ResidentKiB                         int
	Goroutines, Descriptors, GLObjects, Children int
	// Departed counts the servers that have left and are still in memory.
	Departed int
}

// within allows for the console filling, for the moods of the C allocator, and for the
// sound decoders that are kept idle, whose number depends on timing.
func (h holdings) within(first holdings) bool {
	const idleDecoders, forEach = 3, 8
	more := forEach * max(0, h.Children-first.Children)
	return h.HeapKiB <= first.HeapKiB+2<<10 && h.ResidentKiB <= first.ResidentKiB*3/2 &&
		h.Goroutines <= first.Goroutines+more && h.Descriptors <= first.Descriptors+more &&
		h.GLObjects <= first.GLObjects && h.Children <= idleDecoders && h.Departed == 0
}

func (k *soak) measure() (h holdings) {
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var size, pages, calls int
	var milliseconds float64
	statm, _ := os.ReadFile("/proc/self/statm")
	descriptors, _ := os.ReadDir("/proc/self/fd")
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil {
		k.t.Fatal(err)
	}
	h = holdings{
		HeapKiB: int(memory.HeapAlloc >> 10), ResidentKiB: pages * os.Getpagesize() >> 10,
		Goroutines: runtime.NumGoroutine(), Descriptors: len(descriptors), Children: len(zstartest.Children(k.t, os.Getpid())),
	}
	stats := <-k.stats
	i := slices.IndexFunc(stats, func(line string) bool { return strings.Contains(line, "GL objects") })
	if _, err := fmt.Sscanf(stats[max(0, i)], "%d draw calls in %f ms, %d GL objects", &calls, &milliseconds, &h.GLObjects); err != nil {
		k.t.Fatalf("%q: %v", stats, err)
	}
	k.Client.Do(func() {
		k.departed = slices.DeleteFunc(k.departed, func(s serverRef) bool { return s.Value() == nil })
		h.Departed = len(k.departed)
	})
	return h
}

// settled waits for the counts to stop changing. On a busy machine they may be a
// little high, which can only make the verdict milder.
func (k *soak) settled() holdings {
	for before := (holdings{}); ; time.Sleep(300 * time.Millisecond) {
		h := k.measure()
		if h.Goroutines == before.Goroutines && h.Descriptors == before.Descriptors && h.Children == before.Children {
			return h
		}
		before = h
	}
}

// returnTo waits for whatever is still ending, however slow the machine is.
func (k *soak) returnTo(first holdings) holdings {
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		h := k.measure()
		if h.within(first) {
			return h
		}
		if time.Since(start) > zstartest.Patience {
			_ = pprof.Lookup("goroutine").WriteTo(os.Stdout, 1)
			k.t.Fatalf("after round %d the client holds\n%+v, and at first it held\n%+v", k.rounds, h, first)
		}
	}
}
