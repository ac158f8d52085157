package host_test

import (
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// contact makes a file a contact, and plays it up to its first next.
func (r *rig) contact(t *testing.T, lines string) {
	zstartest.Write(t, filepath.Join(r.Dir, "c.zstar"), lines)
	r.Send("contact c.zstar")
}

func makePrivate(l *guest.Link) {
	id, _ := l.NewID()
	emit(l, "object", id, 1, []int{})
}

func TestPrivateObjectsGoEvenIfTheBatchThatRemovesThemDoes(t *testing.T) {
	r := newRig(t, plugins{"p": makePrivate})
	r.contact(t, "loadPlugin p.go p\nnext\nloadPlugin p.go p")
	r.Send("next")
	r.Want("objects/-1/mesh", "1")
	r.Send("decontact\nnext")
	r.Want("objects", "{}")
}

func TestPrivateObjectsDoNotArriveAfterTheirCodeHasGone(t *testing.T) {
	r := newRig(t, plugins{"own": func(l *guest.Link) {
		handle(l, "make", func(wire.Message) { makePrivate(l) })
		handle(l, "loop", func(wire.Message) { emit(l, "loop") })
	}})
	r.loadOwn("own")
	r.contact(t, "make\nloop\nnext")
	r.WantErrors("its messages loop")
	r.Want("objects", "{}")
}

func TestAnUnloadHookMayLeadToDecontact(t *testing.T) {
	r := newRig(t, plugins{
		"own": func(l *guest.Link) { handle(l, "going", func(wire.Message) { emit(l, "decontact") }) },
		"p":   func(l *guest.Link) { l.On(guest.UnloadEvent, func(wire.Message) { emit(l, "going") }) },
	})
	r.loadOwn("own")
	r.contact(t, "loadPlugin p.go p")
	r.Send("decontact")
	r.WantErrors()
	r.Want("code", `[{"handles":["going"],"name":"plugin own"}]`)
}

func TestAServerThatHasLeftIsNotHeard(t *testing.T) {
	r := newRig(t, plugins{"own": func(l *guest.Link) {
		handle(l, "leave", func(wire.Message) { emit(l, "decontact") })
		handle(l, "idle", func(wire.Message) {})
	}})
	r.loadOwn("own")
	r.contact(t, "leave\nchatMSG late\nidle\n")
	r.Send("next")
	if said := r.Lines(console.Chat); said != nil {
		t.Errorf("after it left, it said %q", said)
	}
}

func TestClosingDoesNotWaitForEveryCallThatWasSentAhead(t *testing.T) {
	var calls atomic.Int32
	begun, played := make(chan struct{}), make(chan struct{})
	r := newRig(t, plugins{"p": func(l *guest.Link) {
		l.On(guest.UnloadEvent, func(wire.Message) { l.Send(wire.Must("unloaded")) })
		handle(l, "slow", func(wire.Message) {
			if calls.Add(1) == 1 {
				close(begun)
			}
			time.Sleep(200 * time.Millisecond)
		})
	}})
	go func() {
		defer close(played)
		r.Send("loadPlugin p.go p\n" + strings.Repeat("slow\n", 100))
	}()
	<-begun
	r.Client.Close()
	<-played
	if sent := strings.Join(r.Sent(), ";"); calls.Load() == 100 || !strings.HasSuffix(sent, "unloaded;bye") {
		t.Errorf("%d calls ran, and the server got %s", calls.Load(), sent)
	}
}

func TestLeavingWhileAPluginCompilesIsNoError(t *testing.T) {
	r, played := newRig(t, nil), make(chan struct{})
	started := make(chan struct{})
	r.fake = func(pipe io.ReadWriter) {
		close(started)
		_, _ = io.Copy(io.Discard, pipe)
	}
	go func() {
		defer close(played)
		r.Send("loadPlugin p.go p")
	}()
	<-started
	r.Client.Do(func() { r.Client.Join(world.Text("other", "", asset.Folder(r.Dir))) })
	<-played
	r.WantErrors()
}

func TestALongCallIsNotWorkOutsideCalls(t *testing.T) {
	var r *rig
	limit := func(d time.Duration) { r.Client.Do(func() { r.host.Limits.Busy = d }) }
	r = newRig(t, plugins{"p": func(*guest.Link) {
		time.Sleep(600 * time.Millisecond)
		limit(500 * time.Millisecond)
		time.Sleep(600 * time.Millisecond)
		limit(time.Hour)
	}})
	r.Send("loadPlugin p.go p")
	r.WantErrors()
}
