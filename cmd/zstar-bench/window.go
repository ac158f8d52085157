package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// grid appends an object message for each of some cubes, which lie in a square
// from -1 to 1 at the depth z.
func grid(data []byte, count int, z float64) []byte {
	side := sideOf(count)
	for i := range count {
		data = fmt.Appendf(data, "object %d 1 [%.3f %.3f %.3f]\n", i, 2*float64(i%side)/float64(side)-1, 2*float64(i/side)/float64(side)-1, z)
	}
	return data
}

func sideOf(count int) int { return int(math.Ceil(math.Sqrt(float64(count)))) }

// showCubes opens a window with the picture that the bare loop draws.
func showCubes(count int) *session {
	s := connect()
	world := grid([]byte("objectDef std:cube 1\ncamera [0 0 2]\n"), count, 0)
	size := 1 / float64(sideOf(count))
	for i := range count {
		world = s.add(world, "look.scale", i, []float64{size, size, size})
	}
	s.send(s.add(world, "next"))
	return s
}

func measureCubes() {
	if !hasDisplay() {
		return
	}
	tick, loop := cubes(objects, 40)
	cost("10,000 cubes moved by text, a drawn tick", tick, "bare GL loop", loop, atMost(1.3))
	if *meshcat == "" {
		skip("MeshCat", "it needs -meshcat")
	} else {
		rate("10,000 cubes moved by text, a drawn tick", tick, "MeshCat", 1/figure(exec.Command("sh", "-c", *meshcat), "ticks/s"), atLeast(30))
	}
	tick, loop = cubes(10*objects, 5)
	cost("100,000 cubes", tick, "bare GL loop", loop, target{})
}

// cubes returns the seconds of a tick in zstar and in the bare loop. A tick is
// only sent once the last is on the screen, so that none goes undrawn.
func cubes(count, ticks int) (ours, theirs float64) {
	moves := make([][]byte, ticks)
	for i := range moves {
		moves[i] = append(grid(nil, count, float64(i+1)/1000), "next\n"...)
	}
	times := medians(func() (sum float64) {
		s := showCubes(count)
		defer s.close()
		for _, tick := range moves {
			sum += s.send(tick)
		}
		return sum / float64(ticks)
	}, func() float64 {
		return figure(exec.Command(*bare, "-cubes", fmt.Sprint(count), "-frames", fmt.Sprint(ticks)), "ms") / 1000
	})
	return times[0], times[1]
}

const spinner = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	h.ObjectDef("std:cube", 1)
	h.Object(1, 1, sdk.Pose{})
	h.OnFrame(func(f sdk.Frame) { h.Object(1, 1, sdk.Pose{Spin: 90 * f.Time}) })
	return nil
}`

func measureStart() {
	if !hasDisplay() {
		return
	}
	start := func() float64 {
		var s *session
		defer func() { s.close() }()
		return timed(func() {
			s = connect()
			s.load(spinner)
		})
	}
	times := medians(start, func() float64 {
		cmd := exec.Command(*bare)
		cmd.Stderr = os.Stderr
		out := bufio.NewReader(must(cmd.StdoutPipe()))
		defer func() { check(cmd.Wait()) }()
		return timed(func() {
			check(cmd.Start())
			must(out.ReadString('\n'))
		})
	})
	const work = "Start to the first frame, with a plugin"
	cost(work, times[0], "bare GLFW window", times[1], atMost(3))
	if hasEarlier() {
		times = medians(start, inEarlier(start))
		cost(work, times[0], earlierName, times[1], atMost(1))
	}

	if hasProc() {
		const settle, watch = 2 * time.Second, 4 * time.Second
		s := showCubes(objects)
		defer s.close()
		time.Sleep(settle)
		before := processorTime(s.cmd.Process.Pid)
		time.Sleep(watch)
		amount("An idle window with 10,000 cubes, of one core", 100*(processorTime(s.cmd.Process.Pid)-before)/watch.Seconds(), "%", target{})
	}
}

// processorTime returns the seconds for which a process has run.
func processorTime(pid int) (sum float64) {
	for _, words := range perThread(pid, "schedstat") {
		sum += must(strconv.ParseFloat(words[0], 64)) / 1e9
	}
	return sum
}
