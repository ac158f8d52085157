package load

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/asset/budget"
)

const (
	maxFiles        = 10_000
	parallelFetches = 6
	// parsingBytes is about the memory that a byte of a file takes once it is parsed.
	parsingBytes = 4
)

// File is a file's content, and a way to the files that it refers to.
type File struct {
	// Name is for messages. Files with the same name are taken to be the same.
	Name string
	Data []byte
	// Open fetches a URL relative to this file. isBuffer says that its bytes will be taken as
	// they are, with no header to prove what they are. It may be nil, and must be safe for
	// concurrent use.
	Open func(ref string, isBuffer bool) (File, error)
	// Foreign is true if the file may be anything, and private. Extension, in lower case, then
	// says what its owner takes it for.
	Foreign   bool
	Extension string
}

// MayBe reports whether a file may be read as a format that has no signature, such as binary
// STL or TGA, without the proof that an exact size gives.
func (f File) MayBe(extension string) bool { return !f.Foreign || f.Extension == extension }

type reference struct {
	from, ref string
	isBuffer  bool
}

// Open returns a file that another refers to, fetching it only once.
func (j *Job) Open(from File, ref string) (File, error) { return j.open(from, ref, false) }

// OpenBuffer is Open for headerless bytes.
func (j *Job) OpenBuffer(from File, ref string) (File, error) { return j.open(from, ref, true) }

func (j *Job) open(from File, ref string, isBuffer bool) (File, error) {
	key := reference{from.Name, ref, isBuffer}
	j.mu.Lock()
	open, ok := j.files[key]
	if !ok && len(j.files) < maxFiles {
		open = sync.OnceValues(func() (File, error) { return j.fetch(from, ref, isBuffer) })
		j.files[key] = open
	}
	j.mu.Unlock()
	if open == nil {
		return File{}, Limit("%d referenced files", maxFiles)
	}
	return open()
}

// Prefetch fetches several files at a time, for Open to return later.
func (j *Job) Prefetch(from File, refs []string) { j.prefetch(from, refs, false) }

// PrefetchBuffers is Prefetch for OpenBuffer.
func (j *Job) PrefetchBuffers(from File, refs []string) { j.prefetch(from, refs, true) }

func (j *Job) prefetch(from File, refs []string, isBuffer bool) {
	var group errgroup.Group
	group.SetLimit(parallelFetches)
	for _, ref := range refs[:min(len(refs), maxFiles)] {
		group.Go(func() error {
			_, err := j.open(from, ref, isBuffer)
			return err
		})
	}
	_ = group.Wait() // Open reports each failure where the file is needed.
}

func (j *Job) fetch(from File, ref string, isBuffer bool) (File, error) {
	if from.Open == nil {
		return File{}, errors.New("other files cannot be opened from here")
	}
	if err := cmp.Or(j.Err(), j.charge(0)); err != nil {
		return File{}, err
	}
	f, err := from.Open(ref, isBuffer)
	if err == nil {
		err = j.charge(len(f.Data))
	}
	if err != nil {
		return File{}, err
	}
	if strings.HasPrefix(f.Name, "data:") {
		f.Name = fmt.Sprintf("%s (embedded file %x)", from.Name, digest(f.Data)[:8])
	}
	return f, nil
}

func (j *Job) charge(n int) error {
	if j.unpacked.Add(int64(n)) > j.maxBytes {
		return Limit("%s of unpacked and referenced data", size(j.maxBytes))
	}
	return nil
}

// Expand counts n bytes that compressed data is about to become, and waits until there is memory.
func (j *Job) Expand(n int) error {
	if err := j.charge(n); err != nil {
		return err
	}
	return budget.Take(j.ctx, int64(n))
}

func size(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// Unpack returns the content of a file that is about to be parsed, gzipped or not.
func (j *Job) Unpack(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		// Measuring first means that a bomb costs no memory.
		n := 0
		if err := j.gunzip(data, func(p []byte) error { n += len(p); return j.charge(len(p)) }); err != nil {
			return nil, err
		}
		if err := budget.Take(j.ctx, int64(n)); err != nil {
			return nil, err
		}
		out := make([]byte, 0, n)
		if err := j.gunzip(data, func(p []byte) error { out = append(out, p...); return nil }); err != nil {
			return nil, err
		}
		data = out
	}
	j.input.Add(int64(len(data)))
	return data, budget.Take(j.ctx, parsingBytes*int64(len(data)))
}

const gzipMagic = "\x1f\x8b\x08"

// gunzip ignores padding after the last member, as gzip itself does.
func (j *Job) gunzip(data []byte, take func([]byte) error) error {
	var r gzip.Reader
	rest, buffer := bytes.NewBuffer(data), make([]byte, 1<<16)
	for bytes.HasPrefix(rest.Bytes(), []byte(gzipMagic)) {
		err := r.Reset(rest)
		for r.Multistream(false); err == nil; {
			var n int
			n, err = r.Read(buffer)
			if stop := cmp.Or(take(buffer[:n]), j.Err()); stop != nil {
				return stop
			}
		}
		if !errors.Is(err, io.EOF) {
			return fmt.Errorf("damaged gzip data: %w", err)
		}
	}
	return nil
}

// Quote returns a reference as a message should show it.
func Quote(ref string) string {
	const longest = 120
	if strings.HasPrefix(ref, "data:") {
		return "in a data: URL"
	}
	ref = asset.Redact(ref)
	if len(ref) > longest {
		return strconv.Quote(ref[:longest]) + "..."
	}
	return strconv.Quote(ref)
}
