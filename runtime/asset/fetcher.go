// Package asset holds zstar's one URL policy, and fetches and caches what that
// policy allows. Every request is made for a Requester, which says who is asking.
//
// Errors give only the cause, with no URL, local path or byte of a response. A caller
// may pass them to the server that asked, unless they are a ForeignError.
package asset

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io/fs"
	"net"
	"net/netip"
	"time"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// Defaults for the zero fields of Options.
const (
	DefaultCacheSize = 1 << 30
	DefaultMaxBytes  = 256 << 20
	DefaultTimeout   = 30 * time.Second
)

// Resolver looks up a host's addresses. *net.Resolver is one.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Dialer connects to an address, which is always numeric. *net.Dialer is one.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// Options configures a Fetcher. Zero values give defaults.
type Options struct {
	// CacheDir is the folder of the disk cache; without one nothing is cached.
	CacheDir string
	// CacheSize is the most bytes that the cache keeps.
	CacheSize int64
	// MaxBytes is the size of the largest file, or of a zip once unpacked.
	MaxBytes int64
	// Timeout is how long a connection may take, or a download may stall.
	Timeout time.Duration
	// Resolver and Dialer replace the system's.
	Resolver Resolver
	Dialer   Dialer
	// TLS configures https; nil trusts the system's authorities.
	TLS *tls.Config
	// Std holds the files that std: URLs name.
	Std fs.FS
}

// Fetcher gets files by URL. Its methods may be called from any goroutine.
type Fetcher struct {
	options     Options
	cache       *cache
	connections connections
	queue       queue
	progress    progress
}

// NewFetcher returns a Fetcher. It uses no proxy, which would hide addresses from the policy.
func NewFetcher(options Options) *Fetcher {
	options.MaxBytes = cmp.Or(options.MaxBytes, DefaultMaxBytes)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Resolver == nil {
		options.Resolver = net.DefaultResolver
	}
	if options.Dialer == nil {
		options.Dialer = new(net.Dialer)
	}
	f := &Fetcher{options: options}
	if options.CacheDir != "" {
		f.cache = &cache{dir: options.CacheDir, size: cmp.Or(options.CacheSize, DefaultCacheSize)}
	}
	return f
}

// File is the content of a URL.
type File struct {
	// Name is the absolute URL or path that was asked for, which all versions of a file
	// share. URL is where it was found, after any redirects and with no secrets, or its Path.
	Name, URL string
	// Data may be shared, and must not be changed.
	Data []byte
	// Requester resolves the file's own references. It is never more trusted
	// than the asker, nor than the zone that the file came from.
	Requester Requester
	// Path is the absolute path of a local file, and otherwise empty.
	Path string
	// Foreign says that the bytes are a local file's, or from another host or
	// port than the asking server's, and so must not be quoted to that server.
	Foreign bool
}

// Get returns the file that ref names for r: an http(s), data:, std: or file:
// URL, or one relative to r's base. It checks a #sha256= pin.
func (f *Fetcher) Get(ctx context.Context, r Requester, ref string, use Use) (File, error) {
	t, err := r.locate(ref)
	switch {
	case err != nil:
		return File{}, err
	case r.mirror != nil: // a recording has only the files that were allowed
	case use == Buffer:
		return f.get(ctx, r, t, r.checkBuffer)
	case use == Shader:
		return f.get(ctx, r, t, r.codeRule(t))
	case use == Script:
		return f.getScript(ctx, r, t)
	}
	return f.get(ctx, r, t, anywhere)
}

func (f *Fetcher) getScript(ctx context.Context, r Requester, t target) (File, error) {
	file, err := f.get(ctx, r, t, r.codeRule(t))
	if err == nil {
		err = r.checkScript(t, file)
	}
	if errors.Is(err, errFolder) || err == nil && isZip(file.Data) {
		err = errors.New("a script is one file, not a zip or a folder")
	}
	if err != nil {
		return File{}, err
	}
	return file, nil
}

// rule says why a file may not come from a place. It is asked after each redirect too.
type rule func(target) error

func anywhere(target) error { return nil }

func (f *Fetcher) get(ctx context.Context, r Requester, t target, allowed rule) (File, error) {
	if err := cmp.Or(ctx.Err(), allowed(t)); err != nil {
		return File{}, err
	}
	file := File{URL: t.String(), Requester: r.inside(t)}
	var err error
	switch t.kind {
	case onWeb:
		if r.mirror != nil {
			file, err = f.readMirror(r, t)
		} else {
			file, err = f.download(ctx, r, t, allowed)
		}
	case onDisk:
		if err := reserveFile(ctx, r.openRegular, t.name, f.options.MaxBytes); err != nil {
			return File{}, err
		}
		file.Path = t.name
		if file.Data, err = r.readFile(t.name, f.options.MaxBytes); errors.Is(err, ErrTooLarge) {
			err = ForeignError{err}
		}
	case inStd:
		file.Data, err = f.readStd(t.name)
	case inData:
		file.Data, err = decodeData(t.name)
	case inBundle:
		file.Data = t.bundle.files[t.name]
	default:
		err = errors.New("a file's URL must be http, https, data, std or relative")
	}
	if err != nil {
		return File{}, err
	}
	file.Name, file.Foreign = t.String(), file.Requester.foreign
	if int64(len(file.Data)) > f.options.MaxBytes {
		err = tooLarge(f.options.MaxBytes)
	}
	if err = cmp.Or(err, t.pin.check(file.Data)); err != nil {
		return File{}, foreignIf(file.Foreign, err)
	}
	return file, nil
}

// Tidy removes the temporary files that killed clients left in the cache.
func (f *Fetcher) Tidy() {
	if f.cache != nil {
		safefile.Sweep(f.cache.dir, "*.part")
	}
}

func (f *Fetcher) readStd(name string) ([]byte, error) {
	if f.options.Std == nil {
		return nil, notFound{}
	}
	if info, err := fs.Stat(f.options.Std, name); err == nil && info.IsDir() {
		return nil, errFolder
	}
	data, err := fs.ReadFile(f.options.Std, name)
	if errors.Is(err, fs.ErrInvalid) {
		return nil, notFound{}
	}
	return data, fileCause(err)
}
