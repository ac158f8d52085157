package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
)

func TestALostContactThatIsNamedAgainIsNotDoubled(t *testing.T) {
	limits := client.DefaultLimits()
	limits.Contacts = 1
	var last *client.Server
	present := 0
	r := newRig(t, client.Options{Headless: true, Limits: limits}, client.Module{
		Join:  func(s *client.Server) { last, present = s, present+1 },
		Leave: func(*client.Server) { present-- },
	})
	for range 3 {
		handle(r.primary, "contact "+r.server.URL+"/friend")
		contact := r.server.Accept()
		handle(contact, "")
		contact.Close()
		r.await("the loss", func() bool { return last.Ended() })
	}
	r.await("two servers", func() bool { return present == 2 })
	if errors := r.errors(); errors != nil {
		t.Error(errors)
	}
}

func TestDecontactFromAContactsOwnUnloadHook(t *testing.T) {
	r := newRig(t, client.Options{Headless: true}, client.Module{Unload: func(s *client.Server) { s.NewCall("").Decontact() }})
	handle(r.primary, "contact "+r.server.URL+"/a\ncontact "+r.server.URL+"/b\ndecontact")
	r.server.Accept().Until("bye")
	r.server.Accept().Until("bye")
}

func TestOnlyCommittedLoadsOutliveTheirServer(t *testing.T) {
	r := newRig(t, client.Options{Headless: true})
	handle(r.primary, "contact "+r.server.URL+"/a")
	handle(r.server.Accept(), "gated 1 3\nnext\ngated 2 3")
	handle(r.primary, "decontact")
	r.await("the staged load to be dropped", func() bool { return r.gates[1].load.Done })
	r.finish(0)
	r.await("mesh 1 alone", func() bool { return r.Scene.Meshes.Len() == 1 && r.Scene.Mesh(1) != nil })
	if errors := r.errors(); errors != nil {
		t.Error(errors)
	}
}

func TestAssetsCannotPileUpBehindASlowOne(t *testing.T) {
	limits := client.DefaultLimits()
	limits.Scene.Bytes = 1 << 20
	r := newRig(t, client.Options{Headless: true, Limits: limits})
	handle(r.primary, "gated 1 3\nnext")
	for range 3 {
		handle(r.primary, "gated 1 40000\ncp mesh 1 2\nnext") // each is used, so none replaces another
		r.finish(1)
	}
	if errors := r.errors(); len(errors) != 1 || !strings.Contains(errors[0], "line 12: gated: data:,x: more than the limit of 1 MiB") {
		t.Errorf("errors: %q", errors)
	}
}

func TestLeavingEndsALinkThatHangs(t *testing.T) {
	asked, ended := make(chan struct{}), make(chan struct{})
	web := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		close(asked)
		<-request.Context().Done()
		close(ended)
	}))
	defer web.Close()
	r := newRig(t, client.Options{Headless: true})
	r.primary.Send("primary " + web.URL + "/world.zstar")
	<-asked
	r.Do(func() { r.Join(world.Text("other", "next", asset.Folder(t.TempDir()))) })
	<-ended
	if !r.RunHeadless(t.Context(), 0) || r.errors() != nil {
		t.Errorf("errors: %q", r.errors())
	}
}

func TestEveryWorldIsClosedWhateverRacesWithClose(t *testing.T) {
	for range 50 {
		var racers, open sync.WaitGroup
		c, closes := client.New(client.Options{}), 0
		c.Add(client.Module{
			Unload: func(*client.Server) { c.Unlocked(func() {}) },
			Close:  func() { closes++ },
		})
		for i := range 8 {
			if i%4 == 3 {
				racers.Go(c.Close)
				continue
			}
			in, _ := io.Pipe()
			open.Add(1)
			source := &world.Source{Name: "w", In: in, Out: io.Discard, Close: func() { in.Close(); open.Done() }}
			racers.Go(func() { c.Do(func() { c.Join(source) }) })
		}
		racers.Wait()
		if open.Wait(); closes != 1 {
			t.Fatalf("modules were closed %d times", closes)
		}
	}
}
