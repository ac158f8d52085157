package guest

import (
	"container/heap"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Slack keeps rounding from making a timer one frame late, in seconds.
const Slack = 1e-7

type timer struct {
	timed, repeats bool
	due, period    float64
	index          int // in the heap, or -1
}

// After runs f once, in the first frame that is some seconds from now or later.
func (l *Link) After(seconds float64, f func()) *Hook { return l.addTimer(seconds, false, f) }

// Every runs f again and again, once a frame at most.
func (l *Link) Every(seconds float64, f func()) *Hook { return l.addTimer(seconds, true, f) }

func (l *Link) addTimer(seconds float64, repeats bool, f func()) *Hook {
	const longest = 1e12
	if !(seconds > 0) {
		seconds = 0
	}
	seconds = min(seconds, longest)
	l.mu.Lock()
	defer l.mu.Unlock()
	h := l.register(&Hook{run: always(func(wire.Message) { f() })})
	h.timer = timer{timed: true, repeats: repeats, due: l.clock() + seconds, period: seconds}
	heap.Push(&l.timers, h)
	l.tellDue()
	return h
}

func (l *Link) tellDue() {
	due := -1.0
	if len(l.timers) > 0 {
		due = l.timers[0].due
	}
	if due != l.due {
		l.due = due
		l.tell(wire.Must(Due, due))
	}
}

// runTimers runs those that are due now, but none that they start.
func (l *Link) runTimers(now float64) {
	l.mu.Lock()
	var due []*Hook
	for len(l.timers) > 0 && l.timers[0].due <= now+Slack {
		due = append(due, heap.Pop(&l.timers).(*Hook))
	}
	for _, h := range due {
		if h.repeats {
			// One that has fallen behind skips what it missed.
			h.due = max(h.due+h.period, now)
			if h.due == now {
				h.due += h.period
			}
			heap.Push(&l.timers, h)
		}
	}
	l.tellDue()
	l.mu.Unlock()
	for _, h := range due {
		if l.Aborted() {
			l.postpone(h)
			continue
		}
		l.runHooks([]*Hook{h}, wire.Message{})
		if !h.repeats {
			h.Cancel()
		}
	}
}

// postpone leaves a timer for the next frame, when another has used up this one.
func (l *Link) postpone(h *Hook) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !h.repeats && !h.cancelled {
		heap.Push(&l.timers, h)
		l.tellDue()
	}
}

// timerHeap is ordered by due time, and then by age.
type timerHeap []*Hook

func (t timerHeap) Len() int { return len(t) }

func (t timerHeap) Less(i, j int) bool {
	return t[i].due < t[j].due || t[i].due == t[j].due && t[i].serial < t[j].serial
}

func (t timerHeap) Swap(i, j int) {
	t[i], t[j] = t[j], t[i]
	t[i].index, t[j].index = i, j
}

func (t *timerHeap) Push(x any) {
	h := x.(*Hook)
	h.index = len(*t)
	*t = append(*t, h)
}

func (t *timerHeap) Pop() any {
	last := len(*t) - 1
	h := (*t)[last]
	(*t)[last], *t, h.index = nil, (*t)[:last], -1
	return h
}

func (t *timerHeap) remove(h *Hook) {
	if h.index >= 0 {
		heap.Remove(t, h.index)
	}
}
