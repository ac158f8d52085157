package client

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/zstar-go/zstar/runtime/asset"
)

// Loader makes requests with the rights of one message. Unlike a Call, it can be kept.
type Loader struct {
	server    *Server
	requester asset.Requester
	// computed is true if code may have chosen its URLs, and byUser if the user did.
	computed, byUser bool
}

// Loader returns what fetches the message's URLs.
func (c *Call) Loader() Loader {
	s := c.Server
	l := Loader{server: s, requester: s.Requester, byUser: c.Quiet || s == c.Client.user}
	if c.Base != nil {
		l.requester = *c.Base
	}
	l.requester = l.requester.WithBundle(c.Bundle)
	// Code can pass anything to a live server, which can then say it.
	l.computed = c.Author != 0 || s.Requester.Zone() != asset.LocalFile
	return l
}

// ForCode returns l for URLs that come from code.
func (l Loader) ForCode() Loader {
	l.computed = true
	return l
}

// privacy returns the rule that l's requests come under, or nil. The user's own are free,
// and a server elsewhere shares the scene already.
func (l Loader) privacy() *privacy {
	if l.server == l.server.client.user || l.requester.Zone() < asset.Loopback {
		return nil
	}
	return l.server.client.visit.privacy
}

// guarded returns r, which is l's own requester or one that came of it, with any guard that it needs now.
func (l Loader) guarded(r asset.Requester) asset.Requester {
	if p := l.privacy(); p != nil && l.computed && p.hasRead() {
		return r.WithGuard(p)
	}
	return r
}

// Request fetches what one message names, and the files that this refers to. Its methods
// must be called without the lock.
type Request struct {
	client    *Client
	requester asset.Requester
	ref       string
	privacy   *privacy
	// foreign is true once it has met bytes that its server must learn nothing of.
	foreign atomic.Bool

	// key names it in the archive that it is recorded to, and replayKey in the one that answers it.
	key, replayKey asset.ArchiveKey
	recorder       *Recorder
	archive        *asset.Archive
}

// Request starts a request for a URL.
func (l Loader) Request(ref string) *Request { return l.request(l.requester, ref) }

// RequestFrom starts a request for a URL that is written in a file.
func (l Loader) RequestFrom(file asset.File, ref string) *Request {
	return l.request(file.Requester, ref)
}

func (l Loader) request(from asset.Requester, ref string) *Request {
	s := l.server
	r := &Request{client: s.client, requester: l.guarded(from), ref: ref, privacy: l.privacy()}
	if s.track != nil && !l.byUser {
		r.recorder, r.key = s.client.recorder, s.track.nextKey(ref)
	}
	if s.replayed != nil {
		r.archive, r.replayKey = s.replayed.archive, s.replayed.nextKey(ref)
	}
	return r
}

// Get returns the file that the request names.
func (r *Request) Get(ctx context.Context, use asset.Use) (asset.File, error) {
	return r.getFile(ctx, nil, r.ref, use)
}

// Open returns a file that another of the request's files refers to.
func (r *Request) Open(ctx context.Context, from asset.File, ref string, use asset.Use) (asset.File, error) {
	return r.getFile(ctx, &from, ref, use)
}

func (r *Request) getFile(ctx context.Context, from *asset.File, ref string, use asset.Use) (asset.File, error) {
	requester := r.requester
	if from != nil {
		requester = from.Requester
	}
	code, err := r.answer(from, ref, func() (code asset.Code, err error) {
		code.File, err = r.client.Fetcher.Get(ctx, requester, ref, use)
		if err == nil && code.Path != "" && use != asset.Script && use != asset.Shader && r.privacy != nil {
			r.client.Do(func() { err = r.privacy.noteRead(ctx, requester.Origin(), code.Path) })
		}
		return code, err
	})
	if err != nil {
		return asset.File{}, err
	}
	return code.File, nil
}

// GetCode returns the plugin that the request names, with only the files that sources picks.
func (r *Request) GetCode(ctx context.Context, sources func(asset.Code) (map[string][]byte, error)) (asset.Code, error) {
	return r.answer(nil, r.ref, func() (asset.Code, error) {
		code, err := r.client.Fetcher.GetCode(ctx, r.requester, r.ref)
		if err == nil {
			code, err = code.Pick(sources)
		}
		// What a plugin embeds may be private, as the pictures beside it may.
		if path := code.DataPath(); err == nil && path != "" && r.privacy != nil {
			r.client.Do(func() { err = r.privacy.noteRead(ctx, r.requester.Origin(), path) })
		}
		return code, err
	})
}

// answer calls fetch, or asks the recording that is playing, and adds the result to the
// recording that is being made. A data: URL is its own content, and is in neither.
func (r *Request) answer(from *asset.File, ref string, fetch func() (asset.Code, error)) (code asset.Code, err error) {
	key, replayKey := r.key, r.replayKey
	if from != nil && (r.archive != nil || r.recorder != nil) {
		key, replayKey = key.Inside(*from, ref), replayKey.Inside(*from, ref)
	}
	if r.archive == nil || asset.IsData(ref) {
		code, err = fetch()
	} else {
		code, err = r.archive.Get(replayKey)
	}
	if r.recorder != nil && !asset.IsData(ref) {
		r.recorder.addFile(key, code, err)
	}
	if _, hidden := errors.AsType[asset.ForeignError](err); hidden || err == nil && code.Foreign {
		r.foreign.Store(true)
	}
	return code, r.Hide(err)
}

// cancelled notes that the request is given up before it began, and returns the error for that.
func (r *Request) cancelled() error {
	_, err := r.answer(nil, r.ref, func() (asset.Code, error) { return asset.Code{}, context.Canceled })
	return cmp.Or(err, context.Canceled)
}

// foreignFailure is all that a server is told of a file that is not its own. Any detail,
// even which check failed, would tell it something of the content.
const foreignFailure = "the file is not valid; it is from another origin, so only the user sees the details"

// Hide returns an error about the request's files as it may be reported.
func (r *Request) Hide(err error) error {
	if err != nil && r.foreign.Load() {
		return Private(err, foreignFailure)
	}
	return err
}
