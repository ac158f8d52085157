package predict

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

// maxRewind is how many seconds into the past a player may claim to see, and to have saved up for steps.
const maxRewind = 1

// Queue holds one client's inputs on the server. It lets no client step faster than the rate.
type Queue struct {
	// Rate is the ticks in a second, and Values the number of values in an input.
	Rate   float64
	Values int

	waiting      []Input
	newest, last int
	// paid is the time by which the steps so far were due.
	paid float64
}

// Add takes a Message, at a time by the server's clock. It ignores inputs that it has had, or has no room for.
func (q *Queue) Add(m sdk.Message, now float64) {
	first, times, values := m.Int(0), m.Ints(1), m.Floats(2)
	if len(values) != len(times)*q.Values {
		return
	}
	clock := int64(math.Round(now * 1000))
	for i, time := range times {
		if first+i <= q.newest || float64(len(q.waiting)) >= maxPending*q.Rate {
			continue
		}
		age := max(-100, min(maxRewind*1000, int32(clock)-time)) // which is right even when 32 bits have run over
		q.newest = first + i
		q.waiting = append(q.waiting, Input{Number: q.newest, Time: float64(clock-int64(age)) / 1000, Values: values[i*q.Values:][:q.Values]})
	}
}

// Run calls step for each input that is due by now. Their values are whatever the client chose.
func (q *Queue) Run(now float64, step func(Input)) {
	for q.paid = max(q.paid, now-maxRewind); len(q.waiting) > 0 && q.paid <= now; q.paid += 1 / q.Rate {
		in := q.waiting[0]
		q.waiting, q.last = q.waiting[1:], in.Number
		step(in)
	}
}

// Last returns the number of the last input that was run, for Player.Correct.
func (q *Queue) Last() int { return q.last }

// History remembers where something was during the last second, so that a shot can be judged by
// where its target was seen. Its zero value is empty.
type History struct {
	times     []float64
	positions []sdk.Vec3
}

// Add notes the position that was sent to clients at a time, which is later than the last.
func (h *History) Add(time float64, position sdk.Vec3) {
	for len(h.times) > 1 && h.times[1] < time-maxRewind {
		h.times, h.positions = h.times[1:], h.positions[1:]
	}
	h.times, h.positions = append(h.times, time), append(h.positions, position)
}

// At returns the position at a time, such as an Input's, or the nearest that is known.
func (h *History) At(time float64) (position sdk.Vec3) {
	for i, at := range h.times {
		if position = h.positions[i]; at >= time {
			if i > 0 {
				position = h.positions[i-1].Lerp(position, (time-h.times[i-1])/(at-h.times[i-1]))
			}
			break
		}
	}
	return position
}
