package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
)

// garbageBytes is how much garbage may wait for the collector, or an eighth of a larger heap.
const garbageBytes = 128 << 20

// boundGarbage keeps resident memory near what is in use. Go's collector lets the heap
// double, which is far too much for one of meshes and pictures, and those cost it
// almost nothing to scan.
func boundGarbage(c *client.Client) {
	if os.Getenv("GOGC") == "" {
		tuneCollector(100)
	}
	// The collector only runs as memory is allocated, so a scene that has shrunk and
	// then stands still would keep its old size for minutes.
	var peak int64
	freeing := false
	c.Add(client.Module{Frame: func(client.Frame) {
		size := c.Scene.Bytes()
		if peak = max(peak, size); peak-size < garbageBytes || freeing {
			return
		}
		peak, freeing = size, true
		time.AfterFunc(time.Second, func() { // the renderer has let go by then
			debug.FreeOSMemory()
			c.Do(func() { freeing = false })
		})
	}})
}

// tuneCollector sets the collector's target from the live heap, now and after every
// collection. It is given the present target.
func tuneCollector(percent int) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	wanted := int(max(12, 100*garbageBytes/max(sample[0].Value.Uint64(), garbageBytes)))
	if wanted != percent {
		debug.SetGCPercent(wanted)
	}
	runtime.AddCleanup(new(*byte), tuneCollector, wanted)
}
