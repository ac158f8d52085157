package asset

import (
	"net/netip"
	"testing"
)

func TestIPv4IsTriedSecondAmongManyIPv6Addresses(t *testing.T) {
	var addrs []netip.AddrPort
	for addr := netip.MustParseAddr("2001:db8::1"); len(addrs) < 8; addr = addr.Next() {
		addrs = append(addrs, netip.AddrPortFrom(addr, 80))
	}
	four := netip.MustParseAddrPort("192.0.2.1:80")
	if got := interleave(append(addrs, four)); got[0] != addrs[0] || got[1] != four || got[2] != addrs[1] {
		t.Errorf("got %v", got)
	}
}
