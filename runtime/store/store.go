// Package store keeps what each origin may remember between visits: its values, and the
// user's identity there. docs/storage.md has the format.
package store

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/zstar-go/zstar/runtime/asset"
)

// The limits, in bytes.
const (
	// Quota is for one origin's keys and values together, and overhead is added for each value.
	Quota, overhead = 1 << 20, 16
	// MaxKey is for one key.
	MaxKey = 256
	// maxTotal is for the files of all origins.
	maxTotal = 256 << 20
)

// ErrLimit is wrapped by the errors that are the world's own fault.
var ErrLimit = errors.New("more than the limit")

// Store is the storage of all origins. Any goroutine may use it, and several clients may share
// its folder. Put returns before the disk has the value.
type Store struct {
	dir    string
	failed func(error)

	mu      sync.Mutex
	origins map[asset.Origin]*origin
	saving  sync.WaitGroup
}

// origin is what is known of one origin's file, with this client's own changes.
type origin struct {
	record
	size int
	// stamp is that of the file when it was read or written, and problem is why it is unusable.
	stamp   stamp
	problem error
	// unsaved has the changes that the file lacks. Those that delete are nil.
	unsaved map[string][]byte
	saving  bool
}

// New returns a store in a folder. With "" it keeps everything in memory. failed is told of
// values that could not be saved, from another goroutine.
func New(dir string, failed func(error)) *Store {
	return &Store{dir: dir, failed: failed, origins: map[asset.Origin]*origin{}}
}

// open returns an origin as its file is now. It needs the lock.
func (s *Store) open(of asset.Origin) *origin {
	o := s.origins[of]
	if o == nil {
		o = &origin{record: newRecord(of), unsaved: map[string][]byte{}}
		s.origins[of] = o
	}
	// While it is being saved, the file may lack changes that are no longer in unsaved.
	if now := s.stampOf(of); now != o.stamp && !o.saving {
		o.record, o.problem = s.read(of)
		o.stamp = now
		o.apply(o.unsaved)
		o.size = o.record.size()
	}
	return o
}

// Get returns a value, which must not be changed, or nil.
func (s *Store) Get(of asset.Origin, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.open(of)
	return o.Values[key], o.problem
}

// Holds reports whether an origin has any values.
func (s *Store) Holds(of asset.Origin) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.open(of).Values) > 0
}

// Put keeps a value, which must not change later. An empty one deletes the key.
func (s *Store) Put(of asset.Origin, key string, value []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.open(of)
	size := o.size - cost(key, o.Values[key]) + cost(key, value)
	switch {
	case o.problem != nil:
		return o.problem
	case len(key) > MaxKey:
		return fmt.Errorf("the key is %w of %d bytes", ErrLimit, MaxKey)
	case size > Quota && size > o.size:
		return fmt.Errorf("this world's storage would be %w of %d KiB, its quota", ErrLimit, Quota>>10)
	}
	o.size = size
	o.apply(map[string][]byte{key: value})
	if s.dir == "" {
		return nil
	}
	if o.unsaved[key] = value; !o.saving {
		o.saving = true
		s.saving.Go(func() { s.save(of, o) })
	}
	return nil
}

// save writes an origin's changes until there are no more. Those that fail are tried again with the next.
func (s *Store) save(of asset.Origin, o *origin) {
	var err error
	s.mu.Lock()
	for len(o.unsaved) > 0 && err == nil {
		changes := o.unsaved
		o.unsaved = map[string][]byte{}
		s.mu.Unlock()
		err = s.update(of, func(r *record) { r.apply(changes) })
		s.mu.Lock()
		if err != nil {
			maps.Copy(changes, o.unsaved)
			o.unsaved = changes
		}
	}
	o.saving = false
	s.mu.Unlock()
	if err != nil {
		s.failed(fmt.Errorf("what %s stored was not saved: %w", of, err))
	}
}

// Identity returns the user's key for an origin, which is made on first use. It may wait for the disk.
func (s *Store) Identity(of asset.Origin) (ed25519.PrivateKey, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.open(of)
	if o.problem != nil {
		return nil, o.problem
	}
	if o.Identity == nil {
		seed := make([]byte, ed25519.SeedSize)
		rand.Read(seed)
		if s.dir != "" {
			if err := s.update(of, func(r *record) {
				if r.Identity == nil { // or another client was first
					r.Identity = seed
				}
				seed = r.Identity
			}); err != nil {
				return nil, err
			}
		}
		o.Identity = seed
	}
	return ed25519.NewKeyFromSeed(o.Identity), nil
}

// Wait returns once every value has been saved, or has failed to be.
func (s *Store) Wait() { s.saving.Wait() }

func cost(key string, value []byte) int {
	if len(value) == 0 {
		return 0
	}
	return overhead + len(key) + len(value)
}
