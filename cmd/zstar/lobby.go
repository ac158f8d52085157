package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/zstar-go/zstar/cmd/zstar/internal/lobby"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// home is a session's lobby, the demos that it started, and its note of the servers
// that the user opens. The client's lock guards it.
type home struct {
	*session
	recent lobby.Recent
	// url is the lobby's, and running has each demo's by name.
	url     string
	running map[string]string
	// chosen is the address that the lobby last linked to.
	chosen string
	// saved closes when the latest visit is in the file.
	saved chan struct{}
}

// addLobby keeps the recent servers beside a settings file, if there is one.
func (s *session) addLobby(settingsFile string) {
	h := &home{session: s, running: map[string]string{}, saved: make(chan struct{})}
	close(h.saved)
	if settingsFile != "" && settingsFile != os.DevNull {
		h.recent = lobby.Recent(filepath.Join(filepath.Dir(settingsFile), "recent.json"))
	}
	s.home = h
	s.Client.Add(client.Module{Join: h.join, Close: func() {
		saved := h.saved
		s.Client.Unlocked(func() { <-saved })
	}})
}

func (h *home) open(ctx context.Context) (*world.Source, error) {
	c := h.Client
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the lobby: %w", err)
	}
	options := lobby.Options{Recent: h.readRecent, Chosen: func(url string) { c.Do(func() { h.chosen = url }) }}
	for _, d := range demos {
		options.Demos = append(options.Demos, lobby.Demo{Name: d.name, Title: d.title, About: d.about, Open: func() (url string, err error) {
			c.Do(func() { url, err = h.startDemo(d) })
			return url, err
		}})
	}
	h.url = lobby.Start(c.Context(), listener, options)
	if c.Headless && !h.flags.repl {
		// Nobody can choose, so the run ends once the lobby is whole.
		c.Add(client.Module{Trace: func(s *client.Server, sent bool, m wire.Message) {
			if !sent && s.Ref == h.url && m.Name() == "next" {
				s.Finish()
			}
		}})
	}
	source, err := world.Open(ctx, c.Fetcher, c.User().Requester, h.url)
	if err != nil {
		return nil, fmt.Errorf("cannot open the lobby: %w", err)
	}
	source.Name = "lobby"
	return source, nil
}

// readRecent waits for the visits that are being saved. It takes the lock itself.
func (h *home) readRecent() ([]string, error) {
	var saved chan struct{}
	h.Client.Do(func() { saved = h.saved })
	<-saved
	return h.recent.Read()
}

// startDemo returns a demo's URL. Its server runs until the client closes, so that
// the history's links to it stay good.
func (h *home) startDemo(d demo) (url string, err error) {
	if url := h.running[d.name]; url != "" {
		return url, nil
	}
	c := h.Client
	url, err = d.start(c.Context(), "", nil, func(err error) {
		c.Do(func() {
			delete(h.running, d.name)
			c.User().NewCall("lobby").Report(err)
		})
	})
	h.running[d.name] = url
	return url, err
}

func (h *home) join(s *client.Server) {
	c := h.Client
	switch {
	case h.url != "" && s.Ref == h.url:
		s.Name = "lobby"
	case h.flags.private || h.flags.headless && !h.flags.repl: // nobody chose it
	case s != c.Primary() || s.Ref == "" || s.Origin().Folder != "" || h.isDemo(s.Ref):
	case s.ByUser() || s.Ref == h.chosen || s.Ref == h.chosen+"world.zstar": // so no world can put a link of its own in the list
		url, before, saved := s.Ref, h.saved, make(chan struct{})
		h.saved = saved
		go func() {
			defer close(saved)
			<-before
			if err := h.recent.Add(url); err != nil {
				c.Do(func() { c.User().NewCall("lobby").Warn("the server was not added to the recent ones: %v", err) })
			}
		}()
	}
}

func (h *home) isDemo(url string) bool {
	for _, running := range h.running {
		if strings.TrimSuffix(running, "/") == strings.TrimSuffix(url, "/") {
			return true
		}
	}
	return false
}
