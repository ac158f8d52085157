package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestAPanicShowsItsStackAndMessage(t *testing.T) {
	source := plugin("p", `f := func(m sdk.Message) { pick(m.Int(0)) }
		h.Handle("a", "i*", f)
		h.Handle("b", "i*", f)
		h.Handle("c", "s", func(m sdk.Message) { panic(m.Text(0)) })
		h.After(0, func() { pick(9) })
		h.OnFrame(func(f sdk.Frame) { pick(-f.Number) })`) + "func pick(i int) int { return []int{1, 2, 3}[i] }\n"
	long := strings.Repeat("é", 300)
	r := zstartest.World(t, files{"p.go": source, "world.zstar": "loadPlugin p.go p\na 5 x\na 6\nb 7 " + long + "\nc e1\nc e2\nnext\nnext\n"})
	const index, inPick = "plugin p: p.go:14: runtime error: index out of range ", "\n    at p.pick (p.go:14)\n    at "
	r.WantErrors(
		"world.zstar:2: "+index+"[5] with length 3"+inPick+"p.Init.func1 (p.go:6)\n    while handling a 5 \"x\" (2 times)",
		"world.zstar:4: "+index+"[7] with length 3"+inPick+"p.Init.func1 (p.go:6)\n    while handling b 7 \""+long[:2*195]+"…",
		"p.go:9: e1", "p.go:9: e2",
		index+"[9] with length 3"+inPick+"p.Init.func3 (p.go:10)\n    while running a timer",
		index+"[-1]"+inPick+"p.Init.func4 (p.go:11)\n    while handling the event frame 1 ",
	)
}

func TestACallThatIsCutShortSaysWhereItWas(t *testing.T) {
	const spin = "func spin(n int) int {\nfor n > 0 {}\nreturn n\n}\n"
	for name, c := range map[string]struct{ file, source, want string }{
		"a handler": {
			"p.go", plugin("p", `h.Handle("go", "i", func(m sdk.Message) { spin(m.Int(0)) })`) + spin,
			"limit of 1s\n    at p.spin (p.go:10)\n    at p.Init.func1 (p.go:6)\n    while handling go 1",
		},
		"a deadlock": {
			"p.go", plugin("p", "h.Handle(\"go\", \"i\", func(m sdk.Message) {\n<-make(chan int)\n})"),
			"limit of 1s\n    at p.Init.func1 (p.go:7)\n    while handling go 1",
		},
		"a loop of writes and reads": {
			"p.go", plugin("p", "h.Handle(\"go\", \"i\", func(m sdk.Message) {\nfor { h.Object(1, 1, h.ReadCamera()) }\n})"),
			"limit of 1s\n    at p.Init.func1 (p.go:7)\n    while handling go 1",
		},
		"a script": {
			"s.tengo", "wait := func() {\nfor {}\n}\nz.on(\"go\", func(n) {\nwait()\n})",
			"was cut short\n    at s.tengo:2\n    at s.tengo:5\n    while handling go 1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			load := map[string]string{"p.go": "loadPlugin p.go p", "s.tengo": "loadScript s.tengo"}[c.file]
			r := zstartest.World(t, files{c.file: c.source, "settings.toml": "code.call_seconds = 1", "world.zstar": load + "\ngo 1\nnext"},
				"--settings", "settings.toml")
			r.WantErrors(c.want)
			r.Want("objects", "{}")
		})
	}
}

func TestCheckListsSlowLoops(t *testing.T) {
	dir := zstartest.Folder(t, files{
		"fast.go": plugin("fast", "for i := range 3 { h.Log(i) }"),
		"slow.go": plugin("slow", "c := make(chan int, 3)\nfor i := range 3 { c <- i }"),
	})
	r := zstartest.Run(t, dir, "check", "--speed", "fast.go", "slow.go")
	for _, want := range []string{"fast.go: ok\nplugin fast: every loop is compiled\n", "slow.go: ok\n", "slow.go:7:1: it sends on a channel\n"} {
		if r.Code != 0 || !strings.Contains(r.Stdout, want) {
			t.Errorf("exit code %d, and no %q in:\n%s%s", r.Code, want, r.Stdout, r.Stderr)
		}
	}
	if r := zstartest.Run(t, dir, "check", "slow.go"); r.Stdout != "slow.go: ok\n" {
		t.Errorf("without --speed: %s", r.Stdout)
	}
}

func TestProfileFindsTheSlowFunction(t *testing.T) {
	dir := zstartest.Folder(t, files{
		"p.go":        plugin("p", "h.OnFrame(func(sdk.Frame) { slow() })", "time") + "func slow() {\ntime.Sleep(100 * time.Millisecond)\n}\n",
		"idle.go":     plugin("idle", ""),
		"world.zstar": "loadPlugin p.go p\nloadPlugin idle.go idle\ntclcmd \"x := 1\"",
	})
	p := zstartest.Command(t, dir, "--headless", "--repl", "--dump", "$dump", "world.zstar")
	p.Stdin = strings.NewReader("!profile 1\n!profile 0\n")
	r := p.Start().Wait()
	r.WantErrors(`!profile: "0" is not a number of seconds`)
	want := regexp.MustCompile(`^profiling for 1 s
plugin p: running for [\d.]+% of [\d.]+ s
 own total function
[ \d]+% +\d+% p.slow
[ \d]+% +100% p.Init.func1
 own line
[ \d]+% p.go:10 in p.slow(?s:.*)
plugin idle: idle for [\d.]+ s$`)
	if said := strings.Join(r.Lines("system"), "\n"); !want.MatchString(said) {
		t.Errorf("the console has:\n%s", said)
	}
}

