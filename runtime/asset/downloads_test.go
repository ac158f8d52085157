package asset

import (
	"context"
	"fmt"
	"io"
	"sync"
	"testing"
	"testing/synctest"
)

func TestSharedDownloadsKeepOnlySuccessesThatFit(t *testing.T) {
	ctx, asked := new(Downloads).Context(t.Context()), ""
	third := make([]byte, maxShared/3)
	for _, key := range "aabacabeeff" {
		_, _ = share(ctx, string(key), func(func()) (answer, error) {
			switch asked += string(key); key {
			case 'e':
				return answer{}, io.EOF
			case 'f':
				return answer{data: make([]byte, 0, maxShared)}, nil
			}
			return answer{data: third}, nil
		})
	}
	if asked != "abcbeeff" {
		t.Errorf("it asked for %s", asked)
	}
}

func TestNoLoadWaitsForOneThatIsCancelledOrShortOfMemory(t *testing.T) {
	for _, cancelled := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			ctx := new(Downloads).Context(t.Context())
			first, cancel := context.WithCancel(ctx)
			defer cancel()
			turn := make(chan struct{})
			go func() {
				_, _ = share(first, "a", func(stepAside func()) (answer, error) {
					if <-turn; cancelled {
						cancel()
					} else {
						stepAside()
					}
					<-first.Done()
					return answer{}, first.Err()
				})
			}()
			synctest.Wait()
			var others sync.WaitGroup
			asked := 0
			for range 3 {
				others.Go(func() {
					a, err := share(ctx, "a", func(func()) (answer, error) { asked++; return answer{data: []byte("x")}, nil })
					if got := fmt.Sprint(string(a.data), err); got != "x<nil>" {
						t.Errorf("a load got %s", got)
					}
				})
			}
			synctest.Wait()
			close(turn)
			if others.Wait(); asked != 1 {
				t.Errorf("they asked %d times", asked)
			}
		})
	}
}
