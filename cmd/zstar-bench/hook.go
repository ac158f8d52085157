package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
)

// orbit advances and places each object in every frame. It leaves out its
// package clause and imports, and the body of move.
const orbit = `
const count = 10000

var angle, radius = make([]float64, count), make([]float64, count)
var x, y, z = make([]float64, count), make([]float64, count), make([]float64, count)

func init() {
	for id := 0; id < count; id++ {
		angle[id], radius[id] = float64(id)*0.01, float64(1+id%%50)
	}
}

func move(id int, px, py, pz float64) { %s }

func Frame(delta float64) {
	for id := 0; id < count; id++ {
		a, r := angle[id]+delta/radius[id], radius[id]
		angle[id] = a
		move(id, r*math.Cos(a), 0, r*math.Sin(a))
	}
}
`

const orbitPlugin = `package p

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

var host *sdk.Host

func Init(h *sdk.Host) error {
	host = h
	h.OnFrame(func(f sdk.Frame) { Frame(f.Delta) })
	return nil
}
` + orbit

// The bodies of move.
const (
	intoSlices = "x[id], y[id], z[id] = px, py, pz"
	intoScene  = "host.Object(id, 1, sdk.Pose{X: px, Y: py, Z: pz})"
)

func measureHook() {
	const frames, work = 60, "The orbit hook as a plugin, an object"
	plugin := func(move string) func() float64 {
		return func() float64 { return frameTime(pluginWorld(fmt.Sprintf(orbitPlugin, move)), frames) / objects }
	}
	in := interp.New(interp.Options{})
	check(in.Use(interp.Exports{"math/math": stdlib.Symbols["math/math"]}))
	must(in.Eval("package p\nimport \"math\"\n" + fmt.Sprintf(orbit, intoSlices)))
	frame := must(in.Eval("p.Frame")).Interface().(func(float64))
	measurements := []func() float64{plugin(intoSlices), func() float64 {
		return timed(func() {
			for range frames {
				frame(1.0 / 60)
			}
		}) / (frames * objects)
	}}

	var luas []string
	script := filepath.Join(*peers, "orbit.lua")
	for _, lua := range []string{"lua5.4", "luajit"} {
		if _, err := os.Stat(script); err != nil {
			skip("the hook in Lua", "there is no "+script)
		} else if installed(lua) {
			luas = append(luas, lua)
			measurements = append(measurements, func() float64 { return figure(exec.Command(lua, script), "ns") / 1e9 })
		}
	}
	times := medians(measurements...)
	cost(work, times[0], "bare yaegi", times[1], atMost(1.25))
	for i, lua := range luas {
		cost(work, times[0], lua, times[2+i], target{})
	}
}
