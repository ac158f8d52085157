package client_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
)

// slowDisplay takes a tenth of a second to draw, by a clock of its own.
type slowDisplay struct {
	elapsed atomic.Int64
	deltas  []float64
	stop    func()
}

func (d *slowDisplay) now() time.Time { return time.Unix(0, d.elapsed.Load()) }
func (d *slowDisplay) Wake()          {}

func (d *slowDisplay) Poll(timeout time.Duration) bool {
	d.elapsed.Add(int64(timeout))
	return true
}

func (d *slowDisplay) Capture(f client.Frame) {
	if d.deltas = append(d.deltas, f.Delta); len(d.deltas) == 3 {
		d.stop()
	}
}

func (d *slowDisplay) Draw() (busy, behind bool) {
	d.elapsed.Add(int64(time.Second / 10))
	return true, false
}

func TestFramesFollowTheGivenClock(t *testing.T) {
	display := &slowDisplay{}
	c := client.New(client.Options{Clock: display.now})
	defer c.Close()
	display.stop = c.Quit
	c.Run(context.Background(), display)
	if want := []float64{0, 0.1, 0.1}; !slices.Equal(display.deltas, want) {
		t.Errorf("the frames took %v, want %v", display.deltas, want)
	}
}
