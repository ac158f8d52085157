package client

import (
	"container/list"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// Load is an asset, plugin or script that is on its way.
type Load struct {
	Name  string
	Began time.Time
	// Compiling is true of a plugin that has arrived, and is being compiled.
	Compiling bool
}

// runningLoads lists them, oldest first.
type runningLoads struct{ list list.List }

func (l *runningLoads) add(ref string) (remove func()) {
	entry := l.list.PushBack(Load{Name: asset.Redact(ref), Began: time.Now()})
	return func() { l.list.Remove(entry) }
}

// Loading returns how many assets, plugins and scripts are on their way, and the one to tell the
// user of: one that is being compiled, or else the oldest.
func (c *Client) Loading() (count int, first Load) {
	if count = c.loading.list.Len(); len(c.compiling) > 0 {
		return count, *c.compiling[0]
	} else if count > 0 {
		first = c.loading.list.Front().Value.(Load)
	}
	return count, first
}

// BeginCompile notes that a plugin which is on its way is being compiled, until end is called.
func (c *Client) BeginCompile(name string) (end func()) {
	load := &Load{Name: asset.Redact(name), Began: time.Now(), Compiling: true}
	c.compiling = append(c.compiling, load)
	return func() { c.compiling = slices.DeleteFunc(c.compiling, func(l *Load) bool { return l == load }) }
}

// BeginLoad notes that the handler waits for a URL to load, until it calls end. Its server is not
// blamed for a next that is held up meanwhile.
func (c *Call) BeginLoad(ref string) (end func()) {
	s, remove := c.Server, c.Client.loading.add(ref)
	if c.Batch != s.batch {
		return remove
	}
	s.blockingLoads++
	return func() {
		s.blockingLoads--
		remove()
	}
}

// File is the latest load under an ID.
type File struct {
	// Name is its URL, without secrets.
	Name  string
	Done  bool
	Err   error
	Bytes int64
}

// Files returns those of this visit, for reading only. What has been removed since may still be among them.
func (c *Client) Files() map[stage.Key]*File { return c.files }

func (c *Client) noteFile(key stage.Key, ref string) *File {
	const most = 1 << 16
	if c.files == nil || len(c.files) == most {
		c.files = map[stage.Key]*File{}
	}
	c.files[key] = &File{Name: strings.Clone(Abbreviate(asset.Redact(ref)))}
	return c.files[key]
}
