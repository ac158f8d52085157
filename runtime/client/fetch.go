package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/wire"
)

func (c *Client) fetched(s *Server, origin asset.Origin, ref string, file asset.File) {
	for _, m := range c.modules {
		if m.Fetched != nil {
			name, _ := origin.Resolve(ref) // it has just been fetched
			m.Fetched(s, name, file)
		}
	}
}

// GetCode fetches a plugin or a script for a server. It lets go of the lock.
func (s *Server) GetCode(origin asset.Origin, ref string) (code asset.Code, err error) {
	c := s.client
	c.Unlocked(func() {
		code, err = c.Fetcher.GetCode(s.ctx, origin, ref)
		for _, m := range c.modules {
			if m.FetchedCode != nil && err == nil {
				name, _ := origin.Resolve(ref)
				m.FetchedCode(s, name, code)
			}
		}
	})
	return code, err
}

// Loaded tells the server how the load of a URL ended, and reports a failure
// under the name of the message that asked for it.
func (p Place) Loaded(name, ref string, err error) {
	tell := p.tells()
	switch {
	case p.Client.ctx.Err() != nil:
	case err != nil && p.Server.Wrapper && p.Source == p.Server.Name:
		// The report starts with the file as the user named it, so that an editor can follow it.
		if !errors.Is(err, ErrReported) {
			text := p.Source + strings.TrimPrefix(about(ref, err).Error(), Abbreviate(ref))
			Place{Client: p.Client, Server: p.Server, Quiet: true}.Report(errors.New(text))
		}
	case err != nil:
		p.Report(Private(fmt.Errorf("%s: %w", name, about(ref, err)), name+": "+about(ref, errors.New(publicText(err))).Error()))
		if tell {
			p.Server.Send(wire.Must("client.failed", ref, publicText(err)))
		}
	case tell:
		p.Server.Send(wire.Must("client.loaded", ref))
	}
}

// about starts an error with the URL that it is about, unless it starts so already.
func about(ref string, err error) error {
	if strings.HasPrefix(err.Error(), Abbreviate(ref)+":") {
		return err
	}
	return fmt.Errorf("%s: %w", Abbreviate(ref), err)
}
