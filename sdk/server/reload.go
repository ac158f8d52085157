package server

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// pollInterval is how often the plugins that clients have loaded are looked at. An
// fs.FS cannot be watched.
const pollInterval = 200 * time.Millisecond

// loadedPlugin is one of the server's files that a client was told to load.
type loadedPlugin struct {
	base, ref, name string
	file            string
	version         version
}

// affectsPlugins reports whether m loads a plugin, or changes what a URL means.
func affectsPlugins(m wire.Message) bool {
	name := m.Name()
	return name == "loadPlugin" || name == "loadJar" || name == "config" && strings.HasPrefix(m.Text(0), "base=")
}

// trackPlugins notes the effect on the client of a message that affectsPlugins.
func (c *Client) trackPlugins(m wire.Message) {
	ref := m.Text(0)
	if m.Name() == "config" {
		if ref = strings.TrimPrefix(ref, "base="); strings.HasPrefix(ref, "/") {
			c.base = "/" // which leads back to this server
		}
		c.base = resolve(c.base, ref).String()
		return
	}
	name := m.Text(1)
	c.plugins = slices.DeleteFunc(c.plugins, func(p loadedPlugin) bool { return p.name == name })
	u := resolve(c.base, ref)
	// A pin, in the fragment, allows only one version.
	if file, ok := fileName(u.Path); ok && c.server.files != nil && u.Scheme == "" && u.Host == "" && u.Fragment == "" {
		c.plugins = append(c.plugins, loadedPlugin{c.base, ref, name, file, c.server.versionNow(file)})
	}
}

// resolve returns what ref means to a client with a base. The URLs of this server have no host.
func resolve(base, ref string) *url.URL {
	parse := func(text string) *url.URL {
		text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/")
		u, _ := url.Parse(text) // which fails for a file's name such as 100%.go
		return cmp.Or(u, &url.URL{Path: text})
	}
	return parse(base).ResolveReference(parse(ref))
}

// versionNow looks at a file once in a turn, however many clients load it.
func (s *Server) versionNow(file string) version {
	v, known := s.versions[file]
	if !known {
		v = versionOf(s.files, file)
		s.versions[file] = v
	}
	return v
}

// reloadOnSave has clients load a plugin again when it has changed, until ctx ends.
func (s *Server) reloadOnSave(ctx context.Context) {
	var earlier map[string]version
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		now := map[string]version{}
		s.mu.Lock()
		for _, c := range s.clients {
			for _, p := range c.plugins {
				now[p.file] = version{}
			}
		}
		s.mu.Unlock()
		for file := range now {
			now[file] = versionOf(s.files, file)
		}
		if len(now) > 0 {
			s.Do(func() { s.reloadChanged(earlier, now) })
		}
		earlier = now
	}
}

func (s *Server) reloadChanged(earlier, now map[string]version) {
	for _, c := range s.clients {
		for _, p := range slices.Clone(c.plugins) {
			// One save is often several writes, so a file must have been at rest.
			if v := now[p.file]; v.exists && v != p.version && v == earlier[p.file] {
				c.reload(p)
			}
		}
	}
}

func (c *Client) reload(p loadedPlugin) {
	if base := c.base; base != p.base {
		c.Config("base=" + p.base)
		defer c.Config("base=" + base)
	}
	c.LoadPlugin(p.ref, p.name)
	c.Next() // or what its Init changes would wait for a server that is idle
}
