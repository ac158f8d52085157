package client

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/asset"
)

// Upload is a way by which the content of a local file could leave this computer.
type Upload struct {
	// World has read File, and what came of that could reach Host.
	World      asset.Origin
	File, Host string
}

// privacy keeps what a local world has read on this computer, unless the user agrees.
// Pictures and meshes beside such a world may be private, and any code can learn of them
// from the scene. So once one has been read, no server elsewhere may share the scene, and
// no URL that code may have computed may lead elsewhere.
type privacy struct {
	client *Client
	// read has the first such file. Its File is empty until there is one.
	read Upload
	// One question is open at a time, and a refusal holds for every host.
	asking  bool
	refusal error
}

func (p *privacy) hasRead() bool { return p.read.File != "" }

// Allow implements asset.Guard. It takes the lock.
func (p *privacy) Allow(ctx context.Context, host string) (err error) {
	p.client.Do(func() { err = p.allow(ctx, host) })
	return err
}

// allow says why the scene, or what code computed, may not reach a host. It may release the lock.
func (p *privacy) allow(ctx context.Context, host string) error {
	c := p.client
	if c.WaitFor(func() bool { return !p.asking }); !p.hasRead() || p.refusal != nil {
		return p.refusal
	}
	upload := p.read
	upload.Host, p.asking = host, true
	err := errors.New("nobody can agree to it")
	if c.AllowUpload != nil {
		err = c.AllowUpload(ctx, upload)
	}
	p.asking = false
	c.Wake()
	if err != nil && ctx.Err() == nil {
		p.refusal = Private(fmt.Errorf("%w: this world has read a file of yours, so nothing that it made may leave this computer: %w",
			asset.ErrForbidden, err), "the user has not allowed it")
	}
	if err != nil {
		return errors.Join(p.refusal, ctx.Err())
	}
	return nil
}

// noteRead says why a local world may not use a file that it has named: the scene is
// already shared with a server elsewhere. It may release the lock.
func (p *privacy) noteRead(ctx context.Context, world asset.Origin, path string) error {
	if !p.hasRead() {
		p.read = Upload{World: world, File: path}
	}
	for _, s := range slices.Clone(p.client.servers) {
		if err := p.allowServer(ctx, s.Requester); err != nil {
			return err
		}
	}
	return nil
}

// allowServer says why a server may not share the scene. It may release the lock.
func (p *privacy) allowServer(ctx context.Context, server asset.Requester) error {
	if origin := server.Origin(); server.Zone() < asset.Loopback && origin.Folder == "" {
		return p.allow(ctx, origin.Host)
	}
	return nil
}

// NoteStorageRead says why the call's server may not read its storage. An earlier visit to a local
// world may have put there what it read of the user's files. It may release the lock.
func (c *Call) NoteStorageRead() error {
	if p, origin := c.Loader().privacy(), c.Server.Origin(); p != nil && origin.Folder != "" {
		return p.noteRead(c.Server.ctx, origin, "what it stored on an earlier visit")
	}
	return nil
}
