package main

import (
	"archive/zip"
	"bytes"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/zstar-go/zstar/cmd/zstar-bench/kernels"
	"github.com/zstar-go/zstar/sdk"
)

var recordings = flag.String("quake", "../shared/quake", "the `folder` with Quake's .dem recordings")

// kernelFiles has the kernels in both languages.
//
//go:embed kernels
var kernelFiles embed.FS

// kernelInit checks a kernel against Lua's checksum, and runs it as often as a message says.
const kernelInit = `package kernels

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

func Init(h *sdk.Host) error {
	kernel := All[%q]
	if sum := kernel(); math.Abs(sum-(%g)) > 1e-6 {
		h.Errorf("%[1]s gives %%v, but Lua gives %[2]g", sum)
	}
	h.Handle("kernel", "i", func(m sdk.Message) {
		for range m.Int(0) {
			kernel()
		}
	})
	return nil
}
`

// inLua returns the seconds that a kernel takes in one of the Lua programs, and its checksum.
func inLua(lua, kernel string) (time, sum float64) {
	script := filepath.Join(scratch, "kernels.lua")
	check(os.WriteFile(script, must(kernelFiles.ReadFile("kernels/kernels.lua")), 0o644))
	must(fmt.Sscanf(string(must(exec.Command(lua, script, kernel).Output())), "%f ns, checksum %f", &time, &sum))
	return time / 1e9, sum
}

func luaTime(lua, kernel string) func() float64 {
	return func() float64 {
		time, _ := inLua(lua, kernel)
		return time
	}
}

func measureKernels() {
	if !installed("lua5.4") || !installed("luajit") {
		return
	}
	first := []string{"Orbit", "Nbody", "Methods", "Words"}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(kernels.All)), func(name string) bool { return slices.Contains(first, name) })
	for _, group := range [][]string{first, others} {
		mean := 1.0
		for _, kernel := range group {
			mean *= math.Pow(measureKernel(kernel), 1/float64(len(group)))
		}
		printRow(fmt.Sprintf("The geometric mean of those %d", len(group)), "", "lua5.4", number(mean)+"x the time", atMost(1).judge(mean))
	}
}

// kernelPlugin returns a zip of the plugin that runs a kernel.
func kernelPlugin(kernel string, sum float64) string {
	return zipped(must(fs.Sub(kernelFiles, "kernels")), fstest.MapFS{"init.go": {Data: fmt.Appendf(nil, kernelInit, kernel, sum)}})
}

// kernelTime loads such a plugin into a client, until end is called.
func kernelTime(plugin string) (measure func() float64, end func()) {
	const calls, inMessage = 100, 20
	s := connect("--headless")
	s.load(plugin)
	messages := bytes.Repeat(s.add(nil, "kernel", inMessage), calls/inMessage)
	return func() float64 { return s.send(messages) / calls }, s.close
}

// measureKernel returns how many times Lua 5.4's time a kernel takes.
func measureKernel(kernel string) float64 {
	_, sum := inLua("lua5.4", kernel)
	measure, end := kernelTime(kernelPlugin(kernel, sum))
	defer end()
	times := medians(measure, luaTime("lua5.4", kernel), luaTime("luajit", kernel))

	var limit target
	if kernel == "Orbit" || kernel == "Nbody" {
		limit = atMost(1)
	}
	work := fmt.Sprintf("The kernel `%s` as a plugin", kernel)
	cost(work, times[0], "lua5.4", times[1], limit)
	cost(work, times[0], "luajit", times[2], target{})
	return times[0] / times[1]
}

// zipped returns the files of some folders as a zip.
func zipped(folders ...fs.FS) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for _, folder := range folders {
		check(archive.AddFS(folder))
	}
	check(archive.Close())
	return data.String()
}

func measureQuake() {
	paths := must(filepath.Glob(filepath.Join(*recordings, "*.dem")))
	if len(paths) == 0 {
		skip("Quake's recordings", "there are none in "+*recordings)
		return
	}
	plugin := zipped(os.DirFS("examples/quake/plugin"))

	decode := func() (total float64) {
		for _, path := range paths {
			s := connect("--headless")
			s.load(plugin)
			total += s.send(s.quakeBlocks(must(os.ReadFile(path))))
			s.close()
		}
		return total
	}
	const work = "Decoding Quake's recordings in a plugin"
	if !hasEarlier() {
		printRow(work, seconds(medians(decode)[0]), "", "", "")
		return
	}
	times := medians(decode, inEarlier(decode))
	rate(work, times[0], earlierName, times[1], atLeast(5))
}

// quakeBlocks returns a recording as messages for the plugin, with one next at the end of every hundred.
func (s *session) quakeBlocks(file []byte) (messages []byte) {
	_, blocks, _ := bytes.Cut(file, []byte("\n"))
	for r, n := sdk.NewReader(blocks), 1; r.Len() > 0; n++ {
		size, angles := r.Int32(), []float64{r.Float32(), r.Float32(), r.Float32()}
		if messages = s.add(messages, "quake.block", angles, r.Bytes(size)); n%100 == 0 || r.Len() == 0 {
			messages = s.add(messages, "next")
		}
		check(r.Err())
	}
	return messages
}
