package client

import (
	"container/list"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// runningLoad is an asset, plugin or script that is on its way.
type runningLoad struct {
	name  string
	began time.Time
}

// runningLoads lists them, oldest first.
type runningLoads struct{ list list.List }

func (l *runningLoads) add(ref string) (remove func()) {
	entry := l.list.PushBack(runningLoad{asset.Redact(ref), time.Now()})
	return func() { l.list.Remove(entry) }
}

// Loading returns how many assets, plugins and scripts are on their way, and the name and the
// start of the oldest.
func (c *Client) Loading() (count int, name string, began time.Time) {
	if c.loading.list.Len() == 0 {
		return 0, "", began
	}
	oldest := c.loading.list.Front().Value.(runningLoad)
	return c.loading.list.Len(), oldest.name, oldest.began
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
