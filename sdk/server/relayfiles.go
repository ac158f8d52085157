package server

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/zstar-go/zstar/sdk/wire"
)

// maxRelayed is the memory of a gateway's cache of files, and so the size of the largest.
const maxRelayed = 256 << 20

// A gateway asks for "file NAME OFFSET LENGTH". The answer is "file ETAG SIZE BYTES", or "absent".

func encodeOne(m wire.Message) []byte { return wire.AppendFrame([]byte(wire.Binary+"\n"), m) }

func decodeOne(data []byte) (one wire.Message) {
	readAll(bytes.NewReader(data), func(m wire.Message) { one = wire.Clone(m) })
	return one
}

// answerGateway serves what a request over HTTP would get.
func (s *Server) answerGateway(request []byte) []byte {
	m, absent := decodeOne(request), encodeOne(wire.Must("absent"))
	name, ok := fileName("/" + m.Text(0))
	if !ok || s.files == nil {
		return absent
	}
	info, err := fs.Stat(s.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return absent
	}
	tag, err := s.etag(name, info)
	data := make([]byte, max(0, min(m.Int(2), s.options.Gateways.MaxPayload()-256, int(info.Size())-m.Int(1))))
	if err != nil || len(data) > 0 && readAt(s.files, name, int64(m.Int(1)), data) != nil {
		return absent
	}
	return encodeOne(wire.Must("file", tag, info.Size(), data))
}

func readAt(files fs.FS, name string, offset int64, data []byte) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, offset)
	}
	if err == nil {
		_, err = io.ReadFull(file, data)
	}
	return err
}

// relayedFiles is a world's files, at a gateway. It asks each time whether one has changed, and
// fetches each version once.
type relayedFiles struct {
	bus      Bus
	fetching singleflight.Group

	mu    sync.Mutex
	cache map[string]*relayedFile
	size  int64
}

func newRelayedFiles(bus Bus) *relayedFiles {
	return &relayedFiles{bus: bus, cache: map[string]*relayedFile{}}
}

// relayedFile is an open file, and its own fs.FileInfo.
type relayedFile struct {
	*bytes.Reader
	name, tag string
	size      int64
	data      []byte
}

func (f *relayedFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f *relayedFile) Close() error               { return nil }
func (f *relayedFile) Name() string               { return path.Base(f.name) }
func (f *relayedFile) Size() int64                { return f.size }
func (f *relayedFile) Mode() fs.FileMode          { return 0o444 }
func (f *relayedFile) ModTime() time.Time         { return time.Time{} }
func (f *relayedFile) IsDir() bool                { return false }
func (f *relayedFile) Sys() any                   { return nil }

func (r *relayedFiles) ask(name string, offset, length int) (*relayedFile, error) {
	answer, err := r.bus.Request(subjectFiles, encodeOne(wire.Must("file", name, offset, length)))
	m := decodeOne(answer)
	if err == nil && m.Name() != "file" {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &relayedFile{name: name, tag: m.Text(0), size: int64(m.Int(1)), data: m.Bytes(2)}, nil
}

func (r *relayedFiles) Stat(name string) (fs.FileInfo, error) {
	file, err := r.ask(name, 0, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (r *relayedFiles) Open(name string) (fs.File, error) {
	file, err := r.ask(name, 0, 0)
	if err != nil {
		return nil, err
	}
	data, err, _ := r.fetching.Do(file.tag+name, func() (any, error) { return r.content(*file) })
	if err != nil {
		return nil, err
	}
	file.Reader = bytes.NewReader(data.([]byte))
	return file, nil
}

func (r *relayedFiles) content(file relayedFile) ([]byte, error) {
	r.mu.Lock()
	cached := r.cache[file.name]
	r.mu.Unlock()
	if cached != nil && cached.tag == file.tag {
		return cached.data, nil
	}
	if file.size > maxRelayed {
		return nil, errors.New("the file is too large for a gateway")
	}
	for int64(len(file.data)) < file.size {
		part, err := r.ask(file.name, len(file.data), 512<<10)
		if err != nil {
			return nil, err
		}
		if part.tag != file.tag || len(part.data) == 0 {
			return nil, errors.New("the file changed while it was read")
		}
		file.data = append(file.data, part.data...)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, old := range r.cache {
		if name == file.name || r.size+file.size > maxRelayed {
			delete(r.cache, name)
			r.size -= old.size
		}
	}
	r.cache[file.name], r.size = &file, r.size+file.size
	return file.data, nil
}
