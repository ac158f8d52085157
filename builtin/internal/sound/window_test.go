package sound_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/internal/sound"
	"github.com/zstar-go/zstar/plugins/codec"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/world"
)

// window is a client that is not headless, so its loads are in the background. Its
// frames are made by hand.
type window struct {
	*client.Client
	t       *testing.T
	server  io.Writer
	handled chan bool
}

func newWindow(t *testing.T, options sound.Options) *window {
	dir := t.TempDir()
	writeFiles(t, dir)
	in, server := io.Pipe()
	w := &window{Client: client.New(client.Options{Dir: dir}), t: t, server: server, handled: make(chan bool, 1)}
	v := view.New(w.Client, 800, 600)
	builtin.Add(w.Client, v)
	options.Decoder = codec.Start
	sound.Add(w.Client, v, options)
	w.Add(client.Module{Handlers: []client.Handler{{Spec: client.Spec{Name: "mark"}, Func: func(*client.Call) error {
		w.handled <- true
		return nil
	}}}})
	w.Do(func() {
		w.Join(&world.Source{Name: "test", Requester: asset.Folder(dir), In: in, Close: func() { in.Close() }})
	})
	t.Cleanup(w.Close)
	return w
}

func (w *window) send(lines string) {
	_, _ = io.WriteString(w.server, lines+"\nmark\n")
	<-w.handled
}

func (w *window) sounds() string {
	text, _ := json.Marshal(w.Dump()["sounds"])
	return string(text)
}

// await makes frames until done is true.
func (w *window) await(done func() bool) {
	w.t.Helper()
	w.Do(func() {
		for deadline := time.Now().Add(time.Minute); !done(); w.Step() {
			if time.Now().After(deadline) {
				w.t.Fatalf("the sounds are %s, and the console has %v", w.sounds(), w.Log.Lines())
			}
		}
	})
}

func (w *window) awaitSounds(want string) {
	w.t.Helper()
	w.await(func() bool { return w.sounds() == want })
}

func TestACardThatFailsIsOpenedAgain(t *testing.T) {
	var tries atomic.Int32
	w := newWindow(t, sound.Options{Speaker: func(fill func([][2]float64)) error {
		if tries.Add(1) > 1 {
			return errors.New("no such device")
		}
		fill(make([][2]float64, 8))
		return errors.New("connection lost")
	}})
	w.send("sndload flat.wav 1 0")
	w.awaitSounds(`{"0":{"state":"stopped","seconds":0.1}}`)
	w.send("sndplay 0")
	w.await(func() bool { return tries.Load() > 2 })
	w.awaitSounds(`{"0":{"state":"stopped","seconds":0.1}}`)
	// A card that is absent is no warning: the address line shows that.
	w.Do(func() {
		if lines := w.Log.Lines(); len(lines) != 1 || lines[0].Kind != console.Warning || !strings.Contains(lines[0].Text, "connection lost") {
			t.Errorf("got %v", lines)
		}
	})
}

func TestTheCardPullsWithoutTheLock(t *testing.T) {
	opened := make(chan func([][2]float64), 1)
	w := newWindow(t, sound.Options{Speaker: func(fill func([][2]float64)) error {
		opened <- fill
		return nil
	}})
	w.send("sndload flat.wav 1 0\nsnd.volume 0 0.5\nsndplay 0")
	fill, out := <-opened, make([][2]float64, 6*frame)
	w.Do(func() {
		w.Step()
		fill(out)
		if want := 4000.0 / 32768; out[0][0] != want || out[len(out)-1][1] != want || !strings.Contains(w.sounds(), "stopped") {
			t.Errorf("the mix goes from %v to %v, and leaves %s", out[0], out[len(out)-1], w.sounds())
		}
	})
}

func TestMessagesWaitForTheirLoad(t *testing.T) {
	dir, gate := t.TempDir(), make(chan bool)
	writeFiles(t, dir)
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-gate
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	}))
	defer slow.Close()
	w := newWindow(t, sound.Options{})
	w.send(strings.ReplaceAll(`sndload SLOW/flat.wav 1 0
		sndloop 0
		client.reset
		next
		sndload SLOW/flat.wav 1 1
		sndload note.mod 0 1
		sndloop 1
		sndload SLOW/flat.wav 1 2
		snd.free 2
		sndload flat.wav 1 3`, "SLOW", slow.URL))
	w.awaitSounds(`{"3":{"state":"stopped","seconds":0.1}}`)
	close(gate)
	w.send("sndload flat.wav 1 0\nsndload flat.wav 1 2\nsnd.free 3")
	w.awaitSounds(`{"0":{"state":"stopped","seconds":0.1},"1":{"state":"looping","seconds":1.28},"2":{"state":"stopped","seconds":0.1}}`)
	w.Do(func() {
		if w.Log.Errors() != 0 {
			t.Errorf("got %v", w.Log.Lines())
		}
	})
}
