package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func wantSameScene(t *testing.T, live, replay *zstartest.Result) {
	t.Helper()
	for _, key := range []string{"objects", "meshes", "lights", "camera", "config", "controls", "look", "hud/1"} {
		replay.Want(key, live.Get(key))
	}
	replay.WantSaid(live.Lines("chat", "system")...)
}

func TestARecordingPlaysWithItsServersGone(t *testing.T) {
	web := httptest.NewServer(http.FileServer(http.Dir(zstartest.Folder(t, files{
		"w/p.go":      plugin("p", hop+"\nh.ObjectDef(\"art/a.obj\", 2)"),
		"w/art/a.obj": "mtllib a.mtl\nusemtl red\n" + triangleOBJ, "w/art/a.mtl": "newmtl red\nKd 1 0 0\n",
		"w/s.tengo": `z.object(import("./lib"), 1, [])`, "w/lib.tengo": "export 30", "b.obj": triangleOBJ,
	}))))
	dir := filepath.Join(t.TempDir(), "session")
	p, conn := connect(t, "--record", dir)
	friend, next := zstartest.Listen(t), zstartest.Listen(t)
	conn.Sync("config base=" + web.URL + "/w/\nloadPlugin p.go p\nloadScript s.tengo\nhop 1 2\nnext\nobject 5 1 [1]\ncontact " + friend.URL)
	contact := friend.Accept()
	for range 3 { // a contact that ticks faster than the primary
		contact.Sync("object 5 1 [2]\nchatMSG contact\nnext")
	}
	conn.Sync("chatMSG primary\nnext")
	conn.Send("primary " + next.URL + "\nnext")
	last := next.Accept()
	last.Sync("objectDef " + web.URL + "/b.obj 3\nnext")
	contact.Sync("object 6 1 []\nchatMSG late\nnext")
	last.End()
	live := p.Wait()
	live.WantErrors()
	live.Want("objects/5/pose", "[1,0,0,0,0,0]")
	web.Close()
	friend.Close()
	next.Close()

	replay := zstartest.Headless(t, t.TempDir(), dir).Wait()
	replay.WantErrors()
	wantSameScene(t, live, replay)
	if strings.Count(replay.Stderr, "\n") != 1 || !strings.Contains(replay.Stderr, "mesh 1, which does not exist") || len(replay.Dump.Meshes) != 2 {
		t.Errorf("the replay has meshes %v, and said %s", replay.Dump.Meshes, replay.Stderr)
	}
}

func TestALocalWorldIsRecordedWithoutItsPaths(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "session")
	world := zstartest.Folder(t, files{
		"p/p.go": plugin("p", `h.ObjectDef("a b.obj", 1)`), "p/a b.obj": triangleOBJ, "c d.obj": triangleOBJ,
		"world.zstar": "loadPlugin p p\nobjectDef \"c d.obj\" 2\nnext\n",
	})
	live := zstartest.Headless(t, world, ".", "--record", dir).Wait()
	os.RemoveAll(world)
	replay := zstartest.Headless(t, dir, ".").Wait()
	replay.WantErrors()
	wantSameScene(t, live, replay)
	if text, _ := os.ReadFile(filepath.Join(dir, "world.zstar")); strings.Contains(string(text), world) || len(replay.Dump.Meshes) != 2 {
		t.Errorf("meshes %v from:\n%s", replay.Dump.Meshes, text)
	}
	if r := zstartest.Headless(t, dir, ".", "--record", dir).Wait(); r.Code != 1 || !strings.Contains(r.Stderr, "not empty") {
		t.Errorf("recording over a recording: %d, %s", r.Code, r.Stderr)
	}
}

func TestARecordingSurvivesACrash(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "session")
	p, conn := connect(t, "--record", dir)
	conn.Sync(cubeWorld + `tclcmd "z.after(100, func() { z.send(\"later\") })"`)
	conn.Until("later") // so a frame has passed
	_ = p.Process.Kill()
	p.Wait()
	r := zstartest.Headless(t, dir, ".").Wait()
	r.WantErrors()
	r.Want("objects/7/mesh", "1")
}

func TestARecordingReachesNothingOutsideItself(t *testing.T) {
	var requests atomic.Int32
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer web.Close()
	r := zstartest.World(t, files{"a.obj": triangleOBJ, "world.zstar": "client.replay 1 zstar://example.com/\nobjectDef " + web.URL + "/a.obj 1\n" +
		"objectDef a.obj 2\nclient.replay 1 http://x/\ntclcmd \"z.contact(\\\"" + web.URL + "\\\")\"\nnext"})
	r.WantErrors("not in the recording", "needs a base", "only a file can be a recording")
	if requests.Load() != 0 {
		t.Error("the replay used the network")
	}
}

// The folder was written by the first release, and must always play.
func TestFormatOneRecordingPlays(t *testing.T) {
	r := zstartest.Headless(t, "testdata", "recording-1").Wait()
	r.WantErrors()
	r.Want("objects", `{"7":{"mesh":1,"pose":[0,1.5,0,0,0,0]},"8":{"mesh":1,"pose":[2,0,0,0,0,0]}}`)
	r.Want("meshes/1/area", "2")
}

func TestTrace(t *testing.T) {
	r := zstartest.World(t, files{"world.zstar": "object 1 1 [1 2.5] # hm\nclient.sync 3\nnext"}, "--trace")
	got := strings.Split(strings.TrimSpace(r.Stderr), "\n")[1:]
	want := []string{"world.zstar < object 1 1 [1, 2.5]", "world.zstar < client.sync 3", "world.zstar > client.synced 3", "world.zstar < next",
		"warning: world.zstar: object 1 has mesh 1, which does not exist", "world.zstar > bye"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
