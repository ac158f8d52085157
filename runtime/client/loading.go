package client

import (
	"container/list"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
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
