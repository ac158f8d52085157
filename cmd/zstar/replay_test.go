package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// wantSameReplay plays a recording, and compares its whole dump, but for the places in errors.
func wantSameReplay(t *testing.T, live *zstartest.Result, dir string) {
	t.Helper()
	replay := zstartest.Headless(t, t.TempDir(), dir).Wait()
	wantSameScene(t, live, replay)
	for _, key := range []string{"frames", "fog", "textures", "fx", "code"} {
		replay.Want(key, live.Get(key))
	}
	if len(replay.Lines("error")) != len(live.Lines("error")) {
		t.Errorf("the errors were %q, and in the replay %q", live.Lines("error"), replay.Lines("error"))
	}
}

// changingWeb gives another triangle for each request of /mesh, except that every fifth fails.
func changingWeb(t *testing.T) string {
	var requests atomic.Int32
	far := redirecting(t, nil, files{"far/m.gltf": gltfOf("m.bin"), "far/m.bin": triangleBuffer})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch n := requests.Add(1); {
		case r.URL.Path == "/moved.gltf":
			http.Redirect(w, r, far+"/far/m.gltf", http.StatusFound)
		case r.URL.Path == "/s.tengo":
			fmt.Fprintf(w, "z.object(%d, 1, [%d])", 100+n%3, n)
		case n%5 == 0:
			http.NotFound(w, r)
		default:
			fmt.Fprintf(w, "v 0 0 0\nv %d 0 0\nv 0 2 0\nf 1 2 3\n", n)
		}
	}))
	t.Cleanup(web.Close)
	return web.URL
}

func TestRandomSessionsReplay(t *testing.T) {
	for seed := range uint64(6) {
		random, web, dir := rand.New(rand.NewPCG(seed, 0)), changingWeb(t), filepath.Join(t.TempDir(), "session")
		p, primary := connect(t, "--record", dir)
		conns := []*zstartest.Conn{primary}
		for range 150 {
			id, n := random.IntN(6), random.IntN(100)
			line := []string{
				"object %d 1 [%d 2.5]", "object %d 2 []\nlook.velocity %[1]d [%d 0 1 0 0 40]", "object %d 1 []\nnext\nfx.remove %[1]d 0.0%d",
				"object %d 1 []\nnext\nfx.move %[1]d [1 2 %d] 0.1", "rm obj %d # %d", "look.color %d %d", "light %d 0 [%d]", "config k%d=%d", "chatMSG %d-%d",
				"objectDef " + web + "/mesh %d # %d", "objectDef " + web + "/mesh?v=%[2]d %[1]d", "objectDef " + web + "/moved.gltf %d # %d",
				"loadScript " + web + "/s.tengo # %d %d", "meshPTS %d 1 [%d 1 1]", "cp mesh %d %d", "next # %d %d", "next # %d %d", "hold # %d %d",
			}[random.IntN(18)]
			conns[random.IntN(len(conns))].Sync(fmt.Sprintf(line, id, n))
			switch next := zstartest.Listen(t); random.IntN(40) {
			case 0:
				conns[0].Send("contact " + next.URL)
				conns = append(conns, next.Accept())
			case 1:
				conns[0].Send("primary " + next.URL + "\nnext")
				conns[0] = next.Accept()
			case 2:
				conns[0].Sync("decontact")
				conns = conns[:1]
			case 3, 4, 5: // some frames pass
				conns[0].Send(`next` + "\n" + `tclcmd "z.after(0.03, func() { z.send(\"later\") })"`)
				conns[0].Until("later")
			}
		}
		conns[0].End()
		wantSameReplay(t, p.Wait(), dir)
	}
}

