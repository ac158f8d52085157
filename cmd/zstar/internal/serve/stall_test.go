//go:build unix

package serve_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// largeLines makes a world of 18 MiB.
const largeLines = 18 << 10

func largeWorld() string {
	return strings.Repeat("data "+strings.Repeat("x", 1018)+"\n", largeLines) + "done\n"
}

// residentMiB returns the memory of a process.
func residentMiB(t *testing.T, p *zstartest.Process) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	if err != nil {
		t.Skip("there is no /proc")
	}
	kib, _ := strconv.Atoi(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1]))
	return kib >> 10
}

func wantLargeWorld(t *testing.T, stream io.Reader) {
	t.Helper()
	for reader, count := wire.NewReader(stream), 0; ; {
		m, err := reader.Read()
		if err != nil || m.Name() == "done" && count != largeLines {
			t.Fatalf("the world ended after %d lines: %v", count, err)
		}
		switch m.Name() {
		case "done":
			return
		case "data":
			count++
		}
	}
}

func TestStalledClientsShareOneCopy(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"world.zstar": largeWorld()})
	for name, args := range map[string][]string{
		"folder": {"."}, "init": {"--", "sh", "-c", "sed 's/^/@init /' world.zstar; cat >/dev/null"},
		"broadcast": {"--", "sh", "-c", "sed '/^41 join/q' >/dev/null; cat world.zstar; cat >/dev/null"},
	} {
		for _, binary := range []string{"--binary=false", "--binary"} {
			t.Run(name+binary, func(t *testing.T) {
				server, u := start(t, dir, append([]string{binary}, args...)...)
				before := residentMiB(t, server)
				var streams []io.Reader
				for range 41 {
					p := dial(t, u)
					p.say("olleh zstar/1")
					stream := bufio.NewReader(p)
					if _, err := stream.Peek(1); err != nil {
						t.Fatal(err)
					}
					streams = append(streams, stream)
				}
				wantLargeWorld(t, streams[40])
				// A copy for each would be over 700.
				if grown := residentMiB(t, server) - before; grown > 200 {
					t.Errorf("40 stalled clients took %d MiB", grown)
				}
				wantLargeWorld(t, streams[0])
			})
		}
	}
}

func TestStalledClientsAndDownloadsAreDropped(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"world.zstar": largeWorld(), "large.bin": largeWorld()})
	for _, args := range [][]string{{"."}, {"--files", ".", "--", "sh", "-c", "sed 's/^/@init /' world.zstar; cat >&2"}} {
		server, u := start(t, dir, append([]string{"--max-stall", "20ms"}, args...)...)
		client := dial(t, u)
		client.say("olleh zstar/1")
		server.Await("client 1 is dropped: it has read nothing for 20ms")
		stalled := []*player{client}
		for _, name := range []string{"large.bin", "world.zstar"} {
			download := dial(t, u)
			download.say("GET /" + name + " HTTP/1.1\r\nHost: localhost\r\n\r")
			server.Await(fmt.Sprintf("a download of %q is dropped", name))
			stalled = append(stalled, download)
		}
		for i, p := range stalled {
			if n, err := io.Copy(io.Discard, p); err == nil || os.IsTimeout(err) {
				t.Errorf("connection %d was not reset: it ended after %d bytes with %v", i, n, err)
			}
		}
		if len(args) > 1 {
			server.Await("1 leave slow\n")
		}
	}
}
