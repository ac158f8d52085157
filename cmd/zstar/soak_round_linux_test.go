package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
)

type serverRef = weak.Pointer[client.Server]

// soak is a whole session, and the servers and files that it is worked with.
type soak struct {
	*session
	t      *testing.T
	base   string
	local  string
	rounds int
	// stats gives the window's lines on itself, as of a frame.
	stats chan []string

	// These need the client's lock.
	guests   []host.Process
	departed []serverRef
	lines    []string
}

const soakPlugin = `id := h.NewID()
h.Handle("hop", "if", func(m sdk.Message) { h.Emit("object", m.Int(0), 1, []float64{0, m.Float(1), 0}); h.Send("hopped") })
h.OnFrame(func(f sdk.Frame) { h.Emit("object", id, 1, []float64{0, 0, 0, 0, 0, f.Time}) })
h.OnUnload(func() { h.Send("unloaded") })`

func newSoak(t *testing.T) *soak {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))); err != nil {
		t.Fatal(err)
	}
	content := testSounds(t)
	content["p.go"], content["a.obj"], content["a.png"] = plugin("p", soakPlugin), triangleOBJ, picture.String()
	content["s.tengo"] = "z.every(20, func() { z.object(900, 1, [1, 0, 0]) })"
	content["world.zstar"] = "loadPlugin p.go p\nobjectDef a.obj 1\nhop 1 1\nnext\nchatMSG played"
	k := &soak{t: t, local: zstartest.Folder(t, content), stats: make(chan []string)}
	web := httptest.NewUnstartedServer(http.FileServer(http.Dir(k.local)))
	web.Config.SetKeepAlivesEnabled(false) // idle connections would come and go in the counts
	web.Start()
	t.Cleanup(web.Close)
	k.base = "config base=" + web.URL + "/\n"

	settings := filepath.Join(t.TempDir(), "settings.toml")
	zstartest.Write(t, settings, "code.call_seconds = 60")
	var err error
	if k.session, err = newSession(&flags{size: size{96, 64}, speed: 1, unconfined: true, settings: settings}); err != nil {
		t.Fatal(err)
	}
	k.Code.Start = func(engine *host.Engine, memory int64) (host.Process, error) {
		p, err := plugins.StartConfined(engine, memory)
		k.guests = append(k.guests, p)
		return p, err
	}
	k.Client.Log.Echo = func(line *console.Line) {
		if line.Kind == console.Error && !strings.Contains(line.Text, "was stopped: its process ended") && !strings.Contains(line.Text, "missing.obj") {
			t.Error(line.Text)
		}
		k.lines = append(k.lines, line.Text)
		k.Client.Wake()
	}
	k.Client.Add(client.Module{
		Leave: func(s *client.Server) { k.departed = append(k.departed, weak.Make(s)) },
		Frame: func(client.Frame) {
			select {
			case k.stats <- k.View.Device.Stats():
			default:
			}
		},
	})
	return k
}

// scoped is a test whose clean-ups run at the end of a round.
type scoped struct {
	testing.TB
	cleanups []func()
}

func (s *scoped) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

// round goes through all that makes or ends something, and comes to rest in a small world.
func (k *soak) round() {
	k.rounds++
	t := &scoped{TB: k.t}
	first, second, friend := zstartest.Listen(t), zstartest.Listen(t), zstartest.Listen(t)

	k.do(func() error { return k.Client.Open(first.URL) })
	conn := first.Accept()
	conn.Sync(k.base + "loadPlugin p.go p\nloadScript s.tengo\ncontrolDef a b 1 0 1 0\nhud.text a hello\ncontact " + friend.URL +
		"\nsndload tone.ogg 1 1\nsndload note.xm 0 2\nsnd.volume 1 0\nsnd.volume 2 0\nsndloop 1\nsndloop 2\nobjectDef missing.obj 9\nnext")
	contact := friend.Accept()
	contact.Sync(k.base + "loadScript s.tengo\nhud.text b hello\nobject 500 1 []")
	for i := range 8 {
		conn.Sync(churn(k.rounds*8 + i))
	}

	// Code is replaced, killed, and loaded again.
	conn.Sync("loadPlugin p.go p\nloadScript s.tengo\nhop 1 2")
	k.do(func() error {
		for _, p := range k.guests {
			p.Kill()
		}
		return nil
	})
	k.awaitLines("was stopped", 3)
	conn.Sync("loadPlugin p.go p\nhop 1 3\nnext")

	// Both connections are dropped, and the client dials again.
	conn.Close()
	contact.Close()
	conn, contact = first.Accept(), friend.Accept()
	contact.Sync(k.base + churn(k.rounds))

	conn.Send("object 7 1 []\nprimary " + second.URL + "\nnext")
	conn.End()
	second.Accept().Sync("decontact\n" + k.base + churn(k.rounds))
	contact.End()

	// A local world is opened twice, and its plugin is saved.
	k.do(func() error { return k.Client.Open(k.local) })
	k.awaitLines("played", 1)
	k.do(k.Client.Reload)
	k.awaitLines("played", 2)
	saved := filepath.Join(k.local, "saved")
	zstartest.Write(t, saved, plugin("p", soakPlugin))
	k.do(func() error { return os.Rename(saved, filepath.Join(k.local, "p.go")) })
	k.awaitLines("reloaded p.go", 1)

	k.do(func() error { return k.Client.Open(second.URL) })
	rest := second.Accept()
	rest.Sync("objectDef std:cube 1\nobject 1 1 []\nnext")
	k.do(func() error {
		k.guests, k.lines = nil, nil
		k.Client.Primary().Finish() // so that it is not dialled again
		k.Client.Log.Unfold()
		return nil
	})
	rest.Send("next")
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
}

// churn makes meshes and a texture under new IDs, shows them, and removes the last ones.
func churn(n int) string {
	id := 10 + 4*n
	return fmt.Sprintf(`objectDef std:sphere 1
meshPTS %[1]d 0 [%[5]s]
meshTRI %[1]d 0 [0 1 2]
cp mesh 1 %[2]d
mv mesh %[2]d %[3]d
objectDef a.obj %[2]d
textureSet a.png %[1]d
object 1 %[1]d []
look.texture 1 %[1]d
object 3 %[2]d []
object 2 %[3]d [1 0 0]
rm mesh %[4]d
rm tex %[4]d
next`, id, id+1, id+2, id-4, strings.Repeat("0 0 0 1 0 0 0 1 0 ", 1000))
}

func (k *soak) do(f func() error) {
	k.t.Helper()
	var err error
	if k.Client.Do(func() { err = f() }); err != nil {
		k.t.Fatal(err)
	}
}

// awaitLines waits until n of this round's console lines contain some text.
func (k *soak) awaitLines(text string, n int) {
	k.t.Helper()
	k.do(func() error {
		if !k.Client.WaitUntil(time.Now().Add(zstartest.Patience), func() bool { return strings.Count(strings.Join(k.lines, "\n"), text) >= n }) {
			return fmt.Errorf("waiting for %d of %q, the console has %q", n, text, k.lines)
		}
		return nil
	})
}
