package main

import (
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// command prepares zstar, with none of the user's settings.
func command(args ...string) *exec.Cmd {
	cmd := exec.Command(*zstar, append(args, "--strict", "--size", "1280x720")...)
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+scratch, "XDG_CACHE_HOME="+scratch, "XDG_STATE_HOME="+scratch)
	cmd.Stderr = os.Stderr
	return cmd
}

// session is a running zstar, and this program as its server on loopback.
type session struct {
	cmd     *exec.Cmd
	conn    net.Conn
	in      *wire.Reader
	encoder wire.Encoder
}

func connect(args ...string) *session {
	const patience = 5 * time.Minute
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer listener.Close()
	s := &session{cmd: command(append(args, "zstar://"+listener.Addr().String())...)}
	check(s.cmd.Start())
	check(listener.SetDeadline(time.Now().Add(patience)))
	s.conn = must(listener.Accept())
	check(s.conn.SetDeadline(time.Now().Add(patience)))
	s.in = wire.NewReader(s.conn)
	return s
}

// add appends a message to data, in the session's encoding.
func (s *session) add(data []byte, name string, args ...any) []byte {
	return s.encoder.Append(data, wire.Must(name, args...))
}

// send sends data, and returns the seconds until all of it has taken effect.
func (s *session) send(data []byte) float64 {
	return timed(func() {
		must((&net.Buffers{data, s.add(nil, "client.sync", 1)}).WriteTo(s.conn))
		for {
			switch m := must(s.in.Read()); m.Name() {
			case "client.synced":
				return
			case "client.error", "client.failed":
				panic(m.String())
			}
		}
	})
}

// load sends a plugin and a next.
func (s *session) load(source string) {
	s.send(s.add(s.add(nil, "loadPlugin", dataURL(source), ""), "next"))
}

func dataURL(source string) string {
	return "data:;base64," + base64.StdEncoding.EncodeToString([]byte(source))
}

func (s *session) close() {
	check(s.cmd.Process.Signal(os.Interrupt))
	_, _ = io.Copy(io.Discard, s.conn) // only the exit code matters now
	s.conn.Close()
	check(s.cmd.Wait())
}

// frameTime returns the seconds that a frame of a world takes, headless. A run
// with no frames takes the start and the end out of it.
func frameTime(world string, frames int) float64 {
	return (runTime(world, frames) - runTime(world, 0)) / float64(frames)
}

// runTime returns the seconds that a headless run of a world takes.
func runTime(world string, frames int) float64 {
	path := filepath.Join(scratch, "world.zstar")
	check(os.WriteFile(path, []byte(world), 0o644))
	return timed(func() { check(command("--headless", "--frames", fmt.Sprint(frames), path).Run()) })
}

// pluginWorld is a world that only loads a plugin.
func pluginWorld(source string) string { return worldLoading(dataURL(source)) }

func worldLoading(url string) string { return "objectDef std:cube 1\nloadPlugin " + url + " p\nnext\n" }

// startDisplay starts an X server if there is no display, and returns how to stop it.
func startDisplay() (stop func()) {
	if os.Getenv("DISPLAY") != "" || !installed("Xvfb") {
		return func() {}
	}
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	var number int
	must(fmt.Fscan(out, &number))
	check(os.Setenv("DISPLAY", fmt.Sprintf(":%d", number)))
	return func() {
		check(cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // it was told to end
	}
}

const earlierName = "the earlier zstar"

func hasEarlier() bool {
	_, err := os.Stat(*earlier)
	if err != nil {
		skip(earlierName, "-earlier names no program")
	}
	return err == nil
}

// inEarlier returns a measurement that is taken of the earlier zstar.
func inEarlier(measure func() float64) func() float64 {
	return func() float64 {
		defer func(usual string) { *zstar = usual }(*zstar)
		*zstar = *earlier
		return measure()
	}
}

func hasDisplay() bool {
	if os.Getenv("DISPLAY") == "" {
		skip("windows", "there is no X display")
	}
	return os.Getenv("DISPLAY") != ""
}

func hasProc() bool {
	_, err := os.Stat("/proc/self/schedstat")
	if err != nil {
		skip("memory and processor time", "they are read from Linux's /proc")
	}
	return err == nil
}

// resident returns the bytes that a process has in memory.
func resident(pid int) float64 {
	var size, pages float64
	must(fmt.Sscan(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)))), &size, &pages))
	return pages * float64(os.Getpagesize())
}

// perThread returns the words of one file for each thread of a process.
func perThread(pid int, file string) (words [][]string) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, file))) {
		if data, err := os.ReadFile(path); err == nil { // or the thread has ended
			words = append(words, strings.Fields(string(data)))
		}
	}
	return words
}
