package asset

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// Requester is who asks for a URL: what it may reach, and what its relative URLs mean.
// It is an immutable value. The zero Requester is public and has no base.
type Requester struct {
	origin Origin
	zone   Zone
	user   bool // the user, who is held to no folder
	socket bool
	// anyModule is set by WithModule.
	anyModule bool
	guard     Guard

	// For the references in a file, foundIn is the kind of place that it came from, and
	// foreign is as in File.
	foundIn targetKind
	foreign bool

	// The base is dir, or base, or neither.
	dir  string
	base *url.URL

	bundle    *Bundle
	bundleDir string
	// mirror, if not nil, is the local world whose files stand in for the web.
	mirror *Requester
}

// Guard decides whether a request may leave this computer.
type Guard interface {
	// Allow says why a host may not be contacted, or returns nil. It may wait for the user.
	Allow(ctx context.Context, host string) error
}

// User returns the user's own Requester, which may name any path or zone.
// Relative paths start at dir.
func User(dir string) Requester {
	r := Folder(dir)
	r.user = true
	return r
}

// Folder returns the Requester of a local world, which reads files only in and
// below dir, with no dot-files and no symbolic link that leads out.
func Folder(dir string) Requester {
	dir, err := filepath.Abs(dir)
	if err != nil { // the working folder is gone, and so are its files
		return Requester{zone: Loopback}
	}
	return Requester{origin: Origin{Folder: dir}, zone: LocalFile, dir: dir}
}

// Socket returns the Requester of the server at u, which Dial found in zone.
// It has no base until WithBase gives it one.
func Socket(u *url.URL, zone Zone) Requester {
	r := Requester{origin: originOf(u), zone: min(zone, Loopback), socket: true}
	if key, pinned := strings.CutPrefix(u.Fragment, "sha256="); pinned && r.origin.Encrypted {
		r.origin.Key = strings.ToLower(key)
	}
	return r
}

// keyFor returns the fingerprint that takes the authorities' place at u, or "".
// A server's key is trusted on its own host and port only.
func (r Requester) keyFor(u *url.URL) string {
	if u.Scheme != "https" || hostPort(u) != r.origin.Host {
		return ""
	}
	return r.origin.Key
}

// Origin returns the origin of the world that r asks for.
func (r Requester) Origin() Origin { return r.origin }

// Zone returns the most trusted zone that r may name.
func (r Requester) Zone() Zone { return r.zone }

// IsUser reports whether r is the user, and not a world.
func (r Requester) IsUser() bool { return r.user }

// Offline returns a Requester with r's origin, for a server in r's recording. It has no base
// and the least zone, as the stranger that it may have been.
func (r Requester) Offline() Requester { return Requester{origin: r.origin} }

// IsNetwork reports whether ref would take a connection.
func (r Requester) IsNetwork(ref string) bool {
	t, err := r.locate(ref)
	return err == nil && (t.kind == onWeb || t.kind == elsewhere)
}

// WithGuard returns r with a guard on its requests, and on all that they lead to: redirects,
// references in files, and the requests of a local world that it opens.
func (r Requester) WithGuard(guard Guard) Requester {
	r.guard = guard
	return r
}

// Permit asks r's guard about the host of u. It must come before any lookup of that host,
// since a name can carry data too.
func (r Requester) Permit(ctx context.Context, u *url.URL) error {
	addr, _ := netip.ParseAddr(u.Hostname())
	if zone, _ := zoneOf(addr); r.guard == nil || zone == Loopback || hostName(u) == "localhost" {
		return nil
	}
	return r.guard.Allow(ctx, hostPort(u))
}

// WithBase returns r with another base for relative URLs. As in a browser,
// what follows the last slash is no part of it. For a socket server "/path/"
// means HTTP, or HTTPS if it is encrypted, on its own host and port. A base
// never changes the zone. On an error r is returned as it was.
func (r Requester) WithBase(ref string) (Requester, error) {
	from := r
	from.bundle = nil
	if r.socket && (r.base == nil || isRooted(ref)) && strings.HasPrefix(ref, "/") {
		from.base = &url.URL{Scheme: "http", Host: r.origin.Host, Path: "/"}
		if r.origin.Encrypted {
			from.base.Scheme = "https"
		}
	}
	t, err := from.locate(ref)
	if err != nil {
		return r, err
	}
	switch t.kind {
	case onWeb, inStd:
		r.dir, r.base = "", t.url
	case onDisk:
		r.dir, r.base = t.name, nil
		if last := path.Base(ref); !strings.HasSuffix(ref, "/") && last != "." && last != ".." {
			r.dir = filepath.Dir(t.name)
		}
	default:
		return r, errors.New("a base must be an http(s) URL or a folder")
	}
	return r, nil
}

// WithBundle returns r with the files of a plugin, in which relative URLs are looked up first.
func (r Requester) WithBundle(b *Bundle) Requester {
	if b != nil {
		r.bundle, r.bundleDir = b, b.home
	}
	return r
}

// Resolve returns an absolute URL or path that identifies what ref names. It
// leaves out a #sha256= pin, so that all versions of a file have one name:
// fetch ref itself, not the result.
func (r Requester) Resolve(ref string) (string, error) {
	t, err := r.locate(ref)
	if err != nil {
		return "", err
	}
	return t.String(), nil
}

// inside returns the Requester for references in the content of t, which did not
// come from the web. Only the user is the user: what they open is a world.
func (r Requester) inside(t target) Requester {
	switch t.kind {
	case onDisk:
		if r.user {
			r.origin.Folder = filepath.Dir(t.name)
		}
		r.dir, r.base, r.bundle, r.foreign = filepath.Dir(t.name), nil, nil, true
	case inStd:
		r.dir, r.base, r.bundle = "", t.url, nil
	case inBundle:
		r.bundleDir, r.foreign = path.Dir(t.name), r.foreign || r.bundle.foreign
	}
	r.user, r.foundIn = false, t.kind
	return r
}

// after returns the Requester of what was found at u, in zone, at r's request.
func (r Requester) after(u *url.URL, zone Zone) Requester {
	origin := r.originFor(u)
	return Requester{
		origin: origin, zone: min(r.zone, zone), guard: r.guard, mirror: r.mirror,
		foundIn: onWeb, foreign: r.foreign || r.user || hostPort(u) != origin.Host, base: u,
	}
}

// originFor returns the origin on whose behalf u is asked for. What the user opens is a world of its own.
func (r Requester) originFor(u *url.URL) Origin {
	if r.user {
		return originOf(u)
	}
	return r.origin
}

// isRooted reports whether ref is a path from the root of the same host.
func isRooted(ref string) bool {
	return strings.HasPrefix(ref, "/") && !strings.HasPrefix(ref, "//")
}
