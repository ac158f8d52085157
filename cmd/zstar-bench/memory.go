package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

const megabyte = 1e6

func measureMemory() {
	if !hasProc() {
		return
	}
	s := connect("--headless")
	s.send([]byte("objectDef std:cube 1\nobject 1 1 []\nnext\n"))
	amount("Resident, with no guest and no GL", resident(s.cmd.Process.Pid)/megabyte, " MB", atMost(60))
	s.close()

	for _, guest := range []struct{ name, message string }{
		{"Resident, a plugin's guest", pluginWorld(spinner)},
		{"Resident, a script scope's guest", "tclcmd \"z.on_frame(func(f) { z.object(1, 1, [0, f.time, 0]) })\"\n"},
	} {
		size := func() float64 {
			s := connect("--headless")
			defer s.close()
			s.send([]byte(guest.message))
			return s.guestMemory()
		}
		if hasEarlier() {
			sizes := medians(size, inEarlier(size))
			space(guest.name, sizes[0], earlierName, sizes[1], atMost(1))
		} else {
			amount(guest.name, size()/megabyte, " MB", atMost(40))
		}
	}

	const count = 1_000_000
	_, grown := absorb(manyObjects(count))
	amount("Resident, for each of 1,000,000 objects", grown/count, " bytes", atMost(300))
}

// guestMemory returns the resident bytes of the client's one guest.
func (s *session) guestMemory() float64 {
	child := slices.Concat(perThread(s.cmd.Process.Pid, "children")...)[0]
	return resident(must(strconv.Atoi(child)))
}

// absorb sends a stream to a new client. It returns the seconds that that takes,
// and by how many bytes the client grows.
func absorb(stream []byte) (seconds, grown float64) {
	s := connect("--headless")
	defer s.close()
	s.send(nil)
	before := resident(s.cmd.Process.Pid)
	seconds = s.send(stream)
	return seconds, resident(s.cmd.Process.Pid) - before
}

// manyObjects makes them all in one batch.
func manyObjects(count int) []byte { return append(grid(nil, count, 0), "next\n"...) }

// manyMessages moves the standard world's objects again and again.
func manyMessages(count int) []byte { return bytes.Repeat(manyObjects(objects), count/objects) }

// manyTriangles makes one strip, in pieces.
func manyTriangles(count int) (stream []byte) {
	const piece = 10_000
	for first := 0; first < count; first += piece {
		var points, corners []byte
		for i := first; i < first+piece; i++ {
			points, corners = fmt.Appendf(points, " %d %d 0", i/2, i%2), fmt.Appendf(corners, " %d %d %d", i, i+1, i+2)
		}
		stream = fmt.Appendf(stream, "meshPTS 1 %[1]d [%[2]s]\nmeshTRI 1 %[1]d [%[3]s]\n", first, points, corners)
	}
	return append(stream, "next\n"...)
}

func measureGrowth() {
	if !hasProc() {
		return
	}
	aboutTen := target{"about 10", atMost(15).holds}
	for _, work := range []struct {
		name   string
		count  int
		stream func(int) []byte
	}{
		{"1,000,000 objects", 1_000_000, manyObjects},
		{"5,000,000 messages", 5_000_000, manyMessages},
		{"2,000,000 triangles", 2_000_000, manyTriangles},
	} {
		var grown [2]float64
		take := func(i int, stream []byte) func() float64 {
			return func() (seconds float64) {
				seconds, grown[i] = absorb(stream)
				return seconds
			}
		}
		times := medians(take(0, work.stream(work.count)), take(1, work.stream(work.count/10)))
		cost(work.name+", time", times[0], "a tenth of them", times[1], aboutTen)
		space(work.name+", memory", grown[0], "a tenth of them", grown[1], aboutTen)
	}
}
