//go:build linux

// Package windows holds the scripts that build zstar for Windows, and its tests under wine.
package windows

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// machine is a wine prefix and a display, with the zip unpacked.
type machine struct{ wine, exe, display string }

func (m machine) zstar(t *testing.T, dir string, args ...string) *zstartest.Process {
	p := zstartest.Command(t, dir, args...)
	p.Path, p.Args, p.Env = m.wine, append([]string{m.wine, m.exe}, p.Args[1:]...), append(p.Env, m.display)
	return p.Start()
}

// world runs files headless, naming them by a path that has no drive.
func (m machine) world(t *testing.T, files map[string]string, args ...string) *zstartest.Result {
	path := filepath.Join(zstartest.Folder(t, files), "world.zstar")
	return m.zstar(t, t.TempDir(), append(args, path, "--headless", "--dump", "$dump")...).Wait()
}

func (m machine) run(t *testing.T, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = append(os.Environ(), m.display)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v: %s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

func source(t *testing.T, path string) string {
	data, err := os.ReadFile(filepath.Join(zstartest.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const plugin = `package p
import "github.com/zstar-go/zstar/sdk"
func Init(h *sdk.Host) error {
	h.Handle("hop", "if", func(m sdk.Message) { h.Object(m.Int(0), 1, sdk.Pose{Y: m.Float(1)}); h.Send("hopped") })
	h.Handle("spin", "#", func(sdk.Message) { for {} })
	h.Handle("grow", "#", func(sdk.Message) { for s := "x"; ; s += s { h.Log(len(s) < 0) } })
	return nil
}`

func TestUnderWine(t *testing.T) {
	archive := os.Getenv("ZSTAR_WINDOWS_ZIP")
	if archive == "" {
		t.Skip("make test-windows runs this")
	}
	unpacked := filepath.Join(t.TempDir(), "my gämes")
	m := machine{wine: filepath.Join(zstartest.Root(), "cmd/zstar/packaging/windows/wine.sh"), display: zstartest.Display(t)}
	m.run(t, "unzip", "-q", archive, "-d", unpacked)
	m.exe = filepath.Join(unpacked, strings.TrimSuffix(filepath.Base(archive), ".zip"), "zstar.exe")
	// Wine's own programs must not hold on to a test's pipes, nor outlive its display.
	keeper := exec.Command(m.wine, "cmd", "/c", "echo ready && pause")
	keeper.Env = append(os.Environ(), m.display)
	stdin, _ := keeper.StdinPipe()
	stdout, _ := keeper.StdoutPipe()
	if err := keeper.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = stdin.Close(), keeper.Wait() })
	if _, err := fmt.Fscan(stdout, new(string)); err != nil {
		t.Fatal("wine did not start:", err)
	}

	t.Run("the demo needs no question", func(t *testing.T) {
		r := m.zstar(t, t.TempDir(), "demo", "--headless", "--size", "320x200", "--dump", "$dump", "--screenshot", "$png").Wait()
		r.WantErrors()
		if bright := zstartest.Colors(r.Picture, func(r, g, b int) bool { return r+g+b > 300 }); !strings.Contains(r.Get("code"), "ripples") || bright == 0 {
			t.Errorf("%d bright pixels, and the code %s", bright, r.Get("code"))
		}
	})
	t.Run("a plugin and a script", func(t *testing.T) {
		r := m.world(t, map[string]string{"sub/p.go": plugin, "s.tengo": "z.object(8, 1, [0, 2, 0])", "world.zstar": "loadPlugin sub/p.go p\r\nloadScript s.tengo\r\nhop 7 1.5\r\nnext\r\n"})
		r.WantErrors()
		r.Want("objects/7/pose", "[0,1.5,0,0,0,0]")
		r.Want("objects/8/pose", "[0,2,0,0,0,0]")
	})
	t.Run("limits", func(t *testing.T) {
		m.world(t, map[string]string{"p.go": plugin, "world.zstar": "loadPlugin p.go p\nspin\nloadPlugin p.go p\ngrow\n"}).WantErrors("longer than the limit", "out of memory")
	})
	t.Run("sounds", func(t *testing.T) {
		for _, name := range []string{"tone.ogg", "opus.ogg", "tone.flac", "tone.mp3", "ima.wav", "note.xm", "note.it"} {
			mix, kind := filepath.Join(t.TempDir(), "mix.wav"), 1
			if strings.HasPrefix(name, "note") {
				kind = 0
			}
			files := map[string]string{name: source(t, "runtime/audio/testdata/"+name), "world.zstar": fmt.Sprintf("sndload %s %d 1\nsndplay 1\nnext\n", name, kind)}
			m.world(t, files, "--frames", "10", "--audio-out", mix).WantErrors()
			if data, _ := os.ReadFile(mix); len(strings.ReplaceAll(string(data), "\x00", "")) < 5000 {
				t.Errorf("%s is silent", name)
			}
		}
	})
	const draco = `{"asset": {"version": "2.0"}, "buffers": [{"uri": "panel.bin"}], "bufferViews": [{"byteLength": %d}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
		"accessors": [{"componentType": 5126, "type": "VEC3", "count": 4}]}`
	t.Run("a compressed model", func(t *testing.T) {
		data := source(t, "plugins/codec/draco/testdata/panel.drc")
		r := m.world(t, map[string]string{"panel.bin": data, "panel.gltf": fmt.Sprintf(draco, len(data)), "world.zstar": "objectDef panel.gltf 1\nnext\n"})
		if r.WantErrors(); math.Abs(r.Dump.Meshes[1].Area-12) > 1e-3 {
			t.Errorf("the mesh is %+v", r.Dump.Meshes[1])
		}
	})
	t.Run("only a compiled plugin runs unasked", func(t *testing.T) {
		dir := zstartest.Folder(t, map[string]string{"p.go": plugin, "a.ogg": source(t, "runtime/audio/testdata/tone.ogg"),
			"world.zstar": "loadPlugin p.go p\nsndload a.ogg 1 1\nloadPlugin p.wasm p\nhop 7 1\nnext\n"})
		m.run(t, zstartest.Binary(t), "build", filepath.Join(dir, "p.go"), "-o", filepath.Join(dir, "p.wasm"))
		web := httptest.NewServer(http.FileServer(http.Dir(dir)))
		defer web.Close()
		r := m.zstar(t, t.TempDir(), web.URL+"/world.zstar", "--headless", "--dump", "$dump").Wait()
		r.WantErrors("loadPlugin: p.go: this system cannot confine", "sndload: a.ogg: this system cannot confine")
		r.Want("objects/7/pose", "[0,1,0,0,0,0]")
	})
	t.Run("a link opens a window, which takes keys and asks", func(t *testing.T) {
		m.run(t, m.wine, m.exe, "register-links")
		// Wine opens links by the machine's keys alone, where Windows takes the user's first.
		m.run(t, m.wine, "reg", "copy", `HKCU\Software\Classes\zstar`, `HKLM\Software\Classes\zstar`, "/s", "/f")
		server := zstartest.Listen(t)
		start := exec.CommandContext(t.Context(), m.wine, "start", "/wait", server.URL)
		start.Env = append(os.Environ(), m.display)
		if err := start.Start(); err != nil {
			t.Fatal(err)
		}
		conn := server.Accept()
		conn.Sync("controlDef generic.turn.x Steer 1 -100 100 1\nnext")
		window := m.run(t, "xdotool", "search", "--sync", "--onlyvisible", "--name", "zstar://")
		m.run(t, "xdotool", "windowfocus", "--sync", window, "mousemove", "--window", window, "200", "150", "sleep", "1", "keydown", "Left")
		conn.Until("control 1 -100")
		m.run(t, "xdotool", "keyup", "Left")
		conn.Until("control 1 0")

		conn.Send("loadPlugin data:," + url.PathEscape(plugin) + " p\nhop 1 1")
		m.run(t, "xdotool", "sleep", "3", "key", "y")
		conn.Until("hopped")
		m.run(t, "xdotool", "key", "Return", "type", "!quit")
		m.run(t, "xdotool", "key", "Return")
		conn.Until("bye")
		if err := start.Wait(); err != nil {
			t.Error(err)
		}
		m.run(t, m.wine, m.exe, "register-links", "--remove")
		if keys := m.run(t, m.wine, "reg", "query", `HKCU\Software\Classes`); strings.Contains(keys, "zstar") {
			t.Errorf("the registry still has %s", keys)
		}
	})
}
