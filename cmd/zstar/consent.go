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
	code        map[asset.Origin]bool
	// uploads holds each yes, with no File.
	uploads map[client.Upload]bool
	warned  bool
}

func newConsent(c *client.Client, confinement func() (string, bool), ask func(context.Context, string) bool) *consent {
	return &consent{client: c, confinement: confinement, ask: ask, code: map[asset.Origin]bool{}, uploads: map[client.Upload]bool{}}
}

// allowCode keeps a network world's code from running unconfined unless the user agrees.
func (k *consent) allowCode(s *client.Server) error {
	description, confined := k.confinement()
	if confined {
		return nil
	}
	if !k.warned {
		k.warned = true
		k.client.User().NewCall("").Warn("this system cannot confine plugins and scripts: %s", description)
	}
	if s.Requester.Zone() == asset.LocalFile {
		return nil
	}
	if k.client.Headless {
		return errors.New("this system cannot confine a network world's code; --allow-unconfined runs it anyway")
	}
	agreed, asked := k.code[s.Origin()]
	if !asked {
		agreed = k.ask(s.Context(), fmt.Sprintf("%s wants to run code, which this system cannot confine. Run it?", s.Origin()))
		k.code[s.Origin()] = agreed
	}
	if !agreed {
		return errors.New("the user has not agreed to run this world's code")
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
