package rt

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Machine is the state of one running plugin.
type Machine struct {
	// Output receives what the plugin prints.
	Output io.Writer
	// Now, if not nil, replaces the clock.
	Now func() time.Time
	// Seed, if not zero, seeds the global random numbers.
	Seed uint64
	// Background calls the function that a goroutine starts with.
	Background func(func())

	sites  []Site       // site n is at index n-1; site 0 is not in the author's code
	caller atomic.Int32 // the site of the latest call of a method of the Host, or of package log

	printing      sync.Mutex
	logging       sync.Map // a lock for each log.Logger
	overridesOnce sync.Once
	overrides     map[string]any
}

// Site is a line of the author's source.
type Site struct {
	// Func is the function's name as Go prints it, such as game.(*ship).move or game.Init.func1.
	Func string
	// File is the path in the plugin's source.
	File string
	// Line counts from 1.
	Line int
}

// String returns "FUNC (FILE:LINE)".
func (s Site) String() string { return fmt.Sprintf("%s (%s:%d)", s.Func, s.File, s.Line) }

// AddSite numbers a site. It must not be called once the plugin runs.
func (m *Machine) AddSite(s Site) int32 {
	m.sites = append(m.sites, s)
	return int32(len(m.sites))
}

// Sites returns the sites that have these numbers.
func (m *Machine) Sites(numbers []int32) (sites []Site) {
	for _, n := range numbers {
		sites = append(sites, m.sites[n-1])
	}
	return sites
}

// SetCaller records the site that is about to call the Host.
func (m *Machine) SetCaller(site int32) {
	if m.caller.Load() != site { // a load costs less than a store
		m.caller.Store(site)
	}
}

// guard wraps the body of a goroutine. A panic there ends the process, as in Go,
// but is reported in the author's terms.
func (m *Machine) guard(body func()) func() {
	return func() {
		defer func() {
			if r := recover(); r != nil {
				exit("panic: " + m.Explain(r).Error())
			}
		}()
		m.Background(body)
	}
}

// Overflow ends the process, as a full stack does in Go.
func (m *Machine) Overflow(site int32) {
	cause := "fatal error: runaway recursion overflowed its stack"
	for _, at := range m.Sites([]int32{site}) {
		cause += " at " + at.String()
	}
	exit(cause)
}

// exit ends the process, with a cause that starts as one of the Go runtime's does.
func exit(cause string) {
	// The sandbox reads one line.
	fmt.Fprintln(os.Stderr, strings.NewReplacer(stackPrefix, " at ", "\n", `\n`).Replace(cause))
	os.Exit(2)
}

// Go is the go statement.
func (m *Machine) Go(body func()) { go m.guard(body)() }
