//go:build !race

package sdk_test

import (
	"fmt"
	"io"
	"net"
	"testing"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// The race detector makes a sync.Pool forget what it holds, so this is not for it.
func TestTypedCallsDoNotAllocate(t *testing.T) {
	client, pipe := net.Pipe()
	defer client.Close()
	allocations := make(chan float64)
	go func() {
		_ = guest.Serve(pipe, func(l *guest.Link) guest.Program {
			return guest.Program{Run: func(wire.Message) (bool, error) {
				h, ids, values := (*sdk.Host)(l.Opaque()), []int{1, 2}, make([]float32, 12)
				allocations <- testing.AllocsPerRun(1000, func() {
					h.Object(1000, 2000, sdk.Pose{X: 1.5})
					h.LookPoses(ids, values)
					h.HudBar("health", 0.5, "Health")
				})
				return true, nil
			}}
		})
	}()
	go func() { _, _ = io.Copy(io.Discard, client) }()
	for name, format := range map[string]string{"object": "ii[nf", "look.poses": "[ni[nf", "hud.bar": "sf?s"} {
		fmt.Fprintln(client, wire.Must(guest.Describe, name, format, "", false, false))
	}
	fmt.Fprintf(client, "%s 0\n%s 1 %d %d 0\n%s\n", guest.Start, guest.Call, guest.ForProgram, guest.Alone, guest.Init)
	if n := <-allocations; n != 0 {
		t.Errorf("three calls make %v allocations", n)
	}
}
