package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

type files = map[string]string

const cubeWorld = "objectDef std:cube 1\nobject 7 1 [0, 1.5, -4]\nnext\n"

func TestExitCodes(t *testing.T) {
	closed := "zstar://" + zstartest.ClosedPort(t)
	dir := zstartest.Folder(t, files{"good.zstar": cubeWorld, "bad.zstar": "bogus\n", "stale.zstar": "clear\n"})
	for _, c := range []struct {
		args, stderr string
		code         int
	}{
		{"good.zstar --headless --strict", "", 0},
		{"--headless bad.zstar", `error: bad.zstar:1: unknown message "bogus"`, 0},
		{"--headless --strict bad.zstar", "unknown message", 1},
		{"--headless --strict stale.zstar", "warning: stale.zstar: the input ended with changes still waiting", 0},
		{"--headless missing.zstar", "cannot open missing.zstar: ", 1},
		{"--headless missing.go", "cannot open missing.go: no such file", 1},
		{"--headless " + closed, "connection refused", 1},
		{"--headless -- no-such-program", "not found", 1},
		{"--headless --strict -- false", "the command failed: exit status 1", 1},
		{"--headless good.zstar --dump no/folder.json", "no such file", 1},
		{"good.zstar", "--headless runs without one", 1},
		{"--bogus", "unknown flag", 2},
		{"a b", "one world", 2},
		{"good.zstar -- cat", "not both", 2},
		{"--frames 2 good.zstar", "needs --headless", 2},
		{"--headless --size 12 good.zstar", "1280x720", 2},
		{"demo bogus", "there is no demo", 2},
		{"new plugin", "say what to make", 2},
	} {
		r := zstartest.Run(t, dir, strings.Fields(c.args)...)
		if r.Code != c.code || !strings.Contains(r.Stderr, c.stderr) || c.stderr == "" && r.Stderr != "" {
			t.Errorf("zstar %s: exit code %d and %q, want %d and %q", c.args, r.Code, r.Stderr, c.code, c.stderr)
		}
	}
}

func TestEveryKindOfWorld(t *testing.T) {
	dir := zstartest.Folder(t, files{"w/world.zstar": "\uFEFF" + strings.ReplaceAll(cubeWorld, "\n", "\r\n")})
	web := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer web.Close()
	for _, args := range [][]string{{"w"}, {"w/world.zstar"}, {web.URL + "/w/"}, {web.URL + "/w/world.zstar"}, {"-"}, {"--", "cat", "w/world.zstar"}} {
		p := zstartest.Command(t, dir, append([]string{"--headless", "--dump", "$dump"}, args...)...)
		p.Stdin = strings.NewReader(cubeWorld)
		r := p.Start().Wait()
		r.WantErrors()
		r.Want("objects", `{"7":{"mesh":1,"pose":[0,1.5,-4,0,0,0]}}`)
	}
}

func TestDumpHasEveryKeyAndStandardOutputToItself(t *testing.T) {
	r := zstartest.Run(t, zstartest.Folder(t, files{"world.zstar": "chatMSG hi\n"}), ".", "--headless", "--dump", "-", "--frames", "3")
	var dump map[string]json.RawMessage
	if err := json.Unmarshal([]byte(r.Stdout), &dump); err != nil {
		t.Fatal(err, r.Stdout)
	}
	for key, want := range map[string]string{
		"frames": "3", "camera": "[0,0,0,0,0,0]", "fog": "null", "config": "[]", "objects": "{}", "lights": "{}",
		"meshes": "{}", "textures": "{}", "sounds": "{}", "controls": "{}", "console": `[{"kind":"chat","text":"hi"}]`,
	} {
		if string(dump[key]) != want {
			t.Errorf("%s is %s, want %s", key, dump[key], want)
		}
	}
}

func TestACommandHearsTheClient(t *testing.T) {
	script := `read -r hello; echo "client.sync 5"; read -r answer; echo "chatMSG ${hello%% *}"; echo "chatMSG \"$answer\""`
	r := zstartest.Headless(t, t.TempDir(), "--", "sh", "-c", script).Wait()
	r.WantSaid("hello", "client.synced 5")
}

func TestControlCharactersDoNotReachTheTerminal(t *testing.T) {
	r := zstartest.World(t, files{"world.zstar": `chatMSG "\u001b[2J\u009b\r\nerror: forged"` + "\n" + `objectDef "\u001b]0;x\u0007" 1`})
	if out := r.Stdout + r.Stderr; strings.ContainsAny(out, "\x1b\x07\r\u009b") || strings.Contains(out, "\nerror: forged") {
		t.Errorf("the terminal got %q", out)
	}
}

func TestSignalsWriteTheOutputsAndSayBye(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		server := zstartest.Listen(t)
		p := zstartest.Headless(t, t.TempDir(), server.URL, "--screenshot", "$png", "--size", "64x48")
		conn := server.Accept()
		conn.Sync(cubeWorld)
		if err := p.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		r := p.Wait()
		r.WantErrors()
		r.Want("objects/7/mesh", "1")
		if last := conn.End(); !slices.Equal(last, []string{"bye"}) || r.Picture.Bounds().Dx() != 64 {
			t.Errorf("%v: the server got %q, and the picture is %v", signal, last, r.Picture.Bounds())
		}
	}
}

func TestOnlyTheLastThousandLinesAreKept(t *testing.T) {
	r := zstartest.World(t, files{"world.zstar": strings.Repeat("chatMSG old\n", 50) + strings.Repeat("chatMSG new\n", 1000)})
	r.WantSaid(slices.Repeat([]string{"new"}, 1000)...)
}
