package asset

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// worldFile is the world that a folder stands for.
const worldFile = "world.zstar"

// World is an open text world.
type World struct {
	// Body streams the messages. The caller must close it.
	Body io.ReadCloser
	// URL is where it was found, with any secrets. Path is as in File.
	URL, Path string
	// Requester is the world's own. A local file that the user named gets its
	// folder, and one that a local world linked to keeps the linker's.
	Requester Requester
}

// OpenWorld opens the text world that ref names for r; a folder means its
// world.zstar. Over HTTP the body lasts as long as ctx, is not cached, and may
// be of any length and fall silent, like a socket. A pinned world is read and
// checked first, within the size limit.
func (f *Fetcher) OpenWorld(ctx context.Context, r Requester, ref string) (World, error) {
	t, err := r.locate(ref)
	if err != nil {
		return World{}, err
	}
	var world World
	switch t.kind {
	case onWeb:
		world, err = f.openWebWorld(ctx, r, t.url)
	case onDisk:
		world, err = openLocalWorld(r, t)
	default:
		world, err = f.openHeldWorld(ctx, r, t)
	}
	if err != nil || t.pin == "" {
		return world, err
	}
	defer world.Body.Close()
	data, err := readAll(world.Body, f.options.MaxBytes)
	if err == nil {
		err = t.pin.check(data)
	}
	if err != nil {
		return World{}, foreignIf(world.Requester.foreign || world.Requester.origin != r.origin, fileCause(err))
	}
	world.Body = io.NopCloser(bytes.NewReader(data))
	return world, nil
}

func openLocalWorld(r Requester, t target) (World, error) {
	if info, err := os.Stat(t.name); r.user && err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		// As in "zstar <(COMMAND)": like standard input, it has no folder of its own.
		pipe, err := os.Open(t.name)
		if err != nil {
			return World{}, fileCause(err)
		}
		return World{Body: pipe, URL: t.name, Requester: Folder(r.dir)}, nil
	}
	file, _, err := r.openRegular(t.name)
	if errors.Is(err, errFolder) {
		t.name = filepath.Join(t.name, worldFile)
		if file, _, err = r.openRegular(t.name); errors.Is(err, os.ErrNotExist) {
			err = errors.New("the folder has no " + worldFile)
		}
	}
	if err != nil {
		return World{}, err
	}
	return World{Body: file, URL: t.name, Path: t.name, Requester: r.inside(t)}, nil
}

// openHeldWorld opens a world that is already in memory.
func (f *Fetcher) openHeldWorld(ctx context.Context, r Requester, t target) (World, error) {
	file, err := f.get(ctx, r, t, anywhere)
	if errors.Is(err, errFolder) {
		file, err = f.get(ctx, r, stdTarget(path.Join(t.name, worldFile)), anywhere)
	}
	if err != nil {
		return World{}, err
	}
	return World{Body: io.NopCloser(bytes.NewReader(file.Data)), URL: file.URL, Requester: file.Requester}, nil
}

func (f *Fetcher) openWebWorld(ctx context.Context, r Requester, u *url.URL) (World, error) {
	for range maxRedirects + 1 {
		if u.Path == "" || strings.HasSuffix(u.Path, "/") {
			u = u.ResolveReference(&url.URL{Path: worldFile, RawQuery: u.RawQuery})
		}
		if err := r.Permit(ctx, u); err != nil {
			return World{}, err
		}
		resp, zone, err := f.request(ctx, r, u, http.Header{})
		if err != nil {
			return World{}, err
		}
		r.zone = min(r.zone, zone)
		if hasContent(resp) {
			own := Requester{origin: originOf(u), zone: r.zone, base: u}
			own.origin.Key = r.keyFor(u)
			return World{Body: webBody{ctx, resp.Body}, URL: u.String(), Requester: own}, nil
		}
		resp.Body.Close()
		if u, err = redirection(resp); err != nil {
			return World{}, err
		}
	}
	return World{}, errRedirects
}

// webBody gives a response's errors in plain words.
type webBody struct {
	ctx context.Context
	io.ReadCloser
}

func (b webBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = netCause(b.ctx, err)
	}
	return n, err
}
