package asset

import (
	"cmp"
	"container/list"
	"context"
	"sync"

	"github.com/zstar-go/zstar/runtime/asset/budget"
)

// maxShared is the memory that one Downloads keeps. Past it, what was used longest ago goes.
const maxShared = 64 << 20

// Downloads lets several loads share the answer for a URL, whatever its headers say of caching.
// It is for loads that were asked for together, so that none can expect a newer version than
// another. Its zero value is ready, and any goroutine may use it.
type Downloads struct {
	mu    sync.Mutex
	byKey map[string]*download
	// kept has those that have ended, the one used last at the back. They take size bytes.
	kept list.List
	size int64
}

type download struct {
	key string
	// ended is closed when answer and err are set, or when retry is.
	ended chan struct{}
	answer
	err   error
	retry bool
	place *list.Element
}

type downloadsKey struct{}

// Context returns a context whose requests share d.
func (d *Downloads) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, downloadsKey{}, d)
}

// share returns what ask does, unless another load of ctx's Downloads has asked with the same key.
// Before ask waits for memory it must call stepAside, since a load that waits for it may hold that memory.
func share(ctx context.Context, key string, ask func(stepAside func()) (answer, error)) (answer, error) {
	d, ok := ctx.Value(downloadsKey{}).(*Downloads)
	if !ok {
		return ask(func() {})
	}
	for {
		one, first := d.join(key)
		if first {
			var once sync.Once
			a, err := ask(func() { once.Do(func() { d.end(one, answer{}, nil, true) }) })
			once.Do(func() { d.end(one, a, err, ctx.Err() != nil) })
			return a, err
		}
		select {
		case <-one.ended:
		case <-ctx.Done():
			return answer{}, context.Cause(ctx)
		}
		if !one.retry {
			return one.answer, cmp.Or(one.err, budget.Take(ctx, int64(len(one.data))))
		}
	}
}

// join returns the download for a key, and whether the caller must do it.
func (d *Downloads) join(key string) (_ *download, first bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if one := d.byKey[key]; one != nil {
		if one.place != nil {
			d.kept.MoveToBack(one.place)
		}
		return one, false
	}
	if d.byKey == nil {
		d.byKey = map[string]*download{}
	}
	d.byKey[key] = &download{key: key, ended: make(chan struct{})}
	return d.byKey[key], true
}

// end wakes those that wait for a download. A failure is not kept for those that come later.
func (d *Downloads) end(one *download, a answer, err error, retry bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	one.answer, one.err, one.retry = a, err, retry
	close(one.ended)
	if err != nil || retry || one.size() > maxShared {
		delete(d.byKey, one.key)
		return
	}
	one.place = d.kept.PushBack(one)
	for d.size += one.size(); d.size > maxShared; {
		oldest := d.kept.Remove(d.kept.Front()).(*download)
		d.size -= oldest.size()
		delete(d.byKey, oldest.key)
	}
}

// size allows for a redirect's URL, and for the entry itself.
func (one *download) size() int64 {
	if one.next != nil {
		return int64(len(one.next.String())) + 1024
	}
	return int64(cap(one.data)) + 1024
}
