package asset

import (
	"net/http"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/sdk/transport"
)

func TestPinnedKeyVouchesForItsOwnServerOnly(t *testing.T) {
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=1000")
		echo(w, r)
	})
	f := NewFetcher(Options{Resolver: n, Dialer: n, CacheDir: t.TempDir()}) // which has no authority for the host
	world := func(fragment string) Requester {
		return based(t, server("zstars://example.com:443/"+fragment, Public), "/")
	}
	o := world("#sha256=" + transport.Fingerprint(n.encrypted.Certificate()))

	file := wantData(t, f, o, "a", "example.com:443/a")
	wantData(t, f, file.Requester, "b", "example.com:443/b")
	linked, err := f.OpenWorld(t.Context(), o, "world.zstar")
	if err != nil {
		t.Fatal(err)
	}
	linked.Body.Close()
	wantData(t, f, linked.Requester, "c", "example.com:443/c")

	wantFailure(t, f, o, "https://cdn.example.com/a", "not trusted")
	wantFailure(t, f, o, "a?to=https://cdn.example.com/a", "not trusted")
	// Neither the connection nor the cache's entry is another world's to use.
	wantFailure(t, f, world(""), "a", "not trusted")
	wantFailure(t, f, world("#sha256="+strings.Repeat("0", 64)), "a", "not trusted")
}
