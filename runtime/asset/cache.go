package asset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// blockSize is what the smallest file takes on a disk.
const blockSize = 4 << 10

// cacheFile matches the files that are the cache's to delete.
var cacheFile = regexp.MustCompile(`^[0-9a-f]{64}$`)

// cache keeps responses on disk, a file each. A file appears by renaming and is
// checked against its hash when read, so clients can share a folder,
// and any failure of the disk is only a miss. A nil cache holds nothing.
type cache struct {
	dir  string
	size int64

	mu   sync.Mutex
	room int64 // how much may be written before the folder is measured again
}

// cacheKey names the entry for u, in r's partition.
func cacheKey(r Requester, u *url.URL) string {
	return string(pinOf(fmt.Appendf(nil, "%#v %s", r.partition(u), u)))
}

func (c *cache) load(key string, limit int64) (entry, bool) {
	if c == nil {
		return entry{}, false
	}
	name := filepath.Join(c.dir, key)
	content, err := os.ReadFile(name)
	if err != nil {
		return entry{}, false
	}
	header, data, _ := bytes.Cut(content, []byte("\n"))
	e := entry{data: data}
	if json.Unmarshal(header, &e) != nil || e.Sum != pinOf(data) {
		c.remove(key)
		return entry{}, false
	}
	_ = os.Chtimes(name, time.Time{}, time.Now()) // only the order of eviction depends on it
	return e, int64(len(data)) <= limit
}

func (c *cache) store(key string, e entry) {
	header, err := json.Marshal(e)
	size := onDiskSize(int64(len(header) + 1 + len(e.data)))
	if err != nil || size > c.size || safefile.Put(filepath.Join(c.dir, key), &net.Buffers{header, []byte("\n"), e.data}) != nil {
		c.remove(key) // an older version must not stand in for this one
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.room -= size; c.room < 0 {
		// Other clients write too, so look again well before our count says full.
		c.room = min(c.size-c.trim(key), c.size/16)
	}
}

func (c *cache) remove(key string) { os.Remove(filepath.Join(c.dir, key)) }

// trim deletes the entries used longest ago, other than keep, if the cache is over
// its size. It returns the size that remains.
func (c *cache) trim(keep string) int64 {
	listing, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	var used int64
	for _, item := range listing {
		info, err := item.Info()
		if err != nil || !cacheFile.MatchString(item.Name()) {
			continue
		}
		entries = append(entries, info)
		used += onDiskSize(info.Size())
	}
	if used <= c.size {
		return used
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range entries {
		// Free more than is needed, or a full cache would be listed at every write.
		if used > c.size-c.size/16 && info.Name() != keep {
			c.remove(info.Name())
			used -= onDiskSize(info.Size())
		}
	}
	return used
}

func onDiskSize(n int64) int64 { return (n + blockSize - 1) / blockSize * blockSize }
