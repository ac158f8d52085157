package inbox_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestReadingAheadKeepsOrderErrorsAndTheLatest(t *testing.T) {
	c := client.New(client.Options{})
	in := inbox.New(strings.NewReader("a 1\nb 1\na 2\nbad [\nb 2\na 3\nc 1\n"), wire.MaxSize)
	var got []string
	c.Do(func() {
		in.ReadAhead(t.Context(), c)
		for m, line, err := in.Next(); !errors.Is(err, io.EOF); m, line, err = in.Next() {
			if err != nil {
				got = append(got, fmt.Sprint("error on line ", line))
			} else if !in.Stale(m.Name()) {
				got = append(got, m.String())
			}
		}
	})
	if text := strings.Join(got, "; "); text != "error on line 4; b 2; a 3; c 1" {
		t.Errorf("got %s", text)
	}
}

// flood is a server that never stops sending one line.
type flood struct {
	line string
	sent int
}

func (f *flood) Read(p []byte) (int, error) {
	n := copy(p, f.line[f.sent%len(f.line):])
	f.sent += n
	return n, nil
}

func TestAFloodIsHeldBackAndStillHandled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, server := client.New(client.Options{}), &flood{line: "a " + strings.Repeat("x", 100_000) + "\n"}
		in := inbox.New(server, wire.MaxSize)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel() // the test fails if that does not end the goroutine
		c.Do(func() { in.ReadAhead(ctx, c) })
		handled := 0
		for range 400 {
			synctest.Wait()
			c.Do(func() {
				if ahead := server.sent - in.Position()*len(server.line); ahead > 17<<20 {
					t.Fatalf("%d bytes were read ahead", ahead)
				}
				if m, _, _ := in.Next(); !in.Stale(m.Name()) {
					handled++
				}
			})
		}
		if handled != 2 { // 168 of them fill the 16 MiB
			t.Errorf("%d messages were handled", handled)
		}
	})
}
