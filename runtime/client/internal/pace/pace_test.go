package pace

import (
	"testing"
	"time"
)

var start = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

func at(seconds float64) time.Time { return start.Add(time.Duration(seconds * float64(time.Second))) }

func TestPlaybackKeepsItsPositionAcrossChanges(t *testing.T) {
	p := NewPlayback(start)
	p.Set(at(1), 2, false)
	if left, running := p.Until(at(2), 7*time.Second); left != 2*time.Second || !running {
		t.Errorf("at double speed, 7 s is %v away", left)
	}
	p.Set(at(2), 1000, true)
	if got := p.Position(at(60)); got != 3*time.Second || p.Speed != 64 {
		t.Errorf("paused at %v with speed %v", got, p.Speed)
	}
}

func TestLinksWaitLongerUntilThereIsAPause(t *testing.T) {
	var rate LinkRate
	for i, want := range []time.Duration{0, 0, firstLinkDelay, 2 * firstLinkDelay, 4 * firstLinkDelay} {
		if got := rate.Delay(start, 2); got != want {
			t.Errorf("link %d waits %v, want %v", i, got, want)
		}
		rate.Count(start, 2)
	}
	if got := rate.Delay(at(10), 2); got != 0 {
		t.Errorf("after a pause a link waits %v", got)
	}
}

func TestErrorBudgetRefills(t *testing.T) {
	var budget ErrorBudget
	if !budget.Spend(70<<10, start) || budget.Spend(1, at(1)) || !budget.Spend(1, at(2)) {
		t.Error("6 KiB past the burst should take between 1 and 2 s to come back")
	}
}
