package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
)

// consent asks the user before a world does what needs their yes. Answers go by the
// world's origin, and last for the session.
type consent struct {
	client      *client.Client
	confinement func() (description string, confined bool)
	ask         func(ctx context.Context, question string) bool
	// builtIn reports whether a server is one of this program's own.
	builtIn func(*client.Server) bool
	// guests has the answers about code and decoders, and asking the origins whose question is open.
	guests, asking map[asset.Origin]bool
	// uploads holds each yes, with no File.
	uploads map[client.Upload]bool
	warned  bool
}

func newConsent(c *client.Client, confinement func() (string, bool), ask func(context.Context, string) bool) *consent {
	return &consent{
		client: c, confinement: confinement, ask: ask, builtIn: func(*client.Server) bool { return false },
		guests: map[asset.Origin]bool{}, asking: map[asset.Origin]bool{}, uploads: map[client.Upload]bool{},
	}
}

// allowGuest keeps a network world's source and files from a guest that is not confined, unless the user agrees.
func (k *consent) allowGuest(s *client.Server) error {
	description, confined := k.confinement()
	if confined || k.builtIn(s) {
		return nil
	}
	if !k.warned {
		k.warned = true
		k.client.User().NewCall("").Warn("plugins, scripts and decoders are not fully confined on this system: they run in %s", description)
	}
	if s.Requester.Zone() == asset.LocalFile {
		return nil
	}
	if k.client.Headless {
		return errors.New("this system cannot confine a network world's code, sounds and compressed models; --allow-unconfined takes them anyway")
	}
	origin := s.Origin()
	k.client.WaitFor(func() bool { return !k.asking[origin] })
	agreed, asked := k.guests[origin]
	if !asked {
		k.asking[origin] = true
		agreed = k.ask(s.Context(), fmt.Sprintf("%s wants to run code, or to have sounds or compressed models decoded. This system cannot confine that. Allow it?", origin))
		if delete(k.asking, origin); s.Context().Err() == nil { // or nobody has answered
			k.guests[origin] = agreed
		}
		k.client.Wake()
	}
	if !agreed {
		return errors.New("the user has not agreed to this world's code, sounds and compressed models")
	}
	return nil
}

// allowUpload keeps what a local world has read on this computer unless the user agrees.
func (k *consent) allowUpload(ctx context.Context, u client.Upload) error {
	key := client.Upload{World: u.World, Host: u.Host}
	switch {
	case k.uploads[key]:
	case k.client.Headless:
		return fmt.Errorf("--allow-upload lets it reach %s", u.Host)
	case !k.ask(ctx, fmt.Sprintf("This world has read files on your computer, such as %s. What is in them could reach %s. Allow that?", u.File, u.Host)):
		return errors.New("you did not agree")
	}
	k.uploads[key] = true
	return nil
}
