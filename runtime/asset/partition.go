package asset

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
)

// maxPartitions is how many partitions keep their connections open.
const maxPartitions = 64

// partition is who shares cache entries and connections. Each origin has its own, or two
// servers could recognise a user by a file or a connection that both make use of. So has each
// zone, or a world would get what it could not fetch. So has a pinned key, which vouches for a
// host only to those who pinned it.
type partition struct {
	origin Origin
	zone   Zone
	key    string
}

func (r Requester) partition(u *url.URL) partition {
	return partition{r.originFor(u), min(r.zone, Loopback), r.keyFor(u)}
}

// connections holds a pool for each partition.
type connections struct {
	sync.Mutex
	pools map[partition]*http.Transport
}

func (f *Fetcher) transportFor(p partition) *http.Transport {
	c := &f.connections
	c.Lock()
	defer c.Unlock()
	if c.pools[p] == nil {
		if c.pools == nil || len(c.pools) == maxPartitions {
			for _, old := range c.pools {
				old.CloseIdleConnections()
			}
			c.pools = map[partition]*http.Transport{}
		}
		c.pools[p] = f.newTransport(p)
	}
	return c.pools[p]
}

func (f *Fetcher) newTransport(p partition) *http.Transport {
	t := &http.Transport{
		DialContext: func(ctx context.Context, _, hostport string) (net.Conn, error) {
			conn, err := f.dial(ctx, p.zone, hostport)
			if err != nil {
				return nil, err
			}
			return conn, nil
		},
		TLSClientConfig:        f.options.TLS.Clone(),
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    f.options.Timeout,
		ResponseHeaderTimeout:  f.options.Timeout,
		MaxResponseHeaderBytes: 256 << 10,
		MaxIdleConns:           maxDownloads,
		MaxIdleConnsPerHost:    maxPerHost,
		IdleConnTimeout:        time.Minute,
	}
	if p.key != "" {
		t.TLSClientConfig, t.ForceAttemptHTTP2 = transport.Pinned(p.key), false
	}
	return t
}
