package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/asset/budget"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

const (
	// maxDecoders bounds the files that are being decoded, and maxFetches those that
	// one server may have in memory before that.
	maxDecoders = 6
	maxFetches  = 16
	// maxLoads is how many loads a server may have going before it has to wait.
	maxLoads = 1024
	// maxRefBytes is the same for the length of their URLs, since a data: URL holds
	// its whole file.
	maxRefBytes = 64 << 20
	// loadBytes is the memory that loads share while they download and decode.
	loadBytes = 256 << 20
)

// Asset is a decoded file.
type Asset struct {
	// Apply puts it in its place. The lock is held.
	Apply func(*scene.Scene) error
	// Bytes is what it counts for in the scene.
	Bytes    int64
	Warnings []string
}

// Decoder turns a file into an Asset, without the lock. It fetches the files that
// one refers to with the request's Open.
type Decoder func(ctx context.Context, file asset.File, request *Request) (Asset, error)

// Load starts to fetch and decode an asset, and returns the change that puts it
// under a key, for StageOp or RunOp. Failures are reported, and make that change
// do nothing. The handler must have the Waits flag.
func (c *Call) Load(ref string, key stage.Key, decode Decoder) stage.Op {
	client, s, place, name, request := c.Client, c.Server, c.Place, c.Name(), c.Loader().Request(ref)
	room := func() bool { return len(s.loading) < maxLoads && s.refBytes < maxRefBytes }
	if client.WaitFor(func() bool { return room() || s.leaving }); s.left || !room() {
		return stage.Op{Keys: []stage.Key{key}, Apply: func(*scene.Scene) error { return nil }}
	}
	load, number := client.queue.NewLoad(), s.loads
	s.loads, s.loading = s.loads+1, append(s.loading, number)
	s.refBytes += len(ref)
	client.pending++

	// What a server committed stays, so its load outlives it. One that nothing waits
	// for goes on only as long as there is a server to tell of its end.
	ctx, cancel := context.WithCancel(client.ctx)
	stop := func() bool { return false }
	load.Void = func() { stop = context.AfterFunc(s.ctx, cancel) }

	var apply func(*scene.Scene) error
	run := func() {
		var arrived Asset
		var err error
		counted, release := client.loadMemory.Open(ctx)
		defer release()
		client.Unlocked(func() { arrived, err = client.fetch(counted, s, request, decode) })
		apply = arrived.Apply
		if limit := client.Limits.Scene.Bytes; apply != nil && !load.Admit(arrived.Bytes, limit, func() { apply = nil }) {
			apply, arrived.Warnings = nil, nil
			err = fmt.Errorf("more than the limit of %d MiB of scene data", limit>>20)
		}
		if ctx.Err() == nil {
			for _, warning := range arrived.Warnings {
				place.Warn("%s: %s", name, warning)
			}
			place.Loaded(name, ref, err)
		}
		stop()
		cancel()
		load.Void = nil
		client.queue.Finish(load, key)
		s.loading = slices.DeleteFunc(s.loading, func(other int) bool { return other == number })
		s.refBytes -= len(ref)
		client.pending--
		s.answerSyncs()
		client.Wake()
	}
	if client.Repeatable() {
		run()
	} else {
		client.Go(run)
	}
	return stage.Op{Keys: []stage.Key{key}, Needs: load, Apply: func(s *scene.Scene) error {
		if apply == nil {
			return nil
		}
		return apply(s)
	}}
}

// fetch runs without the lock.
func (c *Client) fetch(ctx context.Context, s *Server, request *Request, decode Decoder) (loaded Asset, err error) {
	select {
	case s.fetches <- struct{}{}:
		defer func() { <-s.fetches }()
	case <-ctx.Done():
		return Asset{}, request.cancelled()
	}
	file, err := request.Get(ctx, asset.Asset)
	if err != nil {
		return Asset{}, err
	}
	if !budget.Overdrawn(ctx) {
		c.decoders <- struct{}{}
		defer func() { <-c.decoders }()
	}
	defer func() {
		if r := recover(); r != nil { // a stranger's file must not end the session
			err = fmt.Errorf("the decoder failed on it: %v", r)
		}
		if err != nil {
			loaded = Asset{}
		}
		err = request.Hide(err)
	}()
	return decode(ctx, file, request)
}
