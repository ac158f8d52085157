package asset

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestZoneOf(t *testing.T) {
	for want, addrs := range map[string]string{
		"loopback":        "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1 0.0.0.0 :: ::ffff:0.0.0.0 ::1%lo",
		"private network": "10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 100.127.255.255 198.18.0.1 fd12::1 fec0::1%eth0 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:c0a8:101::1",
		"public":          "203.0.113.9 172.32.0.1 100.128.0.1 2001:db8::1 64:ff9b::203.0.113.9 2002:cb00:7109::1",
		"never":           "169.254.7.7 ::ffff:169.254.7.7 fe80::1 fe80::1%eth0 64:ff9b::169.254.7.7 2002:a9fe:707::1 64:ff9b::127.0.0.1 224.0.0.1 ff02::1 255.255.255.255 0.1.2.3 ::127.0.0.1 ::ffff:0:127.0.0.1",
	} {
		for addr := range strings.FieldsSeq(addrs) {
			zone, err := zoneOf(netip.MustParseAddr(addr))
			got := zone.String()
			if errors.Is(err, ErrForbidden) {
				got = "never"
			}
			if got != want {
				t.Errorf("%s is %s, want %s", addr, got, want)
			}
		}
	}
}

func TestEachZoneReachesOnlyItsOwnAndLower(t *testing.T) {
	n := newNetwork(t, echo)
	f := n.fetcher(Options{})
	// The most trusted go first, to leave connections that the others must not reuse.
	for _, o := range []Requester{User(t.TempDir()), Folder(t.TempDir()),
		server("zstar://a", Loopback), server("zstar://a", Private), server("zstar://a", Public), {}} {
		for host, zone := range map[string]Zone{
			"public.test": Public, "private.test": Private, "loopback.test": Loopback,
			"192.168.0.5": Private, "[::ffff:127.0.0.1]": Loopback, "linklocal.test": LocalFile + 1,
		} {
			n.activity()
			file, getErr := f.Get(t.Context(), o, "http://"+host+"/x", Asset)
			conn, reached, dialErr := f.Dial(t.Context(), o, host+":7420")
			if zone > o.Zone() {
				wantError(t, host, getErr, "not allowed")
				if !errors.Is(dialErr, ErrForbidden) || !strings.HasSuffix(n.activity(), "[]") {
					t.Errorf("%v dialled %s: %v", o.Zone(), host, dialErr)
				}
				continue
			}
			if getErr != nil || dialErr != nil {
				t.Fatalf("%v to %s: %v, %v", o.Zone(), host, getErr, dialErr)
			}
			conn.Close()
			if file.Requester.Zone() != zone || reached != zone {
				t.Errorf("%v found %s in %v and %v", o.Zone(), host, file.Requester.Zone(), reached)
			}
		}
	}
}

func TestDialUsesTheAddressThatItJudged(t *testing.T) {
	n := newNetwork(t, echo)
	f := n.fetcher(Options{})
	n.point("mixed.test", "127.0.0.1", "10.0.0.1", "203.0.113.7")
	conn, zone, err := f.Dial(t.Context(), Requester{}, "mixed.test:9")
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
	if got := fmt.Sprint(zone, " ", n.activity()); got != "public 1 [203.0.113.7:9]" {
		t.Error(got)
	}
	n.point("mixed.test", "127.0.0.1")
	_, _, err = f.Dial(t.Context(), Requester{}, "mixed.test:9")
	wantError(t, "a name that moved", err, "the loopback zone cannot be reached from the public zone")
	for _, hostport := range []string{"public.test", "public.test:0", "public.test:70000", ":80"} {
		_, _, err = f.Dial(t.Context(), Requester{}, hostport)
		wantError(t, hostport, err, "needs a host and a port")
	}
}

// deafToIPv6 never answers on IPv6.
type deafToIPv6 struct{ Dialer }

func (d deafToIPv6) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasPrefix(address, "[") {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return d.Dialer.DialContext(ctx, network, address)
}

func TestDialPassesADeadAddress(t *testing.T) {
	n := newNetwork(t, echo)
	n.point("both.test", "2001:db8::1", "203.0.113.7")
	f := NewFetcher(Options{Resolver: n, Dialer: deafToIPv6{n}})
	wantData(t, f, Requester{}, "http://both.test/x", "both.test/x")
}

func TestTrustOnlyFallsAlongRedirects(t *testing.T) {
	f := offline(t, Options{})
	local := Folder(t.TempDir())
	file := wantData(t, f, local, "http://loopback.test/?to=http://public.test/a/b", "public.test/a/b")
	if file.URL != "http://public.test/a/b" || file.Requester.Zone() != Public {
		t.Errorf("it came from %s, in %v", file.URL, file.Requester.Zone())
	}
	wantData(t, f, file.Requester, "c", "public.test/a/c")
	wantFailure(t, f, file.Requester, "http://private.test/", "not allowed")
	for _, to := range []string{"http://loopback.test/", "http://linklocal.test/", "file:///SECRET", "data:,SECRET"} {
		wantFailure(t, f, local, "http://public.test/?to="+to, "not allowed")
		_, err := f.OpenWorld(t.Context(), local, "http://public.test/?to="+to)
		wantError(t, to, err, "not allowed")
	}
}
