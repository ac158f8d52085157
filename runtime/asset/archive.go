package asset

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// An archive is the files of a recording; docs/recording.md has its format. It holds the
// answer to each request, so a replay resolves no URL, and cannot resolve one differently.
const (
	archiveIndex = "files.jsonl"
	archiveFiles = "files"
)

var (
	errNotLocal    = errors.New("only a world in a local folder can be a recording; copy the folder first")
	errNotRecorded = errors.New("it is not in the recording")
)

// ArchiveKey names the answer to one request.
type ArchiveKey struct {
	// Server counts the recording's servers from 1.
	Server int `json:"server"`
	// Request is a hash of the URL in a message, and Repeat is how often that server named it before.
	Request string `json:"request"`
	Repeat  int    `json:"repeat,omitempty"`
	// Reference is a hash that tells apart the files which that URL's file refers to.
	Reference string `json:"reference,omitempty"`
}

// RequestKey returns the key for the first time that a server names a URL.
func RequestKey(server int, ref string) ArchiveKey {
	return ArchiveKey{Server: server, Request: digest(Anonymize(ref))}
}

// Inside returns the key for a reference in one of the files of k's request.
func (k ArchiveKey) Inside(file File, ref string) ArchiveKey {
	k.Reference = digest(archiveName(file.URL) + "\n" + Anonymize(ref))
	return k
}

// archiveName hides a URL's secrets and a path's folders. Applied again, it changes nothing.
func archiveName(name string) string {
	switch {
	case IsData(name):
		return "inline-" + digest(Anonymize(name))
	case filepath.IsAbs(name), name != "" && os.IsPathSeparator(name[0]):
		return "local-" + digest(filepath.Dir(name)) + "/" + filepath.Base(name)
	}
	return Anonymize(name)
}

// archived is a line of the index.
type archived struct {
	ArchiveKey
	Name    string `json:"name,omitempty"`
	URL     string `json:"url,omitempty"`
	Foreign bool   `json:"foreign,omitempty"`
	// It has Data, or a plugin's Files, or an Error, or was Cancelled.
	Data      pin            `json:"data,omitempty"`
	Files     map[string]pin `json:"files,omitempty"`
	Error     string         `json:"error,omitempty"`
	Cancelled bool           `json:"cancelled,omitempty"`
}

// ArchiveWriter writes an archive. Any goroutine may use it.
type ArchiveWriter struct {
	dir    string
	mu     sync.Mutex
	index  *os.File
	stored map[pin]bool
	closed bool
}

// CreateArchive starts an archive in a folder.
func CreateArchive(dir string) (*ArchiveWriter, error) {
	index, err := os.Create(filepath.Join(dir, archiveIndex))
	return &ArchiveWriter{dir: dir, index: index, stored: map[pin]bool{}}, err
}

// Add keeps the answer to a request: its file, its files if it is a plugin, or its failure.
func (w *ArchiveWriter) Add(key ArchiveKey, code Code, failure error) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil
	}
	line := archived{ArchiveKey: key, Name: archiveName(code.Name), URL: archiveName(code.URL), Foreign: code.Foreign}
	switch {
	case errors.Is(failure, context.Canceled):
		line.Cancelled = true
	case failure != nil:
		line.Error = failure.Error()
	case code.Files == nil:
		line.Data, err = w.store(code.Data)
	default:
		line.Files = map[string]pin{}
		for name, data := range code.Files {
			if line.Files[name], err = w.store(data); err != nil {
				break
			}
		}
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(w.index).Encode(line)
}

func (w *ArchiveWriter) store(data []byte) (pin, error) {
	sum, dir := pinOf(data), filepath.Join(w.dir, archiveFiles)
	if w.stored[sum] {
		return sum, nil
	}
	err := cmp.Or(os.MkdirAll(dir, 0o777), safefile.Create(filepath.Join(dir, string(sum)), bytes.NewReader(data)))
	w.stored[sum] = err == nil
	return sum, err
}

// Close ends the archive. Later answers are dropped.
func (w *ArchiveWriter) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	return w.index.Close()
}

// Archive is an archive that is being read. Any goroutine may use it.
type Archive struct {
	folder Requester
	limit  int64
	// answers holds each request's, in the order of their Repeat, under the key of the first.
	answers map[ArchiveKey][]archived
}

// OpenArchive opens the archive beside a local world.
func (f *Fetcher) OpenArchive(world Requester) (*Archive, error) {
	if world.zone != LocalFile || world.dir == "" {
		return nil, errNotLocal
	}
	a := &Archive{folder: world, limit: f.options.MaxBytes, answers: map[ArchiveKey][]archived{}}
	index, err := world.readFile(filepath.Join(world.dir, archiveIndex), a.limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", archiveIndex, err)
	}
	number := 0
	for text := range bytes.Lines(index) {
		var line archived
		number++
		// A crash may have cut the last line.
		if err := json.Unmarshal(text, &line); err != nil && bytes.HasSuffix(text, []byte("\n")) {
			return nil, fmt.Errorf("%s:%d: %w", archiveIndex, number, err)
		}
		first := line.ArchiveKey
		first.Repeat = 0
		a.answers[first] = append(a.answers[first], line)
	}
	for _, lines := range a.answers {
		slices.SortStableFunc(lines, func(a, b archived) int { return cmp.Compare(a.Repeat, b.Repeat) })
	}
	return a, nil
}

// Get returns what Add was given. Code may repeat a request more often than it did when it
// was recorded, and then gets the last answer.
func (a *Archive) Get(key ArchiveKey) (code Code, err error) {
	repeat := key.Repeat
	key.Repeat = 0
	lines := a.answers[key]
	after, _ := slices.BinarySearchFunc(lines, repeat+1, func(line archived, n int) int { return cmp.Compare(line.Repeat, n) })
	if after == 0 {
		return Code{}, errNotRecorded
	}
	line := lines[after-1]
	code.File = File{Name: line.Name, URL: line.URL, Foreign: line.Foreign}
	switch {
	case line.Cancelled:
		return Code{}, context.Canceled
	case line.Error != "":
		return Code{}, errors.New(line.Error)
	case line.Data != "":
		code.Data, err = a.read(line.Data, a.limit)
		return code, err
	}
	left := a.limit
	code.Files = map[string][]byte{}
	for name, sum := range line.Files {
		if code.Files[name], err = a.read(sum, left); err != nil {
			return Code{}, err
		}
		left -= int64(len(code.Files[name]))
	}
	return code, nil
}

// read checks the content, so an index can name no file whose content its author does not know.
func (a *Archive) read(sum pin, limit int64) ([]byte, error) {
	if _, err := parsePin(string(sum)); err != nil {
		return nil, errNotRecorded
	}
	data, err := a.folder.readFile(filepath.Join(a.folder.dir, archiveFiles, string(sum)), limit)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNotRecorded
	case err == nil && pinOf(data) != sum:
		return nil, errors.New("its copy in the recording is damaged")
	}
	return data, err
}
