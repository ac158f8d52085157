package asset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// maxURL is the length in bytes of the longest URL other than a data: one.
const maxURL = 16 << 10

type targetKind int

const (
	onWeb targetKind = iota
	onDisk
	inStd
	inData
	inBundle
	elsewhere // a socket, or a scheme that nobody knows
)

// target is a reference made absolute.
type target struct {
	kind   targetKind
	url    *url.URL // onWeb, inStd, elsewhere
	name   string   // a path on disk, in Std or in the bundle; or a whole data: URL
	bundle *Bundle
	pin    pin
}

func (t target) String() string {
	switch t.kind {
	case onWeb, elsewhere:
		return t.url.String()
	case inStd:
		return "std:" + t.name
	case inBundle:
		return t.bundle.url + "!/" + t.name
	}
	return t.name
}

// A scheme has two letters or more here, so that C:\x is a path.
var schemePattern = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]{1,31}:`)

// locate says what ref names. It refuses a local file that r may not name;
// addresses are judged when they are dialled, and links when they are opened.
func (r Requester) locate(ref string) (target, error) {
	ref, digits, pinned := strings.Cut(strings.TrimSpace(ref), "#sha256=")
	t, err := r.locateUnpinned(ref)
	if err == nil && pinned {
		t.pin, err = parsePin(digits)
	}
	return t, err
}

func (r Requester) locateUnpinned(ref string) (target, error) {
	scheme := strings.ToLower(schemePattern.FindString(ref))
	switch {
	case ref == "":
		return target{}, errors.New("the URL is empty")
	case scheme == "data:":
		return target{kind: inData, name: ref}, nil
	case len(ref) > maxURL:
		return target{}, fmt.Errorf("the URL is longer than the limit of %s", byteSize(maxURL))
	case scheme == "std:":
		return stdTarget(ref[len(scheme):]), nil
	case scheme == "", r.user && exists(r.pathOf(ref)):
		return r.locateRelative(ref)
	}
	u, err := url.Parse(ref)
	if err != nil {
		return target{}, errors.New("not a valid URL")
	}
	if u.Scheme != "file" {
		return urlTarget(u)
	}
	if u.Host != "" && u.Host != "localhost" {
		return target{}, forbid("a file: URL cannot name another machine")
	}
	name := u.Path
	if drive := strings.TrimPrefix(name, "/"); filepath.VolumeName(drive) != "" {
		name = drive
	}
	return r.diskTarget(r.pathOf(name))
}

func (r Requester) locateRelative(ref string) (target, error) {
	names := spellings(ref)
	if r.bundle != nil && !strings.HasPrefix(ref, "/") {
		for _, dir := range []string{r.bundleDir, "."} {
			for _, name := range names {
				if t, ok := r.inBundle(path.Join(dir, name)); ok {
					return t, nil
				}
			}
		}
	}
	switch {
	case r.dir != "":
		for _, name := range names[:len(names)-1] {
			if t, err := r.diskTarget(r.pathOf(name)); err == nil && exists(t.name) {
				return t, nil
			}
		}
		return r.diskTarget(r.pathOf(names[len(names)-1]))
	case r.base == nil:
		return target{}, errors.New(`a relative URL needs a base: send config "base=URL" first`)
	}
	ref = strings.ReplaceAll(ref, `\`, "/")
	rel, err := url.Parse(ref)
	if err != nil { // a file's name, such as 100%.png
		rel = &url.URL{Path: ref}
	}
	u := r.base.ResolveReference(rel)
	if u.Scheme == "std" {
		return stdTarget(u.Path), nil
	}
	return urlTarget(u)
}

// inBundle finds a file of r's bundle. A folder's files are read from disk, by the rules for that.
func (r Requester) inBundle(name string) (target, bool) {
	if r.bundle.folder == "" {
		if _, ok := r.bundle.files[name]; ok {
			return target{kind: inBundle, name: name, bundle: r.bundle}, true
		}
		found := ""
		for other := range r.bundle.files {
			if strings.EqualFold(other, name) && (found == "" || other < found) {
				found = other
			}
		}
		return target{kind: inBundle, name: found, bundle: r.bundle}, found != ""
	}
	t, err := r.diskTarget(filepath.Join(r.bundle.folder, name))
	return t, err == nil && exists(t.name)
}

// spellings returns the file names that ref may stand for, the literal one
// first: OBJ files hold plain names, often with backslashes, and glTF holds URLs.
func spellings(ref string) []string {
	names := []string{ref}
	slashed := strings.ReplaceAll(ref, `\`, "/")
	if slashed != ref {
		names = append(names, slashed)
	}
	if u, err := url.Parse(slashed); err == nil && u.Host == "" && u.Path != "" && u.Path != slashed {
		names = append(names, u.Path)
	}
	return names
}

func urlTarget(u *url.URL) (target, error) {
	u.Fragment, u.RawFragment = "", ""
	if u.Scheme != "http" && u.Scheme != "https" {
		return target{kind: elsewhere, url: u}, nil
	}
	if u.Hostname() == "" {
		return target{}, errors.New("the URL has no host")
	}
	return target{kind: onWeb, url: u}, nil
}

func stdTarget(name string) target {
	rooted := "/" + strings.TrimPrefix(name, "/")
	return target{kind: inStd, name: path.Clean(rooted)[1:], url: &url.URL{Scheme: "std", Path: rooted}}
}

func (r Requester) diskTarget(name string) (target, error) {
	if err := r.zone.reach(LocalFile); err != nil {
		return target{}, err
	}
	if !r.user {
		if _, err := within(r.origin.Folder, name); err != nil {
			return target{}, err
		}
	}
	return target{kind: onDisk, name: name}, nil
}

func (r Requester) pathOf(name string) string { return Abs(r.dir, name) }

// Abs returns the path that a name has for a program whose working folder is dir. On Windows a
// name can start at the top of that folder's drive, or in another drive's working folder.
func Abs(dir, name string) string {
	name = filepath.FromSlash(name)
	switch drive := filepath.VolumeName(name); {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case name != "" && os.IsPathSeparator(name[0]):
		return filepath.Clean(filepath.VolumeName(dir) + name)
	case drive == "" || strings.EqualFold(drive, filepath.VolumeName(dir)):
		return filepath.Join(dir, name[len(drive):])
	}
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// pin is the SHA-256 that content must have, in lower-case hex, or "" for any.
type pin string

func parsePin(digits string) (pin, error) {
	sum, err := hex.DecodeString(digits)
	if err != nil || len(sum) != sha256.Size {
		return "", errors.New("#sha256= must be followed by 64 hexadecimal digits")
	}
	return pin(hex.EncodeToString(sum)), nil
}

func pinOf(data []byte) pin {
	sum := sha256.Sum256(data)
	return pin(hex.EncodeToString(sum[:]))
}

// check does not tell the true hash, which would say too much of foreign bytes.
func (p pin) check(data []byte) error {
	if p != "" && p != pinOf(data) {
		return errors.New("the content does not match its #sha256= pin")
	}
	return nil
}
