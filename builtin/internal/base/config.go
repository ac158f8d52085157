package base

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxConfigKeys  = 10_000
	maxConfigBytes = 8 << 20
)

// config is the key=value strings, in the order in which their keys first came.
type config struct {
	entries []string
	// owners has who set each entry.
	owners []scene.Owner
	index  map[string]int
	bytes  int
}

func addConfig(c *client.Client) {
	cfg := &config{}
	cfg.clear()
	c.Add(client.Module{
		Handlers: []client.Handler{{Func: cfg.set, Spec: client.Spec{
			Name: "config", Format: "s", Args: "setting",
			Help: "keeps a `key=value` string for code to read, in place of any with the same key. `base=URL` sets the base for this server's relative URLs, and `base=/path/` means HTTP on its own host and port.",
		}}},
		Queries: []client.Query{{
			Name: "config", Args: "key string", Result: "string", Optional: true, Func: cfg.get,
			Help: "returns the value that a `config` message gave a key, if one has.",
		}},
		Blank: cfg.clear, Join: cfg.dropLost,
		Dump: func(d map[string]any) { d["config"] = cfg.entries },
	})
}

func (cfg *config) clear() { *cfg = config{entries: []string{}, index: map[string]int{}} }

func (cfg *config) set(c *client.Call) error {
	entry := c.Text(0)
	key, value, ok := strings.Cut(entry, "=")
	if !ok || key == "" {
		return errors.New("the string must be key=value")
	}
	i, known := cfg.index[key]
	size := cfg.bytes + len(entry)
	if known {
		size -= len(cfg.entries[i])
	}
	if size > maxConfigBytes || !known && len(cfg.entries) == maxConfigKeys {
		return fmt.Errorf("more than the limit of %d keys or %d MiB", maxConfigKeys, maxConfigBytes>>20)
	}
	if key == "base" {
		if err := c.SetBase(value); err != nil {
			return fmt.Errorf("base=%s: %w", asset.Redact(value), err)
		}
	}
	cfg.bytes = size
	if known {
		cfg.entries[i], cfg.owners[i] = entry, c.Server.ID()
	} else {
		cfg.add(key, entry, c.Server.ID())
	}
	return nil
}

func (cfg *config) add(key, entry string, owner scene.Owner) {
	cfg.index[key], cfg.entries, cfg.owners = len(cfg.entries), append(cfg.entries, entry), append(cfg.owners, owner)
}

// dropLost removes the strings of a lost session when its server is back.
func (cfg *config) dropLost(s *client.Server) {
	old := *cfg
	cfg.clear()
	for i, entry := range old.entries {
		if key, _, _ := strings.Cut(entry, "="); !s.Replaces(old.owners[i]) {
			cfg.add(key, entry, old.owners[i])
			cfg.bytes += len(entry)
		}
	}
}

// get answers a key's value, or nothing.
func (cfg *config) get(c *client.Call) []any {
	i, ok := cfg.index[c.Text(0)]
	if !ok {
		return nil
	}
	_, value, _ := strings.Cut(cfg.entries[i], "=")
	return []any{value}
}
