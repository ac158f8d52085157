package chrome

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	maxNames, maxSetters = 1000, 1 << 18
	// latestLines is how many messages the live view shows, and how many of them it takes between two looks.
	latestLines = 12
)

// traffic is what the inspector has seen of the messages, from servers and from code.
type traffic struct {
	counts map[string]*count
	// since is when the present rates began to be counted.
	since time.Time
	// live has the latest messages whose names contain filter. room is how many more it takes for now.
	live    []string
	filter  string
	room    int
	setters map[setter]scene.Source
}

type count struct {
	total, recent, recentBytes int
	rate, byteRate             float64
	// aboutObject is true if the message's first argument is an object.
	aboutObject, shown bool
}

// setter is a message about an object.
type setter struct {
	object  int
	message string
}

func (t *traffic) observe(c *client.Call) {
	if t.counts == nil {
		t.counts, t.setters, t.since = map[string]*count{}, map[setter]scene.Source{}, time.Now()
	}
	n := t.counts[c.Name()]
	if n == nil {
		spec := c.Client.Spec(c.Name())
		n = &count{aboutObject: spec != nil && spec.Name != "object" && strings.HasPrefix(spec.Args, "object "), shown: t.shows(c.Name())}
		if len(t.counts) < maxNames {
			t.counts[c.Name()] = n
		}
	}
	n.total, n.recent, n.recentBytes = n.total+1, n.recent+1, n.recentBytes+wire.Size(c.Message)
	if n.aboutObject {
		if len(t.setters) == maxSetters {
			clear(t.setters)
		}
		t.setters[setter{c.Int(0), c.Name()}] = scene.Source{Owner: c.Server.ID(), Author: c.Author, Line: int32(c.Line)}
	}
	if n.shown && t.room > 0 {
		t.live, t.room = append(t.live[max(0, len(t.live)+1-latestLines):], wire.Brief(c.Message)), t.room-1
	}
}

func (t *traffic) shows(name string) bool { return strings.Contains(strings.ToLower(name), t.filter) }

// rates lists the messages, with the most frequent first.
func (t *traffic) rates() (lines []string) {
	if seconds := time.Since(t.since).Seconds(); seconds >= 1 {
		for _, n := range t.counts {
			n.rate, n.byteRate, n.recent, n.recentBytes = float64(n.recent)/seconds, float64(n.recentBytes)/seconds, 0, 0
		}
		t.since = time.Now()
	}
	for _, name := range slices.SortedFunc(maps.Keys(t.counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(t.counts[b].total, t.counts[a].total), cmp.Compare(a, b))
	}) {
		n := t.counts[name]
		lines = append(lines, fmt.Sprintf("%-17s %7.0f/s %8s/s %8d in all", name, n.rate, size(n.byteRate), n.total))
	}
	return lines
}

// latest returns the live view, in a fixed number of lines.
func (t *traffic) latest(filter string) []string {
	if t.room = latestLines; filter != t.filter {
		t.filter, t.live = filter, nil
		for name, n := range t.counts {
			n.shown = t.shows(name)
		}
	}
	return append(make([]string, latestLines-len(t.live)), t.live...)
}
