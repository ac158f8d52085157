package host

import (
	"bytes"
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
)

// pollInterval is how often a watched world's plugins are asked for.
const pollInterval = time.Second

// polls reports whether code that a server loaded should be checked for changes. A world
// file on the web has no connection to be told of them by, so its URL can ask with ?watch.
func polls(s *client.Server, ref string, code asset.Code) bool {
	world, err := url.Parse(s.Ref)
	return err == nil && strings.HasPrefix(world.Scheme, "http") && world.Query().Has("watch") && !s.IsRecording() &&
		strings.HasPrefix(code.Name, "http") && !code.Foreign && !strings.Contains(ref, "#sha256=")
}

// poll calls reload, with the lock held, when code from the web has changed. Like
// watch, it replaces the owner's earlier watch with the same name.
func (h *Host) poll(s *client.Server, name string, code asset.Code, reload func()) {
	if h.watch(s, name, "", nil, nil); s.Leaving() {
		return
	}
	ctx, stop := context.WithCancel(s.Context())
	h.owner(s).watches[name] = stop
	requester := s.Requester
	go func() {
		for last := code.Data; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pollInterval):
			}
			// The cache makes this a conditional request. A server that is down may come back.
			now, err := h.client.Fetcher.GetCode(ctx, requester, code.Name)
			if err != nil || bytes.Equal(now.Data, last) {
				continue
			}
			last = now.Data
			h.client.Do(func() {
				if ctx.Err() == nil && !s.Leaving() {
					reload()
				}
			})
		}
	}()
}
