package lobby

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestRecentKeepsTheNewest(t *testing.T) {
	r := Recent(filepath.Join(t.TempDir(), "new", "recent.json"))
	for _, url := range strings.Fields(`zstar://a zstar://b zstar://c ws://d zstars://e/#sha256=00 http://f/ zstar://g
		zstar://c/?key=2 /tmp/world.zstar file:///tmp/world.zstar stdin`) {
		if err := r.Add(url); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Fields("zstar://c/ zstar://g http://f/ zstars://e/#sha256=00 ws://d zstar://b")
	if got, err := r.Read(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if info, _ := os.Stat(string(r)); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestRecentFiles(t *testing.T) {
	for _, c := range []struct{ text, problem, after string }{
		{"\ufeff{\r\n\"version\": 1, \"servers\": [\"zstar://a\", \"%\", \"/etc\"]}\r\n", "", "zstar://new zstar://a"},
		{"", "damaged", "zstar://new"},
		{`{"version": 1, "servers": ["zstar://a"`, "damaged", "zstar://new"},
		{`{"version": 1, "servers": 3}`, "damaged", "zstar://new"},
		{`{"version": 1, "servers": ["` + strings.Repeat("a", maxRecentFile) + `"]}`, "damaged", "zstar://new"},
		{`{"servers": ["zstar://a"]}`, "no version", "zstar://new"},
		{`{"version": 2, "servers": [{"url": "zstar://a"}]}`, "newer", ""},
	} {
		r := Recent(filepath.Join(t.TempDir(), "recent.json"))
		if err := os.WriteFile(string(r), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := r.Read(); (err == nil) != (c.problem == "") || !strings.Contains(fmt.Sprint(err), c.problem) {
			t.Errorf("%.50q: the error is %v, want %q", c.text, err, c.problem)
		}
		err := r.Add("zstar://new")
		if got, _ := r.Read(); err != nil || strings.Join(got, " ") != c.after {
			t.Errorf("%.50q: after Add there are %q, %v", c.text, got, err)
		}
		if data, _ := os.ReadFile(string(r)); c.problem == "newer" && string(data) != c.text {
			t.Errorf("a newer file became %s", data)
		}
	}
}

func TestRecentIsNeverSeenHalfWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file that is open cannot be replaced")
	}
	dir := t.TempDir()
	r := Recent(filepath.Join(dir, "recent.json"))
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for i := range 10 {
				added := r.Add(fmt.Sprintf("zstar://host%d/%d", writer, i))
				if got, err := r.Read(); added != nil || err != nil || len(got) == 0 {
					t.Errorf("got %q, %v, %v", got, added, err)
				}
			}
		})
	}
	writers.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestReadAddress(t *testing.T) {
	for line, want := range map[string]string{
		"localhost":                 "zstar://localhost",
		"localhost:7421/castle":     "zstar://localhost:7421/castle",
		"[::1]:7420":                "zstar://[::1]:7420",
		"WSS://a.test/x?y=1":        "WSS://a.test/x?y=1",
		"http://a.test/world.zstar": "http://a.test/world.zstar",
	} {
		if got, err := readAddress(line); got != want || err != nil {
			t.Errorf("%s gave %q, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{
		"hello there": "no spaces", "ftp://a.test": "must start with", "zstar://": "no host", ":7420": "no host",
		"a.test:port": "invalid port", "a.test:65536": "65535", strings.Repeat("a", maxURL): "limit",
		"./castle": "!primary", "castle.zstar": "!primary", `C:\castle`: "!primary", "file:///castle": "!primary",
	} {
		if _, err := readAddress(line); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.30s gave %v, want %q", line, err, want)
		}
	}
	if got := label("wss://me:secret@a.test/x/?token=secret#sha256=00"); got != "wss://a.test/x" {
		t.Errorf("the label is %s", got)
	}
}
