package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// hoarder keeps small values, and replaces them all four times over.
const hoarder = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	var kept []*[1024]byte
	h.Handle("keep", "i", func(m sdk.Message) { kept = make([]*[1024]byte, m.Int(0)/1024) })
	h.Handle("churn", "#", func(sdk.Message) {
		for i := range kept {
			kept[i] = &[1024]byte{1}
		}
	})
	return nil
}
`

// compiled returns what zstar build makes of a plugin, which is the source of one file or a zip.
func compiled(name, content string) string {
	source, module := filepath.Join(scratch, name), filepath.Join(scratch, "plugin.wasm")
	check(os.WriteFile(source, []byte(content), 0o644))
	cmd := exec.Command(*zstar, "build", source, "-o", module)
	cmd.Stderr = os.Stderr
	check(cmd.Run())
	return string(must(os.ReadFile(module)))
}

// fileWorld is a world that only loads a plugin from a file beside it.
func fileWorld(name, content string) string {
	check(os.WriteFile(filepath.Join(scratch, name), []byte(content), 0o644))
	return worldLoading(name)
}

func measureCompiled() {
	if installed("luajit") {
		for _, kernel := range []string{"Nbody", "Methods", "Orbit", "Words"} {
			measureCompiledKernel(kernel)
		}
	}

	const frames = 120
	hook := fmt.Sprintf(orbitPlugin, intoScene)
	source, module := fileWorld("hook.go", hook), fileWorld("hook.wasm", compiled("p.go", hook))
	visit := func(world string) func() float64 { return func() float64 { return runTime(world, 0) } }
	printRow("A first visit to a compiled plugin", seconds(visit(module)()), "", "", "")
	times := medians(visit(module), visit(source))
	amount("A second visit, beyond the time for source", times[0]-times[1], " s", atMost(0.3))
	times = medians(func() float64 { return frameTime(module, frames) }, func() float64 { return frameTime(source, frames) })
	cost("The orbit hook with `h.Object`, compiled", times[0]/objects, "source", times[1]/objects, atMost(1))

	module = compiled("p.go", hoarder)
	times = medians(messageTime(module), messageTime(hoarder))
	cost("A message with an empty handler, compiled", times[0], "source", times[1], target{})
	if !hasProc() {
		return
	}
	for _, heap := range []float64{0, 200 * megabyte} {
		s := connect("--headless")
		s.load(module)
		s.send(append(s.add(nil, "keep", int(heap)), bytes.Repeat(s.add(nil, "churn"), 5)...))
		amount(fmt.Sprintf("Resident, a compiled plugin with a heap of %g MB", heap/megabyte), s.guestMemory()/megabyte, " MB", atMost(100+1.3*heap/megabyte))
		s.close()
	}
}

func messageTime(plugin string) func() float64 {
	return func() float64 {
		const count = 10_000
		s := connect("--headless")
		defer s.close()
		s.load(plugin)
		return s.send(bytes.Repeat(s.add(nil, "churn"), count)) / count
	}
}

func measureCompiledKernel(kernel string) {
	_, sum := inLua("luajit", kernel)
	source := kernelPlugin(kernel, sum)
	fromModule, endModule := kernelTime(compiled("kernels.zip", source))
	defer endModule()
	fromSource, endSource := kernelTime(source)
	defer endSource()
	times := medians(fromModule, luaTime("luajit", kernel), fromSource)

	var limit target
	if kernel == "Nbody" || kernel == "Methods" {
		limit = atMost(1.5)
	}
	work := fmt.Sprintf("The kernel `%s`, compiled", kernel)
	cost(work, times[0], "luajit", times[1], limit)
	cost(work, times[0], "source", times[2], target{})
}
