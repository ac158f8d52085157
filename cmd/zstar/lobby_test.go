package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// lobbyUser has a folder of settings that lasts from one run of zstar to the next.
type lobbyUser struct {
	t   *testing.T
	dir string
}

func (u lobbyUser) command(args ...string) *zstartest.Process {
	return zstartest.Command(u.t, u.dir, append([]string{"--settings", "settings.toml", "--dump", "$dump"}, args...)...)
}

// repl starts zstar headless in the lobby, and returns a function that types a line.
func (u lobbyUser) repl() (p *zstartest.Process, typed func(string), input io.Closer) {
	p = u.command("--headless", "--repl")
	in, err := p.StdinPipe()
	if err != nil {
		u.t.Fatal(err)
	}
	return p.Start(), func(line string) { fmt.Fprintln(in, line) }, in
}

func (u lobbyUser) wantRecent(want ...string) {
	u.t.Helper()
	var file struct{ Servers []string }
	data, _ := os.ReadFile(filepath.Join(u.dir, "recent.json"))
	if _ = json.Unmarshal(data, &file); !slices.Equal(file.Servers, want) {
		u.t.Errorf("the recent servers are %q, want %q", file.Servers, want)
	}
}

// awaitLobby returns once the lobby has answered a line, after all before it.
func awaitLobby(p *zstartest.Process, typed func(string), word string) {
	typed("where " + word)
	p.Await(`"where ` + word + `": an address has no spaces`)
}

func wantLobby(t *testing.T, r *zstartest.Result) {
	t.Helper()
	if r.Code != 0 || !strings.Contains(r.Get("hud"), `"Quake replay"`) || r.Get("controls/generic.fire") == "" || r.Get("objects/100") == "" {
		t.Errorf("no whole lobby: exit %d, HUD %s\n%s", r.Code, r.Get("hud"), r.Stderr)
	}
}

func TestLobbyHeadless(t *testing.T) {
	u := lobbyUser{t, zstartest.Folder(t, map[string]string{"recent.json": `{"version": 1, "ser`})}
	r := u.command("--headless", "--strict", "--size", "480x320", "--screenshot", "$png").Start().Wait()
	wantLobby(t, r)
	if got := r.Get("hud/recent"); !strings.Contains(got, "damaged") || r.Stderr != "" {
		t.Errorf("of a damaged file it says %s, and prints %q", got, r.Stderr)
	}
	if sky := zstartest.Colors(r.Picture, func(r, g, b int) bool { return r > g+25 && b > g+15 }); sky < 480*320/20 {
		t.Errorf("the picture has %d pixels of sky", sky)
	}
	// Every demo that the command line lists has a gate.
	_, names, _ := strings.Cut(zstartest.Run(t, u.dir, "demo", "none").Stderr, "there are ")
	names, _, _ = strings.Cut(names, "\n")
	for i, name := range strings.Split(names, ", ") {
		if got := r.Get(fmt.Sprint("hud/demo.", i)); demos[i].name != name || !strings.Contains(got, `"`+demos[i].title+`"`) {
			t.Errorf("the gate of %s is labelled %s", name, got)
		}
	}
}

func TestLobbyRemembersWhatTheUserOpened(t *testing.T) {
	u := lobbyUser{t, t.TempDir()}
	named, addressed, commanded, linked := zstartest.Listen(t), zstartest.Listen(t), zstartest.Listen(t), zstartest.Listen(t)
	p := u.command("--headless", named.URL).Start()
	named.Accept().End()
	p.Wait()
	u.wantRecent() // nobody was there to see it

	p, typed, input := u.repl()
	typed(named.URL)
	named.Accept().Sync("next")
	typed("!back")
	awaitLobby(p, typed, "first")
	u.wantRecent(named.URL)
	typed(strings.TrimPrefix(addressed.URL, "zstar://"))
	conn := addressed.Accept()
	conn.Sync("next")
	conn.Send("primary " + linked.URL + "\nnext")
	linked.Accept().Sync("next")
	typed("!primary " + commanded.URL)
	commanded.Accept().Sync("next")
	typed("!back")
	linked.Accept()
	typed("!back")
	addressed.Accept()
	typed("!back")
	awaitLobby(p, typed, "now")
	input.Close()
	r := p.Wait()
	wantLobby(t, r)
	u.wantRecent(addressed.URL, commanded.URL, named.URL)
	if got := r.Get("hud/recent.2"); !strings.Contains(got, strings.TrimPrefix(named.URL, "zstar://")) {
		t.Errorf("the oldest server's button is %s", got)
	}
}

func TestLobbyLeavesNothingBehind(t *testing.T) {
	u, server := lobbyUser{t, t.TempDir()}, zstartest.Listen(t)
	p, typed, input := u.repl()
	typed(server.URL)
	server.Accept().Sync("object 7000 1 []\nnext")
	input.Close()
	r := p.Wait()
	r.WantErrors()
	if len(r.Dump.Objects) != 1 || len(r.Dump.Meshes) > 0 || r.Get("hud") != "{}" || r.Get("fog") != "null" || r.Get("controls") != "{}" {
		t.Errorf("the next world has the objects %v, the HUD %s and the fog %s", r.Dump.Objects, r.Get("hud"), r.Get("fog"))
	}
}

func TestLobbyOutlivesABadAddress(t *testing.T) {
	u := lobbyUser{t, t.TempDir()}
	p, typed, input := u.repl()
	awaitLobby(p, typed, "first")
	typed("zstar://" + zstartest.ClosedPort(t))
	p.Await("refused")
	awaitLobby(p, typed, "now")
	input.Close()
	r := p.Wait()
	wantLobby(t, r)
	r.WantErrors("refused")
	u.wantRecent()
}

func TestLobbyToDemoAndBack(t *testing.T) {
	u := lobbyUser{t, t.TempDir()}
	p, typed, input := u.repl()
	// The second visit finds the same server, which has had a player before.
	for visit := 1; visit <= 2; visit++ {
		typed("entities")
		p.Await(fmt.Sprintf("You are Player %d.", visit))
		typed("!back")
		awaitLobby(p, typed, fmt.Sprint(visit))
	}
	input.Close()
	r := p.Wait()
	wantLobby(t, r)
	r.WantErrors()
	u.wantRecent()
}

func TestLobbyKeysInTheWindow(t *testing.T) {
	zstartest.Need(t, "xdotool")
	server := zstartest.Listen(t)
	u := lobbyUser{t, zstartest.Folder(t, map[string]string{"recent.json": fmt.Sprintf(`{"version": 1, "servers": [%q]}`, server.URL)})}
	d := &desktop{t: t, display: zstartest.Display(t), zstar: u.command("--size", "400x300")}
	d.zstar.Env = append(d.zstar.Env, d.display)
	d.zstar.Start()
	d.do("windowfocus --sync " + d.do("search --sync --onlyvisible --classname zstar"))
	awaitLobby(d.zstar, d.enter, "now")
	d.do("key Down space")
	server.Accept().Sync("next")
	d.zstar.Interrupt().WantErrors()
}
