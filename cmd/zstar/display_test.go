package main

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// inWindow starts zstar in a small window of its own, with a dump and a last picture.
func inWindow(t *testing.T, dir string, args ...string) (p *zstartest.Process, display string) {
	display = zstartest.Display(t)
	p = zstartest.Command(t, dir, append(args, "--size", "160x120", "--no-overlay", "--dump", "$dump", "--screenshot", "$png")...)
	p.Env = append(p.Env, display)
	return p.Start(), display
}

func wantMiddle(t *testing.T, picture image.Image, want uint32) {
	t.Helper()
	r, g, b, _ := picture.At(80, 60).RGBA()
	if got := r>>8<<16 | g>>8<<8 | b>>8; got != want {
		t.Errorf("the middle of the picture is %06x, want %06x", got, want)
	}
}

func TestTextUsesTheSystemsFonts(t *testing.T) {
	ink := func(text string) int {
		r := zstartest.World(t, files{"world.zstar": "look.sky 0\nhud.text a " + text + "\nhud.size a 60\nnext"},
			"--no-overlay", "--size", "160x120", "--screenshot", "$png")
		return zstartest.Colors(r.Picture, func(r, _, _ int) bool { return r > 128 })
	}
	// As boxes they would be the same.
	if one, three := ink("一"), ink("三"); one == 0 || three <= one {
		t.Errorf("one stroke has %d pixels and three have %d; is a Chinese font installed?", one, three)
	}
}

func TestHoldKeepsThePictureButNotTheConsole(t *testing.T) {
	server := zstartest.Listen(t)
	p, _ := inWindow(t, t.TempDir(), server.URL)
	conn := server.Accept()
	conn.Sync("look.sky 0xff0000\nnext\nhold")
	conn.Sync("tclcmd \"z.look.sky(0x0000ff)\"\nchatMSG alive")
	r := p.Interrupt()
	r.WantSaid("alive")
	r.Want("look/sky/top", "255")
	wantMiddle(t, r.Picture, 0xff0000)
}

func TestTheWindowGoesOnWhileAPluginIsStuck(t *testing.T) {
	dir := zstartest.Folder(t, files{
		"settings.toml": "code.call_seconds = 600",
		"stuck.go":      plugin("stuck", `h.OnFrame(func(sdk.Frame) { h.Log("stuck"); time.Sleep(time.Hour) })`, "time"),
		"slow.go": plugin("slow", `h.OnFrame(func(f sdk.Frame) {
			time.Sleep(100 * time.Millisecond)
			if f.Delta >= 0.1 { h.Send("late"); h.LookSky(0x00ff00) }
		})`, "time"),
	})
	server := zstartest.Listen(t)
	p, _ := inWindow(t, dir, server.URL, "--settings", "settings.toml", "--plugin", "stuck.go", "--plugin", "slow.go")
	conn := server.Accept()
	p.Await("stuck")
	conn.Until("late")
	conn.Until("late") // so the first has landed
	conn.Sync("object 1 1 []\nnext")
	r := p.Interrupt()
	r.WantErrors()
	r.WantSaid("stuck")
	wantMiddle(t, r.Picture, 0x00ff00)
}

func TestALostServerIsDialledAgain(t *testing.T) {
	server := zstartest.Listen(t)
	p, _ := inWindow(t, t.TempDir(), server.URL)
	first := server.Accept()
	first.Sync("object 1 1 []\ncontrolDef a b 1 0 1 0\nnext\nobject 2 1 []")
	first.Close()
	p.Await("disconnected from " + server.URL)
	second := server.Accept()
	second.Sync("object 3 1 []\nnext")
	r := p.Interrupt()
	r.WantErrors()
	r.Want("controls", "{}")
	r.Want("objects", `{"3":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
}

func TestSavingAWorldFilePlaysItAgain(t *testing.T) {
	dir := zstartest.Folder(t, files{"world.zstar": "object 1 1 []\nnext\nchatMSG first"})
	p, _ := inWindow(t, dir, ".")
	p.Await("first")
	zstartest.Write(t, filepath.Join(dir, "new"), "object 2 1 []\nnext\nchatMSG second")
	if err := os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "world.zstar")); err != nil {
		t.Fatal(err)
	}
	p.Await("second")
	p.Interrupt().Want("objects", `{"2":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
}

func TestARecordingCanBePausedAndSpedUp(t *testing.T) {
	zstartest.Need(t, "xdotool")
	dir := zstartest.Folder(t, files{"world.zstar": "client.replay 1 zstar://example.com/\nchatMSG begun\nclient.wait 100\nchatMSG ended\nclient.wait 9999\nchatMSG never"})
	p, display := inWindow(t, dir, ".")
	p.Await("begun")
	press := func(key, answer string) {
		// Until the window is up, a key goes nowhere.
		for start := time.Now(); !strings.Contains(p.Output(), answer) && time.Since(start) < zstartest.Patience; time.Sleep(300 * time.Millisecond) {
			cmd := exec.Command("xdotool", "mousemove", "80", "60", "key", key)
			cmd.Env = append(os.Environ(), display)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatal(err, string(out))
			}
		}
		p.Await(answer)
	}
	press("space", "paused")
	press("bracketright", "64 times")
	p.Await("ended") // which at the usual speed would take longer than we wait
	p.Interrupt().WantErrors()
}
