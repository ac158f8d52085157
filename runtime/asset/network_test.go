package asset

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// network is a pretend internet. Whatever address is dialled, the connection
// goes to one of the test's own two servers on loopback, chosen by port.
type network struct {
	plain, encrypted *httptest.Server

	mu         sync.Mutex
	hosts      map[string][]string
	closedPort string
	lookups    int
	dialled    []string
}

func newNetwork(t *testing.T, handler http.HandlerFunc) *network {
	n := &network{
		plain:     httptest.NewServer(handler),
		encrypted: httptest.NewUnstartedServer(handler),
		hosts: map[string][]string{
			"example.com":     {"203.0.113.1"}, // httptest's certificate is for these two
			"cdn.example.com": {"203.0.113.2"},
			"public.test":     {"203.0.113.3"},
			"private.test":    {"192.168.0.5"},
			"loopback.test":   {"127.0.0.1"},
			"linklocal.test":  {"169.254.7.7"},
		},
	}
	n.encrypted.EnableHTTP2 = true
	n.encrypted.Config.ErrorLog = log.New(io.Discard, "", 0)
	n.encrypted.StartTLS()
	t.Cleanup(n.plain.Close)
	t.Cleanup(n.encrypted.Close)
	return n
}

func (n *network) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lookups++
	var addrs []netip.Addr
	for _, text := range n.hosts[host] {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	if addrs == nil {
		return nil, &net.DNSError{Name: host, IsNotFound: true}
	}
	return addrs, nil
}

func (n *network) DialContext(ctx context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialled = append(n.dialled, address)
	actual := cmp.Or(n.closedPort, n.plain.Listener.Addr().String())
	n.mu.Unlock()
	if strings.HasSuffix(address, ":443") {
		actual = n.encrypted.Listener.Addr().String()
	}
	return new(net.Dialer).DialContext(ctx, "tcp", actual)
}

// stopPlain has the server of unencrypted requests refuse them from now on.
func (n *network) stopPlain(t *testing.T) {
	n.plain.Close()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.closedPort = zstartest.ClosedPort(t)
}

func (n *network) point(host string, addrs ...string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.hosts[host] = addrs
}

// activity returns the lookups and dials since it was last called.
func (n *network) activity() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	text := fmt.Sprint(n.lookups, n.dialled)
	n.lookups, n.dialled = 0, nil
	return text
}

func (n *network) fetcher(options Options) *Fetcher {
	options.Resolver, options.Dialer = n, n
	options.TLS = n.encrypted.Client().Transport.(*http.Transport).TLSClientConfig
	return NewFetcher(options)
}

// echo redirects to the query's "to", or else answers with the URL asked for.
func echo(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	fmt.Fprint(w, r.Host, r.URL.Path)
}

// offline returns a Fetcher that can reach nothing outside the test.
func offline(t *testing.T, options Options) *Fetcher { return newNetwork(t, echo).fetcher(options) }

func server(rawURL string, zone Zone) Requester {
	u, _ := url.Parse(rawURL)
	return Socket(u, zone)
}

func based(t *testing.T, o Requester, base string) Requester {
	t.Helper()
	o, err := o.WithBase(base)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func pinned(ref, content string) string { return ref + "#sha256=" + string(pinOf([]byte(content))) }

func wantData(t *testing.T, f *Fetcher, o Requester, ref, want string) File {
	t.Helper()
	file, err := f.Get(t.Context(), o, ref, Asset)
	if err != nil || string(file.Data) != want {
		t.Fatalf("Get(%q) = %.60q, %v; want %.60q", ref, file.Data, err, want)
	}
	return file
}

// wantFailure checks the cause of a failed Get, and that it gives nothing away.
func wantFailure(t *testing.T, f *Fetcher, o Requester, ref, cause string) {
	t.Helper()
	_, err := f.Get(t.Context(), o, ref, Asset)
	wantError(t, ref, err, cause)
}

func wantError(t *testing.T, ref string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.80q: got %v, want %q", ref, err, cause)
		return
	}
	for _, private := range []string{os.TempDir(), "SECRET", "127.0.0.1", "192.168"} {
		if strings.Contains(err.Error(), private) {
			t.Errorf("%.80q: the error gives away %q: %v", ref, private, err)
		}
	}
}

// tree makes a folder of files that each hold their own name. A name of the
// form "link -> target" makes a symbolic link.
func tree(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		name, target, isLink := strings.Cut(name, " -> ")
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil && isLink {
			err = os.Symlink(strings.Replace(target, "$ROOT", dir, 1), path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(name), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
