package store

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

const version = 1

// record is the content of an origin's file.
type record struct {
	Version int          `json:"version"`
	Origin  asset.Origin `json:"origin"`
	// Identity is the seed of an Ed25519 key, or nil.
	Identity []byte            `json:"identity,omitempty"`
	Values   map[string][]byte `json:"values"`
}

func newRecord(of asset.Origin) record {
	return record{Version: version, Origin: of, Values: map[string][]byte{}}
}

func (r *record) apply(changes map[string][]byte) {
	for key, value := range changes {
		if r.Values[key] = value; len(value) == 0 {
			delete(r.Values, key)
		}
	}
}

func (r *record) size() (size int) {
	for key, value := range r.Values {
		size += cost(key, value)
	}
	return size
}

func (s *Store) path(of asset.Origin) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %t %q %q", of.Host, of.Encrypted, of.Key, of.Folder))
	return filepath.Join(s.dir, hex.EncodeToString(sum[:16])+".json")
}

// stamp tells one version of a file from another. It is zero if there is none.
type stamp struct {
	size     int64
	modified time.Time
}

func (s *Store) stampOf(of asset.Origin) stamp {
	if s.dir != "" {
		if info, err := os.Stat(s.path(of)); err == nil {
			return stamp{info.Size(), info.ModTime()}
		}
	}
	return stamp{}
}

func (s *Store) read(of asset.Origin) (record, error) {
	r, err := readFile(s.path(of))
	if r.Origin = of; errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return r, err
}

// readFile returns an empty record with any error.
func readFile(path string) (record, error) {
	empty, r := newRecord(asset.Origin{}), record{}
	data, err := os.ReadFile(path)
	if err != nil {
		return empty, err
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &r)
	switch {
	case r.Version > version:
		return empty, fmt.Errorf("%s has format %d, which needs a newer zstar", path, r.Version)
	case err != nil || r.Version != version || r.Values == nil || r.Identity != nil && len(r.Identity) != ed25519.SeedSize:
		return empty, fmt.Errorf("%s is damaged; mend it or delete it", path)
	}
	return r, nil
}

// update changes an origin's file, and loses nothing that another client has put there.
func (s *Store) update(of asset.Origin, change func(*record)) error {
	return safefile.Update(s.path(of), func() (io.WriterTo, error) {
		r, err := s.read(of)
		if err != nil {
			return nil, err
		}
		change(&r)
		data, err := json.Marshal(r)
		// The folder is measured only when a file needs another block.
		const block = 4096
		if blocks(int64(len(data)), block) > blocks(s.stampOf(of).size, block) && s.total(block) > maxTotal {
			return nil, fmt.Errorf("all worlds together have reached the limit of %d MiB; \"zstar storage\" lists them", maxTotal>>20)
		}
		return bytes.NewReader(data), err
	})
}

func blocks(size, block int64) int64 { return (size + block - 1) / block }

func (s *Store) files() []string {
	entries, _ := os.ReadDir(s.dir) // it may not exist yet
	var paths []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(s.dir, entry.Name()))
		}
	}
	return paths
}

func (s *Store) total(block int64) (size int64) {
	for _, path := range s.files() {
		if info, err := os.Stat(path); err == nil {
			size += block * blocks(info.Size(), block)
		}
	}
	return size
}

// Entry is what is kept for one origin.
type Entry struct {
	Origin asset.Origin
	// Identity is the public key in hex, or "".
	Identity      string
	Values, Bytes int
}

// List returns what is in the folder, and what is wrong with the files that it had to leave out.
func (s *Store) List() (entries []Entry, problems error) {
	for _, path := range s.files() {
		r, err := readFile(path)
		if problems = errors.Join(problems, err); err != nil {
			continue
		}
		e := Entry{Origin: r.Origin, Values: len(r.Values), Bytes: r.size()}
		if r.Identity != nil {
			e.Identity = hex.EncodeToString(ed25519.NewKeyFromSeed(r.Identity).Public().(ed25519.PublicKey))
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Origin.String(), b.Origin.String()) })
	return entries, problems
}

// Forget deletes an origin's values and identity.
func (s *Store) Forget(of asset.Origin) error {
	s.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.origins, of); s.dir == "" {
		return nil
	}
	return safefile.Remove(s.path(of))
}
