package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestAReconnectReplacesTheOldSessionsScene(t *testing.T) {
	const ask = `tclcmd "z.send(\"sees\", z.read.objects(), z.read.eye())"`
	const camera = "camera [0 0 9]\nlook.orbit [0 0 0]\n"
	friend := zstartest.Listen(t)
	d := openDesktop(t, t.TempDir(), camera+"objectDef std:cube 1\nobjectDef std:cone 2\nobject 1 1 []\nlook.color 1 255\nobject 2 2 []\nobject 3 1 []\n"+
		"light 1 2 []\nfog 255 0 1 99\nconfig old=1\ncontact "+friend.URL)
	friend.Accept().Sync("object 3 1 [3]\nobject 4 1 []\nnext")
	// The user turns the camera, which then comes to rest.
	start := d.Sync(ask)[0]
	d.do("mousedown 1 mousemove_relative 60 0 mouseup 1")
	before := start
	for last := ""; before == start || before != last; {
		d.do("sleep 0.3")
		last, before = before, d.Sync(ask)[0]
	}
	d.Close()

	d.Conn = d.server.Accept()
	wantLines(t, d.Sync(ask), before) // nothing goes before the first next
	d.Sync(camera + "objectDef std:cube 1\nobject 1 1 []\nnext")
	wantLines(t, d.Sync(ask), strings.Replace(before, "[1, 2, 3, 4]", "[1, 3, 4]", 1))
	r := d.zstar.Interrupt()
	r.Want("lights", "{}")
	r.Want("fog", "null")
	r.Want("config", "[]")
	r.Want("meshes/2", "")
	if color := r.Get("look/objects/1/color"); color == "255" {
		t.Error("object 1 kept its old colour")
	}
}

func TestClientsShareTheirSettingsAndRecentServers(t *testing.T) {
	const clients, bindings = 4, 25
	dir := zstartest.Folder(t, files{".tmp-settings.toml123": "", ".recent-456": "", "zstar/.tmp-abc1": "", "zstar/" + strings.Repeat("0", 64) + ".1.part": ""})
	var consoles []io.WriteCloser
	var running []*zstartest.Process
	var urls, lines []string
	for i := range clients {
		var world, typed string
		for n := range bindings {
			world += fmt.Sprintf("controlDef c%d.%d c %d 0 1 0\n", i, n, n)
			typed += fmt.Sprintf("!keybind c%d.%d x\n", i, n)
		}
		urls, lines = append(urls, redirecting(t, nil, files{"w": world})+"/w"), append(lines, typed)
		p := zstartest.Command(t, dir, "--headless", "--repl", "--settings", "settings.toml", urls[i])
		p.Env = append(p.Env, "XDG_CACHE_HOME="+dir)
		console, _ := p.StdinPipe()
		consoles, running = append(consoles, console), append(running, p)
	}
	for _, p := range running {
		p.Start()
	}
	for i, console := range consoles {
		fmt.Fprint(console, lines[i])
		console.Close()
	}
	for _, p := range running {
		p.Wait()
	}
	if saved := strings.Count(fileText(t, dir, "settings.toml"), `["x"]`); saved != clients*bindings {
		t.Errorf("%d bindings were saved, of %d", saved, clients*bindings)
	}
	for _, url := range urls {
		if !strings.Contains(fileText(t, dir, "recent.json"), url) {
			t.Errorf("%s is not among the recent servers", url)
		}
	}
	zstartest.Write(t, filepath.Join(dir, "w"), "")
	last := zstartest.Command(t, dir, "--headless", "--settings", "settings.toml", "w")
	last.Env = append(last.Env, "XDG_CACHE_HOME="+dir)
	last.Start().Wait()
	if text := textBelow(t, dir); strings.Contains(text, ".tmp-") || strings.Contains(text, ".recent-") || strings.Contains(text, ".part") {
		t.Errorf("temporary files are left:\n%s", text)
	}
}

func TestAFailedOutputKeepsTheOlderFile(t *testing.T) {
	for _, output := range [][]string{{"--dump", "old"}, {"--screenshot", "old.png"}, {"--audio-out", "old"}} {
		dir := zstartest.Folder(t, files{"world.zstar": cubeWorld + numbered("object %d 1 []\n", 1, 500) + "next\n", output[1]: "precious"})
		p := zstartest.Command(t, dir, append(output, "--headless", "--frames", "60", ".")...)
		p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 1; trap "" XFSZ; exec "$@"`, "sh"}, p.Args...)
		r := p.Start().Wait()
		if entries, _ := os.ReadDir(dir); r.Code != 1 || fileText(t, dir, output[1]) != "precious" || len(entries) != 2 {
			t.Errorf("%s: exit code %d, files %v, %s", output[0], r.Code, entries, r.Stderr)
		}
	}
}

func TestALoopOfLinksBacksOff(t *testing.T) {
	server := zstartest.Listen(t)
	p := zstartest.Headless(t, t.TempDir(), server.URL)
	for links := 0; !strings.Contains(p.Output(), "too fast"); links++ {
		if links == 1000 {
			t.Fatal("it never slowed down")
		}
		server.Accept().Send("primary " + server.URL + "\nnext")
	}
}

func TestReportsDoNotHoldUpInput(t *testing.T) {
	server := zstartest.Listen(t)
	p := zstartest.Command(t, t.TempDir(), "--headless", "--repl", server.URL)
	console, _ := p.StdinPipe()
	p.Start()
	conn := server.Accept()
	picture := dataURL(triangleOBJ + strings.Repeat("#", 100_000))
	if said := conn.Sync("objectDef " + picture + " 1\nnext"); len(said) != 1 || said[0] != `client.loaded "`+picture[:256]+`…"` {
		t.Errorf("the server heard %.400q", said)
	}

	// The server reads none of the answers until the user has spoken.
	const loads = 100_000
	conn.Send(strings.Repeat("objectDef std:cube 1\n", loads) + numbered("unknown%d\n", 1, 5000) + "chatMSG flooded")
	p.Await("flooded")
	fmt.Fprintln(console, "click\n!self typed")
	p.Await("typed")
	before := conn.Until(`chatMSG "click"`)
	after := conn.Sync("")
	all := strings.Join(append(before, after...), "\n")
	if len(before) > loads/4 || strings.Count(all, "client.loaded") != loads || strings.Count(all, "client.error") > 2500 {
		t.Errorf("%d lines came before the input and %d after, with %d errors", len(before), len(after), strings.Count(all, "client.error"))
	}
}
