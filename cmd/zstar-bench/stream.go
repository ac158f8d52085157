package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/zstar-go/zstar/sdk/wire"
)

const layout = "id:u16 x:i16*0.01 y:i16*0.01 z:i16*0.01 spin:u8*1.40625"

const unpacker = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	h.Handle("state", "b", func(m sdk.Message) {
		h.LookPacked("` + layout + `", m.Bytes(0))
	})
	return nil
}`

const luaUnpacker = `
local data, ticks = assert(io.open(arg[1], "rb")):read("a"), tonumber(arg[2])
local unpack, x, y, z, spin = string.unpack, {}, {}, {}, {}
local start = os.clock()
for _ = 1, ticks do
  for at = 1, #data, 9 do
    local id, px, py, pz, turn = unpack("<I2i2i2i2B", data, at)
    x[id], y[id], z[id], spin[id] = px * 0.01, py * 0.01, pz * 0.01, turn * 1.40625
  end
end
print(string.format("%.4f ms", (os.clock() - start) / ticks * 1000))
`

func measurePacked() {
	const ticks = 300
	random := rand.New(rand.NewPCG(1, 2))
	var records []byte
	for id := range objects {
		records = binary.LittleEndian.AppendUint16(records, uint16(id+1))
		for range 7 {
			records = append(records, byte(random.Uint32()))
		}
	}
	s := connect("--headless")
	defer s.close()
	s.send(s.add(grid(nil, objects+1, 0), wire.Binary))
	s.load(unpacker)
	measure := func(name string, args ...any) func() float64 {
		// The first of a kind of message differs from the rest, which can be sent again.
		s.send(s.add(s.add(nil, name, args...), "next"))
		stream := bytes.Repeat(s.add(s.add(nil, name, args...), "next"), ticks)
		return func() float64 { return s.send(stream) / ticks }
	}
	works := []string{"A packed update of 10,000, through a plugin", "The same, sent as `look.packed`"}
	ours := []func() float64{measure("state", records), measure("look.packed", layout, records)}
	if !installed("lua5.4") {
		for i, time := range medians(ours...) {
			printRow(works[i], seconds(time), "", "", "")
		}
		return
	}
	script, data := filepath.Join(scratch, "unpack.lua"), filepath.Join(scratch, "records")
	check(os.WriteFile(script, []byte(luaUnpacker), 0o644))
	check(os.WriteFile(data, records, 0o644))
	times := medians(ours[0], ours[1], func() float64 {
		return figure(exec.Command("lua5.4", script, data, fmt.Sprint(ticks)), "ms") / 1000
	})
	rate(works[0], times[0], "lua5.4", times[2], atLeast(4))
	rate(works[1], times[1], "lua5.4", times[2], target{})
}

const hopper = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	h.Handle("hop", "if", func(m sdk.Message) { h.Object(m.Int(0), 1, sdk.Pose{Y: m.Float(1)}) })
	return nil
}`

const idler = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	h.OnFrame(func(sdk.Frame) {})
	return nil
}`

func measureStream() {
	const ticks = 5
	s := connect("--headless")
	s.load(hopper)
	var alone, mixed []byte
	for range ticks {
		for id := range objects {
			alone = s.add(alone, "hop", id, 1.5)
			mixed = s.add(s.add(mixed, "hop", id, 1.5), "object", objects+id, 1, []float32{1.5, 2.5, 3.5})
		}
		alone, mixed = s.add(alone, "next"), s.add(mixed, "next")
	}
	times := medians(
		func() float64 { return s.send(mixed) / (ticks * objects) },
		func() float64 { return s.send(alone) / (ticks * objects) })
	s.close()
	cost("A plugin's message and a base one, in turn", times[0], "the plugin's alone", times[1], atMost(2))

	const frames = 10_000
	times = medians(
		func() float64 { return frameTime(pluginWorld(idler), frames) },
		func() float64 { return frameTime("next\n", frames) })
	amount("A plugin with an empty frame hook adds to a frame", (times[0]-times[1])*1000, " ms", atMost(0.2))
}
