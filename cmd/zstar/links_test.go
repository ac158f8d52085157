package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// connect starts a headless client of a new server.
func connect(t *testing.T, args ...string) (*zstartest.Process, *zstartest.Conn) {
	t.Helper()
	server := zstartest.Listen(t)
	p := zstartest.Headless(t, t.TempDir(), append([]string{server.URL + "/room?a=1"}, args...)...)
	return p, server.Accept()
}

// serveFiles returns the line that makes some files a server's base.
func serveFiles(t *testing.T, contents files) string {
	web := httptest.NewServer(http.FileServer(http.Dir(zstartest.Folder(t, contents))))
	t.Cleanup(web.Close)
	return "config base=" + web.URL + "/\n"
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("the server got %q, want %q", got, want)
	}
}

func TestGreetingErrorsAndBye(t *testing.T) {
	p, conn := connect(t)
	if !strings.HasPrefix(conn.Greeting, `hello "zstar/1 path=/room?a=1 `) {
		t.Errorf("the greeting is %s", conn.Greeting)
	}
	for _, word := range []string{"sdk=1", "look", "hud", "fx", "snd", "client"} {
		if !slices.Contains(strings.Fields(strings.Trim(conn.Greeting[6:], `"`)), word) {
			t.Errorf("%s lacks %s", conn.Greeting, word)
		}
	}
	wantLines(t, conn.Sync("objectDef std:cube 1\nchatmsg hi"), `client.loaded "std:cube"`, `line 2: unknown message \"chatmsg\"; did you mean chatMSG?`)
	conn.Send("next")
	wantLines(t, conn.End(), "bye")
	p.Wait().WantErrors("/room line 2: unknown message")
}

func TestPrimaryIsAHyperlink(t *testing.T) {
	p, old := connect(t)
	next, friend := zstartest.Listen(t), zstartest.Listen(t)
	old.Sync("controlDef old.jump \"\" 1 0 1 0\nhud.text old x\nobject 1 1 []\nnext\ncontact " + friend.URL)
	contact := friend.Accept()
	old.Send("primary " + next.URL + "\nchatMSG one\nobject 2 1 []\nnext\nchatMSG never\nobject 3 1 []\nnext")
	conn := next.Accept()
	conn.Sync("chatMSG two\ncontrolDef new.jump \"\" 2 0 1 0")
	wantLines(t, old.End(), "bye")
	contact.Sync("object 4 1 []\nnext")
	conn.End()
	r := p.Wait()
	r.WantErrors()
	r.WantSaid("one", "two")
	r.Want("controls", `{"new.jump":{"id":2,"max":1,"min":0,"type":0}}`)
	r.Want("hud", "{}")
	if _, late := r.Dump.Objects[3]; len(r.Dump.Objects) != 3 || late || !strings.HasPrefix(conn.Greeting, "hello") || !strings.HasPrefix(contact.Greeting, "olleh") {
		t.Errorf("objects %v, greetings %s and %s", r.Dump.Objects, conn.Greeting, contact.Greeting)
	}
}

func TestALinkIsFollowedWithoutANext(t *testing.T) {
	p, old := connect(t)
	next := zstartest.Listen(t)
	old.Send("object 1 1 []\nprimary " + next.URL)
	conn := next.Accept()
	wantLines(t, old.Until("bye"), "bye")
	conn.Send("next")
	conn.End()
	p.Wait().Want("objects", "{}")
}

func TestAFailedLinkIsReportedAndTheWorldGoesOn(t *testing.T) {
	p, conn := connect(t)
	closed := "zstar://" + zstartest.ClosedPort(t)
	wantLines(t, conn.Sync("primary "+closed+"\ncontact "+closed+"\nprimary file:///etc/hostname\nchatMSG on"),
		"client.failed", "refused", "client.failed", "refused", "client.failed", "not allowed")
	conn.End()
	r := p.Wait()
	r.WantErrors("line 1: primary: "+closed+": connection refused", "line 2: contact: ", "not allowed")
	r.WantSaid("on")
}

