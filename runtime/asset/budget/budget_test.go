package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func TestOneLoadOverdrawsAndTheRestWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(10 * small)
		first, endFirst := pool.Open(t.Context())
		second, endSecond := pool.Open(t.Context())
		third, _ := pool.Open(t.Context())
		if !TryTake(first, 9*small) || !TryTake(second, 99*small) || !TryTake(second, 99*small) || Overdrawn(first) || !Overdrawn(second) {
			t.Fatal("the first did not fit, or the second could not overdraw")
		}
		if TryTake(third, 2*small) || !TryTake(third, small) {
			t.Fatal("the third may only take a little")
		}
		taken := make(chan error, 1)
		go func() { taken <- Take(third, 50*small) }()
		endFirst()
		if synctest.Wait(); len(taken) > 0 {
			t.Fatal("two have overdrawn")
		}
		if endSecond(); <-taken != nil || !Overdrawn(third) {
			t.Fatal("the third did not get its turn")
		}
		ctx, cancel := context.WithCancel(t.Context())
		fourth, _ := pool.Open(ctx)
		if cancel(); !TryTake(fourth, 10*small) || !errors.Is(Take(fourth, 1), context.Canceled) {
			t.Error("the pool was not refilled, or a wait outlasts its context")
		}
	})
}
