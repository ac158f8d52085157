package host

import (
	"testing"
	"time"
)

// clocks is a guest that has only its times.
type clocks struct {
	Process
	cpu, starved time.Duration
}

func (c clocks) CPU() time.Duration     { return c.cpu }
func (c clocks) Starved() time.Duration { return c.starved }

func TestOnlyTimeLostToABusyMachineIsGivenBack(t *testing.T) {
	const s = time.Second
	for name, c := range map[string]struct{ cpu, starved, want time.Duration }{
		"asleep":                {0, 0, 0},
		"starved":               {s, s, s},
		"starved for very long": {s, 1000 * s, 6 * s},
		"busy on many threads":  {2000 * s, 1000 * s, 0},
	} {
		guest := clocks{cpu: c.cpu, starved: c.starved}
		clock := callClock{limit: 2 * s, starvation: starvation{since: time.Now().Add(-100 * s)}}
		if got, again := clock.timeOwed(guest), clock.timeOwed(guest); got != c.want || again != 0 {
			t.Errorf("%s: owed %v and then %v, want %v once", name, got, again, c.want)
		}
	}
}
