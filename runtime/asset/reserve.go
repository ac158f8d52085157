package asset

import (
	"context"
	"os"
	"path/filepath"

	"github.com/zstar-go/zstar/runtime/asset/budget"
)

// readingBytes is the memory that a byte takes while readAll gathers and joins the pieces.
const readingBytes = 2

// reserve takes memory for a download from its load's budget. If it must wait, it first
// leaves the queue of its host, where the load that it waits for may need a place.
func reserve(ctx context.Context, bytes int64, leave func()) error {
	if budget.TryTake(ctx, bytes) {
		return nil
	}
	leave()
	return budget.Take(ctx, bytes)
}

// reserveFile takes memory for a local file. Reading it reports any fault of the file.
func reserveFile(ctx context.Context, open func(string) (*os.File, int64, error), name string, limit int64) error {
	if file, size, err := open(name); err == nil && file.Close() == nil && size <= limit {
		return budget.Take(ctx, readingBytes*size)
	}
	return nil
}

// sizeOf returns the size of an entry, or 0 if there is none.
func (c *cache) sizeOf(key string) int64 {
	if c == nil {
		return 0
	}
	info, err := os.Stat(filepath.Join(c.dir, key))
	if err != nil {
		return 0
	}
	return info.Size()
}
