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

// loadPool is what the loads of all servers share.
type loadPool struct {
	decoders chan struct{}
	memory   *budget.Pool
}

func newLoadPool() loadPool {
	return loadPool{decoders: make(chan struct{}, maxDecoders), memory: budget.New(loadBytes)}
}

// serverLoads keeps track of one server's loads, which are numbered from 0.
type serverLoads struct {
	started int
	// active holds those that are not done, in order, and refBytes is the length of their URLs.
	active   []int
	refBytes int
	fetches  chan struct{}
	// downloads lets the loads of one batch fetch each URL once.
	downloads map[*stage.Batch]*asset.Downloads
	// syncs are the answers that wait for them.
	syncs []syncPoint
}

func (l *serverLoads) hasRoom() bool { return len(l.active) < maxLoads && l.refBytes < maxRefBytes }

// start counts a load of a URL, until done is called.
func (l *serverLoads) start(ref string) (done func()) {
	number := l.started
	l.started, l.active, l.refBytes = number+1, append(l.active, number), l.refBytes+len(ref)
	return func() {
		l.active = slices.DeleteFunc(l.active, func(other int) bool { return other == number })
		l.refBytes -= len(ref)
	}
}

func (l *serverLoads) downloadsOf(b *stage.Batch) *asset.Downloads {
	if l.downloads == nil {
		l.downloads = map[*stage.Batch]*asset.Downloads{}
	}
	if l.downloads[b] == nil {
		l.downloads[b] = new(asset.Downloads)
	}
	return l.downloads[b]
}

// finished reports whether the first n loads are done.
func (l *serverLoads) finished(n int) bool { return len(l.active) == 0 || n <= l.active[0] }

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
	return c.LoadAs(asset.Asset, ref, key, decode)
}

// LoadAs is Load for any use.
func (c *Call) LoadAs(use asset.Use, ref string, key stage.Key, decode Decoder) stage.Op {
	client, s, place, name, request := c.Client, c.Server, c.Place, c.Name(), c.Loader().Request(ref)
	if client.WaitFor(func() bool { return s.loads.hasRoom() || s.Leaving() }); s.presence == left || !s.loads.hasRoom() {
		return stage.Op{Keys: []stage.Key{key}, Apply: func(*scene.Scene) error { return nil }}
	}
	load, done := client.queue.NewLoad(), s.loads.start(ref)
	client.pending++
	ended, file := client.loading.add(ref), client.noteFile(key, ref)

	// What a server committed stays, so its load outlives it. One that nothing waits
	// for goes on only as long as there is a server to tell of its end.
	ctx, cancel := context.WithCancel(s.loads.downloadsOf(c.Batch).Context(client.ctx))
	stop := func() bool { return false }
	load.Void = func() { stop = context.AfterFunc(s.ctx, cancel) }

	// Code hears nothing of what the user loads, or of the stage that the client puts around it.
	heard := !place.Quiet && (!s.Wrapper || c.Author != 0)
	var apply func(*scene.Scene) error
	run := func() {
		var arrived Asset
		var err error
		counted, release := client.loadPool.memory.Open(ctx)
		defer release()
		client.Unlocked(func() { arrived, err = client.loadPool.fetch(counted, s.loads.fetches, request, use, decode) })
		apply = arrived.Apply
		if limit := client.Limits.Scene.Bytes; apply != nil && !load.Admit(arrived.Bytes, limit, func() { apply = nil }) {
			apply, arrived.Warnings = nil, nil
			err = fmt.Errorf("more than the limit of %d MiB of scene data", limit>>20)
		}
		if file.Done, file.Err, file.Bytes = true, err, arrived.Bytes; ctx.Err() == nil {
			for _, warning := range arrived.Warnings {
				place.Warn("%s: %s", name, warning)
			}
			place.Loaded(name, ref, err)
			if heard {
				s.noteLoad(ref, key.ID, err)
			}
		}
		stop()
		cancel()
		load.Void = nil
		client.queue.Finish(load, key)
		client.applied()
		done()
		client.pending--
		ended()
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

// fetch gets and decodes a file, once there is room among a server's fetches. It runs without the lock.
func (p *loadPool) fetch(ctx context.Context, fetches chan struct{}, request *Request, use asset.Use, decode Decoder) (loaded Asset, err error) {
	select {
	case fetches <- struct{}{}:
		defer func() { <-fetches }()
	case <-ctx.Done():
		return Asset{}, request.cancelled()
	}
	file, err := request.Get(ctx, use)
	if err != nil {
		return Asset{}, err
	}
	if !budget.Overdrawn(ctx) {
		p.decoders <- struct{}{}
		defer func() { <-p.decoders }()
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

// MayDecode says why a server's file may not go to a decoder in C. It is for a Decoder, and takes the lock.
func (c *Client) MayDecode(s *Server) (err error) {
	if c.AllowGuest != nil {
		c.Do(func() { err = c.AllowGuest(s) })
	}
	if err != nil {
		return Private(err, err.Error()) // it quotes no file
	}
	return nil
}
