// Package asset holds zstar's one URL policy, and fetches and caches what that
// policy allows. Every request is made for an Origin, which says who is asking.
//
// Errors give only the cause. They hold no URL, local path or byte of a
// response, so a caller may pass them to the server that asked.
package asset

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"time"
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
	options Options
	cache   *cache
	// One transport for each zone that may ask, so that a connection made for
	// one zone is never reused for another.
	transports [Loopback + 1]*http.Transport
	queue      queue
	progress   progress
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
	for zone := range f.transports {
		f.transports[zone] = f.newTransport(Zone(zone))
	}
	return f
}

// File is the content of a URL.
type File struct {
	// URL is where the file was found, after any redirects, or its Path.
	URL string
	// Data may be shared, and must not be changed.
	Data []byte
	// Origin resolves the file's own references. It is never more trusted
	// than the asker, nor than the zone that the file came from.
	Origin Origin
	// Path is the absolute path of a local file, and otherwise empty.
	Path string
	// Foreign says that the bytes are a local file's, or from another host or
	// port than the asking server's, and so must not be quoted to that server.
	Foreign bool
}

// Get returns the file that ref names for o: an http(s), data:, std: or file:
// URL, or one relative to o's base. It checks a #sha256= pin.
func (f *Fetcher) Get(ctx context.Context, o Origin, ref string) (File, error) {
	t, err := o.locate(ref)
	if err != nil {
		return File{}, err
	}
	return f.get(ctx, o, t, false)
}

func (f *Fetcher) get(ctx context.Context, o Origin, t target, needTLS bool) (File, error) {
	if err := ctx.Err(); err != nil {
		return File{}, err
	}
	file := File{URL: t.String(), Origin: o.inside(t)}
	var err error
	switch t.kind {
	case onWeb:
		if o.mirror != nil {
			file, err = f.readMirror(o, t)
		} else {
			file, err = f.download(ctx, o, t, needTLS)
		}
	case onDisk:
		if err := reserveFile(ctx, o.openRegular, t.name, f.options.MaxBytes); err != nil {
			return File{}, err
		}
		file.Path = t.name
		file.Data, err = o.readFile(t.name, f.options.MaxBytes)
	case inStd:
		file.Data, err = f.readStd(t.name)
	case inData:
		file.Data, err = decodeData(t.name)
	case inBundle:
		file.Data = t.bundle.files[t.name]
	default:
		err = errors.New("a file's URL must be http, https, data, std or relative")
	}
	if err == nil && int64(len(file.Data)) > f.options.MaxBytes {
		err = tooLarge(f.options.MaxBytes)
	}
	if err == nil {
		err = t.pin.check(file.Data)
	}
	if err != nil {
		return File{}, err
	}
	file.Foreign = file.Origin.foreign
	return file, nil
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