func TestContactsHaveTheirOwnBatchesAndFewerRights(t *testing.T) {
	p, conn := connect(t)
	friend := zstartest.Listen(t)
	conn.Sync("object 1 1 [1]\ncontact " + friend.URL)
	contact := friend.Accept()
	refused := contact.Sync("object 2 1 []\nnext\nobject 3 1 []\nprimary x\ncontact x\ndecontact\ncontrolDef a b 1 0 1 0")
	wantLines(t, refused, slices.Repeat([]string{"only the primary"}, 4)...)
	conn.Sync("decontact")
	wantLines(t, contact.Until("bye"), "bye")
	conn.End()
	p.Wait().Want("objects", `{"2":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
}

func TestContactLimit(t *testing.T) {
	world := files{}
	for i := range 17 {
		world["world.zstar"] += fmt.Sprintf("contact %d.zstar\n", i)
		world[fmt.Sprint(i, ".zstar")] = fmt.Sprintf("object %d 1 []\nnext\n", i)
	}
	r := zstartest.World(t, world)
	r.WantErrors("world.zstar:17: contact: more than the limit of 16 contacts")
	if len(r.Dump.Objects) != 16 {
		t.Errorf("%d objects", len(r.Dump.Objects))
	}
}

func TestFilesLinkAndTakeTurns(t *testing.T) {
	r := zstartest.World(t, files{
		"world.zstar":   "contact b.zstar\nchatMSG a1\nnext\nchatMSG a2\nprimary c\nnext\nchatMSG never\n",
		"b.zstar":       "chatMSG b1\nnext\nchatMSG b2\nnext\nchatMSG b3\nnext\n",
		"c/world.zstar": "chatMSG c1\nnext\n",
	})
	r.WantErrors()
	r.WantSaid("a1", "b1", "a2", "b2", "b3", "c1")
	r.Want("frames", "3")
}

const triangleOBJ = "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"

func TestChangesQueueBehindALoadWhileNextGoesOn(t *testing.T) {
	release := make(chan struct{})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if <-release; r.URL.Path != "/slow.obj" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, triangleOBJ)
	}))
	defer web.Close()
	p, conn := connect(t)
	conn.Send("config base=" + web.URL + "/\nobjectDef std:cube 3\nobjectDef slow.obj 1\ncp mesh 1 2\nrm mesh 1\nmeshPTS 2 1 [4 0 0]\n" +
		"objectDef missing.obj 3\nnext\nclient.sync 1\nmarker")
	wantLines(t, conn.Until("client.error"), "std:cube", "marker")
	close(release)
	said := conn.Until("client.synced 1")
	slices.Sort(said)
	wantLines(t, said, "404", `client.failed "missing.obj" "404 Not Found"`, `client.loaded "slow.obj"`, "client.synced 1")
	conn.End()
	r := p.Wait()
	r.WantErrors("marker", "line 7: objectDef: missing.obj: 404 Not Found")
	r.Want("meshes/1", "")
	r.Want("meshes/2/area", "4")
	r.Want("meshes/3/triangles", "12")
}

func TestAResetVoidsALoadOnItsWay(t *testing.T) {
	p, conn := connect(t)
	conn.Send(serveFiles(t, files{"a.obj": triangleOBJ}) + "objectDef a.obj 1\nnext\nclient.reset\nobjectDef std:cube 2\nnext")
	conn.End()
	if r := p.Wait(); len(r.Dump.Meshes) != 1 || r.Dump.Meshes[2].Triangles != 12 {
		t.Errorf("meshes: %v", r.Dump.Meshes)
	}
}

func TestAServerIsNotToldAnotherOriginsBytes(t *testing.T) {
	const secret = "hunter2"
	base := serveFiles(t, files{"a.go": secret + " x", "a.tengo": secret, "a.wrl": "#VRML V2.0 utf8\nUSE " + secret + " }"})
	p, conn := connect(t)
	said := conn.Sync(base + "loadPlugin a.go a\nloadScript a.tengo\ntclcmd \"import(\\\"a.tengo\\\")\"\nobjectDef a.wrl 1\nnext")
	if all := strings.Join(said, "\n"); strings.Contains(all, secret) || strings.Count(all, "client.error") != 4 {
		t.Errorf("the server was told:\n%s", all)
	}
	conn.End()
	if r := p.Wait(); !strings.Contains(r.Stderr, secret) {
		t.Errorf("the user was told only:\n%s", r.Stderr)
	}
}

func TestAFloodIsSlowedAndNothingIsLost(t *testing.T) {
	p, conn := connect(t)
	var tick strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&tick, "object %d 1 [%d TICK]\n", i, i)
	}
	for n := range 100 {
		conn.Send(strings.ReplaceAll(tick.String(), "TICK", fmt.Sprint(n)) + "next")
	}
	conn.End()
	r := p.Wait()
	r.WantErrors()
	if len(r.Dump.Objects) != 10_000 || r.Dump.Objects[9999].Pose != [6]float64{9999, 99} {
		t.Errorf("%d objects, the last at %v", len(r.Dump.Objects), r.Dump.Objects[9999].Pose)
	}
}

func TestWaitingTooLongForNextWarns(t *testing.T) {
	r := zstartest.World(t, files{"world.zstar": "hold\ntclcmd \"z.on_frame(func(f) { if f.number <= 601 { z.log(f.number) } })\"\n"}, "--frames", "700")
	r.WantSaid("600", "601")
	wantLines(t, r.Lines("warning"), "hold lapsed")

	p, conn := connect(t)
	conn.Send("object 1 1 []")
	p.Await("changes have waited 2 s for a next")
	p.Interrupt().WantErrors()
}
