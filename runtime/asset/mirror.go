package asset

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Mirror returns the Requester for a recording in format 1, in the local world r, of the
// server at u. Its http(s) URLs name the copies beside it, at mirrorPath.
// It reaches no other
// file and no network, so a recorded stranger gains nothing from being local.
func (r Requester) Mirror(u *url.URL) (Requester, error) {
	if r.zone != LocalFile || r.dir == "" {
		return r, errNotLocal
	}
	replay := Socket(u, Public)
	replay.mirror = &r
	replay.origin.Folder = r.origin.Folder // the server in its first line is only a claim
	if u.Scheme == "http" || u.Scheme == "https" {
		replay.base = u
	}
	return replay, nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// mirrorPath returns where, in a recording's folder, the copy of a URL is kept.
func mirrorPath(rawURL string) string {
	rawURL = strings.TrimSuffix(rawURL, "/") // a folder of code is named either way
	name := unsafeInName.ReplaceAllString(path.Base(rawURL), "_")
	return fmt.Sprintf("files/%.8x-%s", sha256.Sum256([]byte(rawURL)), strings.TrimRight(name[max(0, len(name)-60):], "."))
}

func (f *Fetcher) readMirror(r Requester, t target) (File, error) {
	file := File{URL: t.String(), Requester: r.after(t.url, Public)}
	var err error
	file.Data, err = r.mirror.readFile(filepath.Join(r.mirror.dir, mirrorPath(file.URL)), f.options.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = errNotRecorded
	}
	return file, err
}