// slowStates is a plugin that takes 30 ms for each state, and tells the server of it.
func slowStates(handle string) string {
	return plugin("p", `h.`+handle+`("state", "i*", func(m sdk.Message) {
		time.Sleep(30 * time.Millisecond)
		h.Object(m.Int(0), 1, sdk.Pose{})
		h.Send("state", m.Int(0))
	})
	h.Handle("event", "i", func(m sdk.Message) { h.Send("event", m.Int(0)) })`, "time")
}

func TestABacklogIsWarnedOf(t *testing.T) {
	p, conn := connect(t)
	conn.Sync(serveFiles(t, files{"p.go": slowStates("Handle")}) + "loadPlugin p.go p")
	conn.Send(strings.Repeat("state 1\nnext\n", 2000))
	p.Await("warning: the server's messages are backing up behind plugin p")
}

func TestHandleLatestSkipsOnlyStaleMessages(t *testing.T) {
	const count = 200
	// The large ones do not fit the reader's buffer.
	for name, padding := range map[string]string{"small": "x", "large": strings.Repeat("x", 100_000)} {
		t.Run(name, func(t *testing.T) {
			recording := t.TempDir() + "/visit"
			p, conn := connect(t, "--record", recording)
			conn.Sync(serveFiles(t, files{"p.go": slowStates("HandleLatest")}) + "loadPlugin p.go p")
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, "state %d %s\nevent %d\nnext\n", i, padding, i)
			}
			said := conn.Sync(lines.String())
			var want []string
			for i := range count {
				if state := fmt.Sprint("state ", i); slices.Contains(said, state) || i == count-1 {
					want = append(want, state)
				}
				want = append(want, fmt.Sprint("event ", i))
			}
			if !slices.Equal(said, want) || len(said) == 2*count {
				t.Errorf("the server got %q", said)
			}
			conn.End()
			live, replay := p.Wait(), zstartest.Headless(t, t.TempDir(), recording).Wait()
			live.WantErrors()
			replay.WantErrors()
			replay.Want("objects", live.Get("objects"))
		})
	}
}

func TestAPluginThatSkipsToKeepUpIsNoBacklog(t *testing.T) {
	p, conn := connect(t)
	conn.Sync(serveFiles(t, files{"p.go": slowStates("HandleLatest")}) + "objectDef std:cube 1\nloadPlugin p.go p")
	for range 300 {
		conn.Send("state 1\nnext")
		time.Sleep(10 * time.Millisecond)
	}
	conn.End()
	if warnings := p.Wait().Lines("warning"); len(warnings) > 0 {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestHandleLatestSkipsNothingInAFile(t *testing.T) {
	r := withPlugin(t, `h.HandleLatest("state", "i", func(m sdk.Message) { h.Log(m) })`, "state 1\nstate 2\nstate 3")
	r.WantSaid("state 1", "state 2", "state 3")
}

func TestTheWindowShowsThatAPluginIsLoading(t *testing.T) {
	release := make(chan struct{})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			fmt.Fprint(w, plugin("p", ""))
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(web.Close)
	server, dir := zstartest.Listen(t), t.TempDir()
	p := zstartest.Command(t, dir, "--size", "400x300", "--repl", "--dump", "$dump", "--screenshot", "$png", server.URL)
	p.Env = append(p.Env, zstartest.Display(t))
	keyboard, err := p.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.Start()
	conn := server.Accept()
	conn.Send("camera [0 0 5]\nloadPlugin " + web.URL + "/p.go p")
	hasNote := func(picture image.Image) bool {
		middle := image.NewNRGBA(image.Rect(0, 0, 200, 20))
		draw.Draw(middle, middle.Rect, picture, image.Pt(100, 140), draw.Src)
		return zstartest.Colors(middle, func(r, g, b int) bool { return min(r, g, b) > 180 }) > 20
	}
	// It goes on for long enough to be warned of changes that wait for a next.
	for n, start, seen := 0, time.Now(), false; !seen || time.Since(start) < 3*time.Second; n++ {
		name := fmt.Sprintf("shot%d.png", n)
		fmt.Fprintln(keyboard, "!screenshot", name)
		p.Await(name)
		data, _ := os.ReadFile(filepath.Join(dir, name))
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		seen = hasNote(picture)
		time.Sleep(time.Second)
	}
	close(release)
	conn.Sync("next")
	r := p.Interrupt()
	r.WantErrors()
	if warnings := r.Lines("warning"); len(warnings) > 0 || hasNote(r.Picture) {
		t.Errorf("the note is still shown: %v, and the warnings are %q", hasNote(r.Picture), warnings)
	}
}