func TestABinaryStreamIsRecordedAtItsOwnSize(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "session")
	p, conn := connect(t, "--record", dir)
	random, points := rand.New(rand.NewPCG(1, 2)), make([]float32, 3*600_000)
	for i := range points {
		points[i] = random.Float32()
	}
	var encoder wire.Encoder
	stream := encoder.Append(nil, wire.Must(wire.Binary))
	stream = encoder.Append(stream, wire.Must("meshPTS", 1, 0, points))
	stream = encoder.Append(stream, wire.Must("meshTRI", 1, 0, []int{0, 5, 599_999}))
	for i := range 100_000 {
		stream = encoder.Append(stream, wire.Must("object", i%100, 1, points[i:i+6]))
	}
	if _, err := conn.Write(encoder.Append(stream, wire.Must("next"))); err != nil {
		t.Fatal(err)
	}
	conn.End()
	wantSameReplay(t, p.Wait(), dir)
	if size := len(textBelow(t, dir)); size > len(stream)*11/10 {
		t.Errorf("%d bytes were recorded as %d", len(stream), size)
	}
}

func TestALongTextMessageReplays(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "session")
	world := "meshPTS 1 0 [1 0 0 0 1 0" + strings.Repeat(" 0", 6_000_000) + "]\nmeshTRI 1 0 [0 1 2]\nnext\n" // 12 MB, and 24 in binary
	live := zstartest.World(t, files{"world.zstar": world}, "--record", dir)
	live.WantErrors()
	wantSameReplay(t, live, dir)
}

func TestAnyFileNameReplays(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "session")
	world := zstartest.Folder(t, files{"a#1.obj": triangleOBJ, "wow!/b.obj": triangleOBJ, "c?.obj": triangleOBJ, "d.obj": triangleOBJ, "p/p.go": plugin("p", ""), "p/notes": "my diary"})
	zstartest.Write(t, filepath.Join(world, "world.zstar"), "objectDef a#1.obj 1\nobjectDef wow!/b.obj 2\nobjectDef c?.obj 3\n"+
		"objectDef "+world+"/d.obj 4\nobjectDef file://"+world+"/d.obj 5\nloadPlugin p p\nnext\n")
	live := zstartest.Headless(t, world, ".", "--record", dir).Wait()
	live.WantErrors()
	os.RemoveAll(world)
	wantSameReplay(t, live, dir)
	if strings.Contains(textBelow(t, dir), "my diary") {
		t.Error("the recording has a file that nothing used")
	}
}

func TestEachVersionOfASavedPluginReplays(t *testing.T) {
	version := func(n int) string {
		return plugin("p", fmt.Sprintf("h.Object(%d, 1, sdk.Pose{})\nh.Log(\"version %[1]d\")", n))
	}
	world, dir := zstartest.Folder(t, files{"p.go": version(1)}), filepath.Join(t.TempDir(), "session")
	p := zstartest.Command(t, world, "--headless", "--dump", "$dump", "--record", dir, "--", "sh", "-c", "echo loadPlugin p.go p; echo next; echo chatMSG loaded; cat >/dev/null").Start()
	p.Await("loaded")
	zstartest.Write(t, filepath.Join(world, "p.go"), version(2))
	p.Await("reloaded")
	live := p.Interrupt()
	live.Want("objects/2/mesh", "1")
	wantSameReplay(t, live, dir)
}

func TestAFailedCopyLeavesNoCutFile(t *testing.T) {
	dir := zstartest.Folder(t, files{"world.zstar": "objectDef a.obj 1\nnext\n", "a.obj": triangleOBJ + strings.Repeat("# padding\n", 9999)})
	p := zstartest.Command(t, dir, "--headless", "--record", "session", ".")
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 16; trap "" XFSZ; exec "$@"`, "sh"}, p.Args...)
	r := p.Start().Wait()
	if copies, _ := os.ReadDir(filepath.Join(dir, "session", "files")); r.Code != 1 || len(copies) != 0 || !strings.Contains(r.Stderr, "incomplete") {
		t.Errorf("exit code %d, files %v, %s", r.Code, copies, r.Stderr)
	}
}

func TestFormatOneKeepsItsTime(t *testing.T) {
	r := zstartest.World(t, files{"world.zstar": "client.replay 1 zstar://example.com/\nobject 1 1 []\nobject 2 1 []\nlook.velocity 1 [3.75]\nnext\nfx.remove 2 1\nclient.wait 2.001\n"})
	if x := r.Dump.Objects[1].Pose[0]; len(r.Dump.Objects) != 1 || math.Abs(x-7.5) > 1e-3 {
		t.Errorf("objects: %v", r.Dump.Objects)
	}
}
