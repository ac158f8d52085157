package main

import (
	"fmt"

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
	const frames, work = 120, "The orbit hook as a plugin, an object"
	world := pluginWorld(fmt.Sprintf(orbitPlugin, intoSlices))
	in := interp.New(interp.Options{})
	check(in.Use(interp.Exports{"math/math": stdlib.Symbols["math/math"]}))
	must(in.Eval("package p\nimport \"math\"\n" + fmt.Sprintf(orbit, intoSlices)))
	frame := must(in.Eval("p.Frame")).Interface().(func(float64))
	times := medians(func() float64 { return frameTime(world, frames) }, func() float64 {
		return timed(func() {
			for range frames {
				frame(1.0 / 60)
			}
		}) / frames
	})
	cost(work, times[0]/objects, "bare yaegi", times[1]/objects, target{})

	if installed("lua5.4") {
		world = pluginWorld(fmt.Sprintf(orbitPlugin, intoScene))
		times = medians(func() float64 { return frameTime(world, frames) }, luaTime("lua5.4", "Orbit"))
		cost("The same, moving real objects with `h.Object`", times[0]/objects, "lua5.4 `Orbit`", times[1]/objects, atMost(3))
	}
}
