package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// update is an object message as a JSON protocol would have it.
type update struct {
	Object int        `json:"object"`
	Mesh   int        `json:"mesh"`
	Pose   [6]float32 `json:"pose"`
}

// randomUpdates moves every object to a whole pose with two decimals.
func randomUpdates() []update {
	random := rand.New(rand.NewPCG(1, 2))
	updates := make([]update, objects)
	for i := range updates {
		updates[i] = update{Object: i, Mesh: 1}
		for j := range updates[i].Pose {
			updates[i].Pose[j] = float32(random.IntN(20000)-10000) / 100
		}
	}
	return updates
}

func encodeTick(e *wire.Encoder, data []byte, updates []update) []byte {
	for _, u := range updates {
		data = e.Append(data, wire.Must("object", u.Object, u.Mesh, u.Pose[:]))
	}
	return e.Append(data, wire.Must("next"))
}

func measureDecoding() {
	updates := randomUpdates()
	var allocations float64
	ours := func(binary bool) func() float64 {
		return func() float64 {
			seconds, allocated := decode(updates, binary)
			allocations = max(allocations, allocated)
			return seconds
		}
	}
	times := medians(ours(false), ours(true), func() float64 { return decodeJSON(updates) })
	rate("Decode and apply `object`, text", times[0], "encoding/json", times[2], atLeast(10))
	rate("Decode and apply `object`, binary", times[1], "encoding/json", times[2], atLeast(40))
	// The frames between them allocate a little.
	printRow("Allocations for 1,000 of those messages", number(1000*allocations), "", "", target{"none each", atMost(0.001).holds}.judge(allocations))
}

// step is an empty reader that runs a function when its turn comes.
type step func()

func (s step) Read([]byte) (int, error) {
	s()
	return 0, io.EOF
}

// decode has a whole client in this process read ticks from memory. It returns the
// seconds and allocations for a message, once the objects exist.
func decode(updates []update, binary bool) (seconds, allocations float64) {
	const ticks = 200
	var e wire.Encoder
	var first []byte
	if binary {
		first = e.Append(nil, wire.Must(wire.Binary))
	}
	first = encodeTick(&e, first, updates)
	tick := encodeTick(&e, nil, updates)

	var before, after runtime.MemStats
	var start time.Time
	parts := []io.Reader{bytes.NewReader(first), step(func() { runtime.ReadMemStats(&before); start = time.Now() })}
	for range ticks {
		parts = append(parts, bytes.NewReader(tick))
	}
	parts = append(parts, step(func() { seconds = time.Since(start).Seconds(); runtime.ReadMemStats(&after) }))

	c := builtin.New(builtin.Options{Client: client.Options{Headless: true}}).Client
	defer c.Close()
	c.Do(func() { c.Join(&world.Source{Name: "memory", In: io.MultiReader(parts...), Close: func() {}}) })
	c.RunHeadless(context.Background(), 0)
	c.Do(func() {
		last := updates[len(updates)-1]
		if o := c.Scene.Objects.Get(last.Object); c.Log.Errors() > 0 || o == nil || o.Pose != last.Pose {
			panic(fmt.Sprint("the updates were not applied: ", c.Log.Lines()))
		}
	})
	messages := float64(ticks * len(updates))
	return seconds / messages, float64(after.Mallocs-before.Mallocs) / messages
}

// decodeJSON returns the seconds that it takes to decode one update, and do
// nothing with it.
func decodeJSON(updates []update) float64 {
	const ticks = 20
	lines := make([][]byte, len(updates))
	for i, u := range updates {
		lines[i] = must(json.Marshal(u))
	}
	var u update
	return timed(func() {
		for range ticks {
			for _, line := range lines {
				check(json.Unmarshal(line, &u))
			}
		}
	}) / float64(ticks*len(lines))
}
