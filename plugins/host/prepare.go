package host

import (
	"io"
	"net"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
)

// Cache keeps machine code between visits, apart for each origin; see asset.Fetcher.
type Cache interface {
	LoadCompiled(r asset.Requester, key string) (code []byte, ok bool)
	StoreCompiled(r asset.Requester, key string, code []byte)
}

// Preparation is the job of an Engine's Prepare.
type Preparation struct {
	Files map[string][]byte
	// Memory is the guest's limit, in bytes.
	Memory int64
	// Cached returns the machine code that the plugin's origin has under a key. If there is none
	// it calls compile, while the user is shown that, and keeps the result.
	Cached func(key string, compile func() ([]byte, error)) ([]byte, error)
}

// prepare returns what a plugin's guest reads first.
func (h *Host) prepare(c *client.Call, engine *Engine, code asset.Code) (preface net.Buffers, err error) {
	owner := c.Server.Requester
	if c.Server == h.client.User() {
		owner = code.Requester // the user's own code is a world to itself
	}
	cached := func(key string, compile func() ([]byte, error)) ([]byte, error) {
		if h.Cache != nil {
			if kept, ok := h.Cache.LoadCompiled(owner, key); ok {
				return kept, nil
			}
		}
		var end func()
		h.client.Do(func() { end = h.client.BeginCompile(code.Name) })
		defer h.client.Do(end)
		made, err := compile()
		if err == nil && h.Cache != nil {
			h.Cache.StoreCompiled(owner, key, made)
		}
		return made, err
	}
	ctx := c.Server.Context()
	h.client.Unlocked(func() { preface, err = engine.Prepare(ctx, Preparation{code.Files, h.Limits.Memory, cached}) })
	if c.Server.Leaving() {
		return nil, errLeaving
	}
	return preface, err
}

// prefaced writes some bytes to a guest before the first that it is given.
type prefaced struct {
	io.ReadWriter
	preface net.Buffers
}

func (p *prefaced) Write(data []byte) (int, error) {
	if _, err := p.preface.WriteTo(p.ReadWriter); err != nil {
		return 0, err
	}
	p.preface = nil
	return p.ReadWriter.Write(data)
}
