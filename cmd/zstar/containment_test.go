package main

import (
	"context"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
)

func TestABadPluginIsStoppedAlone(t *testing.T) {
	for name, c := range map[string]struct{ body, cause, settings string }{
		"an endless loop":    {`for {}`, "one call took longer than the limit of 2s", ""},
		"a deadlock":         {`<-make(chan int)`, "one call took longer than the limit of 2s", ""},
		"runaway recursion":  {`var f func(int) int; f = func(n int) int { return f(n+1) + 1 }; f(0)`, "runaway recursion overflowed its stack at bad.Init.func2.func1 (bad.go:7)", "code.call_seconds = 60"},
		"a memory bomb":      {`var all [][]byte; for { b := make([]byte, 1<<20); for i := 0; i < len(b); i += 4096 { b[i] = 1 }; all = append(all, b) }`, "memory", "code.call_seconds = 60"},
		"one huge make":      {`h.Log(len(make([]byte, 1<<40)))`, "memory", ""},
		"a goroutine panic":  {`go func() { panic("boom") }(); <-make(chan int)`, "bad.go:7: boom", ""},
		"a flood of output":  {`line := string(make([]byte, 10000)); for { println(line) }`, "flooded the console", "code.call_seconds = 60"},
		"a loop of messages": {`h.Emit("go")`, "its messages loop", ""},
		"a full batch":       {`points := make([]float32, 30000); for { h.MeshPTS(9, 0, points) }`, "it filled the batch", "limits.batch_mib = 4"},
	} {
		t.Run(name, func(t *testing.T) {
			r := zstartest.World(t, files{
				"bad.go":        plugin("bad", "h.Object(h.NewID(), 1, sdk.Pose{}); h.Handle(\"ok\", \"#\", func(sdk.Message) { h.Object(3, 1, sdk.Pose{}) })\nh.Handle(\"go\", \"#\", func(sdk.Message) { h.Object(4, 1, sdk.Pose{}); "+c.body+" })"),
				"good.go":       plugin("good", hop),
				"settings.toml": c.settings,
				"world.zstar":   "loadPlugin good.go good\nloadPlugin bad.go bad\nobject 1 1 []\ngo\nhop 2 0\nnext\n",
			}, "--settings", "settings.toml")
			r.WantErrors("world.zstar:4: plugin bad was stopped: ")
			if errors := r.Lines("error"); len(errors) > 0 && !strings.Contains(errors[0], c.cause) {
				t.Errorf("the cause is not %q: %s", c.cause, errors[0])
			}
			r.Want("objects", `{"1":{"mesh":1,"pose":[0,0,0,0,0,0]},"2":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
			r.Want("meshes", "{}")
		})
	}
}

func TestAPanicCostsOneCall(t *testing.T) {
	r := withPlugin(t, "var p *sdk.Pose\nh.Handle(\"go\", \"i\", func(m sdk.Message) {\nh.Log(m)\nif m.Int(0) == 1 {\np.X = 1\n}\n})", "go 1\ngo 2")
	r.WantErrors("world.zstar:2: plugin p: p.go:10: runtime error: invalid memory address or nil pointer dereference")
	r.WantSaid("go 1", "go 2")
}

func TestABusyGoroutineIsStopped(t *testing.T) {
	dir := zstartest.Folder(t, files{"settings.toml": "code.busy_seconds = 1", "p.go": plugin("p", "go func() { for {} }()")})
	server := zstartest.Listen(t)
	p := zstartest.Headless(t, dir, server.URL, "--settings", "settings.toml", "--plugin", "p.go")
	p.Await("plugin p was stopped: it was busy outside any call for longer than the limit of 1s")
}

func TestGuestLimit(t *testing.T) {
	r := zstartest.World(t, files{
		"settings.toml": "code.guests = 1", "a.go": plugin("a", ""), "b.go": plugin("b", ""),
		"world.zstar": "loadPlugin a.go a\nloadPlugin b.go b\nloadPlugin a.go a",
	}, "--settings", "settings.toml")
	r.WantErrors("world.zstar:2: loadPlugin: b.go: more than the limit of 1 plugins")
}

func TestGuestsDieWithTheClient(t *testing.T) {
	p, conn := connect(t)
	conn.Sync(serveFiles(t, files{"p.go": plugin("p", "go func() { for {} }()")}) + "loadPlugin p.go p")
	guests := zstartest.Children(t, p.Process.Pid)
	if len(guests) != 1 {
		t.Fatalf("the client's children are %v", guests)
	}
	_ = p.Process.Kill()
	for start := time.Now(); time.Since(start) < zstartest.Patience; time.Sleep(10 * time.Millisecond) {
		if stat, err := os.ReadFile("/proc/" + strconv.Itoa(guests[0]) + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
	}
	t.Error("the guest lives on")
}

func TestOneQuestionServesLoadsThatComeTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, questions := client.New(client.Options{}), 0
		defer core.Close()
		k := newConsent(core, func() (string, bool) { return "nothing", false }, func(context.Context, string) bool {
			questions++
			core.Unlocked(func() { time.Sleep(time.Second) })
			return false
		})
		core.AllowGuest = k.allowGuest
		var server *client.Server
		core.Do(func() {
			core.Join(world.Text("world", "", asset.Socket(&url.URL{Scheme: "zstar", Host: "example.com"}, asset.Public)))
			server = core.Primary()
		})
		var loads sync.WaitGroup
		for range 3 {
			loads.Go(func() {
				if core.MayDecode(server) == nil {
					t.Error("a file may be decoded after a no")
				}
			})
		}
		if loads.Wait(); questions != 1 {
			t.Errorf("%d questions", questions)
		}
	})
}

func TestUnconfinedCodeNeedsConsent(t *testing.T) {
	remote := asset.Socket(&url.URL{Scheme: "zstar", Host: "example.com"}, asset.Public)
	for _, c := range []struct {
		confined, headless, agrees bool
		origin                     asset.Requester
		allowed                    bool
		questions                  int
	}{
		{confined: true, origin: remote, allowed: true},
		{origin: asset.Folder("."), allowed: true},
		{headless: true, agrees: true, origin: remote},
		{agrees: true, origin: remote, allowed: true, questions: 1},
		{origin: remote, questions: 1},
	} {
		core, questions := client.New(client.Options{Headless: c.headless}), 0
		k := newConsent(core, func() (string, bool) { return "nothing", c.confined }, func(context.Context, string) bool {
			questions++
			return c.agrees
		})
		core.Do(func() {
			core.Join(world.Text("world", "", c.origin))
			_ = k.allowGuest(core.Primary())
			if err := k.allowGuest(core.Primary()); (err == nil) != c.allowed || questions != c.questions || c.confined != (len(core.Log.Lines()) == 0) {
				t.Errorf("%+v: %v after %d questions, with %d warnings", c, err, questions, len(core.Log.Lines()))
			}
		})
		core.Close()
	}
}
