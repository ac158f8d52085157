package golang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	samplePeriod = 2 * time.Millisecond
	// profileRows is how many functions, and how many lines, a profile lists.
	profileRows = 6
)

// profile adds up where a plugin was seen to be. A sample counts for the time since the one
// before, since a busy plugin makes them late.
type profile struct {
	elapsed, busy time.Duration
	// own is by the innermost call, and total by any call.
	own, total map[string]time.Duration
	lines      map[Site]time.Duration
}

func newProfile() *profile {
	return &profile{own: map[string]time.Duration{}, total: map[string]time.Duration{}, lines: map[Site]time.Duration{}}
}

// startProfile samples a plugin's stack until stop is called.
func startProfile(plugin *Plugin) (stop func() *profile) {
	done := make(chan *profile)
	go func() {
		p, ticker := newProfile(), time.NewTicker(samplePeriod)
		defer ticker.Stop()
		for last := time.Now(); ; {
			select {
			case done <- p:
				return
			case <-ticker.C:
				now := time.Now()
				p.add(plugin.Where(), now.Sub(last))
				last = now
			}
		}
	}()
	return func() *profile { return <-done }
}

func (p *profile) add(stack []Site, weight time.Duration) {
	if p.elapsed += weight; len(stack) == 0 {
		return
	}
	p.busy += weight
	p.own[stack[0].Func] += weight
	p.lines[stack[0]] += weight
	for i, site := range stack {
		// A recursive function counts once.
		if !slices.ContainsFunc(stack[:i], func(inner Site) bool { return inner.Func == site.Func }) {
			p.total[site.Func] += weight
		}
	}
}

// String returns the share of the time that the plugin was running, and tables of where that went.
func (p *profile) String() string {
	if p.busy == 0 {
		return fmt.Sprintf("idle for %.1f s", p.elapsed.Seconds())
	}
	percent := func(d time.Duration) float64 { return 100 * d.Seconds() / p.busy.Seconds() }
	var text strings.Builder
	fmt.Fprintf(&text, "running for %.1f%% of %.1f s\n own total function", 100*p.busy.Seconds()/p.elapsed.Seconds(), p.elapsed.Seconds())
	functions := slices.SortedFunc(maps.Keys(p.total), func(a, b string) int {
		return cmp.Or(cmp.Compare(p.own[b], p.own[a]), cmp.Compare(p.total[b], p.total[a]), cmp.Compare(a, b))
	})
	for _, name := range functions[:min(len(functions), profileRows)] {
		fmt.Fprintf(&text, "\n%3.0f%% %4.0f%% %s", percent(p.own[name]), percent(p.total[name]), name)
	}
	text.WriteString("\n own line")
	lines := slices.SortedFunc(maps.Keys(p.lines), func(a, b Site) int {
		return cmp.Or(cmp.Compare(p.lines[b], p.lines[a]), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	for _, site := range lines[:min(len(lines), profileRows)] {
		fmt.Fprintf(&text, "\n%3.0f%% %s:%d in %s", percent(p.lines[site]), site.File, site.Line, site.Func)
	}
	return text.String()
}
