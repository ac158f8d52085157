package asset

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
)

const maxRedirects = 10

var errRedirects = fmt.Errorf("more than %d redirects", maxRedirects)

// request sends one GET, follows no redirect, and says which zone answered.
func (f *Fetcher) request(ctx context.Context, r Requester, u *url.URL, header http.Header) (*http.Response, Zone, error) {
	var zone atomic.Int64
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		conn := info.Conn
		if encrypted, ok := conn.(*tls.Conn); ok {
			conn = encrypted.NetConn()
		}
		zoned, _ := conn.(zonedConn)
		zone.Store(int64(zoned.zone))
	}}
	req, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, trace), http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, Public, errors.New("not a valid URL")
	}
	req.URL.RawQuery, req.Header = transport.EscapeQuery(req.URL.RawQuery), header
	req.Header.Set("User-Agent", "zstar/1")
	if u.User != nil {
		password, _ := u.User.Password()
		req.SetBasicAuth(u.User.Username(), password)
	}
	resp, err := f.transportFor(r.partition(u)).RoundTrip(req)
	if err != nil {
		return nil, Public, netCause(ctx, err)
	}
	return resp, Zone(zone.Load()), nil
}

// hasContent is true of a success, also one that a proxy has changed.
func hasContent(resp *http.Response) bool {
	return resp.StatusCode == http.StatusOK || resp.StatusCode == http.StatusNonAuthoritativeInfo
}

type statusError int

func (e statusError) Error() string {
	return strings.TrimSpace(fmt.Sprint(int(e), " ", http.StatusText(int(e))))
}

// redirection returns where a response that is not a success sends us, or its
// status as an error. The server's own words for the status are not used.
func redirection(resp *http.Response) (*url.URL, error) {
	switch resp.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
	default:
		return nil, statusError(resp.StatusCode)
	}
	u, err := resp.Location()
	if err != nil {
		return nil, errors.New("a redirect gives no valid URL")
	}
	if t, err := urlTarget(u); err != nil || t.kind != onWeb {
		return nil, forbid("a redirect must lead to an http(s) URL")
	}
	return u, nil
}

// download follows t to its content. Each redirect is a reference like any
// other, made by the host that sent it, so trust only falls along the way.
func (f *Fetcher) download(ctx context.Context, r Requester, t target, allowed rule) (File, error) {
	meter := f.progress.begin()
	defer meter.end()
	u := t.url
	for range maxRedirects + 1 {
		if err := allowed(target{kind: onWeb, url: u}); err != nil {
			return File{}, err
		}
		if err := r.Permit(ctx, u); err != nil {
			return File{}, err
		}
		a, err := share(ctx, cacheKey(r, u)+string(t.pin), func(stepAside func()) (answer, error) {
			return f.ask(ctx, r, u, t.pin, meter, stepAside)
		})
		if status, ok := errors.AsType[statusError](err); ok && status != http.StatusNotFound || errors.Is(err, ErrTooLarge) {
			err = foreignIf(r.after(u, Public).foreign, err)
		}
		if err != nil {
			return File{}, err
		}
		r = r.after(u, a.zone)
		if a.next == nil {
			return File{URL: Anonymize(u.String()), Data: a.data, Requester: r}, nil
		}
		u = a.next
	}
	return File{}, errRedirects
}

// answer is content, or the next URL to ask, and the zone that gave it.
type answer struct {
	zone Zone
	data []byte
	next *url.URL
}

// ask gets one URL's answer from the cache or its host. It calls stepAside before it waits for memory.
func (f *Fetcher) ask(ctx context.Context, r Requester, u *url.URL, want pin, meter *meter, stepAside func()) (answer, error) {
	leave, err := f.queue.enter(ctx, hostPort(u))
	if err != nil {
		return answer{}, err
	}
	leave = sync.OnceFunc(leave)
	defer leave()

	key := cacheKey(r, u)
	header := http.Header{}
	if err := reserve(ctx, f.cache.sizeOf(key), func() { leave(); stepAside() }); err != nil {
		return answer{}, err
	}
	old, cached := f.cache.load(key, f.options.MaxBytes)
	cached = cached && (want == "" || want == old.Sum)
	if cached {
		if want != "" || time.Now().Before(old.Expires) {
			return answer{zone: old.Zone, data: old.data}, nil
		}
		old.addConditions(header)
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	resp, zone, err := f.request(ctx, r, u, header)
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	if cached && resp.StatusCode == http.StatusNotModified {
		old.Zone = min(old.Zone, zone)
		if old.update(resp.Header, time.Now()) && time.Now().Before(old.Expires) {
			f.cache.store(key, old)
		}
		return answer{zone: old.Zone, data: old.data}, nil
	}
	if !hasContent(resp) {
		next, err := redirection(resp)
		return answer{zone: zone, next: next}, err
	}
	if resp.ContentLength > f.options.MaxBytes {
		return answer{}, tooLarge(f.options.MaxBytes)
	}

	stall := time.AfterFunc(f.options.Timeout, func() { cancel(errStalled) })
	defer stall.Stop()
	meter.expect(resp.ContentLength)
	body := &watchedBody{body: resp.Body, meter: meter, stall: stall, timeout: f.options.Timeout}
	body.reserve = func(n int) error {
		// Waiting for memory is not a stall.
		return reserve(ctx, readingBytes*int64(n), func() { leave(); stepAside(); body.paused = stall.Stop() })
	}
	data, err := readAll(body, f.options.MaxBytes)
	if err != nil {
		return answer{}, netCause(ctx, err)
	}
	if f.cache != nil {
		e := entry{Zone: zone, Sum: pinOf(data), data: data}
		if e.update(resp.Header, time.Now()) && (want == e.Sum || e.reusable(time.Now())) {
			f.cache.store(key, e)
		} else {
			f.cache.remove(key)
		}
	}
	return answer{zone: zone, data: data}, nil
}
