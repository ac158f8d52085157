package main

import (
	_ "embed"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

var (
	fox   = flag.String("fox", "../shared/corpus/models/Fox.glb", "Khronos's sample model Fox, as a `file`")
	three = flag.String("three", "bin/node_modules/three", "the `folder` of npm's package three")
)

// foxesPage draws the same world as showFoxes with three.js.
//
//go:embed foxes.html
var foxesPage []byte

const foxes, foxFrames = 200, 30

func measureFoxes() {
	model, err := os.ReadFile(*fox)
	if err != nil {
		skip("the foxes", "there is no "+*fox)
		return
	}
	if !hasDisplay() {
		return
	}
	if _, err := os.Stat(*three); err != nil {
		skip("three.js", "it needs npm install --prefix bin three")
	} else if installed("chromium") {
		times := medians(func() float64 { return foxFrame(model) },
			func() float64 { return threeFrame("gl") }, func() float64 { return threeFrame("swiftshader") })
		const work = "200 foxes, each at its own time, a frame"
		rate(work, times[0], "three.js on OpenGL", times[1], atLeast(2))
		rate(work, times[0], "three.js on SwiftShader", times[2], atLeast(2))
	}
	if hasProc() {
		const more = 2000
		amount("Resident, for each further animated fox", (foxMemory(model, foxes+more)-foxMemory(model, foxes))/more/1000, " KB", atMost(20))
	}
}

// showFoxes opens a window with rows of 20 foxes, ten rows to a level.
func showFoxes(model []byte, count int) *session {
	s := connect()
	world := s.add(nil, "objectDef", dataURL(string(model)), 1)
	world = append(world, "camera [0 900 1300 -40]\nlight 1 1 [1 2 1]\nlight 2 2 [0 0 0]\n"...)
	for i := range count {
		world = fmt.Appendf(world, "object %d 1 [%d %d %d]\nlook.play %[1]d Run 0\n", i, i%20*80-760, i/foxes*-10, i%foxes/20*170-765)
	}
	s.send(append(world, foxTick(count, 0)...))
	return s
}

// foxTick moves each fox to its own time. A clip that ran by itself would have frames
// drawn that no message waits for.
func foxTick(count, frame int) (tick []byte) {
	for i := range count {
		tick = fmt.Appendf(tick, "look.seek %d %.4f\n", i, float64(i)*0.013+float64(frame)/60)
	}
	return append(tick, "next\n"...)
}

func foxFrame(model []byte) (seconds float64) {
	s := showFoxes(model, foxes)
	defer s.close()
	for frame := range foxFrames {
		seconds += s.send(foxTick(foxes, 1+frame))
	}
	return seconds / foxFrames
}

func foxMemory(model []byte, count int) float64 {
	s := showFoxes(model, count)
	defer s.close()
	for frame := range 3 {
		s.send(foxTick(count, 1+frame))
	}
	return resident(s.cmd.Process.Pid)
}

// threeFrame returns the seconds of a frame in Chromium, with one of its ways to draw.
func threeFrame(backend string) float64 {
	result, site := make(chan string, 1), http.NewServeMux()
	site.Handle("/three/", http.StripPrefix("/three/", http.FileServer(http.Dir(*three))))
	site.HandleFunc("/fox.glb", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, *fox) })
	site.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { must(w.Write(foxesPage)) })
	site.HandleFunc("/done", func(_ http.ResponseWriter, r *http.Request) { result <- r.FormValue("seconds") })
	server := httptest.NewServer(site)
	defer server.Close()

	cmd := exec.Command("chromium", "--use-angle="+backend, "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader",
		"--window-size=1280,720", "--user-data-dir="+filepath.Join(scratch, "chromium"), "--no-first-run", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		fmt.Sprintf("--app=%s/?foxes=%d&frames=%d", server.URL, foxes, foxFrames))
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // or it does not start
	}
	check(cmd.Start())
	defer func() {
		check(cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // it was told to end
	}()
	select {
	case seconds := <-result:
		return must(strconv.ParseFloat(seconds, 64))
	case <-time.After(3 * time.Minute):
		panic("three.js has not finished")
	}
}
