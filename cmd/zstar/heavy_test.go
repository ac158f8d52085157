//go:build linux

package main

import (
	"encoding/binary"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// repeated returns a line for each number below n.
func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

// stack is mesh 1: some triangles, each of which fills the picture.
func stack(triangles int) string {
	return "camera [0 0 5]\nmeshPTS 1 0 [-99 -99 0 99 -99 0 0 99 0]\nmeshTRI 1 0 [" + strings.Repeat("0 1 2 ", triangles) + "]\n"
}

// One picture of most of these takes many minutes without a graphics card, so a
// client that waited for it would outlast the test's patience.
var heavyWorlds = map[string]string{
	"particles": "camera [0 0 5]\n" + repeated(20, "fx.emitter e%d smoke [0 0 0] -1 10000 0.1 50"),
	"copies":    "meshPTS 1 0 [0 0 0 .01 0 0 0 .01 0]\nmeshTRI 1 0 [" + strings.Repeat("0 1 2 ", 100_000) + "]\ncamera [0 0 5]\n" + repeated(20_000, "object %d 1 []"),
	"overdraw":  stack(1_000_000) + "object 1 1 []\nlook.opacity 1 0.5",
	"shadows":   stack(1_000_000) + "object 1 1 []\nobject 2 1 [0 0 1]\nlight 99 1 [0 1 3]\nlook.shadow 99\n" + repeated(31, "light %d 0 [0 1 3]"),
	"lines":     "camera [0 0 5]\nmeshPTS 1 0 [-5 -3 0 5 3 0]\nlook.lines 1 0 [" + strings.Repeat("0 1 ", 200_000) + "]\n" + repeated(100, "object %d 1 []\nlook.pointSize %[1]d 64"),
	"points":    "camera [0 0 5]\nmeshPTS 1 999999 [1 1 0]\nlook.points 1 1\n" + repeated(100, "object %d 1 []\nlook.pointSize %[1]d 64"),
	"labels":    "camera [0 0 5]\nobject 1 1 [0 -2]\n" + repeated(1000, "hud.label l%d 1 "+strings.Repeat("W", 60)+"\nhud.size l%[1]d 128"),
}

func TestHeavyWorldLeavesTheUserInControl(t *testing.T) {
	for name, world := range heavyWorlds {
		t.Run(name, func(t *testing.T) {
			d := openDesktop(t, t.TempDir(), "")
			d.Send(world + "\nnext")
			d.zstar.Await("too heavy")
			d.do("key Return type dropped")
			d.do("key Escape")
			d.enter("still here")
			if said := d.Until("chatMSG"); !strings.HasSuffix(said[len(said)-1], `"still here" 0`) {
				t.Errorf("the server got %q", said)
			}
			_ = d.zstar.Process.Signal(syscall.SIGTERM)
			d.zstar.Wait().WantErrors()
		})
	}
}

func isGreen(r, g, b int) bool { return g > 200 && r < 50 && b < 50 }

func TestBackFromAHeavyWorld(t *testing.T) {
	home, heavy := zstartest.Listen(t), zstartest.Listen(t)
	d := openDesktop(t, t.TempDir(), "")
	d.Send(fmt.Sprintf("primary %q", home.URL))
	home.Accept().Send(fmt.Sprintf("next\nprimary %q", heavy.URL))
	heavy.Accept().Send(heavyWorlds["overdraw"] + "\nnext")
	d.zstar.Await("too heavy")
	d.enter("!back")
	home.Accept().Sync(stack(1) + "object 1 1 []\nlook.color 1 0x00ff00\nnext")
	d.enter("!screenshot shot")
	d.zstar.Await("shot.png")
	d.zstar.Interrupt().WantErrors()
	file, err := os.Open(filepath.Join(d.zstar.Dir, "shot.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if green := zstartest.Colors(picture, isGreen); green < 400*300/4 {
		t.Errorf("only %d pixels show the world that we went back to", green)
	}
}

// The last thing drawn covers all else, so it shows only in a whole picture.
func TestSlowScreenshotIsWhole(t *testing.T) {
	world := stack(2000) + "object 1 1 []\nmeshPTS 2 0 [-99 -99 1 99 -99 1 0 99 1]\nmeshTRI 2 0 [0 1 2]\nobject 2 2 []\nlook.color 2 0x00ff00\nnext\n"
	result := zstartest.World(t, map[string]string{"world.zstar": world}, "--size", "400x300", "--no-overlay", "--screenshot", "$png")
	if result.WantErrors(); zstartest.Colors(result.Picture, isGreen) != 400*300 {
		t.Error("the picture is not whole")
	}
}

func TestSignalEndsAHeavyScreenshot(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"world.zstar": heavyWorlds["overdraw"] + "\nnext\n"})
	zstar := zstartest.Headless(t, dir, "--screenshot", "$png", "world.zstar")
	zstar.Await("too heavy")
	result := zstar.Interrupt()
	if result.Code != 1 || result.Picture != nil || len(result.Dump.Objects) != 1 || !strings.Contains(result.Stderr, "after an interrupt") {
		t.Errorf("exit code %d, a picture: %v, %d objects in the dump\n%s", result.Code, result.Picture != nil, len(result.Dump.Objects), result.Stderr)
	}
}

// startBlocked starts a client whose dump is a named pipe, so that it cannot end
// until the test reads that.
func startBlocked(t *testing.T, args ...string) (zstar *zstartest.Process, dump string) {
	server, dir := zstartest.Listen(t), t.TempDir()
	dump = filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(dump, 0o600); err != nil {
		t.Fatal(err)
	}
	zstar = zstartest.Command(t, dir, append(args, "--headless", "--dump", dump, server.URL)...).Start()
	server.Accept().Sync(stack(1) + "object 1 1 []\nnext")
	return zstar, dump
}

func TestTwoSignalsAtOnceKeepTheOutputs(t *testing.T) {
	zstar, dump := startBlocked(t, "--screenshot", "$png", "--audio-out", "out.wav", "--record", "kept")
	// Two of a kind that are pending together would arrive as one.
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGTERM} {
		_ = zstar.Process.Signal(signal)
	}
	dumped := make(chan []byte, 1)
	go func() {
		data, _ := os.ReadFile(dump) // an error leaves it empty
		dumped <- data
	}()
	result := zstar.Wait()
	if result.Code != 0 || result.Picture == nil || !strings.Contains(string(<-dumped), `"objects"`) {
		t.Fatalf("exit code %d, a picture: %v\n%s", result.Code, result.Picture != nil, result.Stderr)
	}
	if sound, _ := os.ReadFile(filepath.Join(zstar.Dir, "out.wav")); len(sound) < 8 || int(binary.LittleEndian.Uint32(sound[4:])) != len(sound)-8 {
		t.Error("the sound file's header does not give its length")
	}
	zstartest.Headless(t, zstar.Dir, "kept").Wait().Want("objects/1/mesh", "1")
}

func TestALaterSignalEndsUsAtOnce(t *testing.T) {
	zstar, _ := startBlocked(t)
	go func() {
		for zstar.Process.Signal(syscall.SIGTERM) == nil {
			time.Sleep(50 * time.Millisecond)
		}
	}()
	zstar.Wait()
	if status, _ := zstar.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with %v", zstar.ProcessState)
	}
}
